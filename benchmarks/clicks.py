"""What a click costs, beside the baseline. The two take turns, so that a busy machine slows both alike."""

import asyncio
import os
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.figure import Figure
from benchmarks.loopback.lane import Lane
from benchmarks.loopback.process import Process
from benchmarks.loopback.server import Discord

ROUNDS = 9
TABLES = 100
_PAUSE = 0.003


class Round(NamedTuple):
    reply: float
    rate: float
    megabytes: float


async def measure(home: Path) -> list[Figure]:
    async with (
        Discord() as theirs,
        Discord() as ours,
        Process(theirs, home, "benchmarks.baseline") as baseline,
        Process(ours, home) as bot,
    ):
        idle = [await Lane(theirs, 1).open() for _ in range(ROUNDS + TABLES)]
        lanes = [await Lane(ours, 6).begin() for _ in range(ROUNDS + TABLES)]
        await asyncio.sleep(2.5)
        rounds = [
            (await _round(baseline, idle[n], idle[ROUNDS:]), _sync(home), await _round(bot, lanes[n], lanes[ROUNDS:]))
            for n in range(ROUNDS)
        ]
    reply = median(mine.reply / (least.reply + sync) for least, sync, mine in rounds)
    rate = median(mine.rate / least.rate for least, _, mine in rounds)
    memory = median(mine.megabytes / least.megabytes for least, _, mine in rounds)
    own = Round(*map(median, zip(*(mine for _, _, mine in rounds), strict=True)))
    return [
        Figure("Reply time, one table", f"{reply:.2f}× ({own.reply * 1000:.1f} ms)", "2.0× at most", reply <= 2),
        Figure(f"Clicks a second, {TABLES} tables", f"{rate:.2f}× ({own.rate:.0f})", "0.5× at least", rate >= 0.5),
        Figure(f"Memory, {TABLES} tables", f"{memory:.2f}× ({own.megabytes:.0f} MB)", "2× at most", memory <= 2),
    ]


async def clicks(lane: Lane, count: int, pause: float = 0) -> list[float]:
    seconds = []
    for _ in range(count):
        click = await lane.move()
        if click.kind != 7:
            raise RuntimeError(f"a click was answered with type {click.kind}, not with an update")
        seconds.append(click.seconds)
        await asyncio.sleep(pause)
    return seconds


async def _round(process: Process, quiet: Lane, busy: list[Lane]) -> Round:
    alone = median(await clicks(quiet, 80, _PAUSE))
    began = time.perf_counter()
    await asyncio.gather(*(clicks(lane, 10) for lane in busy))
    return Round(alone, 10 * len(busy) / (time.perf_counter() - began), process.megabytes())


def _sync(home: Path) -> float:
    """What it takes this disk to make one page durable, which no bot that saves its moves can avoid."""
    seconds = []
    with (home / "page").open("wb", buffering=0) as file:
        for _ in range(20):
            began = time.perf_counter()
            os.pwrite(file.fileno(), os.urandom(4096), 0)
            os.fsync(file.fileno())
            seconds.append(time.perf_counter() - began)
            time.sleep(_PAUSE)
    return median(seconds)
