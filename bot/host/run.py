"""Runs the bot until it is told to stop, and turns whatever keeps it from starting into one line.

discord.py mends most broken connections itself. Where it gives up, a new client takes over, as after a restart.
It also swallows cancellation while it reconnects, so it runs in a task of its own that nothing depends on ending.
"""

import asyncio
import gc
import logging
import signal
import ssl
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress

import aiohttp
import discord
from discord.gateway import ReconnectWebSocket

from bot import __version__
from bot.client import BowlingBot
from bot.config import GET_A_TOKEN, Settings
from bot.discord_io.errors import FAILURES, cause_of
from bot.discord_io.time import Time
from bot.host import guards, health, logs
from bot.host.daily_copies import looking_after
from bot.rounds import removing
from bot.store.db.database import open_database
from bot.store.db.driver import Corrupt, Unavailable

log = logging.getLogger(__name__)

CONNECT_SECONDS = 120
"""How long a start keeps trying. A bot that has once been connected tries for ever."""
RETRY_DELAYS = (2, 5, 10, 20, 30, 30, 60)
_STEADY_AFTER = 10 * 60
_UNKNOWN_ISSUER = 20
"""OpenSSL's "unable to get local issuer certificate"."""
_CLOSE_SECONDS = 2.5
_LAST_ANSWERS_SECONDS = 0.5


class NoDiscord(Exception):
    """The text is one line for the host, with the cause and the cure."""


class _Unreachable(NoDiscord):
    """Trying again may help."""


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
    with until_signalled():
        async with AsyncExitStack() as stack:
            if copies is not None:
                await stack.enter_async_context(guards.waiting_for_the_lock(copies))
                guards.check_start(settings)
                copies.make_private()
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


@contextmanager
def until_signalled() -> Iterator[None]:
    """End the block quietly on SIGTERM or Ctrl+C. Windows has no loop.add_signal_handler, so this does without."""
    loop = asyncio.get_running_loop()
    task = asyncio.current_task()
    assert task is not None

    def stop(*_: object) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_IGN)  # A second signal must not cut the clean-up short.
        loop.call_soon_threadsafe(task.cancel)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    with suppress(asyncio.CancelledError):
        yield


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise NoDiscord(f"Discord rejected DISCORD_TOKEN. {GET_A_TOKEN}") from None
    except discord.ConnectionClosed as error:
        cure = "Check SHARD_COUNT and SHARD_IDS." if error.code in (4010, 4011) else GET_A_TOKEN
        raise NoDiscord(f"Discord closed the connection with code {error.code}. {cure}") from None
    except LookupError as error:
        raise NoDiscord(f"Discord sent what discord.py cannot read ({error!r}). Upgrade the bot.") from None
    except (*FAILURES, discord.GatewayNotFound, ReconnectWebSocket) as error:
        if _lacks_roots(error):
            raise NoDiscord(
                "This Python does not trust Discord's certificate, so it probably has no root certificates. On macOS, "
                "run Install Certificates.command in its folder under Applications. On Linux, install ca-certificates."
            ) from None
        cause = cause_of(error.__cause__ or error if isinstance(error, discord.GatewayNotFound) else error)
        raise _Unreachable(f"Discord cannot be reached ({cause}). Check the network, and discordstatus.com.") from None


def _lacks_roots(error: Exception) -> bool:
    """Say whether no authority is known for Discord's certificate. Its other faults may pass."""
    cause = error.certificate_error if isinstance(error, aiohttp.ClientConnectorCertificateError) else None
    return isinstance(cause, ssl.SSLCertVerificationError) and cause.verify_code == _UNKNOWN_ISSUER


async def _stay_online(new_bot: Callable[[], BowlingBot], token: str, on_login: Callable[[], None] | None) -> None:
    give_up_at: float | None = time.monotonic() + CONNECT_SECONDS
    failures = 0
    while True:
        bot = new_bot()
        began = time.monotonic()
        try:
            await _serve(bot, _log_in_and_connect(bot, token, on_login), give_up_at, is_retry=failures > 0)
        except (_Unreachable, Unavailable) as trouble:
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
            await asyncio.wait([serving], timeout=None if give_up_at is None else give_up_at - time.monotonic())
            if not serving.done() and not bot.has_reached_gateway:
                raise TimeoutError(f"no answer in {CONNECT_SECONDS} s")
            await asyncio.wait([serving])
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
