"""What many stored games cost: in start-up time, in memory, and in the time that stats and leaderboards take."""

import asyncio
import random
import shutil
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.clicks import clicks
from benchmarks.figure import Figure
from benchmarks.loopback.lane import Lane
from benchmarks.loopback.payloads import message, person
from benchmarks.loopback.process import Process
from benchmarks.loopback.server import Discord
from bot.model.results import results
from bot.model.table import DAY, Level, Options, Seat, Status, Table
from bot.store import deletions, rows
from bot.store.db.database import open_database, run_all
from bot.store.stats import Ranking
from bot.tables import turns

OPEN, FINISHED, PEOPLE, DELETIONS = 10_000, 100_000, 500, 10_000
_TEMPLATES = 100
_STARTS = 9


class Start(NamedTuple):
    seconds: float
    megabytes: float


async def measure(home: Path) -> list[Figure]:
    async with Discord() as discord:
        guild_id = int(discord.guild_ids[0])
        files = ("empty.db", "busy.db", "old.db", "deleted.db")
        empty, busy, old, deleted = (Process(discord, home, DATABASE_URL=name, BACKUP_DIR="off") for name in files)
        await fill(home / "busy.db", islice(tables(guild_id, Status.PLAYING), OPEN))
        await fill(home / "old.db", islice(tables(guild_id, Status.FINISHED), FINISHED))
        async with open_database(shutil.copyfile(home / "old.db", home / "deleted.db")) as database:
            await database.write([deletions.insert(deletions.digest_of(PEOPLE + n), 1.0) for n in range(DELETIONS)])
        starts = [[await _start(bot) for bot in (empty, busy, old, deleted)] for _ in range(_STARTS)]
        none, many, done, with_deletions = map(_undisturbed, zip(*starts, strict=True))
        async with busy:
            touched = await _touch_all(busy) - none.megabytes
        async with old:
            reports = await _reports(discord)
    later, larger = many.seconds - none.seconds, many.megabytes - none.megabytes
    slower, heavier = done.seconds / none.seconds, done.megabytes / none.megabytes
    recorded = with_deletions.seconds / done.seconds
    return [
        Figure(f"{OPEN:,} open games: start-up", f"{later:+.2f} s", "3 s more", later < 3),
        Figure(f"{OPEN:,} open games: memory at start", f"{larger:+.0f} MB", "50 MB more", larger < 50),
        Figure(f"{OPEN:,} open games: memory after a click in each", f"{touched:+.0f} MB", "50 MB more", touched < 50),
        Figure(f"{FINISHED:,} finished games: start-up", f"{slower:.2f}×", "as with none", slower < 1.15),
        Figure(f"{FINISHED:,} finished games: memory", f"{heavier:.2f}×", "as with none", heavier < 1.05),
        Figure(
            f"Their start-up with {DELETIONS:,} deletions, against none", f"{recorded:.2f}×", "1.2×", recorded <= 1.2
        ),
        *reports,
    ]


def tables(guild_id: int, status: Status) -> Iterator[Table]:
    """Real games, repeated among other people. Person 1 hosts all of them, which is the worst case for stats."""
    chance, now = random.Random(0), time.time()
    templates = []
    for number in range(_TEMPLATES):
        seats = (Seat(),) * (6 if status is Status.PLAYING else 2 + number % 5)
        table = Table(0, guild_id, 0, chance.randbytes(32), Options(turn_time=DAY), seats, now, now, status).replayed(
            []
        )
        for _ in range(len(seats) * (5 if status is Status.PLAYING else 10)):
            table = turns.play_turn(table, Level.REGULAR)
        templates.append(
            table._replace(turn_began=now, deadline=now + DAY, reminded=status is Status.PLAYING, board_id=1)
        )
    for game_id in range(1, FINISHED + 1):
        table = templates[game_id % _TEMPLATES]
        people = [1, *chance.sample(range(2, PEOPLE), len(table.seats) - 1)]
        seats = tuple(Seat(user_id, f"Player {user_id}") for user_id in people)
        ended = now - (FINISHED - game_id) * 300 * (status is Status.FINISHED)
        yield table._replace(id=game_id, channel_id=game_id, seats=seats, moved_at=ended)


async def fill(place: Path | str, stored: Iterator[Table]) -> None:
    async with open_database(place) as database, database.writer.transaction(writing=True) as connection:
        while batch := list(islice(stored, 1000)):
            games = [(table, results(table, dict.fromkeys(range(6), table.id % 50 / 10))) for table in batch]
            await run_all(connection, rows.insert_recorded(games))


async def _start(bot: Process) -> Start:
    began = time.perf_counter()
    async with bot:
        seconds = time.perf_counter() - began
        await asyncio.sleep(1)
        return Start(seconds, bot.megabytes())


def _undisturbed(starts: Sequence[Start]) -> Start:
    """A busy machine can add half to one start, and never takes anything off."""
    return Start(min(start.seconds for start in starts), median(start.megabytes for start in starts))


async def _touch_all(bot: Process) -> float:
    discord = bot.discord

    async def touch(game_id: int) -> None:
        discord.channels[str(game_id)] = discord.channel() | {"id": str(game_id)}
        board = message(str(game_id)) | {"id": "1"}
        if (await discord.click(board, person("Host", "1"), f"bowl:roll:{game_id}:0")).kind != 7:
            raise RuntimeError(f"game {game_id} did not show its board")

    for first in range(1, OPEN, 50):
        await asyncio.gather(*map(touch, range(first, first + 50)))
    return bot.megabytes()


async def _reports(discord: Discord) -> list[Figure]:
    lane = await Lane(discord, 6).begin()

    async def seconds(user_id: str, command: str, **options: str) -> float:
        asks = [await discord.command(lane.channel, person("Asker", user_id), command, **options) for _ in range(3)]
        return median(ask.seconds if ask.kind == 4 else float("inf") for ask in asks)

    times = {
        "stats, a player with 600 of them": await seconds("2", "stats"),
        "stats, a player in all of them": await seconds("1", "stats"),
        "leaderboard, slowest ranking": max([await seconds("2", "leaderboard", by=by.value) for by in Ranking]),
    }
    alone = median(await clicks(lane, 40, 0.003))
    reporting = asyncio.gather(seconds("1", "stats"), seconds("2", "leaderboard"))
    meanwhile = await clicks(lane, 60, 0.003)
    await reporting
    held_up = f"{median(meanwhile) / alone:.1f}× (slowest {max(meanwhile) * 1000:.0f} ms)"
    return [
        *(Figure(f"{FINISHED:,} games: {what}", f"{n * 1000:.0f} ms", "500 ms", n < 0.5) for what, n in times.items()),
        Figure("A click during those, against one alone", held_up, "not held up", max(meanwhile) < 0.1),
    ]
