"""Pings: to whoever a table is waiting for, and to whoever it has gone on without.

The table says when one is due, and when it is no longer true.
"""

from contextlib import suppress

from bot.rules.table import NOTICE_DUE, Presence, Table
from bot.tables import messages
from bot.tables.hall import Hall, Place
from bot.ui import notices
from bot.ui.screen import Screen
from cogs.delivery.route import Route
from cogs.delivery.sending import FAILURES


def need_tending(table: Table) -> bool:
    if table.ping_due or (table.reminder_id is not None and not table.reminded):
        return True
    noticed = (number for number, seat in enumerate(table.seats) if seat.notice_id is not None)
    return any(table.seats[seat].notice_id == NOTICE_DUE or not _is_away(table, seat) for seat in noticed)


async def tend(hall: Hall, route: Route, table: Table) -> None:
    """Sends a ping that is due, in place of any earlier one, and takes away one that has been answered."""
    if table.reminder_id is not None and not table.reminded:
        await _replace(hall, route, table, None)
    for number, seat in enumerate(table.seats):
        if seat.notice_id == NOTICE_DUE or (seat.notice_id and not _is_away(table, number)):
            await _tend_notice(hall, route, table, number)
    if table.ping_due:
        before, table = await hall.change(Place.of(table), messages.claim_ping)
        if before.ping_due:
            await _replace(hall, route, table, await route.send(_reminder(table)))


async def relink(route: Route, table: Table) -> None:
    """After the board has moved."""
    with suppress(*FAILURES):
        if table.reminder_id is not None and table.reminded:
            await route.edit(table.reminder_id, _reminder(table))
        for number, seat in enumerate(table.seats):
            if seat.notice_id and _is_away(table, number):
                await route.edit(seat.notice_id, notices.taken_over(table, number))


async def _tend_notice(hall: Hall, route: Route, table: Table, seat: int) -> None:
    before, table = await hall.change(Place.of(table), messages.note_notice, seat, None)
    if notice_id := before.seats[seat].notice_id:
        await route.discard(notice_id)
    elif notice_id == NOTICE_DUE and _is_away(table, seat):
        await hall.apply(Place.of(table), messages.note_notice, seat, await route.send(notices.taken_over(table, seat)))


async def _replace(hall: Hall, route: Route, table: Table, message_id: int | None) -> None:
    before, _ = await hall.change(Place.of(table), messages.note_reminder, message_id)
    if before.reminder_id is not None:
        await route.discard(before.reminder_id)


def _is_away(table: Table, seat: int) -> bool:
    return table.is_open and table.seats[seat].presence is Presence.AWAY


def _reminder(table: Table) -> Screen:
    seat = table.host if table.up is None else table.up
    return notices.reminder(table, table.seats[seat or 0].owner or 0, table.deadline or 0)
