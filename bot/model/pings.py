"""A ping is a new message that notifies someone. This says when each of a table's is true.

The save that makes one true stores it as owed, and the save that makes it untrue stores it as over.
"""

import re
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from bot.model.modes import Mode
from bot.model.round import Entrant, Round
from bot.model.table import DAY, Closure, Presence, Status, Table

TRIED_FOR = 3 * DAY
CALLS_BACK_AFTER = 60
UNKNOWN = 0
"""In place of a message's id: it is taken to be sent, and cannot be found."""
TAKEOVER = "takeover"
LAST_WORD = "last word"
LAST_CALL = "last call"
CALL_BACK = "call back"
STALE_COPY = "stale copy"


class Ping(NamedTuple):
    subject_id: int
    """A game or a round."""
    name: str
    since: float
    channel_id: int
    seats: str = ""
    """Whom it is for, as in "0 2", where the name leaves that open."""
    message_id: int | None = None
    """None while it is owed."""
    said: int | None = None
    """A checksum of its text, which shows when that is out of date. None until its first try."""
    over_at: float | None = None
    """When it stopped being true."""

    @classmethod
    def stale_copy(cls, subject_id: int, channel_id: int, message_id: int, now: float) -> "Ping":
        """Stand in for any other message that has to go, such as a board's old copy."""
        return cls(subject_id, f"{STALE_COPY} {message_id}", 0, channel_id, "", message_id, None, now)

    @property
    def stays(self) -> bool:
        """Say whether it is left alone and forgotten once it is sent."""
        return self.name == LAST_WORD

    @property
    def is_owed(self) -> bool:
        return self.message_id is None and self.over_at is None

    @property
    def expires_at(self) -> float:
        return (self.since if self.over_at is None else self.over_at) + TRIED_FOR

    @property
    def nonce(self) -> str:
        """Name this ping for Discord, which takes 25 characters."""
        which = zlib.crc32(f"{self.name} {self.since:.3f}".encode())
        return f"{self.subject_id:x}{'s' if self.stays else 't'}{which:08x}"


def read_nonce(nonce: object) -> tuple[int, bool]:
    """Read a nonce's subject, or 0 if it is no ping's, and whether that ping stays."""
    found = re.fullmatch("([0-7]?[0-9a-f]{1,15})([st])[0-9a-f]{8}", str(nonce))
    return (int(found[1], 16), found[2] == "s") if found else (0, False)


def true_at(table: Table) -> dict[str, float]:
    """Name the pings that are true for this table, each with the time before which it is not sent."""
    if not table.is_open:
        return {}
    return dict.fromkeys([*_reminder(table), *_takeovers(table)], 0.0) | _call_back(table)


def takeover(seat: int) -> str:
    return f"{TAKEOVER} {seat}"


def _reminder(table: Table) -> Iterator[str]:
    if table.is_on_last_day:
        if table.has_company:
            yield f"{LAST_CALL} {int(table.ends_at)}"
    elif table.reminded:
        yield "call" if table.status is Status.LOBBY else "warning" if table.warned else "reminder"


def _takeovers(table: Table) -> Iterator[str]:
    return (takeover(number) for number, seat in enumerate(table.seats) if seat.is_taken_over)


def _call_back(table: Table) -> dict[str, float]:
    is_calling = table.status is Status.LOBBY and table.calls_back and table.last_call_at is None
    return {CALL_BACK: table.opened_at + CALLS_BACK_AFTER} if is_calling else {}


def last_word(before: Table, after: Table, presser: int | None) -> list[Ping]:
    """Make the ping, if any, for the change that ends a game. `presser` is None if the bot made it.

    The last board is an edit, which notifies nobody. In a brisk game everyone is taken to be watching.
    """
    if after.status is Status.FINISHED:
        by_bot = presser is None or any(entry.by_clock for entry in after.log[len(before.log) :])
        is_away = any(seat.presence is Presence.AWAY for seat in after.seats)
        is_told = after.mode is Mode.TABLE and (by_bot or is_away or after.has_waited or before.reminded)
    else:
        is_told = before.begun and before.is_kept and after.closure is not Closure.UNREACHABLE
    seats = [str(seat) for seat in after.people if after.seats[seat].user_id not in (None, presser)]
    return [Ping(after.id, LAST_WORD, after.moved_at, after.channel_id, " ".join(seats))] if is_told and seats else []


def told_of_the_win(round_: Round, winners: list[Entrant]) -> list[Ping]:
    """Make a round's last word. It goes where its message is, or is about to be."""
    if round_.has_come_in or not any(winner.user_id for winner in winners):
        return []
    channel_id = round_.channel_id if round_.board_id else winners[0].channel_id
    return [Ping(round_.id, LAST_WORD, round_.ends_at, channel_id)]
