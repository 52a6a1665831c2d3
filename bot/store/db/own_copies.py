"""The list of the files that the bot has made among its copies. It removes those, or changes their mode, and no others.

Each folder has its own list, of bare names, so a line cannot reach outside it. A file is entered before it gets its
name, and with a digest, so that one which the host has since put under that name is not taken for it. An entry goes
with its file. A list that is not whole counts as empty.

Everything here blocks, and takes it that this process holds the database's lock.
"""

import hashlib
import logging
import os
import re
import secrets
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple

from bot.store.db.copies import Copies, format_of, with_its_files
from bot.store.db.whole_file import rename, sync, whole_file

log = logging.getLogger(__name__)

DAYS_KEPT = 30
_FIRST_LINE = "# The bot made these files, and removes them in time. To keep one, rename it or move it."
_LAST_LINE = "# End"
_NONE = "-"
_LAST_UNLISTED_FORMAT = 5
_changing = threading.Lock()


class Role(StrEnum):
    DAILY = auto()
    OTHER = auto()
    UNFINISHED = auto()


class OwnCopy(NamedTuple):
    file: Path
    role: Role
    digest: str = _NONE
    """An unfinished file has none. Its name is random instead."""
    day: date | None = None
    """None until a running bot has seen it, since only that has Discord's time."""


def entries(copies: Copies) -> list[OwnCopy]:
    folders = {os.path.realpath(each): each for each in (copies.database.resolve().parent, *copies.folders[::-1])}
    return [entry for folder in folders.values() for entry in _read(_list_in(copies, folder)) or ()]


@contextmanager
def unfinished(copies: Copies, folder: Path) -> Iterator[Path]:
    """Give an empty file that only its owner can read. Whatever is left of it afterwards is removed."""
    entry = OwnCopy(folder / f"{copies.database.name}.{secrets.token_hex(8)}.part", Role.UNFINISHED)
    _enter(copies, entry)
    try:
        entry.file.touch(0o600, exist_ok=False)
        yield entry.file
    finally:
        remove(copies, entry)


def keep(copies: Copies, made: Path, names: Iterable[str], daily: date | None = None) -> Path:
    """Make an unfinished file a copy, under the first of these names that is free. Its logs go first."""
    sources = with_its_files(made)
    for source in filter(Path.exists, sources):
        sync(source)
        copies.give_to_owner(source)
    digest = _digest_of(made)
    file = next(file for file in map(made.with_name, names) if not _is_there(file))
    _enter(copies, OwnCopy(file, Role.DAILY if daily else Role.OTHER, digest, daily))
    for source, target in reversed(list(zip(sources, with_its_files(file), strict=True))):
        if source.exists():
            rename(source, target)
    return file


def remove(copies: Copies, entry: OwnCopy) -> None:
    """Remove a file of the bot's, with its logs, and then its entry. This is the only way in which a copy goes."""
    try:
        if _is_there(entry.file) and _is_as_made(entry):
            for file in reversed(with_its_files(entry.file)):
                file.unlink(missing_ok=True)
            log.info("Removed %s, which the bot had made.", entry.file)
    except OSError as error:
        log.warning("%s could not be removed (%s).", entry.file, error.strerror)
    else:
        _change(copies, entry.file.parent, lambda listed: [each for each in listed if each != entry])


def bring_up_to_date(copies: Copies, today: date) -> None:
    """Drop the entries of files that have gone, and give those with no day today's."""
    for entry in entries(copies):
        if not _is_there(entry.file):
            remove(copies, entry)
        elif entry.day is None and entry.role is Role.OTHER:
            _enter(copies, entry._replace(day=today))
            log.info("%s is a copy of the bot's, and goes in %d days. To keep it, rename it.", entry.file, DAYS_KEPT)


def make_private(copies: Copies) -> None:
    """Let only their owner read the database and the bot's copies, where the disk allows."""
    with suppress(OSError):
        _keep_to_owner(copies.database.resolve())
    for entry in entries(copies):
        with suppress(OSError):
            if entry.file.stat().st_mode & 0o077 and _is_as_made(entry):
                _keep_to_owner(entry.file)


def take_over(copies: Copies) -> None:
    """Take up where the last process left off. Call it as soon as the lock is held."""
    _enter_earlier(copies)
    for entry in entries(copies):
        if entry.role is Role.UNFINISHED or not _is_there(entry.file):
            remove(copies, entry)


