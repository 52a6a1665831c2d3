"""All that is still to be done on Discord, so that a restart finds it.

A row is written in the same commit as the change that calls for it, and belongs to a subject: a table or a round. It is

- a ping that is owed, is up, or is over and has to be deleted (see `Ping`),
- any other message that has to be deleted, which is stored as a ping that is over, or
- an ending that the subject's message may not show yet: its own, or that of one of a day's cards.

A row can outlive its subject, since its message still has to go.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.model.pings import Ping, true_at
from bot.model.table import Table
from bot.model.where import Home, Where
from bot.store.db.database import Database
from bot.store.db.driver import Connection, Statement, insert_into

_ENDING = "ending "
_IS_ENDING = f"name LIKE '{_ENDING}%'"
_INSERT = f"{insert_into('outbox', Ping._fields)} ON CONFLICT DO NOTHING"
_PINGS = f"SELECT {', '.join(Ping._fields)} FROM outbox WHERE NOT {_IS_ENDING}"
_END = "UPDATE outbox SET over_at = $3 WHERE subject_id = $1 AND name = $2 AND over_at IS NULL"
_THIS = "subject_id = $1 AND name = $2 AND since = $3"
_UNDONE = "SELECT subject_id FROM outbox WHERE coalesce(message_id, 0) = 0 OR over_at IS NOT NULL"
"""The subjects that have anything to show, send or delete."""


class Subject(NamedTuple):
    """A table or a round, as much of it as it takes to find its message."""

    id: int
    where: Where
    board_id: int | None


def insert(ping: Ping) -> Statement:
    return _INSERT, ping


def insert_ending(subject_id: int, ended_id: int, channel_id: int, when: float) -> Statement:
    return insert(Ping(subject_id, f"{_ENDING}{ended_id}", when, channel_id))


def saving(before: Table | None, after: Table, now: float) -> Iterator[Statement]:
    """Owe the pings that a change makes true, and end those that it makes untrue."""
    was_true = set(true_at(before) if before else ())
    is_true = set(true_at(after))
    for name in was_true - is_true:
        yield _END, (after.id, name, now)
    for name in is_true - was_true:
        yield insert(Ping(after.id, name, now, after.channel_id))


async def pings(database: Database, subject_id: int) -> list[Ping]:
    """List a subject's pings, with those that have to go first."""
    sql = f"{_PINGS} AND subject_id = $1 ORDER BY over_at IS NULL, since, name"
    return list(map(Ping._make, await database.reader.fetch(sql, subject_id)))


async def pings_between(connection: Connection, first_id: int, last_id: int) -> dict[int, list[Ping]]:
    """List the pings of each subject in a range of ids, oldest first."""
    pings: dict[int, list[Ping]] = {}
    for row in await connection.fetch(f"{_PINGS} AND subject_id BETWEEN $1 AND $2 ORDER BY since", (first_id, last_id)):
        pings.setdefault(row[0], []).append(Ping(*row))
    return pings


async def add(database: Database, new: Iterable[Ping]) -> None:
    if statements := list(map(insert, new)):
        await database.write(statements)


async def note(database: Database, ping: Ping) -> None:
    """Store a ping's message and text. Whether it is over is for the save of its table to say."""
    sql = f"UPDATE outbox SET message_id = $4, said = $5 WHERE {_THIS}"
    await database.write([(sql, (*ping[:3], ping.message_id, ping.said))])


async def remove(database: Database, ping: Ping) -> None:
    await database.write([(f"DELETE FROM outbox WHERE {_THIS}", ping[:3])])


async def note_told(database: Database, last_word: Ping) -> None:
    """Forget a last word that has been sent. A round remembers that it was."""
    told = "UPDATE rounds SET is_told = 1 WHERE id = $1", (last_word.subject_id,)
    await database.write([(f"DELETE FROM outbox WHERE {_THIS}", last_word[:3]), told])


async def endings(database: Database, subject_id: int) -> dict[int, int]:
    """Map the id of each ending that is yet to be shown to the channel where it happened, the latest last."""
    sql = f"SELECT name, channel_id FROM outbox WHERE subject_id = $1 AND {_IS_ENDING} ORDER BY since, name"
    found = await database.reader.fetch(sql, subject_id)
    return {int(name.removeprefix(_ENDING)): channel_id for name, channel_id in found}


async def clear_endings(database: Database, subject_id: int, ended_ids: Iterable[int]) -> None:
    sql = "DELETE FROM outbox WHERE subject_id = $1 AND name = $2"
    if statements := [(sql, (subject_id, f"{_ENDING}{ended_id}")) for ended_id in ended_ids]:
        await database.write(statements)


async def subjects(database: Database) -> list[Subject]:
    """List the tables and rounds that have anything undone."""
    of = f"SELECT id, guild_id, channel_id, home, board_id FROM {{}} WHERE id IN ({_UNDONE})"
    found = await database.reader.fetch(f"{of.format('games')} UNION ALL {of.format('rounds')}")
    return [
        Subject(subject_id, Where(guild_id, channel_id, Home(home)), board_id)
        for subject_id, guild_id, channel_id, home, board_id in found
    ]


async def subjects_of(database: Database, user_id: int) -> list[tuple[int, int | None]]:
    """List this person's games that have anything undone, themselves or in their round, each with its round's id."""
    found = await database.reporter.fetch(
        f"""SELECT id, round_id FROM seats JOIN games ON id = game_id
            WHERE user_id = $1 AND coalesce(round_id, id) IN ({_UNDONE})""",
        user_id,
    )
    return [(game_id, round_id) for game_id, round_id in found]


async def forget_deleted(database: Database) -> None:
    """Drop the rows of subjects that are gone, or can no longer be read."""
    is_gone = """NOT EXISTS (SELECT 1 FROM games WHERE id = subject_id AND coalesce(closure, '') <> 'damaged')
                 AND NOT EXISTS (SELECT 1 FROM rounds WHERE id = subject_id)"""
    if await database.reporter.fetch(f"SELECT 1 FROM outbox WHERE {is_gone}"):
        await database.write([(f"DELETE FROM outbox WHERE {is_gone}", ())])


async def forget_all(database: Database) -> None:
    await database.write([("DELETE FROM outbox", ())])
