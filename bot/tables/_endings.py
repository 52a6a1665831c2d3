"""Who has to be told that a game is over. Its last board is an edit, which notifies nobody."""

from bot.rules.table import Presence, Status, Table

_BRISK = 2 * 60
"""After a last turn this short, everyone is taken to be watching."""


def to_be_told(before: Table, after: Table, presser: int | None) -> list[int]:
    """Seats, for a change that has ended the game. `presser` is None if the bot made that change."""
    if after.status is not Status.FINISHED or not after.policy.is_shared:
        return []
    by_bot = presser is None or any(entry.by_clock for entry in after.log[len(before.log) :])
    was_slow = after.moved_at - (before.up_since or before.turn_began or before.moved_at) > _BRISK
    if by_bot or was_slow or any(seat.presence is Presence.AWAY for seat in after.seats):
        return [seat for seat in after.people if after.seats[seat].user_id not in (None, presser)]
    return []
