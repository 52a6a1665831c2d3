"""Fifty: one throw of two dice a turn, where only doubles count and the first to 50 wins."""

from typing import Self

from bot.games.dice import Dice
from bot.games.game import Frame, Game, Move, Throw

WIPE = (3, 3)
JACKPOT = (6, 6)


def is_double(throw: Throw) -> bool:
    return throw[0] == throw[1]


def points(throw: Throw) -> int:
    if throw == WIPE or not is_double(throw):
        return 0
    return 25 if throw == JACKPOT else 5


class Fifty(Game):
    kind = "fifty"
    target = 50

    @classmethod
    def throws(cls, dice: Dice, seat: int, turn: int) -> Frame:
        return (((dice(seat, turn, 0, 0), dice(seat, turn, 0, 1))),)

    def total(self, seat: int) -> int:
        total = 0
        for (throw,) in self.sides[seat].frames:
            total = 0 if throw == WIPE else total + points(throw)
        return total

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        return () if self.up is None else (Move.ROLL, Move.RUN)

    def _play(self, seat: int, move: Move, dice: Dice) -> Self:
        game = super()._play(seat, move, dice)
        while move is Move.RUN and game.up is not None and not is_double(game.sides[seat].frames[-1][0]):
            seat = game.up
            game = game.play(Move.ROLL, dice)
        return game
