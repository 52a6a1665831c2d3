"""What the daily copy of a large database costs those who are playing, and how long it takes."""

import asyncio
import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from benchmarks.clicks import clicks
from benchmarks.figure import Figure
from benchmarks.loopback.lane import Lane
from benchmarks.loopback.process import Process
from benchmarks.loopback.server import Discord
from benchmarks.scale import FINISHED, fill, tables
from bot.model.table import Status
from bot.store.db import copies, own_copies

_TURNS = 3


async def measure(home: Path) -> list[Figure]:
    path = home / "terningbowling.db"
    async with Discord() as discord:
        await fill(path, tables(int(discord.guild_ids[0]), Status.FINISHED))
        ours, plain = map(min, zip(*((_our_copy(path), plain_copy(path)) for _ in range(_TURNS)), strict=True))
        async with Process(discord, home, BACKUP_DIR="off") as bot:
            _, usual = await _play(bot, until=time.monotonic() + ours)
        moves, megabytes = [], []
        for _ in range(_TURNS):
            shutil.rmtree(home / "backups", ignore_errors=True)
            async with Process(discord, home) as bot:
                seconds, most = await _play(bot, until=None)
            moves += seconds
            megabytes.append(most - usual)
    copying, slowest, more = f"A daily copy of {FINISHED:,} games", max(moves), max(megabytes)
    return [
        Figure(f"{copying}: the slowest of {len(moves)} moves", f"{slowest * 1000:.0f} ms", "250 ms", slowest <= 0.25),
        Figure(
            f"{copying}: its time, against a plain one",
            f"{ours / plain:.2f}× ({ours:.1f} s)",
            "1.5× at most",
            ours <= 1.5 * plain,
        ),
        Figure(f"{copying}: memory meanwhile", f"{more:+.0f} MB", "20 MB more", more <= 20),
    ]


def plain_copy(path: Path) -> float:
    """The seconds that SQLite's own backup and check take."""
    os.sync()
    began, target = time.perf_counter(), path.with_name("plain.db")
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(target)) as copy:
        source.backup(copy)
        copy.execute("PRAGMA integrity_check").fetchall()
    seconds = time.perf_counter() - began
    target.unlink()
    return seconds


def _our_copy(path: Path) -> float:
    its_copies = copies.Copies(path, None)
    os.sync()
    began = time.perf_counter()
    with (
        closing(sqlite3.connect(path, isolation_level=None)) as source,
        own_copies.unfinished(its_copies, path.parent) as made,
    ):
        copies.write(source, made)
        target = own_copies.keep(its_copies, made, ["ours.db"])
    seconds = time.perf_counter() - began
    target.unlink()
    return seconds


async def _play(bot: Process, until: float | None) -> tuple[list[float], float]:
    """Until then, or until the copy is whole. Gives each move's time, and the most memory."""
    lane, seconds, megabytes = await Lane(bot.discord, 6).begin(), [], 0.0
    its_copies = copies.Copies(bot.home / "terningbowling.db", bot.home / "backups")
    while time.monotonic() < until if until else not await asyncio.to_thread(its_copies.look_alikes):
        lane = lane if lane.moves else await Lane(bot.discord, 6).begin()
        seconds += await clicks(lane, 1, 0.04)
        megabytes = max(megabytes, bot.megabytes())
    if not seconds:
        raise RuntimeError("the copy was done before the first move")
    return seconds, megabytes
