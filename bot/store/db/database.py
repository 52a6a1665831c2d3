"""Connections, transactions and group commit, the same for either driver."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

from bot.store.db.copies import Copies
from bot.store.db.driver import Conflict, Connection, Corrupt, Guarded, NamedRow, NotSaved, Row, Statement, Unavailable
from bot.store.db.migrate import known_version, migrate
from bot.store.db.sqlite import Sqlite, identity

_TIDY_EVERY = 2

Connect = Callable[[], Awaitable[Connection]]
_Write = tuple[Sequence[Statement], asyncio.Future[None]]


class SharedConnection:
    """A connection for one user at a time, opened when first needed and again after a failure."""

    def __init__(self, connect: Connect) -> None:
        self._connect = connect
        self._connection: Connection | None = None
        self._lock = asyncio.Lock()
        self._closed = False
        self.damage: Corrupt | None = None

    @asynccontextmanager
    async def borrowed(self) -> AsyncIterator[Connection]:
        async with self._lock:
            if self._closed:
                raise Unavailable("The bot is shutting down.")
            if self._connection is None or not await self._connection.is_alive():
                self._connection = await self._connect()
            try:
                if self._closed:  # While it was connecting.
                    raise Unavailable("The bot is shutting down.")
                yield self._connection
            except Conflict:
                raise  # It is expected, and leaves the connection as it was.
            except BaseException as error:
                if isinstance(error, Corrupt):
                    self.damage = error
                # Closing rolls back, whatever state the failure left behind.
                await self._connection.close()
                raise

    @asynccontextmanager
    async def transaction(self, *, writing: bool) -> AsyncIterator[Connection]:
        async with self.borrowed() as connection:
            await connection.begin(writing=writing)
            try:
                yield connection
            except Conflict:
                await connection.fetch("ROLLBACK")
                raise
            await connection.fetch("COMMIT")

    async def fetch(self, sql: str, *args: Any) -> Sequence[Row]:
        async with self.borrowed() as connection:
            return await connection.fetch(sql, args)

    async def named_rows(self, sql: str, *args: Any) -> list[NamedRow]:
        async with self.borrowed() as connection:
            return await connection.named_rows(sql, args)

    async def close(self) -> None:
        self._closed = True
        if self._connection is not None:
            await self._connection.close()


class Database:
    """Three connections, so that neither a locked file nor a long report holds up the reads that a click needs."""

    def __init__(self, connect: Connect, name: str, copies: Copies | None) -> None:
        self.name = name
        self.copies = copies
        self.is_new = False
        self.upgrade: tuple[int, int] | None = None
        """From which format to which, if opening it was an upgrade."""
        self.writer = SharedConnection(connect)
        self.reader = SharedConnection(connect)
        self.reporter = SharedConnection(connect)
        self._waiting: list[_Write] = []
        self._is_writing = False
        self._flushing: asyncio.Task[None] | None = None
        self._commits = 0
        self._must_wipe = False

    @property
    def damage(self) -> Corrupt | None:
        """Give the error with which SQLite has said that the file is damaged, if it has."""
        return self.writer.damage or self.reader.damage or self.reporter.damage

    async def write(self, statements: Sequence[Statement]) -> None:
        """Make all of them durable, or none. Writes that come during a commit share the next one."""
        if self._is_writing:
            done = asyncio.get_running_loop().create_future()
            self._waiting.append((statements, done))
            await done
            return
        self._is_writing = True
        try:
            await self._commit(statements)
        finally:
            self._is_writing = bool(self._waiting)
            if self._waiting:
                self._flushing = asyncio.create_task(self._flush())

    async def wipe_log(self) -> None:
        """Empty SQLite's log, where deleted data lingers. If a reader holds it, `keep_tidy` tries again."""
        self._must_wipe = not await self._empty_log(wiping=True)

    async def keep_tidy(self) -> None:
        """Move SQLite's log into the file whenever the bot is idle, in case the file is all that its host keeps."""
        seen = tidied = -1
        while True:
            await asyncio.sleep(_TIDY_EVERY)
            if self._must_wipe:
                await self.wipe_log()
            elif seen == self._commits != tidied and await self._empty_log(wiping=False):
                tidied = seen
            seen = self._commits

    async def _empty_log(self, *, wiping: bool) -> bool:
        with suppress(Unavailable):
            async with self.writer.borrowed() as connection:
                return await connection.empty_log(wiping=wiping)
        return False

    async def close(self) -> None:
        if self._flushing is not None:
            self._flushing.cancel()
            await asyncio.wait([self._flushing])
        for connection in (self.reporter, self.reader, self.writer):
            await connection.close()

    async def _flush(self) -> None:
        while self._waiting:
            batch = self._waiting
            self._waiting = []
            await self._settle(batch)
        self._is_writing = False

    async def _settle(self, batch: list[_Write]) -> None:
        failure: Exception | None = None
        try:
            await self._commit([statement for statements, _ in batch for statement in statements])
        except Exception as error:
            failure = error
        if failure is not None and not isinstance(failure, NotSaved) and len(batch) > 1:
            for write in batch:  # One game's fault must not fail the others.
                await self._settle([write])
            return
        for _, done in batch:
            if done.cancelled():
                continue
            if failure is None:
                done.set_result(None)
            else:
                done.set_exception(failure)

    async def _commit(self, statements: Sequence[Statement]) -> None:
        self._commits += 1
        # One statement is a transaction by itself, which saves two round trips.
        borrow = self.writer.borrowed() if len(statements) == 1 else self.writer.transaction(writing=True)
        try:
            async with borrow as connection:
                await run_all(connection, statements)
        except Unavailable as error:
            raise NotSaved(error) from error


async def run_all(connection: Connection, statements: Iterable[Statement]) -> None:
    for (sql, is_guarded), alike in groupby(statements, key=lambda each: (each[0], isinstance(each, Guarded))):
        rows = [args for _, args in alike]
        changed = await connection.change(sql, rows)
        if is_guarded and changed != len(rows):
            raise Conflict("a row has changed or gone since it was read")


def _to_one_file(path: Path) -> Connect:
    """Connect only to the file that first had this name. Another would be empty, or be corrupted by our log."""
    first = None

    async def connect() -> Connection:
        nonlocal first
        if first not in (None, identity(path)):
            raise Unavailable(f"The database {path} has been moved, deleted or replaced.")
        connection = await Sqlite.connect(path)
        first = first or identity(path)
        return connection

    return connect


@asynccontextmanager
async def open_database(
    location: Path | str, *, migrating: bool = True, copies: Copies | None = None
) -> AsyncIterator[Database]:
    """Open a SQLite file or a PostgreSQL URL, and unless told not to, create or migrate its tables."""
    if isinstance(location, Path):
        database = Database(_to_one_file(location), re.sub(r"(?i)(password=|pwd=)[^;]*", r"\1…", str(location)), copies)
    else:
        from bot.store.db import postgres  # Most hosts never need asyncpg in memory.

        database = Database(partial(postgres.Postgres.connect, location), postgres.describe(location), None)
    try:
        async with database.writer.borrowed() as connection:
            found = await known_version(connection, database.name)
            database.is_new = not found
            if migrating:
                await migrate(connection, database.name)
                now = await known_version(connection, database.name)
                if 0 < found < now:
                    database.upgrade = found, now
        yield database
    finally:
        await database.close()
