"""What a release wrote and offered must keep working. Each folder here is one release's, and is never edited.

`database.sqlite` and `export.jsonl` are from games that release played on SimCord. `buttons.json` has the lit buttons
of their boards, `commands.json` is what it registered, and `names.txt` lists its public names with their parameters
(`=` optional, `!` by keyword only).
"""

import hashlib
import inspect
import json
import pkgutil
import shutil
import sqlite3
import time
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import asyncpg
import pytest

from benchmarks.loopback.lane import Lane
from benchmarks.loopback.payloads import PRIVATE, message, person
from benchmarks.loopback.process import Process, until
from benchmarks.loopback.server import Discord
from bot.store import backup
from bot.store.database import open_database

RELEASE = Path(__file__).with_name("1.0.0")
LINES = [json.loads(line) for line in (RELEASE / "export.jsonl").read_text().splitlines()]
GAMES = {line["id"]: line for line in LINES if line["type"] == "game"}
BOARDS = json.loads((RELEASE / "buttons.json").read_text())
FIRST_MIGRATION = files("bot.store") / "migrations" / "001_first.sql"


@pytest.fixture
def released_rows(tmp_path):
    """For each table, its columns and rows."""
    with closing(sqlite3.connect(shutil.copy(RELEASE / "database.sqlite", tmp_path / "read.db"))) as database:
        names = ("migrations", "servers", "games", "seats", "results")
        cursors = {name: database.execute(f"SELECT * FROM {name}") for name in names}
        return {name: ([each[0] for each in rows.description], rows.fetchall()) for name, rows in cursors.items()}


@pytest.fixture(params=["migrated", "imported"])
async def upgraded(request, place, released_rows):
    """A database of each kind with the release's games, come by in each way."""
    if request.param == "imported":
        async with open_database(place) as database:
            with (RELEASE / "export.jsonl").open("rb") as file:
                await backup.restore(database, file)
    elif isinstance(place, Path):
        shutil.copy(RELEASE / "database.sqlite", place)
    else:
        server = await asyncpg.connect(place)
        await server.execute(f"{FIRST_MIGRATION.read_text()}; CREATE TABLE migrations (version INTEGER PRIMARY KEY)")
        for name, (_, rows) in released_rows.items():
            await server.copy_records_to_table(name, records=rows)
        await server.close()
    return place


async def exported(place):
    async with open_database(place) as database:
        lines = [json.loads(line) async for line in backup.export(database)]
    return [line for line in lines if line["type"] in ("server", "game")]


def with_fields_of(old, new):
    """`new`, without the fields that have been added since `old`."""
    if isinstance(old, dict):
        return {key: old[key] if key == "format" else with_fields_of(old[key], new[key]) for key in old}
    return [with_fields_of(*pair) for pair in zip(old, new, strict=True)] if isinstance(old, list) else new


def test_released_migrations_are_not_edited():
    digest = hashlib.sha256(FIRST_MIGRATION.read_text().encode()).hexdigest()
    assert digest.startswith("5c61783bf8b61507")


async def test_every_field_and_every_stored_value_is_as_it_was(upgraded, released_rows):
    assert with_fields_of(LINES, await exported(upgraded)) == LINES
    async with open_database(upgraded) as database:
        for name in ("servers", "games", "seats", "results"):
            columns, rows = released_rows[name]
            # When the clock next looks at a game follows from today's rules.
            kept = [index for index, column in enumerate(columns) if column != "due_at"]
            now = await database.reader.fetch(f"SELECT {', '.join(columns)} FROM {name}")
            assert {tuple(row[n] for n in kept) for row in now} == {tuple(row[n] for n in kept) for row in rows}


async def test_released_results_go_through_todays_export_unchanged(upgraded, tmp_path, released_rows):
    async with open_database(upgraded) as database:
        (tmp_path / "new.jsonl").write_text("\n".join([line async for line in backup.export(database)]))
    columns, rows = released_rows["results"]
    async with open_database(tmp_path / "again.db") as database:
        with (tmp_path / "new.jsonl").open("rb") as file:
            await backup.restore(database, file)
        assert set(await database.reader.fetch(f"SELECT {', '.join(columns)} FROM results")) == set(rows)


