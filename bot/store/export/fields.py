"""Reads the fields of a line from an export without trusting them, and says in words what is wrong."""

import re
from collections.abc import Collection
from enum import StrEnum
from typing import Any, TypeVar

_LARGEST_ID = 2**63 - 1
_LAST_TIME = 2**35

Json = dict[str, Any]
E = TypeVar("E", bound=StrEnum)


class BadLine(ValueError):
    """Says what is wrong with a line."""


class Fields:
    """A JSON object whose fields are checked as they are taken."""

    def __init__(self, value: object, whose: str = "") -> None:
        if not isinstance(value, dict):
            raise BadLine(f"{whose}text must be a JSON object")
        self._values: Json = value
        self._whose = whose

    def has(self, key: str) -> bool:
        return self._values.get(key) is not None

    def agrees(self, expected: Json) -> None:
        for key, value in expected.items():
            self._take(key, self._values.get(key) == value, "what the moves give" if key == "frames" else value)

    def inner(self, key: str) -> "Fields":
        return Fields(self._values.get(key), f"{self._whose}{key}'s ")

    def flag_or_false(self, key: str) -> bool:
        return self.has(key) and self.flag(key)

    def member(self, key: str, kind: type[E]) -> E:
        return kind(self.choice(key, list(kind)))

    def member_or_none(self, key: str, kind: type[E]) -> E | None:
        return self.member(key, kind) if self.has(key) else None

    def seed(self) -> bytes:
        return bytes.fromhex(self.text("seed", "[0-9a-fA-F]{64}", "64 hex digits"))

    def time(self, key: str) -> float:
        return self.real(key, _LAST_TIME)

    def flag(self, key: str) -> bool:
        return bool(self._take(key, isinstance(self._values.get(key), bool), "true or false"))

    def items(self, key: str) -> list[object]:
        return list(self._take(key, isinstance(self._values.get(key), list), "a list"))

    def number(self, key: str, least: int, most: int) -> int:
        value = self._values.get(key)
        return int(
            self._take(key, type(value) is int and least <= value <= most, f"a whole number from {least} to {most}")
        )

    def real(self, key: str, most: int) -> float:
        value = self._values.get(key)
        return float(
            self._take(key, isinstance(value, int | float) and 0 <= value <= most, f"a number from 0 to {most}")
        )

    def time_or_none(self, key: str) -> float | None:
        return self.time(key) if self.has(key) else None

    def text(self, key: str, pattern: str, wanted: str) -> str:
        value = self._values.get(key)
        return str(self._take(key, isinstance(value, str) and bool(re.fullmatch(pattern, value)), wanted))

    def language(self) -> str:
        return self.text("language", "[a-zA-Z-]{2,12}", "a language code")

    def choice(self, key: str, choices: Collection[str]) -> str:
        value = self._values.get(key)
        return str(self._take(key, isinstance(value, str) and value in choices, f"one of {', '.join(choices)}"))

    def id(self, key: str) -> int:
        number = int(self.text(key, "[0-9]{1,19}", "digits in quotes"))
        self._take(key, number <= _LARGEST_ID, f"{_LARGEST_ID} at most")
        return number

    def id_or_none(self, key: str) -> int | None:
        return self.id(key) if self.has(key) else None

    def _take(self, key: str, is_fine: bool, wanted: object) -> Any:
        if not is_fine:
            raise BadLine(
                f'{self._whose}"{key}" {"must" if key in self._values else "is missing; it must"} be {wanted}'
            )
        return self._values[key]
