"""For games where one click plays a turn of any length: tells it throw by throw, within a fixed number of lines."""

from abc import abstractmethod

from bot.games.game import Throw, Turn
from bot.ui.boards.board import Board

_ON_THE_BOARD = 5
"""Lines for the throws of one turn."""
_ON_THE_SHEET = 24
_TURNS_ON_THE_SHEET = 20


class LongTurnBoard(Board):
    @abstractmethod
    def points(self, throw: Throw) -> int: ...

    @abstractmethod
    def outcome(self, throw: Throw) -> str:
        """Say what a throw came to, in a few words."""

    def story(self) -> list[str]:
        if not (news := self.news()):
            return [self.words(f"pitch-{self.game.kind}")]
        others = self.briefly(news[1:])
        return [*self._told(news[0], _ON_THE_BOARD - self._is_crowded - len(others)), *others]

    def ending(self) -> list[str]:
        """Tell the turn that won, whenever it was played."""
        seat = self.game.winners[0]
        if not (frames := self.game.sides[seat].frames):
            return []
        winning = Turn(len(frames) - 1, seat, frames[-1])
        last = [turn for turn in self.news()[:1] if turn != winning]
        return [line for turn in (*last, winning) for line in self._told(turn, _ON_THE_BOARD - len(last))]

    def details(self) -> list[str]:
        lines = [""]
        for name, side in zip(self.names, self.game.sides, strict=True):
            if len(side.frames) > 1:
                turns = [str(sum(map(self.points, frame))) for frame in side.frames[-_TURNS_ON_THE_SHEET:]]
                earlier = "… " if len(side.frames) > len(turns) else ""
                lines.append(f"`{name.head}` {earlier}{' + '.join(turns)}")
        told = [line for turn in self.news()[:1] for line in self._told(turn, _ON_THE_SHEET)]
        return [*lines, *told] if len(lines) == 1 else [*lines, "", *told]

    def outcome_of(self, turn: Turn) -> str:
        return f"+{sum(map(self.points, turn.frame))}"

    def _told(self, turn: Turn, most: int) -> list[str]:
        frame = turn.frame
        name = self.names[turn.seat].short
        headline = self.words("told-turn", name=name, points=sum(map(self.points, frame)), throws=len(frame))
        if len(frame) <= most:
            return [headline, *map(self._throw, frame)]
        shown = frame[: max(most - 2, 0)]
        folded = frame[len(shown) : -1]  # The last one stays, since it ends the turn.
        skipped = self.words("told-skipped", throws=len(folded), points=sum(map(self.points, folded)))
        return [headline, *map(self._throw, shown), skipped, self._throw(frame[-1])]

    def _throw(self, throw: Throw) -> str:
        return f"{self.faces.of(throw)}  {self.outcome(throw)}"
