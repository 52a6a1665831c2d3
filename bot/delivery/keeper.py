"""Keeps a shared message on the screen, with its pings beside it.

A board, a party's standings and a day's board are each a `Kind`, which says what to draw and when it may move. All else
is here. It all follows a save, so nothing that fails can lose a move, and no lock is held while Discord is called.

Events only leave a note in a subject's `State`. Its one task then goes in rounds: it looks at what is saved, takes the
first of these steps that is needed, and begins again if that or anything else has changed what it saw.

1. Store the newest copy that has been seen, and note the others as messages to delete.
2. Show it: edit the copy, or post one if that is buried, deleted or beyond reach.
3. Make the channel match its pings, which also deletes what step 1 has noted.

The answer to a press or a command can take step 2 instead, and as a rule that is all that a move costs.

When all is quiet, two laws hold. test_every_order.py tries them on every order of a few events and faults.

There is one copy, it shows what is saved, and the store has its id. A copy is seen when it is posted, pressed or told
of by the gateway, and stays in `seen` until step 1 has stored its fate. `is_stale` is cleared only as an attempt sets
out, and set again if that fails, lands on another copy, or meets a change on its way. A failure leaves a timer, or
waits for the next interaction's token. The store notes endings until they are shown, so a restart finds them.

Nothing is held for a subject that has ended. Every event and answer for one wakes the task, and the task lets go once
nothing waits. Nothing waits for more than three days.
"""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Collection, Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Generic

from bot.delivery.kind import Copy, Kind, S, Snapshot, Subject
from bot.delivery.pings import Pinger
from bot.delivery.state import State, States
from bot.discord_io.errors import FAILURES, Code, NoRoute, cause_of, code_of, is_temporary
from bot.discord_io.reply import Reply
from bot.discord_io.route import Route
from bot.discord_io.tokens import Tokens
from bot.model.pings import TRIED_FOR, Ping
from bot.model.refusal import Reason, Refusal
from bot.model.where import Where
from bot.store import pings, unshown
from bot.store.db.driver import Unavailable
from bot.store.rows import Damaged
from bot.tables.hall import Hall
from bot.tables.scheduler import RETRY_AFTER, Scheduler

log = logging.getLogger(__name__)

BURIED_UNDER = 8
MOST_REPOSTS = 3
"""Of a message that something keeps deleting, until a player acts."""
CATCH_UP_AFTER = 15
"""Time for the shards to connect, and for clicks to redraw the messages that are in use."""
RETRY_DELAYS = (1, 10, *[30] * 20, 600)
_MOVES_ONCE_IN = 5 * 60
_CHANNEL_LOST = (Code.UNKNOWN_CHANNEL, Code.THREAD_LOCKED)
_UNEDITABLE = (Code.THREAD_ARCHIVED, Code.NOT_THE_AUTHOR)


