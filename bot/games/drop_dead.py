"""Drop Dead: one turn each with five dice, thrown until a 2 or a 5 has killed every one."""

from bot.games.dice import Dice
from bot.games.game import Frame, Game, Throw

DICE = 5
DEADLY = (2, 5)


def survivors(throw: Throw) -> int:
    return sum(face not in DEADLY for face in throw)


def points(throw: Throw) -> int:
    return sum(throw) if survivors(throw) == len(throw) else 0


class DropDead(Game):
    kind = "drop_dead"
    turns = 1

    @classmethod
    def throws(cls, dice: Dice, seat: int, turn: int) -> Frame:
        frame: list[Throw] = []
        alive = DICE
        while alive:
            frame.append(tuple(dice(seat, turn, len(frame), die) for die in range(alive)))
            alive = survivors(frame[-1])
        return tuple(frame)

    def total(self, seat: int) -> int:
        return sum(points(throw) for frame in self.sides[seat].frames for throw in frame)
