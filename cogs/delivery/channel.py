"""Messages by their ids, through the channel. Unlike an interaction's token, that never expires."""

import logging

import discord

from bot.ui.screen import Screen
from cogs.delivery.sending import FAILURES, Code, code_of, deliver

log = logging.getLogger(__name__)


class Channel:
    def __init__(self, client: discord.Client, channel_id: int) -> None:
        self._channel = client.get_partial_messageable(channel_id)

    async def send(self, screen: Screen, ping: int | None = None) -> int:
        mentions = discord.AllowedMentions.none()
        if ping is not None:
            mentions.users = [discord.Object(ping)]
        message = await deliver(
            screen, lambda drawn: self._channel.send(allowed_mentions=mentions, **screen.parts(drawn, editing=False))
        )
        return message.id

    async def edit(self, message_id: int, screen: Screen) -> None:
        message = self._channel.get_partial_message(message_id)
        await deliver(screen, lambda drawn: message.edit(**screen.parts(drawn, editing=True)))

    async def discard(self, message_id: int) -> None:
        """Tries once. A message that stays behind does no harm."""
        try:
            await self._channel.get_partial_message(message_id).delete()
        except FAILURES as error:
            if code_of(error) != Code.UNKNOWN_MESSAGE:
                log.warning("Message %s could not be deleted: %s", message_id, error)
