"""Export and import of the whole database as JSON Lines. Both stream, and an import is all or nothing."""

import gzip
import io
import json
import zlib
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterator
from contextlib import suppress
from itertools import count
from typing import NamedTuple

import msgspec

from bot.model.round import Round
from bot.model.table import Status
from bot.store import outbox, pages, rows, servers
from bot.store.db import copies
from bot.store.db.database import Database
from bot.store.db.driver import Connection, NamedRow
from bot.store.export import convert
from bot.store.export.format import BadLine, DeletionLine, EndLine, GameLine, Line, StartLine
from bot.store.export.merge import BadExport, Merger
from bot.store.export.parsing import parse
from bot.store.rows import IS_OPEN, Damaged

MAX_LINE = 1_000_000
_TAR = b"ustar"
_ZIP = b"PK\x03\x04"
_GZIP = b"\x1f\x8b"
BAD_GZIP = (gzip.BadGzipFile, EOFError, zlib.error)
_DAMAGED_GZIP = "the file is packed with gzip, and is damaged or cut off here"


class IncompleteExport(Exception):
    """An export has been written, whole but for the games named in the text."""

    has_open_games = True
    """Among those. The bot closes one when it meets it, and a game that is over can stay damaged for ever."""


class Outcome(NamedTuple):
    counts: Counter[str]
    """Of the games that were `added`, `updated` (further on in the file) and `kept`."""
    unranked: list[Round]
    is_unmarked: bool
    """The file has no start or end line, so nothing shows whether it is whole."""


async def export(database: Database) -> AsyncGenerator[str, None]:
    """Write the state at one moment, even while the bot plays on, in ASCII so that no shell can garble it.

    If it had to pass over damaged games, it raises IncompleteExport after its last line.
    """
    damage = []
    has_open_games = False
    written = 1
    async with database.reporter.transaction(writing=False) as connection:
        yield _as_text(StartLine())
        async for line in _lines(connection):
            if isinstance(line, Damaged):
                damage.append(f"{line} It is left out.")
                has_open_games |= bool(
                    await connection.fetch(f"SELECT 1 FROM games WHERE id = $1 AND {IS_OPEN}", (line.game_id,))
                )
            else:
                written += 1
                yield _as_text(line)
        yield _as_text(EndLine(lines=written + 1))
    if damage:
        incomplete = IncompleteExport("\n".join([*damage, "The export holds everything else, and can be imported."]))
        incomplete.has_open_games = has_open_games
        raise incomplete


def has_games(file: io.BufferedReader) -> bool:
    with suppress(BadExport):
        return any(isinstance(value, dict) and value.get("type") == "game" for _, value in _parsed(file))
    return False


async def line_count(database: Database) -> int:
    total = 2
    async with database.reporter.borrowed() as connection:
        for table in {"deletions", "servers", "unclaimed_wins", "rounds", "games"} & await connection.table_names():
            total += (await connection.fetch(f"SELECT count(*) FROM {table}"))[0][0]
    return total


async def import_file(
    database: Database,
    file: io.BufferedReader,
    on_line: Callable[[], object] | None = None,
) -> Outcome:
    """Import a file. Deletions are left pending, and a round whose cards have changed is left to be ranked again."""
    async with database.writer.transaction(writing=True) as connection:
        merger = Merger(connection)
        frame = _Frame()
        for number, value in _parsed(file):
            try:
                line = parse(value)
                frame.count(number, line)
                await merger.add(number, line)
            except BadLine as error:
                raise BadExport(number, error) from None
            if on_line:
                on_line()
        frame.check_ended()
        await merger.finish()
    async with database.writer.borrowed() as connection:
        await connection.analyse()
    return Outcome(merger.counts, merger.unranked, is_unmarked=frame.has_loose_lines)


class _Frame:
    """Follows the start and end lines, which show that a file is whole. Several exports may follow each other."""

    def __init__(self) -> None:
        self.has_loose_lines = False
        self._since_start: int | None = None
        self._last_number = 0

    def count(self, number: int, line: Line) -> None:
        self._last_number = number
        if isinstance(line, StartLine):
            if self._since_start is not None:
                raise BadLine("a new export starts here, so the one before it was cut off")
            self._since_start = 0
        if self._since_start is None:
            if isinstance(line, EndLine):
                raise BadLine("an export ends here that never started, so the file has lost its beginning")
            self.has_loose_lines = True
            return
        self._since_start += 1
        if isinstance(line, EndLine):
            if line.lines != self._since_start:
                raise BadLine(
                    f"the export had {line.lines} lines, and has {self._since_start}. "
                    f'If you changed that on purpose, set "lines" here to {self._since_start}'
                )
            self._since_start = None

    def check_ended(self) -> None:
        if not self._last_number:
            raise BadExport(1, "the file is empty, so the export that made it failed")
        if self._since_start is not None:
            raise BadExport(self._last_number, "the file stops here without its end line, so it was cut off")


