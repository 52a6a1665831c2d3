"""A rematch pings those of the last game who have not come."""

import pytest

from bot.model.table import DAY
from tests.club import ON_BOTH_DATABASES


async def a_rematch(club, after=0, opener=None):
    await club.play(club.kari, club.ola, club.ingrid, game="drop_dead")
    last = club.board
    await club.env.advance_time(after)
    await club.press("rematch", opener or club.kari)
    return last


@ON_BOTH_DATABASES
async def test_after_a_minute_the_missing_get_one_ping_which_goes_when_all_have_come(club):
    await a_rematch(club)
    await club.env.advance_time(55)
    assert club.pings == []
    await club.export_and_import()
    await club.env.advance_time(30)
    (call,) = club.told(club.ola)
    assert (club.told(club.ingrid), club.board.jump_url in call.content) == ([call], True)
    await club.export_and_import()
    await club.env.advance_time(300)
    await club.press("join", club.ola)
    assert (club.told(club.ola), club.told(club.ingrid)) == ([], [call])
    await club.press("join", club.ingrid)
    await club.env.advance_time(DAY / 2)
    assert [people for _, people in club.pings] == [{club.ola.id, club.ingrid.id}]
    assert club.told(club.ingrid) == []


@pytest.mark.parametrize("how", ["begin", "leave"])
async def test_it_goes_when_the_lobby_ends_and_another_rematch_of_that_game_calls_nobody(club, how):
    last = await a_rematch(club)
    await club.env.advance_time(61)
    await club.press(how, club.kari)
    assert club.told(club.ola) == []
    if how == "begin":
        await club.finish()
    await club.kari.click(last, label="Rematch")
    await club.env.advance_time(61)
    assert len(club.pings) == 1


async def test_a_lobby_that_was_left_within_its_minute_does_not_use_up_the_call(club):
    last = await a_rematch(club)
    await club.press("leave", club.kari)
    await club.ola.click(last, label="Rematch")
    await club.env.advance_time(61)
    assert [people for _, people in club.pings] == [{club.kari.id, club.ingrid.id}]


async def test_someone_who_comes_and_goes_within_the_minute_is_called(club):
    await a_rematch(club)
    for who in (club.ola, club.ingrid):
        await club.press("join", who)
    await club.press("leave", club.ola)
    await club.env.advance_time(61)
    assert [people for _, people in club.pings] == [{club.ola.id}]


async def test_a_slow_rematch_that_goes_on_after_its_last_call_does_not_call_again(club):
    await club.play(club.kari, club.ola, club.ingrid, game="drop_dead", turn_time=0)
    await club.press("rematch", club.kari)
    await club.env.advance_time(61)
    await club.press("join", club.ola)
    await club.env.advance_time(6 * DAY + 60)
    await club.press("join", club.manager)
    await club.env.advance_time(120)
    assert sum(club.ingrid.id in people for _, people in club.pings) == 1


@pytest.mark.parametrize("why", ["too late", "a stranger's", "all have come", "full"])
async def test_nobody_is_called(club, why):
    await a_rematch(club, DAY + 1 if why == "too late" else 0, club.manager if why == "a stranger's" else None)
    if why == "all have come":
        for who in (club.ola, club.ingrid):
            await club.press("join", who)
    if why == "full":
        await club.add_guest(club.kari, "A, B, C, D, E")
    await club.env.advance_time(61)
    assert club.pings == []


@pytest.mark.parametrize("why", ["left", "deleted", "kicked"])
async def test_someone_who_has_gone_is_not_called(club, why):
    await club.begin(club.kari, club.ola, club.ingrid)
    if why == "left":
        await club.leave(club.ola)
    await club.finish()
    await club.press("rematch", club.kari)
    if why == "deleted":
        await club.delete_data(club.ola)
    if why == "kicked":
        await club.press("join", club.ola)
        await club.command(club.kari, "kick", player=club.ola)
    await club.env.advance_time(61)
    assert [people for _, people in club.pings] == [{club.ingrid.id}]


@pytest.mark.parametrize(("chosen", "word"), [("auto", "omkamp"), ("en", "rematch")])
async def test_a_rematch_keeps_its_games_language_unless_the_server_has_chosen(club, chosen, word):
    await club.command(club.manager, "settings", language="no")
    await club.play(game="drop_dead")
    await club.command(club.manager, "settings", language=chosen)
    await club.press("rematch", club.kari)
    await club.env.advance_time(61)
    assert word in club.told(club.ola)[0].content
