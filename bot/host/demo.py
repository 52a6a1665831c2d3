"""The real bot on SimCord's browser preview: no token, no network, and a database that is thrown away."""

import random
import tempfile
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

import discord
import simcord
from simcord.backend.cdn import CDN_BASE

from bot.client import BowlingBot
from bot.discord_io.time import Time
from bot.host.demo_page import mend
from bot.locales import words_for
from bot.model.shards import Shards
from bot.model.table import DAY, NO_CLOCK, Level, Options, Seat, Table
from bot.model.where import Where
from bot.rounds import daily
from bot.store import outbox, rounds, servers
from bot.store.db.database import Database, open_database
from bot.strategy.advice import choose
from bot.tables import turns
from bot.tables.hall import GameRef, Hall, new_seed
from bot.ui import notices
from bot.ui.pictures.dice import draw_face
from bot.ui.screen import Screen

PLAYERS = ("Kari", "Ola", "Ingrid", "Magnus", "Sølvi", "Åsmund")
_PAST_DAYS = (35, 31, 9, 6, 4, 2, 1)


class Demo(NamedTuple):
    channel: simcord.ChannelHandle
    players: list[simcord.MemberActor]
    preview: simcord.Preview


class _DemoBot(BowlingBot):
    reader_locale = discord.Locale.american_english
    env: simcord.Env

    async def setup_hook(self) -> None:
        for display in self.displays:
            display.gap = 0  # The preview would hold every click until the message had caught up.
        await super().setup_hook()

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        if event_name == "interaction":  # SimCord's people and servers are all American.
            args[0].locale = args[0].guild_locale = self.reader_locale
        super().dispatch(event_name, *args, **kwargs)

    async def on_message(self, message: discord.Message, /) -> None:
        if not message.author.bot and self.env.backend.get_message(message.channel.id, message.id).content[:1] == "/":
            await message.channel.send(words_for(self.reader_locale)("demo-typed"))


@asynccontextmanager
async def demo(
    language: str = "en", port: int | None = None, seeds: Callable[[], bytes] = new_seed
) -> AsyncIterator[Demo]:
    """Serve a channel with the greeting in it, in a server whose six players have some games behind them."""
    with tempfile.TemporaryDirectory() as folder:
        async with open_database(Path(folder, "demo.db")) as database:
            bot = _DemoBot(database, Shards(count=1), Time(), seeds)
            bot.reader_locale = next((each for each in discord.Locale if each.value == language), bot.reader_locale)
            async with simcord.run(bot) as env:
                env.backend.bot_user.name = "Terningbowling"
                _keep_real_time(env)
                bot.env = env
                guild = env.create_guild("Terningbowling")
                no_threads = discord.PermissionOverwrite(create_public_threads=False)  # The preview shows one channel.
                channel = guild.create_text_channel("bowling", overwrites={guild.default_role: no_threads})
                where = Where(guild.id, channel.id)
                admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
                players = [
                    guild.add_member(env.create_user(name), roles=[admins] if seat == 0 else [])
                    for seat, name in enumerate(PLAYERS)
                ]
                # The preview shows only what follows a click, so a clock that ran out would go unseen.
                await servers.change(database, where, turn_time=NO_CLOCK)
                people = [Seat(player.id, player.name) for player in players]
                words = words_for(language)
                await _play_past(database, where, people, env.now().timestamp(), language)
                await env.settle()
                for screen in (Screen(words("demo-welcome", host=PLAYERS[0])), notices.greeting(words)):
                    await bot.get_partial_messageable(channel.id).send(**screen.parts(None, editing=False))
                await env.settle()
                # SimCord drops an emoji's image, so the preview is handed them here.
                assets = {
                    f"{CDN_BASE}/emojis/{emoji.id}.png": (f"{emoji.name}.png", draw_face(emoji.name))
                    for emoji in env.backend.application_emojis.values()
                }
                preview = env.preview(
                    channel, viewers=players, layout="channel", assets=assets, port=port, locale=bot.reader_locale.value
                )
                async with mend(preview):
                    yield Demo(channel, players, preview)


def _keep_real_time(env: simcord.Env) -> None:
    """Set SimCord's clock, which would stand still on a fixed day, and catch it up before each press."""
    backend = env.backend
    new_interaction = env.backend.new_interaction
    backend.clock._epoch += datetime.now(UTC) - env.now()

    def on_time(*args: Any, **kwargs: Any) -> Any:
        backend.advance_clock(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
        return new_interaction(*args, **kwargs)

    backend.new_interaction = on_time  # type: ignore[method-assign]


async def _play_past(database: Database, where: Where, people: Sequence[Seat], now: float, language: str) -> None:
    """Play a table and the daily game on each of a few days, by the computer's habits."""
    chance = random.Random(1)
    then = now
    hall = Hall(database, lambda: then, Shards(), lambda: chance.randbytes(32))

    async def play_out(table: Table) -> None:
        await hall.apply(GameRef.of(table), _played_out, chance)

    for days_ago in _PAST_DAYS:
        then = now - days_ago * DAY
        seats = [people[0], *chance.sample(people[1:], 3)]
        await play_out(await hall.add(hall.new_table(where, Options(language=language), seats), begin=True))
        for person in seats:
            await play_out(await daily.card_for(hall, where, servers.ServerSettings(), person, language, language))
    then = now
    await daily.settle_past(hall, await rounds.unsettled(database))
    await outbox.forget_all(database)  # No board or last word is owed for what never happened.


def _played_out(table: Table, now: float, chance: random.Random) -> Table:
    while table.game is not None and table.up is not None:
        level = chance.choices((Level.REGULAR, Level.BEGINNER), (5, 1))[0]
        table = turns.play(table, table.up, choose(table.game, level, table.levels))
    return turns.carry_on(table, now)
