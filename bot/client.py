"""The discord.py client: puts the parts together and registers the bot's commands and emojis."""

import asyncio
import logging
import random
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import cached_property, partial
from itertools import chain, repeat
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery.boards import Boards
from bot.delivery.cards import Cards
from bot.delivery.display import Display
from bot.delivery.keeper import Keeper
from bot.delivery.rounds import Days, Standings
from bot.discord_io import internals
from bot.discord_io.connection import ConnectionWatch
from bot.discord_io.errors import FAILURES, Code, cause_of, code_of, is_ban
from bot.discord_io.permissions import install_lines, installs
from bot.discord_io.reply import on_command_error
from bot.discord_io.route import Routes
from bot.discord_io.sending import draw_in_thread
from bot.discord_io.time import Time
from bot.model.shards import Shards
from bot.rounds.day_ends import DayEnds
from bot.rounds.party import Parties
from bot.store.db.database import Database
from bot.tables.hall import Hall, new_seed
from bot.ui.faces import PLAIN, Faces
from bot.ui.pictures.dice import draw_face
from cogs.base import Parts, Translator, text
from cogs.greeting import Greeting
from cogs.guests import Guests
from cogs.lobby import Lobby
from cogs.lookup import Lookup
from cogs.play import Play
from cogs.privacy import Privacy
from cogs.router import Router
from cogs.settings import Settings
from cogs.together import Together
from cogs.upkeep import Upkeep

log = logging.getLogger(__name__)

_RETRY_DELAYS = (10, 60, 600)
_HEAD_START = 1
_LOGINS_KEPT = 20
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # The bot has no use for voice.


class FewLogins(Exception):
    """Too few of the day's logins are left for a shard to use one."""


