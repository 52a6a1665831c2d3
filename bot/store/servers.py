"""The settings of each server or DM, and the removal of its data once the bot is no longer used there."""

import logging
from collections.abc import Callable, Container
from datetime import UTC, datetime
from typing import NamedTuple

from bot.model.table import DAY, NO_CLOCK, Options
from bot.model.where import Home, Where
from bot.store import rows
from bot.store.db.database import Database
from bot.store.db.driver import Record, Statement, assignments

log = logging.getLogger(__name__)

KEPT_AFTER_LEAVING = 30 * DAY
"""Long enough to undo a kick made by mistake."""
KEPT_ELSEWHERE = 365 * DAY
"""After the last game, where the bot is no member and so cannot be removed."""
_PURGE_AT_ONCE = 200


class ServerSettings(NamedTuple):
    language: str | None = None
    turn_time: int = Options().turn_time
    extra_throw: bool = Options().extra_throw
    time_zone: str = "UTC"


class Server(NamedTuple):
    """A server or a DM."""

    guild_id: int
    settings: ServerSettings
    home: Home = Home.SERVER
    left_at: float | None = None
    """When the bot was removed from it."""
    seen_at: float | None = None
    """When a sweep first found it without the bot or any game."""
    greeted_at: float | None = None


def to_server(row: Record) -> Server:
    return rows.read(Server, row, settings=rows.read(ServerSettings, row))


def defaults(home: Home) -> ServerSettings:
    """Give a new place's settings. A DM has no clock, since the bot can seldom write there to remind anyone."""
    return ServerSettings(turn_time=NO_CLOCK) if home is Home.DM else ServerSettings()


async def settings(database: Database, guild_id: int, home: Home = Home.SERVER) -> ServerSettings:
    found = await database.reader.records("SELECT * FROM servers WHERE guild_id = $1", guild_id)
    return rows.read(ServerSettings, found[0]) if found else defaults(home)


async def change(database: Database, where: Where, **changes: str | int | None) -> None:
    """Set any of ServerSettings' fields, and leave the others as they are."""
    sql = f"UPDATE servers SET {assignments(changes, 2)} WHERE guild_id = $1"
    await database.write(
        [mark_present(where.guild_id, where.home), (sql, rows.as_stored((where.guild_id, *changes.values())))]
    )


def mark_present(guild_id: int, home: Home = Home.SERVER) -> Statement:
    return _upsert(Server(guild_id, defaults(home), home), "left_at = NULL, seen_at = NULL, home = excluded.home")


def add(server: Server) -> Statement:
    """Add an imported server. Settings that it has already chosen here are kept."""
    default = defaults(server.home)
    untouched = (
        f"servers.language IS NULL AND servers.turn_time = {default.turn_time} "
        f"AND servers.extra_throw = {default.extra_throw:d} AND servers.time_zone = '{default.time_zone}'"
    )
    take = ", ".join(f"{name} = excluded.{name}" for name in ServerSettings._fields)
    return _upsert(server, f"{take} WHERE {untouched}")


def greeting(guild_id: int, when: float) -> Statement:
    return "UPDATE servers SET greeted_at = $2 WHERE guild_id = $1 AND coalesce(greeted_at, 0) < $2", (guild_id, when)


async def knows_the_bot(database: Database, guild_id: int, since: float) -> bool:
    """Say whether a server has been greeted since then, or anyone has opened a game or a party there."""
    seen = ("servers", "greeted_at"), ("games", "opened_at"), ("rounds", "opened_at")
    any_of = " OR ".join(f"EXISTS (SELECT 1 FROM {table} WHERE guild_id = $1 AND {when} >= $2)" for table, when in seen)
    return bool(await database.reporter.fetch(f"SELECT 1 WHERE {any_of}", guild_id, since))


async def note_removal(database: Database, guild_id: int, now: float) -> None:
    sql = "UPDATE servers SET home = $2, left_at = $3 WHERE guild_id = $1"
    await database.write([(sql, (guild_id, Home.SERVER, now))])


async def sweep(database: Database, is_ours: Callable[[int], bool], present: Container[int], now: float) -> None:
    """Note which of this process's servers the bot has left or joined, and purge what has been kept long enough."""
    leaving = []
    purged = 0
    for server in map(to_server, await database.reporter.records("SELECT * FROM servers")):
        guild_id = server.guild_id
        if not is_ours(0 if server.home == Home.DM else guild_id):
            continue
        if guild_id in present:
            if server.left_at is not None or server.home != Home.SERVER:
                await database.write([mark_present(guild_id)])
        elif server.home != Home.SERVER:
            if now - await _last_used(database, server, now) >= KEPT_ELSEWHERE:
                await _purge(database, guild_id)
                purged += 1
        elif server.left_at is not None and now - server.left_at >= KEPT_AFTER_LEAVING:
            await _purge(database, guild_id)
            purged += 1
        else:
            leaving.append(now if server.left_at is None else server.left_at)
            if server.left_at is None:
                await note_removal(database, guild_id, now)
    if leaving:
        log.warning(
            "Servers with stored games that the bot is no longer in: %d. Their games will be purged from %s on, unless "
            "it is back by then. If it has not been removed from any, check that DISCORD_TOKEN is the right bot's.",
            len(leaving),
            datetime.fromtimestamp(min(leaving) + KEPT_AFTER_LEAVING, UTC).date(),
        )
    if purged:
        log.warning("Servers and chats whose games have now been purged: %d.", purged)


async def _last_used(database: Database, server: Server, now: float) -> float:
    newest = "SELECT max(moved_at) FROM games WHERE guild_id = $1"
    ((last_game,),) = await database.reporter.fetch(newest, server.guild_id)
    if last_game is None and server.seen_at is None:
        await database.write([("UPDATE servers SET seen_at = $2 WHERE guild_id = $1", (server.guild_id, now))])
    return float(last_game or server.seen_at or now)


async def _purge(database: Database, guild_id: int) -> None:
    some = f"SELECT id FROM games WHERE guild_id = $1 LIMIT {_PURGE_AT_ONCE}"
    while await database.reporter.fetch(some, guild_id):  # A few at a time, so that other servers' moves get a turn.
        await database.write([(f"DELETE FROM games WHERE id IN ({some})", (guild_id,))])
    await database.write([(f"DELETE FROM {table} WHERE guild_id = $1", (guild_id,)) for table in ("rounds", "servers")])


def _upsert(server: Server, update: str) -> Statement:
    row = server._asdict()
    sql, values = rows.insert("servers", row.pop("settings")._asdict() | row)
    return f"{sql} ON CONFLICT (guild_id) DO UPDATE SET {update}", values
