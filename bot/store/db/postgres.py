"""PostgreSQL through asyncpg."""

import asyncio
import socket
import ssl
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Self, TypeVar, cast
from urllib.parse import urlsplit

import asyncpg

from bot.store.db.driver import BrokenConstraint, Conflict, Connection, NamedRow, Row, Unavailable
from bot.store.db.postgres_url import for_asyncpg, schema_in

_CONNECT_SECONDS = 10
_STATEMENT_SECONDS = 30
_IDLE_SECONDS = 1
_PING_SECONDS = 1.5
_MIGRATION_LOCK = 0x7465726E696E67
_IS_IN_THE_DEFAULT_SCHEMA = "SELECT to_regclass($1) IS NULL AND to_regclass('seats_by_person') IS NOT NULL"
"""Earlier releases passed over a URL's schema, and their games stay where they are."""
_RACES = ("one_game_per_slot", "one_round_per_slot", "games_pkey")
"""What two writers can both want."""
_FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)
_CURES_BY_TEXT = {
    "rejected SSL upgrade": "The server offers no TLS. Turn it on there, or take sslmode out of DATABASE_URL.",
    "no encryption": "The server wants TLS. Add sslmode=require to DATABASE_URL.",
    "parameter": "Take that option out of DATABASE_URL, or correct it.",
    "mismatch": "Its certificate is for another name. Use that name as the host in DATABASE_URL.",
}
_CURES_BY_TYPE: dict[type[Exception], str] = {
    ssl.SSLError: "If its certificate is from your provider's own authority, add sslrootcert=FILE to DATABASE_URL.",
    FileNotFoundError: "Check the files that DATABASE_URL names.",
    socket.gaierror: "That host's name is unknown, so check DATABASE_URL.",
    TimeoutError: "Check the network, and that its firewall lets this machine in.",
    asyncpg.InvalidAuthorizationSpecificationError: "It refuses this user or password, so check DATABASE_URL.",
    asyncpg.InvalidCatalogNameError: "Create that database, or correct its name at the end of DATABASE_URL.",
    asyncpg.InsufficientPrivilegeError: "Make the user in DATABASE_URL the owner of that database.",
    asyncpg.TooManyConnectionsError: "Raise its limit, or close other programs. The bot needs three connections.",
    asyncpg.DiskFullError: "Free some space on its disk.",
    asyncpg.ReadOnlySQLTransactionError: "Point DATABASE_URL at the primary server, and check its quota.",
}

T = TypeVar("T")


