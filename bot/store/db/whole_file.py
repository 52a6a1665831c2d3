"""Writes a file whole or not at all."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def whole_file(target: Path) -> Iterator[Path]:
    """Give an empty file that only its owner can read. It gets the target's name once all of it is on the disk."""
    handle, name = tempfile.mkstemp(".part", f"{target.name}.", target.parent)
    os.close(handle)
    unfinished = Path(name)
    try:
        yield unfinished
        sync(unfinished)
        rename(unfinished, target)
    finally:
        unfinished.unlink(missing_ok=True)


def sync(file: Path) -> None:
    with file.open("r+b") as opened:
        os.fsync(opened.fileno())


def rename(source: Path, target: Path) -> None:
    """Put a file in another's place, so that a power cut cannot undo it."""
    source.replace(target)
    with suppress(OSError):  # Windows, and some shared disks, cannot sync a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
