"""One timer for every game's clock."""

import asyncio
import logging
import math
from collections.abc import Callable, Coroutine
from typing import Any

log = logging.getLogger(__name__)

RETRY_AFTER = 30


class Scheduler:
    """Rings each key when its time has come, at a steady pace however many fall due together.

    Each ring is a task of its own, so that a slow or failing one holds up no other. A key that has rung rings again
    after RETRY_AFTER unless it is set anew or cleared, so a failure cannot lose a clock. It starts paused.
    """

    def __init__(
        self, ring: Callable[[int], Coroutine[Any, Any, None]], now: Callable[[], float], per_second: float
    ) -> None:
        self._ring = ring
        self._now = now
        self._gap = 1 / per_second
        self._due: dict[int, float] = {}
        self._ringing: set[asyncio.Task[None]] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._wakes_at = math.inf
        self._quiet_until = -math.inf
        self._paused = True

    def __contains__(self, key: int) -> bool:
        return key in self._due

    def set(self, key: int, when: float | None) -> None:
        if when is None:
            self._due.pop(key, None)
            return
        self._due[key] = when
        # Most moves put a time off. The timer then wakes early and finds nothing, which is cheaper than moving it.
        if max(when, self._quiet_until) < self._wakes_at:
            self._wake_at(when)

    def pause(self) -> None:
        self._paused = True
        self._wake_at(math.inf)

    def resume(self) -> None:
        self._paused = False
        self._wake_at(min(self._due.values(), default=math.inf))

    def _wake_at(self, when: float) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._wakes_at = math.inf if self._paused else max(when, self._quiet_until)
        if self._wakes_at < math.inf:
            self._timer = asyncio.get_running_loop().call_later(max(self._wakes_at - self._now(), 0.001), self._wake)

    def _wake(self) -> None:
        now, key = self._now(), min(self._due, key=self._due.__getitem__, default=None)
        if key is not None and self._due[key] <= now:
            self._due[key] = now + RETRY_AFTER
            self._quiet_until = now + self._gap
            task = asyncio.create_task(self._ring_safely(key))
            self._ringing.add(task)
            task.add_done_callback(self._ringing.discard)
        self.resume()

    async def _ring_safely(self, key: int) -> None:
        try:
            await self._ring(key)
        except Exception:
            log.exception("The clock failed in channel %s, and will try again", key)
