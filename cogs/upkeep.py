"""What happens around the games: chat, deletions, lost connections and servers that remove the bot."""

import asyncio

import discord
from discord.ext import commands

from bot.delivery.display import MessageRef
from bot.discord_io.connection import ConnectionWatch, is_in_view
from bot.discord_io.errors import in_background
from bot.model.table import DAY, Closure
from bot.model.where import Where
from bot.store import outbox, servers
from bot.tables import turns
from bot.tables.hall import GameRef
from bot.ui import buttons
from cogs.base import Cog, Parts

_STAYING = ("ranking", "period", "daily")
"""The first component of a leaderboard, and of what tells of the daily game. Boards move, and pings go."""


class Upkeep(Cog):
    def __init__(self, parts: Parts, connection_watch: ConnectionWatch) -> None:
        super().__init__(parts)
        self._connection_watch = connection_watch
        self._client = parts.routes.client
        self._sweeping: asyncio.Task[None] | None = None

    async def cog_unload(self) -> None:
        if self._sweeping is not None:
            self._sweeping.cancel()
        self._connection_watch.stop()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._sweeping = self._sweeping or asyncio.create_task(self._keep_sweeping())

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._connection_watch.on_disconnect(shard_id)

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard_id: int) -> None:
        self._connection_watch.on_connect(shard_id)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """Note the servers that have not arrived. discord.py has no event for one that arrives in an outage."""
        for guild in self._client.guilds:
            if guild.unavailable and guild.shard_id == shard_id:
                await self.on_guild_unavailable(guild)

    @commands.Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.hall.gate.note_place(guild.id, is_open=False)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self.hall.gate.is_lost(guild.id):
            await self.on_guild_join(guild)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.hall.gate.note_place(guild.id, is_open=False)
        with in_background(f"Server {guild.id}"):
            await servers.note_removal(self.database, guild.id, self.hall.now())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.hall.gate.note_return(guild.id)
        with in_background(f"Server {guild.id}"):
            await self.keeper.note_return(guild.id)
            await self.database.write([servers.mark_present(Where(guild.id, 0), self.hall.application_id)])

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if self._has_a_game(event.thread_id):
            self.hall.gate.note_place(event.thread_id, is_open=not event.data["thread_metadata"].get("locked"))

    @commands.Cog.listener()
    async def on_guild_channel_update(self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel) -> None:
        if self._has_a_game(after.id) and is_in_view(after) and not is_in_view(before):
            self.hall.gate.note_return(after.id)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        copy = MessageRef(message.channel.id, message.id)
        if message.author != self._client.user:
            self.keeper.note_message(copy.channel_id)
        elif not message.flags.ephemeral:
            row = message.components[0] if message.components else None
            press = buttons.parse(row.children[0].custom_id or "") if isinstance(row, discord.ActionRow) else None
            key = press.game_id if press else 0
            if key:
                self.keeper.note_copy(key, copy)
            self.keeper.note_nonce(str(message.nonce), copy)
            stays = press.action in _STAYING if press else bool(message.embeds)
            self.keeper.note_message(copy.channel_id, other_than=key, is_passing=not stays)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.keeper.note_deletion(event.channel_id, [event.message_id])

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.keeper.note_deletion(event.channel_id, event.message_ids)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close(event.thread_id)

    def _has_a_game(self, channel_id: int) -> bool:
        return self.hall.game_in(channel_id) is not None or channel_id in self.parties.under_way

    async def _keep_sweeping(self) -> None:
        """Sweep once a day. The gateway's list of servers is true only while it is connected."""
        while True:
            is_done = False
            if self._connection_watch.is_connected():
                with in_background("The daily sweep"):
                    present = {guild.id for guild in self._client.guilds}
                    await servers.sweep(
                        self.database, self.hall.shards, self.hall.application_id, present, self.hall.now()
                    )
                    await outbox.forget_deleted(self.database)
                    is_done = True
            await asyncio.sleep(DAY if is_done else 60)

    async def _close(self, channel_id: int) -> None:
        if game_id := self.hall.game_in(channel_id):
            with in_background(f"Channel {channel_id}"):
                await self.hall.apply(GameRef(channel_id, game_id), turns.close, Closure.UNREACHABLE)
