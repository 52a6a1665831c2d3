"""The exact chance to win a game of two, counting a tie as half.

Between frames, all that matters is whose turn it is, the bonus that each player is owed, and the lead.
"""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from bot.games.bowling import ALL_PINS, FRAMES, Bowling, Mark, owed
from bot.games.game import Move
from bot.strategy.frame import ENDINGS, PINS, Solved, Values, plan_of, solve
from bot.strategy.habits import Habit

# A frame is worth 20 at most. By the time that anyone can lead by this much, too few frames are left to catch up,
# so treating larger leads as this one loses nothing.
_SAFE_LEAD = 120
_LEADS = np.arange(-_SAFE_LEAD, _SAFE_LEAD + 1)
_TURNS = 2 * FRAMES


def win_chances(game: Bowling, seat: int, rival: int, habit: Habit | None = None) -> dict[Move, float]:
    """Give the chance to beat a rival with this habit, after each choice in this seat's unfinished frame."""
    side = game.sides[seat]
    lead = game.total(seat) - game.total(rival)
    turn = 2 * len(side.frames) + (rival < seat)
    frame = _one_frame(game.extra_throw, habit, turn, owed(side) is Mark.STRIKE, owed(game.sides[rival]), lead)
    return frame.worth(side.unfinished)


@lru_cache(maxsize=256)  # A frame's choices all ask the same, and so do many first frames.
def _one_frame(
    extra_throw: bool, habit: Habit | None, turn: int, after_strike: bool, theirs: Mark, lead: int
) -> Solved:
    table = chances_by_turn(extra_throw, habit, None) if turn % 2 else chances_by_turn(extra_throw, None, habit)
    return _frame(_handed_over(table, turn)[:, theirs], np.array(lead), turn, after_strike, extra_throw, None)


@cache
def chances_by_turn(extra_throw: bool, first: Habit | None, second: Habit | None) -> Values:
    """Tabulate the mover's chance at the start of a turn, by turn, their mark, the other's mark and their lead."""
    table = np.empty((_TURNS + 1, len(Mark), len(Mark), len(_LEADS)))
    table[_TURNS] = (np.sign(_LEADS) + 1) / 2
    for turn in reversed(range(_TURNS)):
        habit = second if turn % 2 else first
        for theirs in Mark:
            after = _handed_over(table, turn)[:, theirs]
            plain = _frame(after, _LEADS, turn, False, extra_throw, habit).first_throw
            doubled = _frame(after, _LEADS, turn, True, extra_throw, habit).first_throw
            # After a spare, the first throw adds its pins to the lead and the frame goes on as a plain one.
            spared = np.take_along_axis(plain, _column(_LEADS + PINS[:, :, None]), axis=2)
            for mine, grid in ((Mark.NONE, plain), (Mark.SPARE, spared), (Mark.STRIKE, doubled)):
                table[turn, mine, theirs] = grid.mean(axis=(0, 1))
    return table


def _handed_over(table: Values, turn: int) -> Values:
    """Give the next turn's chances, as seen by the player who is moving now."""
    theirs: Values = table[turn + 1]
    return 1 - theirs.swapaxes(0, 1)[:, :, ::-1]


def _frame(
    after: Values, leads: NDArray[np.int_], turn: int, after_strike: bool, extra_throw: bool, habit: Habit | None
) -> Solved:
    """Solve a frame. `after` is the mover's chance once it is over, by the mark that it made and the lead."""
    reached = np.add.outer(ENDINGS * (2 if after_strike else 1), leads)
    endings = after[Mark.NONE, _column(reached)]
    if extra_throw and turn // 2 == FRAMES - 1:
        strike = after[Mark.NONE, _column(np.add.outer(PINS, reached[ALL_PINS]))].mean(axis=(0, 1))
        endings[ALL_PINS] = strike
    else:
        strike = after[Mark.STRIKE, _column(reached[ALL_PINS])]
        endings[ALL_PINS] = after[Mark.SPARE, _column(reached[ALL_PINS])]
    return solve(endings, strike, plan_of(habit, turn // 2, after_strike))


def _column(leads: NDArray[np.int_]) -> NDArray[np.int_]:
    return np.minimum(np.maximum(leads, -_SAFE_LEAD), _SAFE_LEAD) + _SAFE_LEAD
