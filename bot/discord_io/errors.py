"""The ways in which a request to Discord can fail, and what each means for another try."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import TypeGuard

import aiohttp
import discord

from bot.model.refusal import Refusal
from bot.store.db.driver import Unavailable
from bot.store.rows import Damaged

log = logging.getLogger(__name__)


class NoRoute(Exception):
    """The channel refuses the bot, and no interaction's token can stand in."""


class Removed(NoRoute):
    """That is because the bot is not in the server, which may add it again."""


FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError, NoRoute)


class Code(IntEnum):
    """Discord's error codes."""

    UNKNOWN_CHANNEL = 10003
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_WEBHOOK = 10015
    UNKNOWN_INTERACTION = 10062
    TOO_MANY_EDITS = 30046
    ALREADY_ACKNOWLEDGED = 40060
    TOO_MANY_FOLLOWUPS = 40094
    NO_ACCESS = 50001
    NOT_THE_AUTHOR = 50005
    DMS_CLOSED = 50007
    NO_PERMISSION = 50013
    BAD_TOKEN = 50027
    THREAD_ARCHIVED = 50083
    NEEDS_ENTRY_POINT = 50240
    NO_SHARED_SERVER = 50278
    THREAD_LOCKED = 160005
    FILTERED = 200000


def code_of(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def is_temporary(error: BaseException) -> bool:
    """Say whether the same request could work later."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429 or error.code == Code.TOO_MANY_EDITS
    return not isinstance(error, NoRoute)


def was_not_taken(error: BaseException) -> bool:
    """Say whether a new message plainly did not arrive. After any other failure, it may have."""
    if isinstance(error, discord.HTTPException):
        return error.status < 500 or error.status == 503
    return isinstance(error, NoRoute | aiohttp.ClientConnectorError)


def is_ban(error: BaseException) -> TypeGuard[discord.HTTPException]:
    """Tell a ban of the machine's address from a rate limit as discord.py does: only the API's answers have Via."""
    return isinstance(error, discord.HTTPException) and error.status == 429 and "Via" not in error.response.headers


def seconds_banned(error: BaseException) -> int:
    """Say how long a ban lasts, or give 0 if this is none, or does not say."""
    told = error.response.headers.get("Retry-After", "") if is_ban(error) else ""
    return int(told) if told.isdecimal() else 0


def cause_of(error: BaseException) -> str:
    """Give a failure's cause in one short line. Discord's edge answers with whole web pages."""
    if is_ban(error):
        return "Discord has blocked this machine's address for now, which other bots on a shared host can cause"
    if isinstance(error, discord.HTTPException) and error.text.lstrip().startswith("<"):
        return f"status {error.status}"
    return " ".join(str(error).split())[:200] or "no answer"


@contextmanager
def in_background(subject: str) -> Iterator[None]:
    """Guard work that no player waits for. What is left undone comes up again with the next click or timer."""
    try:
        yield
    except (Refusal, Damaged):
        pass
    except Unavailable as error:
        log.error("%s has to wait. %s", subject, error)
