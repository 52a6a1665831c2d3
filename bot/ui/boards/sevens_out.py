"""Sevens Out's board."""

from bot.games.game import Throw
from bot.games.sevens_out import SevensOut, points
from bot.ui.boards.long_turns import LongTurnBoard


class SevensOutBoard(LongTurnBoard):
    rules = SevensOut

    def points(self, throw: Throw) -> int:
        return points(throw)

    def outcome(self, throw: Throw) -> str:
        if not points(throw):
            return self.words("sevens-out-seven")
        is_double = throw[0] == throw[1]
        return self.words("sevens-out-double", points=points(throw)) if is_double else f"**+{points(throw)}**"
