"""Fifty's board."""

from discord import ButtonStyle

from bot.rules.fifty import WIPE, Fifty, is_double, points
from bot.rules.game import Move, Turn
from bot.ui.boards.board import Board
from bot.ui.buttons import Button
from bot.ui.faces import digits

_IN_FULL = 6
_IN_BRIEF = 40


class FiftyBoard(Board):
    rules = Fifty

    def story(self) -> list[str]:
        moves = (self.last_by_person, *self.since) if self.last_by_person else self.since
        just_thrown = sum(len(entry.dice) for entry in moves) // 2
        turns = self.game.last_turns(min(max(just_thrown, _IN_FULL), _IN_FULL + _IN_BRIEF))
        lines = [self._told(turn) for turn in turns[-_IN_FULL:]] or [self.words("pitch-fifty")]
        if earlier := [f"`{digits(turn.frame[0])}`" for turn in turns[:-_IN_FULL]]:
            throws = " ".join(["…"] * (just_thrown > len(turns)) + earlier)
            lines.insert(0, self.words("fifty-earlier", count=just_thrown - _IN_FULL, throws=throws))
        return lines

    def buttons(self) -> list[list[Button]]:
        ((roll, rules),) = super().buttons()
        return [[roll, self.move_button(Move.RUN, self.words("button-run"), ButtonStyle.success)], [rules]]

    def _told(self, turn: Turn) -> str:
        (throw,) = turn.frame
        told = f"{self.faces.of(throw)}  {self.names[turn.seat].safe}"
        if throw == WIPE:
            return f"{told}: {self.words('fifty-wiped')}"
        return f"{told}: {self.words('fifty-double', points=points(throw))}" if is_double(throw) else told
