"""Copies of a SQLite database: where they go, making one, and finding them all again. Everything here blocks."""

import os
import re
import shutil
import sqlite3
import sys
from contextlib import closing, suppress
from datetime import UTC, date, datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bot.store.db.whole_file import whole_file

SIGNATURE = b"SQLite format 3\0"
HOW_TO_RESTORE = "Run `terningbowling restore`, or with no shell, follow Backups in docs/hosting.md."
_BESIDE = ("-wal", "-shm", "-journal")
"""What SQLite adds to a database's name for the files that belong to it."""
_ROOM_TO_PLAY = 50_000_000
_PAGES_AT_ONCE = 1000


class Copy(NamedTuple):
    day: date
    file: Path
    is_daily: bool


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

    def made_by_the_bot(self) -> list[Copy]:
        """List the copies, oldest first. Release 1.3 ended a daily one's name with eight hex digits."""
        stem = re.escape(self.database.stem)
        dated = re.compile(rf"{stem}-(\d{{4}}-\d\d-\d\d)(?:-[0-9a-f]{{8}}|(-rescued|-before-restore)-\d+)?\.db")
        before_migration = re.compile(rf"{re.escape(self.database.name)}\.before-migration-[\d-]+")
        copies = []
        for file in self.files():
            with suppress(ValueError, OSError):  # Its date is impossible, or it has just gone.
                if named := dated.fullmatch(file.name):
                    copies.append(Copy(date.fromisoformat(named[1]), file, is_daily=not named[2]))
                elif before_migration.fullmatch(file.name):
                    copies.append(Copy(changed_on(file), file, is_daily=False))
        return sorted(copies)

    def unfinished(self) -> list[Path]:
        """List what a copy, a restore or an import has left behind because it was killed."""
        ours = rf"({re.escape(self.database.name)}|{re.escape(self.database.stem)}-\d{{4}}-[\w-]+\.db)"
        return [file for file in self.files() if re.fullmatch(rf"{ours}.*\.(part|restoring)(-\w+)?", file.name)]

    def new_file(self, name: str) -> Path:
        """Name a file in the first of the folders that can be written to."""
        folder = next((folder for folder in self.folders if not fault_in(folder)), self.database.parent)
        if not folder.is_dir():
            folder.mkdir(parents=True)
            self.give_to_owner(folder)
        return folder / name

    def free_name(self, day: date, why: str) -> Path:
        names = (self.new_file(f"{self.database.stem}-{day}-{why}-{number}.db") for number in count(1))
        return next(name for name in names if not any(each.exists() for each in with_its_files(name)))

    def has_room(self, folder: Path) -> bool:
        needed = sum(each.stat().st_size for each in with_its_files(self.database) if each.exists()) + _ROOM_TO_PLAY
        return shutil.disk_usage(folder).free >= needed

    def give_to_owner(self, file: Path) -> None:
        """Give what root has made to the database's owner, or with no database, to the owner of its folder."""
        if sys.platform != "win32" and os.geteuid() == 0:
            owned = next(each for each in (self.database, *self.database.parents) if each.exists()).stat()
            with suppress(OSError):
                os.chown(file, owned.st_uid, owned.st_gid, follow_symlinks=False)

    def make_private(self) -> None:
        """Let only their owner read the database and its copies, where the disk allows."""
        for database in (self.database.resolve(), *(copy.file for copy in self.made_by_the_bot())):
            for file in with_its_files(database):
                with suppress(OSError):
                    file.chmod(file.stat().st_mode & 0o700)


def fault_in(folder: Path) -> str | None:
    """Say why files cannot be made in a folder, which need not exist yet."""
    nearest = next(each for each in (folder, *folder.parents) if os.path.lexists(each))
    if not os.path.isdir(nearest):  # noqa: PTH112 (Path's can raise)
        return f"{nearest} is no folder, or is on a drive that is not there"
    return None if os.access(nearest, os.W_OK | os.X_OK) else f"{nearest} is read-only, or another user's"


def changed_on(file: Path) -> date:
    return datetime.fromtimestamp(file.stat().st_mtime, UTC).date()


def write(source: sqlite3.Connection, target: Path) -> None:
    """Copy a database. The copy gets its name only once it is whole and has passed SQLite's check."""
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


def with_its_files(database: Path) -> list[Path]:
    return [database.with_name(database.name + ending) for ending in ("", *_BESIDE)]


def games_in(file: Path) -> int | None:
    """Count a file's games, or give None if it has no such table or cannot be read."""
    return _count(file, "games")


def has_tables(file: Path) -> bool:
    """Say whether there is anything in a database. One that cannot be read may have."""
    return file.exists() and _count(file, "sqlite_master") != 0


def _count(file: Path, table: str) -> int | None:
    """Count a table's rows without changing the file."""
    how = "mode=ro" if with_its_files(file.resolve())[1].exists() else "immutable=1"
    try:
        with closing(sqlite3.connect(f"{file.absolute().as_uri()}?{how}", uri=True)) as copy:
            return int(copy.execute(f"SELECT count(*) FROM {table}").fetchone()[0])
    except sqlite3.Error:
        return None
