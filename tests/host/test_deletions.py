"""Someone who has deleted their data stays deleted, however old data comes back."""

import asyncio
import io
import json
import shutil
import sqlite3
from contextlib import closing
from itertools import permutations
from pathlib import Path

import pytest

from bot import config
from bot.cli import main
from bot.host import transfer
from bot.rounds import removing
from bot.store.db.database import open_database
from bot.store.deletions import digest_of
from bot.store.export import files
from tests.tables.venue import PEOPLE, Venue

GONE, STAYS = PEOPLE[0]._replace(user_id=123456789, name="Glemt"), PEOPLE[1]
DATABASE = Path("terningbowling.db")
RELEASED = Path(__file__).parents[1] / "released"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in config.NAMES:
        monkeypatch.delenv(name, raising=False)


async def exported(database):
    return "\n".join([line async for line in files.export(database)])


def names_in(text):
    games = (line for line in map(json.loads, text.splitlines()) if line["type"] == "game")
    return [[player["name"] for player in game["players"]] for game in games]


async def play_every_kind(venue):
    await venue.play([GONE, STAYS], kind="drop_dead")
    await venue.play([GONE], kind="drop_dead")
    await venue.move(await venue.begin([GONE, STAYS, PEOPLE[2]]))
    await venue.lobby([STAYS, GONE], channel=10)


def as_the_bot_starts(then):
    async def start():
        settings = config.load(needs_token=False)
        async with open_database(settings.database, copies=settings.copies) as database:
            await removing.forget_again(database)
            return await then(database)

    return asyncio.run(start())


async def delete(database):
    venue = Venue(database)
    venue.now = 2000
    await removing.forget(venue.hall, GONE.user_id)


def by_restore_of_a_copy():
    main(["restore", "old.db"])


def by_restore_of_an_export():
    main(["restore", "old.jsonl"])


def by_import_after_the_database_is_lost():
    DATABASE.unlink()
    main(["import", "old.jsonl"])


def by_hand():
    shutil.copyfile("old.db", DATABASE)


@pytest.mark.parametrize(
    "comes_back", [by_restore_of_a_copy, by_restore_of_an_export, by_import_after_the_database_is_lost, by_hand]
)
def test_old_data_comes_back_without_them(comes_back):
    as_the_bot_starts(lambda database: play_every_kind(Venue(database)))
    shutil.copyfile(DATABASE, "old.db")
    main(["export", "--output", "old.jsonl"])
    as_the_bot_starts(delete)
    wanted = as_the_bot_starts(exported)
    comes_back()
    if comes_back is not by_hand:
        main(["export", "--output", "unstarted.jsonl"])
        assert names_in(Path("unstarted.jsonl").read_text()) == names_in(wanted)
    text = as_the_bot_starts(exported)
    assert (names_in(text), len(names_in(text))) == (names_in(wanted), 3)
    record = Path("backups/terningbowling-deletions.txt")
    assert not any(trace in text + record.read_text() for trace in (GONE.name, str(GONE.user_id)))
    assert record.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("is_record_first", [True, False])
async def test_the_record_travels_in_exports_and_leaves_later_games_alone(place, tmp_path, is_record_first):
    async with open_database(tmp_path / "elsewhere.db") as source:
        venue = Venue(source)
        await play_every_kind(venue)
        old = await exported(source)
        await delete(source)
        await source.write([("DELETE FROM games", ())])
        venue.now = 3000
        await venue.play([GONE, STAYS], kind="drop_dead", channel=11)
        await venue.lobby([STAYS, GONE], channel=12)
        new = await exported(source)
    for text in (new, old) if is_record_first else (old, new):
        with io.BufferedReader(io.FileIO(saved(text))) as file:
            await transfer.read(place, file, None)
    async with open_database(place) as database:
        assert [GONE.name in names for names in names_in(await exported(database))] == [False] * 3 + [True] * 2


def saved(text):
    Path("export").write_text(text)
    return "export"


