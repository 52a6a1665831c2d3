"""A thousand servers whose day ends at the same moment."""

import asyncio
import time
from pathlib import Path

from benchmarks.figure import Figure
from benchmarks.loopback import payloads
from benchmarks.loopback.process import Process, until
from benchmarks.loopback.server import Discord
from benchmarks.slow import watch
from bot.model import calendar
from bot.model.modes import Mode
from bot.model.results import results
from bot.model.round import Round
from bot.model.table import DAY, NO_CLOCK, Level, Options, Seat, Status, Table
from bot.model.where import Home
from bot.store import rounds, rows, servers
from bot.store.db.database import open_database, run_all
from bot.tables import turns

SERVERS, PLAYERS = 1000, 5
_TO_GET_READY = 20


async def measure(home: Path) -> list[Figure]:
    async with Discord() as quiet, Discord() as busy:
        midnight = time.time() + _TO_GET_READY
        await _fill(home / "busy.db", busy, midnight)
        async with (
            Process(quiet, home, DATABASE_URL="quiet.db", BACKUP_DIR="off"),
            Process(busy, home, DATABASE_URL="busy.db", BACKUP_DIR="off"),
        ):
            if time.time() > midnight - 3:
                raise RuntimeError("the bot was not ready before midnight")
            await asyncio.sleep(midnight - time.time())
            click, most = await watch(quiet, busy)
            await until(lambda: len(_saying(busy, "👑")) >= SERVERS <= len(_saying(busy, "📅 This day is over")), 300)
            took = time.time() - midnight
            await asyncio.sleep(3)
    told = _saying(busy, "👑")
    once, midnights = len(told) == len(set(told)) == SERVERS, f"{SERVERS:,} servers at midnight"
    return [
        Figure(f"{midnights}: last words", f"{len(told):,} within {took:.0f} s", "one each", once),
        Figure(f"{midnights}: most requests in a second", str(most), "under 50", most < 50),
        Figure(f"{midnights}: a click, against an idle bot's", f"{click:.2f}×", "1.5× at most", click <= 1.5),
    ]


def _saying(discord: Discord, start: str) -> list[str]:
    """The channel of each message that begins so."""
    return [each["channel_id"] for each in discord.messages.values() if each["content"].startswith(start)]


async def _fill(path: Path, discord: Discord, midnight: float) -> None:
    """Give each server a day with a board and some finished cards."""
    now, today = time.time(), calendar.day_at(midnight - 1, "UTC")
    cards = [_card(number, now) for number in range(1, PLAYERS + 1)]
    async with open_database(path) as database, database.writer.transaction(writing=True) as connection:
        for guild_id in range(1, SERVERS + 1):
            discord.more_guild_ids.append(str(guild_id))
            channel = payloads.channel(str(guild_id))
            board = payloads.message(channel["id"])
            discord.channels[channel["id"]], discord.messages[board["id"]] = channel, board
            day = Round(
                guild_id, Mode.DAILY, guild_id, int(channel["id"]), Home.SERVER, "en", False, now - DAY, midnight
            )
            day = day._replace(day=today, board_id=int(board["id"]))
            here = (
                card._replace(id=day.id * 10**4 + card.id, guild_id=guild_id, round_id=day.id, closes_at=day.closes_at)
                for card in cards
            )
            recorded = rows.insert_recorded((card, results(card, {0: 1.0})) for card in here)
            await run_all(connection, [servers.mark_present(day.where, None), rounds.insert(day), *recorded])


def _card(number: int, now: float) -> Table:
    seats = (Seat(number, f"Player {number}"),)
    card = Table(number, 0, 1, number.to_bytes(32), Options(turn_time=NO_CLOCK), seats, now, now, Status.PLAYING)
    card = card._replace(mode=Mode.DAILY).replayed([])
    while card.up is not None:
        card = turns.play_turn(card, Level.REGULAR)
    return card._replace(status=Status.FINISHED)
