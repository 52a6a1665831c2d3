"""Keeps every shared message on the screen, with its pings beside it.

A board, a party's standings and a day's board are each a `Display`, which says what to draw and when it may move.
All else is here. It all follows a save, so nothing that fails can lose a move. No lock is held while Discord is called.

Events only leave a note in a subject's `State`. Its one task then works in passes: it looks at what is saved, takes the
first of these steps that is needed, and begins again if that or anything else has changed what it saw.

1. Store the newest copy that has been seen, and note the others as messages to delete.
2. Show it: edit the copy, or post one if that is buried, deleted or cannot be edited.
3. Make the channel match its pings, which also deletes what step 1 has noted.

The answer to a press or a command can take step 2 instead, and as a rule that is all that a move costs.

When all is quiet, two laws hold. test_every_order.py tries them on every order of a few events and faults.

There is one copy, it shows what is saved, and the store has its id. A copy is seen when it is posted, pressed or told
of by the gateway, and stays in `seen` until step 1 has stored its fate. `is_stale` is cleared only as an attempt sets
out, and set again if that fails, lands on another copy, or meets a change on its way. A failure leaves a timer, or
waits for the next interaction's token. The outbox has each ending until it is shown, so a restart finds it.

Nothing is held for a subject that has ended, or is another process's. Every event and answer for one wakes the task,
and the task lets go once nothing waits. Nothing waits for more than three days.
"""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Container, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from bot.delivery.display import Display, MessageRef, S, Snapshot
from bot.delivery.pings import Pinger
from bot.delivery.state import MOST_REPOSTS, MOVES_ONCE_IN, State, States
from bot.discord_io.errors import FAILURES, Code, NoRoute, Removed, cause_of, code_of, is_temporary
from bot.discord_io.reply import Reply
from bot.discord_io.route import Routes
from bot.model.pings import TRIED_FOR, Ping, read_nonce
from bot.model.refusal import Gone, Reason, Refusal
from bot.model.where import Home, Where
from bot.store import outbox
from bot.store.db.driver import Unavailable
from bot.store.rows import Damaged
from bot.tables.hall import Hall
from bot.tables.scheduler import RETRY_AFTER, Scheduler

log = logging.getLogger(__name__)

CATCH_UP_AFTER = 15
"""Time for the shards to connect, and for clicks to redraw the messages that are in use."""
_TIMERS_PER_SECOND = 10
_SHUT = (Code.UNKNOWN_CHANNEL, Code.THREAD_LOCKED)
_LOCKED = (Code.THREAD_LOCKED, Code.THREAD_ARCHIVED)
"""For a new message, which reopens a thread that is merely archived."""
_UNEDITABLE = (Code.THREAD_ARCHIVED, Code.NOT_THE_AUTHOR)

_Landed = Callable[[Snapshot[Any], int], None]


