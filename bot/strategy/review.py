"""Splits each player's total into what best play expects, what the dice gave and what the choices cost."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from bot.games.bowling import Bowling
from bot.games.dice import seeded
from bot.games.game import Frame, Move
from bot.games.moves import Entry, replay
from bot.model.table import Table
from bot.strategy.advice import ROUNDING, advise
from bot.strategy.points import expected_total, expected_totals, par
from bot.strategy.tips import by_the_rules


class Cause(Enum):
    MISTAKE = auto()
    GAMBLE = auto()
    """It cost points, but was best for the chance to win."""
    CLOCK = auto()
    FORFEIT = auto()


class Loss(NamedTuple):
    """A move that lowered the expected total."""

    cause: Cause
    points: float
    number: int
    frame: Frame
    move: Move
    better: Move
    rule: int = 0
    """Which of the three rules gives the better move."""


@dataclass
class Review:
    """total = par + luck - the points of all losses."""

    total: int
    par: float
    luck: float = 0.0
    losses: list[Loss] = field(default_factory=list)

    def lost(self, cause: Cause) -> float:
        return sum((loss.points for loss in self.losses if loss.cause is cause), 0.0)

    def costliest(self, cause: Cause) -> list[Loss]:
        return sorted((loss for loss in self.losses if loss.cause is cause), key=lambda loss: -loss.points)

    def best_rule(self) -> int | None:
        """Pick the rule that would have saved most, if there was a mistake."""
        saved: defaultdict[int, float] = defaultdict(float)
        for loss in self.costliest(Cause.MISTAKE):
            saved[loss.rule] += loss.points
        return max(saved, key=saved.__getitem__, default=None)


def review(table: Table) -> list[Review]:
    """Review each seat of a game that is over, or none if the game is pure luck."""
    if not isinstance(table.game, Bowling):
        return []
    before = Bowling.new(len(table.seats), table.game.extra_throw)
    reviews = [Review(table.game.total(seat), par(before.extra_throw)) for seat in before.seats]
    for after, entry in replay(before, table.log, seeded(table.seed)):
        assert isinstance(after, Bowling)
        mine = reviews[entry.seat]
        expected = expected_total(before, entry.seat)
        if loss := _loss(table, before, entry):
            mine.losses.append(loss)
            expected -= loss.points
        if entry.dice:
            mine.luck += expected_total(after, entry.seat) - expected
        before = after
    return reviews


def points_lost(table: Table) -> dict[int, float]:
    """Work out what each seat's mistakes cost. The last move waits for this, so it leaves out all else of a review."""
    if not isinstance(table.game, Bowling):
        return {}
    before = Bowling.new(len(table.seats), table.game.extra_throw)
    lost = dict.fromkeys(before.seats, 0.0)
    thrown = (face for entry in table.log for face in entry.dice)  # Quicker than asking the seed again.
    for after, entry in replay(before, table.log, lambda *_: next(thrown)):
        assert isinstance(after, Bowling)
        if (loss := _loss(table, before, entry)) and loss.cause is Cause.MISTAKE:
            lost[entry.seat] += loss.points
        before = after
    return {seat: round(points, 4) for seat, points in lost.items()}


def _loss(table: Table, game: Bowling, entry: Entry) -> Loss | None:
    frames, frame, _ = game.sides[entry.seat]
    if entry.move is Move.FORFEIT:
        unplayed = expected_total(game, entry.seat) - game.total(entry.seat)
        return Loss(Cause.FORFEIT, unplayed, len(frames), frame, entry.move, Move.ROLL)
    if not frame:
        return None
    totals = expected_totals(game, entry.seat)
    rule, better = by_the_rules(game, entry.seat)
    points = totals[better] - totals[entry.move]
    if points <= ROUNDING:
        return None
    if entry.by_clock:
        cause = Cause.CLOCK
    else:
        advice = advise(game, table.levels)
        cause = Cause.GAMBLE if advice and entry.move in advice.best_to_win else Cause.MISTAKE
    return Loss(cause, points, len(frames), frame, entry.move, better, rule)
