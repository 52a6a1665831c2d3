"""Terningbowling: ten frames of up to three throws with two dice, where a six is a gutter ball."""

from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple, Self

from bot.games.dice import Dice
from bot.games.game import Frame, Game, Move, Side, Throw

FRAMES = 10
THROWS = 3
GUTTER = 6
ALL_PINS = 10
CHOICES = (Move.STAY, Move.HOLD1, Move.HOLD2, Move.ROLL)


class Mark(IntEnum):
    NONE = 0
    SPARE = 1
    STRIKE = 2


class Score(NamedTuple):
    """A finished frame. Its bonus is None while it is still owed."""

    mark: Mark
    pins: int
    bonus: int | None

    @property
    def points(self) -> int:
        return self.pins + (self.bonus or 0)


@cache
def pins(throw: Throw) -> int:
    return sum(throw) - GUTTER * throw.count(GUTTER)


def mark_of(frame: Frame) -> Mark:
    if pins(frame[-1]) < ALL_PINS:
        return Mark.NONE
    return Mark.STRIKE if len(frame) == 1 else Mark.SPARE


def owed(side: Side) -> Mark:
    """Give the mark whose bonus this player's next frame pays."""
    return mark_of(side.frames[-1]) if 0 < len(side.frames) < FRAMES else Mark.NONE


@lru_cache(maxsize=1024)  # A move changes one side, and a board asks for all of them.
def scores(side: Side, extra_throw: bool) -> tuple[Score, ...]:
    return tuple(score_of(side, number, extra_throw) for number in range(min(len(side.frames), FRAMES)))


def score_of(side: Side, number: int, extra_throw: bool) -> Score:
    frame = side.frames[number]
    mark = mark_of(frame)
    bonus: int | None
    if mark is Mark.NONE or (number == FRAMES - 1 and not extra_throw):
        bonus = 0
    elif number + 1 < len(side.frames):
        bonus = pins(side.frames[number + 1][-1 if mark is Mark.STRIKE else 0])
    elif mark is Mark.SPARE and side.unfinished:
        bonus = pins(side.unfinished[0])
    else:
        bonus = 0 if side.forfeited else None
    return Score(mark, pins(frame[-1]), bonus)


class Bowling(Game):
    """The extra throw is kept as an eleventh frame, which scores nothing of its own."""

    kind = "bowling"
    turns = FRAMES
    has_choices = True
    has_extra_throw = True

    @classmethod
    def throws(cls, dice: Dice, seat: int, turn: int) -> Frame:
        count = THROWS if turn < FRAMES else 1
        return tuple((dice(seat, turn, throw, 0), dice(seat, turn, throw, 1)) for throw in range(count))

    def scores(self, seat: int) -> tuple[Score, ...]:
        return scores(self.sides[seat], self.extra_throw)

    def total(self, seat: int) -> int:
        return sum(score.points for score in self.scores(seat))

    def extra_dice(self, seat: int) -> Throw | None:
        frames = self.sides[seat].frames
        return frames[FRAMES][0] if len(frames) > FRAMES else None

    def marks(self, seat: int) -> tuple[int, int]:
        marks = [score.mark for score in self.scores(seat)]
        return marks.count(Mark.STRIKE), marks.count(Mark.SPARE)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        if self.up is None:
            return ()
        return CHOICES if self.sides[self.up].unfinished else (Move.ROLL,)

    @property
    def mid_turn(self) -> bool:
        if self.up is None:
            return False
        side = self.sides[self.up]
        return bool(side.unfinished) or len(side.frames) == FRAMES

    def _play(self, seat: int, move: Move, dice: Dice) -> Self:
        frames, frame, _ = self.sides[seat]
        if move is not Move.STAY:
            first = frame[-1][0] if move is Move.HOLD1 else dice(seat, len(frames), len(frame), 0)
            second = frame[-1][1] if move is Move.HOLD2 else dice(seat, len(frames), len(frame), 1)
            frame = (*frame, (first, second))
            if len(frame) < THROWS and pins(frame[-1]) < ALL_PINS and len(frames) < FRAMES:
                return self._with(seat, Side(frames, frame))
        after = self._with(seat, Side((*frames, frame)))
        earns_extra = self.extra_throw and len(frames) == FRAMES - 1 and pins(frame[-1]) == ALL_PINS
        return after if earns_extra else after._pass_on(seat)
