"""A game under way: its buttons, and `/bowl board`, `away`, `leave`, `kick` and `stop`."""

from collections.abc import Mapping

import discord
from discord import app_commands

from bot.rules.game import Move
from bot.rules.refusal import Reason, Refusal
from bot.rules.table import Table
from bot.tables import opening, seating, turns
from bot.tables.hall import Place
from bot.ui import names
from bot.ui.boards import full_sheet
from bot.ui.buttons import Press
from bot.ui.screen import Screen
from cogs.base import ButtonHandler, Cog, text
from cogs.delivery.asker import moderates
from cogs.delivery.reply import Reply


class Play(Cog):
    @app_commands.command(description=text("command-board"))
    async def board(self, interaction: discord.Interaction) -> None:
        async with self.reply(interaction, public=True) as reply:
            table = await self.hall.get(await self._own_game(reply))
            await (self.cards if table.policy.is_private else self.boards).post(reply, table)

    @app_commands.command(description=text("command-away"))
    async def away(self, interaction: discord.Interaction) -> None:
        async with self.reply(interaction) as reply:
            table = await self.hall.apply(await self._own_game(reply), turns.go_away, reply.user_id)
            await self._confirm(reply, reply.words("done-away"), table)

    @app_commands.command(description=text("command-leave"))
    async def leave(self, interaction: discord.Interaction) -> None:
        async with self.reply(interaction) as reply:
            table = await self.hall.apply(await self._own_game(reply), seating.leave, reply.user_id)
            await self._confirm(reply, reply.words("done-left"), table)

    @app_commands.command(description=text("command-kick"))
    @app_commands.describe(player=text("option-kick"))
    async def kick(self, interaction: discord.Interaction, player: discord.User) -> None:
        async with self.reply(interaction) as reply:
            table = await self.hall.apply(reply.place, seating.kick, reply.user_id, moderates(interaction), player.id)
            name = names.escape(names.clean(player.display_name))
            await self._confirm(reply, reply.words("done-kicked", name=name), table)

    @app_commands.command(description=text("command-stop"))
    async def stop(self, interaction: discord.Interaction) -> None:
        async with self.reply(interaction) as reply:
            table = await self.hall.apply(
                await self._own_game(reply), seating.stop, reply.user_id, moderates(interaction)
            )
            await self._confirm(reply, reply.words("done-stopped"), table)

    def buttons(self) -> Mapping[str, ButtonHandler]:
        moves = {move.value: self._move for move in Move if move is not Move.FORFEIT}
        return {**moves, "hint": self._hint, "back": self._back, "sheet": self._sheet}

    async def _move(self, reply: Reply, press: Press) -> None:
        table = await self.hall.apply(reply.place, turns.move, reply.user_id, press.step, Move(press.action))
        await self.show(reply, table)

    async def _hint(self, reply: Reply, press: Press) -> None:
        await self.show(reply, await self.hall.apply(reply.place, turns.take_hint, reply.user_id, press.step))

    async def _back(self, reply: Reply, press: Press) -> None:
        await self.show(reply, await self.hall.apply(reply.place, turns.come_back, reply.user_id))

    async def _sheet(self, reply: Reply, press: Press) -> None:
        table = await self.hall.get(reply.place)
        if table.game is None:
            raise Refusal(Reason.UNKNOWN_BUTTON)
        await reply.whisper(full_sheet(table, reply.words, self.boards.faces))

    async def _own_game(self, reply: Reply) -> Place:
        return await opening.own_game(self.hall, reply.place, reply.user_id)

    async def _confirm(self, reply: Reply, done: str, table: Table) -> None:
        await reply.whisper(Screen(done))
        await self.boards.refresh(table)
