"""What a long history costs the tally at a game's end, and the first start after an upgrade."""

import asyncio
import os
import random
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.backup import plain_copy
from benchmarks.clicks import clicks
from benchmarks.figure import Figure
from benchmarks.loopback.lane import Lane
from benchmarks.loopback.payloads import person
from benchmarks.loopback.process import Process, until
from benchmarks.loopback.server import Discord
from bot.model.results import results
from bot.model.table import Level, Options, Seat, Status, Table
from bot.store import rows
from bot.store.db import migrate
from bot.store.db.database import open_database, run_all
from bot.tables import turns

MET, STORED = 10_000, 100_000
_SEATS = (Seat(1, "Ada"), Seat(2, "Bo"), Seat(name="Emma", guest_of=1), Seat(computer=Level.REGULAR))
_GAMES, _STARTS, _TEMPLATES = 41, 3, 100


async def measure(home: Path) -> list[Figure]:
    async with Discord() as theirs, Discord() as ours:
        guild_id = int(ours.guild_ids[0])
        await _fill(home / "met.db", guild_id, MET)
        async with Process(theirs, home, DATABASE_URL="new.db"), Process(ours, home, DATABASE_URL="met.db"):
            await asyncio.sleep(2.5)
            games = [(await _last_move(theirs), await _last_move(ours, has_met=True)) for _ in range(_GAMES)]
        await _fill(home / "usual.db", guild_id, STORED)
        _write_as_of_1_3(home / "usual.db", home / "1.3.db")
        starts = [[await _first_click(ours, home, name) for name in ("usual.db", "1.3.db")] for _ in range(_STARTS)]
        plain = min(plain_copy(home / "1.3.db") for _ in range(_STARTS))
    slower = median(met[0] for _, met in games) / median(new[0] for new, _ in games)
    tally, (usual, upgrading) = max(met[1] for _, met in games), map(min, zip(*starts, strict=True))
    later, met = (upgrading - usual) / plain, f"{MET:,} earlier games of the same players"
    return [
        Figure(f"{met}: the last move, against none", f"{slower:.2f}×", "1.2× at most", slower <= 1.2),
        Figure(f"{met}: the slowest tally", f"{tally * 1000:.0f} ms", "1 s", tally < 1),
        Figure(
            f"Upgrading {STORED:,} games: the wait, against a plain copy",
            f"{later:.2f}× ({upgrading - usual:.1f} s)",
            "1.5× at most",
            later <= 1.5,
        ),
    ]


async def _fill(path: Path, guild_id: int, count: int) -> None:
    templates = list(_templates(guild_id))
    async with open_database(path) as database, database.writer.transaction(writing=True) as connection:
        for first in range(1, count, _TEMPLATES):
            games = [
                (table._replace(id=first + n), results(table, {0: 1.0, 1: 1.0})) for n, table in enumerate(templates)
            ]
            await run_all(connection, rows.insert_recorded(games))


def _templates(guild_id: int) -> Iterator[Table]:
    chance, now = random.Random(0), time.time()
    for _ in range(_TEMPLATES):
        table = Table(0, guild_id, 1, chance.randbytes(32), Options(), _SEATS, now, now, Status.PLAYING).replayed([])
        while table.up is not None:
            table = turns.play_turn(table, Level.REGULAR)
        yield table._replace(status=Status.FINISHED)


async def _last_move(discord: Discord, has_met: bool = False) -> tuple[float, float]:
    """How long its answer took, and how much later the board had its picture and its tally."""
    lane = Lane(discord)
    lane.players = [ada, bo] = [person(seat.name, str(seat.user_id)) for seat in _SEATS[:2]]
    await lane.open()
    await lane.press("join", bo)
    await discord.submit(lane.channel, lane.board, ada, lane.buttons["guest"].replace("guest", "guest_name"), "Emma")
    for _ in range(2):
        await lane.press("computer", ada)
    await lane.press("begin", ada)
    while lane.moves:
        (seconds,) = await clicks(lane, 1)
    began = time.perf_counter()
    await until(lambda: "image" in lane.board["embeds"][0])
    if has_met and "📊" not in lane.board["embeds"][0]["description"]:
        raise RuntimeError("the last board has no tally")
    return seconds, time.perf_counter() - began


def _write_as_of_1_3(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(target)) as old, old:
        old.execute("PRAGMA journal_mode = WAL")
        for script in sorted(migrate.FOLDER.iterdir(), key=lambda file: file.name)[:4]:
            old.executescript(script.read_text(encoding="utf-8"))
        old.execute("ATTACH ? AS new", (str(source),))
        for table in ("games", "seats", "results"):
            columns = ", ".join(column[1] for column in old.execute(f"PRAGMA main.table_info({table})"))
            old.execute(f"INSERT INTO main.{table} SELECT {columns} FROM new.{table}")
        old.execute("CREATE TABLE migrations AS SELECT version FROM new.migrations WHERE version <= 4")


async def _first_click(discord: Discord, home: Path, name: str) -> float:
    """On a new copy of that database."""
    folder = home / "start"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    shutil.copy(home / name, folder / "terningbowling.db")
    os.sync()
    began = time.perf_counter()
    async with Process(discord, folder, BACKUP_DIR="off"):
        await clicks(await Lane(discord).begin(), 1)
        return time.perf_counter() - began
