"""Deleting what is stored about a person, and the record of it: a scrambled id and a time, kept for ever.

With SQLite the record is also in a text file among the copies, which outlives the database. A deletion is pending while
the database may hold data of that person's from before it.
"""

import asyncio
import hashlib
import logging
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from bot.model.modes import card_slot, scrambled
from bot.store import months, rounds, servers
from bot.store.db.copies import Copies, rows_in
from bot.store.db.database import Database
from bot.store.db.driver import Statement
from bot.store.rows import IS_OPEN

log = logging.getLogger(__name__)

_ADD = """INSERT INTO deletions (digest, deleted_at, is_applied) VALUES ($1, $2, 0)
          ON CONFLICT (digest) DO UPDATE SET deleted_at = $2, is_applied = 0 WHERE deletions.deleted_at < $2"""
_LINE = re.compile(rb"^([0-9a-f]{32}) ([0-9]{1,11}\.[0-9]+)\r?$", re.MULTILINE)
_ALL = "SELECT digest, deleted_at FROM deletions"
_ERASE_AT_ONCE = 25
ALL_PENDING: Statement = "UPDATE deletions SET is_applied = 0", ()


class Seated(NamedTuple):
    """A game that someone has a seat in."""

    game_id: int
    round_id: int | None
    channel_id: int
    is_open: bool


class Belongings(NamedTuple):
    """What goes with a person. It is settled before anything is changed, since a change moves a game's time."""

    user_id: int
    until: float
    games: Sequence[Seated]
    dms: Sequence[int]


# The record.


def digest_of(user_id: int) -> str:
    """Scramble an id. It has no salt, since it has to be the same in every database that the data may reach."""
    return hashlib.sha256(f"deleted:{user_id}".encode()).hexdigest()[:32]


def insert(digest: str, deleted_at: float) -> Statement:
    return _ADD, (digest, deleted_at)


async def record(database: Database, user_id: int, now: float) -> None:
    await database.write([insert(digest_of(user_id), now)])
    if database.copies is not None:
        await asyncio.to_thread(_append, database.copies, {digest_of(user_id): now})


async def join_with_file(database: Database, others: Mapping[str, float]) -> None:
    """Give the database and the text file each what only the other has, and both these others."""
    if database.copies is None:
        return
    filed = await asyncio.to_thread(_read, database.copies)
    async with database.reader.borrowed() as connection:
        has_table = "deletions" in await connection.table_names()  # An older release's, being restored, has none.
        stored = {row[0]: row[1] for row in await connection.fetch(_ALL)} if has_table else {}
    latest = dict(sorted([*filed.items(), *stored.items(), *others.items()]))
    if has_table and (lacking := [insert(*each) for each in latest.items() - stored.items()]):
        await database.write(sorted(lacking))
    if unfiled := latest.items() - filed.items():
        await asyncio.to_thread(_append, database.copies, dict(sorted(unfiled)))


def recorded_in(file: Path) -> dict[str, float]:
    """Read the record of a database that is not open, as far as it can be read."""
    return {row[0]: row[1] for row in rows_in(file, _ALL)}


async def pending(database: Database) -> dict[str, float]:
    found = await database.reader.fetch(f"{_ALL} WHERE is_applied = 0")
    return {row[0]: row[1] for row in found}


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
        path = copies.usable_folder() / copies.deletions_name
        path.touch(0o600)
        with path.open("a", encoding="ascii") as file:
            file.writelines(["\n", *(f"{digest} {float(when)!r}\n" for digest, when in deletions.items())])
            file.flush()
            os.fsync(file.fileno())
        copies.give_to_owner(path)
    except OSError as error:
        log.warning("A deletion is recorded in the database, and will be among its copies at the next start: %s", error)


# What is deleted.


async def known_people(database: Database) -> list[int]:
    columns = ("seats", "user_id"), ("rounds", "host_id"), ("servers", "owner_id")
    sql = " UNION ".join(f"SELECT {column} FROM {table} WHERE {column} > 0" for table, column in columns)
    return [user_id for (user_id,) in await database.reporter.fetch(sql)]


