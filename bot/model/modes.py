"""The ways in which a table can be played, and all that follows from each. A table stores its mode."""

import hashlib
from enum import StrEnum


class Mode(StrEnum):
    TABLE = "table"
    """In a channel: every lobby, and a game begun with two or more seats that are not computers.

    Only here do people wait for each other: there is a clock, latecomers may join, and the game can be ranked.
    """
    SOLO = "solo"
    """In a channel, begun by one person, alone or against computers."""
    PRIVATE = "private"
    """The same in a private message, for when the channel is taken."""
    PARTY = "party"
    DAILY = "daily"

    @property
    def is_card(self) -> bool:
        """Say whether it is one person's game in a round. If they have moved and do not finish it, the bot does."""
        return self in ("party", "daily")

    @property
    def is_private(self) -> bool:
        """Say whether its board is a private message, so that it holds no channel."""
        return self in ("private", "party", "daily")


# A slot is a name that only one game can hold at a time.


def channel_slot(channel_id: int) -> str:
    return f"channel:{channel_id}"


def private_slot(channel_id: int, user_id: int | None) -> str:
    return f"private:{channel_id}:{user_id}"


def card_slot(round_id: int | None, user_id: int | str | None) -> str:
    """Name a person's one try at a round. `user_id` may be scrambled."""
    return f"card:{round_id}:{user_id}"


def scrambled(round_id: int, user_id: int | None) -> str:
    """Scramble an id, so that deleting one's data gives no second try. It is another in each round."""
    return hashlib.sha256(f"{round_id}:{user_id}".encode()).hexdigest()[:16]
