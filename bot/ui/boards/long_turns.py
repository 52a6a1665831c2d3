"""For games where one click plays a turn of any length: tells it throw by throw, within a fixed amount of text."""

from abc import abstractmethod
from collections.abc import Callable
from typing import ClassVar

from bot.rules.game import Frame, Throw, Turn
from bot.ui.boards.board import Board
from bot.ui.faces import digits


class LongTurnBoard(Board):
    most_throws: ClassVar[int]
    """Told of one turn. Six such turns must fit in an embed."""

    @abstractmethod
    def points(self, throw: Throw) -> int: ...

    @abstractmethod
    def outcome(self, throw: Throw) -> str:
        """What a throw came to, in a few words."""

    def story(self) -> list[str]:
        told = [line for turn in self.news() for line in self._told(turn)]
        return told or [self.words(f"pitch-{self.game.kind}")]

    def _told(self, turn: Turn) -> list[str]:
        total = sum(map(self.points, turn.frame))
        headline = self.words("told-turn", name=self.names[turn.seat].safe, points=total, throws=len(turn.frame))
        if self.table.seats[turn.seat].computer:
            return [headline, " ".join(self._shortened(turn.frame, lambda throw: f"`{digits(throw)}`"))]
        return [headline, *self._shortened(turn.frame, lambda throw: f"{self.faces.of(throw)}  {self.outcome(throw)}")]

    def _shortened(self, frame: Frame, tell: Callable[[Throw], str]) -> list[str]:
        if len(frame) <= self.most_throws:
            return list(map(tell, frame))
        middle = frame[self.most_throws - 2 : -1]
        skipped = self.words("told-skipped", throws=len(middle), points=sum(map(self.points, middle)))
        return [*map(tell, frame[: self.most_throws - 2]), skipped, tell(frame[-1])]
