"""What keeps a start from losing games: a disk that will be wiped, a database that has gone, and a second writer."""

import asyncio
import logging
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.config import Settings
from bot.store.db.copies import Copies, has_tables
from bot.store.db.driver import Unavailable
from bot.store.db.sqlite import check_place

log = logging.getLogger(__name__)


def check_start(settings: Settings) -> None:
    """Raise Unavailable if a bot that started now would lose games, or play on without those that it had."""
    if settings.copies is None:
        return
    database = settings.copies.database
    if settings.wiped_by:
        raise Unavailable(
            f"{settings.wiped_by} wipes the disk that {database} is on, and every game with it. "
            "Point DATABASE_URL at PostgreSQL, or at a file on a volume."
        )
    copies = [] if has_tables(database) else settings.copies.made_by_the_bot()
    if copies:
        raise Unavailable(
            f"There is no database at {database}, but there are copies of it. To go on from the newest, run "
            f"`terningbowling restore {copies[-1].file.name}`, or put a copy of {copies[-1].file} in its place.\n"
            "To start afresh, give DATABASE_URL another file name."
        )


@asynccontextmanager
async def waiting_for_the_lock(copies: Copies) -> AsyncIterator[None]:
    """Hold a SQLite file's lock. Some hosts start a new bot before they stop the old, so this waits for it."""
    lock = _lock_of(copies)
    if not _take(lock, copies):
        log.warning(
            "Another bot, a restore or an import is using %s, so this one waits. Several processes need PostgreSQL.",
            copies.database,
        )
        while not _take(lock, copies):  # noqa: ASYNC110 (nothing tells of it)
            await asyncio.sleep(0.5)
    try:
        yield
    finally:
        lock.release()


@contextmanager
def holding_the_lock(copies: Copies) -> Iterator[None]:
    lock = _lock_of(copies)
    if not _take(lock, copies):
        sys.exit(
            f"The bot, or a restore or an import, is using {copies.database}. Stop that first. Nothing was changed."
        )
    try:
        yield
    finally:
        lock.release()


def _lock_of(copies: Copies) -> FileLock:
    """Make a lock beside the file, since one on it would not guard another file that is renamed over it."""
    return FileLock(f"{copies.database.resolve()}.lock", mode=0o600)


def _take(lock: FileLock, copies: Copies) -> bool:
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return False
    except OSError:
        check_place(copies.database)  # It names the cause, if it can.
        raise
    copies.give_to_owner(Path(lock.lock_file))
    return True
