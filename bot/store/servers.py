"""The settings of each server or DM, and the removal of its data once the bot is no longer used there."""

import logging
from collections.abc import Container
from typing import NamedTuple

from bot.model.shards import Shards
from bot.model.table import DAY, NO_CLOCK, Options
from bot.model.where import Home, Where
from bot.store import rows
from bot.store.db.database import Database
from bot.store.db.driver import NamedRow, Statement, assignments

log = logging.getLogger(__name__)

KEPT_AFTER_LEAVING = 30 * DAY
"""Long enough to undo a kick made by mistake."""
KEPT_ELSEWHERE = 365 * DAY
"""After the last game, where this application has never been a member, and so cannot have been removed."""
SHARED = 0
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
    application_id: int | None = None
    """The one that last opened a game there, or was seen there."""
    owner_id: int | None = None
    """Of a DM: the person whose own DM with the bot it is, or SHARED. None until someone has been seen there."""
    owned_since: float | None = None


def to_server(row: NamedRow) -> Server:
    return rows.read(Server, row, settings=rows.read(ServerSettings, row))


def defaults(home: Home) -> ServerSettings:
    """Give a new place's settings. A DM has no clock, since the bot can seldom write there to remind anyone."""
    return ServerSettings(turn_time=NO_CLOCK) if home is Home.DM else ServerSettings()


async def settings(database: Database, guild_id: int, home: Home = Home.SERVER) -> ServerSettings:
    found = await database.reader.named_rows("SELECT * FROM servers WHERE guild_id = $1", guild_id)
    return rows.read(ServerSettings, found[0]) if found else defaults(home)


async def change(
    database: Database, where: Where, application_id: int | None = None, **changes: str | int | None
) -> None:
    """Set any of ServerSettings' fields, and leave the others as they are."""
    sql = f"UPDATE servers SET {assignments(changes, 2)} WHERE guild_id = $1"
    await database.write(
        [mark_present(where, application_id), (sql, rows.as_stored((where.guild_id, *changes.values())))]
    )


def mark_present(where: Where, application_id: int | None) -> Statement:
    server = Server(where.guild_id, defaults(where.home), where.home, application_id=application_id)
    return _upsert(
        server, "left_at = NULL, seen_at = NULL, home = excluded.home, application_id = excluded.application_id"
    )


def add(server: Server) -> Statement:
    """Add an imported server. Settings that it has already chosen here are kept."""
    default = defaults(server.home)
    untouched = (
        f"servers.language IS NULL AND servers.turn_time = {default.turn_time} "
        f"AND servers.extra_throw = {default.extra_throw:d} AND servers.time_zone = '{default.time_zone}'"
    )
    take = ", ".join(f"{name} = excluded.{name}" for name in ServerSettings._fields)
    return _upsert(server, f"{take} WHERE {untouched}")


def owning(dm_id: int, owner_id: int | None, since: float | None) -> Statement:
    sql = "UPDATE servers SET owner_id = $2, owned_since = $3 WHERE guild_id = $1 AND owner_id IS NULL"
    return sql, (dm_id, owner_id, since)


async def dms_of(database: Database, user_id: int) -> list[Server]:
    """List a person's own DMs. Where the owner is not known, that is one in which only they have played."""
    theirs = "SELECT guild_id FROM seats CROSS JOIN games WHERE user_id = $1 AND id = game_id AND home = 'dm'"
    has_others = """EXISTS (SELECT 1 FROM games CROSS JOIN seats
                            WHERE games.guild_id = servers.guild_id AND game_id = id AND user_id <> $1)"""
    found = await database.reporter.named_rows(
        f"""SELECT * FROM servers WHERE owner_id = $1
            UNION SELECT * FROM servers WHERE guild_id IN ({theirs}) AND owner_id IS NULL AND NOT {has_others}""",
        user_id,
    )
    return list(map(to_server, found))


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
    log.info(
        "The bot has been removed from server %s. Its games are kept for 30 days, in case it is added again.", guild_id
    )


async def sweep(
    database: Database, shards: Shards, application_id: int | None, present: Container[int], now: float
) -> None:
    """Note which of this process's servers the bot has left or joined, and purge what has been kept long enough."""
    for server in map(to_server, await database.reporter.named_rows("SELECT * FROM servers")):
        where = Where(server.guild_id, 0, server.home)
        is_ours = server.home is Home.SERVER and server.application_id == application_id
        if not shards.holds(where.shard_key):
            continue
        if server.guild_id in present:
            if server.left_at is not None or not is_ours:
                await database.write([mark_present(where._replace(home=Home.SERVER), application_id)])
        elif server.left_at is not None:
            if now - server.left_at >= KEPT_AFTER_LEAVING:
                await _purge(database, server.guild_id)
        elif is_ours:
            await note_removal(database, server.guild_id, now)
        elif now - await _last_used(database, server, now) >= KEPT_ELSEWHERE:
            await _purge(database, server.guild_id)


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
    tables = ("rounds", "unclaimed_wins", "servers")
    await database.write([(f"DELETE FROM {table} WHERE guild_id = $1", (guild_id,)) for table in tables])
    log.info(
        "The games of server or chat %s have been kept for as long as the privacy policy says, and are purged.",
        guild_id,
    )


def _upsert(server: Server, update: str) -> Statement:
    row = server._asdict()
    sql, values = rows.insert("servers", row.pop("settings")._asdict() | row)
    return f"{sql} ON CONFLICT (guild_id) DO UPDATE SET {update}", values
