"""Paper, ink and type for the pictures. The paper is opaque, so that they read the same in dark and light themes."""

import io
from functools import cache
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont

WIDTH = 900
"""A phone shows this at about a third, so no type is smaller than 28."""
PAPER, INK, FAINT, RULE, HIGHLIGHT = "#FBF7EC", "#22242B", "#62656E", "#CFC9B8", "#FBE3A1"
SEAT_COLOURS = ("#0B63B6", "#C2410C", "#0B7A55", "#8E3BB0", "#7A5C00", "#B4235F")

Point = tuple[float, float]


class Canvas:
    def __init__(self, height: int) -> None:
        self.image = Image.new("RGB", (WIDTH, height), PAPER)
        self.draw = ImageDraw.Draw(self.image)

    def text(self, at: Point, text: str, size: int, colour: str = INK, anchor: str = "mm") -> None:
        self.draw.text(at, text, colour, font(size), anchor)

    def badge(self, at: Point, seat: int) -> None:
        """A seat's number on its colour, so that no meaning rests on the colour alone."""
        self.draw.circle(at, 19, SEAT_COLOURS[seat])
        self.text(at, str(seat + 1), 28, "white")

    def dashes(self, left: float, right: float, y: float) -> None:
        for x in range(int(left), int(right), 22):
            self.draw.line([(x, y), (min(x + 12, right), y)], INK, 3)

    def png(self) -> bytes:
        return png(self.image.quantize(128, Image.Quantize.FASTOCTREE))


def png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    path = files(__package__) / "fonts" / "NotoSans-Bold.ttf"
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)


def can_draw(text: str) -> bool:
    """A font draws every character that it lacks as the same box, and it has none for U+FFFF."""
    box = bytes(font(28).getmask("\uffff"))
    return all(bytes(font(28).getmask(letter)) != box for letter in text)


def shortened(text: str, size: int, width: float) -> str:
    while font(size).getlength(text) > width:
        text = text.removesuffix("…")[:-1].rstrip() + "…"
    return text
