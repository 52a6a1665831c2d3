"""Brings a database up to this release by running the files in `migrations/`, in order and once each."""

import re
from importlib.resources import files

from bot.store.driver import Connection, Unavailable


async def migrate(connection: Connection, name: str) -> None:
    folder = files("bot.store") / "migrations"
    scripts = {int(file.name[:3]): file for file in folder.iterdir() if file.name.endswith(".sql")}
    version = await _version(connection)
    if version > max(scripts):
        raise Unavailable(f"The database {name} is from a newer release of Terningbowling. Upgrade the bot to use it.")
    await connection.prepare_for_play()
    if version == max(scripts):
        return
    await connection.begin(writing=True)
    await connection.exclude_other_migrators()
    await connection.fetch("CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)")
    # Asked again, since another process may have done the work while this one waited.
    for number in range(await _version(connection) + 1, max(scripts) + 1):
        for statement in re.sub(r"--.*", "", scripts[number].read_text(encoding="utf-8")).split(";"):
            if statement.strip():
                await connection.fetch(statement)
        await connection.fetch("INSERT INTO migrations VALUES ($1)", (number,))
    await connection.fetch("COMMIT")


async def _version(connection: Connection) -> int:
    if "migrations" not in await connection.table_names():
        return 0
    ((version,),) = await connection.fetch("SELECT coalesce(max(version), 0) FROM migrations")
    return int(version)
