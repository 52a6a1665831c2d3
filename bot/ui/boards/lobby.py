"""The board before play begins, and after a table is closed without a result."""

from discord import ButtonStyle

from bot.locales import Words
from bot.rules.table import MAX_SEATS, Level, Table
from bot.ui.boards.common import closing_buttons, footer, game_name, names_at, rules_button
from bot.ui.buttons import Button, button_id
from bot.ui.screen import GREY, Screen


def lobby(table: Table, words: Words, asks_level: bool) -> Screen:
    roster = [
        f"**{seat + 1}.** {words('lobby-host', name=name.safe) if seat == table.host else name.safe}"
        for seat, name in enumerate(names_at(table, words))
    ]
    options = [words("lobby-turn-time", time=words.duration(table.options.turn_time))]
    if table.options.extra_throw:
        options.append(words("lobby-extra-throw"))
    lines = [
        words(f"pitch-{table.options.kind}"),
        "",
        words("lobby-seats", taken=len(table.seats), most=MAX_SEATS),
        *roster,
        "",
        *options,
        *["", words("lobby-levels")] * asks_level,
    ]
    return Screen(
        content=words("lobby-invitation"),
        title=game_name(table, words),
        text="\n".join(lines),
        footer=footer(table, words),
        buttons=[_seat_buttons(table, words), (_level_buttons if asks_level else _other_buttons)(table, words)],
    )


def closed(table: Table, words: Words) -> Screen:
    return Screen(
        title=game_name(table, words),
        text=f"{words(f'closed-{table.closure}')}\n{words('no-result')}",
        footer=footer(table, words),
        colour=GREY,
        buttons=[closing_buttons(table, words)] if table.game else [],
    )


def _seat_buttons(table: Table, words: Words) -> list[Button]:
    begin = words("button-begin") if len(table.seats) > 1 else words("button-alone")
    return [
        Button(button_id("join", table.id), words("button-join"), ButtonStyle.success, len(table.seats) < MAX_SEATS),
        Button(button_id("leave", table.id), words("button-leave")),
        Button(button_id("begin", table.id), begin, ButtonStyle.primary),
    ]


def _other_buttons(table: Table, words: Words) -> list[Button]:
    # An id without a level asks for one.
    level = [] if table.options.rules.has_choices else [Level.REGULAR]
    add = button_id("computer", table.id, table.step, *level)
    return [
        Button(add, words("button-add-computer"), enabled=len(table.seats) < MAX_SEATS),
        rules_button(table, words),
        *[Button(button_id("dismiss", table.id, table.step), words("button-dismiss"))] * any(table.levels),
    ]


def _level_buttons(table: Table, words: Words) -> list[Button]:
    return [Button(button_id("computer", table.id, table.step, level), words(f"level-{level}")) for level in Level]
