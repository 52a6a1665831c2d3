"""SQLite through aiosqlite: write-ahead logging, and a disk sync for every commit."""

import asyncio
import os
import sqlite3
import sys
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Self, TypeVar

import aiosqlite

from bot.store.db import copies, own_copies
from bot.store.db.driver import BrokenConstraint, Conflict, Connection, Corrupt, NamedRow, Row, Unavailable

_OLDEST = (3, 25)
"""The first with window functions."""
# SQLite's own wait for a lock cannot be interrupted, and would hold up a shutdown. So it waits briefly, many times.
_LOCK_WAIT = 0.2
_LOCK_TRIES = 30
# A short log is soon written over, and syncing that is cheaper than syncing a file that grows.
_PRAGMAS = (
    *("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON", "wal_autocheckpoint = 100"),
    "fullfsync = ON",  # On macOS, a plain sync does not flush the drive.
)
_CURES = {
    sqlite3.SQLITE_BUSY: "Close the other program that has it open.",
    sqlite3.SQLITE_FULL: "Free some space on its disk.",
    sqlite3.SQLITE_NOTADB: f"If it is not the bot's, point DATABASE_URL at another file. {copies.HOW_TO_RESTORE}",
    sqlite3.SQLITE_CORRUPT: copies.HOW_TO_RESTORE,
}
_CHECK_THE_PLACE = "Point DATABASE_URL at a file in a folder that the bot may write to, on a disk with room."
_RACES = ("games.slot", "rounds.slot", "games.id")
"""What two writers can both want."""

T = TypeVar("T")


class Sqlite(Connection):
    dialect = "sqlite"

    def __init__(self, connection: aiosqlite.Connection, path: Path) -> None:
        self._connection = connection
        self._path = path
        self._closing: asyncio.Task[None] | None = None

    @classmethod
    async def connect(cls, path: Path) -> Self:
        await asyncio.to_thread(_prepare_place, path)
        try:
            self = cls(await aiosqlite.connect(path, timeout=_LOCK_WAIT, isolation_level=None), path)
        except sqlite3.Error as error:
            raise explained(path, error) from error
        try:
            for pragma in _PRAGMAS:
                await self.fetch(f"PRAGMA {pragma}")
        except BaseException:
            await self.close()  # Its thread would keep the process alive.
            raise
        return self

    async def fetch(self, sql: str, args: Row = ()) -> Sequence[Row]:
        return list(await self._with_retries(partial(self._connection.execute_fetchall, sql.replace("$", "?"), args)))

    async def named_rows(self, sql: str, args: Row = ()) -> list[NamedRow]:
        async def read() -> list[NamedRow]:
            async with self._connection.execute(sql.replace("$", "?"), args) as cursor:
                names = [column[0] for column in cursor.description]
                return [dict(zip(names, row, strict=True)) for row in await cursor.fetchall()]

        return await self._with_retries(read)

    async def change(self, sql: str, rows: Sequence[Row]) -> int:
        cursor = await self._with_retries(partial(self._connection.executemany, sql.replace("$", "?"), rows))
        # Left open, it would be freed on this thread, which can break a statement running on the connection's own.
        async with cursor:
            return cursor.rowcount

    async def begin(self, *, writing: bool) -> None:
        # A transaction that reads first and writes later can be refused its lock without waiting.
        await self.fetch("BEGIN IMMEDIATE" if writing else "BEGIN")

    async def enforce_foreign_keys(self, enforced: bool) -> None:
        await self.fetch(f"PRAGMA foreign_keys = {enforced:d}")

    async def has_orphans(self) -> bool:
        return bool(await self.fetch("SELECT 1 FROM pragma_foreign_key_check LIMIT 1"))

    async def keep_copy(self, suffix: str) -> None:
        await asyncio.to_thread(_keep_copy, self._path, suffix)

    async def table_names(self) -> set[str]:
        names = {name for (name,) in await self.fetch("SELECT name FROM sqlite_master WHERE type = 'table'")}
        if names and "migrations" not in names:
            raise Unavailable(f"The database {self._path} is another program's. Point DATABASE_URL at another file.")
        return names

    async def empty_log(self, *, wiping: bool) -> bool:
        ((is_busy, pages, moved),) = await self.fetch(f"PRAGMA wal_checkpoint({'TRUNCATE' if wiping else 'PASSIVE'})")
        return not is_busy and pages == moved

    async def prepare_for_play(self) -> None:
        await self.fetch("PRAGMA journal_mode = WAL")

    async def is_alive(self) -> bool:
        return self._closing is None

    async def close(self) -> None:
        """Close it to the end, even if cancelled. Cut short, it would leave a thread that keeps the process alive."""
        self._closing = self._closing or asyncio.create_task(self._close())
        await asyncio.shield(self._closing)

    async def _close(self) -> None:
        # Closing alone is not enough: until its last cursor has been collected, a connection keeps its lock.
        with suppress(sqlite3.Error):
            await self._connection.rollback()
        with suppress(sqlite3.Error):
            await self._connection.close()

    async def _with_retries(self, call: Callable[[], Awaitable[T]]) -> T:
        tries = _LOCK_TRIES
        while True:
            if self._closing is not None:
                raise Unavailable("The bot is shutting down.")
            try:
                return await call()
            except sqlite3.IntegrityError as error:
                raise (Conflict if str(error).endswith(_RACES) else BrokenConstraint)(str(error)) from error
            except sqlite3.ProgrammingError:
                raise
            except sqlite3.DatabaseError as error:
                tries -= 1
                if _code(error) != sqlite3.SQLITE_BUSY or not tries:
                    raise explained(self._path, error) from error
                await asyncio.sleep(0.02)  # Where waiting could deadlock, SQLite says "busy" at once.


