"""What the keeper remembers of each subject, by its id and by channel. None of it is saved."""

import asyncio
import math
from dataclasses import dataclass, field
from typing import Generic

from bot.delivery.kind import Copy, S, Snapshot
from bot.delivery.pings import Heard
from bot.model.where import Where


@dataclass(slots=True)
class State(Generic[S]):
    changes: int = 0
    is_stale: bool = False
    must_look: bool = False
    is_stalled: bool = False
    """The last round left something undone, which waits for its timer or for something to happen."""
    answers: int = 0
    """Under way."""
    task: asyncio.Task[None] | None = field(default=None, repr=False)
    known: Copy | None = None
    former_id: int | None = None
    seen: tuple[Copy, ...] = ()
    heard: Heard = field(default_factory=dict)
    shown_on: int | None = None
    """The copy that was last drawn on, or 0 for none."""
    shown_notes: tuple[int, ...] = ()
    guild_id: int = 0
    channels: tuple[int, ...] = ()
    below: int = 0
    """Messages under it."""
    move_to: Where | None = None
    drawn_at: float = -math.inf
    posted_at: float = -math.inf
    moved_at: float = -math.inf
    reposts: int = 0
    failures: int = 0
    """In a row."""
    has_missed: bool = False
    """The channel has refused something, and no player has been told."""
    is_nameless: bool = False
    remains: Snapshot[S] | None = None
    """Of a subject that a deletion has removed."""


class States(dict[int, State[S]]):
    def __init__(self) -> None:
        self._keys_in: dict[int, set[int]] = {}

    def __missing__(self, key: int) -> State[S]:
        return self.setdefault(key, State())

    def in_channel(self, channel_id: int) -> list[tuple[int, State[S]]]:
        """Those that have something there, or are waiting to."""
        return [(key, self[key]) for key in self._keys_in.get(channel_id, ())]

    def note_channel(self, key: int, channel_id: int) -> None:
        if channel_id not in self[key].channels:
            self[key].channels += (channel_id,)
            self._keys_in.setdefault(channel_id, set()).add(key)

    def note_stored(self, key: int, where: Where, message_id: int | None) -> State[S]:
        state = self[key]
        state.guild_id, channel_id, _ = where
        if message_id is not None and (state.known is None or message_id > state.known.message_id):
            state.known = Copy(channel_id, message_id)
        if state.shown_on is None:
            state.shown_on = message_id or 0
        self.note_channel(key, channel_id)
        return state

    def let_go(self, key: int) -> None:
        for channel_id in self.pop(key).channels:
            self._keys_in[channel_id].remove(key)
            if not self._keys_in[channel_id]:
                del self._keys_in[channel_id]
