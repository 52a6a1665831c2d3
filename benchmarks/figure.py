"""One row of the table that `make bench` prints."""

from typing import NamedTuple


class Figure(NamedTuple):
    measure: str
    result: str
    limit: str
    is_met: bool

    def __str__(self) -> str:
        return f"| {self.measure} | {self.result} | {self.limit} | {'yes' if self.is_met else 'NO'} |"
