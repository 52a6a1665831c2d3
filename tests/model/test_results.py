import pytest

from bot.games.game import Move
from bot.games.moves import Entry
from bot.model.results import Result, results
from bot.model.table import Level, Options, Seat, Status, Table
from tests.records import bowled

KARI, OLA, CHILD = Seat(1, "Kari"), Seat(2, "Ola"), Seat(name="Emma", guest_of=1)


def finished(seats, frames, by_clock=()):
    """Each seat bowls its frame ten times."""
    game = bowled(*frames * 10, seats=len(seats))
    log = tuple(Entry(seat, Move.ROLL, by_clock=seat in by_clock, ends_turn=True) for seat in game.seats)
    return Table(1, 5, 9, bytes(32), Options(), tuple(seats), 0, 0, Status.FINISHED, game=game, log=log)


def test_each_person_gets_their_total_marks_and_accuracy():
    assert results(finished([KARI, OLA], ["5-5", "5-1 5-5"]), {0: 0.0, 1: 2.5}) == [
        Result(0, 1, ranked=True, total=190, won=True, strikes=10, spares=0, points_lost=0.0, beat={}),
        Result(1, 2, ranked=True, total=154, won=False, strikes=0, spares=10, points_lost=2.5, beat={}),
    ]


@pytest.mark.parametrize(("frame", "beat"), [("4-3", True), ("4-4", True), ("5-4", False)])
def test_a_tie_with_the_best_computer_of_a_level_is_a_win(frame, beat):
    seats = [KARI, Seat(computer=Level.REGULAR), Seat(computer=Level.REGULAR), Seat(computer=Level.BEGINNER)]
    (result,) = results(finished(seats, ["4-4", frame, "1-1", "1-1"]), {})
    assert (result.ranked, result.won) == (False, beat)
    assert result.beat == {Level.REGULAR: beat, Level.BEGINNER: True}


def test_a_guest_can_win_but_has_no_record_and_does_not_make_it_ranked():
    (result,) = results(finished([KARI, CHILD], ["1-1", "4-4"]), {})
    assert (result.user_id, result.ranked, result.won) == (1, False, False)


def test_someone_for_whom_the_bot_made_every_move_has_no_record():
    table = finished([KARI, OLA], ["4-4", "1-1"], by_clock=[1])
    assert [(result.user_id, result.ranked) for result in results(table, {})] == [(1, False)]


def test_a_game_that_is_not_finished_has_none():
    assert results(finished([KARI, OLA], ["4-4", "1-1"])._replace(status=Status.CLOSED), {}) == []
