"""The one listener for every button, menu and form. discord.py's own drops a click whose id has left the message."""

import inspect
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import discord
from discord.ext import commands

from bot.discord_io.reply import Reply
from bot.model.refusal import Gone, Reason, Refusal
from bot.model.table import Table
from bot.ui import buttons
from bot.ui.screen import Screen
from cogs.base import Cog, Parts

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Router(Cog):
    def __init__(self, parts: Parts, cogs: Iterable[Cog]) -> None:
        super().__init__(parts)
        methods = (method for cog in cogs for _, method in inspect.getmembers(cog, inspect.ismethod))
        handlers: list[Any] = [method for method in methods if hasattr(method, "button")]
        self._handlers = {action: handler for handler in handlers for action in handler.button.actions}

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _PRESSES or interaction.data is None:
            return
        press = buttons.parse(str(interaction.data.get("custom_id")))
        if press is None or press.action not in self._handlers:
            async with Reply(interaction):
                raise Refusal(Reason.UNKNOWN_BUTTON)
            return
        handler = self._handlers[press.action]
        async with self.reply(interaction, game_id=press.game_id, quick=handler.button.is_quick) as reply:
            try:
                await handler(reply, press._replace(values=dict(_values_in(interaction.data))))
            except Gone:  # This may be the wrong database, so the message is left for the right one.
                await reply.load_settings()
                await reply.send_private(Screen(reply.words("game-gone")))
            except Refusal as refused:
                if self._is_on_its_board(press.game_id, reply, refused.table):  # That may be what misled them.
                    self.keeper.note_press(press.game_id, reply)
                raise

    def _is_on_its_board(self, game_id: int, reply: Reply, table: Table | None) -> bool:
        if table is not None and table.id == game_id:
            return table.channel_id == reply.where.channel_id
        return self.hall.game_in(reply.where.channel_id) == game_id


def _values_in(part: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Find a menu's choice, or each field of a form, however deep it is wrapped."""
    inner = [part["component"]] if "component" in part else part.get("components", ())
    for each in inner:
        yield from _values_in(each)
    if not inner:
        yield str(part.get("custom_id")), str(part.get("value") or next(iter(part.get("values", ())), ""))
