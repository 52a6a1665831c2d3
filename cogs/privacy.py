"""`/bowl privacy`: a copy of what is stored about the asker, or its deletion."""

import asyncio

import discord
from discord import app_commands

from bot.discord_io.reply import Reply
from bot.model.refusal import Reason, Refusal
from bot.rounds import removing
from bot.store import personal
from bot.ui import download, notices
from bot.ui.buttons import Press
from bot.ui.screen import Screen
from cogs.base import Cog, Parts, button, text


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
        words = reply.words
        zone = reply.settings.time_zone
        with self.heavy_work(reply):
            json_lines, text_lines = [], list[str]()
            async with self._one_download:
                async for game in personal.games_of(self.database, reply.user_id):
                    json_lines.append(download.as_json(game))
                    text_lines += download.as_text(game, zone, words)
            told = Screen(words("privacy-download", games=len(json_lines)))
            json_lines += map(download.as_json, await personal.parties_of(self.database, reply.user_id))
            json_lines += map(download.as_json, await personal.dms_of(self.database, reply.user_id))
            if not json_lines:
                await reply.send_private(Screen(words("privacy-nothing")))
                return
            files = await asyncio.to_thread(download.files, json_lines, text_lines, zone, words)
            if not await reply.send_private(told, files):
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