async def belongings_of(database: Database, user_id: int, until: float) -> Belongings:
    """Find what a person had by then. The bot may have ended a game later, so that time does not count."""
    seated_by = f"""CASE WHEN round_id IS NOT NULL THEN opened_at WHEN {IS_OPEN} THEN moved_at
                         ELSE coalesce(played_at, moved_at) END"""
    found = await database.reporter.fetch(
        f"""SELECT id, round_id, channel_id, {IS_OPEN} FROM seats CROSS JOIN games
            WHERE user_id = $1 AND id = game_id AND {seated_by} <= $2 ORDER BY id""",
        user_id,
        until,
    )
    dms = [dm.guild_id for dm in await servers.dms_of(database, user_id)]
    return Belongings(user_id, until, list(map(Seated._make, found)), dms)


async def erase(database: Database, theirs: Belongings) -> None:
    """Remove a person and their guests from games that are over, and any of those that has nobody else known.

    For a card, those others are the players of its round. They must have left the games that were open.
    """
    user_id, until, games, dms = theirs
    if unclaiming := await months.unclaiming(database, user_id, {game.game_id for game in games}):
        await database.write(unclaiming)
    for first in range(0, len(games), _ERASE_AT_ONCE):  # A few at a time, so that moves get a turn.
        await database.write(
            [each for game in games[first : first + _ERASE_AT_ONCE] for each in _erasing(user_id, game)]
        )
    unhosted = "UPDATE rounds SET host_id = NULL, host_name = '' WHERE host_id = $1 AND opened_at <= $2"
    await database.write([(unhosted, (user_id, until)), *(each for dm in dms for each in _erasing_dm(dm, until))])


def _erasing(user_id: int, game: Seated) -> Iterator[Statement]:
    game_id, round_id, *_ = game
    if round_id is not None:  # Without its result, a card that was reset would be back on the list.
        was_reset = "EXISTS (SELECT 1 FROM results WHERE game_id = $1 AND struck = 1)"
        yield f"UPDATE games SET status = 'closed', closure = 'deserted' WHERE id = $1 AND {was_reset}", (game_id,)
    yield "DELETE FROM results WHERE game_id = $1 AND user_id = $2", (game_id, user_id)
    theirs = "FROM seats WHERE game_id = $1 AND guest_of = $2"
    yield f"DELETE FROM other_wins WHERE game_id = $1 AND seat IN (SELECT seat {theirs})", (game_id, user_id)
    unnamed = "user_id = NULL, guest_of = NULL, name = ''"
    yield f"UPDATE seats SET {unnamed} WHERE game_id = $1 AND $2 IN (user_id, guest_of)", (game_id, user_id)
    yield f"UPDATE games SET revision = revision + 1 WHERE id = $1 AND NOT {IS_OPEN}", (game_id,)
    if round_id is None:
        is_known = "EXISTS (SELECT 1 FROM seats WHERE game_id = $1 AND user_id IS NOT NULL)"
        yield f"DELETE FROM games WHERE id = $1 AND NOT {is_known}", (game_id,)
    else:
        digest = scrambled(round_id, user_id)
        yield "UPDATE games SET barred = $2, slot = $3 WHERE id = $1", (game_id, digest, card_slot(round_id, digest))
        yield from rounds.tidying(round_id)


def _erasing_dm(dm_id: int, until: float) -> Iterator[Statement]:
    """Remove what is left of a person's own DM, but for anything that they have done there since."""
    is_known = "EXISTS (SELECT 1 FROM seats WHERE game_id = id AND user_id IS NOT NULL)"
    yield f"DELETE FROM games WHERE guild_id = $1 AND NOT {is_known}", (dm_id,)
    unplayed = "guild_id = $1 AND host_id IS NULL AND NOT EXISTS (SELECT 1 FROM games WHERE round_id = rounds.id)"
    yield f"DELETE FROM outbox WHERE subject_id IN (SELECT id FROM rounds WHERE {unplayed})", (dm_id,)
    yield f"DELETE FROM rounds WHERE {unplayed}", (dm_id,)
    is_used = " OR ".join(f"EXISTS (SELECT 1 FROM {table} WHERE guild_id = $1)" for table in ("games", "rounds"))
    yield (
        f"DELETE FROM servers WHERE guild_id = $1 AND coalesce(owned_since, 0) <= $2 AND NOT ({is_used})",
        (dm_id, until),
    )
