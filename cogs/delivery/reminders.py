"""Kept for programs written against 1.0 to 1.2. The bot's own pings go through the keeper."""

from contextlib import suppress

from bot.rules.pings import Ping, true_at
from bot.rules.table import NOTICE_DUE, Table
from bot.store import pings
from bot.tables import messages
from bot.tables.hall import Hall, Place
from bot.ui import notices
from cogs.delivery.route import Route
from cogs.delivery.sending import FAILURES


def need_tending(table: Table) -> bool:
    true, noted = true_at(table).values(), {table.reminder_id, *(seat.notice_id for seat in table.seats)}
    return None in true or bool(noted - {None, NOTICE_DUE, *true})


async def tend(hall: Hall, route: Route, table: Table) -> None:
    """Sends a ping that is due, in place of any earlier one, and takes away one that has been answered."""
    table = await hall.get(Place.of(table))
    for ping in await pings.of(hall.database, table.id):
        if ping.over_at is not None:
            if ping.message_id:
                await route.discard(ping.message_id)
            await pings.remove(hall.database, ping)
        elif ping.message_id is None and not ping.stays and (screen := notices.ping(table, ping)):
            await pings.note(hall.database, ping._replace(message_id=await route.send(screen, nonce=ping.nonce)))
    await hall.apply(Place.of(table), messages.note_pings, table.revision, await pings.of(hall.database, table.id))


async def relink(route: Route, table: Table) -> None:
    """After the board has moved."""
    for name, message_id in true_at(table).items():
        if message_id and (screen := notices.ping(table, Ping(table.id, name, 0, table.channel_id, "", message_id))):
            with suppress(*FAILURES):
                await route.edit(message_id, screen)
