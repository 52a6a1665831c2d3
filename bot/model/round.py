"""A round: many one-person games, called cards, that are ranked together. A party is one, and so is a day."""

from typing import NamedTuple

from bot.model.modes import Mode
from bot.model.results import BestGames
from bot.model.table import Status, Table
from bot.model.where import Home, Where

PARTY_MINUTES = (5, 10, 30, 60)
USUAL_MINUTES = 10
MAX_CARDS = 100
"""In a party."""
ENDS_AFTER_QUIET = 2 * 60
LAST_HOUR = 60 * 60
"""How long a daily card may go on after midnight."""


class Round(NamedTuple):
    id: int
    mode: Mode
    guild_id: int
    channel_id: int
    home: Home
    language: str
    extra_throw: bool
    opened_at: float
    ends_at: float
    """After this nobody can enter."""
    is_settled: bool = False
    """Its cards have been ranked."""
    host_id: int | None = None
    board_id: int | None = None
    """A party's standings, or a day's board. That is in `channel_id`."""
    day: int | None = None
    """The daily game's date, as `date.toordinal` gives it."""
    seed: bytes | None = None
    """Only carried through export and import: the dice of a day on which everyone had the same."""
    minutes: int | None = None
    """What a party's host asked for: 0 if they named none, so that it may end early. None for a day."""
    host_name: str = ""
    is_stopped: bool = False
    """A moderator has ended the party, and it counts for nobody."""
    pinged_in: int | None = None
    """Only carried through export and import: a copy of a day's board that mentions the last winners."""
    has_come_in: bool = False
    """By import, restore or upgrade, and no bot has seen it under way since. If it ends so, it gets no last word."""
    is_told: bool = False
    """Its last word has been sent."""

    @property
    def where(self) -> Where:
        return Where(self.guild_id, self.channel_id, self.home)

    @property
    def closes_at(self) -> float:
        """Say when its cards can no longer be played."""
        return self.ends_at + (LAST_HOUR if self.mode is Mode.DAILY else 0)

    @property
    def slot(self) -> str | None:
        if self.mode is Mode.DAILY:
            return f"daily:{self.guild_id}:{self.day}"
        return None if self.is_settled else party_slot(self.channel_id)


def party_slot(channel_id: int) -> str:
    return f"party:{channel_id}"


class Entrant(NamedTuple):
    """A card in the standings."""

    card_id: int
    user_id: int | None
    """None if they have deleted their data. As at a table, their dice stay, so that the others' results are true."""
    name: str
    total: int
    frames: int
    status: Status
    has_moved: bool = True
    by_bot: bool = False
    """The bot finished it."""
    won: bool = False
    """As its settled round has recorded."""
    moved_at: float = 0
    shared_at: float | None = None
    channel_id: int = 0
    """Where it was dealt. For a daily card that is over, where it was finished."""
    is_flawless: bool = False
    """Its player made every move, and no mistake."""


class Leader(NamedTuple):
    user_id: int
    name: str
    wins: int


class Race(NamedTuple):
    """A month's race for days won, as of one of its days."""

    day: int
    leaders: list[Leader]
    """Best first. Once the month is over, only its winners."""
    is_over: bool
    more: int = 0
    """Winners beyond those."""


class DailyNews(NamedTuple):
    """What a daily card that is over has to tell."""

    card: Table
    day: Round
    streak: int
    finishers: list[Entrant]
    """Best first."""
    best_games: BestGames


class DayBoard(NamedTuple):
    """What the day's public message has to tell."""

    day: Round
    finishers: list[Entrant]
    streaks: dict[int, int]
    """By card, for those who are shown."""
    best_ever: int | None
    """The leader's card, if it was cheered as the best game ever."""
    race: Race | None


def place_of(total: int, entrants: list[Entrant]) -> int:
    """Give a total's place. Equals share one."""
    return 1 + sum(entrant.total > total for entrant in entrants)


def winners_among(entrants: list[Entrant], reset: int) -> list[Entrant]:
    """Pick a round's winners from its finished cards, given best first.

    Winning takes a rival, who may be one of those whose result has since been `reset`.
    """
    return [entrant for entrant in entrants if entrant.total == entrants[0].total] if len(entrants) + reset > 1 else []


def end_of(party: Round, entrants: list[Entrant]) -> float:
    """Say when a party ends, unless someone takes a new card."""
    is_quiet = len(entrants) > 1 and all(entrant.status is Status.FINISHED for entrant in entrants)
    if party.minutes != 0 or not is_quiet:
        return party.ends_at
    return min(party.ends_at, max(entrant.moved_at for entrant in entrants) + ENDS_AFTER_QUIET)
