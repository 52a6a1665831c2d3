"""Whether a table that was read from a database or a file is one that play could have led to."""

from bot.model.modes import Mode
from bot.model.table import EX_PLAYER, Presence, Status, Table


def flaw_in(table: Table) -> str | None:
    """Say what is wrong with a table whose moves have been replayed, if anything."""
    return _flaw_in_seats(table) or _flaw_in_mode(table) or _flaw_in_status(table)


def _flaw_in_seats(table: Table) -> str | None:
    known = [seat.user_id for seat in table.seats if seat.user_id is not None]
    if len(known) != len(set(known)) or any(seat.computer and seat.owner for seat in table.seats):
        return "a person has two seats, or a computer's"
    guests = [seat for seat in table.seats if seat.guest_of is not None]
    if any(guest.user_id is not None or guest.guest_of not in (EX_PLAYER, *known) for guest in guests):
        return "a guest has an id of their own, or an owner who has no seat"
    return None


def _flaw_in_mode(table: Table) -> str | None:
    if table.options.extra_throw and not table.options.rules.has_extra_throw:
        return f"{table.options.kind} has no extra throw"
    if table.mode.is_card != (table.round_id is not None) or table.mode.is_card != (table.closes_at is not None):
        return '"round_id" and "closes_at" must be set for a card, and for no other game'
    if table.mode is not Mode.TABLE and not (table.game and table.has_one_person):
        return f"a {table.mode} game must be begun, by one person"
    if table.mode.is_card and (len(table.seats) > 1 or not table.options.rules.has_choices):
        return "a card must be a game of bowling with one seat"
    return None


def _flaw_in_status(table: Table) -> str | None:
    if (table.status is Status.CLOSED) != (table.closure is not None):
        return '"closure" must be set for a closed game, and for no other'
    if table.status is Status.CLOSED:
        return None
    by_moves = Status.LOBBY if not table.game else Status.FINISHED if table.game.up is None else Status.PLAYING
    if table.status is not by_moves:
        return f'its status is "{table.status}", but its moves make it "{by_moves}"'
    if table.game and table.status is Status.FINISHED:
        return None if table.game.winners and None in table.levels else "it lacks a person to play it"
    if not table.present or any(table.seats[seat].user_id is None for seat in table.people):
        return "it lacks a person to play it"
    if table.up is not None and table.seats[table.up].computer:
        return "it stops at a computer's turn"
    if table.up is not None and table.seats[table.up].presence is not Presence.HERE:
        return "it stops at the turn of someone who is not there"
    return None
