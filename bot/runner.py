"""Runs the bot until it is told to stop, and turns whatever keeps it from starting into one line."""

import asyncio
import gc
import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import discord

from bot.client import BowlingBot
from bot.config import GET_A_TOKEN, Settings
from bot.store.database import open_database
from cogs.delivery.sending import FAILURES

log = logging.getLogger(__name__)

CONNECT_SECONDS = 20
_CLOSE_SECONDS = 2.5
_LAST_ANSWERS_SECONDS = 0.5


class NoDiscord(Exception):
    """The text is one line for the host, with the cause and the cure."""


async def run(settings: Settings) -> None:
    _set_up_logging()
    # By default Python looks for garbage every few clicks, and now and then through all that the imports made.
    # Looking seldom, but then at everything since, is quicker and holds no more memory.
    gc.freeze()
    gc.set_threshold(10_000, 0, 0)
    if settings.warning:
        log.warning("%s", settings.warning)
    with until_signalled():
        async with open_database(settings.database) as database:
            bot = BowlingBot(database, settings.shards)
            try:
                await _serve(bot, settings.token)
            finally:
                # Every move that anyone has seen is saved, so there is nothing to wait long for.
                await asyncio.wait([asyncio.create_task(_close(bot))], timeout=_CLOSE_SECONDS)


@contextmanager
def until_signalled() -> Iterator[None]:
    """Ends the block quietly on SIGTERM or Ctrl+C. Windows has no loop.add_signal_handler, so this does without."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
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
    except (*FAILURES, discord.GatewayNotFound) as error:
        cause = " ".join(str(error).split())[:200] or f"no answer in {CONNECT_SECONDS} s"
        raise NoDiscord(f"Discord cannot be reached ({cause}). Check the network, and discordstatus.com.") from None


async def _serve(bot: BowlingBot, token: str) -> None:
    with explained():
        # Left alone, discord.py tries a gateway that never answers for ever.
        async with asyncio.timeout(CONNECT_SECONDS) as limit:

            @bot.listen()
            async def on_connect() -> None:
                bot.remove_listener(on_connect)
                limit.reschedule(None)

            await bot.start(token)


async def _close(bot: BowlingBot) -> None:
    """Stops taking clicks, and gives those already taken a moment to be answered."""
    if bot.shards:
        await asyncio.gather(*(shard.disconnect() for shard in bot.shards.values()), return_exceptions=True)
        await asyncio.sleep(_LAST_ANSWERS_SECONDS)
    await bot.close()


def _set_up_logging() -> None:
    handler = logging.StreamHandler()
    handler.addFilter(_without_network_tracebacks)
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s", handlers=[handler])
    logging.getLogger("discord").setLevel(logging.WARNING)


def _without_network_tracebacks(record: logging.LogRecord) -> bool:
    """discord.py logs each failed reconnect with a traceback, which tells a host nothing more than its last line."""
    error = record.exc_info[1] if record.exc_info else None
    if record.name.startswith("discord") and isinstance(error, (*FAILURES, discord.ConnectionClosed)):
        record.msg, record.args, record.exc_info = f"{record.getMessage()} ({error})", None, None
    return True
