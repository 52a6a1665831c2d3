"""The record of deletions: a scrambled id and a time for each, kept for ever.

With SQLite it is also in a text file among the copies, which outlives the database. A deletion is pending while the
database may hold data of that person's from before it.
"""

import asyncio
import hashlib
import logging
import os
import re
from collections.abc import Mapping

from bot.store.db.copies import Copies
from bot.store.db.database import Database
from bot.store.db.driver import Statement

log = logging.getLogger(__name__)

_ADD = """INSERT INTO deletions (digest, deleted_at, is_applied) VALUES ($1, $2, 0)
          ON CONFLICT (digest) DO UPDATE SET deleted_at = $2, is_applied = 0 WHERE deletions.deleted_at < $2"""
_LINE = re.compile(rb"^([0-9a-f]{32}) ([0-9]{1,11}\.[0-9]+)\r?$", re.MULTILINE)
ALL_PENDING: Statement = "UPDATE deletions SET is_applied = 0", ()


def digest_of(user_id: int) -> str:
    """Scramble an id. It has no salt, since it has to be the same in every database that the data may reach."""
    return hashlib.sha256(f"deleted:{user_id}".encode()).hexdigest()[:32]


def insert(digest: str, deleted_at: float) -> Statement:
    return _ADD, (digest, deleted_at)


async def record(database: Database, user_id: int, now: float) -> None:
    await database.write([insert(digest_of(user_id), now)])
    if database.copies is not None:
        await asyncio.to_thread(_append, database.copies, {digest_of(user_id): now})


async def join_with_file(database: Database) -> None:
    """Give the database and the text file each what only the other has."""
    if database.copies is None:
        return
    filed = await asyncio.to_thread(_read, database.copies)
    stored = {row[0]: row[1] for row in await database.reader.fetch("SELECT digest, deleted_at FROM deletions")}
    if lacking := [insert(digest, when) for digest, when in filed.items() if when > stored.get(digest, -1)]:
        await database.write(lacking)
    if unfiled := {digest: when for digest, when in stored.items() if when > filed.get(digest, -1)}:
        await asyncio.to_thread(_append, database.copies, unfiled)


async def pending(database: Database) -> dict[str, float]:
    found = await database.reader.fetch("SELECT digest, deleted_at FROM deletions WHERE is_applied = 0")
    return {row[0]: row[1] for row in found}


async def known_people(database: Database) -> list[int]:
    seated = "SELECT user_id FROM seats WHERE user_id IS NOT NULL"
    found = await database.reporter.fetch(f"{seated} UNION SELECT host_id FROM rounds WHERE host_id IS NOT NULL")
    return [user_id for (user_id,) in found]


async def mark_applied(database: Database, applied: Mapping[str, float]) -> None:
    sql = "UPDATE deletions SET is_applied = 1 WHERE digest = $1 AND deleted_at = $2"
    await database.write([(sql, each) for each in applied.items()])


def _read(copies: Copies) -> dict[str, float]:
    filed: dict[str, float] = {}
    for file in copies.deletion_files():
        for digest, when in _LINE.findall(file.read_bytes()):
            filed[digest.decode()] = max(float(when), filed.get(digest.decode(), 0))
    return filed


def _append(copies: Copies, deletions: Mapping[str, float]) -> None:
    """Add lines to the text file. The first begins on a new line, in case a power cut has left half of one."""
    try:
        path = copies.new_file(copies.deletions_name)
        path.touch(0o600)
        with path.open("a", encoding="ascii") as file:
            file.writelines(["\n", *(f"{digest} {float(when)!r}\n" for digest, when in deletions.items())])
            file.flush()
            os.fsync(file.fileno())
        copies.give_to_owner(path)
    except OSError as error:
        log.warning("A deletion is recorded in the database, and will be among its copies at the next start: %s", error)
