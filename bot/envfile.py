"""Reads `.env` with python-dotenv's parser, and stops at any line that the parser would pass over or change."""

import io
import os
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from dotenv.parser import Binding, parse_stream
from dotenv.variables import Variable, parse_variables

from bot.store.db.whole_file import whole_file

MAX_BYTES = 32_000
_QUOTED = re.compile("[“„«\u2018](.*)[”“»\u2019]")


class BadEnvFile(Exception):
    """Its text names the line and the cure, and never quotes the file."""


class Setting(NamedTuple):
    value: str
    line: int


def path_in(folder: Path) -> Path:
    """Name the folder's `.env`. Notepad adds .txt to that, and Explorer hides it."""
    return next((path for path in (folder / ".env", folder / ".env.txt") if path.is_file()), folder / ".env")


def read(path: Path, ours: Collection[str], environ: Mapping[str, str]) -> dict[str, Setting]:
    """Read every setting that has a value, by its name in capitals. Those in `ours` must be just as they were typed."""
    text, encoding = _text(path)
    known = {name.upper(): value for name, value in environ.items() if value}
    from_environment = set(known)
    settings = {}
    for binding in parse_stream(io.StringIO(text, newline=None)):
        if binding.key is None and not binding.error:
            continue
        typed = binding.original.string
        line = binding.original.line + typed.removesuffix(typed.lstrip()).count("\n")
        if binding.value is None or not re.fullmatch(r"\w+", binding.key or "", re.ASCII) or "\n" in typed.strip():
            raise BadEnvFile(f"Line {line} of {path} is no setting. Write NAME=value on one line, or put # before it.")
        name = str(binding.key).upper()
        value = _filled_in(bare(binding.value), known)
        fault = _fault_in(binding, value, encoding) if name in ours else None
        if fault:
            raise BadEnvFile(f"{name} on line {line} of {path} {fault}")
        if value:
            settings[name] = Setting(value, line)
            if name not in from_environment:
                known[name] = value
    return settings


def save(path: Path, name: str, value: str) -> None:
    """Set one name, and leave the other lines as they are. Only its owner can then read the file."""
    bindings = parse_stream(io.StringIO(_text(path)[0], newline=None))
    others = "".join(binding.original.string for binding in bindings if (binding.key or "").upper() != name)
    with whole_file(path.resolve()) as unfinished:
        unfinished.write_text(f"{others.rstrip()}\n{name}={value}\n".lstrip(), encoding="utf-8")


def bare(value: str) -> str:
    """Take the spaces and the quotes, straight or curly, from around a value."""
    quoted = _QUOTED.fullmatch(value.strip())
    return (quoted[1] if quoted else value).strip().strip("\"'`").strip()


def _filled_in(value: str, known: Mapping[str, str]) -> str | None:
    """Fill in each ${NAME}, or give None if one cannot be. The name of a file that exists is left as it is."""
    if os.path.lexists(value.removeprefix("sqlite:///")):
        return value
    parts = []
    for atom in parse_variables(value):
        part = known.get(atom.name.upper(), atom.default) if isinstance(atom, Variable) else atom.resolve(known)
        if part is None:
            return None
        parts.append(part)
    return "".join(parts) if sum(map(len, parts)) <= MAX_BYTES else None


def _fault_in(binding: Binding, value: str | None, encoding: str) -> str | None:
    typed = binding.original.string.partition("=")[2].strip()
    if typed.startswith(("'", '"')) and not typed[1:].startswith(f"{binding.value}{typed[0]}"):
        return "loses a backslash between its quotes. Take the quotes away."
    if value is None:
        return "has a ${NAME} that nothing fills in. Set that name on an earlier line, or write the value out."
    as_typed = bare(binding.value or "")
    if not encoding.startswith("utf") and as_typed.encode(encoding).decode("latin-1") != as_typed:
        return "has letters that can be read in several ways. Save the file as UTF-8."
    return None


def _text(path: Path) -> tuple[str, str]:
    """Read a file's text, and name its encoding."""
    if not path.is_file():
        return "", "utf-8"
    from ftfy import guess_bytes  # A host without a .env need not keep it in memory.

    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise BadEnvFile(f"{path} is over 32 kB, so it is no settings file. Start again from .env.example.")
        return guess_bytes(data)
    except OSError as error:
        raise BadEnvFile(f"{path} cannot be read ({error.strerror}). Let the bot's user read it.") from None
    except UnicodeError:
        raise BadEnvFile(f"{path} is saved in a mix of encodings. Save it as UTF-8.") from None
