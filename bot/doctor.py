"""`terningbowling doctor`: checks the settings, the database and the token, without going online as the bot."""

import asyncio

import discord

from bot import config
from bot.runner import CONNECT_SECONDS, NoDiscord, explained
from bot.store import games
from bot.store.database import open_database
from bot.store.driver import Unavailable
from cogs.delivery.permissions import invite_link


async def doctor() -> bool:
    """Prints a line for each check, and says whether all of them passed."""
    settings, problems = config.examine()
    for problem in problems.values():
        print(f"FAIL  {problem}")
    if not problems:
        print("ok    The settings are readable.")
    if settings.warning:
        print(f"WARN  {settings.warning}")
    is_well = not problems
    for check in [_database] * bool(settings.database) + [_token] * bool(settings.token):
        try:
            print(f"ok    {await check(settings)}")
        except (Unavailable, NoDiscord) as error:
            print(f"FAIL  {error}")
            is_well = False
    return is_well


async def _database(settings: config.Settings) -> str:
    async with open_database(settings.database) as database:
        await database.write([("UPDATE migrations SET version = version", ())])
        return f"The database {database.name} can be written to. Open games: {len(await games.all_open(database))}."


async def _token(settings: config.Settings) -> str:
    with explained():
        async with discord.Client(intents=discord.Intents(guilds=True)) as client, asyncio.timeout(CONNECT_SECONDS):
            await client.login(settings.token)
            link = invite_link(client.application_id or 0)
            return f"Discord knows the token as {client.user}.\nInvite the bot to a server with {link}"
