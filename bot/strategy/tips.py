"""Three rules that are perfect play for points. The catalogues word them as `tip-1` to `tip-3`."""

from bot.games.bowling import FRAMES, Bowling, Mark, owed
from bot.games.game import Move

# By throw, which is also the number of its rule.
_TAKEN = {1: [{4}], 2: [{5, 4}, {4}, {4, 3}, {3}]}
_HELD = {1: (5, 4), 2: (5, 4, 3)}
_TAKEN_BY_RULE_3 = {1: {5, 4}, 2: {5, 3}}


def by_the_rules(game: Bowling, seat: int) -> tuple[int, Move]:
    """Say which rule decides this seat's unfinished frame, and what it says to do."""
    side = game.sides[seat]
    throw = len(side.unfinished)
    dice = side.unfinished[-1]
    has_no_bonus_to_come = len(side.frames) == FRAMES - 1 and not game.extra_throw
    if set(dice) == _TAKEN_BY_RULE_3[throw] and (owed(side) is Mark.STRIKE or has_no_bonus_to_come):
        return 3, Move.STAY
    if set(dice) in _TAKEN[throw]:
        return throw, Move.STAY
    held = next((face for face in _HELD[throw] if face in dice), None)
    return throw, Move.ROLL if held is None else Move.HOLD1 if held == dice[0] else Move.HOLD2
