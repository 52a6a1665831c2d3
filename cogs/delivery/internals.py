"""Requests and parsing that reach past discord.py's public interface. Look here first when upgrading it."""

import asyncio
import time
from typing import Any, cast

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.ui.screen import Screen
from cogs.delivery.sending import Code

_UPDATE = discord.InteractionResponseType.message_update.value


class _Original:
    """It is no string, since discord.py would escape the @ in one."""

    def __str__(self) -> str:
        return "@original"


ORIGINAL = cast("int", _Original())
"""In place of a message's id: an interaction's own answer."""


def ignore_pressed_contents(client: discord.Client) -> None:
    """Each press brings its whole message. The bot needs only the id and flags, so the rest is not parsed."""
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_less(data: dict[str, Any]) -> None:
        if "message" in data:
            data["message"] |= {"embeds": [], "components": [], "mentions": []}
        parse(data)

    parsers["INTERACTION_CREATE"] = parse_less


async def update_pressed(interaction: discord.Interaction, screen: Screen) -> None:
    """`response.edit_message`, with the same retries, less its asking for the message back and parsing it."""
    route = Route("POST", f"/interactions/{interaction.id}/{interaction.token}/callback")
    route.webhook_id, route.webhook_token = interaction.id, interaction.token
    payload = {"type": _UPDATE, "data": screen.as_update()}
    await async_context.get().request(route, interaction._session, payload=payload)


async def edit_message(client: discord.Client, channel_id: int, message_id: int, screen: Screen) -> None:
    """`message.edit`, except that TOO_MANY_EDITS is an error. It comes as a rate limit, which would be sat out."""

    async def raise_for_too_many_edits(response: aiohttp.ClientResponse) -> None:
        if response.status == 429 and response.content_type == "application/json":
            body = await response.json()
            if body.get("code") == Code.TOO_MANY_EDITS:
                raise discord.HTTPException(response, body)

    route = Route("PATCH", "/channels/{channel_id}/messages/{message_id}", channel_id=channel_id, message_id=message_id)
    await client.http.request(route, json=screen.as_update(), raise_for_status=raise_for_too_many_edits)


async def gateway_answers(client: discord.Client, shard: int, seconds: float) -> bool:
    """Sends a heartbeat. By itself, discord.py takes a minute to notice a dead line."""
    socket = client._get_websocket(shard_id=shard)
    heart = getattr(socket, "_keep_alive", None)
    if heart is None or not socket.open:
        return socket.open
    heard_at, give_up_at = heart._last_recv, time.monotonic() + seconds
    await socket.send_heartbeat(heart.beat())
    while heart._last_recv == heard_at and time.monotonic() < give_up_at:  # noqa: ASYNC110 (there is no event for it)
        await asyncio.sleep(0.05)
    return bool(heart._last_recv != heard_at)
