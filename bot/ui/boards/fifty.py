"""Fifty's board."""

from discord import ButtonStyle

from bot.games.fifty import WIPE, Fifty, is_double, points
from bot.games.game import Move, Turn
from bot.ui.boards.board import Board
from bot.ui.buttons import Button

_IN_FULL = 4
_ON_THE_SHEET = 20


class FiftyBoard(Board):
    rules = Fifty

    def story(self) -> list[str]:
        """Tell every throw since a person last pressed, or if they are many, count the misses and tell the doubles."""
        moves = (self.last_by_person, *self.since) if self.last_by_person else self.since
        turns = self.game.last_turns(sum(len(entry.dice) for entry in moves) // 2)
        if len(turns) <= _IN_FULL:
            return [self._told(turn) for turn in turns] or [self.words("pitch-fifty")]
        doubles = [turn for turn in turns if is_double(turn.frame[0])]
        lines = [self._told(turn) for turn in doubles[1 - _IN_FULL :]]
        misses = len(turns) - len(doubles)
        return [self.words("fifty-misses", count=misses), *lines] if misses else lines

    def details(self) -> list[str]:
        return ["", self.words("sheet-throws"), *map(self._told, self.game.last_turns(_ON_THE_SHEET))]

    def buttons(self) -> list[list[Button]]:
        ((roll, sheet),) = super().buttons()
        return [[roll, self.move_button(Move.RUN, self.words("button-run"), ButtonStyle.success), sheet]]

    def _told(self, turn: Turn) -> str:
        (throw,) = turn.frame
        told = f"{self.faces.of(throw)}  {self.names[turn.seat].short}"
        if throw == WIPE:
            return f"{told}: {self.words('fifty-wiped')}"
        return f"{told}: {self.words('fifty-double', points=points(throw))}" if is_double(throw) else told