class Postgres(Connection):
    dialect = "postgres"

    def __init__(self, connection: "asyncpg.Connection[asyncpg.Record]", url: str) -> None:
        self._connection = connection
        self._url = url
        self._used_at = time.monotonic()
        self._is_in_transaction = False
        self._is_ended = False

    @classmethod
    async def connect(cls, url: str) -> Self:
        with _translated(url):
            return cls(await _connect(url), url)

    async def fetch(self, sql: str, args: Row = ()) -> Sequence[Row]:
        return cast("Sequence[Row]", await self._send(lambda: self._connection.fetch(sql, *args)))

    async def named_rows(self, sql: str, args: Row = ()) -> list[NamedRow]:
        return list(map(dict, await self._send(lambda: self._connection.fetch(sql, *args))))

    async def change(self, sql: str, rows: Sequence[Row]) -> int:
        return len(await self._send(lambda: self._connection.fetchmany(f"{sql} RETURNING 1", rows)))

    async def begin(self, *, writing: bool) -> None:
        await self.fetch("BEGIN" if writing else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")

    async def exclude_other_migrators(self) -> None:
        await self.fetch("SELECT pg_advisory_xact_lock($1)", (_MIGRATION_LOCK,))

    async def table_names(self) -> set[str]:
        rows = await self.fetch("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
        return {name for (name,) in rows}

    async def analyse(self) -> None:
        """Analyse now. The server gets round to it, but until then it reads whole tables for a leaderboard."""
        with suppress(Unavailable):
            await self.fetch("VACUUM ANALYZE games, seats, results, rounds")

    async def prepare_for_play(self) -> None:
        """Make the schema that the URL names, if need be. The server's defaults are durable as they are."""
        ((current,),) = await self.fetch("SELECT current_schema()")
        if current is None and (schema := schema_in(self._url)):
            await self.fetch(f"CREATE SCHEMA IF NOT EXISTS {schema}")

    async def is_alive(self) -> bool:
        """Try a connection that has been idle. Some routers forget one, and a statement would wait half a minute."""
        idle = time.monotonic() - self._used_at
        self._used_at = time.monotonic()
        if idle < _IDLE_SECONDS:
            return not self._connection.is_closed()
        with suppress(*_FAILURES):
            async with asyncio.timeout(_PING_SECONDS):
                await self._connection.execute("SELECT 1")
            return True
        await self.close()
        return False

    async def close(self) -> None:
        self._is_ended = True
        self._connection.terminate()

    async def _send(self, call: Callable[[], Awaitable[T]]) -> T:
        """Send a statement. Outside a transaction, one that finds its connection reset goes again on a new one.

        That cannot double anything: such a statement reads, sets a value, or is guarded by a game's revision.
        """
        with _translated(self._url):
            stands_alone = not self._is_in_transaction
            try:
                return await call()
            except _FAILURES:
                if not stands_alone or self._is_ended or not self._connection.is_closed():
                    raise
                self._connection = await _connect(self._url)
                return await call()
            finally:
                if not self._connection.is_closed():
                    self._is_in_transaction = self._connection.is_in_transaction()


async def _connect(url: str) -> "asyncpg.Connection[asyncpg.Record]":
    dsn, tls = for_asyncpg(url)
    # A pooler cannot be told from a server, and behind one, a statement kept by name is gone by its next use.
    connect = partial(
        asyncpg.connect,
        dsn,
        ssl=tls,
        timeout=_CONNECT_SECONDS,
        command_timeout=_STATEMENT_SECONDS,
        statement_cache_size=0,
    )
    connection = await connect()
    schema = schema_in(url)
    if schema is None or await connection.fetchval(_IS_IN_THE_DEFAULT_SCHEMA, f"{schema}.seats"):
        return connection
    if not await _looks_in(connection, schema):
        connection.terminate()
        try:
            connection = await connect(server_settings={"search_path": schema})
        except asyncpg.ProtocolViolationError as error:
            raise _no_schema(url, schema) from error
    if not await _looks_in(connection, schema):
        connection.terminate()
        raise _no_schema(url, schema)
    return connection


async def _looks_in(connection: "asyncpg.Connection[asyncpg.Record]", schema: str) -> bool:
    path = await connection.fetchval("SHOW search_path")
    return schema in (path, f'"{path}"')


def _no_schema(url: str, schema: str) -> Unavailable:
    return Unavailable(
        f"PostgreSQL at {describe(url)} does not take the schema= in DATABASE_URL, as happens behind a pooler such as "
        f"PgBouncer. Connect past the pooler, or run ALTER ROLE CURRENT_USER SET search_path = {schema} and restart it."
    )


def describe(url: str) -> str:
    """Name the server and the database, without the password."""
    parts = urlsplit(url)
    return f"{parts.netloc.rpartition('@')[2]}{parts.path}"


@contextmanager
def _translated(url: str) -> Iterator[None]:
    try:
        yield
    except asyncpg.IntegrityConstraintViolationError as error:
        is_race = getattr(error, "constraint_name", None) in _RACES
        raise (Conflict if is_race else BrokenConstraint)(error.args[0]) from error
    except _FAILURES as error:
        cause = str(error).partition("\n")[0] or "no answer"
        cures = [cure for text, cure in _CURES_BY_TEXT.items() if text in cause]
        cures += [cure for cause, cure in _CURES_BY_TYPE.items() if isinstance(error, cause)]
        cure = cures[0] if cures else "Check that it is running, and check DATABASE_URL."
        raise Unavailable(f"PostgreSQL at {describe(url)} cannot be used ({cause}). {cure}") from error
