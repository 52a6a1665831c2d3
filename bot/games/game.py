"""What every game has in common, and all that tables, store and cogs may know of one."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, NamedTuple, Self

from bot.games.dice import Dice

Throw = tuple[int, ...]
Frame = tuple[Throw, ...]
"""One player's turn: the dice as they lay after each throw."""


class Move(StrEnum):
    ROLL = "roll"
    HOLD1 = "hold1"
    HOLD2 = "hold2"
    STAY = "stay"
    RUN = "run"
    FORFEIT = "forfeit"


class IllegalMove(ValueError):
    """The rules do not allow this now."""


class Side(NamedTuple):
    """One player's part of the score sheet."""

    frames: tuple[Frame, ...] = ()
    unfinished: Frame = ()
    forfeited: bool = False


class Turn(NamedTuple):
    number: int
    seat: int
    frame: Frame


@dataclass(frozen=True)
class Game(ABC):
    """A position. A game of pure luck supplies `throws`, `total`, and either `turns` or `target`."""

    kind: ClassVar[str]
    turns: ClassVar[int | None] = None
    """The game ends when everyone has had this many turns."""
    target: ClassVar[int | None] = None
    """The game ends when someone ends a turn on this total or more."""
    has_choices: ClassVar[bool] = False
    """Whether skill counts, so that levels, hints, reviews and rankings other than wins make sense."""
    has_extra_throw: ClassVar[bool] = False

    sides: tuple[Side, ...]
    up: int | None = 0
    """The seat to move, or None once the game is over."""
    extra_throw: bool = False

    @classmethod
    def new(cls, seats: int, extra_throw: bool = False) -> Self:
        return cls((Side(),) * seats, 0, extra_throw)

    @classmethod
    @abstractmethod
    def throws(cls, dice: Dice, seat: int, turn: int) -> Frame:
        """Show what the dice hold for this turn, for a player who holds nothing and throws for as long as allowed."""

    @abstractmethod
    def total(self, seat: int) -> int: ...

    def marks(self, seat: int) -> tuple[int, int]:
        """Count strikes and spares, in games that have them."""
        return 0, 0

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        return () if self.up is None else (Move.ROLL,)

    @property
    def mid_turn(self) -> bool:
        """Say whether the player to move has already thrown in this turn."""
        return False

    @property
    def seats(self) -> range:
        return range(len(self.sides))

    @property
    def winners(self) -> tuple[int, ...]:
        if self.up is not None:
            return ()
        totals = {seat: self.total(seat) for seat in self.seats if not self.sides[seat].forfeited}
        return tuple(seat for seat, total in totals.items() if total == max(totals.values()))

    def has_played_out(self, seat: int) -> bool:
        """Say whether this seat's last turn is over."""
        if self.turns is None or (seat == self.up and self.mid_turn):
            return False
        return len(self.sides[seat].frames) >= self.turns

    def last_turns(self, count: int) -> list[Turn]:
        """List the most recently finished turns, oldest first."""
        turns: list[Turn] = []
        for number in reversed(range(max(len(side.frames) for side in self.sides))[: self.turns]):
            for seat in reversed(self.seats):
                if len(turns) == count:
                    return turns[::-1]
                if number < len(self.sides[seat].frames):
                    turns.append(Turn(number, seat, self.sides[seat].frames[number]))
        return turns[::-1]

    def play(self, move: Move, dice: Dice) -> Self:
        if self.up is None or move not in self.legal_moves:
            raise IllegalMove(f"{move} is not allowed now")
        return self._play(self.up, move, dice)

    def forfeit(self, seat: int) -> Self:
        if self.up is None or seat not in self.seats or self.sides[seat].forfeited:
            raise IllegalMove(f"seat {seat} is not playing")
        after = self._with(seat, self.sides[seat]._replace(forfeited=True))
        return after._pass_on(seat) if seat == self.up else after

    def _play(self, seat: int, move: Move, dice: Dice) -> Self:
        frames = self.sides[seat].frames
        return self._with(seat, Side((*frames, self.throws(dice, seat, len(frames)))))._pass_on(seat)

    def _with(self, seat: int, side: Side) -> Self:
        return type(self)((*self.sides[:seat], side, *self.sides[seat + 1 :]), self.up, self.extra_throw)

    def _pass_on(self, seat: int) -> Self:
        return type(self)(self.sides, self._next_after(seat), self.extra_throw)

    def _next_after(self, seat: int) -> int | None:
        if self.target is not None and self.total(seat) >= self.target:
            return None
        for offset in self.seats:
            other = (seat + 1 + offset) % len(self.sides)
            side = self.sides[other]
            if not side.forfeited and (self.turns is None or len(side.frames) < self.turns):
                return other
        return None
