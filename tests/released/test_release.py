"""What a release wrote and offered must keep working. Each folder here is one release's, and is never edited.

`database.sqlite` and `export.jsonl` are from games that release played. `buttons.json` has the lit buttons
of their boards, and `commands.json` is what it registered. From 1.4, `backups` is its folder of copies.
"""

import asyncio
import hashlib
import json
import shutil
import signal
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import asyncpg
import pytest

from benchmarks.loopback.lane import Lane
from benchmarks.loopback.payloads import PRIVATE, message, person
from benchmarks.loopback.process import Process, until
from benchmarks.loopback.server import Discord
from bot import config
from bot.host import transfer
from bot.model.where import Home
from bot.store import games, servers, tally
from bot.store.db.database import open_database
from bot.store.db.migrate import FOLDER
from bot.store.export import files

RELEASES = sorted(folder.name for folder in Path(__file__).parent.glob("*.*.*") if folder.is_dir())
MIGRATIONS = sorted(FOLDER.iterdir())
DIGESTS = ["5c61783bf8b61507", "2e7fe05ff9fdbc4d", "38dee23b23847fff", "2fbf99bf98caa41c", "798892b5a0b6e53a"]
NOT_KEPT = ("due_at", "seen_at", "ping_due", "reminder_id", "notice_id")
"""The first follows from today's rules, the second is not exported, and the outbox has the rest."""
SHOWS = {
    "rules": "/bowl help",
    "sheet": "bowl:rules",
    "leaderboard": "bowl:period",
    "share": "You scored",
    "party": "bowl:enter",
    "enter": "You scored",
    "end": "End now",
    "unguest": "Which guest",
}
"""What the answer to a button holds."""


class Release:
    def __init__(self, folder, scratch):
        self.folder = folder
        self.lines = [json.loads(line) for line in (folder / "export.jsonl").read_text().splitlines()]
        self.lines = [line for line in self.lines if line["type"] not in ("start", "end")]
        self.by_id = {line["id"]: line for line in self.lines if "id" in line}
        self.boards = json.loads((folder / "buttons.json").read_text())
        with closing(sqlite3.connect(shutil.copy(folder / "database.sqlite", scratch / "read.db"))) as database:
            names = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
            cursors = {name: database.execute(f"SELECT * FROM {name}") for name in names}
            self.tables = {name: ([c[0] for c in rows.description], rows.fetchall()) for name, rows in cursors.items()}
        self.version = len(self.tables["migrations"][1])

    async def install(self, place):
        """Its database as it left it, or the same rows in PostgreSQL."""
        if isinstance(place, Path):
            shutil.copy(self.folder / "database.sqlite", place)
            return
        server = await asyncpg.connect(place)
        await server.execute("CREATE TABLE migrations (version INTEGER PRIMARY KEY)")
        for script in MIGRATIONS[: self.version]:
            await server.execute(script.read_text())
        for name, (_, rows) in self.tables.items():
            await server.copy_records_to_table(name, records=rows)
        await server.close()


@pytest.fixture(params=RELEASES)
def release(request, tmp_path):
    return Release(Path(__file__).with_name(request.param), tmp_path)


@pytest.fixture(params=["migrated", "imported"])
async def upgraded(request, place, release):
    """A database of each kind with the release's games, come by in each way."""
    if request.param == "imported":
        async with open_database(place) as database:
            with (release.folder / "export.jsonl").open("rb") as file:
                await files.import_file(database, file)
    else:
        await release.install(place)
    return place


async def exported(place):
    async with open_database(place) as database:
        lines = [json.loads(line) async for line in files.export(database)]
    return [line for line in lines if line["type"] not in ("start", "end")]


def with_fields_of(old, new):
    """`new`, without the fields that have been added since `old`."""
    if isinstance(old, dict):
        return {key: old[key] if key == "format" else with_fields_of(old[key], new[key]) for key in old}
    return [with_fields_of(*pair) for pair in zip(old, new, strict=True)] if isinstance(old, list) else new


def test_released_migrations_are_not_edited(release):
    digests = [hashlib.sha256(script.read_text().encode()).hexdigest()[:16] for script in MIGRATIONS]
    assert digests[: release.version] == DIGESTS[: release.version]


async def test_every_field_and_every_stored_value_is_as_it_was(upgraded, release):
    assert with_fields_of(release.lines, await exported(upgraded)) == release.lines
    async with open_database(upgraded) as database:
        for name in release.tables.keys() & {"servers", "rounds", "games", "seats", "results", "other_wins"}:
            columns, rows = release.tables[name]
            kept = [index for index, column in enumerate(columns) if column not in NOT_KEPT]
            now = await database.reader.fetch(f"SELECT {', '.join(columns)} FROM {name}")
            assert {tuple(row[n] for n in kept) for row in now} == {tuple(row[n] for n in kept) for row in rows}


