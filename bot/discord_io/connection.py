"""Finds out from Discord whether players can reach the bot and their table, and tells the clocks and the log."""

import asyncio
import logging
import time
from collections import defaultdict

import discord

from bot.discord_io.errors import FAILURES, Code, cause_of, code_of, is_temporary
from bot.discord_io.internals import gateway_answers
from bot.discord_io.time import Time
from bot.model.where import Home, Where
from bot.tables.gate import Access
from bot.tables.hall import Hall
from bot.tables.scheduler import Scheduler

log = logging.getLogger(__name__)

_TRUSTED_FOR = 5
_ANSWER_WITHIN = 4
_LOOK_AGAIN_AFTER = 10
_BLIP = 2
"""Discord asks every bot to reconnect now and then. A gap this short is not worth a line in the log."""


def is_in_view(channel: discord.abc.GuildChannel) -> bool:
    """Say whether the bot may view a channel. Discord sends one that it may not with that denied to everyone."""
    me = channel.guild.me
    return me is None or channel.permissions_for(me).view_channel


class ConnectionWatch:
    def __init__(self, client: discord.Client, hall: Hall, discords_time: Time) -> None:
        self._client = client
        self._hall = hall
        self._gate = hall.gate
        self._time = discords_time
        self._connected: set[int] = set()
        self._down: set[int] = set()
        """Shards whose trouble has been logged."""
        self._looked_at: dict[int, float] = {}
        self._locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._looks = Scheduler(self._look_again, hall.now, per_second=100)
        hall.gate.ask_discord = self._access_to

    def is_connected(self) -> bool:
        shards = self._hall.shards.ids or range(self._gate.shard_count)
        return self._connected.issuperset(shards) and not self._down

    def on_connect(self, shard: int) -> None:
        self._gate.shard_count = self._client.shard_count or 1
        self._connected.add(shard)
        self._looks.resume()
        self._note(shard, None)
        self._gate.note_reconnection(shard)
        self._hall.resume_clocks()
        if self._client.is_ready():  # The machine may have slept, so look again, which reads the time.
            self._looked_at.pop(shard, None)
            self._looks.set(shard, self._hall.now())

    def on_disconnect(self, shard: int) -> None:
        if shard in self._connected:
            self._connected.remove(shard)
            self._looks.set(shard, self._hall.now() + _BLIP)

    def stop(self) -> None:
        self._looks.pause()

    async def is_up(self, shard: int) -> bool:
        """Try both directions, unless that has just been done."""
        async with self._locks[shard]:
            if (
                shard in self._connected
                and time.monotonic() - self._looked_at.get(shard, -_TRUSTED_FOR) >= _TRUSTED_FOR
            ):
                trouble = await self._gateway_trouble(shard) or await self._api_trouble()
                self._looked_at[shard] = time.monotonic()
                if shard in self._connected:
                    self._note(shard, trouble)
        return shard in self._connected and shard not in self._down

    async def _access_to(self, where: Where) -> Access:
        if not await self.is_up(self._gate.shard_of(where)):
            return Access.CUT_OFF
        if where.home is Home.DM:
            return Access.OPEN
        guild = self._client.get_guild(where.guild_id)
        if guild is None:
            return Access.ABSENT if where.home is Home.SERVER else Access.HIDDEN
        if guild.unavailable:
            return Access.CUT_OFF
        if (channel := guild.get_channel(where.channel_id)) is None:
            return await self._access_to_thread(where.channel_id)
        return Access.OPEN if is_in_view(channel) else Access.HIDDEN

    async def _access_to_thread(self, thread_id: int) -> Access:
        """Ask about a thread, since discord.py forgets one that is archived."""
        try:
            thread = await self._client.fetch_channel(thread_id)
        except FAILURES as error:
            if code_of(error) == Code.UNKNOWN_CHANNEL:
                return Access.DELETED
            return Access.CUT_OFF if is_temporary(error) else Access.HIDDEN
        return Access.LOCKED if isinstance(thread, discord.Thread) and thread.locked else Access.OPEN

    async def _look_again(self, shard: int) -> None:
        if shard in self._connected:
            await self.is_up(shard)
        else:
            self._note(shard, "the connection to Discord is lost")

    def _note(self, shard: int, trouble: str | None) -> None:
        if trouble or shard in self._down:
            self._gate.note_outage(shard)
        if trouble and shard not in self._down:
            log.warning("Shard %d is offline: %s. Its clocks wait, and the bot keeps trying.", shard, trouble)
            self._down.add(shard)
        elif not trouble and shard in self._down:
            log.info("Shard %d is back online.", shard)
            self._down.remove(shard)
        # A lost connection announces its own return. Other trouble ends in silence.
        must_look = trouble and shard in self._connected
        self._looks.set(shard, self._hall.now() + _LOOK_AGAIN_AFTER if must_look else None)

    async def _gateway_trouble(self, shard: int) -> str | None:
        try:
            return None if await gateway_answers(self._client, shard, _ANSWER_WITHIN) else "the gateway has gone silent"
        except (*FAILURES, discord.ConnectionClosed) as error:
            return cause_of(error)

    async def _api_trouble(self) -> str | None:
        # It is left to finish by itself: cancelling a request that waits on a global rate limit would hang all others.
        asking = asyncio.create_task(self._ask_api())
        await asyncio.wait([asking], timeout=_ANSWER_WITHIN)
        return asking.result() if asking.done() else "Discord's API does not answer"

    async def _ask_api(self) -> str | None:
        try:
            if await self._time.read(self._client):
                self._gate.note_outage()
                self._hall.resume_clocks()
        except FAILURES as error:
            return f"Discord's API fails ({cause_of(error)})" if is_temporary(error) else None
        return None
