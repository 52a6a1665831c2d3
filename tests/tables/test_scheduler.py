import asyncio
import time

from bot.tables.scheduler import Scheduler


async def test_a_ring_that_fails_or_hangs_holds_up_no_other_and_is_not_forgotten(caplog):
    rung, last = [], asyncio.Event()

    async def ring(key):
        rung.append(key)
        if key == 1:
            raise RuntimeError("broken")
        if key == 2:
            await last.wait()
        last.set()

    scheduler = Scheduler(ring, time.time, per_second=1000)
    for key in (3, 2, 1, 4):
        scheduler.set(key, key)
    scheduler.set(4, None)
    scheduler.resume()
    await asyncio.wait_for(last.wait(), 10)
    scheduler.pause()
    assert (rung, 1 in scheduler) == ([1, 2, 3], True)
    assert "The clock failed in channel 1" in caplog.text
