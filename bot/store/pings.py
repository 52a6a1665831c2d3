"""Pings that are owed, up or yet to be deleted. Each is written in the same commit as the change that it tells of."""

from collections.abc import Iterable, Iterator

from bot.model.pings import Ping, true_at
from bot.model.table import Table
from bot.store.db.database import Database
from bot.store.db.driver import Statement, insert_into

_INSERT = f"{insert_into('pings', Ping._fields)} ON CONFLICT DO NOTHING"
_THIS = "subject_id = $1 AND name = $2 AND since = $3"
_TRUE = "subject_id = $1 AND name = $2 AND over_at IS NULL"


def saving(before: Table, after: Table, now: float) -> Iterator[Statement]:
    was, true = true_at(before), true_at(after)
    for name in was.keys() - true.keys():
        yield f"UPDATE pings SET over_at = $3 WHERE {_TRUE}", (after.id, name, now)
    for name, message_id in true.items():
        if name not in was:
            yield _INSERT, Ping(after.id, name, now, after.channel_id, message_id=message_id)
        elif message_id != was[name]:
            yield f"UPDATE pings SET message_id = $3 WHERE {_TRUE}", (after.id, name, message_id)


def importing(table: Table) -> list[Statement]:
    """An export has what a table has noted of its pings. Their words are drawn afresh."""
    true, here = true_at(table), (table.id, table.channel_id)
    untrue = {table.reminder_id, *(seat.notice_id for seat in table.seats)} - {*true.values()}
    found = [Ping(table.id, name, table.moved_at, table.channel_id, message_id=sent) for name, sent in true.items()]
    found += [Ping.stale_copy(*here, message_id, table.moved_at) for message_id in untrue if message_id]
    return [(_INSERT, ping) for ping in found]


async def of(database: Database, subject_id: int) -> list[Ping]:
    """Those that have to go come first."""
    sql = f"SELECT {', '.join(Ping._fields)} FROM pings WHERE subject_id = $1 ORDER BY over_at IS NULL, since, name"
    return list(map(Ping._make, await database.reader.fetch(sql, subject_id)))


async def add(database: Database, new: Iterable[Ping]) -> None:
    if statements := [(_INSERT, ping) for ping in new]:
        await database.write(statements)


async def note(database: Database, ping: Ping) -> None:
    """Its message and its text. Whether it is over is for the save of its table to say."""
    sql = f"UPDATE pings SET message_id = $4, said = $5 WHERE {_THIS}"
    await database.write([(sql, (*ping[:3], ping.message_id, ping.said))])


async def remove(database: Database, ping: Ping) -> None:
    await database.write([(f"DELETE FROM pings WHERE {_THIS}", ping[:3])])
