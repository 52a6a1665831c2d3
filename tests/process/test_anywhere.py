"""Places where the bot has no access of its own. Turns are a few seconds long here, which no player can choose."""

import asyncio
import json
import signal

import pytest

from benchmarks.loopback.lane import Lane
from benchmarks.loopback.payloads import PRIVATE, person
from benchmarks.loopback.process import Process, until
from benchmarks.loopback.server import Trouble
from tests.process.test_on_the_wire import stored

YEAR = 365 * 86400


@pytest.fixture(params=["group DM", "server without the bot"])
def outside(request, discord):
    """Ask for it before `bot`."""
    if request.param == "group DM":
        return discord.group_dm()
    discord.visited.update(discord.guild_ids)
    return discord.channel()


async def leaderboard(discord, channel):
    return json.dumps((await discord.command(channel, person("X"), "leaderboard", game="drop_dead")).replies)


async def test_a_time_out_shows_through_the_last_press_without_asking_the_channel(outside, bot, discord):
    lane = await Lane(discord, channel=outside).begin(turn_time=1)
    await until(lambda: lane.up is lane.players[1])
    while lane.moves:
        await lane.move()
    assert (await stored(bot))[0]["status"] == "finished"
    assert not [request for request in discord.requests if "/channels/" in request]


async def test_with_an_expired_token_the_next_click_redraws_and_says_why(outside, bot, discord):
    lane = await Lane(discord, channel=outside).begin(turn_time=2)
    discord.expire_tokens()
    await until(lambda: bot.log().count("refused a message") > 1)  # The reminder, and then the board.
    assert lane.up is lane.players[0]
    click = await lane.press("roll", lane.players[1])
    assert lane.up is lane.players[1]
    await until(lambda: any(reply["flags"] == PRIVATE for reply in click.replies))
    (why,) = (reply for reply in click.replies if reply["flags"] == PRIVATE)
    assert "15 minutes after a press" in why["content"]


async def test_after_a_restart_a_command_brings_a_new_board_through_its_own_token(outside, bot, discord):
    lane = await Lane(discord, 3, channel=outside).begin()
    await bot.stop(signal.SIGKILL)
    await bot.start()
    left = await discord.command(outside, lane.players[0], "leave")
    await until(lambda: len(left.replies) >= 2)
    old, lane.board = lane.board, left.replies[1]
    assert lane.up is lane.players[1]
    await lane.move()
    await discord.click(old, lane.players[1], old["components"][0]["components"][0]["custom_id"])
    assert f"/{outside.get('guild_id', '@me')}/{outside['id']}/{lane.board['id']}" in old["content"]


async def test_a_party_and_the_daily_game_work(outside, bot, discord):
    lane = Lane(discord, 1, channel=outside)
    (standings,) = (await discord.command(outside, lane.players[0], "party")).replies
    enter, end = (button["custom_id"] for button in standings["components"][0]["components"])
    for asked in (discord.click(standings, lane.players[0], enter), discord.command(outside, lane.players[0], "daily")):
        (lane.board,) = (await asked).replies
        while lane.moves:
            await lane.move()
    discord.expire_tokens()
    await discord.click(standings, lane.players[0], end)
    await until(lambda: "Ada scored" in standings["content"])
    assert [game["status"] for game in await stored(bot)] == ["finished"] * 2


async def test_the_days_board_goes_where_the_first_card_was_finished_however_soon_the_next_follows(bot, discord):
    lanes = [Lane(discord, 1) for _ in range(2)]
    for lane in lanes:
        (lane.board,) = (await discord.command(lane.channel, lane.players[0], "daily")).replies
        while lane.moves:
            await lane.move()
    await until(lambda: "bowl:daily" in str(discord.messages))
    assert ["bowl:daily" in str(discord.said(lane.channel)) for lane in lanes] == [True, False]


async def test_a_days_last_word_comes_once_with_the_next_command(outside, bot, discord):
    for _ in range(2):
        lane = Lane(discord, 1, channel=outside)
        (lane.board,) = (await discord.command(outside, lane.players[0], "daily")).replies
        while lane.moves:
            await lane.move()
    asks = []
    for _ in range(2):
        await bot.stop(signal.SIGKILL)
        bot.environ["SECONDS_AHEAD"] = str(86400)
        await bot.start()
        await until(lambda: "Ready as" in bot.log())
        asks.append(await discord.command(outside, lane.players[0], "stats"))
        await until(lambda: "👑" in str(asks[0].replies))
        await asyncio.sleep(0.5)
    assert [sum(reply["content"].startswith("👑") for reply in ask.replies) for ask in asks] == [1, 0]


async def test_its_results_are_its_own_and_stay_for_a_year(outside, bot, discord):
    lane = await Lane(discord, channel=outside).begin(game="drop_dead")
    while lane.moves:
        await lane.move()
    assert "(1 game)" not in await leaderboard(discord, discord.group_dm())
    for ahead, is_kept in ((0, True), (YEAR - 100, True), (YEAR + 100, False)):
        await bot.stop(signal.SIGKILL)
        bot.environ["SECONDS_AHEAD"] = str(ahead)
        await bot.start()
        await until(lambda: "Ready as" in bot.log())
        for _ in range(10 if is_kept else 300):  # The sweep starts now, and says nothing.
            if not (is_listed := "(1 game)" in await leaderboard(discord, outside)):
                break
            await asyncio.sleep(0.05)
        assert is_listed == is_kept