def check_place(path: Path) -> None:
    """Raise Unavailable unless a database can be kept here. It changes nothing."""
    if sqlite3.sqlite_version_info < _OLDEST:
        raise Unavailable(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs {_OLDEST[0]}.{_OLDEST[1]} or newer. "
            "Install a newer Python or system, or point DATABASE_URL at PostgreSQL."
        )
    try:
        folder = next(parent for parent in path.absolute().parents if parent.exists())
        if not folder.is_dir():
            raise explained(path, f"{folder} is no folder")
        if path.is_dir():
            raise explained(path, "it is a folder")
        is_refused = path.exists() and not os.access(path, os.W_OK)
        if is_refused and sys.platform != "win32" and path.stat().st_uid != os.geteuid():
            raise Unavailable(
                f"The database {path} is another user's. Run this as its owner, or make it yours with chown."
            )
        if not all(os.access(place, os.W_OK) for place in (path, folder) if place.exists()):
            raise explained(path, "it or its folder is read-only")
        # SQLite takes a file of one byte for an empty database, and would overwrite it.
        if path.exists() and path.stat().st_size == 1:
            raise explained(path, "file is not a database")
    except OSError as error:
        raise explained(path, f"its folder cannot be read: {error.strerror}") from error


def _prepare_place(path: Path) -> None:
    check_place(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)  # SQLite gives its log the same permissions.
    except OSError as error:
        raise explained(path, f"it cannot be made: {error.strerror}") from error


def identity(path: Path) -> tuple[int, int] | None:
    """Identify the file that has this name now."""
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_dev, found.st_ino


def _keep_copy(path: Path, suffix: str) -> None:
    """Copy the database under a free name. An earlier copy may be of another database, so it stays."""
    its_copies = copies.Copies(path, None)
    try:
        with (
            closing(sqlite3.connect(path, isolation_level=None)) as source,
            own_copies.unfinished(its_copies, path.parent) as made,
        ):
            copies.write(source, made)
            own_copies.keep(its_copies, made, copies.numbered(path.name + suffix))
    except (OSError, sqlite3.Error) as error:
        raise Unavailable(
            f"The database {path} was not upgraded, since no copy of it could be kept first ({error}). "
            "Free some space on its disk, or if it is damaged, run `terningbowling restore`."
        ) from error


def is_damage(error: object) -> bool:
    return _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _code(error: object) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def explained(path: Path, cause: object) -> Unavailable:
    failure = Corrupt if is_damage(cause) else Unavailable
    return failure(f"The database {path} cannot be used ({cause}). {_CURES.get(_code(cause), _CHECK_THE_PLACE)}")
