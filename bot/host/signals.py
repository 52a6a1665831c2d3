"""The ways in which a host stops a process: Ctrl+C, SIGTERM, and closing its terminal."""

import asyncio
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress


def interrupt_on_stop() -> None:
    """Have each of them raise KeyboardInterrupt."""
    for number in _stops():
        signal.signal(number, signal.default_int_handler)


@contextmanager
def until_stopped() -> Iterator[None]:
    """End the block quietly on any of them. Windows has no loop.add_signal_handler, so this does without."""
    loop = asyncio.get_running_loop()
    task = asyncio.current_task()
    assert task is not None
    stops = _stops()

    def stop(*_: object) -> None:
        for number in stops:
            signal.signal(number, signal.SIG_IGN)  # A second signal must not cut the clean-up short.
        loop.call_soon_threadsafe(task.cancel)

    for number in stops:
        signal.signal(number, stop)
    try:
        with suppress(asyncio.CancelledError):
            yield
    except Exception:  # The process may go on, to ask for a token.
        interrupt_on_stop()
        raise


def _stops() -> list[signal.Signals]:
    """List them. Under nohup, which has SIGHUP ignored, a closed terminal is none."""
    if sys.platform == "win32" or signal.getsignal(signal.SIGHUP) is signal.SIG_IGN:
        return [signal.SIGINT, signal.SIGTERM]
    return [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]
