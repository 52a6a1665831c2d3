"""The board before play begins, and after a table is closed without a result."""

from collections.abc import Iterator, Mapping, Sequence

from discord import ButtonStyle

from bot.locales import Words
from bot.model.table import DAY, MAX_SEATS, NO_CLOCK, Closure, Level, Table
from bot.ui import names as naming
from bot.ui.boards.common import CROWDED, closing_buttons, game_name, names_at, rules_button, unbroken
from bot.ui.buttons import Button, button_id
from bot.ui.screen import GREY, Screen


def lobby(table: Table, words: Words, asks_level: bool) -> Screen:
    """Draw a lobby. To be no taller than a board, it says less when it is crowded or has a question."""
    is_crowded = len(table.seats) >= CROWDED
    roster = _roster(table, words)
    lines = [
        *([] if is_crowded or asks_level else [words(f"pitch-{table.options.kind}")]),
        words("lobby-seats", taken=len(table.seats), most=MAX_SEATS),
        *([" · ".join(map(unbroken, roster))] if is_crowded else roster),
        *([words("lobby-levels")] if asks_level else _options(table, words)),
    ]
    return Screen(
        content=words("lobby-invitation") if len(table.seats) > 1 else words("lobby-alone"),
        title=game_name(table, words),
        text="\n".join(lines),
        buttons=[_seat_buttons(table, words), *(_level_buttons if asks_level else _other_buttons)(table, words)],
    )


def closed(table: Table, words: Words) -> Screen:
    is_left = table.closure is Closure.DESERTED and table.game is not None and table.has_one_person
    has_sequel = table.game is not None and not table.mode.is_card
    return Screen(
        content=words("closed-alone") if is_left else words(f"closed-{table.closure}"),
        title=game_name(table, words),
        text=words("no-result"),
        colour=GREY,
        buttons=[closing_buttons(table, words)] if has_sequel else [],
    )


def guests_left_out(seated_already: Sequence[str], without_room: Sequence[str], words: Words) -> Screen:
    lines = []
    if seated_already:
        lines.append(words("guests-twice", names=naming.listed(list(dict.fromkeys(seated_already)), MAX_SEATS, words)))
    if without_room:
        lines.append(words("guests-no-room", names=naming.listed(without_room, MAX_SEATS, words), most=MAX_SEATS))
    return Screen("\n".join(lines))


def which_guest(table: Table, keys: Mapping[int, str], words: Words) -> Screen:
    """Ask which guest should go. `keys` is by seat."""
    names = names_at(table, words)
    buttons = [Button(button_id("unguest", table.id, 0, key), names[seat].plain) for seat, key in keys.items()]
    return Screen(words("which-guest"), buttons=[buttons])


def _options(table: Table, words: Words) -> Iterator[str]:
    if table.options.turn_time == NO_CLOCK:
        yield words("lobby-no-clock")
    elif table.guest_count and len(table.people) == 1:
        yield words("lobby-one-phone")
    elif table.options.turn_time == DAY:
        yield words("lobby-day-clock")
    else:
        yield words("lobby-turn-time", time=words.duration(table.options.turn_time))
    if table.options.extra_throw:
        yield words("lobby-extra-throw")


def _roster(table: Table, words: Words) -> list[str]:
    names = names_at(table, words)
    roster = []
    for number, seat in enumerate(table.seats):
        name = names[number].row
        if number == table.host:
            name = words("lobby-host", name=name)
        elif seat.guest_of is not None:
            name = words("name-guest", name=name, owner=names[table.seat_of(seat.guest_of) or 0].short)
        roster.append(f"**{number + 1}.** {name}")
    return roster


def _seat_buttons(table: Table, words: Words) -> list[Button]:
    begin = words("button-begin") if len(table.seats) > 1 else words("button-alone")
    return [
        Button(button_id("join", table.id), words("button-join"), ButtonStyle.success, len(table.seats) < MAX_SEATS),
        Button(button_id("leave", table.id), words("button-leave")),
        Button(button_id("begin", table.id), begin, ButtonStyle.primary),
    ]


def _other_buttons(table: Table, words: Words) -> list[list[Button]]:
    """The last row changes nothing, since a double tap on a computer's level lands there."""
    has_room = len(table.seats) < MAX_SEATS
    level = [] if table.options.rules.has_choices else [Level.REGULAR]  # An id without a level asks for one.
    adding = [
        Button(button_id("guest", table.id), words("button-guest"), enabled=has_room),
        Button(button_id("computer", table.id, table.step, *level), words("button-add-computer"), enabled=has_room),
    ]
    removing = []
    if table.guest_count:
        removing.append(Button(button_id("unguest", table.id, table.guest_count), words("button-unguest")))
    if any(table.levels):
        removing.append(Button(button_id("dismiss", table.id, table.step), words("button-dismiss")))
    change = Button(button_id("options", table.id), words("button-options"))
    return [adding, removing, [change, rules_button(table, words)]]


def _level_buttons(table: Table, words: Words) -> list[list[Button]]:
    """Add computer stays in its row and is not lit, so that a double tap on it chooses nothing."""
    asked = Button(button_id("computer", table.id, table.step), words("button-add-computer"), enabled=False)
    return [
        [Button(button_id("cancel", table.id, table.step), words("button-cancel")), asked],
        [Button(button_id("computer", table.id, table.step, level), words(f"level-{level}")) for level in Level],
    ]
