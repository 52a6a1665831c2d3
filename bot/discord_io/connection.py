"""Knows for each shard whether players can reach the bot and see its answers, and tells the clocks and the log."""

import asyncio
import logging
import time
from collections import defaultdict

import discord

from bot.discord_io.errors import FAILURES, cause_of, is_temporary
from bot.discord_io.internals import gateway_answers, seconds_ahead
from bot.tables.outages import Outages
from bot.tables.scheduler import Scheduler

log = logging.getLogger(__name__)

_TRUSTED_FOR = 5
_ANSWER_WITHIN = 4
_LOOK_AGAIN_AFTER = 10
_BLIP = 2
"""Discord asks every bot to reconnect now and then. A gap this short is not worth a line in the log."""


class ConnectionWatch:
    def __init__(self, client: discord.Client, outages: Outages) -> None:
        self._client = client
        self._outages = outages
        self._connected: set[int] = set()
        self._down: set[int] = set()
        """Shards whose trouble has been logged."""
        self._looked_at: dict[int, float] = {}
        self._locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._looks = Scheduler(self._look_again, outages.now, per_second=100)

    def is_online(self, shards: int) -> bool:
        return len(self._connected) >= shards and not self._down

    def on_connect(self, shard: int) -> None:
        self._outages.shard_count = self._client.shard_count or 1
        self._connected.add(shard)
        self._looks.resume()
        self._note(shard, None)
        self._outages.note_reconnection(shard)

    def on_disconnect(self, shard: int) -> None:
        if shard in self._connected:
            self._connected.remove(shard)
            self._looks.set(shard, self._outages.now() + _BLIP)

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

    async def _look_again(self, shard: int) -> None:
        if shard in self._connected:
            await self.is_up(shard)
        else:
            self._note(shard, "the connection to Discord is lost")

    def _note(self, shard: int, trouble: str | None) -> None:
        if trouble or shard in self._down:
            self._outages.note(shard)
        if trouble and shard not in self._down:
            log.warning("Shard %d is offline: %s. Its clocks wait, and the bot keeps trying.", shard, trouble)
            self._down.add(shard)
        elif not trouble and shard in self._down:
            log.info("Shard %d is back online.", shard)
            self._down.remove(shard)
        # A lost connection announces its own return. Other trouble ends in silence.
        must_look = trouble and shard in self._connected
        self._looks.set(shard, self._outages.now() + _LOOK_AGAIN_AFTER if must_look else None)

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
            await self._client.application_info()
        except FAILURES as error:
            return f"Discord's API fails ({cause_of(error)})" if is_temporary(error) else None
        return None


async def about_the_clock(client: discord.Client) -> str | None:
    if abs(ahead := await seconds_ahead(client)) <= 60:
        return None
    return (
        f"This machine's clock is {abs(ahead) / 60:.0f} min {'ahead of' if ahead > 0 else 'behind'} Discord's, so "
        "players see wrong deadlines. Turn on its automatic time setting."
    )