def test_half_a_line_in_the_text_file_costs_no_other():
    as_the_bot_starts(lambda database: play_every_kind(Venue(database)))
    shutil.copyfile(DATABASE, "old.db")
    Path("backups").mkdir()
    Path("backups/terningbowling-deletions.txt").write_bytes(b"\xff\0\n0123abc")
    as_the_bot_starts(delete)
    by_hand()
    assert GONE.name not in as_the_bot_starts(exported)


@pytest.mark.parametrize("order", list(permutations(range(3))))
@pytest.mark.parametrize("name", ["old.db", "old.jsonl"])
def test_all_who_deleted_stay_out_of_a_game_that_they_shared_even_with_the_folder_gone(order, name):
    async def play(database):
        venue = Venue(database)
        table = await venue.begin(PEOPLE[:4], turn_time=0)
        for _ in range(12):
            table = await venue.move(table)

    async def delete_in_order(database):
        venue = Venue(database)
        for index in order:
            venue.now += 1000
            await removing.forget(venue.hall, PEOPLE[index].user_id)

    as_the_bot_starts(play)
    shutil.copyfile(DATABASE, "old.db")
    main(["export", "--output", "old.jsonl"])
    as_the_bot_starts(delete_in_order)
    shutil.rmtree("backups")
    main(["restore", name])
    assert names_in(as_the_bot_starts(exported)) == [["", "", "", "Player4"]]


@pytest.mark.parametrize("copy", ["1.3.0/database.sqlite", "1.4.0/database.sqlite"])
def test_an_older_releases_copy_loses_them_at_the_next_start(copy):
    async def delete_kari(database):
        ((user_id,),) = await database.reader.fetch("SELECT DISTINCT user_id FROM seats WHERE name = 'Kari'")
        venue = Venue(database)
        venue.now = 4e9
        await removing.forget(venue.hall, user_id)

    shutil.copyfile(RELEASED / copy, DATABASE)
    as_the_bot_starts(delete_kari)
    shutil.rmtree("backups")
    main(["restore", str(RELEASED / copy)])
    assert "Kari" not in as_the_bot_starts(exported)


def test_a_deletion_that_release_1_4_has_filed_holds():
    shutil.copytree(RELEASED / "1.4.0/backups", "backups")
    assert b"Glemt" in Path("backups/terningbowling-2027-01-03.db").read_bytes()
    main(["restore", "terningbowling-2027-01-03.db"])
    assert "Glemt" not in as_the_bot_starts(exported)


async def test_an_older_deletion_does_not_take_the_place_of_a_newer(place, tmp_path):
    async with open_database(place) as database:
        venue = Venue(database)
        await delete(database)
        venue.now = 3000
        await venue.play([GONE, STAYS], kind="drop_dead")
        between = await exported(database)
        venue.now = 4000
        await removing.forget(venue.hall, GONE.user_id)
        await database.write([("DELETE FROM games", ())])
    with io.BufferedReader(io.FileIO(saved(between))) as file:
        await transfer.read(place, file, None)
    async with open_database(place) as database:
        assert names_in(await exported(database)) == [["", STAYS.name]]


def test_someone_whom_release_1_4_brought_back_goes_at_the_upgrade():
    """There, a later deletion had ended their game, which hid it from their own."""
    with closing(sqlite3.connect(shutil.copyfile(RELEASED / "1.4.0/database.sqlite", DATABASE))) as old, old:
        last = "SELECT max(id) FROM games WHERE status = 'finished' AND mode = 'table'"
        ((game_id, played_at),) = old.execute(f"SELECT id, played_at FROM games WHERE id = ({last})")
        ((user_id,),) = old.execute("SELECT user_id FROM seats WHERE game_id = ? AND name = 'Pål'", (game_id,))
        old.execute("UPDATE games SET moved_at = ? WHERE id = ?", (played_at + 0.002, game_id))
        old.execute("INSERT INTO deletions VALUES (?, ?, 1)", (digest_of(user_id), played_at + 0.001))
    assert names_in(as_the_bot_starts(exported)).count(["Kari", "Ola", ""]) == 2
