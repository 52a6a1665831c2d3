"""One frame, solved backwards from its third throw, for any measure of what its endings are worth.

The first two axes of a grid are the two dice. Any further axes are carried along, so one call solves a frame for
every lead at once.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.games.bowling import ALL_PINS, CHOICES, pins
from bot.games.dice import FACES
from bot.games.game import Frame, Move
from bot.strategy.habits import Habit, Situation

Values = NDArray[np.float64]
Plan = NDArray[np.int_]
"""After the first throw and after the second: a grid of indexes into CHOICES."""

PINS = np.array([[pins((first, second)) for second in FACES] for first in FACES])
ENDINGS = np.arange(ALL_PINS + 1)
_ALL_DOWN = PINS == ALL_PINS


class Solved(NamedTuple):
    first_throw: Values
    """A grid of what each first throw is worth."""
    choices: tuple[Values, Values]
    """After the first throw and after the second: a grid for each of CHOICES."""

    def worth(self, frame: Frame) -> dict[Move, float]:
        """Say what each choice is worth in this unfinished frame."""
        first, second = frame[-1]
        return dict(zip(CHOICES, self.choices[len(frame) - 1][:, first - 1, second - 1].tolist(), strict=True))


@cache
def plan_of(habit: Habit | None, number: int, after_strike: bool) -> Plan | None:
    if habit is None:
        return None
    situations = (Situation(number, after_strike, throws, dice) for throws in (1, 2) for dice in product(FACES, FACES))
    return np.array([CHOICES.index(habit(situation)) for situation in situations]).reshape(2, *PINS.shape)


def solve(endings: Values, strike: Values, plan: Plan | None) -> Solved:
    """Solve a frame in which ending on n pins is worth `endings[n]`. Ten is a spare there, so `strike` is apart."""
    stay = endings[PINS]
    after_second = _choices(stay, rethrown=stay)
    second_throw = _choose(after_second, plan, throws=2)
    second_throw[_ALL_DOWN] = endings[ALL_PINS]
    after_first = _choices(stay, rethrown=second_throw)
    first_throw = _choose(after_first, plan, throws=1)
    first_throw[_ALL_DOWN] = strike
    return Solved(first_throw, (after_first, after_second))


def _choices(stay: Values, rethrown: Values) -> Values:
    # The dice are interchangeable, so holding a face is worth the same on either.
    held = rethrown.mean(axis=1)
    choices = np.empty((len(CHOICES), *stay.shape))
    choices[0] = stay
    choices[1] = held[:, None]
    choices[2] = held[None, :]
    choices[3] = held.mean(axis=0)
    return choices


def _choose(choices: Values, plan: Plan | None, throws: int) -> Values:
    chosen: Values = choices.max(axis=0) if plan is None else choices[plan[throws - 1], *np.indices(PINS.shape)]
    return chosen
