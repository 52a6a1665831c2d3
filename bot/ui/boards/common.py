"""Pieces that the lobby and every game's board share."""

from collections.abc import Iterable

from discord import ButtonStyle

from bot.locales import Words
from bot.rules.dice import fingerprint
from bot.rules.table import Table
from bot.rules.where import Home
from bot.ui import names
from bot.ui.buttons import NO_GAME, Button, button_id

FINGERPRINT_DIGITS = 16


def names_at(table: Table, words: Words) -> tuple[names.Name, ...]:
    return names.of_seats(table.seats, table.options.rules.has_choices, words)


def game_name(table: Table, words: Words) -> str:
    return words(f"game-{table.options.kind}")


def footer(table: Table, words: Words) -> str:
    return words("fingerprint", digits=fingerprint(table.seed)[:FINGERPRINT_DIGITS])


def rules_button(table: Table, words: Words) -> Button:
    return Button(button_id("rules", table.id, table.options.kind), words("button-rules"))


def sheet_button(table: Table, words: Words) -> Button:
    return Button(button_id("sheet", table.id), words("button-sheet"))


def review_button(table: Table, words: Words) -> Button:
    return Button(button_id("review", table.id), words("button-review"))


def closing_buttons(table: Table, words: Words) -> list[Button]:
    return [
        Button(button_id("rematch", table.id), words("button-rematch"), ButtonStyle.primary),
        review_button(table, words),
        Button(button_id("leaderboard", NO_GAME, 0, table.options.kind), words("button-leaderboard")),
    ]


def link(table: Table) -> str:
    scope = "@me" if table.home is Home.DM else table.guild_id
    return f"https://discord.com/channels/{scope}/{table.channel_id}/{table.board_id}"


def countdown(when: float) -> str:
    """Discord shows this as "20:41 (in 3 minutes)" for each reader. The second part alone often freezes."""
    return f"<t:{int(when)}:t> (<t:{int(when)}:R>)"


def code_block(lines: Iterable[str]) -> str:
    return "\n".join(["```", *lines, "```"])