async def test_where_discord_hides_the_bots_messages_it_says_so_and_offers_what_works(bot, discord):
    discord.visited.update(discord.guild_ids)
    discord.hides_replies, lane = True, Lane(discord, 1)
    for command in ("party", "start"):
        (lane.board,) = (await discord.command(lane.channel, lane.players[0], command)).replies
        await until(lambda: "only to you" in lane.board["content"])
    (lane.board,) = (await lane.press("start", lane.players[0])).replies
    first = lane.buttons["roll"]
    await until(lambda: lane.buttons["roll"] != first)
    while lane.moves:
        await lane.move()
    games = await stored(bot)
    assert [(game["mode"], game["status"]) for game in games if game["status"] != "closed"] == [("private", "finished")]


@pytest.mark.parametrize(
    ("portal", "installs", "contexts"), [("01", [0, 1], [0, 1, 2]), ("0", [0], [0, 1]), ("1", [1], [0, 1, 2])]
)
async def test_commands_are_registered_for_the_installs_that_the_portal_allows(
    discord, tmp_path, portal, installs, contexts
):
    discord.application["integration_types_config"] = {kind: None if portal == "01" else {} for kind in portal}
    async with Process(discord, tmp_path) as bot:
        await until(lambda: discord.commands)
    assert (discord.commands[0]["integration_types"], discord.commands[0]["contexts"]) == (installs, contexts)
    assert ("integration_type=1" in bot.log()) == (1 in installs)
    assert ("Invite the bot to a server" in bot.log()) == (0 in installs)


async def with_a_reminder_due(bot, discord, trouble):
    await bot.stop(signal.SIGKILL)
    discord.troubles.append(trouble)
    bot.environ["SECONDS_AHEAD"] = "61"
    await bot.start()


@pytest.mark.parametrize(("status", "is_taken"), [(502, True), (503, False), (502, False)])
async def test_a_follow_up_ping_is_sent_again_only_if_it_was_plainly_not_taken(bot, discord, status, is_taken):
    lane = await Lane(discord, channel=discord.group_dm()).begin()
    await with_a_reminder_due(bot, discord, Trouble(r"POST /webhooks/\d+/\d+$", status, is_taken=is_taken))
    await discord.click(lane.board, lane.players[1], f"bowl:back:{lane.buttons['roll'].split(':')[2]}")
    await until(lambda: not discord.troubles)
    if status == 503:
        await until(lambda: "your turn" in json.dumps(discord.said(lane.channel)))
    await asyncio.sleep(1.5)  # Time for a try that must not come.
    reminders = [message for message in discord.said(lane.channel) if "your turn" in message["content"]]
    assert len(reminders) == (is_taken or status == 503)


async def test_a_ping_that_discord_takes_and_answers_with_an_error_is_there_once_and_goes(bot, discord):
    lane = await Lane(discord).begin(turn_time=0)
    await with_a_reminder_due(bot, discord, Trouble("POST /channels", 503, is_taken=True))
    await until(lambda: sum(line.startswith("POST /channels") for line in discord.requests) == 2)
    assert len(discord.said(lane.channel)) == 2
    while lane.up is lane.players[0]:
        await lane.move()
    await until(lambda: len(discord.said(lane.channel)) == 1)


async def test_a_reminder_that_discord_took_as_the_bot_was_killed_goes_though_its_player_moves_first(bot, discord):
    lane = await Lane(discord).begin(turn_time=0)
    await with_a_reminder_due(bot, discord, Trouble("POST /channels", 503, is_taken=True))
    discord.troubles += [Trouble("POST /channels", 503)] * 50
    await until(lambda: len(discord.said(lane.channel)) == 2)
    await bot.stop(signal.SIGKILL)
    await bot.start()
    while lane.up is lane.players[0]:
        await lane.move()
    discord.troubles.clear()
    await until(lambda: len(discord.said(lane.channel)) == 1, seconds=60)


async def test_in_a_dm_anyone_may_end_a_slow_table_that_has_stood_for_a_day(discord, tmp_path):
    async with Process(discord, tmp_path):
        lane = await Lane(discord, channel=discord.group_dm()).begin()
    async with Process(discord, tmp_path, SECONDS_AHEAD="90000") as bot:
        listed = await discord.command(discord.channel(), lane.players[0], "board")
        assert "in a DM · [Go to the board](<https://discord.com/channels/@me/" in listed.replies[0]["content"]
        (early,) = (await discord.command(lane.channel, late := person("Late"), "start")).replies
        assert "out of its players' reach" in early["content"]
        await bot.pass_a_quarter()
        (lane.board,) = (await discord.command(lane.channel, late, "start")).replies
        lane.board = (await lane.press("finish", late)).replies[0]
        assert "begin" in lane.buttons
        await until(
            lambda: any(
                "stood idle" in each["content"] and "<@" in each["content"] for each in discord.said(lane.channel)
            )
        )


async def test_a_rematch_calls_its_players_and_its_host_changes_the_game(outside, discord, tmp_path):
    (tmp_path / "brisk.py").write_text(
        "import bot.model.pings as p; p.CALLS_BACK_AFTER = 1; import bot.cli as c; c.main()"
    )
    async with Process(discord, tmp_path, "brisk"):
        lane = await Lane(discord, channel=outside).begin(game="drop_dead")
        while lane.moves:
            await lane.move()
        host, other = lane.players
        lane.board = (await lane.press("rematch", host)).replies[0]

        def calls():
            return [message for message in discord.said(outside) if "a rematch is waiting" in message["content"]]

        await until(calls)
        assert f"<@{other['id']}>" in calls()[0]["content"]
        chosen = {"kind": "fifty", "turn_time": "0", "extra_throw": "0"}
        await discord.submit(
            outside, lane.board, host, lane.buttons["options"].replace("options", "set_options"), chosen
        )
        assert lane.board["embeds"][0]["title"] == "Fifty"
        await lane.press("join", other)
        await until(lambda: not calls())
