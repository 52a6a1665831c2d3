"""The time, which is Discord's: a host's machine may be hours or years wrong, and players see Discord's."""

import asyncio
import time

import discord

from bot.discord_io.internals import date_of_an_answer

_MAY_DIFFER = 60


class Time:
    def __init__(self) -> None:
        self.has_been_read = asyncio.Event()
        self._offset: float | None = None
        """From the monotonic clock to Discord's, if Discord has dated an answer."""

    def now(self) -> float:
        """Give the machine's time, which is finer, unless it is over a minute from Discord's."""
        machines = discord.utils.utcnow().timestamp()
        discords = machines if self._offset is None else time.monotonic() + self._offset
        return discords if abs(machines - discords) > _MAY_DIFFER else machines

    async def read(self, client: discord.Client) -> bool:
        """Ask Discord, and say whether the time has leapt ahead, as it does for a machine that has slept."""
        date = await date_of_an_answer(client)
        before = self.now()
        if date is not None:
            self._offset = date - time.monotonic()
        self.has_been_read.set()
        return self.now() > before + _MAY_DIFFER
