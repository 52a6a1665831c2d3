"""The way to reach a message: through the channel, and where that refuses the bot, through a recent interaction."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import discord

from bot.discord_io.errors import FAILURES, Code, NoRoute, Removed, code_of
from bot.discord_io.internals import ORIGINAL, edit_by_token, edit_message, without_retries
from bot.discord_io.sending import send_picture, send_through
from bot.discord_io.tokens import Token, Tokens
from bot.model.where import Home, Where
from bot.ui.screen import Screen

_REFUSED = (Code.NO_ACCESS, Code.NO_PERMISSION, Code.DMS_CLOSED, Code.NO_SHARED_SERVER)
_DEAD = (Code.BAD_TOKEN, Code.UNKNOWN_WEBHOOK)
_PER_SECOND = 36
_BURST = 8

T = TypeVar("T")


class Routes:
    """Makes routes, which share one pace. Discord allows a bot 50 requests a second over all of its processes."""

    def __init__(self, client: discord.Client, share: float) -> None:
        self.client = client
        self.tokens = Tokens()
        self._gap = 1 / (_PER_SECOND * share)
        self._free_at = -math.inf

    def to(self, where: Where) -> "Route":
        return Route(self, where)

    async def wait_for_turn(self) -> None:
        """Hold back a request through a channel. Discord does not count answers and tokens."""
        turn_at = max(self._free_at, time.monotonic() - _BURST / _PER_SECOND)
        self._free_at = turn_at + self._gap
        if turn_at > time.monotonic():
            await asyncio.sleep(turn_at - time.monotonic())


class Route:
    """Raises NoRoute where neither way is open."""

    def __init__(self, routes: Routes, where: Where) -> None:
        self._client = routes.client
        self._channel = routes.client.get_partial_messageable(where.channel_id)
        self._routes = routes
        self._tokens = routes.tokens
        self._where = where

    async def send(
        self,
        screen: Screen,
        *,
        nonce: str | None = None,
        before_follow_up: Callable[[], Awaitable[None]] | None = None,
    ) -> int:
        async def by_channel() -> int:
            return (await send_through(partial(self._channel.send, nonce=nonce), screen, editing=False)).id

        async def follow_up(webhook: discord.Webhook, token: Token) -> int:
            if before_follow_up is not None:
                await before_follow_up()
            message = await send_through(partial(without_retries(webhook).send, wait=True), screen, editing=False)
            if message.flags.ephemeral:
                with suppress(*FAILURES):
                    await webhook.delete_message(message.id)
                raise NoRoute(
                    "the bot may not write there, and the last press was by someone whose replies are private"
                )
            self._tokens.note_message(message.id, token._replace(follow_up=message.id))
            return message.id

        return await self._either(by_channel, None, follow_up)

    async def find(self, nonce: str) -> int | None:
        """Find a message that Discord may have taken, by sending its nonce again. The caller deletes it.

        If Discord does not know the nonce, that posts a silent stand-in. A follow-up has no nonce, and cannot be found.
        """

        async def no_follow_up() -> None:
            raise NoRoute

        with suppress(NoRoute):
            return await self.send(Screen("…", is_silent=True), nonce=nonce, before_follow_up=no_follow_up)
        return None

    async def edit(self, message_id: int, screen: Screen) -> None:
        async def by_channel() -> None:
            await edit_message(self._client, self._channel.id, message_id, screen)
            await send_picture(self._channel.get_partial_message(message_id).edit, screen)

        async def by_token(webhook: discord.Webhook, token: Token) -> None:
            await edit_by_token(webhook, token.follow_up or ORIGINAL, screen)
            await send_picture(partial(webhook.edit_message, token.follow_up or ORIGINAL), screen)

        await self._either(by_channel, message_id, by_token)

    async def delete(self, message_id: int) -> None:
        async def by_token(webhook: discord.Webhook, token: Token) -> None:
            await webhook.delete_message(token.follow_up or ORIGINAL)

        try:
            await self._either(self._channel.get_partial_message(message_id).delete, message_id, by_token)
        except Removed:
            raise
        except NoRoute:
            pass  # No later press brings a token for this message.

    async def _either(
        self,
        by_channel: Callable[[], Awaitable[T]],
        message_id: int | None,
        by_token: Callable[[discord.Webhook, Token], Awaitable[T]],
    ) -> T:
        tokens = self._tokens
        channel_id = self._where.channel_id
        newest = tokens.for_channel(channel_id)
        is_member = self._client.get_guild(self._where.guild_id) is not None
        is_removed = self._where.home is Home.SERVER and self._client.is_ready() and not is_member
        if newest is None or not newest.is_only_way:
            await self._routes.wait_for_turn()
            try:
                return await by_channel()
            except discord.HTTPException as error:
                is_hidden = code_of(error) == Code.UNKNOWN_CHANNEL and (
                    is_removed or self._where.home is not Home.SERVER
                )
                if code_of(error) not in _REFUSED and not is_hidden:
                    raise
        token = tokens.for_channel(channel_id) if message_id is None else tokens.for_message(message_id)
        if token is None and is_removed:
            raise Removed("the bot is not in that server")
        if token is None:
            raise NoRoute("the bot may not write there, and nobody has pressed anything for 15 minutes")
        webhook = discord.Webhook.partial(self._client.application_id or 0, token.secret, client=self._client)
        try:
            return await by_token(webhook, token)
        except discord.HTTPException as error:
            if code_of(error) in _DEAD:
                tokens.drop(token)
            elif code_of(error) != Code.TOO_MANY_FOLLOWUPS:
                raise
            raise NoRoute("the bot may not write there, and the last press is used up") from error
