"""The ping to whoever a table is waiting for. The table says when one is due, and when it is no longer true."""

from contextlib import suppress

from bot.rules.table import Table
from bot.tables import messages
from bot.tables.hall import Hall, Place
from bot.ui import notices
from bot.ui.screen import Screen
from cogs.delivery.route import Route
from cogs.delivery.sending import FAILURES


def need_tending(table: Table) -> bool:
    return table.ping_due or (table.reminder_id is not None and not table.reminded)


async def tend(hall: Hall, route: Route, table: Table) -> None:
    """Sends a ping that is due, in place of any earlier one, and takes away one that has been answered."""
    if table.ping_due:
        before, table = await hall.change(Place.of(table), messages.claim_ping)
        if before.ping_due:
            table = await _replace(hall, route, table, await route.send(_reminder(table)))
    if table.reminder_id is not None and not table.reminded:
        await _replace(hall, route, table, None)


async def relink(route: Route, table: Table) -> None:
    """After the board has moved."""
    if table.reminder_id is not None and table.reminded:
        with suppress(*FAILURES):
            await route.edit(table.reminder_id, _reminder(table))


async def _replace(hall: Hall, route: Route, table: Table, message_id: int | None) -> Table:
    before, after = await hall.change(Place.of(table), messages.note_reminder, message_id)
    if before.reminder_id is not None:
        await route.discard(before.reminder_id)
    return after


def _reminder(table: Table) -> Screen:
    seat = table.host if table.up is None else table.up
    return notices.reminder(table, table.seats[seat or 0].owner or 0, table.deadline or 0)
