"""`terningbowling export` and `import`: their files, and their progress on a terminal."""

import asyncio
import io
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import aclosing, contextmanager
from pathlib import Path
from typing import TextIO

from tqdm import tqdm

from bot.store import backup
from bot.store.database import open_database
from bot.store.driver import Conflict


def export(place: Path | str, output: Path | None) -> None:
    if isinstance(place, Path) and not place.exists():
        sys.exit(f"There is no database at {place}. Run this in the bot's folder, or set DATABASE_URL.")
    if isinstance(place, Path) and output is not None and output.exists() and output.samefile(place):
        sys.exit(f"{output} is the database itself. Give --output another name.")
    with _whole_or_nothing(output) as file:
        damage = asyncio.run(_write(place, file))
    if damage:
        sys.stdout.flush()
        sys.exit(damage)


def restore(place: Path | str, name: str) -> None:
    try:
        with open(sys.stdin.fileno() if name == "-" else name, "rb") as file:  # noqa: PTH123
            asyncio.run(_read(place, file))
    except OSError as error:
        sys.exit(f"{name} cannot be read: {error.strerror}. Nothing was imported.")
    except Conflict:
        sys.exit("A game changed during the import. Nothing was imported. Stop the bot, and try again.")


async def _write(place: Path | str, file: TextIO) -> str | None:
    """Returns what had to be left out, if anything. An older release may be using the database, so this only reads."""
    async with open_database(place, migrating=False) as database:
        total = await backup.line_count(database)
        with tqdm(total=total, unit=" lines", leave=False, disable=file.isatty() or None) as progress:
            try:
                async with aclosing(backup.export(database)) as lines:
                    async for line in lines:
                        print(line, file=file)
                        progress.update()
            except backup.Incomplete as damage:
                return str(damage)
    return None


async def _read(place: Path | str, file: io.BufferedReader) -> None:
    size, warnings = os.fstat(file.fileno()).st_size if file.seekable() else None, list[str]()
    async with open_database(place) as database:
        with tqdm(total=size, unit="B" if size else " lines", unit_scale=True, leave=False, disable=None) as progress:
            counts = await backup.restore(
                database, file, lambda: progress.update(file.tell() - progress.n if size else 1), warnings.append
            )
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    print(f"Games added: {counts['added']}. Updated: {counts['updated']}. Already there: {counts['kept']}.")


@contextmanager
def _whole_or_nothing(output: Path | None) -> Iterator[TextIO]:
    """The file gets its name only once all of it is on the disk. Only its owner can read it."""
    if output is None:
        yield sys.stdout
        return
    output = output.resolve()
    if not output.parent.is_dir() or (output.exists() and not output.is_file()):
        sys.exit(f"{output} cannot be written. Give --output the name of a file, in a folder that exists.")
    handle, unfinished = tempfile.mkstemp(".part", f".{output.name}.", output.parent)
    try:
        with os.fdopen(handle, "w", encoding="ascii", newline="\n") as file:
            yield file
            file.flush()
            os.fsync(handle)
        Path(unfinished).replace(output)
    finally:
        Path(unfinished).unlink(missing_ok=True)