class Keeper:
    """A subject is a table or a round, and its key is its id."""

    def __init__(self, hall: Hall, routes: Routes) -> None:
        self._hall = hall
        self._routes = routes
        self._displays: Sequence[Display[Any]] = ()
        self._pinger = Pinger(hall.database, hall.now, routes)
        self._states = States()
        self._timers = Scheduler(self._on_timer, hall.now, _TIMERS_PER_SECOND * hall.shards.share)
        self._is_stopped = True
        routes.tokens.listen(self._on_token)

    async def start(self, displays: Sequence[Display[Any]]) -> None:
        """Take up this process's subjects: those under way, and those that have something in the outbox."""
        self._displays = displays
        for display in displays:
            for subject, is_stale in await display.under_way():
                self._take_up(display, subject, is_stale, is_due=is_stale)
        for subject in await outbox.subjects(self._hall.database):
            self._take_up(None, subject, is_stale=False, is_due=True)
        self._is_stopped = False
        self._timers.resume()
        for key in list(self._states):
            if key not in self._timers:
                self._wake(key)

    def stop(self) -> None:
        self._is_stopped = True
        self._timers.pause()
        for state in self._states.values():
            state.abandon_pass()

    def channel_of(self, key: int) -> int | None:
        state = self._states.get(key)
        return state.known.channel_id if state and state.known else None

    def has_shown(self, key: int, message_id: int) -> bool:
        """Say whether this copy has been the subject's own since the bot started, lately or now."""
        state = self._states.get(key)
        return state is not None and message_id in (state.shown_on, state.former_id)

    def keys_of(self, display: Display[Any], guild_id: int) -> list[int]:
        return [
            key for key, it in self._states.items() if it.display is display and it.guild_id == guild_id and it.known
        ]

    def take_missed(self, key: int) -> bool:
        """Say whether the channel has refused something since this was last asked."""
        return key in self._states and self._states[key].take_missed()

    async def settled(self, key: int) -> None:
        """Wait for what can be done about a subject now."""
        self._wake(key)
        while (state := self._states.get(key)) is not None and state.task is not None:
            await asyncio.wait([state.task])

    # Events.

    def touch(self, key: int, *, remains: Snapshot[Any] | None = None, is_urgent: bool = True) -> None:
        """Note a saved change to what a subject's message shows."""
        self._states[key].note_change(remains)
        if is_urgent:
            asyncio.get_running_loop().call_soon(self._wake, key)  # By then, an answer may be carrying it.
        else:
            self._timers.hasten(key, self._hall.now())

    def check(self, key: int) -> None:
        """Ask the subject's task to look again."""
        self._states[key].must_look = True
        asyncio.get_running_loop().call_soon(self._wake, key)

    def check_at(self, key: int, when: float) -> None:
        self._timers.hasten(key, when, urgent=True)

    def move(self, key: int, where: Where) -> None:
        self._states[key].move_to = where
        self.touch(key)

    def note_copy(self, key: int, copy: MessageRef) -> None:
        state = self._states[key]
        if copy != state.known and copy not in state.seen:
            state.seen += (copy,)
            self._states.note_channel(key, copy.channel_id)
            self.check(key)

    def note_nonce(self, nonce: str, copy: MessageRef) -> None:
        """Note the gateway's news of a message of the bot's, which may be a ping."""
        key, stays = read_nonce(nonce)
        if key and (key in self._states or not stays):
            self._states[key].heard[nonce] = copy
            self.check(key)

    def note_act(self, key: int) -> None:
        """Note that a player has done something in a subject."""
        if key in self._states:
            self._states[key].reposts = 0
            if self._states[key].is_stalled:
                self.check(key)

    def note_press(self, key: int, reply: Reply) -> None:
        """Note a press on a copy, whose answer is not that copy redrawn."""
        pressed = reply.interaction.message
        if pressed is not None and not pressed.flags.ephemeral:
            self.note_copy(key, MessageRef(reply.where.channel_id, pressed.id))
            self.note_act(key)
            if pressed.flags.suppress_embeds or not self._states[key].has_been_drawn:
                self.touch(key)

    def note_message(self, channel_id: int, other_than: int = 0, is_passing: bool = False) -> None:
        """Count a new message towards burying those above it. A passing one is another board, or a ping."""
        for key, state in self._states.in_channel(channel_id):
            if key == other_than or state.display is None or self.channel_of(key) != channel_id:
                continue
            if state.display.is_buried_by_games or not is_passing:
                state.below += 1
                if state.display.moves_unasked and state.is_buried(self._hall.now()):
                    self.touch(key)

    def note_deletion(self, channel_id: int, deleted: Container[int]) -> None:
        for key, state in self._states.in_channel(channel_id):
            if state.has_copy_among(deleted):
                state.reposts += 1
                self.touch(key)

    async def note_return(self, guild_id: int) -> None:
        """Note that the bot is back in a server, so that what it could not do there is tried again."""
        stalled = {key for key, state in self._states.items() if state.guild_id == guild_id and state.is_stalled}
        undone = {each.id for each in await outbox.subjects(self._hall.database) if each.where.guild_id == guild_id}
        for key in stalled | undone:
            self._timers.hasten(key, self._hall.now())

    # Answers that carry the message.

    async def redraw(
        self,
        reply: Reply,
        key: int,
        snapshot: Snapshot[S] | None = None,
        show: Callable[[Snapshot[S]], Awaitable[None]] | None = None,
    ) -> None:
        """Answer a press on a copy. A `snapshot` must be of a change just made, with no `await` between."""
        with self._answering(key) as (state, landed):
            snapshot = self._note_look(key, snapshot) if snapshot else await self._look(key)
            try:
                await (show(snapshot) if show else reply.update(await snapshot.display.draw(snapshot)))
            except FAILURES as error:
                await self._unanswered(reply, state, error)
                return
            pressed = reply.interaction.message
            if pressed is not None and not pressed.flags.ephemeral:
                self.note_copy(key, MessageRef(reply.where.channel_id, pressed.id))
                landed(snapshot, pressed.id)
            if snapshot.may_move and state.is_buried(self._hall.now()):
                state.is_stale = True
            if not snapshot.is_live:
                state.must_look = True

    async def post(self, reply: Reply, key: int) -> None:
        """Answer with a new copy, which takes over from any earlier one."""
        with self._answering(key) as (state, landed):
            state.is_nameless = False
            state.must_look = True
            snapshot = await self._look(key)
            try:
                message_id = await reply.publish(await snapshot.display.draw(snapshot))
            except FAILURES as error:
                await self._unanswered(reply, state, error)
                return
            if message_id is not None and not reply.was_hidden:
                self.note_copy(key, MessageRef(reply.where.channel_id, message_id))
                landed(snapshot, message_id)
            elif snapshot.message_id is None:  # Whoever asked takes it back, so none is wanted.
                landed(snapshot, 0)
        await self.settled(key)

    @contextmanager
    def _answering(self, key: int) -> Iterator[tuple[State, _Landed]]:
        state = self._states[key]
        state.begin_answer()
        try:
            with self._attempt(key, state) as landed:
                yield state, landed
        finally:
            state.end_answer()
            self._wake(key)

    async def _unanswered(self, reply: Reply, state: State, error: Exception) -> None:
        if code_of(error) == Code.FILTERED:
            state.is_nameless = True
        await reply.explain(error)

    @contextmanager
    def _attempt(self, key: int, state: State) -> Iterator[_Landed]:
        """Give a function to call with what was drawn, and on which copy, once Discord has taken it."""
        changes = state.changes
        shown_after = None

        def landed(snapshot: Snapshot[Any], message_id: int) -> None:
            nonlocal shown_after
            shown_after = changes
            state.note_shown(snapshot, message_id)

        state.is_stale = False
        try:
            yield landed
        finally:
            state.end_attempt(shown_after, self._hall.now())

    # The task.

    def _take_up(self, display: Display[Any] | None, subject: outbox.Subject, is_stale: bool, is_due: bool) -> None:
        if not self._hall.shards.holds(subject.where.shard_key):
            return
        state = self._states[subject.id]
        state.note_stored(display, subject.where, subject.board_id)
        self._states.note_channel(subject.id, subject.where.channel_id)
        if is_stale:
            state.is_stale = True
        if is_due:
            self._timers.set(subject.id, self._hall.now() + CATCH_UP_AFTER)

    def _wake(self, key: int) -> None:
        state = self._states.get(key)
        if state is None or state.task is not None or state.answers or self._is_stopped or not state.has_work:
            return
        has_asked_discord = state.known is not None or state.failures > 0
        gap = state.display.gap if state.display and has_asked_discord else 0
        wait = min(state.drawn_at + gap - self._hall.now(), gap)
        if wait > 0 and state.is_stale and not state.seen:
            self._timers.hasten(key, self._hall.now() + wait, urgent=True)
        else:
            state.task = asyncio.create_task(self._run(key, state))

    async def _on_timer(self, key: int) -> None:
        self._timers.set(key, None)
        self.check(key)

    def _on_token(self, channel_id: int) -> None:
        for key, state in self._states.in_channel(channel_id):
            if state.is_stalled:
                self.check(key)

    async def _run(self, key: int, state: State) -> None:
        changes = state.changes
        is_live = True
        state.begin_pass()
        self._timers.set(key, None)
        try:
            is_live = await self._make_pass(key, state)
        except Exception as error:
            if isinstance(error, Damaged) or (isinstance(error, Refusal) and error.reason is not Reason.NOT_SAVED):
                is_live = False
                state.is_stale = False
            else:
                is_known = isinstance(error, Unavailable | Refusal)
                log.error("The message of game or round %s has to wait. %s", key, error, exc_info=not is_known)
                self._stall(key, state, self._hall.now() + RETRY_AFTER)
        state.end_pass(changes, is_live)
        if is_live or state.must_look or state.is_stale or key in self._timers:
            self._wake(key)
        else:
            self._states.let_go(key)

    async def _make_pass(self, key: int, state: State) -> bool:
        """Take the first step that is needed, and say whether this process may have more to do for the subject."""
        changes = state.changes
        snapshot = await self._look(key)
        if state.seen:
            await self._adopt(key, state, snapshot)
            return _again(state)
        if state.has_moved_on(changes):
            return _again(state)

        if not state.shows(snapshot) or state.must_move(self._hall.now()):
            state.is_stale = True
        is_retried = state.is_stale and await self._try_to_show(key, state, snapshot)
        if state.has_moved_on(changes):
            return _again(state)
        is_shown = not state.is_stale
        if is_shown or not (snapshot.is_live or key in self._timers or state.must_look):
            state.is_stale = False
            await outbox.clear_endings(self._hall.database, key, snapshot.endings)

        pings = await self._pinger.stored(key, state.heard)
        may_be_deleted = snapshot.is_live and snapshot.where.home is Home.SERVER and not state.has_been_drawn
        if may_be_deleted and any(ping.is_owed for ping in pings):
            state.is_stale = True  # A ping must not link to a board that went while the bot was down.
            return _again(state)
        if any(ping.over_at is None for ping in pings):
            snapshot = await self._look(key)  # The first look may be older than a ping, and would take it for untrue.
            if state.has_moved_on(changes):
                return _again(state)
        await self._match_pings(key, state, snapshot, pings, is_shown, may_send=not is_retried)

        await snapshot.display.after_pass(snapshot, is_shown)
        if state.move_to is not None and is_shown:
            self._timers.hasten(key, state.moved_at + MOVES_ONCE_IN)
        state.count_failures()
        return snapshot.is_live and self._hall.shards.holds(snapshot.where.shard_key)

    async def _adopt(self, key: int, state: State, snapshot: Snapshot[Any]) -> None:
        """Store the newest copy. The others are noted first, so that no failure can leave one behind."""
        seen = state.seen
        stored = [MessageRef(snapshot.where.channel_id, snapshot.message_id)] if snapshot.message_id else []
        *others, newest = sorted({*seen, *stored}, key=lambda copy: copy.message_id)
        await outbox.add(self._hall.database, [Ping.stale_copy(key, *copy, self._hall.now()) for copy in others])
        if newest not in stored:
            await snapshot.display.adopt(snapshot, newest)
            state.adopt(newest, snapshot.message_id, self._hall.now())
        state.seen = state.seen[len(seen) :]

    async def _try_to_show(self, key: int, state: State, snapshot: Snapshot[Any]) -> bool:
        """Show the message, and say whether that failed in a way that will soon be tried again."""
        try:
            with self._attempt(key, state) as landed:
                if (message_id := await self._show(key, state, snapshot)) is not None:
                    landed(snapshot, message_id)
        except FAILURES as error:
            channel_id = (snapshot.anew_at or snapshot.where).channel_id
            ends_at = math.inf if snapshot.is_live else snapshot.ended_at + TRIED_FOR
            await self._after_failure(key, snapshot, error, channel_id, ends_at)
            return is_temporary(error)
        return False

    async def _show(self, key: int, state: State, snapshot: Snapshot[Any]) -> int | None:
        """Edit or post the message, and give the copy that shows it: 0 if it needs none, or None if it has to wait."""
        now = self._hall.now()
        moving_to = state.take_move(snapshot, now)
        anew_at = snapshot.anew_at
        if snapshot.message_id is None:
            return await self._send(key, snapshot, anew_at) if anew_at else 0
        if moving_to is not None:
            with suppress(*FAILURES):  # One that cannot move is still worth editing where it is.
                return await self._send(key, snapshot, moving_to)
        try:
            await self._routes.to(snapshot.where).edit(snapshot.message_id, await snapshot.display.draw(snapshot))
        except FAILURES as error:
            return await self._post_instead(key, state, snapshot, error)
        return snapshot.message_id

    async def _post_instead(self, key: int, state: State, snapshot: Snapshot[Any], error: Exception) -> int | None:
        """Post a copy after an edit has failed, if that is any help and is worth it. Otherwise as `_show`."""
        code = code_of(error)
        anew_at = snapshot.anew_at
        if code == Code.UNKNOWN_MESSAGE:
            if snapshot.may_repost and state.reposts > MOST_REPOSTS:
                raise error
            return await self._send(key, snapshot, snapshot.where) if snapshot.may_repost else snapshot.message_id
        has_another_channel = anew_at is not None and anew_at.channel_id != snapshot.where.channel_id
        may_help = isinstance(error, NoRoute) or code in _UNEDITABLE or (code in _SHUT and has_another_channel)
        if not may_help:
            raise error
        would_reopen_thread_for_nothing = code == Code.THREAD_ARCHIVED and not state.changes and not snapshot.endings
        if anew_at is None or would_reopen_thread_for_nothing:
            return snapshot.message_id
        next_copy_at = state.posted_at + snapshot.display.copied_once_in
        if self._hall.now() < next_copy_at:
            self._stall(key, state, next_copy_at)
            return None
        return await self._send(key, snapshot, anew_at)

    async def _send(self, key: int, snapshot: Snapshot[Any], where: Where) -> int:
        has_been_seen = snapshot.message_id is not None
        screen = replace(await snapshot.display.draw(snapshot), is_silent=has_been_seen)
        message_id = await self._routes.to(where).send(screen)
        self.note_copy(key, MessageRef(where.channel_id, message_id))
        return message_id

    async def _match_pings(
        self, key: int, state: State, snapshot: Snapshot[Any], pings: list[Ping], is_shown: bool, may_send: bool
    ) -> None:
        for ping in pings:
            try:
                if not await self._pinger.match(snapshot, ping, state.heard, is_shown, may_send):
                    self._timers.hasten(key, ping.expires_at)
            except Removed:  # Its row stays, for a return.
                state.is_stalled = True
            except FAILURES as error:
                is_gone = code_of(error) == Code.UNKNOWN_MESSAGE
                if is_gone or not await self._after_failure(key, snapshot, error, ping.channel_id, ping.expires_at):
                    await self._pinger.give_up(ping)

    async def _after_failure(
        self, key: int, snapshot: Snapshot[Any], error: Exception, channel_id: int, ends_at: float
    ) -> bool:
        """Arrange another try of a request, until `ends_at` at most, and say whether there will be one."""
        state = self._states[key]
        now = self._hall.now()
        code = code_of(error)
        state.is_stalled = True
        if code == Code.FILTERED and not snapshot.is_nameless:
            state.is_nameless = True
            return _again(state)
        if code == Code.UNKNOWN_MESSAGE:
            log.warning("%s %s keeps being deleted. `/bowl board` brings it back.", snapshot.display.name, key)
            return False
        log.warning("%s %s: its channel refused a message: %s", snapshot.display.name, key, cause_of(error))
        if code == Code.UNKNOWN_CHANNEL:
            await snapshot.display.lose(snapshot)
        elif isinstance(error, NoRoute) and now < ends_at:
            state.has_missed = True
            self._states.note_channel(key, channel_id)
            self._stall(key, state, ends_at)
            return True
        elif (is_temporary(error) or code in _LOCKED) and now < ends_at:
            self._stall(key, state, now + state.retry_delay)
            await self._hall.gate.check(snapshot.where)  # If players are shut out too, the clocks have to know.
            return True
        return False

    def _stall(self, key: int, state: State, until: float) -> None:
        state.is_stalled = True
        if until < math.inf:
            self._timers.hasten(key, until)

    async def _look(self, key: int) -> Snapshot[Any]:
        """Read what is saved of a subject. The first time, each display is asked whether it is one of theirs."""
        state = self._states[key]
        for display in [state.display] if state.display else self._displays:
            if (snapshot := await display.look(key)) is not None:
                return self._note_look(key, snapshot)
        if state.remains is None:
            raise Gone(Reason.GAME_OVER)
        return state.remains

    def _note_look(self, key: int, snapshot: Snapshot[S]) -> Snapshot[S]:
        state = self._states[key]
        state.note_stored(snapshot.display, snapshot.where, snapshot.message_id)
        self._states.note_channel(key, snapshot.where.channel_id)
        return replace(snapshot, is_nameless=True) if state.is_nameless else snapshot


def _again(state: State) -> bool:
    """Ask for another pass at once."""
    state.must_look = True
    return True
