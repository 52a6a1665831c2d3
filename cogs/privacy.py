"""`/bowl privacy`: a copy of what is stored about the asker, or its deletion."""

import asyncio
import gzip
import json

import discord
from discord import app_commands

from bot.discord_io.reply import Reply
from bot.model.refusal import Reason, Refusal
from bot.rounds import removing
from bot.store import personal
from bot.ui import notices
from bot.ui.buttons import Press
from bot.ui.screen import Screen
from cogs.base import Cog, Parts, button, text

_FILE_NAME = "terningbowling.json"
_COMPRESS_OVER = 8_000_000
"""Discord takes uploads of up to 10 MB."""


class Privacy(Cog):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._one_download = asyncio.Lock()

    @app_commands.command(description=text("command-privacy"))
    async def privacy(self, interaction: discord.Interaction) -> None:
        async with self.reply(interaction) as reply:
            await reply.send_private(_menu(reply))

    @button("download")
    async def _download(self, reply: Reply, press: Press) -> None:
        with self.heavy_work(reply):
            async with self._one_download:
                played = personal.games_of(self.database, reply.user_id)
                lines = [json.dumps(game, ensure_ascii=False) async for game in played]
            count = len(lines)
            lines += map(json.dumps, await personal.parties_of(self.database, reply.user_id))
            lines += map(json.dumps, await personal.dms_of(self.database, reply.user_id))
            name = _FILE_NAME
            data = "\n".join(["[", ",\n".join(lines), "]"]).encode()
            if len(data) > _COMPRESS_OVER:
                name = f"{name}.gz"
                data = await asyncio.to_thread(gzip.compress, data)
            told = Screen(reply.words("privacy-download", games=count) if lines else reply.words("privacy-nothing"))
            if not await reply.send_private(told, (name, data) if lines else None):
                raise Refusal(Reason.BROKEN)

    @button("delete")
    async def _ask(self, reply: Reply, press: Press) -> None:
        await reply.update(notices.confirm_deletion(reply.words))

    @button("keep")
    async def _keep(self, reply: Reply, press: Press) -> None:
        await reply.update(_menu(reply))

    @button("confirm")
    async def _delete(self, reply: Reply, press: Press) -> None:
        await removing.forget(self.hall, reply.user_id)
        await reply.update(Screen(reply.words("privacy-deleted")))


def _menu(reply: Reply) -> Screen:
    application = reply.interaction.client.application
    return notices.privacy(reply.words, application.privacy_policy_url if application else None)
