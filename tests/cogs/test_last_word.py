"""A table's. A party's is in test_party.py, and a day's in test_day_board.py."""

import pytest

from bot.rules.table import DAY
from tests.club import ON_BOTH_DATABASES


def last_words(club):
    return [(text, people) for text, people in club.pings if "🏆" in text]


async def to_the_last_turn(club, *players, **options):
    players = players or (club.kari, club.ola)
    await club.begin(*players, **options)
    await club.frames(10 * len(players) - 1)


async def test_a_brisk_game_sends_none(club):
    await to_the_last_turn(club, turn_time=0)
    await club.env.advance_time(115)
    await club.finish()
    assert club.messages == [club.board]


@ON_BOTH_DATABASES
async def test_a_slow_last_turn_tells_the_others_once_even_if_its_last_press_was_quick(club):
    await to_the_last_turn(club, club.ingrid, club.kari, club.ola, turn_time=0)
    await club.command(club.ingrid, "leave")
    await club.env.advance_time(121)
    await club.press("roll")
    await club.export_and_import()
    await club.finish()
    await club.restart()
    await club.env.advance_time(100)
    link = f"[Go to the board](<{club.board.jump_url}>)"
    assert last_words(club) == [(f"{club.kari.mention} {club.board.content} {link}", {club.kari.id})]


async def test_someone_who_is_away_is_told_and_their_takeover_notice_goes(club):
    await club.begin(turn_time=60)
    await club.frames(3)
    await club.env.advance_time(61)
    await club.finish()
    assert [people for _, people in last_words(club)] == [{club.ola.id}]
    assert len(club.messages) == 2


async def test_a_game_that_the_bot_ends_tells_all_of_its_people(club):
    await club.begin(turn_time=0)
    await club.frames(2)
    await club.env.advance_time(7 * DAY + 1)
    assert [people for _, people in last_words(club)] == [{club.kari.id, club.ola.id}]


async def test_with_nobody_to_mention_there_is_none(club):
    await club.lobby(club.kari)
    await club.add_guest(club.kari, "Emma")
    await club.press("begin", club.kari)
    await club.frames(19)
    await club.env.advance_time(200)
    await club.finish()
    assert club.messages == [club.board]


async def test_one_that_may_have_arrived_is_not_sent_again(club):
    await to_the_last_turn(club, turn_time=0)
    await club.env.advance_time(200)
    club.env.inject_error("POST", "/channels/*/messages", status=502)
    await club.finish()
    await club.restart()
    await club.env.advance_time(100)
    await club.command(club.kari, "help")
    assert len(last_words(club)) == 1


@pytest.mark.parametrize("restarts", [False, True])
async def test_where_the_bot_cannot_write_it_goes_with_the_next_command(club, restarts):
    await club.begin(turn_time=0)
    await club.frames(2)
    club.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await club.env.advance_time(7 * DAY + 1)
    if restarts:
        await club.restart()
        await club.env.advance_time(100)
    assert len(club.messages) == 1
    for _ in range(2):
        await club.command(club.ingrid, "help")
    assert [message.content[:2] for message in club.messages[1:]] == ["🏆 ", "<@"]
    assert club.board.jump_url in club.messages[-1].content
