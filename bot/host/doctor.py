"""`terningbowling doctor`: checks the settings, the database and the token. It changes nothing, and stays offline."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Iterator
from pathlib import Path

import discord

from bot import config
from bot.discord_io.internals import registered_commands
from bot.discord_io.permissions import install_lines, installs
from bot.host import health, lock
from bot.host.guards import check_start
from bot.host.troubles import NoDiscord, explained
from bot.store.db.copies import HOW_TO_RESTORE, Copies, fault_in, games_in
from bot.store.db.database import open_database
from bot.store.db.driver import Unavailable
from bot.store.db.sqlite import check_place
from bot.store.rows import IS_OPEN

_ANSWER_WITHIN = 20
_LEAST_ROOM = 5_000_000


async def doctor() -> bool:
    """Print a line for each check, and say whether all of them passed."""
    has_passed = True
    async for line in _checks():
        print(line)
        has_passed &= not line.startswith("FAIL")
    return has_passed


async def _checks() -> AsyncIterator[str]:
    settings, problems = config.examine()
    for line in [f"FAIL  {problem}" for problem in problems.values()] or ["ok    The settings are readable."]:
        yield line
    if settings.doubt:
        yield f"WARN  {settings.doubt}"
    has_run = False
    try:
        if settings.database:
            check_start(settings)
            has_run, line = await _database(settings.database)
            yield f"ok    {line}"
        if settings.copies and (in_use := lock.who_holds(settings.copies)):
            yield f"{'ok  ' if health.is_running() else 'WARN'}  {in_use}. {lock.IF_SUSPENDED}"
    except Unavailable as error:
        yield f"FAIL  {config.with_sources(str(error))}"
    if settings.copies is not None:
        yield _about_the_copies(settings.copies)
    try:
        for line in await _token(settings.token, has_run) if settings.token else []:
            yield line
    except NoDiscord as error:
        yield f"FAIL  {config.with_sources(str(error))}"


async def _database(location: Path | str) -> tuple[bool, str]:
    """Say whether a bot has used it, and what was found."""
    if isinstance(location, Path) and not await asyncio.to_thread(_check_file, location):
        return False, f"There is no database at {location} yet. The bot can make one. If you had one, check the folder."
    async with open_database(location, migrating=False) as database, database.writer.borrowed() as connection:
        if isinstance(location, Path) and await connection.fetch("PRAGMA integrity_check(1)") != [("ok",)]:
            raise Unavailable(f"The database {location} is damaged. {HOW_TO_RESTORE}")
        await connection.begin(writing=True)
        if database.is_new:
            if isinstance(location, str):
                await connection.prepare_for_play()
            await connection.fetch("CREATE TABLE trial (id INTEGER)")
        else:
            await connection.fetch("UPDATE migrations SET version = version")
            ((count,),) = await connection.fetch(f"SELECT count(*) FROM games WHERE {IS_OPEN}")
            found = f"Open games: {count}."
        if database.is_new or not await connection.fetch("SELECT 1 FROM games LIMIT 1"):
            found = f"It has no games yet.{_about_games_left_behind(location)}"
        await connection.fetch("ROLLBACK")
        return not database.is_new, f"The database {database.name} can be written to. {found}"


def _about_the_copies(copies: Copies) -> str:
    if copies.folder is None:
        return "ok    BACKUP_DIR is off, so the bot keeps no copies of the database."
    if fault := fault_in(copies.folder):
        cure = "Put that right, or change BACKUP_DIR. Meanwhile they are kept beside the database."
        return config.with_sources(f"FAIL  No copy can be kept in {copies.folder}: {fault}. {cure}")
    dailies = [copy for copy in copies.look_alikes() if "before-" not in copy.file.name]
    if not dailies:
        return (
            f"ok    There is no copy in {copies.folder} yet. A running bot makes one within an hour of its first game."
        )
    days = (discord.utils.utcnow().date() - dailies[-1].day).days
    age = "from today" if days < 1 else "1 day old" if days == 1 else f"{days} days old"
    return f"{'ok  ' if days < 2 else 'WARN'}  The newest copy, {dailies[-1].file}, is {age}."


def _about_games_left_behind(location: Path | str) -> str:
    """Point out a SQLite file with games, beside a PostgreSQL database that has none."""
    files = [] if isinstance(location, Path) else [*Path.cwd().glob("*.db"), *Path.cwd().glob("*.sqlite*")]
    file = next(filter(games_in, sorted(files)), None)
    if file is None:
        return ""
    return (
        f" But {file} has games. To bring them along, point DATABASE_URL at it, `export`, point it back, and `import`."
    )


def _check_file(path: Path) -> bool:
    """Say whether it is there. A write that is rolled back never reaches the disk, so room is looked at apart."""
    check_place(path)
    if shutil.disk_usage(next(each for each in (path, *path.parents) if each.exists())).free < _LEAST_ROOM:
        raise Unavailable(f"The disk that holds {path} is full, so moves cannot be saved. Free some space on it.")
    return path.exists()


async def _token(token: str, has_run: bool) -> list[str]:
    with explained():
        async with discord.Client(intents=discord.Intents(guilds=True)) as client, asyncio.timeout(_ANSWER_WITHIN):
            await client.login(token)
            has_command = any(command["name"] == "bowl" for command in await registered_commands(client))
    assert client.application is not None
    lines = [f"ok    Discord knows the token as {client.user}."]
    if has_run and not has_command:
        lines.append("FAIL  Discord has no /bowl for this bot. Start the bot: it registers that, or logs why not.")
    return [*lines, *_about_the_portal(client.application), *install_lines(client.application)]


def _about_the_portal(application: discord.AppInfo) -> Iterator[str]:
    if application.bot_require_code_grant:
        yield "FAIL  No invite link can work. In the Developer Portal, under Bot, turn off Requires OAuth2 Code Grant."
    if application.interactions_endpoint_url:
        yield (
            "FAIL  Discord sends every command to a web address, and none to this bot. "
            "In the Developer Portal, under General Information, empty Interactions Endpoint URL."
        )
    if not installs(application)[0]:
        yield "WARN  No server can add the bot. In the Developer Portal, under Installation, turn on Guild Install."
    by_servers = application.guild_integration_config
    if by_servers and by_servers.oauth2_install_params and "bot" not in by_servers.oauth2_install_params.scopes:
        yield (
            "WARN  The Add App button gives a server /bowl without the bot, which then cannot write unasked. In the "
            "Developer Portal, under Installation, Default Install Settings, add the scope bot to Guild Install."
        )
    if not application.privacy_policy_url:
        yield (
            "WARN  Discord's terms ask for a privacy policy. Publish docs/privacy.md, and give its address in the "
            "Developer Portal, under General Information, Privacy Policy URL."
        )
