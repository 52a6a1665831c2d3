"""What both kinds of round do: give each person one card, and rank the cards when time is up."""

from contextlib import suppress

from bot.rules import DEFAULT_GAME
from bot.rules.modes import card_slot
from bot.rules.refusal import Refusal
from bot.rules.round import Round
from bot.rules.table import NO_CLOCK, Closure, Options, Seat, Table
from bot.store import rounds
from bot.store.rows import Damaged
from bot.tables import turns
from bot.tables.hall import Hall, Place


async def card_of(hall: Hall, one: Round, user_id: int | None) -> Table | None:
    return await hall.in_slot(card_slot(one.id, user_id))


async def deal(hall: Hall, one: Round, person: Seat, channel_id: int, language: str) -> Table:
    """A new card, or the one that this person has been given in the meantime."""
    options = Options(DEFAULT_GAME, one.extra_throw, NO_CLOCK, language)
    card = hall.new_table(one.where._replace(channel_id=channel_id), options, [person], one.seed)
    try:
        return await hall.add(card._replace(mode=one.mode, round_id=one.id, closes_at=one.closes_at), begin=True)
    except Refusal as refused:
        if refused.table is None:
            raise
        return refused.table


async def settle(hall: Hall, one: Round) -> Round:
    """Ends the cards that are still open, each as its mode says, and ranks the round."""
    for card_id in await rounds.open_cards(hall.database, one.id):
        with suppress(Damaged):
            await hall.apply(Place(one.channel_id, card_id), turns.close, Closure.IDLE)
    await rounds.settle(hall.database, one)
    return one._replace(is_settled=True)
