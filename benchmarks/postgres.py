"""The all-time leaderboard on PostgreSQL, with last month's champion, beside the plain list of release 1.0."""

import os
import secrets
import time
from collections.abc import Awaitable
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from benchmarks.figure import Figure
from benchmarks.scale import FINISHED, fill, tables
from bot.model.table import Status
from bot.store import stats
from bot.store.db.database import Database, open_database
from bot.store.stats import Ranking

_AS_OF_1_0 = """
    WITH scored AS (
        SELECT user_id, sum(won) AS score, count(*) AS games FROM results
        WHERE guild_id = $1 AND kind = $2 AND struck = 0 AND ranked = 1 AND ended_at >= $3
        GROUP BY user_id HAVING count(*) >= 1
    ), placed AS (
        SELECT *, rank() OVER (ORDER BY score DESC) AS place,
            row_number() OVER (ORDER BY score DESC, games, user_id) AS line
        FROM scored
    )
    SELECT place, user_id, score, games, (
        SELECT name FROM seats CROSS JOIN games
        WHERE seats.user_id = placed.user_id AND id = game_id AND guild_id = $1 ORDER BY game_id DESC LIMIT 1
    ) FROM placed WHERE line <= 10 OR user_id = $4 ORDER BY line"""


async def measure(_: Path) -> list[Figure]:
    measure = f"PostgreSQL, {FINISHED:,} games: the all-time leaderboard, against 1.0's"
    if not (server := os.environ.get("TEST_DATABASE_URL")):
        return [Figure(measure, "Not run: set TEST_DATABASE_URL", "", True)]
    url = urlsplit(server)._replace(path=f"/{(name := f'bench_{secrets.token_hex(6)}')}").geturl()
    async with open_database(server, migrating=False) as admin:
        await admin.writer.fetch(f"CREATE DATABASE {name}")
        try:
            await fill(url, tables(1, Status.FINISHED))
            async with open_database(url) as database:
                await database.writer.fetch("VACUUM ANALYZE")
                turns = [
                    (
                        await _timed(database.reporter.fetch(_AS_OF_1_0, 1, "bowling", 0, 2)),
                        await _timed(_ours(database)),
                    )
                    for _ in range(41)
                ]
        finally:
            await admin.writer.fetch(f"DROP DATABASE {name} WITH (FORCE)")
    old, ours = map(median, zip(*turns, strict=True))
    return [Figure(measure, f"{ours / old:.2f}× ({ours * 1000:.0f} ms)", "1× at most", ours <= old)]


async def _ours(database: Database) -> None:
    query = stats.Query(1, "bowling", Ranking.WINS, stats.Period.ALL, time.time(), "UTC", asker=2)
    await stats.leaderboard(database, query)
    if not await stats.champions(database, query):
        raise RuntimeError("last month has no champion")


async def _timed(call: Awaitable[object]) -> float:
    began = time.perf_counter()
    await call
    return time.perf_counter() - began
