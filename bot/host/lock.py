"""The lock that gives a SQLite file, and its copies, to one process: the bot, a restore or an import.

It is a file beside the database, since a lock on that would not guard another file that is renamed over it.
"""

import asyncio
import logging
import os
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from bot.store.db import own_copies
from bot.store.db.copies import Copies
from bot.store.db.driver import Unavailable
from bot.store.db.sqlite import check_place

log = logging.getLogger(__name__)

IF_SUSPENDED = "If that is a bot that you suspended with Ctrl+Z, type fg in its terminal."


@asynccontextmanager
async def waiting_for_the_lock(copies: Copies) -> AsyncIterator[None]:
    """Hold the lock. Some hosts start a new bot before they stop the old, so this waits for it."""
    lock = _lock_of(copies)
    if not _take(lock, copies):
        log.warning("%s, so this one waits. %s Several processes need PostgreSQL.", _in_use(copies), IF_SUSPENDED)
        while not _take(lock, copies):  # noqa: ASYNC110 (nothing tells of it)
            await asyncio.sleep(0.5)
    with _held(lock, copies):
        yield


@contextmanager
def holding_the_lock(copies: Copies) -> Iterator[None]:
    lock = _lock_of(copies)
    if not _take(lock, copies):
        sys.exit(f"{_in_use(copies)}. Stop that first. Nothing was changed.")
    with _held(lock, copies):
        yield


def who_holds(copies: Copies) -> str | None:
    """Say which process is using the database, if any is."""
    lock = _lock_of(copies)
    if Path(lock.lock_file).exists() and not _take(lock, copies):
        return _in_use(copies)
    lock.release()
    return None


@contextmanager
def _held(lock: FileLock, copies: Copies) -> Iterator[None]:
    try:
        with suppress(OSError):  # Windows lets nobody else write to a locked file, or read it.
            Path(lock.lock_file).write_text(str(os.getpid()), encoding="ascii")
        copies.give_to_owner(Path(lock.lock_file))
        own_copies.take_over(copies)
        yield
    finally:
        lock.release()


def _lock_of(copies: Copies) -> FileLock:
    return FileLock(f"{copies.database.resolve()}.lock", mode=0o600)


def _in_use(copies: Copies) -> str:
    holder = "Another process"
    with suppress(OSError, ValueError):
        holder = f"Process {int(Path(_lock_of(copies).lock_file).read_bytes())}"
    return f"{holder} is using {copies.database}"


def _take(lock: FileLock, copies: Copies) -> bool:
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return False
    except OSError as error:
        check_place(copies.database)  # It names the cause, if that is the database's too.
        if isinstance(error, PermissionError):
            raise Unavailable(
                f"The database's lock, {lock.lock_file}, is another user's. Stop any bot of theirs, and delete it."
            ) from None
        raise Unavailable(
            f"The database {copies.database} cannot be locked ({error.strerror}), as happens on a network drive. "
            "Point DATABASE_URL at a file on a local disk, or at PostgreSQL."
        ) from None
    return True