async def test_released_buttons_play_every_open_game_to_its_end(upgraded, tmp_path):
    def at(board):
        game = GAMES[board["game"]]
        lane = Lane(discord)
        lane.channel = discord.channels[game["channel_id"]] = lane.channel | {"id": game["channel_id"]}
        lane.players = [person(seat["name"], seat["user_id"]) for seat in game["players"] if seat["user_id"]]
        lane.board = discord.messages[game["board_id"]] = message(game["channel_id"]) | {"id": game["board_id"]}
        return lane, {custom_id.split(":")[1]: custom_id for custom_id in board["lit"]}

    async with Discord() as discord:
        discord.guild_ids = [LINES[0]["guild_id"]]
        back_then = str(max(game["moved_at"] for game in GAMES.values()) - time.time())
        async with Process(discord, tmp_path, DATABASE_URL=str(upgraded), SECONDS_AHEAD=back_then) as bot:
            for board in BOARDS.values():
                (lane, ids), game = at(board), GAMES[board["game"]]
                if "review" in ids:
                    (review,) = (await discord.click(lane.board, lane.players[0], ids["review"])).replies
                    assert game["seed"] in review["embeds"][0]["description"]
                    continue
                (rules,) = (await discord.click(lane.board, person("X"), ids["rules"])).replies
                assert rules["embeds"]
                if "join" in ids:
                    lane.players.append(person("Late"))
                    await discord.click(lane.board, lane.players[-1], ids["join"])
                first = ids.get("begin") or ids["roll"]
                answers = [await discord.click(lane.board, who, first) for who in lane.players]
                assert any(answer.replies[0]["flags"] != PRIVATE for answer in answers)
                while lane.moves:
                    await lane.move()
            lane, ids = at(BOARDS["finished bowling"])
            rematch = await discord.click(lane.board, lane.players[0], ids["rematch"])
            assert "bowl:join" in json.dumps(rematch.replies[0]["components"])
            await until(lambda: discord.commands)
        assert "Traceback" not in bot.log()
    now = {line["id"]: line for line in await exported(upgraded) if line["type"] == "game"}
    for game_id, was in GAMES.items():
        if was["status"] in ("lobby", "playing"):
            assert now[game_id]["status"] == "finished"
            assert now[game_id]["moves"][: len(was["moves"] or [])] == (was["moves"] or [])
    assert_commands_kept(json.loads((RELEASE / "commands.json").read_text()), discord.commands)


def assert_commands_kept(old, new):
    by_name = {part["name"]: part for part in new}
    for was in old:
        now = by_name[was["name"]]
        assert now["type"] == was["type"]
        assert {each["value"] for each in was.get("choices", [])} <= {each["value"] for each in now.get("choices", [])}
        assert_commands_kept(was.get("options", []), now.get("options", []))
    assert {part["name"] for part in new if part.get("required")} <= {p["name"] for p in old if p.get("required")}


async def test_a_sqlite_file_is_copied_before_it_is_migrated(tmp_path, released_rows):
    path = Path(shutil.copy(RELEASE / "database.sqlite", tmp_path / "games.db"))
    for _ in range(2):
        await exported(path)
    (copy,) = tmp_path.glob("games.db.*")
    assert copy.name == "games.db.before-migration-2"
    with closing(sqlite3.connect(copy)) as database:
        for name, (_, rows) in released_rows.items():
            assert database.execute(f"SELECT * FROM {name}").fetchall() == rows


def test_every_public_name_can_still_be_called_as_it_was():
    for line in (RELEASE / "names.txt").read_text().splitlines():
        name, *parameters = line.split()
        thing = pkgutil.resolve_name(name)
        if parameters:
            named = [each for each in parameters if not each.startswith("*")]
            by_position = [each.rstrip("=") for each in named if not each.endswith("!")]
            signature = inspect.signature(thing)
            assert list(signature.parameters)[: len(by_position)] == by_position, name
            assert {each.rstrip("=!") for each in named} <= signature.parameters.keys(), name
            needed = {key for key, each in signature.parameters.items() if each.default is each.empty}
            assert needed <= {each.strip("*!") for each in parameters}, name