class BowlingBot(commands.AutoShardedBot):
    def __init__(self, database: Database, shards: Shards, time: Time, seeds: Callable[[], bytes] = new_seed) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True),  # Messages are counted, never read.
            allowed_mentions=discord.AllowedMentions.none(),
            activity=discord.CustomActivity("🎳 /bowl start"),
            max_messages=None,
        )
        self.shard_count = shards.count  # type: ignore[assignment]
        self.shard_ids = list(shards.ids) if shards.ids else None
        internals.ignore_pressed_contents(self)
        internals.drop_servers_that_ready_lacks(self)
        internals.pass_over_odd_events(self)
        self.has_reached_gateway = self._has_command = False
        self._own_shards = shards

        # The hall announces each saved change. Each display listens, and tells the keeper what to show.
        hall = Hall(database, time.now, shards, seeds)
        faces = Faces()
        routes = Routes(self, shards.share)
        keeper = Keeper(hall, routes)
        boards = Boards(hall, keeper, faces)
        days = Days(hall, keeper)
        self.displays: list[Display[Any]] = [boards, Standings(hall, keeper), days]
        self.parts = Parts(database, hall, Parties(hall), routes, faces, keeper, boards, days, Cards(hall, faces))
        self._connection_watch = ConnectionWatch(self, hall, time)
        self._day_ends = DayEnds(hall)
        self._time = time

        self._identify_tries: Counter[int | None] = Counter()
        self._startup_tasks: list[asyncio.Task[None]] = []

    @cached_property
    def has_given_up(self) -> asyncio.Future[Exception]:
        """Give why this client has to be closed, once that is so. discord.py would catch it, and try for ever."""
        return asyncio.get_running_loop().create_future()

    @property
    def is_online(self) -> bool:
        """Say whether every shard is connected and `/bowl` is registered, without which nobody can start a game."""
        return self._has_command and self._connection_watch.is_connected()

    async def setup_hook(self) -> None:
        await self._time.read(self)
        self.parts.hall.application_id = self.application_id
        await self._add_cogs()
        await self._resume_games()
        for line in install_lines(self.application) if self.application else ():
            log.info("%s", line)
        self._startup_tasks = [
            asyncio.create_task(_with_retries(self._register_commands, "Commands are not registered")),
            asyncio.create_task(_with_retries(self._fetch_faces, "Dice are shown as plain characters")),
        ]
        # The first board should have its dice, but open games must go on while Discord is slow about these.
        await asyncio.wait(self._startup_tasks, timeout=_HEAD_START)

    async def wait_for_logins(self) -> None:
        """Wait while few of the day's logins are left, since Discord resets the token of a bot that uses them up."""
        while (seconds := await internals.seconds_until_logins(self, _LOGINS_KEPT)) > 0:
            self.has_reached_gateway = True  # So that the start does not give up.
            log.warning(
                "Discord allows only a few more logins today, so the bot waits %d minutes for new ones.",
                seconds // 60 + 1,
            )
            await asyncio.sleep(seconds)
            self.parts.hall.gate.note_outage()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Wait for this shard's turn. Discord lets in one in five seconds, and one that is turned away waits longer."""
        self.has_reached_gateway = True
        tries = self._identify_tries[shard_id]
        self._identify_tries[shard_id] += 1
        if (tries or self.is_ready()) and (cause := await self._bar_to_a_login()):
            if not self.has_given_up.done():
                self.has_given_up.set_result(cause)
            await asyncio.Future()  # Until the client is closed.
        if tries:
            log.info("Discord has told shard %s to wait its turn.", shard_id)
        if not initial:
            await asyncio.sleep(5 + random.uniform(0, min(3 * tries, 30)))

    async def _bar_to_a_login(self) -> Exception | None:
        """Find what trying again soon cannot mend: few logins, a token that has been reset, or a ban."""
        try:
            return FewLogins() if await internals.seconds_until_logins(self, _LOGINS_KEPT) else None
        except discord.HTTPException as error:
            if error.status == 401 or is_ban(error):
                return error
            raise

    async def on_shard_connect(self, shard_id: int) -> None:
        del self._identify_tries[shard_id]

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d servers.", self.user, len(self.guilds))

    async def on_message(self, message: discord.Message, /) -> None:
        """Look for no prefix commands, since there are none."""

    async def close(self) -> None:
        self.parts.hall.pause_clocks()
        self.parts.parties.stop()
        self._day_ends.stop()
        self.parts.keeper.stop()
        for task in (*self._startup_tasks, *self.parts.answering):
            task.cancel()
        await super().close()

    async def _resume_games(self) -> None:
        await self.parts.hall.load_open_games()
        await self.parts.parties.start()
        await self.parts.keeper.start(self.displays)
        await self._day_ends.start()

    async def _add_cogs(self) -> None:
        cogs = [cog(self.parts) for cog in (Lobby, Guests, Together, Play, Lookup, Settings, Privacy, Greeting)]
        for cog in (*cogs, Router(self.parts, cogs), Upkeep(self.parts, self._connection_watch)):
            await self.add_cog(cog)
        by_servers, by_people = installs(self.application)
        # Cogs cannot share a group by declaring it, so their commands are moved into one.
        group = app_commands.Group(
            name="bowl",
            description=text("command-bowl"),
            allowed_installs=app_commands.AppInstallationType(guild=by_servers, user=by_people),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=by_people),
        )
        for command in (command for cog in cogs for command in cog.get_app_commands()):
            self.tree.remove_command(command.name)
            group.add_command(command)
        self.tree.add_command(group)
        self.tree.error(on_command_error)
        await self.tree.set_translator(Translator())

    async def _register_commands(self) -> bool:
        """Replace the whole list of commands, so that any number of restarts and processes leave the same one."""
        try:
            await self.tree.sync()
        except Exception as error:
            self._has_command = any(each["name"] == "bowl" for each in await internals.registered_commands(self))
            if code_of(error) != Code.NEEDS_ENTRY_POINT:
                raise
            await internals.sync_beside_entry_point(self.tree)
        self._has_command = True
        return True

    async def _fetch_faces(self) -> bool:
        """Fetch the dice emojis. The process with shard 0 uploads what is missing, and the others wait for it."""
        emojis = {emoji.name: str(emoji) for emoji in await self.fetch_application_emojis()}
        for name in PLAIN:
            if name not in emojis and self._own_shards.has_first:
                image = await draw_in_thread(partial(draw_face, name))
                emojis[name] = str(await self.create_application_emoji(name=name, image=image))
        return self.parts.faces.use(emojis)


async def _with_retries(task: Callable[[], Awaitable[bool]], meanwhile: str) -> None:
    for delay in chain([0], _RETRY_DELAYS, repeat(_RETRY_DELAYS[-1])):
        await asyncio.sleep(delay)
        try:
            if await task():
                return
        except Exception as error:  # An answer that lacks a field can raise anything.
            log.warning("%s for now: %s", meanwhile, cause_of(error) if isinstance(error, FAILURES) else repr(error))
