"""What both kinds of round do: give each person one card, and rank the cards when time is up."""

from bot.games import DEFAULT_GAME
from bot.model.modes import Mode, card_slot, scrambled
from bot.model.refusal import Reason, Refusal
from bot.model.round import Entrant, Round
from bot.model.table import NO_CLOCK, Closure, Options, Seat, Status, Table
from bot.store import games, rounds
from bot.store.db.database import Database
from bot.store.db.driver import NotSaved, Statement
from bot.tables import turns
from bot.tables.hall import Hall, hall_at


async def card_of(hall: Hall, round_: Round, user_id: int | None) -> Table | None:
    return await hall.in_slot(card_slot(round_.id, user_id))


async def deal(hall: Hall, round_: Round, person: Seat, channel_id: int, language: str) -> Table:
    """Give a new card, or the one that this person has been given in the meantime."""
    if await games.id_in(hall.database, card_slot(round_.id, scrambled(round_.id, person.user_id))) is not None:
        raise Refusal(Reason.ONE_TRY, round_=round_)
    options = Options(DEFAULT_GAME, round_.extra_throw, NO_CLOCK, language)
    card = hall.new_table(round_.where._replace(channel_id=channel_id), options, [person])
    try:
        return await hall.add(
            card._replace(mode=round_.mode, round_id=round_.id, closes_at=round_.closes_at), begin=True
        )
    except Refusal as refused:
        if refused.table is None:
            raise
        return refused.table


async def settle(hall: Hall, round_: Round, closure: Closure) -> Round:
    """End the cards that are still open in this way, and rank the round: all of that, or none."""
    database = hall.database

    async def ranking(ended: list[Table]) -> list[Statement]:
        stored = await rounds.by_id(database, round_.id)
        if stored is None or stored.is_settled:
            return []
        finished = await rounds.finishers(database, round_.id)
        finished += [_entrant(card) for card in ended if card.status is Status.FINISHED and round_.mode is Mode.PARTY]
        return rounds.settling(
            stored._replace(is_stopped=round_.is_stopped),
            sorted(finished, key=lambda entrant: -entrant.total),
            await rounds.count_reset(database, round_.id),
        )

    try:
        open_cards = await rounds.open_cards(database, round_.id)
        await hall.change_together(open_cards, lambda card, now: turns.close(card, now, closure), ranking)
    except NotSaved:  # A commit whose answer was lost may have gone through.
        if not (await rounds.by_id(database, round_.id) or round_).is_settled:
            raise
    return await rounds.by_id(database, round_.id) or round_._replace(is_settled=True)


async def rank_again(database: Database, round_: Round) -> None:
    """Settle a round whose cards an import has changed."""
    await settle(hall_at(database, round_.closes_at), round_, Closure.STOPPED if round_.is_stopped else Closure.IDLE)


def _entrant(card: Table) -> Entrant:
    assert card.game is not None
    (seat,) = card.seats
    frames = len(card.game.sides[0].frames)
    return Entrant(
        card.id, seat.user_id, seat.name, card.game.total(0), frames, card.status, channel_id=card.channel_id
    )
