"""Ways of playing that pay no heed to the score."""

from collections.abc import Callable
from typing import NamedTuple

from bot.games.game import Move, Throw
from bot.model.table import Level


class Situation(NamedTuple):
    """All that a habit may go by."""

    number: int
    after_strike: bool
    throws: int
    dice: Throw


Habit = Callable[[Situation], Move]
"""Where a habit is optional, None stands for best play."""


def keeps(*faces: int) -> Habit:
    def habit(situation: Situation) -> Move:
        first, second = situation.dice
        if first in faces:
            return Move.STAY if second in faces else Move.HOLD1
        return Move.HOLD2 if second in faces else Move.ROLL

    return habit


HABITS: dict[Level | None, Habit] = {Level.BEGINNER: keeps(1, 2, 3, 4, 5), Level.REGULAR: keeps(3, 4, 5)}
