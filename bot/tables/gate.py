"""The gate: says whether a game's players can reach it, and how much time they are owed for when they could not.

All that moves for someone, or ends a game without them, takes a `Permit`, and only `Gate.permit` makes one.

A game is out of reach while the bot is down, cut off from Discord or its database, or out of the game's server, and
while its thread is locked. Trouble is noted by whoever meets it. Some of it is silent, so a permit also asks Discord.
"""

import math
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, auto

from bot.model.round import Round
from bot.model.shards import Shards
from bot.model.table import DAY, Status, Table
from bot.model.where import Where
from bot.tables.scheduler import RETRY_AFTER, Scheduler

# What is owed from the moment that a game is back within reach.
_TO_ANY_GAME = 2 * 60
_SHARE_OF_A_CLOCK = 1 / 4
_TO_A_DAYS_TURN_AGAIN = 30 * 60
"""Another quarter each time would never let it run out on a bot that is up only in the evenings."""
_BEFORE_OTHERS_END_IT = 10 * 60

_LOCKED_FOR = 30 * DAY
_ASK_AT_LEAST_EVERY = 60 * 60


class Access(Enum):
    OPEN = auto()
    HIDDEN = auto()
    """The bot may not view this server's channel, so it cannot tell whether the players may."""
    CUT_OFF = auto()
    """Nobody on its shard, or in its server, can play anything."""
    ABSENT = auto()
    """The bot is not in its server."""
    LOCKED = auto()
    DELETED = auto()

    @property
    def lets_them_play(self) -> bool:
        return self in (Access.OPEN, Access.HIDDEN)


@dataclass(frozen=True)
class Permit:
    """The gate's answer. While a game is out of reach, its times are counted as if it had just come back."""

    access: Access
    asked_at: float
    back_at: float
    """When the game was last out of reach, however briefly."""
    outage_at: float
    """The same, leaving out routine reconnections."""

    @property
    def acts_from(self) -> float:
        """Say from when anything at all may be done to the game."""
        return self.back_at + _TO_ANY_GAME

    def turn_until(self, table: Table) -> float:
        """Say until when the turn that is on the clock is owed time."""
        if table.deadline is None or table.turn_began is None:
            return 0
        until = self.acts_from if table.turn_began < self.back_at else 0
        if table.turn_began < self.outage_at:
            owed = _TO_A_DAYS_TURN_AGAIN if table.has_had_grace else table.options.turn_time * _SHARE_OF_A_CLOCK
            until = max(until, self.outage_at + owed)
        return max(until, table.deadline) if table.has_had_grace else until

    def extended(self, table: Table) -> Table:
        """Move a turn's deadline to the end of what it is owed."""
        until = self.turn_until(table)
        is_a_days_quarter = table.options.turn_time == DAY and until > self.acts_from
        return table._replace(deadline=until, has_had_grace=table.has_had_grace or is_a_days_quarter)

    def covers_from(self, table: Table) -> float:
        """Say from when a tablemate may let the bot play a turn."""
        return self._for_others(table).acts_from

    def ends_from(self, table: Table) -> float:
        """Say from when someone may end a table that others sit at."""
        permit = self._for_others(table)
        if table.status is Status.LOBBY:
            return permit.acts_from
        return max(permit.acts_from, permit.outage_at + _BEFORE_OTHERS_END_IT, permit.turn_until(table))

    def is_lost(self, last_played_at: float) -> bool:
        """Say whether the game's channel is gone, or has been locked for so long that it is given up."""
        is_given_up = self.access is Access.LOCKED and self.asked_at >= last_played_at + _LOCKED_FOR
        return self.access is Access.DELETED or is_given_up

    def _for_others(self, table: Table) -> "Permit":
        """Count a board that has not reached its players as out of reach. The asker's own press will bring it."""
        return Permit(self.access, self.asked_at, self.asked_at, self.asked_at) if table.is_unshown else self


class Gate:
    """A place is a server, a channel or a table's board, by its id."""

    def __init__(self, now: Callable[[], float], shards: Shards) -> None:
        self.shard_count = shards.count or 1
        self.ask_discord: Callable[[Where], Awaitable[Access]] | None = None
        self._now = now
        self._shard_back_at: dict[int | None, float] = {}
        self._reconnected_at: dict[int, float] = {}
        self._place_back_at: OrderedDict[int, float] = OrderedDict()
        self._lost: set[int] = set()
        self._waiting: dict[int, Scheduler] = {}
        """Games that are due, and were out of reach when last asked, each with its timer."""
        self._woken_at = -math.inf

    async def permit(self, game: Table | Round) -> Permit:
        """Find out whether its players can play now. That can take seconds, so hold no lock meanwhile."""
        where = game.where
        asked_at = self._now()
        access = await self.check(where)
        now = self._now()
        if not access.lets_them_play:
            return Permit(access, asked_at, now, now)
        shard = self.shard_of(where)
        outage_at = max(
            *(self._shard_back_at.get(each, 0) for each in (None, shard)),
            *(self._place_back_at.get(each, 0) for each in (where.guild_id, where.channel_id, game.id)),
        )
        return Permit(access, now, max(outage_at, self._reconnected_at.get(shard, 0)), outage_at)

    async def check(self, where: Where) -> Access:
        """Ask Discord about a place, and note the answer."""
        access = await self.ask_discord(where) if self.ask_discord else Access.OPEN
        if access is not Access.CUT_OFF:  # The gateway tells when that begins and ends.
            self.note_place(where.guild_id, is_open=access is not Access.ABSENT)
        if access.lets_them_play or access is Access.LOCKED:
            self.note_place(where.channel_id, is_open=access.lets_them_play)
        return access

    def ring_again(self, timers: Scheduler, key: int, due_at: float, permit: Permit) -> None:
        """Set the timer of a game that is due, and that this permit does not let anything be done to yet."""
        if permit.access.lets_them_play:
            timers.set(key, max(due_at, permit.acts_from))
            return
        self._waiting[key] = timers
        may_be_back = self._woken_at >= permit.asked_at
        overdue = 0 if may_be_back else self._now() - due_at  # It may be weeks, so ask less and less often.
        timers.set(key, self._now() + min(max(overdue / 10, RETRY_AFTER), _ASK_AT_LEAST_EVERY))

    def shard_of(self, where: Where) -> int:
        return (where.shard_key >> 22) % self.shard_count

    def note_outage(self, shard: int | None = None) -> None:
        """Note that nobody could move until now, on this shard or on any."""
        self._shard_back_at[shard] = self._now()
        self._wake_waiting()

    def note_reconnection(self, shard: int) -> None:
        """Note a routine reconnection. If that counted as an outage, a day-long turn would never end."""
        self._reconnected_at[shard] = self._now()
        self._wake_waiting()

    def note_place(self, place_id: int, *, is_open: bool) -> None:
        if not is_open:
            self._lost.add(place_id)
        elif place_id in self._lost:
            self.note_return(place_id)

    def note_return(self, place_id: int) -> None:
        """Note that a place was out of reach until now, whether or not that was known."""
        now = self._now()
        self._lost.discard(place_id)
        self._place_back_at[place_id] = now
        self._place_back_at.move_to_end(place_id)
        while next(iter(self._place_back_at.values())) < now - DAY:  # Nothing is owed for that long.
            self._place_back_at.popitem(last=False)
        self._wake_waiting()

    def is_lost(self, place_id: int) -> bool:
        return place_id in self._lost

    def _wake_waiting(self) -> None:
        self._woken_at = self._now()
        while self._waiting:
            key, timers = self._waiting.popitem()
            if key in timers:
                timers.hasten(key, self._now())
