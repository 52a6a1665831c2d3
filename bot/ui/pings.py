"""The words of a table's pings. Each must read rightly a day later."""

from collections.abc import Iterable, Sequence

from bot.locales import Words, words_for
from bot.model.pings import CALL_BACK, LAST_CALL, LAST_WORD, TAKEOVER, Ping, true_at
from bot.model.table import Status, Table
from bot.ui.boards.common import countdown, moment, names_at, result_line
from bot.ui.notices import pointer, show_up, turn_of
from bot.ui.screen import Screen


def worded(table: Table, ping: Ping, missing: Sequence[int]) -> Screen | None:
    """Word a ping, or give None if there is nobody to tell. `missing` are those whom a rematch waits for."""
    words = words_for(table.options.language)
    if ping.name == LAST_WORD:
        people = _ids(table, map(int, ping.seats.split()))
        said = [_mentions(people), _ending(table, words)]
    elif ping.name not in true_at(table):
        return None
    elif ping.name == CALL_BACK:
        people = list(missing)
        said = [words("call-back", mentions=_mentions(people))]
    elif ping.name.startswith(LAST_CALL):
        people = _ids(table, table.people)
        said = _last_call(table, _mentions(people), words)
    elif ping.name.startswith(TAKEOVER):
        seat = int(ping.name.split()[1])
        people = _ids(table, [seat])
        said = [words("taken-over", mention=_mentions(people)), *show_up(table, seat, words)]
    else:
        has_come = ping.message_id is None and (table.played_at or 0) > ping.since
        people = [table.waits_for] if table.waits_for and not has_come else []
        said = _reminder(table, _mentions(people), words)
    if table.board_id or table.is_open:
        said.append(pointer(table, words))
    return Screen(" ".join(said), mentions=people) if people else None


def _reminder(table: Table, mention: str, words: Words) -> list[str]:
    if table.up is None:
        return [words("reminder-lobby", mention=mention)]
    what = turn_of(table, words)
    if table.seats[table.up].guest_of is None:
        text = words("reminder", mention=mention, what=what)
    else:
        text = words("reminder-guest", mention=mention, name=names_at(table, words)[table.up].safe, what=what)
    return [text, words("board-deadline", when=countdown(table.deadline)) + "."] if table.deadline else [text]


def _last_call(table: Table, mentions: str, words: Words) -> list[str]:
    """Say when a slow table ends, and how to go on."""
    when = moment(table.ends_at)
    if table.up is None:
        return [words("last-call-lobby", mentions=mentions, when=when)]
    return [
        words("last-call", mentions=mentions, when=when, name=names_at(table, words)[table.up].safe),
        words("last-call-counts") if table.must_be_recorded else words("last-call-closes"),
        *([words("last-call-cover")] if len(table.present) > 1 else []),
    ]


def _ending(table: Table, words: Words) -> str:
    if table.status is Status.CLOSED:
        return f"{words(f'closed-{table.closure}')} {words('no-result')}"
    return result_line(table, words)


def _ids(table: Table, seats: Iterable[int]) -> list[int]:
    """List the people in these seats, but for any who have deleted their data."""
    return list(filter(None, (table.seats[seat].user_id for seat in seats)))


def _mentions(people: Iterable[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in people)
