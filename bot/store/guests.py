"""Guests have no record of their own. They are remembered from the seats of their owner's games."""

from collections.abc import Iterable

from bot.model.table import Table
from bot.store.db.database import Database
from bot.store.rows import IS_OPEN

_LOOK_BACK = 500
"""Games of the owner's. A form cannot wait for a search through all of them."""


async def latest(database: Database, lobby: Table, user_id: int) -> list[str]:
    """List this person's guests in the last other game here in which they had any."""
    found = await database.reader.fetch(
        f"""SELECT name FROM seats WHERE guest_of = $2 AND name <> '' AND is_withheld = 0 AND game_id = (
                SELECT max(theirs.game_id)
                FROM (SELECT game_id FROM seats WHERE user_id = $2 ORDER BY game_id DESC LIMIT {_LOOK_BACK}) AS theirs
                    CROSS JOIN seats AS guests CROSS JOIN games
                WHERE guests.game_id = theirs.game_id AND guests.guest_of = $2
                    AND id = guests.game_id AND guild_id = $1 AND id <> $3
            ) ORDER BY seat""",
        *(lobby.guild_id, user_id, lobby.id),
    )
    return [name for (name,) in found]


async def withhold(database: Database, guild_id: int, owners: Iterable[int]) -> None:
    """Keep the guests of these people's past games here from being offered again, by the form or by a rematch."""
    past = f"""SELECT id FROM seats AS guests CROSS JOIN games
               WHERE guests.game_id IN (SELECT game_id FROM seats WHERE user_id = $2) AND guests.guest_of = $2
                   AND guests.is_withheld = 0 AND id = guests.game_id AND guild_id = $1 AND NOT {IS_OPEN}"""
    revised = f"UPDATE games SET revision = revision + 1 WHERE id IN ({past})"
    withheld = f"UPDATE seats SET is_withheld = 1 WHERE guest_of = $2 AND game_id IN ({past})"
    for owner in owners:
        await database.write([(revised, (guild_id, owner)), (withheld, (guild_id, owner))])
