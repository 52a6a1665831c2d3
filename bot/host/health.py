"""A file in the bot's folder that says it is connected, so that a health check needs neither Discord nor a database."""

import asyncio
import logging
import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

log = logging.getLogger(__name__)

_LOOK_EVERY = 0.5
_RENEW_EVERY = 15
_STALE_AFTER = 45
_PATTERN = "terningbowling-*.online"


async def keep_telling(is_online: Callable[[], bool]) -> None:
    """Keep this process's file fresh for as long as the bot is online and its event loop alive."""
    path = Path(_PATTERN.replace("*", str(os.getpid())))
    renewed_at = None
    try:
        _clear_up(path)
        while True:
            if not is_online():
                if renewed_at is not None:
                    _remove(path)
                renewed_at = None
            elif renewed_at is None or time.monotonic() - renewed_at >= _RENEW_EVERY:
                renewed_at = time.monotonic()
                path.touch()  # noqa: ASYNC240
            await asyncio.sleep(_LOOK_EVERY)
    except OSError as error:
        log.warning("`doctor --running` cannot work, since this folder cannot be written to (%s).", error.strerror)
    finally:
        _remove(path)


def is_running() -> bool:
    return any(map(_is_alive, Path().glob(_PATTERN)))


def _clear_up(own: Path) -> None:
    """Remove the files that killed processes have left. In a container, the next process has the same id."""
    for left_behind in Path().glob(_PATTERN):
        is_a_bots = left_behind.stem.partition("-")[2].isdecimal()
        if is_a_bots and (left_behind == own or not _is_alive(left_behind)):
            _remove(left_behind)


def _remove(path: Path) -> None:
    with suppress(OSError):
        if not path.stat().st_size:  # A bot's is empty.
            path.unlink()


def _is_alive(path: Path) -> bool:
    try:
        if time.time() - path.stat().st_mtime > _STALE_AFTER:
            return False
        if os.name == "posix":  # On Windows this would end the process, so there a killed bot shows by its file's age.
            with suppress(PermissionError):
                os.kill(int(path.stem.rpartition("-")[2]), 0)
    except (OSError, ValueError):
        return False
    return True
