"""The slowest leaderboard on both databases: beside release 1.4's query, and with daily cards in place of games."""

import os
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager
from itertools import islice
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from benchmarks import rounds
from benchmarks.figure import Figure
from benchmarks.scale import FINISHED, fill, tables
from bot.model import calendar
from bot.model.table import Status
from bot.store import months, stats
from bot.store.db.database import Database, open_database
from bot.store.rows import IS_SCORED, LAST_NAME
from bot.store.stats import Ranking

_GAMES, _CARDS, _CARDS_AS_GAMES = 1, 2, 3
"""Three servers in one database."""
_TURNS = 21
_OF_SCORES = (Ranking.AVERAGE, Ranking.ACCURACY, Ranking.HIGH_GAME, Ranking.STRIKES)
_HERE = f"guild_id = $1 AND {IS_SCORED}"
_FIRST = f"SELECT min(user_id) FROM results WHERE {_HERE}"
_SCORES_OF_1_4 = {
    "CAST(round(CAST(avg(total) AS NUMERIC), 1) AS DOUBLE PRECISION)": "count(*)",
    "CAST(round(CAST(avg(points_lost) AS NUMERIC), 1) AS DOUBLE PRECISION)": "count(points_lost)",
    "max(total)": "count(*)",
    "sum(strikes)": "count(*)",
}


async def measure(home: Path) -> list[Figure]:
    figures = await _figures("SQLite", home / "lists.db")
    if not (server := os.environ.get("TEST_DATABASE_URL")):
        return [*figures, Figure("The same on PostgreSQL", "Not run: set TEST_DATABASE_URL", "", True)]
    async with _new_database(server) as url:
        return figures + await _figures("PostgreSQL", url)


async def _figures(name: str, place: Path | str) -> list[Figure]:
    await fill(place, islice(tables(_GAMES, Status.FINISHED), FINISHED))
    await rounds.fill(place, _CARDS)
    async with open_database(place) as database:
        await _copy_as_games(database)
        if isinstance(place, str):
            await database.writer.fetch("VACUUM ANALYZE")
        turns = []
        months_end = calendar.month_of(calendar.day_at(time.time(), "UTC")).start - 1
        for _ in range(_TURNS):
            old = [
                await _timed(database.reporter.fetch(_as_of_1_4(*each), _GAMES, 2)) for each in _SCORES_OF_1_4.items()
            ]
            ours = [await _ours(database, server, _OF_SCORES) for server in (_GAMES, _CARDS_AS_GAMES)]
            of_cards = [await _ours(database, _CARDS, rankings) for rankings in (_OF_SCORES, [Ranking.DAILY])]
            turns.append([old, *ours, *of_cards, [await _timed(months.race(database, _CARDS, months_end))]])
    slowest = (max(map(median, zip(*times, strict=True))) for times in zip(*turns, strict=True))
    then, now, games, cards, days_won, race = slowest
    return [
        Figure(
            f"{name}, {FINISHED:,} games: the slowest leaderboard, against 1.4's",
            f"{now / then:.2f}× ({now * 1000:.0f} ms)",
            "1.1× at most",
            now <= 1.1 * then,
        ),
        Figure(
            f"{name}, {rounds.DAYS * rounds.PLAYERS:,} daily cards: the same, against as many results of games",
            f"{cards / games:.2f}× ({cards * 1000:.0f} ms)",
            "the same, within 5% for noise",
            cards <= 1.05 * games,
        ),
        Figure(
            f"{name}: a whole month's race among those cards, against the list of days won",
            f"{race / days_won:.2f}× ({race * 1000:.0f} ms)",
            "1× at most",
            race <= days_won,
        ),
    ]


async def _copy_as_games(database: Database) -> None:
    """Give a third server a result of a ranked game for each card. They take a second seat at the card's table."""
    columns = "ranked, user_id, ended_at, won, total, strikes, spares, points_lost, hinted"
    await database.writer.fetch(
        f"""INSERT INTO results (game_id, seat, guild_id, kind, {columns})
            SELECT game_id, 1, {_CARDS_AS_GAMES}, 'bowling', {columns} FROM results WHERE guild_id = {_CARDS}"""
    )
    # One game each is moved there, for their name.
    newest = f"SELECT max(id) FROM games JOIN seats ON game_id = id WHERE guild_id = {_CARDS} GROUP BY user_id"
    await database.writer.fetch(f"UPDATE games SET guild_id = {_CARDS_AS_GAMES} WHERE id IN ({newest})")


def _as_of_1_4(score: str, games: str) -> str:
    pair = f"CAST(round({score} * 10) AS BIGINT) * {2**32} + {games}"
    theirs = f"SELECT {pair} FROM results WHERE {_HERE} AND user_id = people.user_id"
    packed = f"SELECT user_id, ({theirs}) AS pair FROM people LIMIT {2**31}"
    return f"""
        WITH RECURSIVE people (user_id) AS (
            {_FIRST} UNION ALL SELECT ({_FIRST} AND user_id > people.user_id) FROM people WHERE user_id IS NOT NULL
        ), scored AS (
            SELECT user_id, pair / {2**32} AS score, pair % {2**32} AS games FROM ({packed}) AS packed
        ), placed AS (
            SELECT *, rank() OVER (ORDER BY score DESC) AS place,
                row_number() OVER (ORDER BY score DESC, games, user_id) AS line
            FROM scored WHERE games >= 1
        )
        SELECT place, user_id, score, games, ({LAST_NAME}) FROM placed WHERE line <= 10 OR user_id = $2 ORDER BY line"""


async def _ours(database: Database, server: int, rankings: Sequence[Ranking]) -> list[float]:
    queries = (stats.Query(server, "bowling", by, stats.Period.ALL, time.time(), "UTC", asker=2) for by in rankings)
    return [await _timed(stats.leaderboard(database, query)) for query in queries]


async def _timed(listing: Awaitable[object]) -> float:
    began = time.perf_counter()
    if not await listing:
        raise RuntimeError("a leaderboard is empty")
    return time.perf_counter() - began


@asynccontextmanager
async def _new_database(server: str) -> AsyncIterator[str]:
    name = f"bench_{secrets.token_hex(6)}"
    async with open_database(server, migrating=False) as admin:
        await admin.writer.fetch(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            await admin.writer.fetch(f"DROP DATABASE {name} WITH (FORCE)")