def _as_text(line: Line) -> str:
    return json.dumps(msgspec.to_builtins(line))


async def _lines(connection: Connection) -> AsyncIterator[Line | Damaged]:
    """Read a database of any release, without migrating it."""
    tables = await connection.table_names()
    if "servers" not in tables:
        return
    if "deletions" in tables:
        for digest, deleted_at in await connection.fetch("SELECT digest, deleted_at FROM deletions ORDER BY digest"):
            yield DeletionLine(digest=digest, deleted_at=deleted_at)
    async for row in _in_pages(connection, "servers", "guild_id"):
        yield convert.server_line(servers.to_server(row))
    if "unclaimed_wins" in tables:
        unclaimed = "SELECT guild_id, counts_as, month, wins FROM unclaimed_wins ORDER BY 1, 2, 3"
        for month in await connection.fetch(unclaimed):
            yield convert.unclaimed_line(*month)
    if "rounds" in tables:
        async for row in _in_pages(connection, "rounds", "id"):
            yield convert.round_line(rows.read(Round, {"is_told": row["is_settled"]} | row))
    last_id = -1
    while page := await pages.of_everyone(connection, last_id):
        last_id = page[-1].id
        pings = await outbox.pings_between(connection, page[0].id, last_id) if "outbox" in tables else {}
        for stored in page:
            try:
                line = convert.game_line(stored.table(), stored.results, pings.get(stored.id, ()))
            except Damaged as damage:
                yield damage
                continue
            yield line if "outbox" in tables else _as_before_format_5(line, stored)


def _as_before_format_5(line: GameLine, stored: pages.Stored) -> GameLine:
    """Complete a line from a database that has its pings in columns, and in which a no-show could win."""
    line.no_shows_can_win = line.status in (Status.FINISHED, Status.CLOSED)
    line.ping_due = bool(stored.game.get("ping_due"))
    line.reminder_id = convert.as_id(stored.game["reminder_id"])
    for player, seat in zip(line.players, stored.seats, strict=True):
        player.notice_id = convert.as_id(seat.get("notice_id"))
    return line


async def _in_pages(connection: Connection, table: str, key: str) -> AsyncIterator[NamedRow]:
    last = -1
    sql = f"SELECT * FROM {table} WHERE {key} > $1 ORDER BY {key} LIMIT {pages.PAGE}"
    while page := await connection.named_rows(sql, [last]):
        for row in page:
            yield row
        last = page[-1][key]


def unpacked_if_gzip(file: io.BufferedReader) -> io.BufferedReader | gzip.GzipFile:
    return gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP) else file


def _parsed(file: io.BufferedReader) -> Iterator[tuple[int, object]]:
    unpacked = unpacked_if_gzip(file)
    try:
        if unpacked.peek(16).startswith(copies.SIGNATURE):
            raise BadExport(1, "this is no export, but a database. `terningbowling restore` puts one in place")
        if unpacked.peek(4).startswith(_ZIP) or unpacked.peek(512)[257:].startswith(_TAR):
            raise BadExport(1, "this is no export, but a zip or tar archive. Unpack it first")
        # Bad bytes become lone surrogates, so that they can be reported with their line's number.
        text = io.TextIOWrapper(unpacked, json.detect_encoding(unpacked.peek(4)), errors="surrogateescape")
    except BAD_GZIP as error:
        raise BadExport(1, _DAMAGED_GZIP) from error
    blank = 0
    for number in count(1):
        try:
            line = text.readline(MAX_LINE + 1)
            if len(line.removesuffix("\n").encode()) > MAX_LINE:
                raise BadExport(number, "it is over 1 MB, which no game is")
            if not line:
                return
            stripped = line.lstrip("\ufeff").strip()
            blank = 0 if stripped else blank + len(line)
            if blank > MAX_LINE:
                raise BadExport(number, "over 1 MB of blank lines lead up to it, which no export has")
            if stripped:
                yield number, json.loads(stripped)
        except BAD_GZIP as error:
            raise BadExport(number, _DAMAGED_GZIP) from error
        except UnicodeError:
            raise BadExport(number, "it is neither UTF-8 nor UTF-16 text") from None
        except json.JSONDecodeError as error:
            cut = "" if line.endswith("\n") else ". The file ends here, so it may have been cut off"
            raise BadExport(number, f"it is not JSON ({error.msg}, column {error.colno}){cut}") from None
        except (ValueError, RecursionError):
            raise BadExport(number, "it holds a number too long or a list too deep for any game") from None
