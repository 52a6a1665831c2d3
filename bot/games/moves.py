"""A game is its moves: this makes the entries of its log, and plays a log back."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.games.dice import Dice
from bot.games.game import Game, IllegalMove, Move


class Entry(NamedTuple):
    seat: int
    move: Move
    dice: tuple[int, ...] = ()
    """The faces that this move threw. A held die is not among them."""
    by_clock: bool = False
    ends_turn: bool = False


def make(game: Game, seat: int, move: Move, dice: Dice, by_clock: bool = False) -> tuple[Game, Entry]:
    if move is Move.FORFEIT:
        return game.forfeit(seat), Entry(seat, move, (), by_clock)
    if seat != game.up:
        raise IllegalMove(f"it is not seat {seat}'s turn")
    thrown: list[int] = []

    def watched(seat: int, frame: int, throw: int, die: int) -> int:
        thrown.append(dice(seat, frame, throw, die))
        return thrown[-1]

    after = game.play(move, watched)
    return after, Entry(seat, move, tuple(thrown), by_clock, not after.mid_turn)


def replay(game: Game, log: Iterable[Entry], dice: Dice) -> Iterator[tuple[Game, Entry]]:
    """Yield each entry with the position after it, and raise IllegalMove where the rules or the dice disagree."""
    for number, claimed in enumerate(log, 1):
        try:
            game, entry = make(game, claimed.seat, claimed.move, dice, claimed.by_clock)
        except IllegalMove as error:
            raise IllegalMove(f"move {number}: {error}") from None
        if entry.dice != claimed.dice:
            raise IllegalMove(f"move {number}: the seed gives {list(entry.dice)}, not {list(claimed.dice[:20])}")
        yield game, entry


def to_text(log: Iterable[Entry]) -> str:
    """Write moves as the database keeps them, such as "0:roll:53 0:stay:! ". A ! marks one made by the bot."""
    return "".join(f"{e.seat}:{e.move}:{''.join(map(str, e.dice))}{'!' * e.by_clock} " for e in log)


def from_text(text: str) -> Iterator[Entry]:
    for written in text.split():
        seat, move, dice = written.split(":")
        yield Entry(int(seat), Move(move), tuple(map(int, dice.rstrip("!"))), dice.endswith("!"))
