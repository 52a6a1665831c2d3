"""The copy that the bot makes of its SQLite file each day, and its watch over that file."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import discord
import pytest

from benchmarks.loopback.lane import Lane
from benchmarks.loopback.process import ROOT, Process, until
from benchmarks.loopback.server import Discord
from bot import config
from bot.host import daily_copies
from bot.host.doctor import doctor
from bot.store.db import copies
from bot.store.db.database import open_database
from bot.store.db.driver import Unavailable
from tests.tables.venue import Venue

RELEASED = ROOT / "tests/released/1.2.0/database.sqlite"


class Host:
    def __init__(self, home, monkeypatch):
        self.path, self.folder, self.day, self.hours = home / "terningbowling.db", home / "backups", 0, 0
        copy = daily_copies._copy_for_today

        def counted(*args):
            copy(*args)
            self.hours += 1

        monkeypatch.setattr(discord.utils, "utcnow", lambda: datetime(2026, 1, 1, tzinfo=UTC) + timedelta(self.day))
        monkeypatch.setattr(daily_copies, "_copy_for_today", counted)
        monkeypatch.setattr(daily_copies, "_COPY_EVERY", 0.001)
        monkeypatch.setattr(daily_copies, "_WATCH_EVERY", 0.01)

    async def run(self, *days, games=1):
        """Plays first, and then stays up for a few hours of each day."""
        self.day = days[0]
        async with open_database(self.path) as database:
            for _ in range(games):
                await Venue(database).play(kind="drop_dead")
            async with daily_copies.looking_after(database, self.path, self.folder):
                for day in days:
                    self.day, self.hours = day, 0
                    await until(lambda: self.hours > 1)

    @property
    def days(self):
        return [int(each.day[-2:]) - 1 for each in copies.dailies(self.folder)]


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in config.NAMES:
        monkeypatch.delenv(name, raising=False)
    return Host(tmp_path, monkeypatch)


async def test_a_database_with_games_gets_one_copy_a_day_and_seven_are_kept(host):
    await host.run(0, games=0)
    assert host.days == []
    host.path.chmod(0o600)
    await host.run(*range(9))
    await host.run(8)
    assert host.days == list(range(2, 9))
    assert [(copies.games_in(each), each.stat().st_mode & 0o777) for each in host.folder.iterdir()] == [(1, 0o600)] * 7


async def test_a_bot_on_an_empty_file_names_the_old_ones_copies_and_never_removes_them(host, caplog):
    await host.run(0, 1)
    theirs = set(host.folder.iterdir())
    assert not caplog.text
    host.path.unlink()
    await host.run(*range(1, 10))
    assert theirs < set(host.folder.iterdir())
    assert len(host.days) == 2 + 7
    assert f"copies of another database, of which the newest is {max(theirs).name}" in caplog.text


@pytest.mark.parametrize("trouble", ["short of room", "check finds damage", "File exists"])
async def test_a_copy_that_fails_is_a_warning_and_pushes_out_nothing(host, trouble, monkeypatch, caplog):
    await host.run(*range(7))
    kept, before = host.folder, set(host.folder.iterdir())
    if trouble == "short of room":
        usage = shutil.disk_usage(host.path)
        monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=10**6))
    elif trouble == "check finds damage":
        break_an_index(host.path)
    else:
        host.folder = host.path.with_name("a file")
        host.folder.touch()
    await host.run(7, games=0)
    await until(lambda: set(kept.iterdir()) == before)  # The last hour's try may still be under way.
    assert trouble in caplog.text


def break_an_index(path):
    with closing(sqlite3.connect(path)) as database:
        wrong = "UPDATE sqlite_master SET sql = replace(sql, 'guild_id', 'opened_at') WHERE name = 'games_by_server'"
        database.executescript(f"PRAGMA writable_schema = ON; {wrong}")


async def test_what_a_killed_bot_left_unfinished_is_cleared_away(host):
    await host.run(0)
    (copy,) = host.folder.iterdir()
    copy.rename(f"{copy}.part")
    await host.run(1)
    assert [each.suffix for each in host.folder.iterdir()] == [".db"]


async def test_doctor_gives_the_newest_copys_age_and_finds_damage(host, capsys):
    await host.run(0)
    host.day = 3
    break_an_index(host.path)
    await doctor()
    *_, damage, age = capsys.readouterr().out.splitlines()
    assert (damage[:4], "is damaged. `terningbowling restore`" in damage) == ("FAIL", True)
    assert (age[:4], age.endswith("is 3 days old.")) == ("WARN", True)


@pytest.mark.parametrize("fate", ["deleted", "moved", "replaced", "log deleted"])
@pytest.mark.parametrize("has_folder", [True, False])
async def test_a_file_that_is_taken_away_is_rescued_and_what_took_its_name_is_unharmed(host, fate, has_folder):
    async def play_on():
        folder = host.folder if has_folder else None
        async with open_database(host.path) as database, daily_copies.looking_after(database, host.path, folder):
            await Venue(database).play(kind="drop_dead")
            if fate == "moved":
                host.path.rename("elsewhere.db")
            else:
                copies.with_its_files(host.path)[fate == "log deleted"].unlink()
            if fate == "replaced":
                shutil.copyfile(RELEASED, host.path)
            await asyncio.sleep(10)

    with pytest.raises(Unavailable, match=r"moved, deleted or replaced .* saved as"):
        await asyncio.create_task(play_on())
    (rescued,) = (file for _, file in copies.all_of(host.path, host.folder) if "rescued" in file.name)
    assert (copies.games_in(rescued), rescued.parent == host.folder) == (1, has_folder)
    if fate == "replaced":
        assert (host.path.read_bytes(), copies.games_in(host.path)) == (
            RELEASED.read_bytes(),
            copies.games_in(RELEASED),
        )
    else:
        assert host.path.exists() == (fate == "log deleted")


async def test_a_file_that_is_written_over_stops_the_bot_and_gets_none_of_its_log(tmp_path):
    async with Discord() as stand_in, Process(stand_in, tmp_path) as bot:
        await Lane(stand_in).begin()
        shutil.copyfile(RELEASED, path := tmp_path / "terningbowling.db")
        assert await bot.stop(None) == 1
    assert "was written over" in bot.log()
    assert (path.read_bytes(), copies.games_in(path)) == (RELEASED.read_bytes(), copies.games_in(RELEASED))


async def test_an_upgrade_waits_for_a_whole_copy_and_keeps_an_earlier_one(host):
    (earlier := host.path.with_name("terningbowling.db.before-migration-4")).write_text("of another database")
    shutil.copyfile(RELEASED, host.path)
    async with open_database(host.path):
        assert copies.games_in(earlier.with_name(f"{earlier.name}-2")) == copies.games_in(RELEASED)
    assert earlier.read_text() == "of another database"


async def test_with_no_sound_copy_nothing_is_upgraded(host):
    break_an_index(shutil.copyfile(RELEASED, host.path))
    with pytest.raises(Unavailable, match="was not upgraded"):
        async with open_database(host.path):
            pass
    async with open_database(host.path, migrating=False) as database:
        assert await database.reader.fetch("SELECT max(version) FROM migrations") == [(3,)]
    assert not list(host.path.parent.glob("*before*"))
