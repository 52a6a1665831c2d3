"""The lines of an export, which docs/backup.md describes. An earlier format may lack a field with a default."""

from datetime import date
from typing import Annotated

from msgspec import Meta, Struct, field

from bot import __version__
from bot.games import GAMES
from bot.games.game import Frame, Move
from bot.model.modes import Mode
from bot.model.table import DAY, MAX_SEATS, Closure, Level, Panel, Presence, Status
from bot.model.where import Home

FORMAT = 6

# A description completes "it must be", for a host whose file has something else. Ids are text, since many JSON readers
# round numbers this large.
Id = Annotated[str, Meta(pattern=r"^[0-9]{1,19}\Z", description="digits in quotes")]
Time = Annotated[float, Meta(ge=0, le=2**35, description=f"a number from 0 to {2**35}")]
Length = Annotated[int, Meta(ge=0, le=DAY, description=f"a whole number from 0 to {DAY}")]
Count = Annotated[int, Meta(ge=0, le=2**30, description=f"a whole number from 0 to {2**30}")]
Points = Annotated[float, Meta(ge=0, le=1000, description="a number from 0 to 1000")]
Seed = Annotated[str, Meta(pattern=r"^[0-9a-fA-F]{64}\Z", description="64 hex digits")]
Digests = Annotated[str, Meta(pattern=r"^[0-9a-f ]*\Z", description="hex digits")]
Name = Annotated[
    str, Meta(pattern=r"^[^\x00-\x1f\ud800-\udfff]{0,32}\Z", description="plain text of 32 characters at most")
]
Language = Annotated[str, Meta(pattern=r"^[a-zA-Z-]{2,12}\Z", description="a language code")]
Zone = Annotated[str, Meta(max_length=64, description="a name such as Europe/Oslo")]
Day = Annotated[date, Meta(description="a date such as 2026-01-31")]
GameKind = Annotated[str, Meta(pattern=rf"^({'|'.join(GAMES)})\Z", description=f"one of {', '.join(GAMES)}")]
Moves = Annotated[
    list[tuple[int, Move, tuple[int, ...], bool]],
    Meta(description='a list of moves such as [0, "roll", [5, 3], false]'),
]


class BadLine(ValueError):
    """Says what is wrong with a line."""


class Line(Struct, kw_only=True, tag=lambda name: name.removesuffix("Line").lower()):
    format: int = FORMAT


class StartLine(Line, kw_only=True):
    version: str = __version__


class EndLine(Line, kw_only=True):
    lines: Count


class DeletionLine(Line, kw_only=True):
    digest: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z", description="32 hex digits")]
    deleted_at: Time


class ServerLine(Line, kw_only=True):
    guild_id: Id
    home: Home = Home.SERVER
    language: Language | None = None
    turn_time: Length
    extra_throw: bool
    time_zone: Zone = "UTC"
    left_at: Time | None = None
    greeted_at: Time | None = None
    application_id: Id | None = None
    owner_id: Id | None = None
    owned_since: Time | None = None


class UnclaimedLine(Line, kw_only=True):
    guild_id: Id
    counts_as: Annotated[str, Meta(pattern=r"^\w{1,20}\Z", description="a game's kind, or daily")]
    month: Day
    wins: Count


class RoundLine(Line, kw_only=True):
    id: Id
    mode: Mode
    guild_id: Id
    channel_id: Id
    home: Home = Home.SERVER
    language: Language
    extra_throw: bool
    opened_at: Time
    ends_at: Time
    is_settled: bool = field(name="settled")
    host_id: Id | None = None
    host_name: Name = ""
    minutes: Length | None = None
    is_stopped: bool = field(name="stopped", default=False)
    board_id: Id | None = None
    pinged_in: Id | None = None
    is_told: bool = field(name="told", default=False)
    day: Day | None = None
    seed: Seed | None = None


class Recorded(Struct):
    counts_as: str
    ranked: bool
    won: bool
    reset: bool


class Player(Struct, kw_only=True):
    user_id: Id | None = None
    name: Name
    computer: Level | None = None
    guest_of: Id | None = None
    presence: Presence = Presence.HERE
    notice_id: Id | None = None
    is_withheld: bool = field(name="withheld", default=False)
    frames: Annotated[list[Frame], Meta(description="what the moves give")]
    total: int
    winner: bool
    forfeited: bool
    points_lost: Points | None = None
    result: Recorded | None = None


class GameLine(Line, kw_only=True):
    id: Id
    guild_id: Id
    channel_id: Id
    home: Home = Home.SERVER
    mode: Mode = Mode.TABLE
    round_id: Id | None = None
    seed: Seed
    kind: GameKind
    extra_throw: bool
    turn_time: Length
    language: Language
    status: Status
    closure: Closure | None = None
    revision: Count
    opened_at: Time
    moved_at: Time
    closes_at: Time | None = None
    shared_at: Time | None = None
    played_at: Time | None = None
    has_waited: bool = False
    last_call_at: Time | None = None
    no_shows_can_win: bool = False
    up_since: Time | None = None
    turn_began: Time | None = None
    deadline: Time | None = None
    has_had_grace: bool = False
    is_unshown: bool = field(name="unshown", default=False)
    reminded: bool
    warned: bool = False
    ping_due: bool = False
    hinted: bool
    panel: Panel | None = None
    barred: Digests = ""
    rematch_of: Id | None = None
    calls_back: bool = False
    board_id: Id | None = None
    reminder_id: Id | None = None
    players: Annotated[list[Player], Meta(max_length=MAX_SEATS, description=f"a list of {MAX_SEATS} players at most")]
    moves: Moves | None = None


LINES: dict[str, type[Line]] = {
    "start": StartLine,
    "end": EndLine,
    "deletion": DeletionLine,
    "server": ServerLine,
    "unclaimed": UnclaimedLine,
    "round": RoundLine,
    "game": GameLine,
}
