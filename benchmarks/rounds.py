"""A full party, a rush on the daily game, and the daily game with years behind it."""

import asyncio
import random
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

from benchmarks.clicks import clicks
from benchmarks.figure import Figure
from benchmarks.loopback.lane import Lane
from benchmarks.loopback.payloads import ALL_PERMISSIONS, person
from benchmarks.loopback.process import Process, until
from benchmarks.loopback.server import Discord
from bot.model import calendar
from bot.model.modes import Mode
from bot.model.results import Result, results
from bot.model.round import MAX_CARDS, Round
from bot.model.table import NO_CLOCK, Level, Options, Seat, Status, Table
from bot.model.where import Home
from bot.store import rounds, rows
from bot.store.db.database import open_database, run_all
from bot.tables import turns

DAYS, PLAYERS = 1345, 100
_THINKING = (0.3, 0.9)
_YEARS = f"{DAYS * PLAYERS:,} daily cards"
_RUSH_SECONDS = 30
"""Between the first card's start and the last one's. Each takes about 20 more."""


async def measure(home: Path) -> list[Figure]:
    async with Discord() as discord:
        await fill(home / "terningbowling.db", int(discord.guild_ids[0]))
        async with Process(discord, home, BACKUP_DIR="off"):
            await asyncio.sleep(2.5)
            figures = [*await _daily(discord), *await _party(discord), await _reset(discord)]
    return [*figures, *await _rush(home)]


async def fill(path: Path | str, guild_id: int) -> None:
    today = calendar.day_at(time.time(), "UTC")
    async with open_database(path) as database, database.writer.transaction(writing=True) as connection:
        for day in range(today - DAYS, today):
            start, end = (calendar.start_of(each, "UTC") for each in (day, day + 1))
            round_ = Round(day, Mode.DAILY, guild_id, 1, Home.SERVER, "en", False, start, end, True, day=day)
            await run_all(connection, [rounds.insert(round_), *rows.insert_recorded(_cards(round_))])


def _cards(day: Round) -> Iterator[tuple[Table, list[Result]]]:
    """One real game, repeated for every player."""
    options, seed, now = Options(turn_time=NO_CLOCK), day.id.to_bytes(32), day.opened_at
    card = Table(0, day.guild_id, 1, seed, options, (Seat(1),), now, now, Status.PLAYING, mode=Mode.DAILY).replayed([])
    while card.up is not None:
        card = turns.play_turn(card, Level.REGULAR)
    card = card._replace(status=Status.FINISHED, round_id=day.id, closes_at=day.closes_at)
    (result,) = results(card, {0: 1.0})
    for user_id in range(1, PLAYERS + 1):
        own = card._replace(id=day.id * 1000 + user_id, seats=(Seat(user_id, f"Player {user_id}"),))
        yield own, [result._replace(user_id=user_id, ranked=True, won=user_id == day.id % PLAYERS)]


async def _daily(discord: Discord) -> list[Figure]:
    table, channel = await Lane(discord, 6).begin(), discord.channel()

    async def seconds(user_id: int, command: str, **options: str) -> float:
        ask = await discord.command(channel, person("Asker", str(user_id)), command, **options)
        return ask.seconds if ask.kind == 4 and ask.replies[0]["embeds"] else float("inf")

    for user_id in range(1, PLAYERS):
        lane = Lane(discord, 1, channel=channel)
        lane.players[0]["id"] = str(user_id)
        (lane.board,) = (await discord.command(channel, lane.players[0], "daily")).replies
        while lane.moves:
            await lane.move()
    await asyncio.sleep(2.5)  # The day's board catches up.
    card = max([await seconds(user_id, "daily") for user_id in (1, 2, 3, PLAYERS)])
    board = median([await seconds(1, "leaderboard", by="daily") for _ in range(3)])
    alone = median(await clicks(table, 40, 0.003))
    asking = asyncio.gather(seconds(1, "daily"), seconds(2, "leaderboard", by="daily"), seconds(3, "stats"))
    meanwhile = await clicks(table, 60, 0.003)
    await asking
    await discord.command(table.channel, person("Manager") | {"permissions": ALL_PERMISSIONS}, "stop")  # Or it pings.
    held_up, years = f"{median(meanwhile) / alone:.1f}× (slowest {max(meanwhile) * 1000:.0f} ms)", _YEARS
    return [
        Figure(f"{years}: `/bowl daily`", f"{card * 1000:.0f} ms", "500 ms", card < 0.5),
        Figure(f"{years}: its leaderboard", f"{board * 1000:.0f} ms", "500 ms", board < 0.5),
        Figure("A click during those, against one alone", held_up, "100 ms", max(meanwhile) < 0.1),
    ]


