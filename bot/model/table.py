"""A table: one game with its seats, options and clock, from the lobby to the end. All that is saved of it."""

import math
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from bot.games import DEFAULT_GAME, GAMES
from bot.games.dice import seeded
from bot.games.game import Game, Move
from bot.games.moves import Entry, replay
from bot.model import modes
from bot.model.modes import Mode
from bot.model.where import Home, Where

MAX_SEATS = 6
DAY = 24 * 60 * 60
NO_CLOCK = 0
TURN_TIMES = (60, 180, 600, DAY, NO_CLOCK)
_REMINDS_WITHIN = 60
_WARNS_FROM = 600
"""A clock this long pings again when a quarter is left."""
_SHOW_UP_WITHIN = 3
"""Frames. Otherwise someone could look in at the end, and claim the game only if the bot had bowled it well."""
CLOSE_AFTER = DAY
EX_PLAYER = 0
"""In place of a guest's owner, who has deleted their data."""
CLOSE_SLOW_AFTER = 7 * DAY


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CLOSED = "closed"


class Closure(StrEnum):
    """Why a table was closed without a result."""

    STOPPED = "stopped"
    DESERTED = "deserted"
    IDLE = "idle"
    UNREACHABLE = "unreachable"
    DAMAGED = "damaged"


class Level(StrEnum):
    BEGINNER = "beginner"
    REGULAR = "regular"
    CHAMPION = "champion"


class Presence(StrEnum):
    """The bot plays what is left for anyone who is not here and has not forfeited."""

    HERE = "here"
    AWAY = "away"
    LEFT = "left"
    KICKED = "kicked"


class Panel(StrEnum):
    """What has been asked for on the board, and stays there until it is used."""

    HINT = "hint"
    LEVELS = "levels"


class Seat(NamedTuple):
    """A person, a computer, a guest, or with none of their fields, someone whose data has been deleted."""

    user_id: int | None = None
    name: str = ""
    computer: Level | None = None
    guest_of: int | None = None
    presence: Presence = Presence.HERE
    is_taken_over: bool = False
    """They are away without having asked for it."""
    is_withheld: bool = False
    """A guest who is not offered again, since a moderator has dealt with their owner's guests."""

    @property
    def owner(self) -> int | None:
        """Say who presses for this seat."""
        return self.guest_of if self.user_id is None else self.user_id

    @property
    def is_person(self) -> bool:
        return self.computer is None and self.guest_of is None

    @property
    def has_gone(self) -> bool:
        return self.presence in (Presence.LEFT, Presence.KICKED)


class Options(NamedTuple):
    kind: str = DEFAULT_GAME
    extra_throw: bool = False
    turn_time: int = 180
    language: str = "en"

    @property
    def rules(self) -> type[Game]:
        return GAMES[self.kind]


