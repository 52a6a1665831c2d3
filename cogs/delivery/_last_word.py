"""A message that is sent at most once: a crash may lose it, but nothing repeats it."""

from collections.abc import Awaitable, Callable, Sequence

from bot.store import last_words
from bot.store.database import Database
from cogs.delivery.sending import FAILURES, may_pass


async def once(
    database: Database, ended_id: int, seats: Sequence[int], send: Callable[[], Awaitable[int]]
) -> int | None:
    """Returns its id, or None if someone else has sent it. It stays owed only if it has plainly not arrived."""
    if not await last_words.claim(database, ended_id):
        return None
    try:
        return await send()
    except FAILURES as error:
        if not may_pass(error):
            await database.write([last_words.add(ended_id, seats)])
        raise
