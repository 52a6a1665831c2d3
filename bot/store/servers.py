"""Each server's settings, and the removal of a server's data after the bot has left it."""

from collections.abc import Callable, Container
from typing import NamedTuple

from bot.rules.table import DAY, Options
from bot.store.database import Database
from bot.store.driver import Statement

KEPT_AFTER_LEAVING = 30 * DAY
"""Long enough to undo a kick made by mistake."""
_PURGE_AT_ONCE = 200


class ServerSettings(NamedTuple):
    language: str | None = None
    turn_time: int = Options().turn_time
    extra_throw: bool = Options().extra_throw


async def settings(database: Database, guild_id: int) -> ServerSettings:
    sql = "SELECT language, turn_time, extra_throw FROM servers WHERE guild_id = $1"
    for language, turn_time, extra_throw in await database.reader.fetch(sql, guild_id):
        return ServerSettings(language, turn_time, bool(extra_throw))
    return ServerSettings()


async def change(database: Database, guild_id: int, **changes: str | int | None) -> None:
    """Takes any of ServerSettings' fields, and leaves the others as they are."""
    updates = [
        (f"UPDATE servers SET {name} = $2 WHERE guild_id = $1", (guild_id, changes[name]))
        for name in ServerSettings._fields
        if name in changes
    ]
    await database.write([mark_present(guild_id), *updates])


def mark_present(guild_id: int) -> Statement:
    return _insert(guild_id, ServerSettings(), None, on_conflict="UPDATE SET left_at = NULL")


def add(guild_id: int, chosen: ServerSettings, left_at: float | None) -> Statement:
    """Settings that the server has already chosen here are kept."""
    default = ServerSettings()
    untouched = (
        f"servers.language IS NULL AND servers.turn_time = {default.turn_time} "
        f"AND servers.extra_throw = {default.extra_throw:d}"
    )
    take = "language = excluded.language, turn_time = excluded.turn_time, extra_throw = excluded.extra_throw"
    return _insert(guild_id, chosen, left_at, on_conflict=f"UPDATE SET {take} WHERE {untouched}")


async def sweep(database: Database, is_ours: Callable[[int], bool], present: Container[int], now: float) -> None:
    """Notes which of this process's servers the bot has left or rejoined, and purges those left long ago."""
    for guild_id, left_at in await database.reporter.fetch("SELECT guild_id, left_at FROM servers"):
        if not is_ours(guild_id):
            continue
        if guild_id in present:
            if left_at is not None:
                await database.write([mark_present(guild_id)])
        elif left_at is None:
            await database.write([("UPDATE servers SET left_at = $2 WHERE guild_id = $1", (guild_id, now))])
        elif now - left_at >= KEPT_AFTER_LEAVING:
            await _purge(database, guild_id)


async def _purge(database: Database, guild_id: int) -> None:
    some = f"SELECT id FROM games WHERE guild_id = $1 LIMIT {_PURGE_AT_ONCE}"
    while await database.reporter.fetch(some, guild_id):  # A few at a time, so that other servers' moves get a turn.
        await database.write([(f"DELETE FROM games WHERE id IN ({some})", (guild_id,))])
    await database.write([("DELETE FROM servers WHERE guild_id = $1", (guild_id,))])


def _insert(guild_id: int, chosen: ServerSettings, left_at: float | None, on_conflict: str) -> Statement:
    sql = f"INSERT INTO servers VALUES ($1, $2, $3, $4, $5) ON CONFLICT (guild_id) DO {on_conflict}"
    return sql, (guild_id, chosen.language, chosen.turn_time, int(chosen.extra_throw), left_at)
