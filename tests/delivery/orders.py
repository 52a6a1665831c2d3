"""Tries every order of a small case: an event loop that is stepped by hand, and a search through its choices.

A case stops at each `await self.stop(...)`. There the search tries every event that could come, and every fault. Stops
go on in the order in which they were reached, unless one meets the fault "slow", and waits until all else is done.
Orders that have led to the same state share what follows, so each is counted and few are run.
"""

import asyncio
from collections import Counter, deque
from dataclasses import dataclass
from types import FunctionType


class Loop(asyncio.AbstractEventLoop):
    def __init__(self):
        self.ready, self.tasks = deque(), []

    def call_soon(self, callback, *args, context=None):
        self.ready.append((callback, args))

    def create_future(self):
        return asyncio.Future(loop=self)

    def create_task(self, coroutine, **_):
        self.tasks.append(asyncio.Task(coroutine, loop=self))
        return self.tasks[-1]

    def get_debug(self):
        return False

    def run(self):
        while self.ready:
            callback, args = self.ready.popleft()
            callback(*args)
        for task in self.tasks:
            if task.done() and not task.cancelled():
                task.result()
        self.tasks = [task for task in self.tasks if not task.done()]


@dataclass
class Stop:
    what: str
    faults: tuple
    future: asyncio.Future
    task: asyncio.Task
    is_slow: bool


class Case:
    """A subclass has `choices`, `facts` and `judge`. It passes straight through the stops in `smooth`."""

    in_facts = ()
    """Types of object that `facts` tells of, so that a task's hold on one says nothing more."""

    def __init__(self, faults, smooth):
        self.loop, self.stops, self.faults, self.smooth = Loop(), [], faults, smooth
        asyncio._set_running_loop(self.loop)

    async def stop(self, what, *faults, is_slow=False):
        """Returns the fault that it has met, if any."""
        if what in self.smooth:
            return None
        stop = Stop(what, (*faults, "slow"), self.loop.create_future(), asyncio.current_task(), is_slow)
        self.stops.append(stop)
        return await stop.future

    def ways_on(self):
        self.stops = sorted((stop for stop in self.stops if not stop.future.done()), key=lambda stop: stop.is_slow)
        for stop in self.stops[:1]:
            for fault in (None, *stop.faults) if self.faults else (None,):
                if fault != "slow" or (not stop.is_slow and len(self.stops) > 1):
                    yield f"{stop.what} {fault or 'ok'}", (self._go_on, stop, fault)

    def _go_on(self, stop, fault):
        self.faults -= fault is not None
        if fault == "slow":
            stop.is_slow = True
        else:
            stop.future.set_result(fault)

    def take(self, choice):
        action, *args = choice[1]
        action(*args)
        self.loop.run()

    def kill(self):
        while self.loop.tasks:  # A task that is cancelled may start another.
            for task in self.loop.tasks:
                task.cancel()
            self.loop.run()

    def state(self):
        """With where each task stands, and all that it holds."""
        stacks = []
        for stop in (stop for stop in self.stops if not stop.future.done()):
            waiting = stop.task.get_coro()
            while (frame := waiting.cr_frame).f_code is not Case.stop.__code__:
                stacks.append(
                    (frame.f_code.co_name, frame.f_lasti, list(_data_in(frame.f_locals.values(), self.in_facts)))
                )
                waiting = waiting.cr_await
            stacks.append(stop.is_slow)
        return hash(repr((self.faults, list(self.facts()), stacks)))


def _data_in(values, shared):
    for value in values:
        if isinstance(value, FunctionType):
            yield [cell.cell_contents for cell in value.__closure__ or () if isinstance(cell.cell_contents, int)]
        elif type(value).__repr__ is not object.__repr__ and not callable(value) and type(value) not in shared:
            yield value


def search(new_case):
    """How many orders there are of each verdict, and one example of each."""
    known, examples = {}, {}

    def below(case, path, told):
        if (state := case.state()) in known:
            return known[state]
        while len(choices := case.choices()) == 1:
            case.take(choices[0])
            path, told = [*path, 0], [*told, choices[0][0]]
        verdicts, count = Counter(), len(choices)
        if not choices:
            verdicts[verdict := case.judge()] = 1
            examples.setdefault(verdict, told)
        for index in range(count):
            if index:
                case = fresh(path)
                choices = case.choices()
            case.take(choices[index])
            verdicts += below(case, [*path, index], [*told, choices[index][0]])
        known[state] = verdicts
        return verdicts

    def fresh(path):
        while running:
            running.pop().kill()
        running.append(case := new_case())
        for index in path:
            case.take(case.choices()[index])
        return case

    running = []
    try:
        return below(fresh([]), [], []), examples
    finally:
        running.pop().kill()
        asyncio._set_running_loop(None)
