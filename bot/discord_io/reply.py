"""The answer to one interaction. It comes within Discord's three seconds, and errors become replies here alone."""

import asyncio
import io
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Self, TypeVar

import discord
from discord import app_commands

from bot.discord_io import asker
from bot.discord_io.errors import FAILURES, Code, cause_of, code_of, in_background, is_temporary
from bot.discord_io.internals import ORIGINAL, edit_by_token, update_pressed
from bot.discord_io.sending import send_picture, send_through
from bot.discord_io.tokens import Tokens
from bot.locales import Words, words_for
from bot.model.refusal import Reason, Refusal
from bot.model.table import Seat, Status
from bot.model.where import Home
from bot.store import servers
from bot.store.db.database import Database
from bot.store.db.driver import NotSaved, Unavailable
from bot.store.rows import Damaged
from bot.store.servers import ServerSettings
from bot.tables.hall import GameRef
from bot.ui import names, notices
from bot.ui.buttons import NO_GAME
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

DEFER_AFTER = 2.0
_FOR_MODERATORS = (Reason.MAY_NOT_KICK, Reason.MAY_NOT_STOP, Reason.MAY_NOT_RESET, Reason.MAY_NOT_KICK_PARTY)

T = TypeVar("T")


class Reply:
    """Use as `async with Reply(interaction) as reply`.

    `public` says how a slow command shows that it is thinking. A `quick` reply reads the server's settings only if it
    turns out to need them.
    """

    def __init__(
        self,
        interaction: discord.Interaction,
        *,
        public: bool = False,
        game_id: int = NO_GAME,
        database: Database | None = None,
        tokens: Tokens | None = None,
        quick: bool = False,
    ) -> None:
        self.interaction = interaction
        self.where = asker.where_of(interaction)
        self.was_hidden = False
        """Discord made private what was meant to be public."""
        self.was_filtered = False
        """The server's word filter has refused a private answer."""
        self._public = public
        self._quick = quick
        self._game_id = game_id
        self._database = database
        self._tokens = tokens
        self._settings: ServerSettings | Unavailable | None = None
        self._began = time.monotonic()
        self._deferring: asyncio.Task[None] | None = None
        self._unanswered: Exception | None = None
        """Why Discord did not take an answer. Any other OSError is the handler's own."""
        self._acknowledged = False
        self._is_thinking = False
        self._edit_published: Callable[..., Awaitable[object]] = interaction.edit_original_response

    async def __aenter__(self) -> Self:
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._start_deferring)
        if not self._quick:
            await self.load_settings()
        return self

    async def __aexit__(self, _: object, error: BaseException | None, __: object) -> bool:
        if isinstance(error, FAILURES) and (error is self._unanswered or not isinstance(error, OSError)):
            await self.explain(error)
        elif isinstance(error, Exception):
            await self._refuse(self._as_refusal(error))
        self._timer.cancel()
        if self.where.home is Home.DM and self._settings is not None and error is None:
            await self._note_owner()
        return isinstance(error, Exception)

    async def _note_owner(self) -> None:
        """Store whose DM this is, so that it can go with their data. Only an interaction tells."""
        owner_id = self.user_id if self.interaction.context.dm_channel else servers.SHARED
        with in_background(f"Chat {self.guild_id}"):
            if self._database is not None:
                await self._database.write(
                    [servers.owning(self.guild_id, owner_id, self.interaction.created_at.timestamp())]
                )

    async def load_settings(self) -> None:
        if self._settings is None and self._database is not None:
            try:
                self._settings = await servers.settings(self._database, self.guild_id, self.where.home)
            except Unavailable as error:
                self._settings = error  # Help and rules can do without them.

    @property
    def settings(self) -> ServerSettings:
        if isinstance(self._settings, Unavailable):
            raise self._settings
        return self._settings or servers.defaults(self.where.home)

    @property
    def words(self) -> Words:
        """Give the words for private messages: in the language chosen here, or else the reader's."""
        chosen = self._settings.language if isinstance(self._settings, ServerSettings) else None
        return words_for(chosen or self.interaction.locale)

    @property
    def shared_words(self) -> Words:
        return words_for(self.settings.language or asker.shared_locale(self.interaction))

    @property
    def user_id(self) -> int:
        return self.interaction.user.id

    @property
    def person(self) -> Seat:
        return Seat(self.user_id, names.clean(self.interaction.user.display_name))

    @property
    def guild_id(self) -> int:
        return self.where.guild_id

    @property
    def ref(self) -> GameRef:
        return GameRef(self.interaction.channel_id or 0, self._game_id, self.user_id)

    async def send_private(self, screen: Screen, files: Mapping[str, bytes] | None = None) -> bool:
        """Send a private message, and say whether it arrived. A failure does not raise."""

        def parts() -> dict[str, Any]:
            attached = {"files": [discord.File(io.BytesIO(files[name]), name) for name in files]} if files else {}
            return screen.without_picture().parts(None, editing=False) | attached | {"ephemeral": True}

        async def later() -> object:
            was_thinking = self._is_thinking
            self._is_thinking = False
            if was_thinking and not self._public and not files:
                return await self.interaction.edit_original_response(
                    **screen.without_picture().parts(None, editing=True)
                )
            if was_thinking:  # What is public cannot be made private.
                await self.interaction.delete_original_response()
            return await self.interaction.followup.send(**parts())

        if files and self._deferring is None:
            self._start_deferring()  # An upload can take longer than Discord waits.
        try:
            await self._respond(lambda: self.interaction.response.send_message(**parts()), later, lambda _: None)
        except FAILURES as error:
            log.warning("%s could not be answered: %s", self._subject, cause_of(error))
            self.was_filtered = code_of(error) == Code.FILTERED
            return False
        self._note_token(None)
        return True

    async def publish(self, screen: Screen) -> int | None:
        """Send a new public message, and give its id."""

        def arrived(message: discord.Message, is_follow_up: bool = False) -> int | None:
            self.was_hidden = message.flags.ephemeral
            self._note_token(message.id, is_follow_up)
            return message.id

        async def first() -> int | None:
            answer = await self.interaction.response.send_message(**screen.parts(None, editing=False))
            self.was_hidden = bool(answer.is_ephemeral())
            self._note_token(answer.message_id)
            return answer.message_id

        async def later() -> int | None:
            if self._is_thinking:
                original = await self.interaction.edit_original_response(**screen.parts(None, editing=True))
                self._is_thinking = False
                return arrived(original)
            message = await self.interaction.followup.send(wait=True, **screen.parts(None, editing=False))
            self._edit_published = partial(self.interaction.followup.edit_message, message.id)
            return arrived(message, is_follow_up=True)

        message_id = await self._respond(first, later, arrived)
        await send_picture(self._edit_published, screen)  # An upload can take longer than Discord waits for an answer.
        return message_id

    async def republish(self, screen: Screen) -> None:
        """Replace what `publish` sent."""
        await send_through(self._edit_published, screen, editing=True)

    async def update(self, screen: Screen) -> None:
        """Replace the message whose button was pressed."""
        await self._respond(
            partial(update_pressed, self.interaction, screen),
            lambda: edit_by_token(self.interaction.followup, ORIGINAL, screen),
        )
        self._note_token(self.interaction.message.id if self.interaction.message else None)
        await send_picture(self.interaction.edit_original_response, screen)

    async def amend(self, screen: Screen) -> None:
        """Complete what `update` sent."""
        try:
            await send_through(self.interaction.edit_original_response, screen, editing=True)
        except FAILURES as error:
            log.warning("%s stays without its picture or tally: %s", self._subject, cause_of(error))

    async def explain(self, error: Exception) -> None:
        """Deal with an answer that Discord has not taken. The request is done, so nobody is told to repeat it."""
        log.warning("%s was carried out, and its answer failed: %s", self._subject, cause_of(error))
        if not is_temporary(error) and code_of(error) != Code.UNKNOWN_INTERACTION:
            await self._refuse(Refusal(Reason.FILTERED if code_of(error) == Code.FILTERED else Reason.NOT_SHOWN))

    async def ask(self, form: discord.ui.Modal) -> None:
        async def too_late() -> object:
            raise Refusal(Reason.NOT_READ)  # A form can only be the first answer.

        await self._respond(partial(self.interaction.response.send_modal, form), too_late)

    def refusal(self, refused: Refusal) -> Screen:
        """Word a refusal. In a DM there is no moderator to refer to."""
        in_lobby = refused.table is not None and refused.table.status is Status.LOBBY
        has_nobody_to_ask = self.where.home is Home.DM and refused.reason in _FOR_MODERATORS and not in_lobby
        return notices.refusal(Refusal(Reason.NO_MODERATOR) if has_nobody_to_ask else refused, self.words)

    async def _refuse(self, refusal: Refusal) -> None:
        if refusal.reason not in (Reason.NOT_SAVED, Reason.NOT_READ):
            await self.load_settings()
        if not await self.send_private(self.refusal(refusal)) and self.was_filtered:
            await self.send_private(notices.refusal(Refusal(Reason.FILTERED), self.words))

    async def _respond(
        self,
        first: Callable[[], Awaitable[T]],
        later: Callable[[], Awaitable[T]],
        arrived: Callable[[discord.Message], T] | None = None,
    ) -> T:
        """Answer by `first`, or by `later` once acknowledged. `arrived` takes a message that only seemed to fail."""
        try:
            return await self._first_or_later(first, later, arrived)
        except FAILURES as error:
            self._unanswered = error
            raise

    async def _first_or_later(
        self,
        first: Callable[[], Awaitable[T]],
        later: Callable[[], Awaitable[T]],
        arrived: Callable[[discord.Message], T] | None,
    ) -> T:
        self._timer.cancel()
        if self._deferring is not None:
            await self._deferring
        if not (self._acknowledged or self.interaction.response.is_done()):
            try:
                answer = await first()
            except FAILURES as error:
                self._suspect_a_twin(error)
                is_taken = code_of(error) == Code.ALREADY_ACKNOWLEDGED
                original = await self._original() if arrived and (is_taken or is_temporary(error)) else None
                if original is None and not is_taken:
                    raise
                self._acknowledged = True
                self._is_thinking = original is not None and original.flags.loading
                if arrived and original is not None and not self._is_thinking:
                    return arrived(original)
            else:
                self._acknowledged = True
                return answer
        return await later()

    async def _original(self) -> discord.Message | None:
        """Fetch the message that this interaction has been answered with, if Discord has one."""
        pressed = self.interaction.message
        with suppress(*FAILURES):
            original = await self.interaction.original_response()
            return None if pressed is not None and original.id == pressed.id else original
        return None

    def _suspect_a_twin(self, error: Exception) -> None:
        is_taken = code_of(error) in (Code.ALREADY_ACKNOWLEDGED, Code.UNKNOWN_INTERACTION)
        if is_taken and time.monotonic() - self._began < 1:
            log.warning(
                "Something else answered first. Is a second copy of the bot running with this token? If so, stop one.",
                extra={"seldom": True},
            )

    def _note_token(self, message_id: int | None, is_follow_up: bool = False) -> None:
        if self._tokens is None:
            return
        is_only_way = self.where.home is Home.VISITED or self.interaction.context.private_channel
        token = self._tokens.note(self.interaction, is_only_way)
        if message_id is not None:
            self._tokens.note_message(message_id, token._replace(follow_up=message_id) if is_follow_up else token)

    def _start_deferring(self) -> None:
        self._timer.cancel()
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        with suppress(*FAILURES):  # The answer itself will run into the same failure, and deal with it.
            await self.interaction.response.defer(ephemeral=not self._public)
            self._is_thinking = self.interaction.type is discord.InteractionType.application_command

    def _as_refusal(self, error: Exception) -> Refusal:
        if isinstance(error, Refusal):
            return error
        if isinstance(error, Unavailable):
            log.error("%s was refused. %s", self._subject, error)
            return Refusal(Reason.NOT_SAVED if isinstance(error, NotSaved) else Reason.NOT_READ)
        if isinstance(error, Damaged):
            log.warning("%s was refused. %s", self._subject, error)
            return Refusal(Reason.DAMAGED)
        log.error("%s failed: %r", self._subject, error, exc_info=error)
        return Refusal(Reason.BROKEN)

    @property
    def _subject(self) -> str:
        return f"A click in game {self._game_id}" if self._game_id else f"A command in channel {self.ref.channel_id}"


async def on_command_error(interaction: discord.Interaction, error: Exception) -> None:
    """Answer what goes wrong before a command is reached, such as one that an earlier bot has left in a server."""
    async with Reply(interaction):
        raise Refusal(Reason.UNKNOWN_COMMAND) if isinstance(error, app_commands.CommandNotFound) else error
