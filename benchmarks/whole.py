"""What a whole game of two costs, lobby and last board included, beside as many clicks on the baseline."""

import asyncio
from pathlib import Path
from statistics import median

from benchmarks.clicks import clicks
from benchmarks.figure import Figure
from benchmarks.loopback.lane import Lane
from benchmarks.loopback.process import Process
from benchmarks.loopback.server import Discord

GAMES = 60
_BEFORE_PLAY = 3
"""The command, Join and Begin."""


async def measure(home: Path) -> list[Figure]:
    ratios, usual, last = [], [], []
    async with (
        Discord() as theirs,
        Discord() as ours,
        Process(theirs, home, "benchmarks.baseline") as baseline,
        Process(ours, home) as bot,
    ):
        idle = await Lane(theirs, 1).open()
        await asyncio.sleep(2.5)
        requests_before = len(ours.requests)
        for _ in range(GAMES):
            began, seconds = bot.processor_seconds(), []
            lane = await Lane(ours).begin()
            while lane.moves:
                seconds += await clicks(lane, 1)
            await asyncio.sleep(0.05)  # The picture follows the last answer.
            spent, began = bot.processor_seconds() - began, baseline.processor_seconds()
            await clicks(idle, _BEFORE_PLAY + len(seconds))
            ratios.append(spent / (baseline.processor_seconds() - began))
            usual += seconds[:-1]
            last.append(seconds[-1])
        extra = (len(ours.requests) - requests_before - len(usual) - GAMES * (1 + _BEFORE_PLAY)) / GAMES
    whole, ending = median(ratios), median(last) / median(usual)
    return [
        Figure("Requests to Discord", f"one a click, and {extra:g} a game for the picture", "1 a game", extra <= 1),
        Figure("Processor time for a whole game of two", f"{whole:.2f}×", "2.4× at most", whole <= 2.4),
        Figure("The last move, against a usual one", f"{ending:.1f}×", "12× at most", ending <= 12),
    ]
