"""A game under way: its buttons, and `/bowl board`, `leave`, `kick` and `stop`."""

from collections.abc import Mapping

import discord
from discord import app_commands

from bot.rules.game import Move
from bot.rules.table import Table
from bot.tables import seating, turns
from bot.tables.hall import as_it_is
from bot.ui import analysis, names
from bot.ui.buttons import Press
from bot.ui.screen import Screen
from cogs.base import ButtonHandler, Cog, text
from cogs.delivery.reply import Reply


class Play(Cog):
    @app_commands.command(description=text("command-board"))
    async def board(self, interaction: discord.Interaction) -> None:
        async with Reply(interaction, public=True) as reply:
            await self.boards.post(reply, await self.hall.apply(reply.place, as_it_is))

    @app_commands.command(description=text("command-leave"))
    async def leave(self, interaction: discord.Interaction) -> None:
        async with Reply(interaction) as reply:
            table = await self.hall.apply(reply.place, seating.leave, reply.user_id)
            await self._confirm(reply, reply.words("done-left"), table)

    @app_commands.command(description=text("command-kick"))
    @app_commands.describe(player=text("option-kick"))
    async def kick(self, interaction: discord.Interaction, player: discord.User) -> None:
        async with Reply(interaction) as reply:
            table = await self.hall.apply(reply.place, seating.kick, reply.user_id, _moderates(interaction), player.id)
            name = names.escape(names.clean(player.display_name))
            await self._confirm(reply, reply.words("done-kicked", name=name), table)

    @app_commands.command(description=text("command-stop"))
    async def stop(self, interaction: discord.Interaction) -> None:
        async with Reply(interaction) as reply:
            table = await self.hall.apply(reply.place, seating.stop, reply.user_id, _moderates(interaction))
            await self._confirm(reply, reply.words("done-stopped"), table)

    def buttons(self) -> Mapping[str, ButtonHandler]:
        return {move: self._move for move in Move if move is not Move.FORFEIT} | {"hint": self._hint}

    async def _move(self, reply: Reply, press: Press) -> None:
        table = await self.hall.apply(reply.place, turns.move, reply.user_id, press.step, Move(press.action))
        await self.boards.answer(reply, table)

    async def _hint(self, reply: Reply, press: Press) -> None:
        table = await self.hall.apply(reply.place, turns.take_hint, reply.user_id, press.step)
        if table.up is not None and table.step == press.step:
            await reply.whisper(analysis.hint(table, reply.words))
        else:
            await self.boards.answer(reply, table)

    async def _confirm(self, reply: Reply, done: str, table: Table) -> None:
        await reply.whisper(Screen(done))
        await self.boards.refresh(table)


def _moderates(interaction: discord.Interaction) -> bool:
    allowed = interaction.permissions
    return allowed.manage_messages or allowed.manage_guild or allowed.administrator
