"""The host's log: a line for each thing worth knowing, and no traceback for a network that is merely down."""

import logging
import time

import discord
from discord.gateway import ReconnectWebSocket

from bot.discord_io.errors import FAILURES, cause_of

_REPEAT_AFTER = 10 * 60


def set_up() -> None:
    handler = logging.StreamHandler()
    handler.addFilter(_Quieter())
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s", handlers=[handler])
    logging.getLogger("discord").setLevel(logging.WARNING)


class _Quieter(logging.Filter):
    """discord.py logs each failed reconnect with a traceback. One line for the first of them tells a host as much."""

    def __init__(self) -> None:
        super().__init__()
        self._said_at: dict[object, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        expected = (*FAILURES, discord.ConnectionClosed, ReconnectWebSocket)
        is_network = record.name.startswith("discord") and isinstance(error, expected)
        if is_network or getattr(record, "seldom", False):
            if time.monotonic() - self._said_at.get(record.msg, -_REPEAT_AFTER) < _REPEAT_AFTER:
                return False
            self._said_at[record.msg] = time.monotonic()
        if is_network and error is not None:
            record.msg = f"{record.getMessage()} ({cause_of(error)})"
            record.args = None
            record.exc_info = None
        return True
