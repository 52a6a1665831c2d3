import pytest
from hypothesis import given

from bot.games.bowling import Bowling
from bot.games.game import IllegalMove, Move
from tests.records import bowl, bowled, loaded, played_tables, throw

QUIET = ["1-1"]


def points(game, seat=0):
    return [score.points for score in game.scores(seat)]


@pytest.mark.parametrize(
    ("frames", "expected"),
    [
        pytest.param(["6-6 6-3"], [3], id="a six is 0"),
        pytest.param(["5-4 5-1 5-6"], [5], id="the last throw counts, not the best"),
        pytest.param(["5-5", "1-2 4-2 4-4"], [18, 8], id="a strike takes the last throw"),
        pytest.param(["5-1 5-5", "1-2 4-2 4-4"], [13, 8], id="a spare takes the first throw"),
        pytest.param(["1-1 2-2 5-5", "6-6 5-4"], [10, 9], id="a spare on the third throw, with a bonus of 0"),
        pytest.param(["5-5", "5-5", "3-4"], [20, 17, 7], id="bonuses do not chain"),
        pytest.param(["5-5", "5-2 5-5", "6-1 4-4"], [20, 11, 8], id="a strike, then a spare"),
        pytest.param(["5-2 5-5", "5-5", "2-2"], [20, 14, 4], id="a spare, then a strike"),
    ],
)
def test_frame_scores(frames, expected):
    rest = 10 - len(frames)
    game = bowled(*frames, *QUIET * rest)
    assert points(game) == expected + [2] * rest
    assert game.up is None


def test_the_tenth_frame_has_no_bonus():
    game = bowled(*QUIET * 8, "5-5", "5-5")
    assert points(game)[8:] == [20, 10]
    assert game.up is None


def test_the_extra_throw_pays_the_tenth_only():
    assert points(bowled(*QUIET * 8, "5-5", "5-5", "6-4", extra_throw=True))[8:] == [20, 14]


def test_a_perfect_game():
    assert bowled(*["5-5"] * 10).total(0) == 190
    assert bowled(*["5-5"] * 11, extra_throw=True).total(0) == 200


def test_the_extra_throw_comes_straight_away_and_has_no_rerolls():
    game = bowled(*QUIET * 18, "5-1 5-5", seats=2, extra_throw=True)
    assert (game.up, game.legal_moves, game.mid_turn) == (0, (Move.ROLL,), True)
    game = throw(game, "1-2")
    assert (game.up, points(game)[9]) == (1, 13)


def test_a_held_die_counts_and_may_be_thrown_later():
    game = throw(bowled("5-1 5-5"), "4-1").play(Move.HOLD1, loaded(3)).play(Move.HOLD2, loaded(2))
    assert game.sides[0].frames[1] == ((4, 1), (4, 3), (2, 3))
    assert points(game) == [15, 5]


def test_a_tie_is_a_win_for_each():
    assert bowled(*["3-3", "1-1", "4-2"] * 10, seats=3).winners == (0, 2)


def test_a_frame_begins_with_a_roll():
    with pytest.raises(IllegalMove):
        Bowling.new(2).play(Move.STAY, loaded())


def test_a_forfeit_keeps_its_points_loses_what_was_owed_and_never_wins():
    game = throw(bowled("5-5", "6-6", seats=2), "5-4").forfeit(0)
    game = bowl(game, *["6-6"] * 9)
    assert (game.total(0), game.total(1), game.winners) == (10, 0, (1,))


def test_a_spare_bonus_already_thrown_survives_a_forfeit():
    assert throw(bowled("5-1 5-5", "1-1", seats=2), "4-3").forfeit(0).total(0) == 17


def paper_total(frames):
    """The total as a scorer adds it: forwards, carrying the last mark."""
    total, carried = 0, None
    for number, frame in enumerate(frames):
        pins = [sum(face % 6 for face in dice) for dice in frame]
        total += (pins[-1] if number < 10 else 0) + {"X": pins[-1], "/": pins[0], None: 0}[carried]
        carried = None if pins[-1] < 10 else "X" if len(pins) == 1 else "/"
    return total


@given(played_tables(kinds=["bowling"]))
def test_any_game_is_ten_legal_frames_scored_as_on_paper(table):
    game = table.game
    for seat, card in enumerate(game.sides):
        assert all(1 <= len(frame) <= 3 and (5, 5) not in frame[:-1] for frame in card.frames)
        if not card.forfeited:
            assert len(card.frames) == 10 + (game.extra_throw and card.frames[9][-1] == (5, 5))
            assert game.total(seat) == paper_total(card.frames)
        assert all(score.bonus is not None and 0 <= score.points <= 20 for score in game.scores(seat))
