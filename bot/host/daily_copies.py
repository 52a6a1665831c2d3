"""Looks after a SQLite file while the bot runs: a copy a day, and a stop if the file is damaged or taken away."""

import asyncio
import logging
import sqlite3
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from datetime import UTC, date, datetime
from pathlib import Path

from bot.discord_io.time import Time
from bot.store.db import own_copies, sqlite
from bot.store.db.copies import HOW_TO_RESTORE, Copies, games_in, with_its_files, write
from bot.store.db.database import Database
from bot.store.db.driver import Corrupt, Unavailable
from bot.store.db.own_copies import DAYS_KEPT, Role

log = logging.getLogger(__name__)

_DAILIES_KEPT = 7
_COPY_EVERY = 60 * 60
_WATCH_EVERY = 1


@asynccontextmanager
async def looking_after(database: Database, copies: Copies, time: Time) -> AsyncIterator[None]:
    """Copy the database daily. If it is damaged, or its file goes, end the block and raise Unavailable."""
    playing = asyncio.current_task()
    assert playing is not None
    watch = await asyncio.to_thread(_Watch, copies.database)
    damage: Corrupt | None = None

    def today() -> date:
        return datetime.fromtimestamp(time.now(), UTC).date()

    async def keep_watch() -> None:
        while not (watch.has_gone() or damage or database.damage):  # noqa: ASYNC110 (nothing portable tells of it)
            await asyncio.sleep(_WATCH_EVERY)
        playing.cancel()

    async def keep_copying() -> None:
        nonlocal damage
        await time.has_been_read.wait()
        copied_on: set[date] = set()  # The list knows too, unless it cannot be written.
        while damage is None:
            damage = await asyncio.to_thread(_copy_for_today, copies, today(), watch.has_gone, copied_on)
            await asyncio.sleep(_COPY_EVERY)

    tasks = [asyncio.create_task(keep_watch()), asyncio.create_task(keep_copying())]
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
                    f"The database {copies.database} was moved, deleted or replaced, so the bot has stopped. "
                    + await asyncio.to_thread(watch.rescue, copies, today())
                )
        if damage := damage or database.damage:
            raise damage


def _copy_for_today(copies: Copies, today: date, has_gone: Callable[[], bool], copied_on: set[date]) -> Corrupt | None:
    """Make today's copy if one is needed, and remove those that have expired. Give the error if there is damage."""
    own_copies.bring_up_to_date(copies, today)
    made = own_copies.entries(copies)
    is_copied = today in copied_on or any(entry.role is Role.DAILY and entry.day == today for entry in made)
    uri = f"{copies.database.as_uri()}?mode=rw"
    try:
        with closing(sqlite3.connect(uri, uri=True, isolation_level=None)) as source:
            if has_gone():  # Reading another file of that name would spoil our log.
                return None
            has_games = bool(source.execute("SELECT 1 FROM games LIMIT 1").fetchall())
            if copies.folder and (has_games or made) and not is_copied:
                _copy(source, copies, today)
                copied_on.add(today)
        _remove_expired(copies, today, has_games)
    except Corrupt as damage:
        return damage
    except (OSError, sqlite3.Error) as error:
        if sqlite.is_damage(error):
            return Corrupt(sqlite.explained(copies.database, error))
        log.warning("Today's copy of the database could not be made (%s). It is tried again in an hour.", error)
    return None


def _copy(source: sqlite3.Connection, copies: Copies, today: date) -> None:
    folder = copies.usable_folder()
    if not copies.has_room(folder):
        raise OSError(f"{folder} is short of room")
    try:
        with own_copies.unfinished(copies, folder) as made:
            write(source, made)
            own_copies.keep(copies, made, copies.names(today), daily=today)
    except sqlite3.DatabaseError:
        if source.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:  # It is not the copy's own disk.
            raise Corrupt(
                f"The database {copies.database} is damaged, so the bot has stopped. {HOW_TO_RESTORE}"
            ) from None
        raise


def _remove_expired(copies: Copies, today: date, has_games: bool) -> None:
    """Keep the newest dailies, and other copies for a month. An empty database pushes out none that has games."""
    made = sorted((entry.day, entry) for entry in own_copies.entries(copies) if entry.day)
    dailies = [entry for day, entry in made if entry.role is Role.DAILY and day <= today]
    newest = dailies[-_DAILIES_KEPT:] if copies.folder else []
    for day, entry in made:
        if entry in newest:
            continue
        is_beside_them = entry in dailies and newest and entry.file.parent == newest[-1].file.parent
        is_pushed_out = is_beside_them and (has_games or not games_in(entry.file))
        if is_pushed_out or abs((today - day).days) > DAYS_KEPT:
            own_copies.remove(copies, entry)


class _Watch:
    """Holds the file open, so that it can still be read when it has lost its name. Windows lets nobody take that."""

    def __init__(self, path: Path) -> None:
        self._files = with_its_files(path.resolve())[:2]
        self._connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        try:
            self._connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
        except sqlite3.Error as error:
            self.close()
            raise sqlite.explained(path, error) from None
        self._identities = list(map(sqlite.identity, self._files))

    def has_gone(self) -> bool:
        return list(map(sqlite.identity, self._files)) != self._identities

    def rescue(self, copies: Copies, today: date) -> str:
        """Save what the open file holds, and say what became of it."""
        try:
            for each in (copies, copies._replace(folder=Path(tempfile.gettempdir()))):
                with suppress(OSError, sqlite3.Error), own_copies.unfinished(each, each.usable_folder()) as made:
                    write(self._connection, made)
                    saved = own_copies.keep(each, made, each.names(today, "rescued"))
                    return f"What it had is saved as {saved}, which `terningbowling restore` puts back."
            return "What it had could not be saved. `terningbowling restore` lists the earlier copies."
        finally:
            with suppress(sqlite3.Error):  # Our log would corrupt a file that has taken the name.
                self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

    def close(self) -> None:
        self._connection.close()
