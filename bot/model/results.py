"""What a finished game puts on each person's record."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.model.table import Level, Status, Table


class Result(NamedTuple):
    seat: int
    user_id: int
    ranked: bool
    total: int
    won: bool
    strikes: int
    spares: int
    points_lost: float | None
    """By mistakes. None unless the game has choices and the player made every one of theirs."""
    beat: dict[Level, bool]
    """For each level at the table, whether the player did at least as well as its best computer."""
    counts_as: str | None = None
    """A card's mode, while it is kept apart from the games of its kind. Its round ranks it later."""
    struck: bool = False
    """Taken off stats and leaderboards by a reset."""


class BestGames(NamedTuple):
    """The seats at a finished table that have beaten their own high game here, and those that beat everyone's."""

    own: tuple[int, ...] = ()
    everyones: tuple[int, ...] = ()


def results(table: Table, points_lost: Mapping[int, float]) -> list[Result]:
    contenders = table.contenders
    return [result for result in possible_results(table, points_lost) if result.seat in contenders]


def possible_results(table: Table, points_lost: Mapping[int, float]) -> list[Result]:
    """Make a result for each person with an id, whether or not the game counts for them."""
    game = table.game
    if game is None or table.status is not Status.FINISHED:
        return []
    totals = [game.total(seat) for seat in game.seats]
    to_beat: dict[Level, int] = {}
    for level, total in zip(table.levels, totals, strict=True):
        if level:
            to_beat[level] = max(total, to_beat.get(level, 0))
    counts_as = table.mode.value if table.mode.is_card else None
    ranked = table.is_ranked
    winners = [] if counts_as else table.winners
    helped = table.helped
    possible = []
    for seat, person in enumerate(table.seats):
        if person.user_id is None:
            continue
        stayed = not game.sides[seat].forfeited
        lost = points_lost.get(seat) if stayed and seat not in helped and game.has_choices else None
        beat = {level: stayed and totals[seat] >= total for level, total in to_beat.items()}
        won = seat in winners
        (strikes, spares) = game.marks(seat)
        possible.append(Result(seat, person.user_id, ranked, totals[seat], won, strikes, spares, lost, beat, counts_as))
    return possible
