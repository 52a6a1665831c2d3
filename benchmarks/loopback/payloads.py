"""The JSON that Discord would send, with just the fields that discord.py insists on."""

import itertools
import time
from typing import Any

Json = dict[str, Any]

APPLICATION_ID = "700000000000000007"
ALL_PERMISSIONS = str(2**53 - 1)
ORDINARY = str(sum(1 << bit for bit in (10, 11, 35, 38, 50)))
"""View, write, make threads, write in them, and use external apps."""
NO_EMBEDS, PRIVATE, THINKING, SILENT = 4, 64, 128, 4096
_serial = itertools.count()


def new_id() -> str:
    return str((int(time.time() * 1000) - 1_420_070_400_000 << 22) + next(_serial))


def person(name: str, user_id: str | None = None) -> Json:
    return {"id": user_id or new_id(), "username": "someone", "global_name": name, "discriminator": "0", "avatar": None}


BOT = person("Bot", APPLICATION_ID) | {"bot": True}
APPLICATION: Json = {
    "id": APPLICATION_ID,
    "name": "Bot",
    "description": "",
    "icon": None,
    "owner": BOT,
    "bot_public": True,
    "bot_require_code_grant": False,
    "verify_key": "",
    "flags": 0,
    "integration_types_config": {"0": {}, "1": {}},
}


def channel(guild_id: str) -> Json:
    return {"id": new_id(), "guild_id": guild_id, "type": 0, "name": "lane", "position": 0}


def group_dm() -> Json:
    return {"id": new_id(), "type": 3, "name": None, "icon": None, "owner_id": "1", "recipients": []}


def ready(shard: list[int], guild_ids: list[str], url: str) -> Json:
    guilds = [{"id": guild_id, "unavailable": True} for guild_id in guild_ids]
    session = {"session_id": "loopback", "resume_gateway_url": url, "shard": shard}
    return {"user": BOT, "guilds": guilds, "application": APPLICATION, **session}


def guild(guild_id: str, channels: list[Json]) -> Json:
    return {"id": guild_id, "name": "Hall", "unavailable": False, "member_count": 1, "channels": channels}


def message(channel_id: str) -> Json:
    return {
        "id": new_id(),
        "channel_id": channel_id,
        "author": BOT,
        "type": 0,
        "flags": 0,
        "content": "",
        "embeds": [],
        "components": [],
        "attachments": [],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "tts": False,
        "pinned": False,
        "edited_timestamp": None,
    }


def interaction(interaction_id: str, where: Json, who: Json, data: Json, pressed: Json | None, is_member: bool) -> Json:
    """`is_member` says whether the bot is in the server. If not, it is reached through a person's own install:
    that of whoever called up the message that was pressed.
    """
    installer = (pressed or {}).get("installer", who["id"])
    place: Json = {"user": who, "context": 1 if where["type"] == 1 else 2}
    if "guild_id" in where:
        permissions = who.get("permissions", ORDINARY)
        member = {"user": who, "roles": [], "joined_at": None, "flags": 0, "permissions": permissions}
        place = {"guild_id": where["guild_id"], "guild_locale": where.get("locale", "en-US"), "member": member}
    return {
        "id": interaction_id,
        "token": interaction_id,
        "application_id": APPLICATION_ID,
        "version": 1,
        "channel_id": where["id"],
        "channel": where,
        "app_permissions": ALL_PERMISSIONS,
        "authorizing_integration_owners": {"0": where["guild_id"]} if is_member else {"1": installer},
        "attachment_size_limit": 10_000_000,
        "data": data,
        "locale": who.get("locale", "en-US"),
        **place,
        "type": 5 if "components" in data else 3 if "custom_id" in data else 2,
        **({"message": pressed} if pressed else {}),
    }
