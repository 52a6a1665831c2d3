"""Every word that a player reads. A language is one Fluent file here, named for its Discord locale."""

from collections.abc import Iterable
from datetime import date
from functools import cache, lru_cache
from importlib.resources import files

from babel.dates import format_date, format_skeleton
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent
from fluent.runtime import FluentBundle
from fluent.syntax import FluentParser

FALLBACK = "en"
HALF_UP = 1e-9
"""Added before rounding, so that 0.25 shows as 0.3 here just as it does from SQL."""
_FILES = {file.name.removesuffix(".ftl"): file for file in files(__name__).iterdir() if file.name.endswith(".ftl")}
LANGUAGES = tuple(sorted(_FILES))


def language_for(locale: object) -> str | None:
    """Find the catalogue for a locale such as `no` or `en-GB`, if there is one."""
    return next((code for code in (str(locale), str(locale).partition("-")[0]) if code in _FILES), None)


class Words:
    """One language. Call it with a key and the facts that the message needs."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._locale = language.replace("-", "_")
        # Isolation marks would break mentions and timestamps. Names get theirs in bot.ui.names.
        self._bundle = FluentBundle([language], use_isolating=False)
        self._bundle.add_resource(FluentParser(with_spans=False).parse(_FILES[language].read_text(encoding="utf-8")))
        self._template = lru_cache(maxsize=1024)(self._format)

    def __call__(self, key: str, /, **facts: str | int) -> str:
        if not facts:
            return self._template(key)
        # Fluent is slow beside the rest of a click. Only numbers can change a message's wording, so it runs once for
        # each set of numbers, and the texts are filled into what it gave.
        blanks = {name: fact if isinstance(fact, int) else f"{{{name}}}" for name, fact in facts.items()}
        return self._template(key, **blanks).format_map(facts)

    def decimal(self, number: float) -> str:
        return format_decimal(number + HALF_UP, "0.0", locale=self._locale)

    def percent(self, share: float) -> str:
        return format_percent(round(share, 3), locale=self._locale, decimal_quantization=False)

    def listing(self, items: Iterable[str]) -> str:
        return format_list(list(items), locale=self._locale)

    def day(self, day: int) -> str:
        """Write a day's weekday and date. A day is a number, as `date.toordinal` gives it."""
        return format_date(date.fromordinal(day), self("date-pattern"), locale=self._locale)

    def date(self, day: int) -> str:
        return format_skeleton("MMMd", date.fromordinal(day), locale=self._locale)

    def full_date(self, day: int) -> str:
        return format_date(date.fromordinal(day), "medium", locale=self._locale)

    def weekday(self, day: int) -> str:
        return format_date(date.fromordinal(day), "EEEE", locale=self._locale)

    def month(self, day: int) -> str:
        return format_date(date.fromordinal(day), "LLLL", locale=self._locale)

    def duration(self, seconds: int) -> str:
        if not seconds:
            return self("no-clock")
        if seconds % 86400 == 0:
            return self("days", count=seconds // 86400)
        return self("seconds", count=seconds) if seconds % 60 else self("minutes", count=seconds // 60)

    def _format(self, key: str, /, **facts: str | int) -> str:
        pattern = self._bundle.get_message(key).value
        assert pattern is not None
        text, errors = self._bundle.format_pattern(pattern, facts)
        if errors:
            raise ValueError(f"{self.language}.ftl, {key}: {errors[0]}")
        return str(text)


def words_for(locale: object) -> Words:
    return _words(language_for(locale) or FALLBACK)


_words = cache(Words)
