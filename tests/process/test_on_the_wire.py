"""The real process over loopback, for what SimCord cannot do."""

import asyncio
import json
import signal
import sqlite3
import time
from contextlib import closing

import pytest

from benchmarks.loopback.lane import Lane
from benchmarks.loopback.payloads import PRIVATE, person
from benchmarks.loopback.process import Process, until
from benchmarks.loopback.server import Discord, Trouble
from bot import __version__
from bot.store.db.database import open_database
from bot.store.export import files

UPDATE, DEFERRED_UPDATE, DEFERRED_MESSAGE = 7, 6, 5


async def stored(bot):
    async with open_database(bot.environ.get("DATABASE_URL") or bot.home / "terningbowling.db") as database:
        return [json.loads(line) async for line in files.export(database) if '"type": "game"' in line]


async def test_every_click_of_a_burst_is_answered_and_counts_once_to_the_end(bot, discord):
    lane, moves = await Lane(discord).begin(), 0
    while lane.moves:
        who, button = lane.up, lane.buttons[lane.moves[0]]
        stranger, *burst = await asyncio.gather(
            *(discord.click(lane.board, each, button) for each in (person("X"), who, who, who))
        )
        assert (stranger.replies[0]["flags"], [click.kind for click in burst]) == (PRIVATE, [UPDATE] * 3)
        moves += 1
    (game,) = await stored(bot)
    assert (game["status"], len(game["moves"])) == ("finished", moves)


async def test_a_reply_that_is_overtaken_does_not_leave_an_old_roster(bot, discord):
    lane = await Lane(discord, 3).open()
    discord.troubles.append(Trouble("callback", delay=0.5))
    slow = asyncio.create_task(lane.press("join", lane.players[1]))
    await until(lambda: not discord.troubles)
    await lane.press("join", lane.players[2])
    await slow
    await until(lambda: "Cy" in lane.board["embeds"][0]["description"], seconds=10)
    assert "Bo" in lane.board["embeds"][0]["description"]


@pytest.mark.parametrize(("status", "code"), [(400, 40060), (500, 0), (429, 0)])
async def test_the_board_catches_up_through_discord_pys_own_retries(bot, discord, status, code):
    lane = await Lane(discord).begin()
    discord.troubles.append(Trouble("callback", status, code))
    click = asyncio.create_task(lane.press("roll"))
    await until(lambda: lane.buttons["roll"].split(":")[3] == "1", seconds=10)
    click.cancel()
    assert len((await stored(bot))[0]["moves"]) == 1


async def test_a_kill_between_saving_and_showing_does_not_make_the_move_twice(bot, discord):
    lane = await Lane(discord).begin()
    discord.troubles.append(Trouble("callback", 503, delay=1))
    lost = asyncio.create_task(lane.press("roll"))
    await until(lambda: not discord.troubles)
    await bot.stop(signal.SIGKILL)
    await bot.start()
    lost.cancel()
    assert (await lane.press("roll")).kind == UPDATE
    assert (lane.buttons["roll"].split(":")[3], len((await stored(bot))[0]["moves"])) == ("1", 1)


