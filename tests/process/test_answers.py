"""Answers that are lost, refused or made private, where SimCord cannot do that."""

import asyncio
import json

import pytest

from benchmarks.loopback.lane import Lane
from benchmarks.loopback.payloads import PRIVATE, person
from benchmarks.loopback.process import Process, until
from benchmarks.loopback.server import Trouble
from tests.process.test_on_the_wire import stored


@pytest.fixture
def visited(discord):
    """Ask for it before `bot`."""
    discord.visited.update(discord.guild_ids)


def public(discord, channel):
    return [message for message in discord.said(channel) if not message["flags"] & PRIVATE]


async def card(discord, channel, message=None, custom_id=None):
    lane = Lane(discord, 1, channel=channel)
    asking = (
        discord.click(message, lane.players[0], custom_id)
        if message
        else discord.command(channel, lane.players[0], "daily")
    )
    (lane.board,) = (await asking).replies
    return lane


async def finish(lane):
    while lane.moves:
        await lane.move()


def first_button(message):
    return message["components"][0]["components"][0]["custom_id"]


async def test_an_answer_that_discord_took_and_did_not_confirm_is_not_repeated(bot, discord):
    channels = {name: discord.channel() for name in ("start", "party", "stats", "help")}
    discord.troubles += [Trouble("callback", 502, is_taken=True)] * len(channels)
    await asyncio.gather(*(discord.command(channel, person("Host"), name) for name, channel in channels.items()))
    await until(lambda: sum(request.startswith("GET /webhooks") for request in discord.requests) == len(channels))
    await discord.command(channels["start"], person("Host"), "rules")
    assert [len(discord.said(channel)) for channel in channels.values()] == [2, 1, 1, 1]
    assert (await stored(bot))[0]["board_id"] == discord.said(channels["start"])[0]["id"]


async def test_a_private_follow_up_is_never_taken_for_a_shared_message(visited, bot, discord):
    lane, party = await Lane(discord, 3).begin(), discord.channel()
    (standings,) = (await discord.command(party, person("Host"), "party")).replies
    mine = await card(discord, party, standings, first_button(standings))
    await until(lambda: "Ada" in standings["embeds"][0]["description"])
    discord.expire_tokens()
    discord.hides_replies = True
    await discord.command(lane.channel, lane.players[2], "leave")
    await finish(mine)
    await finish(await card(discord, day := discord.channel()))
    for name in ("board of game", "standings of party", "board of day"):
        await until(
            lambda name=name: any(name in line and "replies are private" in line for line in bot.log().splitlines())
        )
    discord.hides_replies = False
    await lane.press("roll")
    await discord.click(standings, person("Late"), first_button(standings))
    await discord.command(day, person("X"), "help")
    assert "Cy left" in lane.board["embeds"][0]["description"]
    await until(lambda: "Late" in json.dumps(public(discord, party)[-1]))
    await until(lambda: public(discord, day))
    assert (await stored(bot))[0]["board_id"] == lane.board["id"]


async def test_a_private_copy_of_a_board_does_not_stand_in_for_the_public_one(bot, discord):
    lane = await Lane(discord).begin()
    discord.hides_replies = True
    (hidden,) = (await discord.command(lane.channel, lane.players[0], "board")).replies
    await discord.click(hidden, lane.players[0], lane.buttons["roll"])
    await until(lambda: lane.buttons["roll"].split(":")[3] == "1")
    assert (await stored(bot))[0]["board_id"] == lane.board["id"]


async def test_a_word_filter_gets_a_private_answer_and_games_go_on_without_names(bot, discord):
    lane = await Lane(discord).open()
    discord.troubles.append(Trouble("callback", 400, 200000))
    (told,) = (await lane.press("join", lane.players[1])).replies
    assert told["flags"] == PRIVATE
    assert "word filter" in told["content"]
    await lane.press("begin", lane.players[0])
    await lane.move()
    assert "Bo" not in lane.board["embeds"][0]["description"]
    mine = await card(discord, lane.channel)
    discord.troubles.append(Trouble("callback", 400, 200000))
    assert (await mine.move()).kind == 7
    assert "Ada" not in mine.board["embeds"][0]["description"]


@pytest.mark.parametrize("has_message", [True, False])
async def test_a_guest_form_whose_lobby_has_moved_is_answered_and_the_guest_is_shown(bot, discord, has_message):
    lane = await Lane(discord).open()
    old, form = lane.board, lane.buttons["guest"].replace("guest", "guest_name")
    (lane.board,) = (await discord.command(lane.channel, lane.players[0], "board")).replies
    await until(lambda: old["id"] not in discord.messages)
    (told,) = (await discord.submit(lane.channel, old if has_message else None, lane.players[0], form, "Emma")).replies
    assert told["flags"] == PRIVATE
    assert "again" not in told["content"]
    await until(lambda: "Emma" in lane.board["embeds"][0]["description"])


async def test_a_picture_that_fails_is_not_called_an_unanswered_click(bot, discord):
    lane = await Lane(discord, 1).begin()
    discord.troubles += [Trouble("PATCH /webhooks", 400, 50035)] * 2
    await finish(lane)
    await until(lambda: "stays without its picture" in bot.log())
    assert "answer" not in bot.log()


async def test_parties_that_are_started_at_once_have_one_standings(bot, discord):
    channel = discord.channel()
    discord.troubles += [Trouble("callback", delay=delay) for delay in (0.2, 0.1)]
    await asyncio.gather(*(discord.command(channel, person(f"Host{n}"), "party") for n in range(4)))
    await until(lambda: len(public(discord, channel)) == 1, seconds=10)


async def test_a_party_in_a_group_dm_that_ends_out_of_reach_is_shown_and_told_with_the_next_press(discord, tmp_path):
    chat = discord.group_dm()
    async with Process(discord, tmp_path):
        (standings,) = (await discord.command(chat, person("Host"), "party", minutes=5)).replies
        for _ in range(2):
            await finish(await card(discord, chat, standings, first_button(standings)))
    hasty = "import bot.cli, bot.tables.gate as gate; gate._TO_ANY_GAME = 0; bot.cli.main()"
    (tmp_path / "hasty.py").write_text(hasty)
    async with Process(discord, tmp_path, "hasty", SECONDS_AHEAD="2000") as bot:
        await until(lambda: "refused a message" in bot.log())
        await discord.click(standings, person("Late"), first_button(standings))
        assert "🏆" in standings["content"]
        await until(lambda: "the party" in public(discord, chat)[-1]["content"])
    assert len(public(discord, chat)) == 2