async def test_released_results_go_through_todays_export_unchanged(upgraded, tmp_path, release):
    async with open_database(upgraded) as database:
        (tmp_path / "new.jsonl").write_text("\n".join([line async for line in files.export(database)]))
    columns, rows = release.tables["results"]
    async with open_database(tmp_path / "again.db") as database:
        with (tmp_path / "new.jsonl").open("rb") as file:
            await files.import_file(database, file)
        assert set(await database.reader.fetch(f"SELECT {', '.join(columns)} FROM results")) == set(rows)


async def test_released_games_count_in_the_tally(upgraded, release):
    played = [line for line in release.lines if line.get("kind") == "bowling" and line["status"] == "finished"]
    last = max(played, key=lambda line: sum(bool(seat["name"] or seat["computer"]) for seat in line["players"]))
    names, columns, rows = [seat["name"] for seat in last["players"]], *release.tables["results"]
    recorded = {(str(row[columns.index("game_id")]), str(row[columns.index("user_id")])) for row in rows}
    tables = [
        {
            seat["name"]: seat["winner"]
            for seat in line["players"]
            # A no-show has met nobody.
            if seat["computer"] or (line["id"], seat["user_id"] or seat.get("guest_of")) in recorded
        }
        for line in played
    ]
    met = [table for table in tables if len(table.keys() & names) > 1]
    async with open_database(upgraded) as database:
        wins = await tally.wins(database, await games.by_id(database, int(last["id"])))
    assert len(met) > 1
    assert wins == {seat: sum(table.get(name, 0) for table in met) for seat, name in enumerate(names)}


async def test_a_stored_clock_stays_even_in_a_dm(upgraded, release):
    async with open_database(upgraded) as database:
        for line in (line for line in release.lines if line["type"] == "server"):
            stored = await servers.settings(database, int(line["guild_id"]), Home(line.get("home", "server")))
            assert stored.turn_time == line["turn_time"]
            assert stored.turn_time > 0 or release.version > 2


async def test_export_gives_all_of_a_released_database_and_leaves_it_to_that_release(place, release, tmp_path):
    await release.install(place)
    await asyncio.to_thread(transfer.run_export, place, tmp_path / "nightly.jsonl")
    async with open_database(place, migrating=False) as database:
        assert len(await database.reader.fetch("SELECT * FROM migrations")) == release.version
    _, *lines, _ = map(json.loads, (tmp_path / "nightly.jsonl").read_text().splitlines())
    assert with_fields_of(release.lines, lines) == release.lines
    settings = config.load({"DATABASE_URL": str(tmp_path / "imported.db")}, needs_token=False)
    await asyncio.to_thread(transfer.run_import, settings, str(tmp_path / "nightly.jsonl"))
    assert await exported(tmp_path / "imported.db") == await exported(place)


async def test_released_buttons_play_every_open_game_to_its_end(upgraded, release, tmp_path):
    def at(board):
        line = release.by_id[board.get("game") or board["round"]]
        lane = Lane(discord, channel=discord.group_dm() if line.get("home") == "dm" else None)
        lane.channel = discord.channels[line["channel_id"]] = lane.channel | {"id": line["channel_id"]}
        seated = [person(seat["name"], seat["user_id"]) for seat in line.get("players", ()) if seat["user_id"]]
        lane.players = seated or [person("Host", line["host_id"] or "77")]
        lane.board = message(line["channel_id"]) | (
            {"id": line["board_id"]} if line["board_id"] else {"flags": PRIVATE}
        )
        discord.messages[lane.board["id"]] = lane.board
        return lane, {custom_id.split(":")[1]: custom_id for custom_id in board["lit"]}, line

    async def answer(lane, custom_id, who=None):
        return json.dumps((await discord.click(lane.board, who or lane.players[0], custom_id)).replies[0])

    async with Discord() as discord:
        discord.guild_ids = [
            next(
                line["guild_id"]
                for line in release.lines
                if line.get("home", "server") == "server" and "guild_id" in line
            )
        ]
        back_then = str(max(line.get("moved_at", 0) for line in release.lines) - time.time())
        async with Process(discord, tmp_path, DATABASE_URL=str(upgraded), SECONDS_AHEAD=back_then) as bot:
            for lane, ids, line in map(at, release.boards.values()):
                for action, wanted in SHOWS.items():
                    assert action not in ids or wanted in await answer(lane, ids[action])
                if "share" in ids:
                    await until(lambda: "bowl:daily" in json.dumps(discord.messages))
                if "review" in ids:
                    (review,) = (await discord.click(lane.board, lane.players[0], ids["review"])).replies
                    check = review["components"][0]["components"][-1]["custom_id"]
                    assert line["seed"] in json.dumps((await discord.click(review, lane.players[0], check)).replies)
                if "join" in ids:
                    lane.players.append(person("Late"))
                    await answer(lane, ids["join"], lane.players[-1])
                if first := ids.get("begin") or ids.get("roll"):
                    answers = [await answer(lane, first, who) for who in lane.players]
                    assert any("bowl:roll" in each or "bowl:rematch" in each for each in answers)
                    while lane.moves:
                        await lane.move()
            lane, ids, _ = at(release.boards["finished bowling"])
            assert "bowl:join" in await answer(lane, ids["rematch"])
            await until(lambda: discord.commands)
        assert "Traceback" not in bot.log()
    now = {line.get("id"): line for line in await exported(upgraded)}
    for was in release.lines:
        if was.get("status") in ("lobby", "playing"):
            assert now[was["id"]]["status"] == "finished"
            assert now[was["id"]]["moves"][: len(was["moves"] or [])] == (was["moves"] or [])
    assert_commands_kept(json.loads((release.folder / "commands.json").read_text()), discord.commands)


