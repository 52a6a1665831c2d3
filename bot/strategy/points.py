"""The exact expected total of every position and move, for a player who cares only for points."""

from functools import cache

import numpy as np

from bot.games.bowling import ALL_PINS, FRAMES, Bowling, Mark, mark_of, owed
from bot.games.game import Move
from bot.strategy.frame import ENDINGS, PINS, Solved, plan_of, solve
from bot.strategy.habits import Habit

_ONE_THROW = float(PINS.mean())


def par(extra_throw: bool, habit: Habit | None = None) -> float:
    """Give the total to expect of a whole game."""
    return _to_come(0, Mark.NONE, extra_throw, habit)


def expected_total(game: Bowling, seat: int) -> float:
    """Say where best play from here ends up, on average."""
    side = game.sides[seat]
    if side.forfeited or len(side.frames) > FRAMES:
        return game.total(seat)
    if side.unfinished:
        return max(expected_totals(game, seat).values())
    mark = mark_of(side.frames[-1]) if side.frames else Mark.NONE
    return game.total(seat) + _to_come(len(side.frames), mark, game.extra_throw, None)


def expected_totals(game: Bowling, seat: int) -> dict[Move, float]:
    """Give the expected total after each choice in this seat's unfinished frame."""
    side = game.sides[seat]
    total = game.total(seat)
    # A spare's bonus was settled by the first throw and is in the total already.
    frame = _frame(len(side.frames), owed(side) is Mark.STRIKE, game.extra_throw, None)
    return {move: total + worth for move, worth in frame.worth(side.unfinished).items()}


@cache
def _to_come(number: int, mark: Mark, extra_throw: bool, habit: Habit | None) -> float:
    """Give the points to expect from the start of this frame on, with the bonus owed for the mark before it."""
    if number == FRAMES:
        return _ONE_THROW if mark and extra_throw else 0.0
    frame = _frame(number, mark is Mark.STRIKE, extra_throw, habit)
    return float(frame.first_throw.mean()) + (_ONE_THROW if mark is Mark.SPARE else 0.0)


@cache
def _frame(number: int, after_strike: bool, extra_throw: bool, habit: Habit | None) -> Solved:
    later = {mark: _to_come(number + 1, mark, extra_throw, habit) for mark in Mark}
    gains = ENDINGS * (2.0 if after_strike else 1.0)
    endings = gains + np.where(ENDINGS == ALL_PINS, later[Mark.SPARE], later[Mark.NONE])
    return solve(endings, gains[ALL_PINS] + later[Mark.STRIKE], plan_of(habit, number, after_strike))
