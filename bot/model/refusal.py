"""Saying no is ordinary play. A refusal carries the facts, and the catalogue has the words."""

from enum import StrEnum, auto

from bot.model.round import Round
from bot.model.table import Table


class Reason(StrEnum):
    NO_GAME = auto()
    GAME_OVER = auto()
    BUSY = auto()
    ALREADY_SEATED = auto()
    TABLE_FULL = auto()
    ALREADY_BEGUN = auto()
    NOT_SEATED = auto()
    NOT_PLAYING = auto()
    NOT_YOUR_TURN = auto()
    ILLEGAL_MOVE = auto()
    HOST_ONLY = auto()
    HOST_BEGINS = auto()
    MAY_NOT_KICK = auto()
    MAY_NOT_STOP = auto()
    NOBODY_TO_KICK = auto()
    MANAGERS_ONLY = auto()
    NO_HINTS = auto()
    NO_EXTRA_THROW = auto()
    WINS_ONLY = auto()
    NOTHING_TO_REVIEW = auto()
    NOT_OVER = auto()
    UNKNOWN_BUTTON = auto()
    UNKNOWN_COMMAND = auto()
    NOT_SAVED = auto()
    BROKEN = auto()
    NOT_READ = auto()
    DAMAGED = auto()
    STILL_WORKING = auto()
    BUSY_WITH_YOU = auto()
    ALREADY_PLAYING = auto()
    ALREADY_HOST = auto()
    HAS_LEFT = auto()
    KICKED = auto()
    LAST_PRESENT = auto()
    NOT_BEGUN = auto()
    NO_NAME = auto()
    NO_GUEST = auto()
    MAY_NOT_RESET = auto()
    NO_MODERATOR = auto()
    UNKNOWN_ZONE = auto()
    BOWLING_ONLY = auto()
    PARTY_OVER = auto()
    PARTY_FULL = auto()
    MAY_NOT_END = auto()
    NO_THREAD = auto()
    FILTERED = auto()
    NOT_SHOWN = auto()
    ONE_TRY = auto()
    NOT_SILENT = auto()
    TOO_SOON = auto()
    MAY_NOT_WRITE = auto()
    LONG_NAME = auto()
    HAS_PRIVATE = auto()
    NO_CARD = auto()
    CARD_WAITS = auto()
    PARTY_WAITS = auto()
    MAY_NOT_STOP_PARTY = auto()
    MAY_NOT_KICK_PARTY = auto()
    ALREADY_SHARED = auto()
    MAY_NOT_SHARE = auto()


class Refusal(Exception):
    def __init__(
        self, reason: Reason, table: Table | None = None, round_: Round | None = None, until: float = 0
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.table = table
        self.round = round_
        self.until = until
        """When it stops being too soon."""


class Gone(Refusal):
    """No such game is stored: it has been deleted, or is newer than a backup that was restored."""
