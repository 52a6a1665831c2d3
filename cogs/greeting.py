"""The one message that the bot posts when it is added to a server."""

import logging

import discord
from discord.ext import commands

from bot.discord_io.errors import FAILURES, cause_of, in_background, is_temporary
from bot.locales import words_for
from bot.model.table import DAY
from bot.model.where import Where
from bot.store import servers
from bot.tables.scheduler import Scheduler
from bot.ui import notices
from cogs.base import Cog, Parts

log = logging.getLogger(__name__)


class Greeting(Cog):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._due = Scheduler(self._greet, self.hall.now, per_second=4)  # It rings again until a server is cleared.

    async def cog_load(self) -> None:
        self._due.resume()

    async def cog_unload(self) -> None:
        self._due.pause()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")  # Also at start, for a server that added it while it was offline.
    async def _on_server(self, guild: discord.Guild) -> None:
        if guild.id not in self._due and self._added_at(guild):
            self._due.set(guild.id, self.hall.now())

    async def _greet(self, guild_id: int) -> None:
        guild = self.routes.client.get_guild(guild_id)
        with in_background(f"The greeting of server {guild_id}"):
            added_at = guild and self._added_at(guild)
            if guild and added_at and not await servers.knows_the_bot(self.database, guild_id, added_at):
                try:
                    await self._send(guild, added_at)
                except FAILURES as error:
                    log.warning("Server %s could not be greeted: %s", guild_id, cause_of(error))
                    if is_temporary(error):
                        return
                await self.database.write(
                    [
                        servers.mark_present(Where(guild_id, 0), self.hall.application_id),
                        servers.greeting(guild_id, added_at),
                    ]
                )
            self._due.set(guild_id, None)

    async def _send(self, guild: discord.Guild, added_at: float) -> None:
        channel = guild.system_channel
        if channel is not None and channel.permissions_for(guild.me).send_messages:
            words = words_for((await servers.settings(self.database, guild.id)).language or guild.preferred_locale)
            route = self.routes.to(Where(guild.id, channel.id))
            await route.send(notices.greeting(words), nonce=f"{guild.id:x}-{int(added_at):x}")

    def _added_at(self, guild: discord.Guild) -> float | None:
        """Say when the bot was added to a server, if that was within the last day."""
        joined = guild.me and guild.me.joined_at
        return joined.timestamp() if joined and self.hall.now() - joined.timestamp() < DAY else None
