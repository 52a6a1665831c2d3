"""What the keeper remembers of each subject. None of it is saved."""

import asyncio
import math
from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any

from bot.delivery.display import Display, MessageRef, Snapshot
from bot.delivery.pings import Heard
from bot.model.where import Where

BURIED_UNDER = 8
MOST_REPOSTS = 3
"""Of a message that something keeps deleting, until a player acts."""
MOVES_ONCE_IN = 5 * 60
"""To another channel."""
RETRY_DELAYS = (1, 10, *[30] * 20, 600)


@dataclass(slots=True)
class State:
    display: Display[Any] | None = field(default=None, repr=False)
    """None until the subject has been looked up."""
    guild_id: int = 0
    channels: tuple[int, ...] = ()
    remains: Snapshot[Any] | None = None
    """Of a subject that a deletion has removed."""

    # What there is to do.
    changes: int = 0
    is_stale: bool = False
    """What is on the screen may not be what is saved."""
    must_look: bool = False
    """The task has to make another pass."""
    is_stalled: bool = False
    """The last pass left something undone, which waits for its timer or for something to happen."""
    move_to: Where | None = None

    # Who is at it.
    task: asyncio.Task[None] | None = field(default=None, repr=False)
    answers: int = 0

    # Its messages.
    known: MessageRef | None = None
    former_id: int | None = None
    seen: tuple[MessageRef, ...] = ()
    heard: Heard = field(default_factory=dict)
    shown_on: int | None = None
    """The copy that was last drawn on, or 0 for none."""
    shown_endings: tuple[int, ...] = ()
    below: int = 0
    """Messages under it."""
    drawn_at: float = -math.inf
    posted_at: float = -math.inf
    moved_at: float = -math.inf

    # Its troubles.
    reposts: int = 0
    """Deletions of its message since a player last acted."""
    failures: int = 0
    """In a row."""
    has_missed: bool = False
    """The channel has refused something, and no player has been told."""
    is_nameless: bool = False
    """The server's word filter has refused a name in it."""

    # Questions, which change nothing.

    @property
    def has_work(self) -> bool:
        return self.must_look or (self.is_stale and not self.is_stalled)

    @property
    def has_been_drawn(self) -> bool:
        """Say whether this process has drawn it. If not, anything may have become of it while the bot was down."""
        return self.drawn_at > -math.inf

    @property
    def retry_delay(self) -> float:
        return RETRY_DELAYS[min(self.failures, len(RETRY_DELAYS) - 1)]

    def has_moved_on(self, changes: int) -> bool:
        """Say whether a look that was taken after so many changes is out of date, or soon will be."""
        return self.changes != changes or self.answers > 0 or bool(self.seen)

    def shows(self, snapshot: Snapshot[Any]) -> bool:
        return self.shown_on == (snapshot.message_id or 0) and set(snapshot.endings) <= set(self.shown_endings)

    def has_copy_among(self, message_ids: Container[int]) -> bool:
        return any(copy and copy.message_id in message_ids for copy in (self.known, *self.seen))

    def is_buried(self, now: float) -> bool:
        return (
            self.display is not None
            and self.below >= BURIED_UNDER
            and now >= self.posted_at + self.display.moves_once_in
        )

    def must_move(self, now: float) -> bool:
        return self.move_to is not None and now >= self.moved_at + MOVES_ONCE_IN

    # Events.

    def note_stored(self, display: Display[Any] | None, where: Where, message_id: int | None) -> None:
        self.display = display or self.display
        self.guild_id = where.guild_id
        if message_id is not None and (self.known is None or message_id > self.known.message_id):
            self.known = MessageRef(where.channel_id, message_id)
        if self.shown_on is None:
            self.shown_on = message_id or 0

    def note_change(self, remains: Snapshot[Any] | None) -> None:
        self.changes += 1
        self.is_stale = True
        self.remains = remains or self.remains
        self._retry_if_stalled()

    def _retry_if_stalled(self) -> None:
        if self.is_stalled:
            self.must_look = True

    # An answer that carries the message.

    def begin_answer(self) -> None:
        self.answers += 1
        self.reposts = 0

    def end_answer(self) -> None:
        self.answers -= 1
        self._retry_if_stalled()

    # An attempt to show it, by an answer or by the task.

    def note_shown(self, snapshot: Snapshot[Any], message_id: int) -> None:
        self.shown_on = message_id
        self.shown_endings = snapshot.endings

    def end_attempt(self, shown_after: int | None, now: float) -> None:
        """Record an attempt that showed so many changes. After another, nothing says which Discord applied last."""
        self.drawn_at = now
        has_failed_or_been_overtaken = shown_after != self.changes
        if has_failed_or_been_overtaken:
            self.is_stale = True

    # A pass of the task.

    def begin_pass(self) -> None:
        self.must_look = False
        self.is_stalled = False

    def count_failures(self) -> None:
        self.failures = self.failures + 1 if self.is_stalled else 0

    def end_pass(self, changes: int, is_live: bool) -> None:
        self.task = None
        has_changed_meanwhile = self.changes != changes
        is_ending_under_an_answer = self.answers > 0 and not is_live
        if has_changed_meanwhile or is_ending_under_an_answer:
            self.must_look = True

    def abandon_pass(self) -> None:
        if self.task is not None:
            self.task.cancel()
            self.task = None
            self.must_look = True

    def adopt(self, copy: MessageRef, former_id: int | None, now: float) -> None:
        self.known = copy
        self.former_id = former_id
        self.below = 0
        self.posted_at = now

    def take_move(self, snapshot: Snapshot[Any], now: float) -> Where | None:
        """Say where it moves to now, if anywhere. That is tried once."""
        if self.must_move(now):
            where = self.move_to
            self.move_to = None
            self.moved_at = now
        else:
            where = snapshot.where if snapshot.may_move and self.is_buried(now) else None
        if where is not None:
            self.below = 0
        return where

    # Trouble.

    def take_missed(self) -> bool:
        has_missed = self.has_missed
        self.has_missed = False
        return has_missed


class States(dict[int, State]):
    """By subject, and by channel."""

    def __init__(self) -> None:
        self._keys_in: dict[int, set[int]] = {}

    def __missing__(self, key: int) -> State:
        return self.setdefault(key, State())

    def in_channel(self, channel_id: int) -> list[tuple[int, State]]:
        """List the subjects that have something in a channel, or are waiting to."""
        return [(key, self[key]) for key in self._keys_in.get(channel_id, ())]

    def note_channel(self, key: int, channel_id: int) -> None:
        if channel_id not in self[key].channels:
            self[key].channels += (channel_id,)
            self._keys_in.setdefault(channel_id, set()).add(key)

    def let_go(self, key: int) -> None:
        for channel_id in self.pop(key).channels:
            self._keys_in[channel_id].remove(key)
            if not self._keys_in[channel_id]:
                del self._keys_in[channel_id]
