"""Sends a screen with its picture, which is drawn off the event loop and left out if it fails."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.discord_io.errors import FAILURES, cause_of
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

# Every thread that has drawn keeps a picture's worth of memory, so there is just one.
_DRAW_THREAD = ThreadPoolExecutor(1, "pictures")

T = TypeVar("T")


async def draw_in_thread(draw: Callable[[], bytes]) -> bytes:
    return await asyncio.get_running_loop().run_in_executor(_DRAW_THREAD, draw)


async def send_through(call: Callable[..., Awaitable[T]], screen: Screen, *, editing: bool) -> T:
    """Send a screen with its picture, and failing that, without. `call` is discord.py's way to send or edit it."""
    if screen.picture is not None:
        try:
            return await call(**screen.parts(await draw_in_thread(screen.picture.draw), editing=editing))
        except FAILURES as error:
            log.warning("Sending without %s: %s", screen.picture.filename, cause_of(error))
        except Exception:
            log.exception("Sending without %s", screen.picture.filename)
    return await call(**screen.without_picture().parts(None, editing=editing))


async def send_picture(edit: Callable[..., Awaitable[object]], screen: Screen) -> None:
    """Add its picture, if it has one, to a screen that has been sent. A failure leaves nobody without an answer."""
    try:
        if screen.picture is not None:
            await send_through(edit, screen, editing=True)
    except FAILURES as error:
        log.warning("A message stays without its picture: %s", cause_of(error))
