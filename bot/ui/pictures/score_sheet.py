"""A finished game as a bowling alley's sheet, with running totals, and the race beneath its columns."""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise

from bot.games.bowling import FRAMES, Bowling, Mark, Score
from bot.locales import Words
from bot.ui.names import by_seat, drawable
from bot.ui.pictures.canvas import FAINT, HIGHLIGHT, INK, RULE, SEAT_COLOURS, WIDTH, Canvas, can_draw, font

PACE = 8
"""Points a frame. The race is drawn against it, since running totals alone would lie on top of each other."""
_CELL, _ROW, _TOP, _RACE = 64, 78, 48, 270
_RIGHT = WIDTH - 14
_LEFT = _RIGHT - FRAMES * _CELL
_NAME_AT = 56
_CORNER = 36
_NARROW_CELL = 59
"""Leaves room in the tenth frame for the extra throw's dice."""
_MOST_IN_A_RACE = 4
"""With more, the lines are a tangle, and the picture would push the winner off a phone's screen."""


def draw_score_sheet(game: Bowling, places: Sequence[int], names: Sequence[str], words: Words) -> bytes:
    bottom = _TOP + _ROW * len(names)
    has_race = len(names) <= _MOST_IN_A_RACE
    canvas = Canvas(bottom + (_RACE if has_race else 8))
    for number, (left, right) in enumerate(pairwise(_edges(game)), 1):
        canvas.text(((left + right) / 2, _TOP / 2), str(number), 28, FAINT)
    for seat, name in enumerate(labels(names, words)):
        _row(canvas, game, seat, places[seat], name)
    if has_race:
        _race(canvas, game, places, bottom, words)
    return canvas.png()


def labels(names: Sequence[str], words: Words) -> list[str]:
    drawn = [drawable(name, can_draw) or words("name-seat", seat=seat + 1) for seat, name in enumerate(names)]
    return by_seat(drawn, lambda name: font(29).getlength(name) <= _LEFT - _NAME_AT - 6)


def _edges(game: Bowling) -> list[int]:
    cell = _NARROW_CELL if any(map(game.extra_dice, game.seats)) else _CELL
    return [*range(_LEFT, _LEFT + FRAMES * cell, cell), _RIGHT]


def _row(canvas: Canvas, game: Bowling, seat: int, place: int, name: str) -> None:
    top = _TOP + seat * _ROW
    canvas.draw.rectangle((6, top, _RIGHT, top + _ROW), HIGHLIGHT if place == 1 else "white", INK, 2)
    canvas.badge((31, top + _ROW / 2), seat, place)
    canvas.text((_NAME_AT, top + _ROW / 2), name, 29, anchor="lm")
    scores = game.scores(seat)
    running = list(accumulate(score.points for score in scores))
    for number, (left, right) in enumerate(pairwise(_edges(game))):
        canvas.draw.line([(left, top), (left, top + _ROW)], INK, 2)
        if number < len(scores):
            _corner(canvas, right if right - left <= _CELL else left + _CORNER, top, scores[number])
        canvas.text(((left + right) / 2, top + 57), str(running[number]) if number < len(scores) else "–", 30)
    for number, face in enumerate(game.extra_dice(seat) or ()):
        left = _RIGHT - 69 + 34 * number
        canvas.draw.rounded_rectangle((left, top + 4, left + 30, top + 34), 7, "white", INK, 2)
        canvas.text((left + 15, top + 19), str(face), 28)


def _corner(canvas: Canvas, right: int, top: int, score: Score) -> None:
    left = right - _CORNER
    bottom = top + _CORNER
    canvas.draw.rectangle((left, top, right, bottom), INK if score.mark else None, INK, 2)
    if score.mark:
        canvas.draw.line([(left + 8, bottom - 7), (right - 8, top + 7)], "white", 6)
    else:
        canvas.text((left + 18, top + 18), str(score.pins), 28, FAINT)
    if score.mark is Mark.STRIKE:
        canvas.draw.line([(left + 8, top + 7), (right - 8, bottom - 7)], "white", 6)


def _race(canvas: Canvas, game: Bowling, places: Sequence[int], top: int, words: Words) -> None:
    canvas.text((14, top + 34), words("picture-race", pace=PACE), 28, anchor="lm")
    leads = [list(accumulate((score.points - PACE for score in game.scores(seat)), initial=0)) for seat in game.seats]
    low = min(-5, *map(min, leads))
    high = max(5, *map(max, leads))

    def y(lead: int) -> float:
        return top + 82 + (high - lead) / (high - low) * (_RACE - 108)

    start = _LEFT - _CELL / 2
    step = next(step for step in (5, 10, 20, 50) if (high - low) / step <= 5)
    for lead in range(-(-low // step) * step, high + 1, step):
        canvas.draw.line([(start, y(lead)), (_RIGHT, y(lead))], RULE, 2)
        canvas.text((start - 24, y(lead)), f"{lead:+}".replace("-", "–") if lead else "0", 28, FAINT, "rm")
    canvas.dashes(start, _RIGHT, y(0))
    middles = [start, *((left + right) / 2 for left, right in pairwise(_edges(game)))]
    lines = [list(zip(middles, map(y, each), strict=False)) for each in leads]
    for seat, line in enumerate(lines):
        canvas.draw.line(line, SEAT_COLOURS[seat], 7, joint="curve")
    placed: list[tuple[float, float]] = []
    for seat in sorted(game.seats, key=lambda seat: -game.total(seat)):
        # A badge that would cover another moves back along its own line.
        free = (at for at in reversed(lines[seat]) if all(math.dist(at, other) >= 38 for other in placed))
        placed.append(next(free, lines[seat][-1]))
        canvas.badge(placed[-1], seat, places[seat])
