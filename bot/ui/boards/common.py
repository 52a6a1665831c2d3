"""Pieces that the lobby and every game's board share."""

from collections.abc import Iterable, Mapping

from discord import ButtonStyle

from bot.games.dice import fingerprint
from bot.locales import Words
from bot.model.results import BestGames
from bot.model.round import Round
from bot.model.table import Table
from bot.model.where import Home
from bot.ui import names
from bot.ui.buttons import NO_GAME, Button, button_id

FINGERPRINT_DIGITS = 16
CROWDED = 5
"""With this many players, a board has to save lines to fit on a phone."""


def names_at(table: Table, words: Words) -> tuple[names.Name, ...]:
    return names.of_seats(table.seats, table.options.rules.has_choices, words)


def game_name(table: Table, words: Words) -> str:
    return words(f"game-{table.options.kind}")


def footer(table: Table, words: Words) -> str:
    return words("fingerprint", digits=fingerprint(table.seed)[:FINGERPRINT_DIGITS])


def rules_button(table: Table, words: Words) -> Button:
    return Button(button_id("rules", table.id, table.options.kind), words("button-rules"))


def tips_button(words: Words) -> Button:
    return Button(button_id("tips", NO_GAME), words("button-tips"))


def daily_button(words: Words, day_id: int = NO_GAME, style: ButtonStyle = ButtonStyle.primary) -> Button:
    """Only the day's board gives its id, which tells the keeper that a press was on that."""
    return Button(button_id("daily", day_id), words("button-daily"), style)


def sheet_button(table: Table, words: Words) -> Button:
    return Button(button_id("sheet", table.id), words("button-sheet"))


def review_button(table: Table, words: Words) -> Button:
    return Button(button_id("review", table.id), words("button-review"))


def closing_buttons(table: Table, words: Words) -> list[Button]:
    """Rematch posts a lobby, so it stands last: a double tap on the winning Roll lands on one of the others."""
    is_one_phone = table.guest_count and sum(seat.is_person for seat in table.seats) == 1  # Guests are on no list.
    top_ten = Button(button_id("leaderboard", NO_GAME, 0, table.options.kind), words("button-leaderboard"))
    return [
        review_button(table, words),
        sheet_button(table, words) if is_one_phone else top_ten,
        Button(button_id("rematch", table.id), words("button-rematch"), ButtonStyle.primary),
    ]


def tally_line(table: Table, wins: Mapping[int, int], words: Words) -> str:
    """Write the tally, from the wins by seat."""
    seated = names_at(table, words)
    seats = sorted(wins, key=lambda seat: -wins[seat])
    counts = (unbroken(f"{seated[seat].short} {wins[seat]}") for seat in seats)
    return words("tally", wins=" · ".join(counts))


def best_game_line(table: Table, best: BestGames, words: Words) -> str:
    seated = names_at(table, words)
    own, everyones = (words.listing(seated[seat].row for seat in seats) for seats in best)
    if own and everyones:
        return words("best-both", names=everyones, others=own)
    if everyones:
        return words("best-everyones", names=everyones)
    return words("best-own", names=own) if own else ""


def result_line(table: Table, words: Words) -> str:
    """Say who has won a finished game."""
    assert table.game is not None
    seated = names_at(table, words)
    winners = table.winners
    named = words.listing(seated[seat].safe for seat in winners)
    total = table.game.total(winners[0])
    if len(seated) == 1:
        return words("last-alone", name=named, total=total)
    line = words("last-winners-total", names=named, count=len(winners), total=total)
    if winners[0] in table.no_shows:  # There were no others.
        return f"{line} {words('last-no-show', names=named)}"
    helped = [seated[seat].safe for seat in winners if seat in table.helped]
    return f"{line} {words('told-clock', name=words.listing(helped))}" if helped else line


def link(table: Table | Round) -> str:
    scope = "@me" if table.home is Home.DM else table.guild_id
    return f"https://discord.com/channels/{scope}/{table.channel_id}/{table.board_id or ''}".removesuffix("/")


def countdown(when: float) -> str:
    """Write a time that Discord shows as "20:41 (in 3 minutes)". The second part alone often freezes."""
    return f"<t:{int(when)}:t> (<t:{int(when)}:R>)"


def moment(when: float) -> str:
    """Write a time with its date, for what may be days away."""
    return f"<t:{int(when)}:f> (<t:{int(when)}:R>)"


def unbroken(text: str) -> str:
    """Keep a line from wrapping inside this text, as it would at a space, or after the dots of a shortened name."""
    return text.replace(" ", "\u00a0").replace("…", "…\u2060")


def code_block(lines: Iterable[str]) -> str:
    return "\n".join(["```", *lines, "```"])
