"""What only a database that is a file can get wrong."""

import asyncio
import shutil
import sqlite3
import threading
from contextlib import closing, suppress

import pytest

from benchmarks.loopback.lane import Lane
from benchmarks.loopback.process import Process, until
from benchmarks.loopback.server import Discord
from bot.host.doctor import doctor
from bot.model.table import Seat
from bot.store.db import database as database_module
from bot.store.db.database import open_database
from bot.store.db.driver import Unavailable
from tests.tables.venue import PEOPLE, Venue, erase


@pytest.fixture
def place(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    return tmp_path / "games.db"


async def test_an_old_sqlite_is_refused_with_its_version(place, monkeypatch, capsys):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.22.0")
    with pytest.raises(Unavailable, match=r"has SQLite 3\.22\.0, and the bot needs 3\.25"):
        async with open_database(place):
            pass
    await doctor()
    assert "FAIL  This Python has SQLite 3.22.0" in capsys.readouterr().out


async def test_doctor_says_that_the_disk_is_full(place, monkeypatch, capsys):
    usage = shutil.disk_usage(place.parent)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=4096))
    await doctor()
    assert "is full, so moves cannot be saved" in capsys.readouterr().out


async def test_no_cursor_is_left_open_for_another_thread_to_free(place, monkeypatch):
    class Watched(sqlite3.Cursor):
        def close(self):
            opened.discard(self)
            super().close()

    class Watching(sqlite3.Connection):
        def executemany(self, sql, rows):
            opened.add(cursor := self.cursor(Watched))
            threads.add(threading.current_thread())
            return cursor.executemany(sql, rows)

    opened, threads, connect = set(), set(), sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *args, **more: connect(*args, **more, factory=Watching))
    async with open_database(place) as database:
        await Venue(database).play(kind="drop_dead")
    assert threads
    assert not opened


async def test_an_idle_bot_soon_has_everything_in_the_file_itself(tmp_path):
    def is_whole_without_the_log():
        copy = shutil.copy(tmp_path / "terningbowling.db", tmp_path / "alone.db")
        # Until the log has been moved, a copy lacks the tables, and while it is being moved, a copy is torn.
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(copy)) as alone:
            is_sound = alone.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            return is_sound and alone.execute("SELECT 1 FROM games WHERE begun").fetchall()

    async with Discord() as discord, Process(discord, tmp_path):
        await Lane(discord).begin()
        await until(is_whole_without_the_log, seconds=15)


@pytest.mark.parametrize("is_being_read", [False, True])
async def test_a_deleted_name_is_gone_from_the_file_and_its_log(place, database, monkeypatch, is_being_read):
    def is_there():
        return any(b"Zacharias" in path.read_bytes() for path in place.parent.glob("games.db*"))

    monkeypatch.setattr(database_module, "_TIDY_EVERY", 0.05)
    await Venue(database).play([Seat(9, "Zacharias"), PEOPLE[0]], kind="drop_dead")
    assert is_there()
    if is_being_read:
        with closing(sqlite3.connect(place)) as reader:
            reader.executescript("BEGIN; SELECT * FROM games")
            await erase(database, 9)
        tidying = asyncio.create_task(database.keep_tidy())
        await until(lambda: not is_there(), seconds=10)
        tidying.cancel()
    else:
        await erase(database, 9)
        assert not is_there()


async def test_a_task_that_is_cancelled_in_mid_statement_at_shutdown_leaves_no_thread_behind(place):
    before = set(threading.enumerate())
    async with open_database(place) as database:
        slow = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 500000) SELECT count(*) FROM n"
        busy = asyncio.create_task(database.writer.fetch(slow))
        await asyncio.sleep(0)
        busy.cancel()
        await asyncio.sleep(0)
    busy.cancel()  # As the event loop does on its way out.
    await until(lambda: all("asyncio" in each.name for each in set(threading.enumerate()) - before), seconds=10)
