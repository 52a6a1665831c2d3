"""`terningbowling doctor`: checks the settings, the database and the token. It changes nothing, and stays offline."""

import asyncio
from pathlib import Path

import discord

from bot import config
from bot.runner import NoDiscord, explained
from bot.store.database import open_database
from bot.store.driver import Unavailable
from bot.store.rows import IS_OPEN
from bot.store.sqlite import check_place
from cogs.delivery.permissions import install_lines, installs

_ANSWER_WITHIN = 20


async def doctor() -> bool:
    """Prints a line for each check, and says whether all of them passed."""
    settings, problems = config.examine()
    failures = list(problems.values())
    for problem in failures:
        print(f"FAIL  {problem}")
    if not problems:
        print("ok    The settings are readable.")
    if settings.warning:
        print(f"WARN  {settings.warning}")
    for check, setting in ((_database, settings.database), (_token, settings.token)):
        try:
            lines = await check(settings) if setting else []
        except (Unavailable, NoDiscord) as error:
            lines = [f"FAIL  {error}"]
        failures += [line for line in lines if line.startswith("FAIL")]
        for line in lines:
            print(line)
    return not failures


async def _database(settings: config.Settings) -> list[str]:
    place = settings.database
    if isinstance(place, Path) and not await asyncio.to_thread(place.exists):
        await asyncio.to_thread(check_place, place)
        return [f"ok    There is no database at {place} yet. The bot can make one. If you had one, check the folder."]
    async with open_database(place, migrating=False) as database, database.writer.borrowed() as connection:
        await connection.begin(writing=True)
        if database.is_new:
            await connection.fetch("CREATE TABLE trial (id INTEGER)")
            found = "It has no games yet."
        else:
            await connection.fetch("UPDATE migrations SET version = version")
            ((count,),) = await connection.fetch(f"SELECT count(*) FROM games WHERE {IS_OPEN}")
            found = f"Open games: {count}."
        await connection.fetch("ROLLBACK")
        return [f"ok    The database {database.name} can be written to. {found}"]


async def _token(settings: config.Settings) -> list[str]:
    with explained():
        async with discord.Client(intents=discord.Intents(guilds=True)) as client, asyncio.timeout(_ANSWER_WITHIN):
            await client.login(settings.token)
    application = client.application
    assert application is not None
    lines = [f"ok    Discord knows the token as {client.user}."]
    if application.bot_require_code_grant:
        lines.append(
            "FAIL  No invite link can work. In the Developer Portal, under Bot, turn off Requires OAuth2 Code Grant."
        )
    if application.interactions_endpoint_url:
        lines.append(
            "FAIL  Discord sends every command to a web address, and none to this bot. "
            "In the Developer Portal, under General Information, empty Interactions Endpoint URL."
        )
    if not installs(application)[0]:
        lines.append(
            "WARN  No server can add the bot. In the Developer Portal, under Installation, turn on Guild Install."
        )
    return [*lines, *install_lines(application)]
