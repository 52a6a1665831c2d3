"""What every way of sending shares: the failures to expect, and a picture that may be left out."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from enum import IntEnum
from typing import TypeVar

import aiohttp
import discord

from bot.rules.refusal import Refusal
from bot.store.driver import Unavailable
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

# Every thread that has drawn keeps a picture's worth of memory, so there is just one.
_EASEL = ThreadPoolExecutor(1, "pictures")

T = TypeVar("T")


class Code(IntEnum):
    """Discord's error codes."""

    UNKNOWN_CHANNEL = 10003
    UNKNOWN_MESSAGE = 10008
    TOO_MANY_EDITS = 30046
    ALREADY_ACKNOWLEDGED = 40060
    NO_ACCESS = 50001
    NO_PERMISSION = 50013
    THREAD_ARCHIVED = 50083
    THREAD_LOCKED = 160005


def code_of(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


@contextmanager
def unattended(subject: str) -> Iterator[None]:
    """For work that no player is waiting on. What is left undone comes up again with the next click or timer."""
    try:
        yield
    except Refusal:
        pass
    except Unavailable as error:
        log.error("%s has to wait. %s", subject, error)


async def off_the_loop(draw: Callable[[], bytes]) -> bytes:
    return await asyncio.get_running_loop().run_in_executor(_EASEL, draw)


async def deliver(screen: Screen, send: Callable[[bytes | None], Awaitable[T]]) -> T:
    """Sends a screen with its picture, and failing that, without."""
    if screen.picture is not None:
        try:
            return await send(await off_the_loop(screen.picture.draw))
        except FAILURES as error:
            log.warning("Sending without %s: %s", screen.picture.filename, error)
        except Exception:
            log.exception("Sending without %s", screen.picture.filename)
    return await send(None)
