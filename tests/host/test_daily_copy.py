"""The copy that the bot makes of its SQLite file each day, and its watch over that file."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime, timedelta

import discord
import pytest

from benchmarks.loopback.process import ROOT, until
from bot import config
from bot.discord_io.time import Time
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
            damage = copy(*args)
            self.hours += 1
            return damage

        monkeypatch.setattr(discord.utils, "utcnow", lambda: datetime(2026, 1, 1, tzinfo=UTC) + timedelta(self.day))
        monkeypatch.setattr(daily_copies, "_copy_for_today", counted)
        monkeypatch.setattr(daily_copies, "_COPY_EVERY", 0.001)
        monkeypatch.setattr(daily_copies, "_WATCH_EVERY", 0.01)

    @property
    def copies(self):
        return copies.Copies(self.path, self.folder)

    def looking_after(self, database):
        time = Time()
        time.has_been_read.set()
        return daily_copies.looking_after(database, self.copies, time)

    async def run(self, *days, games=1):
        """Plays first, and then stays up for a few hours of each day."""
        self.day = days[0]
        async with open_database(self.path) as database:
            for _ in range(games):
                await Venue(database).play(kind="drop_dead")
            async with self.looking_after(database):
                for day in days:
                    self.day, self.hours = day, 0
                    await until(lambda: self.hours > 1)

    @property
    def days(self):
        return [(each.day - date(2026, 1, 1)).days for each in self.copies.made_by_the_bot() if each.is_daily]


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in config.NAMES:
        monkeypatch.delenv(name, raising=False)
    return Host(tmp_path, monkeypatch)


async def test_a_database_with_games_gets_one_copy_a_day_and_seven_are_kept(host):
    await host.run(0, games=0)
    assert host.days == []
    await host.run(*range(9))
    await host.run(8)
    assert host.days == list(range(2, 9))
    assert [(copies.games_in(each), each.stat().st_mode & 0o777) for each in host.folder.iterdir()] == [(1, 0o600)] * 7


async def test_an_empty_database_pushes_out_a_copy_with_games_only_after_thirty_days(host):
    await host.run(0, 1)
    host.path.unlink()
    await host.run(*range(20, 31), games=0)
    assert host.days == [0, 1, *range(24, 31)]
    await host.run(31, games=0)
    assert host.days == [1, *range(25, 32)]


async def test_every_other_copy_of_the_bots_own_goes_after_thirty_days_and_nothing_else_does(host):
    await host.run(0)
    (first,) = host.folder.iterdir()
    ours = [
        host.folder / "terningbowling-2026-01-01-rescued-1.db",
        host.folder / "terningbowling-2026-01-01-before-restore-2.db",
        host.folder / "terningbowling-2026-01-01-before-restore-2.db-wal",
        host.path.with_name("terningbowling.db.before-migration-4"),
    ]
    others = [host.folder / name for name in ("mine.db", "other-2026-01-01.db", "terningbowling-2026-13-45.db")]
    for file in (*ours, *others):
        os.utime(shutil.copyfile(first, file), (datetime(2026, 1, 1, tzinfo=UTC).timestamp(),) * 2)
    await host.run(30)
    assert all(file.exists() for file in (*ours, *others))
    await host.run(31)
    assert [file for file in (*ours, *others) if file.exists()] == others


async def test_the_dailies_of_release_1_3_are_among_the_seven(host):
    host.folder.mkdir()
    for day in range(1, 8):
        shutil.copyfile(RELEASED, host.folder / f"terningbowling-2026-01-0{day}-0000002{day % 2}.db")
    await host.run(7, 8)
    assert host.days == list(range(2, 9))


async def test_those_in_a_folder_that_is_no_longer_used_last_thirty_days(host):
    await host.run(0, 1)
    host.folder = host.path.with_name("elsewhere")
    await host.run(*range(23, 32))
    assert host.days == [1, *range(25, 32)]


async def test_with_daily_copies_off_none_is_made_and_the_earlier_ones_still_last_thirty_days(host):
    await host.run(0, 1)
    host.folder = None
    await host.run(30)
    assert host.days == [0, 1]
    await host.run(31)
    assert host.days == [1]


async def test_a_copy_that_has_no_room_is_a_warning_and_pushes_out_nothing(host, monkeypatch, caplog):
    await host.run(*range(7))
    usage = shutil.disk_usage(host.path)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=10**6))
    await host.run(50, games=0)
    assert (host.days, "short of room" in caplog.text) == (list(range(7)), True)


async def test_damage_that_the_copy_finds_stops_the_bot_and_pushes_out_nothing(host):
    await host.run(*range(7))
    break_an_index(host.path)
    with pytest.raises(Unavailable, match=r"is damaged, so the bot has stopped\. Run `terningbowling restore`"):
        await asyncio.create_task(host.run(50, 51, games=0))
    assert (host.days, len(list(host.folder.iterdir()))) == (list(range(7)), 7)


async def test_with_a_folder_that_is_absent_doctor_fails_and_the_copies_go_beside_the_database(
    host, monkeypatch, capsys
):
    host.path.with_name("drive").symlink_to("not mounted")
    host.folder = host.path.with_name("drive") / "copies"
    await host.run(0)
    assert [copy.file.parent for copy in host.copies.made_by_the_bot()] == [host.path.with_name("backups")]
    monkeypatch.setenv("BACKUP_DIR", str(host.folder))
    await doctor()
    assert f"FAIL  No copy can be kept in {host.folder}" in capsys.readouterr().out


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
    (host.folder / "terningbowling-2026-13-45.db").touch()
    break_an_index(host.path)
    await doctor()
    *_, damage, age = capsys.readouterr().out.splitlines()
    assert (damage[:4], "is damaged. Run `terningbowling restore`" in damage) == ("FAIL", True)
    assert (age[:4], age.endswith("is 3 days old.")) == ("WARN", True)


@pytest.mark.parametrize("fate", ["deleted", "moved", "replaced", "log deleted"])
@pytest.mark.parametrize("has_folder", [True, False])
async def test_a_file_that_is_taken_away_is_rescued_and_what_took_its_name_is_unharmed(host, fate, has_folder):
    async def play_on():
        async with open_database(host.path) as database, host.looking_after(database):
            await Venue(database).play(kind="drop_dead")
            if fate == "moved":
                host.path.rename("elsewhere.db")
            else:
                copies.with_its_files(host.path)[fate == "log deleted"].unlink()
            if fate == "replaced":
                shutil.copyfile(RELEASED, host.path)
            await asyncio.sleep(10)

    host.folder = host.folder if has_folder else None
    with pytest.raises(Unavailable, match=r"moved, deleted or replaced.* saved as"):
        await asyncio.create_task(play_on())
    (rescued,) = (copy.file for copy in host.copies.made_by_the_bot() if not copy.is_daily)
    assert (copies.games_in(rescued), rescued.parent == host.folder) == (1, has_folder)
    if fate == "replaced":
        assert (host.path.read_bytes(), copies.games_in(host.path)) == (
            RELEASED.read_bytes(),
            copies.games_in(RELEASED),
        )
    else:
        assert host.path.exists() == (fate == "log deleted")


async def test_an_upgrade_waits_for_a_whole_copy_and_keeps_an_earlier_one(host):
    (earlier := host.path.with_name("terningbowling.db.before-migration-4")).write_text("of another database")
    shutil.copyfile(RELEASED, host.path)
    async with open_database(host.path):
        assert copies.games_in(earlier.with_name(f"{earlier.name}-2")) == copies.games_in(RELEASED)
    assert earlier.read_text() == "of another database"


async def test_with_no_sound_copy_nothing_is_upgraded(host):
    break_an_index(shutil.copyfile(RELEASED, host.path))
    with pytest.raises(Unavailable, match="restore"):
        async with open_database(host.path):
            pass
    async with open_database(host.path, migrating=False) as database:
        assert await database.reader.fetch("SELECT max(version) FROM migrations") == [(3,)]
    assert not list(host.path.parent.glob("*before*"))
