"""`/bowl privacy`: a copy of what is stored about the asker, or its deletion."""

import asyncio
import gzip
import json
from collections.abc import Mapping

import discord
from discord import app_commands

from bot.rules.refusal import Reason, Refusal
from bot.rules.table import Status
from bot.store import games, personal
from bot.tables import seating
from bot.tables.hall import Place
from bot.ui import notices
from bot.ui.buttons import Press
from bot.ui.screen import Screen
from cogs.base import ButtonHandler, Cog, text
from cogs.delivery.reply import Reply

_FILE_NAME = "terningbowling.json"
_COMPRESS_OVER = 8_000_000
"""Discord takes uploads of up to 10 MB."""


class Privacy(Cog):
    @app_commands.command(description=text("command-privacy"))
    async def privacy(self, interaction: discord.Interaction) -> None:
        async with Reply(interaction) as reply:
            await reply.whisper(notices.privacy(reply.words))

    def buttons(self) -> Mapping[str, ButtonHandler]:
        return {"download": self._download, "delete": self._ask, "confirm": self._delete, "keep": self._keep}

    async def _download(self, reply: Reply, press: Press) -> None:
        lines = [json.dumps(game, ensure_ascii=False) async for game in personal.games_of(self.database, reply.user_id)]
        name, data = _FILE_NAME, "\n".join(["[", ",\n".join(lines), "]"]).encode()
        if len(data) > _COMPRESS_OVER:
            name, data = f"{name}.gz", await asyncio.to_thread(gzip.compress, data)
        if not await reply.whisper(Screen(reply.words("privacy-download", games=len(lines))), (name, data)):
            raise Refusal(Reason.BROKEN)

    async def _ask(self, reply: Reply, press: Press) -> None:
        await reply.update(notices.confirm_deletion(reply.words))

    async def _keep(self, reply: Reply, press: Press) -> None:
        await reply.update(notices.privacy(reply.words))

    async def _delete(self, reply: Reply, press: Press) -> None:
        carrying_on = []
        try:
            for game in await games.open_of(self.database, reply.user_id):
                table = await self.hall.apply(Place.of(game), seating.forget, reply.user_id)
                if table.status is Status.CLOSED:
                    await self.boards.refresh(table)  # Now, since erasing may leave nothing to draw it from.
                else:
                    carrying_on.append(table)
            await personal.erase(self.database, reply.user_id)
            await reply.update(Screen(reply.words("privacy-deleted")))
        finally:
            for table in carrying_on:
                await self.boards.refresh(table)