async def test_a_locked_database_delays_answers_but_loses_none(bot, discord):
    lane, empty = await Lane(discord).begin(), discord.channel()
    with closing(sqlite3.connect(bot.home / "terningbowling.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        click, *starts, private = await asyncio.gather(
            lane.press("roll"), *(discord.command(empty, person("Host"), name) for name in ("start", "start", "daily"))
        )
        assert [ask.kind for ask in (click, *starts)] == [DEFERRED_UPDATE, DEFERRED_MESSAGE, DEFERRED_MESSAGE]
        await asyncio.sleep(2)
    await until(lambda: lane.buttons["roll"].split(":")[3] == "1" and len(starts[1].replies) == 2, seconds=10)
    await until(lambda: starts[0].replies[0]["components"], seconds=10)
    thinking, refusal = starts[1].replies
    assert (thinking["id"] in discord.messages, refusal["flags"]) == (False, PRIVATE)
    await until(lambda: private.replies[0]["components"], seconds=10)
    assert len(private.replies) == 1


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_in_mid_game_exits_cleanly_even_twice_and_with_the_database_locked(bot, discord, how):
    lane = await Lane(discord).begin()
    with closing(sqlite3.connect(bot.home / "terningbowling.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        click = asyncio.create_task(lane.press("roll"))
        await asyncio.sleep(0.1)
        bot.process.send_signal(how)
        await asyncio.sleep(0.1)
        assert await bot.stop(how, seconds=5) == 0
    click.cancel()


async def test_the_servers_locale_and_the_readers_choose_the_language(bot, discord):
    lane = Lane(discord)
    lane.channel["locale"] = "no"
    await lane.begin()
    assert "din tur" in lane.board["content"]
    for locale, refusal in (("no", "Du er ikke med"), ("tlh", "You are not playing")):
        assert refusal in (await lane.press("roll", person("X") | {"locale": locale})).replies[0]["content"]


async def test_ids_and_options_that_this_release_does_not_know_get_a_private_answer(discord, tmp_path):
    async with Process(discord, tmp_path):
        lane = await Lane(discord).begin()
        for custom_id in ("other", "bowl:dance:1", f"bowl:roll:{2**63}:0"):
            assert (await discord.click(lane.board, lane.up, custom_id)).replies[0]["flags"] == PRIVATE
        assert (await discord.command(lane.channel, lane.up, "dance")).replies[0]["flags"] == PRIVATE


async def test_a_review_button_made_up_for_a_game_in_play_gives_no_seed(bot, discord):
    lane = await Lane(discord).begin()
    (game,) = await stored(bot)
    (reply,) = (await discord.click(lane.board, lane.up, f"bowl:review:{game['id']}")).replies
    assert "when the game is over" in reply["content"]
    assert game["seed"] not in json.dumps(reply)


async def test_it_asks_for_no_privileged_intent_and_logs_its_version_database_and_links(bot, discord):
    assert discord.intents == 1 << 0 | 1 << 9
    assert f"permissions={1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 35 | 1 << 38}" in bot.log()
    assert "integration_type=1" in bot.log()
    assert f"Terningbowling {__version__}, with a new, empty database at {bot.home / 'terningbowling.db'}" in bot.log()
    assert "/bowl start" in discord.presence["game"]["state"]


async def test_two_processes_start_together_on_postgres_and_one_outlives_the_other(postgres_url, tmp_path):
    async with Discord(shards=2) as discord:
        bots = [Process(discord, tmp_path, DATABASE_URL=postgres_url, SHARD_COUNT="2", SHARD_IDS=n) for n in "01"]
        try:
            await asyncio.gather(*(bot.start() for bot in bots))
            lanes = [await Lane(discord, shard=shard).begin(game="drop_dead") for shard in (0, 1)]
            await bots[1].stop(signal.SIGKILL)
            await lanes[0].move()
            await bots[1].start()
            for lane in (*lanes, lanes[1]):
                await lane.move()
            await until(lambda: len(discord.emojis) >= 8)
        finally:
            await asyncio.gather(*(bot.stop(signal.SIGKILL) for bot in bots))
        assert [game["status"] for game in await stored(bots[0])] == ["finished"] * 2
        assert (len({emoji["name"] for emoji in discord.emojis}), len(discord.emojis)) == (8, 8)


async def test_outside_a_community_server_a_game_is_in_the_language_of_whoever_asked(bot, discord):
    lane = Lane(discord)
    lane.players[0]["locale"] = "no"
    assert "Hvem vil spille" in (await lane.open()).board["content"]


async def test_a_redraw_that_is_overtaken_by_a_click_goes_round_again(bot, discord):
    lane = await Lane(discord, 3).begin()
    discord.troubles.append(Trouble("PATCH /channels", delay=0.5))
    await discord.command(lane.channel, lane.players[2], "leave")
    await until(lambda: not discord.troubles)
    for _ in range(2):  # The first press is on the board from before the leaving, and only redraws it.
        await lane.press("roll")
    newest, before = lane.buttons, len(discord.requests)
    await until(lambda: len(discord.requests) > before, seconds=10)
    await until(lambda: lane.buttons == newest, seconds=10)


async def test_a_new_copy_of_the_board_that_is_overtaken_by_a_click_is_brought_up_to_date(bot, discord):
    lane = await Lane(discord).begin()
    discord.troubles.append(Trouble("callback", delay=0.5))
    moving = asyncio.create_task(discord.command(lane.channel, lane.players[1], "board"))
    await until(lambda: not discord.troubles)
    await lane.press("roll")
    (lane.board,) = (await moving).replies
    await until(lambda: lane.buttons["roll"].split(":")[3] == "1", seconds=10)


async def test_a_repost_that_is_overtaken_by_a_click_is_brought_up_to_date(bot, discord):
    lane = await Lane(discord, 3).begin()
    discord.troubles += [Trouble("PATCH /channels", 400, 50083), Trouble("POST /channels", delay=0.5)]
    await discord.command(lane.channel, lane.players[2], "leave")
    await until(lambda: not discord.troubles)
    for _ in range(2):
        await lane.press("roll")
    await until(lambda: lane.board["id"] not in discord.messages, seconds=10)
    (lane.board,) = (message for message in discord.said(lane.channel) if message["components"])
    await until(lambda: lane.buttons["roll"].split(":")[3] == "2", seconds=10)


async def test_a_private_board_that_is_overtaken_is_brought_up_to_date(bot, discord):
    lane = Lane(discord, 1)
    (lane.board,) = (await discord.command(lane.channel, lane.players[0], "daily")).replies
    roll = lane.buttons["roll"]
    discord.troubles.append(Trouble("callback", delay=0.5))
    slow = asyncio.create_task(lane.press("roll"))
    await until(lambda: not discord.troubles)
    await discord.click(lane.board, lane.players[0], roll)
    await lane.press("roll")
    await slow
    await until(lambda: lane.buttons["roll"].split(":")[3] == "2", seconds=10)
    stranger = await discord.click(lane.board, person("X"), roll.replace("roll", "sheet"))
    assert stranger.replies[0]["embeds"] == []


async def test_a_slow_upload_does_not_keep_stats_or_the_last_move_from_being_answered(bot, discord):
    lane = await Lane(discord, 1).begin()
    discord.troubles += [Trouble("upload", delay=4)] * 2
    while lane.moves:
        assert (await lane.move()).kind == UPDATE
    (stats,) = (await discord.command(lane.channel, lane.players[0], "stats")).replies
    assert "1 game" in stats["embeds"][0]["description"]
    await until(lambda: "image" in stats["embeds"][0] and "image" in lane.board["embeds"][0], seconds=10)


async def test_too_many_edits_of_an_old_message_are_waited_out(bot, discord):
    lane = await Lane(discord, 3).begin()
    discord.troubles += [Trouble("PATCH /channels", 429, 30046)] * 2
    await discord.command(lane.channel, lane.players[2], "leave")
    await until(lambda: "Cy left" in lane.board["embeds"][0]["description"], seconds=10)
    assert discord.said(lane.channel)[0] is lane.board


async def test_a_second_copy_on_the_same_token_is_named_once(bot, discord):
    lane = await Lane(discord).begin()
    discord.troubles += [Trouble("callback", 400, 40060)] * 2
    await asyncio.gather(lane.press("roll"), lane.press("roll"))
    assert bot.log().count("a second copy of the bot") == 1


async def test_one_person_gets_one_download_at_a_time(bot, discord):
    lane = await Lane(discord).begin()
    who = lane.players[0]
    (menu,) = (await discord.command(lane.channel, who, "privacy")).replies
    discord.troubles.append(Trouble("upload", delay=2))
    presses = await asyncio.gather(*(discord.click(menu, who, "bowl:download:0") for _ in range(15)))
    assert sum("still working" in press.replies[0]["content"] for press in presses) == 14


async def test_a_partys_standings_are_edited_once_in_two_seconds_at_most_and_end_on_the_newest_state(bot, discord):
    async def bowl(lane):
        (lane.board,) = (await discord.click(standings, lane.players[0], enter)).replies
        while lane.moves:
            assert (await lane.move()).kind == UPDATE
            await asyncio.sleep(0.15)

    channel = discord.channel()
    began, before = time.monotonic(), len(discord.requests)
    (standings,) = (await discord.command(channel, person("Host"), "party")).replies
    enter = standings["components"][0]["components"][0]["custom_id"]
    await asyncio.gather(*(bowl(Lane(discord, 1, channel=channel)) for _ in range(10)))
    await until(lambda: "frame" not in standings["embeds"][0]["description"], seconds=10)
    others = [request for request in discord.requests[before:] if "callback" not in request]
    assert 1 <= len(others) <= (time.monotonic() - began) / 2
    assert standings["embeds"][0]["footer"]["text"].startswith("10 of 100")
