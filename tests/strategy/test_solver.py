from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings

from benchmarks.arena import opening_chance
from bot.games.bowling import CHOICES, Bowling
from bot.games.game import Move, Side
from bot.model.table import Level
from bot.strategy.advice import advise, choose
from bot.strategy.chances import win_chances
from bot.strategy.habits import HABITS, keeps
from bot.strategy.points import expected_totals, par
from tests.records import bowled, loaded, played_tables, throw

NEVER_REROLLS = keeps(1, 2, 3, 4, 5, 6)


def plays_for_points(spot):
    earlier = ((5, 5),) if spot.after_strike else ((1, 1),)
    totals = expected_totals(Bowling((Side((earlier,) * spot.number, (spot.dice,) * spot.throws),)), 0)
    return max(totals, key=totals.get)


def in_order(values):
    return [values[move] for move in CHOICES]


@pytest.mark.parametrize(
    ("habit", "total", "with_extra"),
    [
        (None, 79.368198, 79.973765),
        (HABITS[Level.REGULAR], 76.890625, 77.315972),
        (HABITS[Level.BEGINNER], 61.748650, 61.946802),
        (NEVER_REROLLS, 51.250000, 51.388889),
    ],
)
def test_expected_totals(habit, total, with_extra):
    assert (par(False, habit), par(True, habit)) == pytest.approx((total, with_extra), abs=1e-6)


@pytest.mark.parametrize(
    ("habit", "first", "second"),
    [
        (plays_for_points, 0.507258, 0.515192),
        (HABITS[Level.REGULAR], 0.573599, 0.581639),
        (HABITS[Level.BEGINNER], 0.906775, 0.910522),
        (NEVER_REROLLS, 0.979235, 0.980319),
        (None, 0.492216, 1 - 0.492216),
    ],
)
def test_how_often_perfect_play_wins(habit, first, second):
    assert opening_chance(False, None, habit) == pytest.approx(first, abs=1e-6)
    assert 1 - opening_chance(False, habit, None) == pytest.approx(second, abs=1e-6)


@pytest.mark.parametrize(
    ("before", "frame", "to_come"),
    [
        ([], "5-4", [80.3645, 80.9200, 78.6145, 78.1955]),
        ([], "4-4", [79.3645, 78.6145, 78.6145, 78.1955]),
        ([], "3-3", [77.3645, 77.6700, 77.6700, 78.1955]),
        ([], "1-1 6-3", [74.3645, 73.8645, 76.8645, 76.5034]),
        (["1-1"] * 3 + ["5-5"], "5-4", [57.3496, 57.0996, 53.8496, 52.6621]),
        (["1-1"] * 9, "5-4", [9.0000, 8.2500, 7.2500, 6.5000]),
    ],
)
def test_points_still_to_come(before, frame, to_come):
    game = throw(bowled(*before), frame)
    assert [total - game.total(0) for total in in_order(expected_totals(game, 0))] == pytest.approx(to_come, abs=1e-4)


TEN_BEHIND = throw(bowled(*["1-1"] * 16, "1-1", "6-1", "5-4", seats=2), "5-4")


def test_playing_to_win_differs_from_playing_for_points():
    assert TEN_BEHIND.total(0) - TEN_BEHIND.total(1) == 10
    advice = advise(TEN_BEHIND, [None, None])
    assert in_order(advice.chances) == pytest.approx([0, 0.152778, 0.025463, 0.046682], abs=1e-6)
    assert (max(advice.totals, key=advice.totals.get), advice.best_to_win) == (Move.STAY, [Move.HOLD1])
    assert choose(TEN_BEHIND, Level.CHAMPION, [None, Level.CHAMPION]) is Move.HOLD1


def test_the_champion_plays_for_points_once_the_game_is_decided():
    game = throw(bowled(*["5-5", "6-6"] * 8, "5-5", seats=2), "5-1")
    assert choose(game, Level.CHAMPION, [None, Level.CHAMPION]) is Move.HOLD1


def test_at_a_larger_table_the_champion_chases_the_strongest_rival():
    game = throw(bowled(*["6-6", "1-1", "1-1"] * 8, "6-6", "1-1", "6-1", "6-6", "5-4", seats=3), "5-4")
    levels = [None, None, Level.CHAMPION]
    assert choose(game, Level.CHAMPION, levels) is Move.HOLD1
    assert choose(game.forfeit(1), Level.CHAMPION, levels) is Move.STAY


@pytest.mark.parametrize(
    ("level", "dice", "move"),
    [
        (Level.BEGINNER, "1-1", Move.STAY),
        (Level.BEGINNER, "6-1", Move.HOLD2),
        (Level.BEGINNER, "6-6", Move.ROLL),
        (Level.REGULAR, "3-4", Move.STAY),
        (Level.REGULAR, "3-2", Move.HOLD1),
        (Level.REGULAR, "2-6", Move.ROLL),
    ],
)
def test_habits(level, dice, move):
    assert choose(throw(bowled(), dice), level, [level]) is move


def after_each_throw(game, move):
    thrown = {Move.STAY: 0, Move.ROLL: 2}.get(move, 1)
    return [game.play(move, loaded(*faces)) for faces in product(range(1, 7), repeat=thrown)]


@pytest.mark.parametrize("extra_throw", [False, True])
@pytest.mark.parametrize("ninth", ["5-5", "1-1 5-5", "5-4"])
def test_the_solver_agrees_with_trying_every_throw_through_the_rules(ninth, extra_throw):
    @cache
    def chance(game):
        if game.up is None:
            return (1 in game.winners) / len(game.winners)
        return max(worth(game, move) for move in game.legal_moves)

    def worth(game, move):
        outcomes = after_each_throw(game, move)
        return sum(map(chance, outcomes)) / len(outcomes)

    game = throw(bowled(*["1-1"] * 16, "5-5", ninth, "4-3", seats=2, extra_throw=extra_throw), "4-2")
    assert win_chances(game, 1, 0) == pytest.approx({move: worth(game, move) for move in CHOICES})


@settings(max_examples=200)
@given(played_tables(kinds=["bowling"], finished=False))
def test_advice_in_any_position_is_a_legal_move_with_a_chance_between_0_and_1(table):
    game = table.game
    if advice := advise(game, table.levels):
        assert all(-1e-9 <= chance <= 1 + 1e-9 for chance in advice.chances.values())
        assert min(advice.totals.values()) >= game.total(game.up)
    if game.up is not None:
        assert all(choose(game, level, table.levels) in game.legal_moves for level in Level)
