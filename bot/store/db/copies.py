"""Copies of a SQLite database: making one, naming it, and finding them all again. Everything here blocks."""

import os
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bot.store.db.whole_file import whole_file

_BESIDE = ("-wal", "-shm", "-journal")
"""What SQLite adds to a database's name for the files that belong to it."""
SIGNATURE = b"SQLite format 3\0"
_ROOM_TO_PLAY = 50_000_000
_PAGES_AT_ONCE = 1000
_DAILY = re.compile(r"(?P<stem>.*)-(?P<day>\d{4}-[01]\d-[0-3]\d)-(?P<mark>[0-9a-f]{8})\.db")


class Daily(NamedTuple):
    """A copy of one day. `mark` is a random number that a database keeps for life, and tells it from any other."""

    day: str
    stem: str
    mark: int

    @property
    def name(self) -> str:
        return f"{self.stem}-{self.day}-{self.mark:08x}.db"


def write(source: sqlite3.Connection, target: Path) -> None:
    """Copy a database. The copy gets its name only once it is whole and has passed SQLite's check."""
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        source.execute("BEGIN")  # One moment's state, whatever is played meanwhile.
        source.execute("SELECT count(*) FROM sqlite_master")
        with (
            whole_file(target) as unfinished,
            unfinished.open("r+b") as file,
            closing(sqlite3.connect(unfinished)) as copy,
        ):
            copy.execute("PRAGMA journal_mode = OFF")
            # A little at a time, since a move's own sync waits for whatever the disk is behind with.
            source.backup(copy, pages=_PAGES_AT_ONCE, progress=lambda *_: os.fsync(file.fileno()))
            source.rollback()
            make_sound(copy)
    finally:
        source.rollback()


def make_sound(copy: sqlite3.Connection) -> None:
    """Make it one file with no log beside it, and raise unless it passes SQLite's check."""
    copy.execute("PRAGMA journal_mode = DELETE")
    if (found := copy.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise sqlite3.DatabaseError(f"SQLite's check finds damage: {found.splitlines()[-1]}")


def has_room(database: Path, folder: Path) -> bool:
    needed = sum(each.stat().st_size for each in with_its_files(database) if each.exists()) + _ROOM_TO_PLAY
    return shutil.disk_usage(next(each for each in (folder, *folder.parents) if each.exists())).free >= needed


def with_its_files(database: Path) -> list[Path]:
    return [database.with_name(database.name + ending) for ending in ("", *_BESIDE)]


def free_name(database: Path, folder: Path, day: date, why: str) -> Path:
    """Find a name that no copy has."""
    names = (folder / f"{database.stem}-{day}-{why}-{number}.db" for number in count(1))
    return next(name for name in names if not any(each.exists() for each in with_its_files(name)))


def dailies(folder: Path) -> list[Daily]:
    """List a folder's daily copies, oldest first."""
    found = (_DAILY.fullmatch(file.name) for file in folder.glob("*.db"))
    return sorted(Daily(each["day"], each["stem"], int(each["mark"], 16)) for each in found if each)


def all_of(database: Path, folder: Path | None) -> list[tuple[str, Path]]:
    """List every copy with its date, oldest first: daily ones, of any database, and those made for a reason."""
    own = re.compile(rf"{re.escape(database.stem)}(-.*-(rescued|before-restore)-\d+\.db|.*\.before-migration-[\d-]+)")
    files = {file for file in database.parent.glob("*") if own.fullmatch(file.name) or _DAILY.fullmatch(file.name)}
    files.update(folder.glob("*.db") if folder else ())
    return sorted((_day_of(file), file) for file in files - {database} if file.is_file())


def games_in(file: Path) -> int | None:
    """Count a file's games without changing it, or give None if it cannot be read."""
    how = "mode=ro" if with_its_files(file)[1].exists() else "immutable=1"
    try:
        with closing(sqlite3.connect(f"{file.absolute().as_uri()}?{how}", uri=True)) as copy:
            return int(copy.execute("SELECT count(*) FROM games").fetchone()[0])
    except sqlite3.Error:
        return None


def _day_of(file: Path) -> str:
    named = re.search(r"\d{4}-\d\d-\d\d", file.name)
    return named[0] if named else str(datetime.fromtimestamp(file.stat().st_mtime, UTC).date())
