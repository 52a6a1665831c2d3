"""The faces that become the bot's emojis. They are light with a dark edge, to show on either theme."""

from PIL import Image, ImageDraw

from bot.ui.faces import GUTTER, UNTHROWN
from bot.ui.pictures.canvas import INK, font, png

_SIZE, _SHOWN = 512, 128
_PIPS = {
    "die_1": (4,),
    "die_2": (2, 6),
    "die_3": (2, 4, 6),
    "die_4": (0, 2, 6, 8),
    "die_5": (0, 2, 4, 6, 8),
    "die_6": (0, 2, 3, 5, 6, 8),
}
"""Places in a grid of three by three."""


def draw_face(name: str) -> bytes:
    image = Image.new("RGBA", (_SIZE, _SIZE), INK + "00")
    draw = ImageDraw.Draw(image)
    fill = {GUTTER: "#FFD9CF", UNTHROWN: "#C9CCD3"}.get(name, "white")
    draw.rounded_rectangle((8, 8, _SIZE - 8, _SIZE - 8), 96, fill, INK, 22)
    if name == GUTTER:
        draw.arc((58, 52, 454, 448), 0, 180, INK, 34)
        draw.circle((256, 246), 152, "#B3261E")
        draw.text((256, 244), "6", "white", font(260), "mm")
    elif name == UNTHROWN:
        draw.text((256, 250), "?", "#565A63", font(340), "mm")
    for place in _PIPS.get(name, ()):
        draw.circle((136 + place % 3 * 120, 136 + place // 3 * 120), 50, INK)
    return png(image.reduce(_SIZE // _SHOWN))