class Keeper(Generic[S]):
    def __init__(self, kind: Kind[S], hall: Hall, route: Callable[[Where], Route], tokens: Tokens) -> None:
        self._kind, self._hall, self._route = kind, hall, route
        self._pinger = Pinger(hall.database, hall.now, route)
        self._states = States[S]()
        self._timers = Scheduler(self._on_timer, hall.now, kind.timers_per_second * hall.shards.share)
        self._is_stopped = False
        tokens.listen(self._on_token)

    def __contains__(self, key: int) -> bool:
        return key in self._states

    def channel_of(self, key: int) -> int | None:
        state = self._states.get(key)
        return state.known.channel_id if state and state.known else None

    def has_shown(self, key: int, message_id: int) -> bool:
        """Whether this copy has been the subject's own since the bot started, lately or now."""
        state = self._states.get(key)
        return state is not None and message_id in (state.shown_on, state.former_id)

    def keys_of(self, guild_id: int) -> list[int]:
        return [key for key, state in self._states.items() if state.guild_id == guild_id and state.known]

    async def start(self, live: Iterable[Subject], stale: Container[int] = ()) -> None:
        """Takes up this process's subjects: those under way, and those for which the store says something is undone."""
        undone = {each.id: each for each in await unshown.left_undone(self._hall.database, self._kind.modes)}
        held, self._is_stopped = list(self._states), False
        for each in (*live, *undone.values()):
            if self._hall.shards.holds(each.where.shard_key):
                self._states.note_stored(each.id, each.where, each.board_id).is_stale |= each.id in stale
                if each.id in stale or each.id in undone:
                    self._timers.set(each.id, self._hall.now() + CATCH_UP_AFTER)
        self._timers.resume()
        for key in held:  # While it was stopped.
            self._start(key)

    def stop(self) -> None:
        self._is_stopped = True
        self._timers.pause()
        for state in self._states.values():
            if state.task is not None:
                state.task.cancel()
                state.task, state.must_look = None, True

    # Events.

    def touch(self, key: int, *, remains: Snapshot[S] | None = None, is_urgent: bool = True) -> None:
        """After a saved change to what it shows."""
        state = self._states[key]
        state.changes += 1
        state.is_stale, state.remains = True, remains or state.remains
        state.must_look |= state.is_stalled
        if is_urgent:
            asyncio.get_running_loop().call_soon(self._start, key)  # By then, an answer may be carrying it.
        else:
            self._timers.hasten(key, self._hall.now())

    def check(self, key: int) -> None:
        """After anything else."""
        self._states[key].must_look = True
        asyncio.get_running_loop().call_soon(self._start, key)

    def move(self, key: int, where: Where) -> None:
        self._states[key].move_to = where
        self.touch(key)

    def saw(self, key: int, copy: Copy) -> None:
        if copy != (state := self._states[key]).known and copy not in state.seen:
            state.seen += (copy,)
            self._states.note_channel(key, copy.channel_id)
            self.check(key)

    def heard(self, key: int, nonce: str, copy: Copy) -> None:
        """The gateway has told of a ping."""
        self._states[key].heard[nonce] = copy
        self.check(key)

    def note_act(self, key: int) -> None:
        """A player has done something in it."""
        if (state := self._states.get(key)) is not None:
            state.reposts = 0
            if state.is_stalled:
                self.check(key)

    def note_press(self, key: int, reply: Reply) -> None:
        """On a copy, with an answer that is not that copy redrawn."""
        pressed = reply.interaction.message
        if pressed is not None and not pressed.flags.ephemeral:
            self.saw(key, Copy(reply.where.channel_id, pressed.id))
            self.note_act(key)
            if pressed.flags.suppress_embeds or self._states[key].drawn_at == -math.inf:  # The data may be a backup's.
                self.touch(key)

    def count_message(self, channel_id: int, other_than: int = 0) -> None:
        for key, state in self._states.in_channel(channel_id):
            if key != other_than and state.known and state.known.channel_id == channel_id:
                state.below += 1
                if self._kind.moves_unasked and self._is_buried(state):
                    self.touch(key)

    def note_deletion(self, channel_id: int, deleted: Collection[int]) -> None:
        for key, state in self._states.in_channel(channel_id):
            if any(copy and copy.message_id in deleted for copy in (state.known, *state.seen)):
                state.reposts += 1
                self.touch(key)

    def take_missed(self, key: int) -> bool:
        """Whether the channel has refused something since this was last asked."""
        if has_missed := key in self._states and self._states[key].has_missed:
            self._states[key].has_missed = False
        return has_missed

    async def settled(self, key: int) -> None:
        """Waits for what can be done about it now."""
        self._start(key)
        while (state := self._states.get(key)) is not None and state.task is not None:
            await asyncio.wait([state.task])

    # Answers that carry the message.

    async def redraw(
        self,
        reply: Reply,
        key: int,
        snapshot: Snapshot[S] | None = None,
        show: Callable[[Snapshot[S]], Awaitable[None]] | None = None,
    ) -> None:
        """Answers a press on a copy. A `snapshot` must be of a change that has just been made, with no `await` between."""
        with self._answering(key) as (state, landed):
            snapshot, pressed = (
                self._as_seen(key, snapshot) if snapshot else await self._look(key),
                reply.interaction.message,
            )
            try:
                await (show(snapshot) if show else reply.update(await self._kind.draw(snapshot)))
            except FAILURES as error:
                await self._unanswered(reply, state, error)
                return
            if pressed is not None and not pressed.flags.ephemeral:
                self.saw(key, Copy(reply.where.channel_id, pressed.id))
                landed(snapshot, pressed.id)
            state.is_stale |= snapshot.may_move and self._is_buried(state)
            state.must_look |= not snapshot.is_live

    async def post(self, reply: Reply, key: int) -> None:
        """Answers with a new copy, which takes over from any earlier one."""
        with self._answering(key) as (state, landed):
            state.is_nameless, state.must_look = False, True
            snapshot = await self._look(key)
            try:
                message_id = await reply.publish(await self._kind.draw(snapshot))
            except FAILURES as error:
                await self._unanswered(reply, state, error)
                return
            if message_id is not None and not reply.was_hidden:
                self.saw(key, Copy(reply.where.channel_id, message_id))
                landed(snapshot, message_id)
            elif snapshot.message_id is None:  # Whoever asked takes it back, so none is wanted.
                landed(snapshot, 0)
        await self.settled(key)

    @contextmanager
    def _answering(self, key: int) -> Iterator[tuple[State[S], Callable[[Snapshot[S], int], None]]]:
        state = self._states[key]
        state.answers += 1
        state.reposts = 0
        try:
            with self._attempt(key, state) as landed:
                yield state, landed
        finally:
            state.answers -= 1
            state.must_look |= state.is_stalled
            self._start(key)

    async def _unanswered(self, reply: Reply, state: State[S], error: Exception) -> None:
        state.is_nameless |= code_of(error) == Code.FILTERED
        await reply.explain(error)

    @contextmanager
    def _attempt(self, key: int, state: State[S]) -> Iterator[Callable[[Snapshot[S], int], None]]:
        """Gives a function to call with what was drawn, and on which copy, once Discord has taken it."""
        changes, shown = state.changes, None

        def landed(snapshot: Snapshot[S], message_id: int) -> None:
            nonlocal shown
            shown, state.shown_on, state.shown_notes = changes, message_id, snapshot.unshown
            self._hall.unseen.discard(key)

        state.is_stale = False
        try:
            yield landed
        finally:
            state.drawn_at = self._hall.now()
            # If a change came meanwhile, nothing says which of two requests Discord applied last.
            state.is_stale |= shown != state.changes

    # The task.

    def _start(self, key: int) -> None:
        state = self._states.get(key)
        if state is None or state.task is not None or state.answers or self._is_stopped:
            return
        if state.must_look or (state.is_stale and not state.is_stalled):
            wait = min(state.drawn_at + self._kind.gap - self._hall.now(), self._kind.gap)
            if wait > 0 and state.is_stale and not state.seen:
                self._timers.hasten(key, self._hall.now() + wait)
            else:
                state.task = asyncio.create_task(self._run(key, state))

    async def _on_timer(self, key: int) -> None:
        self._timers.set(key, None)
        self.check(key)

    def _on_token(self, channel_id: int) -> None:
        for key, state in self._states.in_channel(channel_id):
            if state.is_stalled:
                self.check(key)

    async def _run(self, key: int, state: State[S]) -> None:
        changes, is_live = state.changes, True
        state.must_look = state.is_stalled = False
        self._timers.set(key, None)
        try:
            is_live = await self._go_round(key, state)
        except Exception as error:
            if isinstance(error, Damaged) or (isinstance(error, Refusal) and error.reason is not Reason.NOT_SAVED):
                is_live = state.is_stale = False
            else:
                is_known = isinstance(error, Unavailable | Refusal)
                log.error("%s %s has to wait. %s", self._kind.name, key, error, exc_info=not is_known)
                self._stall(key, state, self._hall.now() + RETRY_AFTER)
        state.task = None
        state.must_look |= state.changes != changes or (state.answers > 0 and not is_live)
        if is_live or state.must_look or state.is_stale or key in self._timers:
            self._start(key)
        else:
            self._states.let_go(key)
            self._hall.unseen.discard(key)

    async def _go_round(self, key: int, state: State[S]) -> bool:
        """Says whether it may still be live."""
        changes, snapshot = state.changes, await self._look(key)

        def is_outdated() -> bool:
            state.must_look |= (outdated := bool(state.changes != changes or state.answers or state.seen))
            return outdated

        if state.seen:
            await self._adopt(key, state, snapshot)
            state.must_look = True
            return True
        if is_outdated():
            return True
        state.is_stale |= state.shown_on != (snapshot.message_id or 0) or not set(snapshot.unshown) <= set(
            state.shown_notes
        )
        state.is_stale |= self._must_move(state)
        is_retried = False
        if state.is_stale:
            try:
                with self._attempt(key, state) as landed:
                    if (message_id := await self._show(key, state, snapshot)) is not None:
                        landed(snapshot, message_id)
            except FAILURES as error:
                self._hall.unseen.add(key)
                is_retried = is_temporary(error)
                ends_at = math.inf if snapshot.is_live else snapshot.ended_at + TRIED_FOR
                await self._after_failure(
                    key, state, snapshot, error, (snapshot.anew_at or snapshot.where).channel_id, ends_at
                )
        if is_outdated():
            return True
        is_shown = not state.is_stale
        if is_shown or not (snapshot.is_live or key in self._timers or state.must_look):
            state.is_stale = False
            await unshown.clear(self._hall.database, snapshot.unshown)
        stored = await self._pinger.stored(key, state.heard)
        if any(ping.over_at is None for ping in stored):
            snapshot = await self._look(key)  # The first look may be older than a ping, and would take it for untrue.
            if is_outdated():
                return True
        await self._match_pings(key, state, snapshot, stored, is_shown, may_send=not is_retried)
        await self._kind.after(snapshot, is_shown)
        if state.move_to is not None and is_shown:
            self._timers.hasten(key, state.moved_at + _MOVES_ONCE_IN)
        state.failures = state.failures + 1 if state.is_stalled else 0
        return snapshot.is_live

    async def _adopt(self, key: int, state: State[S], snapshot: Snapshot[S]) -> None:
        """The others are noted first, so that no failure can leave one behind."""
        seen, stored = state.seen, [Copy(snapshot.where.channel_id, snapshot.message_id)] if snapshot.message_id else []
        *others, newest = sorted({*seen, *stored}, key=lambda copy: copy.message_id)
        await pings.add(self._hall.database, [Ping.stale_copy(key, *copy, self._hall.now()) for copy in others])
        if newest not in stored:
            await self._kind.adopt(snapshot, newest)
            state.known, state.former_id, state.below, state.posted_at = (
                newest,
                snapshot.message_id,
                0,
                self._hall.now(),
            )
        state.seen = state.seen[len(seen) :]

    async def _show(self, key: int, state: State[S], snapshot: Snapshot[S]) -> int | None:
        """The copy that now shows it: 0 if it needs none, and None if it has to wait."""
        now, moving_to = self._hall.now(), snapshot.where if snapshot.may_move and self._is_buried(state) else None
        if self._must_move(state):
            moving_to, state.move_to, state.moved_at = state.move_to, None, now
        if snapshot.message_id is None:
            return await self._send(key, snapshot, snapshot.anew_at) if snapshot.anew_at else 0
        if moving_to is not None:
            state.below = 0
            with suppress(*FAILURES):  # One that cannot move is still worth editing where it is.
                return await self._send(key, snapshot, moving_to)
        try:
            await self._route(snapshot.where).edit(snapshot.message_id, await self._kind.draw(snapshot))
        except FAILURES as error:
            anew_at, code = snapshot.anew_at, code_of(error)
            is_elsewhere = code in _CHANNEL_LOST and anew_at and anew_at.channel_id != snapshot.where.channel_id
            if code == Code.UNKNOWN_MESSAGE:
                anew_at = snapshot.where if snapshot.may_repost else None
                if anew_at and state.reposts > MOST_REPOSTS:
                    raise
            elif not (isinstance(error, NoRoute) or code in _UNEDITABLE or is_elsewhere):
                raise
            elif anew_at and now < state.posted_at + self._kind.copied_once_in:
                self._stall(key, state, state.posted_at + self._kind.copied_once_in)
                return None
            if anew_at is not None:
                return await self._send(key, snapshot, anew_at)
        return snapshot.message_id

    async def _send(self, key: int, snapshot: Snapshot[S], where: Where) -> int:
        screen = replace(
            await self._kind.draw(snapshot), is_silent=snapshot.message_id is not None
        )  # It has been seen before.
        self.saw(key, copy := Copy(where.channel_id, await self._route(where).send(screen)))
        return copy.message_id

    async def _match_pings(
        self, key: int, state: State[S], snapshot: Snapshot[S], stored: list[Ping], is_shown: bool, may_send: bool
    ) -> None:
        for ping in stored:
            try:
                if not await self._pinger.match(self._kind, snapshot, ping, state.heard, is_shown, may_send):
                    self._timers.hasten(key, ping.expires_at)
            except FAILURES as error:
                is_gone = code_of(error) == Code.UNKNOWN_MESSAGE
                if is_gone or not await self._after_failure(
                    key, state, snapshot, error, ping.channel_id, ping.expires_at
                ):
                    await self._pinger.give_up(ping)

    async def _after_failure(
        self, key: int, state: State[S], snapshot: Snapshot[S], error: Exception, channel_id: int, ends_at: float
    ) -> bool:
        """Says whether it will be tried again, which it is until `ends_at` at most."""
        now, code = self._hall.now(), code_of(error)
        state.is_stalled = True
        if code == Code.FILTERED and not snapshot.is_nameless:
            state.is_nameless = state.must_look = True
            return True
        if code == Code.UNKNOWN_MESSAGE:
            log.warning("%s %s keeps being deleted. `/bowl board` brings it back.", self._kind.name, key)
            return False
        log.warning("%s %s: its channel refused a message: %s", self._kind.name, key, cause_of(error))
        if code in _CHANNEL_LOST:
            await self._kind.lose(snapshot)
        elif isinstance(error, NoRoute) and now < ends_at:
            state.has_missed = True
            self._states.note_channel(key, channel_id)
            self._stall(key, state, ends_at)
            return True
        elif is_temporary(error) and now < ends_at:
            self._stall(key, state, now + RETRY_DELAYS[min(state.failures, len(RETRY_DELAYS) - 1)])
            await self._hall.outages.is_reachable(snapshot.where)  # If it is an outage, every clock has to know.
            return True
        return False

    def _stall(self, key: int, state: State[S], until: float) -> None:
        state.is_stalled = True
        if until < math.inf:
            self._timers.hasten(key, until)

    # What is known of a subject.

    async def _look(self, key: int) -> Snapshot[S]:
        try:
            return self._as_seen(key, await self._kind.look(key))
        except Refusal:
            if (remains := self._states[key].remains) is None:
                raise
            return remains

    def _as_seen(self, key: int, snapshot: Snapshot[S]) -> Snapshot[S]:
        state = self._states.note_stored(key, snapshot.where, snapshot.message_id)
        return replace(snapshot, is_nameless=True) if state.is_nameless else snapshot

    def _must_move(self, state: State[S]) -> bool:
        return state.move_to is not None and self._hall.now() >= state.moved_at + _MOVES_ONCE_IN

    def _is_buried(self, state: State[S]) -> bool:
        return state.below >= BURIED_UNDER and self._hall.now() >= state.posted_at + self._kind.moves_once_in
