"""The bowling score as text, narrow enough for a phone: compact for the board, and in full for the Sheet button."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate

from bot.games.bowling import FRAMES, Bowling, Mark, Score, scores
from bot.games.game import Side

MAX_WIDTH = 30
SIGNS = {Mark.NONE: "", Mark.SPARE: "/", Mark.STRIKE: "X"}
_NUMBERS = [str(number) for number in range(1, FRAMES + 1)]
_HEADER = f"{'':<4} {' '.join(_NUMBERS)}"
_MARGIN = ("", *_NUMBERS, "=")


def compact(game: Bowling, tags: Sequence[str], up: int | None) -> list[str]:
    """Draw a row for each player and a sign for each frame, as in a bowling hall."""
    # Of an unfinished frame only the first throw can score, as a spare's bonus.
    scoring = (Side(frames, unfinished[:1], forfeited) for frames, unfinished, forfeited in game.sides)
    rows = [_signs(side, game.extra_throw, seat == up) for seat, side in enumerate(scoring)]
    width = max(2, *(len(total) for _, total in rows))
    lines = (f"{tag:<4} {signs} {total:>{width}}" for tag, (signs, total) in zip(tags, rows, strict=True))
    return [_HEADER, *lines]


def sheet(game: Bowling, heads: Sequence[str]) -> list[str]:
    """Draw a column for each player, with each frame's points, its bonus included."""
    cells = (_padded(map(_cell, game.scores(seat)), game.sides[seat], seat == game.up, "") for seat in game.seats)
    return _columns(heads, [[*column, str(game.total(seat))] for seat, column in enumerate(cells)])


def running_totals(game: Bowling, heads: Sequence[str]) -> list[str]:
    totals = (accumulate(score.points for score in game.scores(seat)) for seat in game.seats)
    columns = [_padded(map(str, each), side, False, "") for each, side in zip(totals, game.sides, strict=True)]
    return _columns(heads, columns)[: 1 + max(1, *(len(side.frames) for side in game.sides))]


@lru_cache(maxsize=1024)  # A move changes one row or two.
def _signs(side: Side, extra_throw: bool, is_up: bool) -> tuple[str, str]:
    scored = scores(side, extra_throw)
    signs = _padded((SIGNS[score.mark] or str(score.pins) for score in scored), side, is_up, "·")
    return " ".join(signs), str(sum(score.points for score in scored))


def _padded(played: Iterable[str], side: Side, is_up: bool, to_come: str) -> list[str]:
    cells = [*played, "*"] if is_up else list(played)
    return (cells + ["-" if side.forfeited else to_come] * FRAMES)[:FRAMES]


def _columns(heads: Sequence[str], columns: Sequence[Sequence[str]]) -> list[str]:
    width = min(6, (MAX_WIDTH - 6) // len(heads))
    rows = zip(_MARGIN, *((head, *column) for head, column in zip(heads, columns, strict=True)), strict=False)
    return [(margin.rjust(2) + "".join(cell.rjust(width) for cell in cells)).rstrip() for margin, *cells in rows]


def _cell(score: Score) -> str:
    return SIGNS[score.mark] + ("+?" if score.bonus is None else str(score.points))
