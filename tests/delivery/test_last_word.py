"""A table's. A party's is in test_party.py, and a day's in test_day_board.py."""

import pytest

from bot.model.table import DAY
from tests.club import ON_BOTH_DATABASES


def last_words(club):
    return [(text, people) for text, people in club.pings if "🏆" in text]


async def to_the_last_turn(club, *players, **options):
    players = players or (club.kari, club.ola)
    await club.begin(*players, **options)
    await club.frames(10 * len(players) - 1)


async def test_a_brisk_game_sends_none(club):
    await to_the_last_turn(club, turn_time=0)
    await club.env.advance_time(55)
    await club.finish()
    assert club.messages == [club.board]


@ON_BOTH_DATABASES
async def test_one_slow_turn_makes_it_tell_the_others_once_however_quick_the_rest_was(club):
    await club.begin(club.ingrid, club.kari, club.ola, turn_time=0)
    await club.frames(3)
    await club.leave(club.ingrid)
    await club.env.advance_time(61)
    await club.frames(1)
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


async def test_a_turn_that_stood_while_the_bot_was_down_counts_as_slow(club):
    await to_the_last_turn(club, turn_time=0)
    club.env.bot.parts.hall.pause_clocks()
    await club.env.advance_time(200)
    await club.finish()
    assert [people for _, people in last_words(club)] == [{club.kari.id}]


@pytest.mark.parametrize(
    ("clock", "has_begun", "is_told"), [(DAY, True, True), (DAY, False, False), (180, True, False)]
)
async def test_a_slow_table_that_is_stopped_in_play_tells_all_but_whoever_stopped_it(club, clock, has_begun, is_told):
    await (club.begin if has_begun else club.lobby)(club.kari, club.moderator, turn_time=clock)
    await club.command(club.moderator, "stop")
    assert [(people, "counts for nobody" in text) for text, people in club.pings] == [({club.kari.id}, True)] * is_told


async def test_one_that_could_not_be_sent_for_three_days_has_expired_and_nothing_is_left(club):
    await club.begin(turn_time=0)
    await club.frames(2)
    club.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    club.env.inject_error("*", "/webhooks/*", status=401, code=50027, times=None)
    await club.env.advance_time(10 * DAY + 100)
    assert await club.leftovers() == []
    club.env.backend.faults.clear()
    await club.command(club.ingrid, "help")
    assert len(club.messages) == 1


@pytest.mark.parametrize("restarts", [False, True])
async def test_where_the_bot_cannot_write_it_goes_with_the_next_command(club, restarts):
    await club.begin(turn_time=0)
    await club.frames(2)
    await club.env.advance_time(DAY)
    await club.frames(1)
    club.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    club.env.inject_error("*", "/webhooks/*", status=401, code=50027)
    await club.env.advance_time(7 * DAY + 1)
    if restarts:
        await club.restart()
        await club.env.advance_time(100)
    assert len(club.messages) == 1
    for _ in range(2):
        await club.command(club.ingrid, "help")
    assert [message.content[:2] for message in club.messages[1:]] == ["🏆 ", "<@"]
    assert club.board.jump_url in club.messages[-1].content
