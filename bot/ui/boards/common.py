"""Pieces that the lobby and every game's board share."""

from discord import ButtonStyle

from bot.locales import Words
from bot.rules.dice import fingerprint
from bot.rules.table import Table
from bot.ui import names
from bot.ui.buttons import Button, button_id

FINGERPRINT_DIGITS = 16


def names_at(table: Table, words: Words) -> tuple[names.Name, ...]:
    return names.of_seats(table.seats, table.options.rules.has_choices, words)


def game_name(table: Table, words: Words) -> str:
    return words(f"game-{table.options.kind}")


def footer(table: Table, words: Words) -> str:
    return words("fingerprint", digits=fingerprint(table.seed)[:FINGERPRINT_DIGITS])


def rules_button(table: Table, words: Words) -> Button:
    return Button(button_id("rules", table.id, table.options.kind), words("button-rules"))


def closing_buttons(table: Table, words: Words) -> list[Button]:
    return [
        Button(button_id("rematch", table.id), words("button-rematch"), ButtonStyle.primary),
        Button(button_id("review", table.id), words("button-review")),
    ]


def link(table: Table) -> str:
    return f"https://discord.com/channels/{table.guild_id}/{table.channel_id}/{table.board_id}"


def countdown(when: float) -> str:
    """Discord shows this as "in 3 minutes", in the reader's language, and keeps it running."""
    return f"<t:{int(when)}:R>"
