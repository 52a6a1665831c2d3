"""The one listener for every button, menu and form. discord.py's own drops a click whose id has left the message."""

from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord.ext import commands

from bot.discord_io.reply import Reply
from bot.games.game import Move
from bot.model.refusal import Gone, Reason, Refusal
from bot.ui import buttons
from bot.ui.screen import Screen
from cogs.base import Cog

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_QUICK = frozenset((*Move, "join", "begin", "back", "hint"))
"""Actions that are answered with the board alone, which needs none of the server's settings."""
_AFTERWARDS = ("rematch", "review", "result", "share")
"""Actions on a message that shows a result, which is worth keeping though its game is gone."""


class Router(commands.Cog):
    def __init__(self, cogs: Iterable[Cog]) -> None:
        self._handlers = {action: (cog, handler) for cog in cogs for action, handler in cog.buttons().items()}

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _PRESSES or interaction.data is None:
            return
        press = buttons.parse(str(interaction.data.get("custom_id")))
        if press is None or press.action not in self._handlers:
            async with Reply(interaction):
                raise Refusal(Reason.UNKNOWN_BUTTON)
        else:
            cog, handler = self._handlers[press.action]
            async with cog.reply(interaction, game_id=press.game_id, quick=press.action in _QUICK) as reply:
                try:
                    await handler(reply, press._replace(value=_value_in(interaction.data)))
                except Gone:
                    await reply.load_settings()
                    is_kept = press.action in _AFTERWARDS or interaction.message is None
                    await (reply.send_private if is_kept else reply.update)(Screen(reply.words("game-gone")))
                except Refusal:
                    if cog.hall.game_in(reply.where.channel_id) == press.game_id:  # Its board may be what misled them.
                        cog.boards.keeper.note_press(press.game_id, reply)
                    raise


def _value_in(part: Mapping[str, Any]) -> str:
    """A menu's choice, or the text in a form's one field, however deep it is wrapped."""
    if inner := part.get("component") or next(iter(part.get("components", ())), None):
        return _value_in(inner)
    return str(part.get("value") or next(iter(part.get("values", ())), ""))
