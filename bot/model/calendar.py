"""Days and months in a server's time zone. A day is a number, as `date.toordinal` gives it."""

from calendar import monthrange
from collections.abc import Sequence
from datetime import date, datetime, time
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

COMMON_ZONES = (
    *("Europe/Oslo", "Europe/London", "Europe/Helsinki", "Europe/Istanbul", "UTC"),
    *("America/Sao_Paulo", "America/Halifax", "America/New_York", "America/Chicago", "America/Mexico_City"),
    *("America/Denver", "America/Los_Angeles", "America/Anchorage", "Pacific/Honolulu"),
    *("Africa/Lagos", "Africa/Johannesburg", "Asia/Dubai", "Asia/Kolkata", "Asia/Bangkok", "Asia/Singapore"),
    *("Asia/Tokyo", "Australia/Brisbane", "Australia/Sydney", "Pacific/Auckland"),
)
"""As many as a menu can hold, beside the one that is chosen."""


def day_at(when: float, zone: str) -> int:
    return datetime.fromtimestamp(when, ZoneInfo(zone)).toordinal()


def start_of(day: int, zone: str) -> float:
    return datetime.combine(date.fromordinal(day), time(), ZoneInfo(zone)).timestamp()


def month_of(day: int) -> range:
    """List the days of a day's month."""
    first = date.fromordinal(day).replace(day=1)
    return range(first.toordinal(), first.toordinal() + monthrange(first.year, first.month)[1])


def month_starts(now: float, zone: str) -> tuple[float, float]:
    """Say when last month began, and when this one did."""
    this = month_of(day_at(now, zone)).start
    return start_of(month_of(this - 1).start, zone), start_of(this, zone)


def streak(days: Sequence[int], today: int) -> int:
    """Count the days played, newest first, that run up to today. One missed day at a time is forgiven."""
    count = 0
    later = today
    for day in days:
        if later - day > 2:
            break
        count = count + 1
        later = day
    return count


def zone_named(typed: str) -> str | None:
    """Find a zone by its name in any case, or just by its city."""
    wanted = _folded(typed)
    whole = (name for name in _zones() if _folded(name) == wanted)
    cities = (name for name in _zones() if _folded(name).endswith(f"/{wanted}") and not name.startswith("Etc/"))
    return next(whole, None) or next(cities, None)


def zones_like(typed: str) -> list[str]:
    """List the zones that have this in their name, and first those whose city begins with it."""
    wanted = _folded(typed)
    found = [name for name in _zones() if wanted in _folded(name) and not name.startswith("Etc/")]
    return sorted(found, key=lambda name: not _folded(name).rpartition("/")[2].startswith(wanted))


@cache
def _zones() -> list[str]:
    names = available_timezones() - {"localtime", "Factory"}
    return sorted(names, key=lambda name: (name != "UTC", not name.startswith("Europe/"), name))


def _folded(name: str) -> str:
    return name.strip().replace(" ", "_").casefold()
