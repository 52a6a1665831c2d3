"""The copy that the bot makes of its SQLite file each day, and its watch over that file."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from benchmarks.loopback.process import ROOT
from bot.host.doctor import doctor
from bot.store.db import copies, own_copies
from bot.store.db.database import open_database
from bot.store.db.driver import Unavailable
from tests.tables.venue import Venue

RELEASED = ROOT / "tests/released/1.2.0/database.sqlite"


async def test_a_database_with_games_gets_one_copy_a_day_and_seven_are_kept(host):
    await host.run(0, games=0)
    assert host.days == []
    await host.run(*range(9))
    await host.run(8)
    assert host.days == list(range(2, 9))
    assert [(copies.games_in(each), each.stat().st_mode & 0o777) for each in host.files] == [(1, 0o600)] * 7


async def test_an_empty_database_pushes_out_a_copy_with_games_only_after_thirty_days(host):
    await host.run(0, 1)
    host.path.unlink()
    await host.run(*range(20, 31), games=0)
    assert host.days == [0, 1, *range(24, 31)]
    await host.run(31, games=0)
    assert host.days == [1, *range(25, 32)]


async def test_copies_from_a_day_that_has_not_come_are_not_among_the_seven(host):
    await host.run(20, 21, 22)
    await host.run(*range(8))
    assert host.days == [*range(1, 8), 20, 21, 22]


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
    assert (host.days, len(host.files)) == (list(range(7)), 7)


async def test_with_a_folder_that_is_absent_doctor_fails_and_the_copies_go_beside_the_database(
    host, monkeypatch, capsys
):
    host.path.with_name("drive").symlink_to("not mounted")
    host.folder = host.path.with_name("drive") / "copies"
    await host.run(0)
    assert [copy.file.parent for copy in host.dailies] == [host.path.with_name("backups")]
    monkeypatch.setenv("BACKUP_DIR", str(host.folder))
    await doctor()
    assert f"FAIL  No copy can be kept in {host.folder}" in capsys.readouterr().out


def break_an_index(path):
    with closing(sqlite3.connect(path)) as database:
        wrong = "UPDATE sqlite_master SET sql = replace(sql, 'guild_id', 'opened_at') WHERE name = 'games_by_server'"
        database.executescript(f"PRAGMA writable_schema = ON; {wrong}")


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
    (rescued,) = (copy.file for copy in own_copies.entries(host.copies) if copy.role != "daily")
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
