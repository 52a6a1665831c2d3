import subprocess
import sys
from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.model import calendar

ZONES = ["UTC", "Europe/Oslo", "America/Santiago", "America/Havana", "Australia/Lord_Howe", "Pacific/Kiritimati"]


@given(st.integers(1_760_000_000, 1_900_000_000), st.sampled_from(ZONES))
def test_every_moment_lies_within_its_day_even_where_the_clocks_change_at_midnight(now, zone):
    day = calendar.day_at(now, zone)
    assert calendar.start_of(day, zone) <= now < calendar.start_of(day + 1, zone)


@pytest.mark.parametrize(("day", "hours"), [(date(2026, 3, 29), 23), (date(2026, 10, 25), 25), (date(2026, 6, 1), 24)])
def test_the_length_of_a_day_in_oslo(day, hours):
    start, end = (calendar.start_of(day.toordinal() + later, "Europe/Oslo") for later in (0, 1))
    assert end - start == hours * 3600


def test_last_month_can_be_last_year():
    starts = calendar.month_starts(datetime(2026, 12, 31, 23, 30, tzinfo=UTC).timestamp(), "Europe/Oslo")
    assert [datetime.fromtimestamp(start, UTC).isoformat()[:13] for start in starts] == [
        "2026-11-30T23",
        "2026-12-31T23",
    ]


@pytest.mark.parametrize(
    ("days", "streak"),
    [([], 0), ([10], 1), ([10, 9, 8], 3), ([10, 8, 7], 3), ([10, 7, 6], 1), ([8, 7], 2), ([7, 6], 0)],
)
def test_a_streak_forgives_a_single_missed_day(days, streak):
    assert calendar.streak(days, today=10) == streak


def test_starting_the_program_turns_off_the_systems_time_zone_data_and_importing_it_does_not():
    script = "from bot import cli; import zoneinfo as z; print(bool(z.TZPATH)); cli.main(['verify', '0' * 64])"
    lines = subprocess.check_output([sys.executable, "-c", f"{script}; print(z.TZPATH)"], text=True).splitlines()
    assert (lines[0], lines[-1]) == (str(sys.platform != "win32"), "()")
