"""One timer for many things that fall due."""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Coroutine
from typing import Any

log = logging.getLogger(__name__)

RETRY_AFTER = 30


class Scheduler:
    """Calls `ring` for each key when its time has come, at a steady pace however many fall due together.

    Each call is a task of its own, so that a slow or failing one holds up no other. A key is called for again after
    RETRY_AFTER unless it is set anew or cleared, so a failure cannot lose a clock. It starts paused.
    """

    def __init__(
        self, ring: Callable[[int], Coroutine[Any, Any, None]], now: Callable[[], float], per_second: float
    ) -> None:
        self._on_due = ring
        self._now = now
        self._gap = 1 / per_second
        self._due: dict[int, float] = {}
        self._urgent: set[int] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._timer: asyncio.TimerHandle | None = None
        # These two are on the monotonic clock, so that setting the system's cannot stall the pace.
        self._wakes_at = math.inf
        self._quiet_until = -math.inf
        self._paused = True

    def __contains__(self, key: int) -> bool:
        return key in self._due

    def set(self, key: int, when: float | None, urgent: bool = False) -> None:
        """Set or clear a key's time. One that has been urgent goes before those that have not, until it is cleared."""
        if when is None:
            self._due.pop(key, None)
            self._urgent.discard(key)
            return
        self._due[key] = when
        if urgent:
            self._urgent.add(key)
        # Most moves put a time off. The timer then wakes early and finds nothing, which is cheaper than moving it.
        if (wakes_at := self._monotonic(when)) < self._wakes_at:
            self._wake_at(wakes_at)

    def hasten(self, key: int, when: float, urgent: bool = False) -> None:
        """Set a key, unless it is due sooner as it is."""
        self.set(key, min(when, self._due.get(key, when)), urgent)

    def pause(self) -> None:
        self._paused = True
        self._wake_at(math.inf)

    def resume(self) -> None:
        self._paused = False
        self.look_at_the_time()

    def look_at_the_time(self) -> None:
        self._wake_at(self._monotonic(min(self._due.values(), default=math.inf)))

    def _monotonic(self, when: float) -> float:
        return max(time.monotonic() + when - self._now(), self._quiet_until)

    def _wake_at(self, wakes_at: float) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._wakes_at = math.inf if self._paused else wakes_at
        if self._wakes_at < math.inf:
            self._timer = asyncio.get_running_loop().call_later(max(wakes_at - time.monotonic(), 0.001), self._wake)

    def _wake(self) -> None:
        now = self._now()
        urgent = [key for key in self._urgent if self._due[key] <= now]
        key = min(urgent or self._due, key=self._due.__getitem__, default=None)
        if key is not None and self._due[key] <= now:
            self._due[key] = now + RETRY_AFTER
            self._quiet_until = time.monotonic() + self._gap
            task = asyncio.create_task(self._call(key))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self.resume()

    async def _call(self, key: int) -> None:
        try:
            await self._on_due(key)
        except Exception:
            log.exception("The timer failed for %s, and will try again", key)