@pytest.mark.parametrize("name", ["1.2.0", "1.3.0"])
async def test_a_reminder_that_was_left_up_is_not_repeated_and_an_owed_last_word_is_sent_once(place, tmp_path, name):
    release = Release(Path(__file__).with_name(name), tmp_path)
    await release.install(place)
    slow, ended = (
        release.by_id[release.boards[name]["game"]]
        for name in ("slow table with a reminder up", "finished, with its last word owed")
    )
    async with Discord() as discord:
        discord.guild_ids = [slow["guild_id"]]
        lane, other = Lane(discord), Lane(discord)
        for each, line in ((lane, slow), (other, ended)):
            each.channel = discord.channels[line["channel_id"]] = each.channel | {"id": line["channel_id"]}
            each.players = [person(seat["name"], seat["user_id"]) for seat in line["players"]]
            for message_id in filter(None, (line["reminder_id"], line["board_id"])):
                each.board = discord.messages[message_id] = message(line["channel_id"]) | {"id": message_id}
        back_then = str(ended["moved_at"] + 60 - time.time())
        async with Process(discord, tmp_path, DATABASE_URL=str(place), SECONDS_AHEAD=back_then):
            for each, line in ((lane, slow), (other, ended)):  # Any press makes the bot look, with no wait.
                for _ in range(2):
                    await discord.click(each.board, each.players[0], f"bowl:back:{line['id']}")
            await until(lambda: len(discord.said(other.channel)) == 2)
            assert discord.said(other.channel)[1]["content"].startswith(f"<@{ended['players'][0]['user_id']}> 🏆")
            assert [each["id"] for each in discord.said(lane.channel)] == [slow["reminder_id"], slow["board_id"]]
            reminded = lane.up
            while lane.up is reminded:
                await lane.move()
            await until(lambda: slow["reminder_id"] not in discord.messages)
    assert sum(line == f"POST /channels/{ended['channel_id']}/messages" for line in discord.requests) == 1


def assert_commands_kept(old, new):
    by_name = {part["name"]: part for part in new}
    for was in old:
        now = by_name[was["name"]]
        assert now["type"] == was["type"]
        assert {each["value"] for each in was.get("choices", [])} <= {each["value"] for each in now.get("choices", [])}
        assert_commands_kept(was.get("options", []), now.get("options", []))
    assert {part["name"] for part in new if part.get("required")} <= {p["name"] for p in old if p.get("required")}


async def test_a_sqlite_file_is_copied_before_it_is_migrated_and_the_log_tells_of_it(tmp_path, release):
    await release.install(tmp_path / "terningbowling.db")
    async with Discord() as discord:
        for is_first in (True, False):
            async with Process(discord, tmp_path) as bot:
                assert await bot.stop(signal.SIGTERM) == 0
            assert (f"upgraded from format {release.version} to {len(MIGRATIONS)}" in bot.log()) == is_first
    (copy,) = tmp_path.glob("terningbowling.db.before*")
    assert copy.name == f"terningbowling.db.before-migration-{release.version + 1}"
    with closing(sqlite3.connect(copy)) as database:
        for name, (_, rows) in release.tables.items():
            assert database.execute(f"SELECT * FROM {name}").fetchall() == rows
