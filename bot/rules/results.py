"""What a finished game puts on each person's record."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.rules.table import Level, Status, Table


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


def results(table: Table, points_lost: Mapping[int, float]) -> list[Result]:
    game = table.game
    if game is None or table.status is not Status.FINISHED:
        return []
    totals = [game.total(seat) for seat in game.seats]
    to_beat: dict[Level, int] = {}
    for level, total in zip(table.levels, totals, strict=True):
        if level:
            to_beat[level] = max(total, to_beat.get(level, 0))
    contenders, ranked, winners = table.contenders, table.is_ranked, game.winners
    helped = {entry.seat for entry in table.log if entry.by_clock}
    recorded = []
    for seat, person in enumerate(table.seats):
        stayed = not game.cards[seat].forfeited
        if person.user_id is None or not (stayed or seat in contenders):
            continue
        lost = points_lost.get(seat) if stayed and seat not in helped and game.has_choices else None
        beat = {level: stayed and totals[seat] >= total for level, total in to_beat.items()}
        strikes, spares = game.marks(seat)
        recorded.append(
            Result(seat, person.user_id, ranked, totals[seat], seat in winners, strikes, spares, lost, beat)
        )
    return recorded
