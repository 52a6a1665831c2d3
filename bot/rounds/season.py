"""Which month's race each of a day's messages tells of."""

from bot.model import calendar
from bot.model.round import Race
from bot.store import months, rounds
from bot.store.db.database import Database


async def for_board(database: Database, guild_id: int, day: int) -> Race | None:
    """Give the day's own month, or until a day of that is won, the month before."""
    race = await months.race(database, guild_id, day)
    if race.leaders or race.is_over:
        return race
    last_day = await _end_of_last_month(database, guild_id, day)
    return await months.race(database, guild_id, last_day) if last_day else None


async def for_last_word(database: Database, guild_id: int, day: int) -> list[Race]:
    """Give the day's own month, and before it the last one, if no last word has named its winners."""
    race = await months.race(database, guild_id, day)
    last_day = await _end_of_last_month(database, guild_id, day)
    if last_day is None or await months.has_last_word(database, guild_id, range(last_day, day)):
        return [race]
    return [await months.race(database, guild_id, last_day), race]


async def _end_of_last_month(database: Database, guild_id: int, day: int) -> int | None:
    """Find the last day of the latest earlier month in which a day was won."""
    won = await rounds.last_won(database, guild_id, before=calendar.month_of(day).start)
    return calendar.month_of(won.day)[-1] if won and won.day else None
