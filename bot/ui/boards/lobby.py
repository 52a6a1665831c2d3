"""The board before play begins, and after a table is closed without a result."""

from discord import ButtonStyle

from bot.locales import Words
from bot.rules.table import MAX_SEATS, Level, Table
from bot.ui.boards.common import closing_buttons, footer, game_name, names_at, rules_button
from bot.ui.buttons import Button, button_id
from bot.ui.screen import GREY, Screen


def lobby(table: Table, words: Words) -> Screen:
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
    ]
    return Screen(
        content=words("lobby-invitation"),
        title=game_name(table, words),
        text="\n".join(lines),
        footer=footer(table, words),
        buttons=_lobby_buttons(table, words),
    )


def closed(table: Table, words: Words) -> Screen:
    return Screen(
        title=game_name(table, words),
        text=f"{words(f'closed-{table.closure}')}\n{words('no-result')}",
        footer=footer(table, words),
        colour=GREY,
        buttons=[closing_buttons(table, words)] if table.game else [],
    )


def _lobby_buttons(table: Table, words: Words) -> list[list[Button]]:
    has_room = len(table.seats) < MAX_SEATS
    if table.options.rules.has_choices:
        levels = {level: words("button-add-level", level=words(f"level-{level}")) for level in Level}
    else:
        levels = {Level.REGULAR: words("button-add-computer")}
    begin = words("button-begin") if len(table.seats) > 1 else words("button-alone")
    return [
        [
            Button(button_id("join", table.id), words("button-join"), ButtonStyle.success, has_room),
            Button(button_id("leave", table.id), words("button-leave")),
            Button(button_id("begin", table.id), begin, ButtonStyle.primary),
        ],
        [
            Button(button_id("computer", table.id, table.step, level), label, enabled=has_room)
            for level, label in levels.items()
        ],
        [
            Button(button_id("dismiss", table.id, table.step), words("button-dismiss"), enabled=any(table.levels)),
            rules_button(table, words),
        ],
    ]
