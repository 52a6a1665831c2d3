"""Sevens Out: throw two dice until they make 7. Doubles count twice, and the first to 500 wins."""

from bot.games.dice import Dice
from bot.games.game import Frame, Game, Throw

OUT = 7


def points(throw: Throw) -> int:
    if sum(throw) == OUT:
        return 0
    return sum(throw) * (2 if throw[0] == throw[1] else 1)


class SevensOut(Game):
    kind = "sevens_out"
    target = 500

    @classmethod
    def throws(cls, dice: Dice, seat: int, turn: int) -> Frame:
        frame: list[Throw] = []
        while not frame or sum(frame[-1]) != OUT:
            frame.append((dice(seat, turn, len(frame), 0), dice(seat, turn, len(frame), 1)))
        return tuple(frame)

    def total(self, seat: int) -> int:
        return sum(points(throw) for frame in self.sides[seat].frames for throw in frame)
