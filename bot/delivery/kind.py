"""What a kind of shared message tells the keeper: what to draw, the gap between edits, and when it may move."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Generic, NamedTuple, Protocol, TypeVar

from bot.model.modes import Mode
from bot.model.pings import Ping
from bot.model.where import Where
from bot.ui.screen import Screen

S = TypeVar("S")


class Copy(NamedTuple):
    channel_id: int
    message_id: int


class Subject(Protocol):
    @property
    def id(self) -> int: ...

    @property
    def where(self) -> Where: ...

    @property
    def board_id(self) -> int | None: ...


@dataclass(frozen=True)
class Snapshot(Generic[S]):
    """What is true of one message now."""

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
    unshown: tuple[int, ...] = ()
    """The endings in it that the store has noted as yet to be shown."""
    ended_at: float = 0
    is_nameless: bool = False


class Kind(ABC, Generic[S]):
    name: ClassVar[str]
    """For the log, before an id."""
    modes: ClassVar[tuple[Mode, ...]]
    gap: float = 0
    moves_once_in: ClassVar[float] = 0
    """When it is buried."""
    copied_once_in: ClassVar[float] = 0
    """When it cannot be edited."""
    moves_unasked: ClassVar[bool] = False
    """As soon as it is buried, and not just with its next change."""
    timers_per_second: ClassVar[float] = 10

    @abstractmethod
    async def look(self, key: int) -> Snapshot[S]:
        """Raises a Refusal if there is no such thing any more."""

    @abstractmethod
    async def draw(self, snapshot: Snapshot[S]) -> Screen: ...

    @abstractmethod
    async def adopt(self, snapshot: Snapshot[S], copy: Copy) -> None:
        """Stores the newer of this copy and the known one."""

    @abstractmethod
    async def words(self, snapshot: Snapshot[S], ping: Ping) -> Screen | None:
        """None if there is nobody left to tell. An empty screen if it is too early."""

    async def after(self, snapshot: Snapshot[S], is_shown: bool) -> None:
        """At the end of each round."""
        return

    async def lose(self, snapshot: Snapshot[S]) -> None:
        """Its channel is gone for good."""
        return
