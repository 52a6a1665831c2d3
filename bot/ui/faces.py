"""Dice in text: the bot's own emojis once Discord has them all, and plain characters until then."""

from collections.abc import Iterable, Mapping

from bot.games.game import Throw

GUTTER = "die_gutter"
UNTHROWN = "die_unthrown"
PLAIN = {**{f"die_{face}": f"[{face}]" for face in range(1, 7)}, GUTTER: "[6]", UNTHROWN: "[?]"}
"""By the name of the emoji that each stands in for."""


class Faces:
    def __init__(self) -> None:
        self._shown: Mapping[str, str] = PLAIN

    def use(self, emojis: Mapping[str, str]) -> bool:
        """Take the emojis if the set is whole, and say whether it was."""
        if emojis.keys() >= PLAIN.keys():
            self._shown = emojis
        return self._shown is emojis

    def of(self, throw: Throw, gutter: int | None = None) -> str:
        return self._row(GUTTER if face == gutter else f"die_{face}" for face in throw)

    def unthrown(self, count: int) -> str:
        return self._row([UNTHROWN] * count)

    def _row(self, names: Iterable[str]) -> str:
        return " ".join(self._shown[name] for name in names)


def digits(throw: Throw) -> str:
    """Write a throw for running text, where a line must not break inside it."""
    return "\u00a0".join(map(str, throw))
