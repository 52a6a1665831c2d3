"""A display tells the keeper of one sort of shared message: what to draw, how often, and when it may move."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar, Generic, NamedTuple, TypeVar

from bot.model.pings import Ping
from bot.model.where import Where
from bot.store.outbox import Subject
from bot.ui.screen import Screen

S = TypeVar("S")


class MessageRef(NamedTuple):
    channel_id: int
    message_id: int


@dataclass(frozen=True)
class Snapshot(Generic[S]):
    """What is true of one message now."""

    display: "Display[S]" = field(repr=False)
    subject: S
    where: Where
    message_id: int | None
    is_live: bool
    """More changes are to be expected."""
    anew_at: Where | None
    """Where a copy goes if there is none that can be edited. None if it is not worth one."""
    may_repost: bool = True
    """If it has been deleted."""
    may_move: bool = False
    """If it is buried."""
    endings: tuple[int, ...] = ()
    """Those that it shows, and that the outbox still has."""
    ended_at: float = 0
    is_nameless: bool = False
    """The server's word filter has refused a name in it."""


class Display(ABC, Generic[S]):
    name: ClassVar[str]
    """For the log, before an id."""
    gap: float = 0
    """Seconds between edits."""
    moves_once_in: ClassVar[float] = 0
    """When it is buried."""
    copied_once_in: ClassVar[float] = 0
    """When it cannot be edited."""
    moves_unasked: ClassVar[bool] = False
    """As soon as it is buried, and not just with its next change."""
    is_buried_by_games: ClassVar[bool] = False
    """By boards and pings too, though those move or go."""

    @abstractmethod
    async def under_way(self) -> list[tuple[Subject, bool]]:
        """List the subjects that are live as the bot starts, each with whether its message may be out of date."""

    @abstractmethod
    async def look(self, key: int) -> Snapshot[S] | None:
        """Read what is saved of a subject, or give None if it is not one of this display's."""

    @abstractmethod
    async def draw(self, snapshot: Snapshot[S]) -> Screen: ...

    @abstractmethod
    async def adopt(self, snapshot: Snapshot[S], copy: MessageRef) -> None:
        """Store this copy, unless a newer one is stored."""

    @abstractmethod
    async def words(self, snapshot: Snapshot[S], ping: Ping) -> Screen | None:
        """Word a ping. Give None if there is nobody left to tell, and an empty screen if it is too early."""

    async def after_pass(self, snapshot: Snapshot[S], is_shown: bool) -> None:
        """Do whatever waits for the message to be on the screen."""
        return

    async def lose(self, snapshot: Snapshot[S]) -> None:
        """Deal with a channel that is gone for good."""
        return
