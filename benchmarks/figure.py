"""One row of the table that `make bench` prints."""

from typing import NamedTuple


class Figure(NamedTuple):
    measure: str
    result: str
    limit: str
    is_met: bool

    def __str__(self) -> str:
        return f"| {self.measure} | {self.result} |" + ("" if self.is_met else f" MISSES ITS LIMIT: {self.limit}")
