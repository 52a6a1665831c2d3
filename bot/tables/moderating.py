"""A kick and a stop, with what follows for the guests concerned: a moderator's keeps them from being offered again."""

from bot.model.refusal import Reason, Refusal
from bot.model.table import Table
from bot.store import guests
from bot.tables import seating
from bot.tables.hall import GameRef, Hall


async def kick(hall: Hall, ref: GameRef, user_id: int, is_moderator: bool, target: int) -> Table:
    before, after = await hall.change(ref, seating.kick, user_id, is_moderator, target)
    if is_moderator and any(seat.guest_of == target for seat in before.seats):
        await guests.withhold(hall.database, after.guild_id, [target])
    return after


async def stop(hall: Hall, ref: GameRef, user_id: int, is_moderator: bool) -> Table:
    before, table = await hall.change(ref, seating.stop, user_id, is_moderator)
    if not before.is_open:
        raise Refusal(Reason.GAME_OVER)
    owners = {seat.guest_of for seat in table.seats if seat.guest_of is not None and not seat.name}
    await guests.withhold(hall.database, table.guild_id, owners)
    return table
