"""A player's latest totals, against what best play expects."""

from collections.abc import Sequence

from bot.locales import Words
from bot.ui.pictures.canvas import FAINT, PAPER, RULE, SEAT_COLOURS, WIDTH, Canvas, font

_HEIGHT, _TOP, _BOTTOM = 440, 90, 350
_LEFT = 90
_RIGHT = WIDTH - 24
_BLUE = SEAT_COLOURS[0]


def draw_form(games: Sequence[tuple[int, bool]], par: float, words: Words) -> bytes:
    """Draw the chart. `games` are totals, oldest first, with whether each was ranked."""
    canvas = Canvas(_HEIGHT)
    totals = [total for total, _ in games]
    low = min(60, *totals) // 20 * 20
    high = -(-max(100, *totals) // 20) * 20

    def y(total: float) -> float:
        return _BOTTOM - (total - low) / (high - low) * (_BOTTOM - _TOP)

    canvas.text((24, 40), words("picture-form", games=len(games)), 32, anchor="lm")
    for total in range(low, high + 1, 20):
        canvas.draw.line([(_LEFT, y(total)), (_RIGHT, y(total))], RULE, 2)
        canvas.text((_LEFT - 12, y(total)), str(total), 28, FAINT, "rm")
    canvas.dashes(_LEFT, _RIGHT, y(par))
    points = [(_LEFT + (index + 0.5) / len(games) * (_RIGHT - _LEFT), y(total)) for index, total in enumerate(totals)]
    canvas.draw.line(points, _BLUE, 4, joint="curve")
    for point, (_, is_ranked) in zip(points, games, strict=True):
        _dot(canvas, point, is_ranked, radius=13 if len(games) <= 25 else 9)
    _key(canvas, words("picture-par", par=words.decimal(par)), words("picture-ranked"), words("picture-practice"))
    return canvas.png()


def _dot(canvas: Canvas, at: tuple[float, float], is_ranked: bool, radius: int) -> None:
    canvas.draw.circle(at, radius, _BLUE if is_ranked else PAPER, _BLUE, 4)


def _key(canvas: Canvas, par: str, ranked: str, practice: str) -> None:
    y = _HEIGHT - 36
    x = 24.0
    for is_ranked, text in ((True, ranked), (False, practice)):
        _dot(canvas, (x + 13, y), is_ranked, 13)
        canvas.text((x + 36, y), text, 28, anchor="lm")
        x += 70 + font(28).getlength(text)
    canvas.dashes(x, x + 56, y)
    canvas.text((x + 68, y), par, 28, anchor="lm")
