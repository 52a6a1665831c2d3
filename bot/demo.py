"""The real bot on SimCord's browser preview: no token, no network, and a database that is thrown away."""

import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple

import discord
import simcord
from simcord.backend.cdn import CDN_BASE

from bot.client import BowlingBot
from bot.config import Shards
from bot.rules.table import DAY
from bot.store import servers
from bot.store.database import open_database
from bot.tables.hall import new_seed
from bot.ui.pictures.dice import draw_face

PLAYERS = ("Kari", "Ola", "Ingrid", "Magnus", "Sølvi", "Åsmund")


class Demo(NamedTuple):
    channel: simcord.ChannelHandle
    players: list[simcord.MemberActor]
    preview: simcord.Preview


class _DemoBot(BowlingBot):
    reader_locale = discord.Locale.american_english

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        if event_name == "interaction":  # SimCord's people and servers are all American.
            args[0].locale = args[0].guild_locale = self.reader_locale
        super().dispatch(event_name, *args, **kwargs)


@asynccontextmanager
async def demo(
    language: str = "en", port: int | None = None, seeds: Callable[[], bytes] = new_seed
) -> AsyncIterator[Demo]:
    """A channel in which the first player has just opened a lobby."""
    with tempfile.TemporaryDirectory() as folder:
        async with open_database(Path(folder, "demo.db")) as database:
            bot = _DemoBot(database, Shards(count=1), seeds)
            bot.reader_locale = next((each for each in discord.Locale if each.value == language), bot.reader_locale)
            async with simcord.run(bot) as env:
                env.backend.bot_user.name = "Terningbowling"
                guild = env.create_guild("Terningbowling")
                channel = guild.create_text_channel("bowling")
                admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
                players = [
                    guild.add_member(env.create_user(name), roles=[admins] if seat == 0 else [])
                    for seat, name in enumerate(PLAYERS)
                ]
                # The preview shows only what follows a click, so a clock that ran out would go unseen.
                await servers.change(database, guild.id, turn_time=DAY)
                await players[0].slash(channel, "bowl start")
                # SimCord drops an emoji's image, so the preview is handed them here.
                assets = {
                    f"{CDN_BASE}/emojis/{emoji.id}.png": (f"{emoji.name}.png", draw_face(emoji.name))
                    for emoji in env.backend.application_emojis.values()
                }
                async with env.preview(
                    channel, viewers=players, layout="channel", assets=assets, port=port, locale=bot.reader_locale.value
                ) as preview:
                    yield Demo(channel, players, preview)
