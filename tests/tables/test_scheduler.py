import asyncio
import time

from bot.tables.gate import Access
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
    assert "The timer failed for 1" in caplog.text


async def test_live_play_goes_before_a_backlog_and_setting_the_clock_back_stalls_nothing():
    rung, now, done = [], [10_000.0], asyncio.Event()

    async def ring(key):
        rung.append(key)
        if len(rung) == 1:
            scheduler.set(-1, now[0], urgent=True)
        elif len(rung) == 2:
            now[0] -= 3600
            scheduler.set(-2, now[0], urgent=True)
        else:
            done.set()

    scheduler = Scheduler(ring, lambda: now[0], per_second=100)
    for key in range(5000):
        scheduler.set(key, key)
    scheduler.resume()
    await asyncio.wait_for(done.wait(), 10)
    scheduler.pause()
    assert rung[:3] == [0, -1, -2]


async def test_a_game_that_comes_back_while_the_gate_is_answering_does_not_wait_for_the_next_slow_look(venue):
    async def back_just_too_late(where):
        gate.note_reconnection(0)
        venue.now += 1
        return Access.CUT_OFF

    table, gate, timers = await venue.begin(), venue.hall.gate, Scheduler(None, lambda: venue.now, 1)
    gate.ask_discord = back_just_too_late
    gate.ring_again(timers, table.id, venue.now - 86400, await gate.permit(table))
    assert timers._due == {table.id: venue.now + 30}
