"""Drop Dead's board."""

from bot.games.drop_dead import DropDead, points, survivors
from bot.games.game import Throw
from bot.ui.boards.long_turns import LongTurnBoard


class DropDeadBoard(LongTurnBoard):
    rules = DropDead
    dice_count = 5

    def points(self, throw: Throw) -> int:
        return points(throw)

    def outcome(self, throw: Throw) -> str:
        if points(throw):
            return f"**+{points(throw)}**"
        return self.words("drop-dead-died", dead=len(throw) - survivors(throw), left=survivors(throw))
