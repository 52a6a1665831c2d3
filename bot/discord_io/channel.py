"""Messages by their ids, through the channel. Unlike an interaction's token, that never expires."""

from functools import partial

import discord

from bot.discord_io.internals import edit_message
from bot.discord_io.sending import send_picture, send_through
from bot.ui.screen import Screen


class Channel:
    def __init__(self, client: discord.Client, channel_id: int) -> None:
        self._client = client
        self._channel = client.get_partial_messageable(channel_id)

    async def send(self, screen: Screen, *, nonce: str | None = None) -> int:
        return (await send_through(partial(self._channel.send, nonce=nonce), screen, editing=False)).id

    async def edit(self, message_id: int, screen: Screen) -> None:
        await edit_message(self._client, self._channel.id, message_id, screen)
        if screen.picture is not None:
            await send_picture(self._channel.get_partial_message(message_id).edit, screen)

    async def delete(self, message_id: int) -> None:
        await self._channel.get_partial_message(message_id).delete()
