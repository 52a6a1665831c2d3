"""`terningbowling restore`: lists the copies, or puts one in place.

It deletes nothing, and can be cut off at any point and run again. The file that is given is only read. It is made into
a checked database beside the old one, the old one is copied aside, and only then does the new one take its name.
"""

import asyncio
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

from bot.host import transfer
from bot.store.db import copies
from bot.store.db.database import open_database
from bot.store.db.driver import Unavailable
from bot.store.db.whole_file import rename, whole_file
from bot.store.export.merge import BadExport

_SQLITES_LOCKS = (512, 2**30)
"""How many bytes of a database SQLite locks, and from where."""
_UNCHANGED = "Nothing was changed."


def restore(location: Path | str, folder: Path | None, name: str | None) -> None:
    if not isinstance(location, Path):
        sys.exit(
            "This bot uses PostgreSQL, of which it keeps no copies. Use your provider's backups, or read an export "
            "into an empty database with `terningbowling import FILE`."
        )
    if name is None:
        _list(location, folder)
        return
    found = {file.name: file for _, file in copies.all_of(location, folder)}
    given = Path(name) if name == "-" or Path(name).exists() else found.get(name, Path(name))
    location = location.resolve()
    if name != "-" and not given.is_file():
        sys.exit(f"There is no file {name}. `terningbowling restore` lists the copies. {_UNCHANGED}")
    if any(given.exists() and each.exists() and given.samefile(each) for each in copies.with_its_files(location)):
        sys.exit(f"{name} is the database itself. `terningbowling restore` lists the copies. {_UNCHANGED}")
    staged = location.with_name(f"{location.name}.restoring")
    try:
        with _held(location) as old:
            _stage(given, staged, location.stat().st_mode if old else 0o600)
            games = copies.games_in(staged)
            aside = _put_aside(location, old, folder or location.parent)
            for beside in copies.with_its_files(location)[1:]:
                beside.unlink(missing_ok=True)
            if old and sys.platform == "win32":
                old.close()
            rename(staged, location)
    except OSError as error:
        sys.exit(f"The restore stopped: {error}. Your data is whole. Put that right, and run this again.")
    finally:
        _clear(staged)
    print(f"{given.name} is now the database at {location}. Games in it: {games}.")
    if aside is not None:
        print(
            f"The old database is kept as {aside}. To undo this, run:\n    terningbowling restore {_quoted(aside.name)}"
        )
    print("Whoever has deleted their data since it was made is back in it, and has to delete it again.")
    print("Start the bot.")


def _list(location: Path, folder: Path | None) -> None:
    if not (found := copies.all_of(location, folder)):
        print(
            f"There are no copies in {folder or location.parent}. Run this in the bot's folder, or give it any backup."
        )
        return
    for day, file in found:
        games = copies.games_in(file)
        held = "unreadable" if games is None else "1 game" if games == 1 else f"{games} games"
        print(f"{day}  {held:>12}  {file.name}")
    print("To put one in place, stop the bot and run: terningbowling restore FILE")


@contextmanager
def _held(location: Path) -> Iterator[BinaryIO | None]:
    """Open the old database, locked against any bot. SQLite is not asked, since it would write to it."""
    location.parent.mkdir(parents=True, exist_ok=True)
    if not location.exists():
        yield None
        return
    try:
        if sys.platform == "win32":
            location.rename(location)  # Windows refuses this while anything has the file open.
        old = location.open("r+b")
    except PermissionError as error:
        sys.exit(
            f"{location} cannot be replaced ({error.strerror}). Stop the bot, and run this as its user. {_UNCHANGED}"
        )
    with old:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.lockf(old, fcntl.LOCK_EX | fcntl.LOCK_NB, *_SQLITES_LOCKS)
            except (BlockingIOError, PermissionError):
                sys.exit(f"The bot, or another program, has {location} open. Stop that first. {_UNCHANGED}")
        yield old


def _stage(given: Path, staged: Path, mode: int) -> None:
    _clear(staged)
    staged.touch(mode & 0o777 | 0o600)
    try:
        with transfer.opened(str(given)) as file:
            if not file.peek(len(copies.SIGNATURE)).startswith(copies.SIGNATURE):
                asyncio.run(transfer.read(staged, file))
            else:
                _copy(file, staged)
                for source, target in zip(*map(copies.with_its_files, (given, staged)), strict=True):
                    if source.name.endswith(("-wal", "-journal")) and source.is_file():  # It has the newest moves.
                        shutil.copyfile(source, target)
        with closing(sqlite3.connect(staged)) as copy:
            copies.make_sound(copy)
        asyncio.run(_check_release(staged))
    except (BadExport, sqlite3.Error, Unavailable) as error:
        cause = str(error).removesuffix(" Nothing was imported.").replace(str(staged), given.name).rstrip(".")
        sys.exit(f"{given.name} cannot be restored. {cause[:1].upper()}{cause[1:]}. {_UNCHANGED}")


async def _check_release(staged: Path) -> None:
    if copies.games_in(staged) is None:
        raise sqlite3.DatabaseError("it is a database, but not one of Terningbowling's")
    async with open_database(staged, migrating=False):
        pass


def _put_aside(location: Path, old: BinaryIO | None, folder: Path) -> Path | None:
    """Copy the old database byte for byte, since it may be damaged."""
    aside = copies.free_name(location, folder, datetime.now(UTC).date(), "before-restore")
    pairs = zip(copies.with_its_files(location)[1:], copies.with_its_files(aside)[1:], strict=True)
    made = []
    try:
        for source, target in ((source, target) for source, target in pairs if source.exists()):
            made.append(target)
            with source.open("rb") as file:
                _copy(file, target)
        if old is not None:
            _copy(old, aside)  # Through the handle that has the lock: closing a second one would drop that.
    except OSError:
        for each in made:
            each.unlink(missing_ok=True)
        raise
    return aside if old else None


def _copy(source: BinaryIO, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with whole_file(target) as unfinished, unfinished.open("wb") as file:
        shutil.copyfileobj(source, file)


def _clear(staged: Path) -> None:
    for each in copies.with_its_files(staged):
        with suppress(OSError):
            each.unlink()


def _quoted(name: str) -> str:
    return f'"{name}"' if " " in name else name
