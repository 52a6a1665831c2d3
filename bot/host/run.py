"""Runs the bot until it is told to stop.

discord.py mends most broken connections itself. Where it gives up, a new client takes over, as after a restart.
It also swallows cancellation while it reconnects, so it runs in a task of its own that nothing depends on ending.
"""

import asyncio
import gc
import logging
import time
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack
from typing import Any

from bot import __version__
from bot.client import BowlingBot, FewLogins
from bot.config import Settings
from bot.discord_io.time import Time
from bot.host import guards, health, lock, logs, signals
from bot.host.daily_copies import looking_after
from bot.host.troubles import Banned, Unreachable, explained
from bot.rounds import removing
from bot.store.db import own_copies
from bot.store.db.database import open_database
from bot.store.db.driver import Corrupt, Unavailable

log = logging.getLogger(__name__)

CONNECT_SECONDS = 120
"""How long a start keeps trying. A bot that has once been connected tries for ever."""
RETRY_DELAYS = (2, 5, 10, 20, 30, 30, 60)
_STEADY_AFTER = 10 * 60
_CLOSE_SECONDS = 2.5
_LAST_ANSWERS_SECONDS = 0.5


def new_event_loop() -> asyncio.AbstractEventLoop:
    """Make uvloop's event loop, which takes a tenth off every click, or on Windows the usual one."""
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


async def run(settings: Settings, on_login: Callable[[], None] | None = None) -> None:
    """Run the bot. `on_login` is called when Discord has accepted the token."""
    logs.set_up()
    # By default Python looks for garbage every few clicks, and now and then through all that the imports made.
    # Looking seldom, but then at everything since, is quicker and holds no more memory.
    gc.freeze()
    gc.set_threshold(10_000, 0, 0)
    if settings.doubt:
        log.warning("%s", settings.doubt)
    discords_time = Time()
    copies = settings.copies
    with signals.until_stopped():
        async with AsyncExitStack() as stack:
            if copies is not None:
                await stack.enter_async_context(lock.waiting_for_the_lock(copies))
                guards.check_start(settings)
                own_copies.make_private(copies)
            database = await stack.enter_async_context(open_database(settings.database, copies=copies))
            which = "a new, empty database" if database.is_new else "the database"
            log.info("Terningbowling %s, with %s at %s.", __version__, which, database.name)
            if database.upgrade:
                log.info(
                    "The database is upgraded from format %d to %d. Older releases cannot use it.", *database.upgrade
                )
            await removing.forget_again(database)
            if copies is not None:
                await stack.enter_async_context(looking_after(database, copies, discords_time))
            stack.callback(asyncio.create_task(database.keep_tidy()).cancel)
            await _stay_online(lambda: BowlingBot(database, settings.shards, discords_time), settings.token, on_login)
    log.info("The bot has stopped.")


async def _stay_online(new_bot: Callable[[], BowlingBot], token: str, on_login: Callable[[], None] | None) -> None:
    give_up_at: float | None = time.monotonic() + CONNECT_SECONDS
    failures = 0
    delay: float
    while True:
        bot = new_bot()
        began = time.monotonic()
        try:
            await _serve(bot, _log_in_and_connect(bot, token, on_login), give_up_at, is_retry=failures > 0)
        except FewLogins:  # The next client waits for more.
            give_up_at = None
            delay = 0
        except Banned as ban:
            log.warning("%s", ban)
            give_up_at = None
            delay = ban.seconds
            failures += 1
        except (Unreachable, Unavailable) as trouble:
            if isinstance(trouble, Corrupt):
                raise
            if bot.has_reached_gateway:
                give_up_at = None
            if time.monotonic() - began > _STEADY_AFTER:
                failures = 0
            delay = RETRY_DELAYS[min(failures, len(RETRY_DELAYS) - 1)]
            if give_up_at is not None and (time.monotonic() + 1 >= give_up_at or isinstance(trouble, Unavailable)):
                raise
            if not failures or bot.has_reached_gateway:
                log.warning("The bot is offline, and keeps trying. %s", trouble)
            failures += 1
        await asyncio.sleep(delay if give_up_at is None else min(delay, give_up_at - time.monotonic() - 1))


async def _log_in_and_connect(bot: BowlingBot, token: str, on_login: Callable[[], None] | None) -> None:
    await bot.login(token)
    if on_login is not None:
        on_login()
    await bot.wait_for_logins()
    await bot.connect()


async def _serve(bot: BowlingBot, start: Coroutine[None, None, None], give_up_at: float | None, is_retry: bool) -> None:
    """Run one client until it fails, and raise why."""

    async def say_back() -> None:
        bot.remove_listener(say_back, "on_connect")
        log.info("The bot is back online.")

    if is_retry:
        bot.add_listener(say_back, "on_connect")
    serving = asyncio.create_task(start)
    telling = asyncio.create_task(health.keep_telling(lambda: bot.is_online))
    try:
        with explained():
            # Left alone, discord.py tries a gateway that never answers for ever.
            endings: list[asyncio.Future[Any]] = [serving, bot.has_given_up]
            timeout = None if give_up_at is None else give_up_at - time.monotonic()
            await asyncio.wait(endings, timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
            if not serving.done() and not bot.has_reached_gateway:
                raise TimeoutError(f"no answer in {CONNECT_SECONDS} s")
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
            if bot.has_given_up.done():
                raise bot.has_given_up.result()
            serving.result()
            raise ConnectionError("it closed the connection")
    finally:
        telling.cancel()
        # Every move that anyone has seen is saved, so there is nothing to wait long for.
        await asyncio.wait([asyncio.create_task(_close(bot, serving))], timeout=_CLOSE_SECONDS)


async def _close(bot: BowlingBot, serving: asyncio.Task[None]) -> None:
    """Stop taking clicks, and give those already taken a moment to be answered."""
    if bot.shards and not bot.is_closed():
        await asyncio.gather(*(shard.disconnect() for shard in bot.shards.values()), return_exceptions=True)
        await asyncio.sleep(_LAST_ANSWERS_SECONDS)
    closing = asyncio.create_task(bot.close())
    while not serving.done():
        serving.cancel()
        await asyncio.wait([serving], timeout=0.05)
    await closing
    if not serving.cancelled():
        serving.exception()  # Whatever it ended with is of no interest now.
