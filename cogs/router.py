"""The one listener for every button. discord.py's own dispatch drops a click whose id has left the message."""

from collections.abc import Iterable

import discord
from discord.ext import commands

from bot.rules.refusal import Reason, Refusal
from bot.ui import buttons
from cogs.base import Cog
from cogs.delivery.reply import Reply


class Router(commands.Cog):
    def __init__(self, cogs: Iterable[Cog]) -> None:
        self._handlers = {action: handler for cog in cogs for action, handler in cog.buttons().items()}

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is not discord.InteractionType.component or interaction.data is None:
            return
        press = buttons.parse(str(interaction.data.get("custom_id")))
        async with Reply(interaction, game_id=press.game_id if press else None) as reply:
            if press is None or press.action not in self._handlers:
                raise Refusal(Reason.UNKNOWN_BUTTON)
            await self._handlers[press.action](reply, press)
