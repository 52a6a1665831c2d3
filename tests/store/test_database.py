import asyncio
import shutil
import sqlite3
from contextlib import closing

import asyncpg
import pytest

from bot.model.refusal import Refusal
from bot.model.where import Where
from bot.store import games, servers
from bot.store.db import migrate
from bot.store.db.database import SharedConnection, open_database
from bot.store.db.driver import BrokenConstraint, Conflict, Unavailable
from bot.store.db.sqlite import Sqlite
from tests.tables.venue import Venue


async def open_and_close(place):
    async with open_database(place) as database:
        return [tuple(row) for row in await database.reader.fetch("SELECT version FROM migrations")]


async def test_processes_that_start_together_migrate_once(place):
    assert await asyncio.gather(*(open_and_close(place) for _ in range(4))) == [[(n,) for n in range(1, 7)]] * 4


async def test_a_database_from_a_newer_release_is_refused(place):
    async with open_database(place) as database:
        await database.write([("INSERT INTO migrations VALUES (99)", ())])
    with pytest.raises(Unavailable, match=r"newer release.*Upgrade"):
        await open_and_close(place)


async def test_a_write_is_all_or_nothing(database):
    with pytest.raises(BrokenConstraint):
        await database.write([servers.mark_present(Where(1, 0), 1), ("INSERT INTO migrations VALUES (1)", ())])
    assert not await database.reader.fetch("SELECT * FROM servers")


async def test_a_save_from_a_stale_table_is_a_conflict(venue):
    table = await venue.begin()
    moved = await venue.move(table)
    with pytest.raises(Conflict):
        await venue.database.write(games.saving(table, moved, (), None, 0))
    assert await games.by_id(venue.database, table.id) == moved


async def test_a_report_under_way_holds_up_no_move(venue):
    table = await venue.begin()
    async with venue.database.reporter.transaction(writing=False) as report:
        await report.fetch("SELECT * FROM games")
        assert (await asyncio.wait_for(venue.move(table, venue.new_hall()), 20)).step == 1


async def test_sqlite_makes_its_folder_and_syncs_every_commit(tmp_path):
    async with open_database(tmp_path / "spill på" / "data" / "games#1.db") as database:
        assert await database.writer.fetch("PRAGMA journal_mode") == [("wal",)]
        assert await database.writer.fetch("PRAGMA synchronous") == [(2,)]
        assert await database.writer.fetch("PRAGMA fullfsync") == [(1,)]


OUR_TABLES = "".join(f"CREATE TABLE {name} (id);" for name in ("servers", "games", "seats", "results"))


def made_by(sql):
    def make(path):
        with closing(sqlite3.connect(path)) as other:
            other.executescript(sql)

    return make


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: path.write_text("shopping list\n" * 99), "not a database"),
        (lambda path: path.write_text("x"), "not a database"),
        (made_by("CREATE TABLE recipes (name)"), "another program's"),
        (made_by("CREATE TABLE migrations (version); INSERT INTO migrations VALUES (99)"), "program's: migrations"),
        (
            made_by(f"{OUR_TABLES} CREATE TABLE migrations (version); INSERT INTO migrations VALUES (99)"),
            "newer release",
        ),
    ],
)
async def test_a_file_that_is_not_ours_is_named_and_left_untouched(tmp_path, make, cause):
    make(path := tmp_path / "games.db")
    before = path.read_bytes()
    with pytest.raises(Unavailable, match=cause) as refused:
        await open_and_close(path)
    assert str(path) in str(refused.value)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


async def test_a_folder_is_no_database(tmp_path):
    with pytest.raises(Unavailable, match="it is a folder"):
        await open_and_close(tmp_path)


async def test_postgres_going_away_refuses_the_move_and_play_goes_on_when_it_is_back(postgres_url):
    address, _, name = postgres_url.rpartition("/")
    async with open_database(f"{postgres_url}?channel_binding=require&pgbouncer=true") as database:
        venue, admin = Venue(database), await asyncpg.connect(f"{address}/postgres")
        table = await venue.begin()
        await admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        await admin.execute("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = $1", name)
        with pytest.raises(Refusal, match="not_saved"):
            await venue.move(table)
        await admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        await admin.close()
        assert (await venue.move(table)).step == 1


async def test_a_postgres_that_refuses_is_named_without_its_password(postgres_url):
    with pytest.raises(Unavailable, match="check DATABASE_URL") as refused:
        await open_and_close(postgres_url.replace("@", "x:hunter2@", 1))
    assert "hunter2" not in str(refused.value)


async def test_a_save_of_a_game_that_is_gone_fails_alone_among_those_that_share_its_commit(venue):
    tables = [await venue.begin(channel=channel) for channel in range(3)]
    await venue.database.write([("DELETE FROM games WHERE id = $1", (tables[1].id,))])
    first, gone, last = await asyncio.gather(*map(venue.move, tables), return_exceptions=True)
    assert (first.step, gone.reason, last.step) == (1, "game_over", 1)


async def test_new_columns_break_no_statement(venue):
    for name in ("servers", "games", "seats", "results", "rounds"):
        await venue.database.writer.fetch(f"ALTER TABLE {name} ADD COLUMN later TEXT")
    await servers.change(venue.database, Where(5, 9), turn_time=60)
    table = await venue.play(kind="drop_dead")
    assert await games.by_id(venue.database, table.id) == table


REBUILD = """
    CREATE TABLE rebuilt AS SELECT * FROM games WHERE {kept};
    DROP TABLE games;
    ALTER TABLE rebuilt RENAME TO games;
    CREATE UNIQUE INDEX by_id ON games (id)"""


@pytest.fixture
def next_migration(tmp_path, monkeypatch):
    def add(**scripts):
        folder = shutil.copytree(migrate.FOLDER, tmp_path / "migrations")
        for dialect, script in scripts.items():
            (folder / f"007_trial.{dialect}.sql").write_text(script)
        monkeypatch.setattr(migrate, "FOLDER", folder)

    return add


async def test_a_migration_that_rebuilds_a_table_loses_nothing_and_deletions_cascade_afterwards(place, next_migration):
    async with open_database(place) as database:
        table = await Venue(database).play(kind="drop_dead")
    next_migration(sqlite=REBUILD.format(kept="1"), postgres="ALTER TABLE games ALTER channel_id DROP NOT NULL")
    async with open_database(place) as database:
        assert await games.by_id(database, table.id) == table
        assert len(await database.reader.fetch("SELECT * FROM results")) == 2
        await database.write([("DELETE FROM games", ())])
        assert not await database.reader.fetch("SELECT * FROM results")


async def test_a_migration_that_would_lose_games_is_undone(tmp_path, next_migration):
    async with open_database(path := tmp_path / "games.db") as database:
        table = await Venue(database).play(kind="drop_dead")
    next_migration(sqlite=REBUILD.format(kept="0"))
    with pytest.raises(Unavailable, match="would have lost games"):
        await open_and_close(path)
    async with open_database(path, migrating=False) as database:
        assert await games.by_id(database, table.id) == table


async def test_a_connection_that_is_still_being_opened_at_closing_time_is_closed_too(tmp_path):
    """Its thread would keep the process alive."""
    opened = []

    async def connect():
        opened.append(await Sqlite.connect(tmp_path / "games.db"))
        return opened[0]

    line = SharedConnection(connect)
    asking = asyncio.create_task(line.fetch("SELECT 1"))
    await asyncio.sleep(0)
    await line.close()
    with pytest.raises(Unavailable, match="shutting down"):
        await asking
    assert not await opened[0].is_alive()
