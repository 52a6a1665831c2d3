"""`terningbowling restore`: lists the copies, or puts one in place.

It deletes nothing, and can be cut off at any point and run again. The file that is given is only read. It is made into
a checked database beside the old one, the old one is copied aside and made one whole file, and only then does the new
one take its name.
"""

import asyncio
import gzip
import hashlib
import io
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import BinaryIO

from bot.host import transfer
from bot.host.lock import holding_the_lock
from bot.rounds import removing
from bot.store import deletions, rounds
from bot.store.db import own_copies
from bot.store.db.copies import (
    SIGNATURE,
    Copies,
    changed_on,
    format_of,
    games_in,
    is_part_of,
    make_sound,
    with_its_files,
)
from bot.store.db.database import open_database
from bot.store.db.driver import Unavailable
from bot.store.db.migrate import NEWEST
from bot.store.db.whole_file import rename, sync
from bot.store.export.files import BAD_GZIP, unpacked_if_gzip
from bot.store.export.merge import BadExport

_SQLITES_LOCKS = (512, 2**30)
"""How many bytes of a database SQLite locks, and from where."""
_UNCHANGED = "Nothing was changed."


def restore(copies: Copies | None, name: str | None) -> None:
    if copies is None:
        sys.exit(
            "This bot uses PostgreSQL, of which it keeps no copies. Use your provider's backups, or read an export "
            "into an empty database with `terningbowling import FILE`."
        )
    if name is None:
        _list(copies)
        return
    database = copies.database.resolve()
    given = _find(copies, name)
    try:
        with holding_the_lock(copies), own_copies.unfinished(copies, database.parent) as staged:
            _stage(given, staged, copies)
            games = games_in(staged)
            with _held(database) as old:
                if old and _is_the_same(old, database, staged):
                    print(f"{given.name} is already the database at {database}. {_UNCHANGED}")
                    return
                aside = _put_aside(old, database, changed_on(staged), copies)
                _swap(old, database, staged)
    except OSError as error:
        sys.exit(f"The restore stopped: {error}. Your data is whole. Put that right, and run this again.")
    print(f"{given.name} is now the database at {database}. Games in it: {games}.")
    if aside is not None:
        quoted = f'"{aside.name}"' if " " in aside.name else aside.name
        print(f"The old database is kept as {aside}. To undo this, run:\n    terningbowling restore {quoted}")
    if (version := format_of(database)) == NEWEST:
        print("Start the bot.")
    else:
        print(
            f"An older release wrote this, in format {version}. Starting this release upgrades it again. "
            "To go back to the older one, install that before you start the bot: it uses the file as it is."
        )


def _listed(copies: Copies) -> list[tuple[date, Path]]:
    """List all that is named like a copy, and any other database in the copies' folder, oldest first."""
    found = {
        file: changed_on(file)
        for file in copies.files()
        if file.parent == copies.folder and file.suffix == ".db" and file.is_file()
    }
    found |= {copy.file: copy.day for copy in copies.look_alikes()}
    return sorted((day, file) for file, day in found.items() if file != copies.database)


def _list(copies: Copies) -> None:
    listed = _listed(copies)
    for day, file in listed:
        games = games_in(file)
        held = "unreadable" if games is None else "1 game" if games == 1 else f"{games} games"
        print(f"{day}  {held:>12}  {file.name}")
    if listed:
        print("To put one in place, stop the bot and run: terningbowling restore FILE")
    else:
        print(f"There are no copies in {copies.folders[0]}. Run this in the bot's folder, or give it any backup.")


def _find(copies: Copies, name: str) -> Path:
    given = Path(name)
    if name == "-":
        return given
    if not given.exists():
        given = next((file for _, file in _listed(copies) if file.name == name), given)
    if not given.is_file():
        sys.exit(f"There is no file {name}. `terningbowling restore` lists the copies. {_UNCHANGED}")
    if is_part_of(copies.database, given):
        sys.exit(f"{name} is the database itself. `terningbowling restore` lists the copies. {_UNCHANGED}")
    return given


