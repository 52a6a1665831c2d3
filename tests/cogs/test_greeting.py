"""The first minute: the one message that the bot posts when it is added."""

import pytest

from bot.model import calendar
from bot.model.table import DAY
from tests.club import ON_BOTH_DATABASES, labels, lit, text_of, whispered


async def add_the_bot(club, ago=1, event="guild_join"):
    """To a server whose system channel is the club's."""
    await club.env.advance_time(DAY + 1)
    backend = club.env.backend
    guild = backend.guilds[club.guild.id]
    guild.system_channel_id, guild.members[club.env.bot.user.id].joined_at = club.channel.id, backend.now_iso()
    await club.restart(after=ago)
    await hear(club, event)


async def hear(club, event="guild_available"):
    """Discord tells of each server at a start or a reconnect, and SimCord does not."""
    await club.dispatch(event, club.env.bot.get_guild(club.guild.id))
    await club.env.advance_time(1)


def greetings(club):
    return [message for message in club.messages if "Hello!" in message.content]


@ON_BOTH_DATABASES
async def test_it_comes_once_for_each_time_that_the_bot_is_added(club):
    await add_the_bot(club)
    (greeting,) = club.messages
    assert (len(text_of(greeting).splitlines()), club.pings) == (2, [])
    assert labels(greeting) == ["Start a game", "Play today's game", "Language and time zone"]
    for event in (club.restart, club.export_and_import):
        await event()
        await hear(club)
        assert len(club.messages) == 1
    await add_the_bot(club)
    assert len(greetings(club)) == 2


async def test_its_buttons_play_for_anyone_and_leave_it_as_it_is(club):
    await add_the_bot(club)
    (greeting,) = club.messages
    await club.restart(after=400 * DAY)
    await club.ola.click(greeting, label="Start a game")
    assert "Ola (host)" in club.text
    card = await club.kari.click(greeting, label="Play today's game")
    assert "📅 Daily game" in whispered(card)
    assert (club.latest(greeting).content, lit(club.latest(greeting))) == (greeting.content, lit(greeting))
    assert lit((await club.command(club.kari, "help")).response).items() < lit(greeting).items()


@pytest.mark.parametrize(("ago", "count"), [(DAY - 60, 1), (DAY + 60, 0)])
async def test_a_bot_that_was_added_while_offline_greets_within_a_day(club, ago, count):
    await add_the_bot(club, ago, "guild_available")
    assert len(greetings(club)) == count


@pytest.mark.parametrize(("command", "count"), [("help", 1), ("start", 0), ("party", 0)])
async def test_it_is_tried_again_after_an_outage_unless_someone_has_opened_a_game(club, command, count):
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await add_the_bot(club)
    assert greetings(club) == []
    await club.command(club.kari, command)
    await club.env.advance_time(120)
    assert len(greetings(club)) == count


async def test_where_it_may_not_write_it_says_nothing_and_does_not_try_again(club):
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await add_the_bot(club)
    await club.env.advance_time(600)
    await hear(club)
    assert club.messages == []


async def test_with_no_system_channel_it_tries_no_other(club):
    await hear(club, "guild_join")
    assert club.messages == []
    assert await club.database.reader.fetch("SELECT 1 FROM servers WHERE greeted_at > 0")


@ON_BOTH_DATABASES
async def test_a_manager_sets_the_language_and_the_time_zone_from_it_by_touch(club):
    await add_the_bot(club)
    (greeting,) = club.messages
    assert "Manage Server" in whispered(await club.kari.click(greeting, label="Language and time zone"))
    form = await club.manager.click(greeting, label="Language and time zone")
    await club.restart()
    saved = await club.manager.submit_modal(form, {"language": ["no"], "time_zone": ["Europe/Oslo"]})
    assert "Tidssone: **Europe\\/Oslo**" in text_of(saved.followups[0])
    assert "Hei!" in club.latest(greeting).content


async def test_every_zone_on_offer_is_one_that_the_bot_knows():
    assert tuple(map(calendar.zone_named, calendar.COMMON_ZONES)) == calendar.COMMON_ZONES
    assert len(calendar.COMMON_ZONES) < 25
