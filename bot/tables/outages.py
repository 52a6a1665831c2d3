"""The one rule for every outage: trouble on a shard leaves each of its turns time to finish after the trouble ends.

Trouble is noted by whoever meets it. Since some of it is silent, the bot also looks for it just before a turn runs out.
"""

from collections.abc import Awaitable, Callable

from bot.model.shards import Shards
from bot.model.table import Table
from bot.model.where import Where
from bot.tables.clock import GRACE, after_outage
from bot.tables.scheduler import RETRY_AFTER


class Outages:
    def __init__(self, now: Callable[[], float], shards: Shards) -> None:
        self.shard_count = shards.count or 1
        self.is_up: Callable[[int], Awaitable[bool]] | None = None
        """Finds out whether a shard's players can move now."""
        self.now = now
        self._back_at: dict[int | None, float] = {}
        self._reconnected_at: dict[int, float] = {}
        self._server_back_at: dict[int, float] = {}
        self._unavailable: set[int] = set()

    def _shard_of(self, where: Where) -> int:
        return (where.shard_key >> 22) % self.shard_count

    def note(self, shard: int | None = None) -> None:
        """Note that there has been trouble until now, on this shard or on all."""
        self._back_at[shard] = self.now()

    def note_reconnection(self, shard: int) -> None:
        """Note a routine reconnection. If that counted as trouble, a day-long turn would never end."""
        self._reconnected_at[shard] = self.now()

    def note_server(self, guild_id: int, is_available: bool) -> None:
        """Note whether a server is available. Discord can lose one while its shard is well."""
        if not is_available:
            self._unavailable.add(guild_id)
        elif guild_id in self._unavailable:
            self._unavailable.remove(guild_id)
            self._server_back_at[guild_id] = self.now()

    def back_at(self, where: Where) -> float:
        return max(self._trouble_at(where), self._reconnected_at.get(self._shard_of(where), 0))

    def made_good(self, table: Table) -> Table:
        table = after_outage(table, self._trouble_at(table.where))
        return after_outage(table, self._reconnected_at.get(self._shard_of(table.where), 0), share=0)

    def _trouble_at(self, where: Where) -> float:
        of_shard = max(self._back_at.get(None, 0), self._back_at.get(self._shard_of(where), 0))
        return max(of_shard, self._server_back_at.get(where.guild_id, 0))

    async def is_reachable(self, where: Where) -> bool:
        if where.guild_id in self._unavailable:
            return False
        return self.is_up is None or await self.is_up(self._shard_of(where))

    async def holds(self, table: Table) -> float | None:
        """Say until when the clock must leave this table alone, if it must."""
        if table.policy.shares_seed or self.now() < table.ends_at:
            return None
        if not await self.is_reachable(table.where):
            return self.now() + RETRY_AFTER
        # A deadline is moved, where the board can show it. A table without one just waits.
        grace_ends = self.back_at(table.where) + GRACE
        return grace_ends if table.deadline is None and self.now() < grace_ends else None