class Table(NamedTuple):
    """Times are Unix seconds."""

    id: int
    guild_id: int
    channel_id: int
    seed: bytes
    options: Options
    seats: tuple[Seat, ...]
    opened_at: float
    moved_at: float
    status: Status = Status.LOBBY
    closure: Closure | None = None
    revision: int = 0
    """Counts saves. A save goes through only if the stored table is the one that it started from."""
    game: Game | None = None
    log: tuple[Entry, ...] = ()
    turn_began: float | None = None
    deadline: float | None = None
    reminded: bool = False
    """Whoever the table waits for has been pinged, or is about to be."""
    hinted: bool = False
    rematch_of: int | None = None
    board_id: int | None = None
    mode: Mode = Mode.TABLE
    home: Home = Home.SERVER
    round_id: int | None = None
    closes_at: float | None = None
    """When a card's time is up."""
    warned: bool = False
    """What it waits for has had its last ping. A turn can have two, and a lobby has one."""
    panel: Panel | None = None
    barred: tuple[str, ...] = ()
    """Those who have no seat and may not get one, as digests so that no id is kept.

    They were kicked, or have used this card's one try and then deleted their data.
    """
    up_since: float | None = None
    """When this turn came up. Unlike `turn_began`, it stays when the clock is stopped or started."""
    shared_at: float | None = None
    """When a daily card was shared."""
    played_at: float | None = None
    """When a person last began the game or made a move in it."""
    has_waited: bool = False
    """Some turn has stood long enough for a reminder."""
    last_call_at: float | None = None
    """When a slow table was last given one more day. A move since then calls that off."""
    calls_back: bool = False
    """It is a rematch that pings those of the last game who have not come."""
    no_shows_can_win: bool = False
    """It ended before that rule was changed, and keeps its winners."""
    has_had_grace: bool = False
    """This day-long turn has been given a quarter of its clock after an outage."""
    is_unshown: bool = False
    """Its newest board is not known to have reached its players."""

    def replayed(self, log: Iterable[Entry]) -> "Table":
        """Give this table with its game begun and these moves made."""
        game = self.options.rules.new(len(self.seats), self.options.extra_throw)
        steps = list(replay(game, log, seeded(self.seed)))
        return self._replace(
            game=steps[-1][0] if steps else game,
            log=tuple(entry for _, entry in steps),
            mode=Mode.SOLO if self.mode is Mode.TABLE and self.has_one_person else self.mode,
        )

    @property
    def where(self) -> Where:
        return Where(self.guild_id, self.channel_id, self.home)

    @property
    def slot(self) -> str | None:
        """Name the slot that it holds. A card keeps its slot when it is over, since there is only one try."""
        if self.mode.is_card:
            holder = self.seats[0].user_id or next(iter(self.barred), None)
            return None if holder is None else modes.card_slot(self.round_id, holder)
        if not self.is_open:
            return None
        if self.mode.is_private:
            return modes.private_slot(self.channel_id, self.seats[0].user_id)
        return modes.channel_slot(self.channel_id)

    @property
    def begun(self) -> bool:
        return self.game is not None

    @property
    def card_total(self) -> int | None:
        """Give a card's total. It is stored, with its frames, so that a round is ranked without any replay."""
        return self.game.total(0) if self.game and self.round_id is not None else None

    @property
    def card_frames(self) -> int | None:
        return len(self.game.sides[0].frames) if self.game and self.round_id is not None else None

    @property
    def is_open(self) -> bool:
        return self.status in (Status.LOBBY, Status.PLAYING)

    @property
    def step(self) -> int:
        """Count moves made, or in a lobby, computers added. A button carries this, so that two presses count once."""
        return len(self.log) if self.game else sum(level is not None for level in self.levels)

    @property
    def up(self) -> int | None:
        return self.game.up if self.game and self.is_open else None

    # Who sits here.

    @property
    def levels(self) -> tuple[Level | None, ...]:
        return tuple(seat.computer for seat in self.seats)

    @property
    def people(self) -> list[int]:
        """List the seats of the people who have not left. Guests are not among them."""
        return [
            number
            for number, seat in enumerate(self.seats)
            if seat.is_person and not seat.has_gone and not (self.game and self.game.sides[number].forfeited)
        ]

    @property
    def present(self) -> list[int]:
        """List the seats of the people who have not left and are not away."""
        return [number for number in self.people if self.seats[number].presence is Presence.HERE]

    @property
    def host(self) -> int | None:
        return next(iter(self.people), None)

    @property
    def waits_for(self) -> int | None:
        """Give the account that presses next. In a lobby that is the host, once someone has joined."""
        seat = self.host if self.status is Status.LOBBY and len(self.people) > 1 else self.up
        return None if seat is None else self.seats[seat].owner

    @property
    def guest_count(self) -> int:
        return sum(seat.guest_of is not None for seat in self.seats)

    @property
    def has_one_person(self) -> bool:
        """Say whether all seats but one are computers. Leaving a game does not change this."""
        return self.levels.count(None) == 1

    @property
    def has_company(self) -> bool:
        """Say whether two or more accounts have a seat, or had one when the game began."""
        return sum(seat.is_person for seat in self.seats) > 1

    @property
    def takes_latecomers(self) -> bool:
        """Say whether a seat can still go in before the computers', as it can while someone has frame 1 to bowl."""
        if self.game is None or self.up is None or self.game.sides[self.up].frames:
            return False
        is_shared = self.mode is Mode.TABLE and len(self.people) > 1
        return is_shared and self.game.has_choices and len(self.seats) < MAX_SEATS

    def seat_of(self, user_id: int) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat.user_id == user_id), None)

    def seats_of(self, user_id: int) -> list[int]:
        """List a person's own seat and their guests'."""
        return [number for number, seat in enumerate(self.seats) if seat.owner == user_id]

    # What counts.

    @property
    def offers_hints(self) -> bool:
        return self.mode in (Mode.SOLO, Mode.PRIVATE) and self.options.rules.has_choices

    @property
    def contenders(self) -> set[int]:
        """Give the seats of the people whose game this is. Where there are choices, that takes an early move."""
        if self.game is None:
            return set()
        seats = set() if self.game.has_choices else set(self.game.seats)
        played = Counter[int]()
        for entry in self.log:
            if not entry.by_clock and entry.move is not Move.FORFEIT and played[entry.seat] < _SHOW_UP_WITHIN:
                seats.add(entry.seat)
            played[entry.seat] += entry.ends_turn
        return {seat for seat in seats if self.seats[seat].is_person}

    def may_show_up(self, seat: int) -> bool:
        """Say whether a person who is no contender yet would become one by moving."""
        side = self.game.sides[seat] if self.game else None
        is_early = side is not None and len(side.frames) < _SHOW_UP_WITHIN and not side.forfeited
        return is_early and self.is_open and self.seats[seat].is_person and seat not in self.contenders

    @property
    def no_shows(self) -> set[int]:
        """Give the seats that cannot win: people who did not show up in time, and guests for whom nobody ever moved."""
        if self.game is None or not self.game.has_choices or self.no_shows_can_win:
            return set()
        moved = {entry.seat for entry in self.log if not entry.by_clock and entry.move is not Move.FORFEIT}
        playing = self.contenders
        absent = set()
        for number, (seat, side) in enumerate(zip(self.seats, self.game.sides, strict=True)):
            if seat.is_person and number not in playing:
                is_absent = len(side.frames) >= _SHOW_UP_WITHIN
            else:
                is_absent = number not in moved and self.game.up is None
            if is_absent and not side.forfeited:
                absent.add(number)
        return absent

    @property
    def places(self) -> list[int]:
        """List each seat's place. Equals share one. No-shows come after the others, and forfeits last."""
        assert self.game is not None
        absent = self.no_shows
        order = [(side.forfeited, seat in absent, -self.game.total(seat)) for seat, side in enumerate(self.game.sides)]
        return [1 + sum(other < each for other in order) for each in order]

    @property
    def winners(self) -> list[int]:
        if self.status is not Status.FINISHED or self.game is None:
            return []
        return [seat for seat, place in enumerate(self.places) if place == 1]

    @property
    def helped(self) -> set[int]:
        """Give the seats for which the bot has made a move."""
        return {entry.seat for entry in self.log if entry.by_clock}

    @property
    def is_ranked(self) -> bool:
        return self.mode is Mode.TABLE and len(self.contenders) >= 2

    @property
    def must_be_recorded(self) -> bool:
        """Say whether the bot finishes the game if its players do not."""
        return self.is_ranked or (self.mode.is_card and bool(self.contenders))

    @property
    def is_days_result(self) -> bool:
        """Say whether it is a daily card that its player finished. Only those are ranked for their day."""
        return self.mode is Mode.DAILY and self.status is Status.FINISHED and not self.helped

    # The clock.

    @property
    def is_timed(self) -> bool:
        return self.mode is Mode.TABLE and self.options.turn_time != NO_CLOCK and len(self.present) > 1

    @property
    def silent_since(self) -> float:
        """Say when the player who is up last moved, or came up."""
        return max(self.up_since or self.moved_at, self.played_at or 0)

    @property
    def is_slow(self) -> bool:
        """Say whether it is meant to take days. A lobby is, once people have gathered in it."""
        is_on = self.status is Status.PLAYING or (self.status is Status.LOBBY and len(self.people) > 1)
        return is_on and self.options.turn_time in (DAY, NO_CLOCK)

    @property
    def is_kept(self) -> bool:
        """Say whether it is a slow table that two or more accounts share, which nobody's new game ends."""
        return self.is_slow and len(self.people) > 1

    @property
    def remind_at(self) -> float | None:
        if self.up is None or self.warned or self.is_on_last_day:
            return None
        is_awaited = len(self.people) > 1 or (self.is_slow and self.has_company)
        if self.deadline is None and (self.is_timed or not is_awaited):  # Its clock is stopped, or nobody waits.
            return None
        if self.reminded:
            return self.warn_at
        quiet = min(self.options.turn_time / 2 or _REMINDS_WITHIN, _REMINDS_WITHIN)
        return min(self.moved_at + quiet, self.warn_at or self.ends_at)

    @property
    def warn_at(self) -> float | None:
        if self.deadline is None or self.options.turn_time < _WARNS_FROM:
            return None
        return self.deadline - self.options.turn_time / 4

    @property
    def ends_at(self) -> float:
        """Say when the turn runs out, or with no clock running, the table."""
        if self.deadline is not None:
            return self.deadline
        if self.closes_at is not None and self.mode is Mode.DAILY:  # A party ends all of its cards at once.
            return self.closes_at
        if self.last_call_at is not None and self.is_on_last_day:
            return self.last_call_at + DAY
        return self.moved_at + (CLOSE_SLOW_AFTER if self.is_slow else CLOSE_AFTER)

    @property
    def last_call_due(self) -> float:
        """Say when a slow table with no clock running begins its last day. It never closes without one."""
        has_one = self.is_slow and self.deadline is None and self.closes_at is None and not self.is_on_last_day
        return self.moved_at + CLOSE_SLOW_AFTER - DAY if has_one else math.inf

    @property
    def is_on_last_day(self) -> bool:
        return self.last_call_at is not None and self.last_call_at > self.moved_at

    @property
    def due_at(self) -> float | None:
        """Say when the clock next has something to do here."""
        return min(self.ends_at, self.last_call_due, self.remind_at or math.inf) if self.is_open else None

    def misses(self, seat: int) -> int:
        """Count the turns that the clock has finished for this seat since its player last moved."""
        missed = 0
        for entry in reversed(self.log):
            if entry.seat == seat:
                if not entry.by_clock:
                    break
                missed += entry.ends_turn
        return missed
