"""What happens around the games: chat, deletions, lost connections and servers that remove the bot."""

from collections.abc import Collection

import discord
from discord.ext import commands, tasks

from bot.config import Shards
from bot.rules.table import Closure
from bot.store import games, servers
from bot.tables import turns
from bot.tables.hall import Place, as_it_is
from cogs.base import Cog, Parts
from cogs.delivery.sending import unattended

_BLIP = 5
"""Discord asks every bot to reconnect now and then. A gap this short, in seconds, is no outage."""


class Upkeep(Cog):
    def __init__(self, parts: Parts, client: discord.Client, shards: Shards) -> None:
        super().__init__(parts)
        self._client = client
        self._shards = shards
        self._down_since: dict[int, float] = {}

    async def cog_unload(self) -> None:
        self._sweep.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._sweep.is_running():
            self._sweep.start()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._down_since.setdefault(shard_id, self.hall.now())
        self.hall.pause_clocks()

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard_id: int) -> None:
        if self.hall.now() - self._down_since.pop(shard_id, 0) > _BLIP:
            self.hall.note_outage()
        if not self._down_since:
            self.hall.resume_clocks()

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        # Of the bot's own messages, only stats and leaderboards stay below a board.
        if message.author != self._client.user or (
            message.embeds and not message.components and not message.flags.ephemeral
        ):
            self.boards.count_message(message.channel.id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._repost_if_among(event.channel_id, [event.message_id])

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._repost_if_among(event.channel_id, event.message_ids)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close(event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        with unattended(f"Server {guild.id}"):
            for game in await games.all_open(self.database):
                if game.guild_id == guild.id:
                    await self._close(game.channel_id)

    @tasks.loop(hours=24)
    async def _sweep(self) -> None:
        with unattended("The daily sweep"):
            present = {guild.id for guild in self._client.guilds}
            await servers.sweep(self.database, self._shards.holds, present, self.hall.now())

    async def _repost_if_among(self, channel_id: int, deleted: Collection[int]) -> None:
        if self.hall.has_game_in(channel_id):
            with unattended(f"Channel {channel_id}"):
                table = await self.hall.apply(Place(channel_id), as_it_is)
                if table.board_id in deleted:
                    await self.boards.refresh(table)

    async def _close(self, channel_id: int) -> None:
        if self.hall.has_game_in(channel_id):
            with unattended(f"Channel {channel_id}"):
                await self.hall.apply(Place(channel_id), turns.close, Closure.UNREACHABLE)
            self.boards.forget(channel_id)
