"""Export and import of the whole database as JSON Lines. Both stream, and an import is all or nothing."""

import io
import json
from collections import Counter
from collections.abc import AsyncGenerator, Iterator
from itertools import count
from typing import NamedTuple

from bot.encoding import sniff
from bot.rules.table import Table
from bot.store import lines, pages, rows, servers
from bot.store.database import Database, run_all
from bot.store.driver import Connection
from bot.store.lines import BadLine
from bot.store.servers import ServerSettings

MAX_LINE = 1_000_000


class BadBackup(Exception):
    def __init__(self, number: int, cause: object) -> None:
        super().__init__(f"Line {number}: {cause}. Nothing was imported.")


class _Game(NamedTuple):
    number: int
    table: Table
    points_lost: dict[int, float]


async def export(database: Database) -> AsyncGenerator[str, None]:
    """The state at one moment, even while the bot plays on. Pure ASCII, so that no shell can garble it."""
    async with database.reporter.transaction(writing=False) as connection:
        some = "SELECT guild_id, language, turn_time, extra_throw, left_at FROM servers WHERE guild_id > $1"
        last = -1
        while found := await connection.fetch(f"{some} ORDER BY guild_id LIMIT {pages.PAGE}", (last,)):
            for last, language, turn_time, extra_throw, left_at in found:
                yield json.dumps(
                    lines.server_line(last, ServerSettings(language, turn_time, bool(extra_throw)), left_at)
                )
        last = -1
        while page := await pages.page(connection, last):
            for stored in page:
                yield json.dumps(lines.game_line(stored.table(), stored.points_lost()))
            last = page[-1].id


async def restore(database: Database, file: io.BufferedReader) -> Counter[str]:
    """Counts the games that were `added`, `updated` (open here, and further on in the file) and `kept`."""
    counts: Counter[str] = Counter()
    async with database.writer.transaction(writing=True) as connection:
        batch: list[_Game] = []
        for number, value in _parsed(file):
            try:
                if lines.read_type(value) == "server":
                    await connection.fetch(*servers.add(*lines.read_server(value)))
                    continue
                game = _Game(number, *lines.read_game(value))
            except BadLine as error:
                raise BadBackup(number, error) from None
            if len(batch) == pages.PAGE or any(other.table.id == game.table.id for other in batch):
                await _add(connection, batch, counts)
                batch.clear()
            batch.append(game)
        await _add(connection, batch, counts)
    return counts


async def _add(connection: Connection, batch: list[_Game], counts: Counter[str]) -> None:
    if not batch:
        return
    marks = ", ".join(f"${number}" for number in range(1, len(batch) + 1))
    sql = f"SELECT id, seed, revision, {rows.IS_OPEN} FROM games WHERE id IN ({marks})"
    here = {row[0]: row[1:] for row in await connection.fetch(sql, [game.table.id for game in batch])}
    new: list[tuple[Table, dict[int, float]]] = []
    channels: set[int] = set()
    for number, table, points_lost in batch:
        if table.id in here:
            seed, revision, is_open = here[table.id]
            if seed != table.seed.hex():
                raise BadBackup(number, f"a different game already has the id {table.id}")
            if not is_open or revision >= table.revision:
                counts["kept"] += 1
                continue
            await connection.fetch("DELETE FROM games WHERE id = $1", (table.id,))
        if table.is_open:
            taken = f"SELECT 1 FROM games WHERE channel_id = $1 AND {rows.IS_OPEN}"
            if table.channel_id in channels or await connection.fetch(taken, (table.channel_id,)):
                raise BadBackup(number, f"channel {table.channel_id} already has another open game")
            channels.add(table.channel_id)
        counts["updated" if table.id in here else "added"] += 1
        new.append((table, points_lost))
    await run_all(connection, rows.insert_all(new))
    guilds = {game.table.guild_id for game in batch}
    await run_all(connection, (servers.add(guild_id, ServerSettings(), None) for guild_id in guilds))


def _parsed(file: io.BufferedReader) -> Iterator[tuple[int, object]]:
    # Bad bytes become lone surrogates, so that they can be reported with their line's number.
    text = io.TextIOWrapper(file, sniff(file.peek(4)), errors="surrogateescape")
    for number in count(1):
        try:
            line = text.readline(MAX_LINE + 1)
            if len(line.removesuffix("\n").encode()) > MAX_LINE:
                raise BadBackup(number, "it is over 1 MB, which no game is")
            if not line:
                return
            if line := line.lstrip("\ufeff").strip():
                yield number, json.loads(line)
        except UnicodeError:
            raise BadBackup(number, "it is neither UTF-8 nor UTF-16 text") from None
        except json.JSONDecodeError as error:
            raise BadBackup(number, f"it is not JSON ({error.msg}, column {error.colno})") from None
        except (ValueError, RecursionError):
            raise BadBackup(number, "it holds a number too long or a list too deep for any game") from None