def _enter_earlier(copies: Copies) -> None:
    """Enter the copies of releases that kept no list. The list beside the database, written last, says it is done."""
    beside = copies.database.parent
    version = None if _list_in(copies, beside).exists() else format_of(copies.database)
    if version is None:
        return
    found = []
    for file in copies.files() if version <= _LAST_UNLISTED_FORMAT else ():
        with suppress(OSError):
            if _was_named_by_the_bot(copies, file, version) and not _list_in(copies, file.parent).exists():
                found.append(OwnCopy(file, Role.OTHER, _digest_of(file)))
    for folder in (*{entry.file.parent for entry in found} - {beside}, beside):
        _write(copies, folder, [entry for entry in found if entry.file.parent == folder])


def _was_named_by_the_bot(copies: Copies, file: Path, version: int) -> bool:
    """Go by the names of 1.3 and 1.4. A host can give a plain dated one too, so that counts only where 1.4 put it."""
    name = re.escape(copies.database.name)
    dated = rf"{re.escape(copies.database.stem)}-\d{{4}}-\d\d-\d\d"
    names = [
        rf"{dated}-([0-9a-f]{{8}}|rescued-\d+|before-restore-\d+)\.db",
        rf"{name}\.(before-migration-\d+(-\d+)?|restoring)",
    ]
    if version == _LAST_UNLISTED_FORMAT and file.parent == (copies.folder or copies.database.parent / "backups"):
        names.append(rf"{dated}\.db")
    return any(re.fullmatch(each, file.name) for each in names)


def _is_there(file: Path) -> bool:
    return any(map(os.path.lexists, with_its_files(file)))


def _is_as_made(entry: OwnCopy) -> bool:
    if entry.file.is_symlink():
        return False
    if entry.role is Role.UNFINISHED:
        return entry.file.suffix == ".part"
    return not entry.file.exists() or _digest_of(entry.file) == entry.digest


def _digest_of(file: Path) -> str:
    if not file.exists():  # A restore that finds only a database's logs keeps those.
        return _NONE
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()[:16]


def _keep_to_owner(database: Path) -> None:
    for file in filter(Path.exists, with_its_files(database)):
        file.chmod(file.stat().st_mode & 0o700)


# The list's own file.


def _list_in(copies: Copies, folder: Path) -> Path:
    return folder / f"{copies.database.stem}-copies.txt"


def _enter(copies: Copies, entry: OwnCopy) -> None:
    _change(copies, entry.file.parent, lambda listed: [*(each for each in listed if each.file != entry.file), entry])


def _change(copies: Copies, folder: Path, change: Callable[[list[OwnCopy]], list[OwnCopy]]) -> None:
    with _changing:
        path = _list_in(copies, folder)
        listed = _read(path)
        if listed is None and path.exists():
            log.warning("%s cannot be read, so the copies that were on it stay until you remove them.", path)
        _write(copies, folder, change(listed or []))


def _read(path: Path) -> list[OwnCopy] | None:
    try:
        _, *lines, last = os.fsdecode(path.read_bytes()).strip().splitlines()
        return [_entry(path.parent, *line.split(" ", 3)) for line in lines] if last == _LAST_LINE else None
    except (OSError, ValueError, TypeError):
        return None


def _entry(folder: Path, day: str, role: str, digest: str, name: str) -> OwnCopy:
    file = folder / name
    if (file.parent, file.name) != (folder, name) or name == "..":
        raise ValueError(f"{name} is no name of a file")
    return OwnCopy(file, Role(role), digest, None if day == _NONE else date.fromisoformat(day))


def _write(copies: Copies, folder: Path, listed: list[OwnCopy]) -> None:
    path = _list_in(copies, folder)
    lines = (f"{entry.day or _NONE} {entry.role} {entry.digest} {entry.file.name}" for entry in listed)
    try:
        with whole_file(path) as new:
            new.write_bytes(os.fsencode("\n".join([_FIRST_LINE, *lines, _LAST_LINE, ""])))
            copies.give_to_owner(new)
    except OSError as error:
        log.warning("%s cannot be written (%s), so a new copy there stays until you remove it.", path, error.strerror)
