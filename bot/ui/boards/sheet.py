"""The bowling score as text, narrow enough for a phone: compact for the board, and in full for the Sheet button."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate

from bot.games.bowling import FRAMES, Bowling, Mark, Score, scores
from bot.games.game import Card

MAX_WIDTH = 30
SIGNS = {Mark.NONE: "", Mark.SPARE: "/", Mark.STRIKE: "X"}
_NUMBERS = [str(number) for number in range(1, FRAMES + 1)]
_HEADER = f"{'':<4} {' '.join(_NUMBERS)}"
_SIDE = ("", *_NUMBERS, "=")


def compact(game: Bowling, tags: Sequence[str], up: int | None) -> list[str]:
    """A row for each player and a sign for each frame, as in a bowling hall."""
    # Of an unfinished frame only the first throw can score, as a spare's bonus.
    scoring = (Card(frames, unfinished[:1], forfeited) for frames, unfinished, forfeited in game.cards)
    rows = [_signs(card, game.extra_throw, seat == up) for seat, card in enumerate(scoring)]
    width = max(2, *(len(total) for _, total in rows))
    lines = (f"{tag:<4} {signs} {total:>{width}}" for tag, (signs, total) in zip(tags, rows, strict=True))
    return [_HEADER, *lines]


def sheet(game: Bowling, heads: Sequence[str]) -> list[str]:
    """A column for each player, with each frame's points, its bonus included."""
    cells = (_padded(map(_cell, game.scores(seat)), game.cards[seat], seat == game.up, "") for seat in game.seats)
    return _columns(heads, [[*column, str(game.total(seat))] for seat, column in enumerate(cells)])


def running_totals(game: Bowling, heads: Sequence[str]) -> list[str]:
    totals = (accumulate(score.points for score in game.scores(seat)) for seat in game.seats)
    columns = [_padded(map(str, each), card, False, "") for each, card in zip(totals, game.cards, strict=True)]
    return _columns(heads, columns)[: 1 + max(1, *(len(card.frames) for card in game.cards))]


@lru_cache(maxsize=1024)  # A move changes one row or two.
def _signs(card: Card, extra_throw: bool, is_up: bool) -> tuple[str, str]:
    scored = scores(card, extra_throw)
    signs = _padded((SIGNS[score.mark] or str(score.pins) for score in scored), card, is_up, "·")
    return " ".join(signs), str(sum(score.points for score in scored))


def _padded(played: Iterable[str], card: Card, is_up: bool, to_come: str) -> list[str]:
    cells = [*played, "*"] if is_up else list(played)
    return (cells + ["-" if card.forfeited else to_come] * FRAMES)[:FRAMES]


def _columns(heads: Sequence[str], columns: Sequence[Sequence[str]]) -> list[str]:
    width = min(6, (MAX_WIDTH - 6) // len(heads))
    rows = zip(_SIDE, *((head, *column) for head, column in zip(heads, columns, strict=True)), strict=False)
    return [(side.rjust(2) + "".join(cell.rjust(width) for cell in cells)).rstrip() for side, *cells in rows]


def _cell(score: Score) -> str:
    return SIGNS[score.mark] + ("+?" if score.bonus is None else str(score.points))
