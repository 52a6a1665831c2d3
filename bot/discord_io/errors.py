"""What every way of sending shares: the failures to expect, and a picture that may be left out."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from enum import IntEnum
from typing import Any, TypeVar

import aiohttp
import discord

from bot.model.refusal import Refusal
from bot.store.db.driver import Unavailable
from bot.store.rows import Damaged
from bot.ui.screen import Screen

log = logging.getLogger(__name__)


class NoRoute(Exception):
    """The channel refuses the bot, and no interaction's token can stand in."""


FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError, NoRoute)

# Every thread that has drawn keeps a picture's worth of memory, so there is just one.
_DRAW_THREAD = ThreadPoolExecutor(1, "pictures")

T = TypeVar("T")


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
    """Whether the same request could work later."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429 or error.code == Code.TOO_MANY_EDITS
    return not isinstance(error, NoRoute)


def was_not_taken(error: BaseException) -> bool:
    """After any other failure, a new message may have arrived all the same."""
    if isinstance(error, discord.HTTPException):
        return error.status < 500 or error.status == 503
    return isinstance(error, NoRoute | aiohttp.ClientConnectorError)


def cause_of(error: BaseException) -> str:
    """One short line. Discord's edge answers with whole web pages."""
    if isinstance(error, discord.HTTPException) and error.text.lstrip().startswith("<"):
        if error.status == 429:
            return "Discord has blocked this machine's address for now, which other bots on a shared host can cause"
        return f"status {error.status}"
    return " ".join(str(error).split())[:200] or "no answer"


@contextmanager
def in_background(subject: str) -> Iterator[None]:
    """For work that no player is waiting on. What is left undone comes up again with the next click or timer."""
    try:
        yield
    except (Refusal, Damaged):
        pass
    except Unavailable as error:
        log.error("%s has to wait. %s", subject, error)


async def draw_in_thread(draw: Callable[[], bytes]) -> bytes:
    return await asyncio.get_running_loop().run_in_executor(_DRAW_THREAD, draw)


async def deliver(screen: Screen, send: Callable[[bytes | None], Awaitable[T]]) -> T:
    """Sends a screen with its picture, and failing that, without."""
    if screen.picture is not None:
        try:
            return await send(await draw_in_thread(screen.picture.draw))
        except FAILURES as error:
            log.warning("Sending without %s: %s", screen.picture.filename, cause_of(error))
        except Exception:
            log.exception("Sending without %s", screen.picture.filename)
    return await send(None)


async def send_through(call: Callable[..., Awaitable[T]], screen: Screen, *, editing: bool) -> T:
    """`call` is one of discord.py's ways to send or edit a message."""

    def parts(drawn: bytes | None) -> dict[str, Any]:
        return (screen if drawn else screen.without_picture()).parts(drawn, editing=editing)

    return await deliver(screen, lambda drawn: call(**parts(drawn)))


async def send_picture(edit: Callable[..., Awaitable[object]], screen: Screen) -> None:
    """Completes a message that is already on the screen, so a failure leaves nobody without an answer."""
    try:
        await send_through(edit, screen, editing=True)
    except FAILURES as error:
        log.warning("A message stays without its picture or tally: %s", cause_of(error))
