"""Paper, ink and type for the pictures. The paper is opaque, so that they read the same in dark and light themes.

A picture is drawn straight into a palette, and each piece of text is set once and then stamped. Drawing in full colour
and reducing it afterwards takes five times as long. Draw from one thread only.
"""

import io
import math
from functools import cache, lru_cache
from importlib.resources import files

from PIL import Image, ImageColor, ImageDraw, ImageFont

WIDTH = 900
"""A phone shows this at about a third, so no type is smaller than 28."""
PAPER, INK, FAINT, RULE, HIGHLIGHT = "#FBF7EC", "#22242B", "#62656E", "#CFC9B8", "#FBE3A1"
SEAT_COLOURS = ("#0B63B6", "#C2410C", "#0B7A55", "#8E3BB0", "#7A5C00", "#B4235F")

Point = tuple[float, float]

_SHADES = 5
"""From a ground to its ink, for the edges of letters."""
_INKED = [255 if round(coverage * _SHADES / 255) else 0 for coverage in range(256)]
_INKS_ON_GROUNDS = (
    *((ink, ground) for ink in (INK, FAINT) for ground in (PAPER, "white", HIGHLIGHT)),
    *(("white", ground) for ground in SEAT_COLOURS),
)


class Canvas:
    def __init__(self, height: int) -> None:
        self.image = Image.new("P", (WIDTH, height), _palette().index(ImageColor.getrgb(PAPER)))
        self.image.putpalette([channel for colour in _palette() for channel in colour])
        self.draw = ImageDraw.Draw(self.image)

    def text(self, at: Point, text: str, size: int, colour: str = INK, anchor: str = "mm") -> None:
        """Write on whatever ground lies at this point."""
        x = round(at[0])
        y = round(at[1])
        stamp, mask, (left, top) = _stamp(text, size, colour, anchor, self.image.getpixel((x, y)))
        self.image.paste(stamp, (x + left, y + top), mask)

    def badge(self, at: Point, seat: int, place: int) -> None:
        """Draw a seat's colour with its place on it, so that no meaning rests on the colour alone."""
        self.draw.circle(at, 19, SEAT_COLOURS[seat])
        self.text(at, str(place), 28, "white")

    def dashes(self, left: float, right: float, y: float) -> None:
        for x in range(int(left), int(right), 22):
            self.draw.line([(x, y), (min(x + 12, right), y)], INK, 3)

    def png(self) -> bytes:
        return png(self.image)


def png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    path = files(__package__) / "fonts" / "NotoSans-Bold.ttf"
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)


def can_draw(text: str) -> bool:
    """Say whether the font has every character. It draws all that it lacks as the same box, as it does U+FFFF."""
    return all(_glyph(letter) != _glyph("\uffff") for letter in text)


@lru_cache(maxsize=512)
def _glyph(letter: str) -> bytes:
    return bytes(font(28).getmask(letter))


@cache
def _palette() -> list[tuple[int, ...]]:
    shades = (shade for ink, ground in _INKS_ON_GROUNDS for shade in _shades(ink, ImageColor.getrgb(ground)))
    return list(dict.fromkeys([*shades, ImageColor.getrgb(RULE)]))


def _shades(ink: str, ground: tuple[int, ...]) -> list[tuple[int, ...]]:
    pairs = list(zip(ground, ImageColor.getrgb(ink), strict=True))
    return [tuple(round(low + (high - low) * step / _SHADES) for low, high in pairs) for step in range(_SHADES + 1)]


@lru_cache(maxsize=512)
def _stamp(
    text: str, size: int, ink: str, anchor: str, ground: int
) -> tuple[Image.Image, Image.Image, tuple[int, int]]:
    """Set a text as palette indexes, with a mask of where it is and its offset from the anchor."""
    left, top, right, bottom = map(int, font(size).getbbox(text, anchor=anchor))
    coverage = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(coverage).text((-left, -top), text, 255, font(size), anchor)
    stamp = coverage.point(_indexes(ink, ground))
    mask = coverage.point(_INKED, "1")
    return Image.frombytes("P", stamp.size, stamp.tobytes()), mask, (left, top)


@cache
def _indexes(ink: str, ground: int) -> list[int]:
    """Find the palette's nearest colour for each coverage from 0 to 255."""
    palette = _palette()
    shades = _shades(ink, palette[ground] if ground < len(palette) else ImageColor.getrgb(PAPER))
    nearest = [palette.index(min(palette, key=lambda colour: math.dist(colour, shade))) for shade in shades]
    return [nearest[round(coverage * _SHADES / 255)] for coverage in range(256)]
