"""Requests and parsing that reach past discord.py's public interface. Look here first when upgrading it."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from email.utils import parsedate_to_datetime
from types import SimpleNamespace
from typing import Any, cast

import aiohttp
import discord
from discord import app_commands
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.ui.screen import Screen

log = logging.getLogger(__name__)

_ENTRY_POINT = 4
_Parser = Callable[[Any], None]
_UPDATE = discord.InteractionResponseType.message_update.value


class _Original:
    """It is no string, since discord.py would escape the @ in one."""

    def __str__(self) -> str:
        return "@original"


ORIGINAL = cast("int", _Original())
"""In place of a message's id: an interaction's own answer."""


def ignore_pressed_contents(client: discord.Client) -> None:
    """Skip parsing the message that each press brings. The bot needs only its id and flags."""
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_less(data: dict[str, Any]) -> None:
        if "message" in data:
            data["message"] |= {"embeds": [], "components": [], "mentions": []}
        if "channel" not in data and "channel_id" in data:
            # discord.py reads only this optional field. For a channel that it does not know, a DM takes only an id.
            data["channel"] = {"id": data["channel_id"], "type": discord.ChannelType.private.value}
        parse(data)

    parsers["INTERACTION_CREATE"] = parse_less


def drop_servers_that_ready_lacks(client: discord.Client) -> None:
    """Treat a server that a new session lacks as one that has removed the bot. discord.py would keep it for ever."""
    parsers = client._connection.parsers
    parse = parsers["READY"]

    def parse_and_drop(data: dict[str, Any]) -> None:
        parse(data)
        named = {int(guild["id"]) for guild in data["guilds"]}
        for guild in list(client.guilds):
            if guild.shard_id == data["shard"][0] and guild.id not in named:
                parsers["GUILD_DELETE"]({"id": guild.id})

    parsers["READY"] = parse_and_drop


def pass_over_odd_events(client: discord.Client) -> None:
    """Log and skip an event that discord.py cannot parse, which would otherwise end the client."""

    def guarded(name: str, parse: _Parser) -> _Parser:
        def parse_or_pass(data: object) -> None:
            try:
                parse(data)
            except Exception as error:
                if name == "READY":
                    raise LookupError(f"READY, {error!r}") from error
                said = f"Discord sent a {name} that discord.py cannot read (%r), so it is passed over."
                log.warning(said, error, extra={"seldom": True})

        return parse_or_pass

    parsers = client._connection.parsers
    parsers.update({name: guarded(name, parse) for name, parse in parsers.items()})


def fill_in_installs(application: discord.AppInfo) -> None:
    """Replace the null that Discord may give for an install with no defaults, since discord.py fails on it."""
    given = application._integration_types_config or {}
    application._integration_types_config = {install: config or {} for install, config in given.items()}


async def registered_commands(client: discord.Client) -> list[dict[str, Any]]:
    return cast("list[dict[str, Any]]", await client.http.get_global_commands(client.application_id or 0))


async def sync_beside_entry_point(tree: app_commands.CommandTree[Any]) -> None:
    """Sync the commands of an application with an Activity. Discord refuses a list that leaves out its command."""
    assert tree.translator is not None
    ours = [await command.get_translated_payload(tree, tree.translator) for command in tree.get_commands()]
    kept = [command for command in await registered_commands(tree.client) if command["type"] == _ENTRY_POINT]
    await tree.client.http.bulk_upsert_global_commands(tree.client.application_id or 0, [*ours, *kept])


async def date_of_an_answer(client: discord.Client) -> float | None:
    """Make a small request, and read the Date of its answer."""
    dates = []

    async def read_date(response: aiohttp.ClientResponse) -> None:
        dates.append(response.headers.get("Date"))

    await client.http.request(Route("GET", "/users/@me"), raise_for_status=read_date)
    return parsedate_to_datetime(dates[-1]).timestamp() if dates and dates[-1] else None


async def seconds_until_logins(client: discord.Client, wanted: int) -> float:
    """Say how long it is until Discord allows the bot this many more logins."""
    limit = (await client.http.request(Route("GET", "/gateway/bot")))["session_start_limit"]
    return 0 if limit["remaining"] >= wanted else limit["reset_after"] / 1000 + 1


async def update_pressed(interaction: discord.Interaction, screen: Screen) -> None:
    """Do as `response.edit_message`, with the same retries, but without asking for the message back."""
    route = Route("POST", f"/interactions/{interaction.id}/{interaction.token}/callback")
    route.webhook_id = interaction.id
    route.webhook_token = interaction.token
    payload = {"type": _UPDATE, "data": screen.as_update()}
    await async_context.get().request(route, interaction._session, payload=payload)


async def edit_message(client: discord.Client, channel_id: int, message_id: int, screen: Screen) -> None:
    """Do as `message.edit`, but without the picture, and without parsing the answer."""
    route = Route("PATCH", "/channels/{channel_id}/messages/{message_id}", channel_id=channel_id, message_id=message_id)
    await client.http.request(route, json=screen.as_update())


async def edit_by_token(webhook: discord.Webhook, message_id: int, screen: Screen) -> None:
    """Do as `webhook.edit_message`, which has no way to bring back an embed that has been removed."""
    route = Route("PATCH", f"/webhooks/{webhook.id}/{webhook.token}/messages/{message_id}")
    route.webhook_id = webhook.id
    route.webhook_token = webhook.token
    await async_context.get().request(route, webhook.session, payload=screen.as_update())


def without_retries(webhook: discord.Webhook) -> discord.Webhook:
    """Keep discord.py from repeating a follow-up after a 5xx or a reset, since Discord may have taken it."""
    session = webhook.session

    @asynccontextmanager
    async def request(*args: Any, **options: Any) -> AsyncIterator[aiohttp.ClientResponse]:
        try:
            async with session.request(*args, **options) as response:
                if response.status >= 500:
                    raise discord.DiscordServerError(response, await response.text())
                yield response
        except OSError as error:
            raise (
                error if isinstance(error, aiohttp.ClientConnectorError) else aiohttp.ServerDisconnectedError
            ) from None

    webhook.session = cast("aiohttp.ClientSession", SimpleNamespace(request=request))
    return webhook


async def gateway_answers(client: discord.Client, shard: int, seconds: float) -> bool:
    """Send a heartbeat. By itself, discord.py takes a minute to notice a dead line."""
    socket = client._get_websocket(shard_id=shard)
    heart = getattr(socket, "_keep_alive", None)
    if heart is None or not socket.open:
        return socket.open
    heard_at = heart._last_recv
    give_up_at = time.monotonic() + seconds
    await socket.send_heartbeat(heart.beat())
    while heart._last_recv == heard_at and time.monotonic() < give_up_at:  # noqa: ASYNC110 (there is no event for it)
        await asyncio.sleep(0.05)
    return bool(heart._last_recv != heard_at)
