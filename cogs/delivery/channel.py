"""Messages by their ids, through the channel. Unlike an interaction's token, that never expires."""

import logging
from dataclasses import replace
from functools import partial

import discord

from bot.ui.screen import Screen
from cogs.delivery.internals import edit_message
from cogs.delivery.sending import FAILURES, Code, cause_of, code_of, send_picture, send_through

log = logging.getLogger(__name__)


class Channel:
    def __init__(self, client: discord.Client, channel_id: int) -> None:
        self._client = client
        self._channel = client.get_partial_messageable(channel_id)

    async def send(self, screen: Screen, ping: int | None = None, *, nonce: str | None = None) -> int:
        screen = screen if ping is None else replace(screen, mention=ping)
        return (await send_through(partial(self._channel.send, nonce=nonce), screen, editing=False)).id

    async def edit(self, message_id: int, screen: Screen) -> None:
        await edit_message(self._client, self._channel.id, message_id, screen)
        if screen.picture is not None:
            await send_picture(self._channel.get_partial_message(message_id).edit, screen)

    async def delete(self, message_id: int) -> None:
        await self._channel.get_partial_message(message_id).delete()

    async def discard(self, message_id: int) -> None:
        """Tries once. Kept for programs written against 1.0 to 1.2."""
        try:
            await self.delete(message_id)
        except FAILURES as error:
            if code_of(error) != Code.UNKNOWN_MESSAGE:
                log.warning("Message %s could not be deleted: %s", message_id, cause_of(error))
