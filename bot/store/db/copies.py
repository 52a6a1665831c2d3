"""Copies of a SQLite database: where they go, writing one, and finding what looks like one. Everything here blocks.

A name does not say whose a file is. Only `own_copies.py` knows that, so nothing here removes or changes a file.
"""

import os
import re
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, date, datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bot.store.db.driver import Row

SIGNATURE = b"SQLite format 3\0"
HOW_TO_RESTORE = "Run `terningbowling restore`, or with no shell, follow Backups in docs/hosting.md."
_BESIDE = ("-wal", "-shm", "-journal")
"""What SQLite adds to a database's name for the files that belong to it."""
_ROOM_TO_PLAY = 50_000_000
_PAGES_AT_ONCE = 1000


class Dated(NamedTuple):
    day: date
    file: Path


class Copies(NamedTuple):
    """The copies that belong to one database, by its file's name."""

    database: Path
    folder: Path | None
    """The one that the host has chosen, or None if no daily copies are wanted."""

    @property
    def folders(self) -> list[Path]:
        """List where copies may be, in the order in which a new one tries them."""
        beside = self.database.parent
        chosen = [self.folder, beside / "backups", beside] if self.folder else [beside, beside / "backups"]
        return list(dict.fromkeys(chosen))

    @property
    def deletions_name(self) -> str:
        return f"{self.database.stem}-deletions.txt"

    def deletion_files(self) -> list[Path]:
        return [file for file in self.files() if file.name == self.deletions_name and os.access(file, os.R_OK)]

    def files(self) -> list[Path]:
        found: list[Path] = []
        for folder in self.folders:
            with suppress(OSError):
                found += folder.iterdir()
        return found

    def look_alikes(self) -> list[Dated]:
        """List the files that are named like a copy, whoever made them, oldest first."""
        dated = re.compile(rf"{re.escape(self.database.stem)}-(\d{{4}}-\d\d-\d\d)(-[\w-]+)?\.db")
        before_migration = re.compile(rf"{re.escape(self.database.name)}\.before-migration-[\d-]+")
        found = []
        for file in self.files():
            with suppress(ValueError, OSError):  # Its date is impossible, or it has just gone.
                if named := dated.fullmatch(file.name):
                    found.append(Dated(date.fromisoformat(named[1]), file))
                elif before_migration.fullmatch(file.name):
                    found.append(Dated(changed_on(file), file))
        return sorted(found)

    def usable_folder(self) -> Path:
        """Give the first of the folders that can be written to, and make it if need be."""
        folder = next((folder for folder in self.folders if not fault_in(folder)), self.database.parent)
        if not folder.is_dir():
            folder.mkdir(parents=True)
            self.give_to_owner(folder)
        return folder

    def names(self, day: date, why: str | None = None) -> Iterator[str]:
        """List the names that a copy may have, best first. Only the daily one has no `why`."""
        dated = f"{self.database.stem}-{day}"
        if why is None:
            return numbered(dated, ".db")
        return (f"{dated}-{why}-{number}.db" for number in count(1))

    def has_room(self, folder: Path) -> bool:
        needed = sum(each.stat().st_size for each in with_its_files(self.database) if each.exists()) + _ROOM_TO_PLAY
        return shutil.disk_usage(folder).free >= needed

    def give_to_owner(self, file: Path) -> None:
        """Give what root has made to the database's owner, or with no database, to the owner of its folder."""
        if sys.platform != "win32" and os.geteuid() == 0:
            owned = next(each for each in (self.database, *self.database.parents) if each.exists()).stat()
            with suppress(OSError):
                os.chown(file, owned.st_uid, owned.st_gid, follow_symlinks=False)


def numbered(name: str, ending: str = "") -> Iterator[str]:
    yield name + ending
    yield from (f"{name}-{number}{ending}" for number in count(2))


def fault_in(folder: Path) -> str | None:
    """Say why files cannot be made in a folder, which need not exist yet."""
    nearest = next(each for each in (folder, *folder.parents) if os.path.lexists(each))
    if not os.path.isdir(nearest):  # noqa: PTH112 (Path's can raise)
        return f"{nearest} is no folder, or is on a drive that is not there"
    return None if os.access(nearest, os.W_OK | os.X_OK) else f"{nearest} is read-only, or another user's"


def changed_on(file: Path) -> date:
    return datetime.fromtimestamp(file.stat().st_mtime, UTC).date()


def write(source: sqlite3.Connection, unfinished: Path) -> None:
    """Copy a database into an empty file, and raise unless the copy passes SQLite's check."""
    try:
        source.execute("BEGIN")  # One moment's state, whatever is played meanwhile.
        source.execute("SELECT count(*) FROM sqlite_master")
        with unfinished.open("r+b") as file, closing(sqlite3.connect(unfinished)) as copy:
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


def with_its_files(database: Path) -> list[Path]:
    return [database.with_name(database.name + ending) for ending in ("", *_BESIDE)]


def is_part_of(database: Path, file: Path) -> bool:
    return file.exists() and any(each.exists() and file.samefile(each) for each in with_its_files(database.resolve()))


def games_in(file: Path) -> int | None:
    """Count a file's games, or give None if it has no such table or cannot be read."""
    return _number(file, "SELECT count(*) FROM games")


def format_of(file: Path) -> int | None:
    return _number(file, "SELECT max(version) FROM migrations")


def has_tables(file: Path) -> bool:
    """Say whether there is anything in a database. One that cannot be read may have."""
    return file.exists() and _number(file, "SELECT count(*) FROM sqlite_master") != 0


def rows_in(file: Path, sql: str) -> list[Row]:
    """Read from a file without changing it. One that cannot be read gives no rows."""
    try:
        has_log = file.stat().st_size and with_its_files(file.resolve())[1].exists()  # SQLite deletes an empty file's.
        uri = f"{file.absolute().as_uri()}?mode=ro&immutable={not has_log:d}"
        with closing(sqlite3.connect(uri, uri=True)) as copy:
            return copy.execute(sql).fetchall()
    except (OSError, sqlite3.Error):
        return []


def _number(file: Path, sql: str) -> int | None:
    return next((row[0] for row in rows_in(file, sql)), None)
