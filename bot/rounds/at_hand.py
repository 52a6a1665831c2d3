"""Which games a command can mean. A person can have the channel's table, its party and games of their own at once."""

from contextlib import suppress
from typing import NamedTuple

from bot.model.modes import Mode, channel_slot, private_slot
from bot.model.refusal import Reason, Refusal
from bot.model.round import Round
from bot.model.table import Table
from bot.model.where import Where
from bot.rounds import cards, daily
from bot.store import games, rounds
from bot.store.rows import Damaged
from bot.tables import seating
from bot.tables.hall import Hall

_MOST_READ = 100


class AtHand(NamedTuple):
    """Only what is open."""

    table: Table | None
    party: Round | None
    private: Table | None
    daily_card: Table | None
    party_card: Table | None

    @property
    def shared(self) -> list[Table | Round]:
        both: list[Table | Round | None] = [self.table, self.party]
        return [game for game in both if game is not None]

    @property
    def own(self) -> list[Table]:
        return list(filter(None, (self.party_card, self.daily_card, self.private)))

    @property
    def games(self) -> list[Table | Round]:
        """List them all. A party stands for its card."""
        return [*self.shared, *filter(None, (self.private, self.daily_card))]

    def to_leave(self, user_id: int, now: float) -> list[Table | Round]:
        """List the games that this person may leave, or raise why there are none."""
        refusals: dict[int, Refusal] = {}
        for table in filter(None, (self.table, self.private)):
            try:
                seating.leave(table, now, user_id)
            except Refusal as refused:
                refusals[table.id] = refused
        if self.party and not self.party_card:
            refusals[self.party.id] = Refusal(Reason.NO_CARD)
        if self.daily_card:  # It is the only game of theirs, if they may leave none, so its refusal comes first.
            refusals = {self.daily_card.id: Refusal(Reason.CARD_WAITS)} | refusals
        return self._without(refusals)

    def to_stop(self, user_id: int, is_moderator: bool, now: float) -> list[Table | Round]:
        refusals: dict[int, Refusal] = {}
        if self.table:
            try:
                seating.stop(self.table, now, user_id, is_moderator)
            except Refusal as refused:
                refusals[self.table.id] = refused
        if self.party and not is_moderator:
            refusals[self.party.id] = Refusal(Reason.MAY_NOT_STOP_PARTY)
        return self._without(refusals)

    def _without(self, refusals: dict[int, Refusal]) -> list[Table | Round]:
        if self.daily_card:  # Giving up the day's one try gains nothing.
            refusals[self.daily_card.id] = Refusal(Reason.CARD_WAITS)
        if allowed := [game for game in self.games if game.id not in refusals]:
            return allowed
        raise next(iter(refusals.values()))


async def find(hall: Hall, where: Where, user_id: int) -> AtHand:
    """Look up what is open for this person here, and refuse if nothing is."""
    if not (found := await look(hall, where, user_id)).games:
        raise Refusal(Reason.NO_GAME)
    return found


async def look(hall: Hall, where: Where, user_id: int) -> AtHand:
    party = await rounds.party_in(hall.database, where.channel_id)
    party_card = await cards.card_of(hall, party, user_id) if party else None
    return AtHand(
        table=await hall.in_slot(channel_slot(where.channel_id)),
        party=party,
        private=await hall.in_slot(private_slot(where.channel_id, user_id)),
        daily_card=await daily.open_card(hall, where.guild_id, user_id),
        party_card=party_card if party_card and party_card.is_open else None,
    )


async def to_kick_from(hall: Hall, where: Where, user_id: int, target: int) -> list[Table | Round]:
    """List the shared games here, and one that the target's leaving has ended, which may show a name of theirs."""
    here = await look(hall, where, user_id)
    left_id = await games.last_left(hall.database, where.channel_id, target)
    left = await hall.by_id(left_id) if left_id else None
    if left and not left.is_open and left.mode is Mode.TABLE:
        return [*here.shared, left]
    if not here.games:
        raise Refusal(Reason.NO_GAME)
    return here.shared


async def tables_of(hall: Hall, user_id: int) -> list[Table]:
    """List a person's open games everywhere. Those that wait for them come first, the most pressing on top."""
    tables = []
    for game in (await games.open_of(hall.database, user_id))[:_MOST_READ]:
        with suppress(Damaged):
            table = await games.by_id(hall.database, game.id)
            if table and table.is_open and table.seat_of(user_id) in table.people:
                tables.append(table)
    return sorted(tables, key=lambda table: (table.waits_for != user_id, table.mode.is_private, table.ends_at))
