"""Drop Dead's board."""

from bot.rules.drop_dead import DropDead, points, survivors
from bot.rules.game import Throw
from bot.ui.boards.long_turns import LongTurnBoard


class DropDeadBoard(LongTurnBoard):
    rules = DropDead
    most_throws = 12

    def progress(self) -> str:
        return self.words("title-player", player=(self.game.up or 0) + 1, players=len(self.names))

    def points(self, throw: Throw) -> int:
        return points(throw)

    def outcome(self, throw: Throw) -> str:
        if points(throw):
            return f"**+{points(throw)}**"
        return self.words("drop-dead-died", dead=len(throw) - survivors(throw), left=survivors(throw))
