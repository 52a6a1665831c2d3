"""The discord.py client: puts the parts together and registers the bot's commands and emojis."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.config import Shards
from bot.store.database import Database
from bot.strategy import chances
from bot.tables.hall import Hall, new_seed
from bot.ui.faces import PLAIN, Faces
from bot.ui.pictures.dice import draw_face
from cogs.base import Parts, Translator, text
from cogs.delivery.boards import Boards
from cogs.delivery.permissions import invite_link
from cogs.delivery.reply import on_command_error
from cogs.delivery.sending import FAILURES, off_the_loop
from cogs.lobby import Lobby
from cogs.lookup import Lookup
from cogs.play import Play
from cogs.privacy import Privacy
from cogs.router import Router
from cogs.settings import Settings
from cogs.upkeep import Upkeep

log = logging.getLogger(__name__)

_RETRY_DELAYS = (10, 60, 600)
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # The bot has no use for voice.


class BowlingBot(commands.AutoShardedBot):
    def __init__(self, database: Database, shards: Shards, seeds: Callable[[], bytes] = new_seed) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True),  # Messages are counted, never read.
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.shard_count, self.shard_ids = shards.count, shards.ids and list(shards.ids)  # type: ignore[assignment]
        self._own_shards = shards
        self._faces = Faces()
        self._hall = Hall(database, lambda: discord.utils.utcnow().timestamp(), shards, seeds)
        self._parts = Parts(database, self._hall, Boards(self, self._hall, self._faces))
        self._hall.on_tick = self._parts.boards.after_tick
        self._chores: list[asyncio.Task[None]] = []

    async def setup_hook(self) -> None:
        await asyncio.gather(asyncio.to_thread(chances.prepare), self._hall.wind_clocks(), self._add_cogs())
        log.info("Invite the bot to a server with %s", invite_link(self.application_id or 0))
        # In the background, so that open games can go on while Discord is slow about these.
        self._chores = [
            asyncio.create_task(_patiently(self._register_commands, "Commands are not registered")),
            asyncio.create_task(_patiently(self._fetch_faces, "Dice are shown as plain characters")),
        ]

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d servers.", self.user, len(self.guilds))

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def close(self) -> None:
        self._hall.pause_clocks()
        for chore in self._chores:
            chore.cancel()
        await super().close()

    async def _add_cogs(self) -> None:
        cogs = [cog(self._parts) for cog in (Lobby, Play, Lookup, Settings, Privacy)]
        for cog in (*cogs, Router(cogs), Upkeep(self._parts, self, self._own_shards)):
            await self.add_cog(cog)
        # Cogs cannot share a group by declaring it, so their commands are moved into one.
        group = app_commands.Group(name="bowl", description=text("command-bowl"), guild_only=True)
        for command in (command for cog in cogs for command in cog.get_app_commands()):
            self.tree.remove_command(command.name)
            group.add_command(command)
        self.tree.add_command(group)
        self.tree.error(on_command_error)
        await self.tree.set_translator(Translator())

    async def _register_commands(self) -> bool:
        """This replaces the whole list, so any number of restarts and processes leave the same one."""
        await self.tree.sync()
        return True

    async def _fetch_faces(self) -> bool:
        """The process with shard 0 uploads what is missing, and the others wait for it."""
        emojis = {emoji.name: str(emoji) for emoji in await self.fetch_application_emojis()}
        for name in PLAIN:
            if name not in emojis and self._own_shards.has_first:
                image = await off_the_loop(partial(draw_face, name))
                emojis[name] = str(await self.create_application_emoji(name=name, image=image))
        return self._faces.use(emojis)


async def _patiently(chore: Callable[[], Awaitable[bool]], meanwhile: str) -> None:
    for delay in (0, *_RETRY_DELAYS):
        await asyncio.sleep(delay)
        try:
            if await chore():
                return
        except FAILURES as error:
            log.warning("%s for now: %s", meanwhile, error)