@contextmanager
def _held(database: Path) -> Iterator[io.BufferedRandom | None]:
    """Open the old database, locked against any other program. SQLite is not asked, since it would write to it."""
    if not database.exists():
        yield None
        return
    try:
        if sys.platform == "win32":
            database.rename(database)  # Windows refuses this while anything has the file open.
        old = database.open("r+b")
    except PermissionError as error:
        sys.exit(
            f"{database} cannot be replaced ({error.strerror}). Stop the bot, and run this as its user. {_UNCHANGED}"
        )
    with old:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.lockf(old, fcntl.LOCK_EX | fcntl.LOCK_NB, *_SQLITES_LOCKS)
            except (BlockingIOError, PermissionError):
                sys.exit(f"The bot, or another program, has {database} open. Stop that first. {_UNCHANGED}")
        yield old


def _stage(given: Path, staged: Path, copies: Copies) -> None:
    try:
        with transfer.opened(str(given)) as file:
            start = file.peek(4096)
            if _is_a_database(start):
                _copy(unpacked_if_gzip(file), staged)
                for source, target in zip(with_its_files(given), with_its_files(staged), strict=True):
                    if source.name.endswith(("-wal", "-journal")) and source.is_file():  # It has the newest moves.
                        shutil.copyfile(source, target)
            else:
                asyncio.run(transfer.read(staged, file, copies))
        with closing(sqlite3.connect(staged)) as copy:
            make_sound(copy)
        asyncio.run(_check_and_forget(staged, copies))
    except (BadExport, sqlite3.Error, Unavailable, *BAD_GZIP) as error:
        cause = str(error).removesuffix(" Nothing was imported.").replace(str(staged), given.name).rstrip(".")
        sys.exit(f"{given.name} cannot be restored. {cause[:1].upper()}{cause[1:]}. {_UNCHANGED}")
    sync(staged)
    copies.give_to_owner(staged)


def _is_a_database(start: bytes) -> bool:
    with suppress(*BAD_GZIP):
        return unpacked_if_gzip(io.BufferedReader(io.BytesIO(start))).read(len(SIGNATURE)) == SIGNATURE
    return False


async def _check_and_forget(staged: Path, copies: Copies) -> None:
    """Refuse what this release cannot use, and pass on the deletions of the database that is being replaced.

    An older release's file is not migrated, so that the host can go back. Its deletions wait for the next start.
    """
    if games_in(staged) is None:
        raise sqlite3.DatabaseError("it is a database, but not one of Terningbowling's")
    async with open_database(staged, migrating=False, copies=copies) as database:
        await deletions.join_with_file(database, deletions.recorded_in(copies.database))
        if format_of(staged) == NEWEST:
            await rounds.note_restore(database)
            await removing.forget_again(database)


def _is_the_same(old: io.BufferedRandom, database: Path, staged: Path) -> bool:
    """Compare through the handle that has the lock, since closing a second one would drop that."""
    if any(each.exists() for each in with_its_files(database)[1:]):
        return False
    with staged.open("rb") as new:
        is_the_same = hashlib.file_digest(old, "sha256").digest() == hashlib.file_digest(new, "sha256").digest()
    old.seek(0)
    return is_the_same


def _put_aside(old: BinaryIO | None, database: Path, today: date, copies: Copies) -> Path | None:
    """Copy the old database and its logs byte for byte, since it may be damaged."""
    if not any(each.exists() for each in with_its_files(database)):
        return None
    with own_copies.unfinished(copies, copies.usable_folder()) as made:
        for source, target in zip(with_its_files(database)[1:], with_its_files(made)[1:], strict=True):
            if source.exists():
                with source.open("rb") as file:
                    _copy(file, target)
        if old is None:
            made.unlink()
        else:
            _copy(old, made)
        aside = own_copies.keep(copies, made, copies.names(today, "before-restore"))
    return aside if old else None


def _swap(old: BinaryIO | None, database: Path, staged: Path) -> None:
    """Put the new file in place. The old one's log would corrupt it, so SQLite first moves that into the old file."""
    if old is not None:
        old.close()
        with suppress(sqlite3.Error), closing(sqlite3.connect(database)) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")
    for log in with_its_files(database)[1:]:
        log.unlink(missing_ok=True)
    rename(staged, database)


def _copy(source: BinaryIO | gzip.GzipFile, target: Path) -> None:
    target.touch(0o600)
    with target.open("wb") as file:
        shutil.copyfileobj(source, file)
