"""Many slow tables: their reminders after an outage, what they cost an idle bot, and finding a person's own."""

import asyncio
import time
from bisect import bisect
from itertools import islice
from pathlib import Path
from statistics import median

from benchmarks.clicks import clicks
from benchmarks.figure import Figure
from benchmarks.loopback.lane import Lane
from benchmarks.loopback.payloads import channel, message, person
from benchmarks.loopback.process import Process
from benchmarks.loopback.server import Discord
from benchmarks.scale import FINISHED, OPEN, fill, tables
from bot.model.table import DAY, Status

_WATCHED_FOR, _IDLE_FOR = 60, 30
_FEW, _OWN = 1000, 10
_OFF = {"BACKUP_DIR": "off"}


async def measure(home: Path) -> list[Figure]:
    return [*await _reminders(home), await _listing(home)]


async def _reminders(home: Path) -> list[Figure]:
    async with Discord() as quiet, Discord() as busy:
        guild_id = int(busy.guild_ids[0])
        await fill(home / "reminded.db", islice(tables(guild_id, Status.PLAYING), OPEN))
        await fill(
            home / "due.db", (each._replace(reminded=False) for each in islice(tables(guild_id, Status.PLAYING), OPEN))
        )
        busy.messages["1"] = message("1") | {"id": "1"}  # Every one of them has this for its board.
        async with Process(quiet, home, DATABASE_URL="reminded.db", **_OFF) as idle:
            quiet.messages["1"] = message("1") | {"id": "1"}
            async with Process(busy, home, DATABASE_URL="due.db", SECONDS_AHEAD="3600", **_OFF):
                click, most = await watch(quiet, busy)
            while await asyncio.sleep(5, len(quiet.requests)) != len(quiet.requests):  # Until it has caught up.
                continue
            began = idle.processor_seconds()
            await asyncio.sleep(_IDLE_FOR)
            share = (idle.processor_seconds() - began) / _IDLE_FOR
    if sum(request.startswith("POST /channels") for request in busy.requests) < 5 * _WATCHED_FOR:
        raise RuntimeError("the reminders are not being sent")
    due = f"{OPEN:,} reminders due after an outage"
    return [
        Figure(f"{due}: most requests in a second", str(most), "under 50", most < 50),
        Figure(f"{due}: a click, against an idle bot's", f"{click:.2f}×", "1.5× at most", click <= 1.5),
        Figure(f"{OPEN:,} slow tables: an idle bot's share of a core", f"{share:.2%}", "under 1%", share < 0.01),
    ]


async def watch(quiet: Discord, busy: Discord) -> tuple[float, int]:
    """The busy bot's click against the quiet one's, taken in turn, and the most other requests it made in a second."""
    ratios, times = list[float](), list[float]()

    async def count() -> None:
        seen = 0
        while True:
            times.extend(time.monotonic() for request in busy.requests[seen:] if "/channels/" in request)
            seen = len(busy.requests)
            await asyncio.sleep(0.01)

    counting, until = asyncio.create_task(count()), time.monotonic() + _WATCHED_FOR
    while time.monotonic() < until:
        lanes = [await Lane(discord, 6).begin(turn_time=DAY) for discord in (quiet, busy)]
        usual, meanwhile = [median(await clicks(lane, 60, 0.02)) for lane in lanes]
        ratios.append(meanwhile / usual)
        for lane in lanes:
            await lane.discord.command(lane.channel, person("Manager") | {"permissions": "8"}, "stop")
    counting.cancel()
    return median(ratios), max(bisect(times, each + 1) - index for index, each in enumerate(times))


async def _listing(home: Path) -> Figure:
    """For someone who has played in every stored game, and has ten open."""
    async with Discord() as few, Discord() as many:
        for discord, count in ((few, _FEW), (many, FINISHED)):
            guild_id = int(discord.guild_ids[0])
            await fill(home / f"{count}.db", islice(tables(guild_id, Status.FINISHED), _OWN, count))
            await fill(home / f"{count}.db", islice(tables(guild_id, Status.PLAYING), _OWN))
            discord.channels |= {str(n): channel(str(guild_id)) | {"id": str(n)} for n in range(1, _OWN + 1)}
        async with (
            Process(few, home, DATABASE_URL=f"{_FEW}.db", **_OFF),
            Process(many, home, DATABASE_URL=f"{FINISHED}.db", **_OFF),
        ):
            asks = [
                [await each.command(each.channel(), person("Host", "1"), "board") for each in (few, many)]
                for _ in range(41)
            ]
    if any(ask.replies[0]["content"].count("https://") != _OWN for pair in asks for ask in pair):
        raise RuntimeError("the list lacks a table")
    little, much = (median(ask.seconds for ask in column) for column in zip(*asks, strict=True))
    return Figure(
        f"A person's tables among {FINISHED:,} games, against {_FEW:,}",
        f"{much / little:.2f}× ({much * 1000:.0f} ms)",
        "1.5× at most",
        much <= 1.5 * little,
    )
