"""Brings a database up to this release by running the files in `migrations/`, in order and once each.

`007_name.sql` is for both databases. Where they must differ, write `007_name.sqlite.sql` and `007_name.postgres.sql`.
"""

import re
from importlib.resources import files
from importlib.resources.abc import Traversable

from bot.store.db import backfill
from bot.store.db.driver import Connection, Unavailable

FOLDER: Traversable = files("bot.store.db") / "migrations"
NEWEST = max(int(file.name[:3]) for file in FOLDER.iterdir() if file.name.endswith(".sql"))
_FIRST_TABLES = {"migrations", "servers", "games", "seats", "results"}
_BACKFILLS = {5: backfill.count_other_wins}
_MAY_LOSE = re.compile(r"\b(DROP TABLE games|DELETE FROM games)\b", re.IGNORECASE)


async def migrate(connection: Connection, name: str) -> None:
    scripts = _scripts(connection)
    version = await known_version(connection, name)
    await connection.prepare_for_play()
    if version == max(scripts):
        return
    # SQLite changes a column by rebuilding its table, and dropping the old one would cascade to all that refers to it.
    await connection.enforce_foreign_keys(False)
    await connection.begin(writing=True)
    await connection.exclude_other_migrators()
    version = await _version(connection)  # Another process may have done the work while this one waited.
    due = {
        number: re.sub(r"--.*", "", scripts[number].read_text(encoding="utf-8"))
        for number in range(version + 1, max(scripts) + 1)
    }
    if version and due:
        await connection.keep_copy(f".before-migration-{version + 1}")
    # All references are to games, and looking at each takes time.
    is_checked = any(map(_MAY_LOSE.search, due.values())) and not await connection.has_orphans()
    await connection.fetch("CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)")
    for number, script in due.items():
        for statement in filter(str.strip, script.split(";")):
            await connection.fetch(statement)
        if number in _BACKFILLS:
            await _BACKFILLS[number](connection)
        await connection.fetch("INSERT INTO migrations (version) VALUES ($1)", (number,))
    if is_checked and await connection.has_orphans():
        raise Unavailable(
            f"Upgrading the database {name} would have lost games, so it was left as it was. Report this."
        )
    await connection.fetch("COMMIT")
    await connection.enforce_foreign_keys(True)


async def known_version(connection: Connection, name: str) -> int:
    """Read the database's format, which is 0 if it has no tables. Refuse one that this release cannot use."""
    tables = await connection.table_names()
    if tables & _FIRST_TABLES and not tables >= _FIRST_TABLES:
        raise Unavailable(
            f"The database {name} has tables of another program's: {', '.join(sorted(tables & _FIRST_TABLES))}. "
            "Point DATABASE_URL at another database, or on PostgreSQL, end it with ?schema=terningbowling."
        )
    version = await _version(connection)
    if version > max(_scripts(connection)):
        raise Unavailable(f"The database {name} is from a newer release of Terningbowling. Upgrade the bot to use it.")
    return version


def _scripts(connection: Connection) -> dict[int, Traversable]:
    ours = re.compile(rf"\d{{3}}_\w+(\.{connection.dialect})?\.sql")
    return {int(file.name[:3]): file for file in FOLDER.iterdir() if ours.fullmatch(file.name)}


async def _version(connection: Connection) -> int:
    if "migrations" not in await connection.table_names():
        return 0
    ((version,),) = await connection.fetch("SELECT coalesce(max(version), 0) FROM migrations")
    return int(version)
