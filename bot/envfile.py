"""Reads `.env` to the same result however it was saved or typed. python-dotenv parses what this has tidied."""

import io
import math
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from dotenv.parser import parse_stream

MAX_BYTES = 1_000_000
_NAMES = (".env", ".env.txt")  # Notepad adds the .txt, and Explorer hides it.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1", "cp932"]
_TIDY = str.maketrans("“”„«»\u2018\u2019\u00a0", '"""""\'\' ', "\0\ufeff\u200b")
_ASSIGNMENT = re.compile(
    r"""\s* (?P<quote>["'])? (?:export\s+|set\s+|\$env:)? (?P<name>\w+) (?P=quote)?? \s*[=:] (?P<value>.*)""",
    re.IGNORECASE | re.VERBOSE,
)
_LONG_GAP = re.compile(r"\s{100,}")
"""python-dotenv would take the square of its length over one."""


class UnreadableEnv(Exception):
    """Its text names the cause and the cure, and never quotes the file."""


def read(folder: Path, names: Collection[str]) -> dict[str, str]:
    """The values that the folder's `.env` gives these settings. Empty ones are left out."""
    if (path := _find(folder)) is None:
        return {}
    values = {}
    for number, found in _assignments_in(path):
        if (name := found["name"].upper()) not in names:
            continue
        value = _LONG_GAP.sub(" ", found["value"].strip())
        if found["quote"] and value.count(found["quote"]) % 2:  # The whole line is quoted, as cmd's echo leaves it.
            value = value.removesuffix(found["quote"])
        if value.startswith(("'", '"')):
            value = value.replace("\\", "\\\\")  # In quotes, dotenv would find a newline in C:\new.
        binding = next(parse_stream(io.StringIO(f"{name}={value}")))
        if binding.error:
            raise UnreadableEnv(f"{name} on line {number} of {path} has a stray quote. Write it as {name}=value.")
        if binding.value and not value.startswith("#"):
            values[name] = binding.value
    return values


def assignments(folder: Path) -> dict[str, str]:
    """Every name in the folder's `.env`, with the rest of its line as it stands."""
    path = _find(folder)
    return {found["name"]: found["value"] for _, found in _assignments_in(path)} if path else {}


def strays(folder: Path) -> list[int]:
    """The numbers of the lines that are neither a setting, a comment nor blank. An address can look like a setting."""
    lines = _lines(path) if (path := _find(folder)) else []
    written = ((number, line.strip()) for number, line in lines if line.strip()[:1] not in ("", "#"))
    return [
        number
        for number, line in written
        if not _ASSIGNMENT.match(line) or re.match(r"\W?[a-zA-Z][a-z0-9]*:[/\\]", line)
    ]


def _assignments_in(path: Path) -> Iterator[tuple[int, re.Match[str]]]:
    return ((number, found) for number, line in _lines(path) if (found := _ASSIGNMENT.match(line)))


def _lines(path: Path) -> list[tuple[int, str]]:
    return list(enumerate(_text(path).translate(_TIDY).splitlines(), 1))


def _find(folder: Path) -> Path | None:
    return next((folder / name for name in _NAMES if (folder / name).is_file()), None)


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UnreadableEnv(f"{path} cannot be read ({error.strerror}). Let the bot's user read it.") from None
    if len(data) > MAX_BYTES:
        raise UnreadableEnv(f"{path} is over 1 MB, so it is no settings file. Start again from .env.example.")
    from charset_normalizer import from_bytes  # A host without a .env need not keep it in memory.

    # A pasted token looks like noise, so no reading is turned down for that, and none goes before plain UTF-8.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    return str(min(readings, key=lambda each: (each.encoding != "utf_8" or b"\0" in data, each)))
