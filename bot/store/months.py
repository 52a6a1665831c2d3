"""A server's months: the race for days won, and who may be called a month's winner."""

from collections import Counter
from collections.abc import Container

from bot.model import calendar
from bot.model.modes import Mode
from bot.model.pings import LAST_WORD
from bot.model.round import Leader, Race
from bot.model.table import DAY
from bot.store.db.database import Database
from bot.store.db.driver import Statement
from bot.store.rows import BY_WINS_INDEX, LAST_NAME

_PLACES = 3
_MOST_RACING = 5
_MOST_WINNERS = 10
SLACK = 3 * DAY
"""A day's cards are finished within this of its date, in any time zone."""
_UNCLAIMED = """INSERT INTO unclaimed_wins (guild_id, counts_as, month, wins) VALUES ($1, $2, $3, $4)
                ON CONFLICT (guild_id, counts_as, month) DO UPDATE SET wins = $4 WHERE unclaimed_wins.wins < $4"""
_RACE = f"""
    WITH scored AS (
        SELECT {BY_WINS_INDEX} AS user_id, count(*) AS wins FROM results
        WHERE guild_id = $1 AND kind = '{Mode.DAILY}' AND struck = 0 AND ranked = 1 AND won = 1
            AND ended_at >= $2 AND ended_at < $3
            AND round_id IN (SELECT id FROM rounds WHERE guild_id = $1 AND day >= $4 AND day <= $5)
        GROUP BY 1
    ), placed AS (
        SELECT *, rank() OVER (ORDER BY wins DESC) AS place, count(*) OVER (PARTITION BY wins) AS equals
        FROM scored ORDER BY wins DESC, user_id LIMIT {_MOST_WINNERS}
    )
    SELECT user_id, ({LAST_NAME}), wins, place, equals FROM placed WHERE place <= {_PLACES}
    ORDER BY wins DESC, user_id"""


async def race(database: Database, guild_id: int, day: int) -> Race:
    """Count the days won in a month, up to and including this one. It has leaders only if it has someone to name."""
    month = calendar.month_of(day)
    span = calendar.start_of(month.start, "UTC") - SLACK, calendar.start_of(day + 1, "UTC") + SLACK
    found = await database.reader.fetch(_RACE, guild_id, *span, month.start, day)
    if not found or day < month[-1] or not await is_settled(database, guild_id, month):
        return Race(day, [Leader(*row[:3]) for row in found[:_MOST_RACING]], is_over=False)
    _, _, most_wins, _, sharing = found[0]
    if most_wins < await unclaimed_wins(database, guild_id, Mode.DAILY, month.start):
        return Race(day, [], is_over=True)
    winners = [Leader(*row[:3]) for row in found[:sharing]]
    return Race(day, winners, is_over=True, more=sharing - len(winners))


async def is_settled(database: Database, guild_id: int, days: range) -> bool:
    sql = "SELECT 1 FROM rounds WHERE is_settled = 0 AND guild_id = $1 AND day >= $2 AND day < $3"
    return not await database.reader.fetch(sql, guild_id, days.start, days.stop)


async def has_last_word(database: Database, guild_id: int, days: range) -> bool:
    """Say whether any of these days has had its last word, or is about to."""
    is_owed = "EXISTS (SELECT 1 FROM outbox WHERE subject_id = id AND name = $4)"
    sql = f"SELECT 1 FROM rounds WHERE guild_id = $1 AND day >= $2 AND day < $3 AND (is_told = 1 OR {is_owed}) LIMIT 1"
    return bool(await database.reader.fetch(sql, guild_id, days.start, days.stop, LAST_WORD))


# A person's results go when they delete their data. So that this crowns nobody else, their number stays.


async def unclaimed_wins(database: Database, guild_id: int, counts_as: str, month: int) -> int:
    sql = "SELECT wins FROM unclaimed_wins WHERE guild_id = $1 AND counts_as = $2 AND month = $3"
    return next((wins for (wins,) in await database.reader.fetch(sql, guild_id, counts_as, month)), 0)


def leaving_unclaimed(guild_id: int, counts_as: str, month: int, wins: int) -> Statement:
    return _UNCLAIMED, (guild_id, counts_as, month, wins)


async def unclaiming(database: Database, user_id: int, game_ids: Container[int]) -> list[Statement]:
    """Keep the number of a person's wins in these games, for each server, list and month."""
    found = await database.reporter.fetch(
        """SELECT results.game_id, results.guild_id, kind, ended_at,
               (SELECT day FROM rounds WHERE id = round_id),
               (SELECT time_zone FROM servers WHERE servers.guild_id = results.guild_id)
           FROM seats CROSS JOIN results
           WHERE seats.user_id = $1 AND results.game_id = seats.game_id AND results.seat = seats.seat
               AND won = 1 AND ranked = 1 AND struck = 0""",
        user_id,
    )
    wins = Counter(
        (guild_id, counts_as, calendar.month_of(day or calendar.day_at(ended_at, zone or "UTC")).start)
        for game_id, guild_id, counts_as, ended_at, day, zone in found
        if game_id in game_ids
    )
    return [leaving_unclaimed(*month, count) for month, count in wins.items()]
