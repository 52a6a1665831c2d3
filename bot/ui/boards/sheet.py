"""The bowling score sheet as text: a column for each player, narrow enough for a phone."""

from collections.abc import Sequence
from functools import lru_cache

from bot.rules.bowling import FRAMES, Bowling, Mark, Score, scores
from bot.rules.game import Card

MAX_WIDTH = 30
SIGNS = {Mark.NONE: "", Mark.SPARE: "/", Mark.STRIKE: "X"}
_SIDE = ("  ", *(f"{number:>2}" for number in range(1, FRAMES + 1)), " =")


def sheet(game: Bowling, heads: Sequence[str]) -> list[str]:
    width = min(6, (MAX_WIDTH - len(_SIDE[0])) // len(heads))
    columns = [
        _column(head, card, game.extra_throw, seat == game.up, width)
        for seat, (head, card) in enumerate(zip(heads, game.cards, strict=True))
    ]
    return ["".join(row).rstrip() for row in zip(_SIDE, *columns, strict=True)]


@lru_cache(maxsize=1024)  # A move changes one column or two.
def _column(head: str, card: Card, extra_throw: bool, is_up: bool, width: int) -> tuple[str, ...]:
    scored = scores(card, extra_throw)
    cells = [*map(_cell, scored), *["*"] * is_up, *["-" if card.forfeited else ""] * FRAMES][:FRAMES]
    return tuple(cell.rjust(width) for cell in (head, *cells, str(sum(score.points for score in scored))))


def _cell(score: Score) -> str:
    return SIGNS[score.mark] + ("+?" if score.bonus is None else str(score.points))