async def _party(discord: Discord) -> list[Figure]:
    channel = discord.channel()
    (standings,) = (await discord.command(channel, person("Host"), "party", minutes=10)).replies
    enter = standings["components"][0]["components"][0]["custom_id"]

    async def bowl() -> list[float]:
        lane = Lane(discord, 1, channel=channel)
        (lane.board,) = (await discord.click(standings, lane.players[0], enter)).replies
        return await _bowl(lane)

    alone = median(await bowl())
    began, before = time.monotonic(), len(discord.requests)
    crowd = [each for card in await asyncio.gather(*(bowl() for _ in range(MAX_CARDS - 1))) for each in card]
    await until(lambda: "frame" not in standings["embeds"][0]["description"])
    gap = (time.monotonic() - began) / sum("callback" not in request for request in discord.requests[before:])
    slow = quantiles(crowd, n=100)[-1]
    reply = f"{median(crowd) / alone:.1f}× (99% within {slow * 1000:.0f} ms)"
    return [
        Figure(f"A party of {MAX_CARDS}: a click, against one alone", reply, "99% within 500 ms", slow < 0.5),
        Figure(f"A party of {MAX_CARDS}: other requests", f"one in {gap:.1f} s", "one in 2 s", gap >= 1.9),
    ]


async def _reset(discord: Discord) -> Figure:
    table = await Lane(discord, 6, channel=discord.group_dm()).begin()
    manager = person("Manager") | {"permissions": ALL_PERMISSIONS}
    (question,) = (await discord.command(discord.channel(), manager, "reset")).replies
    yes, seconds = question["components"][0]["components"][0]["custom_id"], []
    pressing = asyncio.create_task(discord.click(question, manager, yes))
    while "no longer count" not in question["content"]:
        table = table if table.moves else await Lane(discord, 6, channel=discord.group_dm()).begin()
        seconds += await clicks(table, 1, 0.02)
    await pressing
    return Figure(
        f"{_YEARS}: the slowest move during a reset", f"{max(seconds) * 1000:.0f} ms", "500 ms", max(seconds) < 0.5
    )


async def _rush(home: Path) -> list[Figure]:
    """Meanwhile one player at a time plays on a second bot, so that a busy machine slows both alike."""
    async with (
        Discord() as quiet,
        Discord() as busy,
        Process(quiet, home, DATABASE_URL="quiet.db"),
        Process(busy, home, DATABASE_URL="busy.db"),
    ):
        channels = {each: each.channel() for each in (quiet, busy)}

        async def play(discord: Discord, after: float = 0) -> list[float]:
            await asyncio.sleep(after)
            lane = Lane(discord, 1, channel=channels[discord])
            (lane.board,) = (await discord.command(lane.channel, lane.players[0], "daily")).replies
            return await _bowl(lane)

        async def watch() -> list[float]:
            """When each request for the day's board came."""
            await until(lambda: any("/channels/" in request for request in busy.requests), 60)
            times, seen = [], len(busy.requests) - 1
            while not rush.done():
                times += [time.monotonic() for request in busy.requests[seen:] if "/channels/" in request]
                seen = len(busy.requests)
                await asyncio.sleep(0.05)
            return times

        await asyncio.sleep(2.5)
        rush = asyncio.gather(*(play(busy, _RUSH_SECONDS * number / PLAYERS) for number in range(PLAYERS)))
        watching, alone = asyncio.create_task(watch()), []
        while not rush.done():
            alone += await play(quiet)
        times, crowd = await watching, median(each for card in rush.result() for each in card) / median(alone)
    gap, rushing = (times[-1] - times[0]) / (len(times) - 1), f"{PLAYERS} daily games in a minute"
    return [
        Figure(f"{rushing}: a click, against one alone", f"{crowd:.2f}×", "1.2× at most", crowd <= 1.2),
        Figure(f"{rushing}: edits of the day's board", f"one in {gap:.1f} s", "one in 2 s", gap >= 1.95),
    ]


async def _bowl(card: Lane) -> list[float]:
    seconds = []
    while card.moves:
        seconds += await clicks(card, 1, random.uniform(*_THINKING))
    return seconds
