"""The little that the store asks of a database, and the ways in which that can fail."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Protocol

Row = Sequence[Any]
NamedRow = dict[str, Any]
Statement = tuple[str, Row]
"""SQL with $1, $2 and so on, and their values."""


class Guarded(NamedTuple):
    """A statement that must change exactly one row. If it finds none, someone else wrote first."""

    sql: str
    args: Row


class Unavailable(Exception):
    """The database cannot be used now. The text is one line for the host, with the cause and the cure."""


class NotSaved(Unavailable):
    """The same, of a write."""


class Corrupt(Unavailable):
    """The database's file is damaged, so that going on could lose more."""


class Conflict(Exception):
    """Someone else wrote first: a guarded row has changed or gone, or a slot is taken."""


class BrokenConstraint(Exception):
    """A write broke a constraint that no race explains, so the bot has a bug."""


class Connection(Protocol):
    """A step that only one of the databases needs does nothing here."""

    dialect: str
    """`sqlite` or `postgres`, as in the name of a migration that is for one of them."""

    async def fetch(self, sql: str, args: Row = ()) -> Sequence[Row]: ...

    async def named_rows(self, sql: str, args: Row = ()) -> list[NamedRow]:
        """Fetch rows, each by its columns' names."""

    async def change(self, sql: str, rows: Sequence[Row]) -> int:
        """Run a statement once for each row of values, and count the rows that were changed."""

    async def begin(self, *, writing: bool) -> None:
        """Start a transaction: one that writes, or a read of one moment's state."""

    async def exclude_other_migrators(self) -> None:
        """Keep other processes from migrating, until this writing transaction ends."""

    async def enforce_foreign_keys(self, enforced: bool) -> None:
        """Turn foreign keys on or off, outside a transaction. Off, dropping a table deletes nothing from others."""

    async def has_orphans(self) -> bool:
        """Say whether a row refers to one that is not there."""
        return False

    async def keep_copy(self, suffix: str) -> None:
        """Copy a database that is a file, beside it."""

    async def table_names(self) -> set[str]: ...

    async def empty_log(self, *, wiping: bool) -> bool:
        """Move a database that is a file out of its log, and say whether it could. `wiping` leaves no trace there."""
        return True

    async def analyse(self) -> None:
        """Update the planner's statistics after many rows have been added, outside a transaction. SQLite needs none."""

    async def prepare_for_play(self) -> None:
        """Set the database up, once it is known to be ours, so that nothing else's file is ever changed."""

    async def is_alive(self) -> bool:
        """Say whether the next statement can be expected to arrive."""

    async def close(self) -> None:
        """Close it, rolling back what is not committed. This never fails."""


def marks(count: int) -> str:
    return ", ".join(f"${number}" for number in range(1, count + 1))


def insert_into(table: str, columns: Sequence[str]) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks(len(columns))})"


def assignments(columns: Iterable[str], first: int) -> str:
    return ", ".join(f"{column} = ${number}" for number, column in enumerate(columns, first))
