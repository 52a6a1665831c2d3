"""Looks after a SQLite file while the bot runs: a copy a day, and a rescue if the file is taken from under it."""

import asyncio
import logging
import os
import secrets
import sqlite3
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from datetime import UTC, date, datetime
from pathlib import Path

import discord

from bot.discord_io.time import Time
from bot.store.db import copies
from bot.store.db.copies import Daily
from bot.store.db.database import Database
from bot.store.db.driver import Unavailable
from bot.store.db.sqlite import identity

log = logging.getLogger(__name__)

_KEPT = 7
_COPY_EVERY = 60 * 60
_WATCH_EVERY = 1


@asynccontextmanager
async def looking_after(database: Database, path: Path, folder: Path | None, time: Time) -> AsyncIterator[None]:
    """Copy the database daily. If its file goes, end the block, save what the bot has, and raise Unavailable."""
    playing = asyncio.current_task()
    mark = await _mark_of(database)
    assert playing is not None
    watch = await asyncio.to_thread(_Watch, path, mark)

    async def keep_watch() -> None:
        while not watch.has_gone():  # noqa: ASYNC110 (nothing portable tells of it)
            await asyncio.sleep(_WATCH_EVERY)
        playing.cancel()

    async def keep_copying(folder: Path) -> None:
        _tell_of_others(path, folder, mark)
        while not time.has_been_read:  # noqa: ASYNC110
            await asyncio.sleep(0.2)
        while True:
            await asyncio.to_thread(_copy_for_today, path, folder, mark, datetime.fromtimestamp(time.now(), UTC).date())
            await asyncio.sleep(_COPY_EVERY)

    tasks = [asyncio.create_task(each) for each in (keep_watch(), *([keep_copying(folder)] if folder else []))]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        has_gone = watch.has_gone()
        await database.close()
        with closing(watch):
            if has_gone:
                raise Unavailable(
                    f"The database {path} was moved, deleted or replaced while the bot ran, so the bot has stopped. "
                    + await asyncio.to_thread(watch.rescue, folder or path.parent)
                )


def _copy_for_today(path: Path, folder: Path, mark: int, day: date) -> None:
    """Make today's copy, unless there is one or nothing to copy. A failure only warns."""
    today = Daily(str(day), path.stem, mark)
    try:
        ours = [each for each in copies.dailies(folder) if each[1:] == today[1:]]
        for unfinished in folder.glob(f"*-{mark:08x}.db.*part"):  # After a kill.
            unfinished.unlink()
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True, isolation_level=None)) as source:
            if today in ours or not source.execute("SELECT 1 FROM games LIMIT 1").fetchall():
                return
            if not copies.has_room(path, folder):
                raise OSError("its disk is short of room")
            copies.write(source, folder / today.name)
        for old in ours[: max(len(ours) + 1 - _KEPT, 0)]:
            (folder / old.name).unlink()
    except (OSError, sqlite3.Error) as error:
        log.warning("Today's copy of the database could not be kept in %s (%s). Play goes on.", folder, error)


class _Watch:
    """Holds the file open, so that it can still be read when it has lost its name. Windows lets nobody take that."""

    def __init__(self, path: Path, mark: int) -> None:
        self._path = path
        self._connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        self._connection.execute("PRAGMA wal_checkpoint").fetchall()
        self._file = path.open("rb", buffering=0)  # It stays open: closing it would drop this process's locks.
        self._first = self._identities()
        header = self._header()
        self._own_headers = header, header[:-4] + mark.to_bytes(4)  # A new mark may so far be only in the log.

    def has_gone(self) -> bool:
        if self._header() not in self._own_headers and identity(self._path) == self._first[0]:
            self._abandon()
        return self._identities() != self._first

    def rescue(self, folder: Path) -> str:
        """Save what the open file holds, and say what became of it."""
        try:
            for place in (folder, Path(tempfile.gettempdir())):
                with suppress(OSError, sqlite3.Error):
                    saved = copies.free_name(self._path, place, _today(), "rescued")
                    copies.write(self._connection, saved)
                    return f"What it had is saved as {saved}, which `terningbowling restore` puts back."
            return "What it had could not be saved. `terningbowling restore` lists the earlier copies."
        finally:
            with suppress(sqlite3.Error):  # Our log would corrupt a file that has taken the name.
                self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

    def close(self) -> None:
        self._connection.close()
        self._file.close()

    def _abandon(self) -> None:
        """Exit at once: another file's bytes are in ours, and closing it would write our log into them."""
        for beside in copies.with_its_files(self._path)[1:]:
            with suppress(OSError):
                beside.replace(beside.with_name(f"{beside.name}.aside"))
        log.critical(
            "The database %s was written over while the bot ran, so the bot has stopped. Run `terningbowling doctor`. "
            "`terningbowling restore` lists the copies.",
            self._path,
        )
        os._exit(1)

    def _identities(self) -> list[object]:
        return list(map(identity, copies.with_its_files(self._path)[:2]))

    def _header(self) -> bytes:
        """Read the parts that play never changes: the page size, the kind of log, and the mark."""
        self._file.seek(0)
        header = self._file.read(64)
        return header[:20] + header[60:]


async def _mark_of(database: Database) -> int:
    async with database.writer.transaction(writing=True) as connection:
        ((mark,),) = await connection.fetch("PRAGMA user_version")
        if mark <= 0:
            await connection.fetch(f"PRAGMA user_version = {(mark := 1 + secrets.randbelow(2**31 - 1))}")
    return int(mark)


def _tell_of_others(path: Path, folder: Path, mark: int) -> None:
    """Point out copies of another database, since the bot may have started on an empty file."""
    if others := [each for each in copies.dailies(folder) if each[1:] != (path.stem, mark)]:
        log.warning(
            "%s has copies of another database, of which the newest is %s. If games are missing, stop the bot and run "
            "`terningbowling restore`. If not, delete those copies: the bot never does.",
            folder,
            others[-1].name,
        )


def _today() -> date:
    return discord.utils.utcnow().date()
