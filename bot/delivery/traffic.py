"""Boards that are on their way to Discord. If a newer one sets out before an older has arrived, it may be hidden."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bot.model.table import Table


@dataclass
class Flight:
    """One game's boards that are under way."""

    newest: int = 0
    count: int = 0

    def has_overtaken(self, table: Table) -> bool:
        return self.newest > table.revision


class Traffic:
    def __init__(self) -> None:
        self._flights: dict[int, Flight] = {}

    @contextmanager
    def sending(self, table: Table) -> Iterator[Flight]:
        flight = self._flights.setdefault(table.id, Flight())
        flight.newest = max(flight.newest, table.revision)
        flight.count += 1
        try:
            yield flight
        finally:
            flight.count -= 1
            if not flight.count:
                del self._flights[table.id]
