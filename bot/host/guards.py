"""What keeps a start from losing games: a disk that will be wiped, and a database that has gone."""

from pathlib import Path

from bot.config import Settings
from bot.store.db.copies import Copies, has_tables, numbered
from bot.store.db.driver import Unavailable


def check_start(settings: Settings) -> None:
    """Raise Unavailable if a bot that started now would lose games, or play on without those that it had."""
    if settings.copies is None:
        return
    database = settings.copies.database
    if settings.wiped_by:
        raise Unavailable(
            f"{settings.wiped_by.name} wipes the disk that {database} is on, and every game with it. "
            + settings.wiped_by.cure
        )
    copies = [] if has_tables(database) else settings.copies.look_alikes()
    if copies:
        raise Unavailable(
            f"There is no database at {database}, but there are copies of it. To go on from the newest, run "
            f"`terningbowling restore {copies[-1].file.name}`, or put a copy of {copies[-1].file} in its place.\n"
            f"To start afresh, set DATABASE_URL={_unused_name(settings.copies)}"
        )


def _unused_name(copies: Copies) -> Path:
    """Find a name for a new database. Copies go by the part before its ending, so that has to differ."""
    names = map(copies.database.with_name, numbered("afresh", ".db"))
    return next(name for name in names if not name.exists() and not copies._replace(database=name).look_alikes())
