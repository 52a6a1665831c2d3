"""A card: one person's game in a party or a day, while it is played and afterwards."""

from dataclasses import replace

from discord import ButtonStyle

from bot.locales import Words, words_for
from bot.model.modes import Mode
from bot.model.results import BestGames
from bot.model.round import DailyNews, Entrant, Round, place_of
from bot.model.table import Presence, Status, Table
from bot.store.stats import TOP
from bot.ui import analysis, lists
from bot.ui.boards.bowling import BowlingBoard
from bot.ui.boards.common import best_game_line, countdown, review_button, sheet_button, unbroken
from bot.ui.buttons import Button, button_id
from bot.ui.faces import Faces
from bot.ui.names import in_rows
from bot.ui.screen import GOLD, Screen

_DAYS_BEST = 3


def open_card(card: Table, best: int | None, faces: Faces) -> Screen:
    """Draw a card in play. `best` is among its round's finished ones."""
    words = words_for(card.options.language)
    assert card.game is not None
    if not card.log or (best is None and not card.game.sides[0].frames):
        aside = words("card-one-try")
    else:
        aside = "" if best is None else words("card-best", total=best)
    board = BowlingBoard(card, words, faces, aside)
    which = words("title-daily") if card.mode is Mode.DAILY else words("title-party")
    return replace(board.screen(), title=f"{which} · {board.progress()}")


def party_card(card: Table, entrants: list[Entrant], is_final: bool, best_games: BestGames, faces: Faces) -> Screen:
    """Draw a party's card that is over."""
    words = words_for(card.options.language)
    lines = [words("card-by-bot")] if card.log[-1].by_clock else []
    if len(entrants) > 1 or not is_final:
        lines.append(f"🎉 {_place(card, entrants, is_final, words)}")
    return _ended_card(card, words("party-title"), best_games, lines, [], faces)


def uncounted_card(card: Table, party: Round | None) -> Screen:
    """Explain a card that is over, and is not on its round's list."""
    words = words_for(card.options.language)
    if card.seats[0].presence is Presence.KICKED:
        return Screen(words("party-card-kicked"))
    if party is not None and party.is_stopped:
        return Screen(words("party-stopped"))
    if card.game and card.mode is Mode.DAILY and card.helped:
        return Screen(words("daily-card-by-bot", total=card.game.total(0)))
    if card.status is Status.FINISHED:
        return Screen(words("card-reset"))
    return Screen(words("daily-card-closed") if card.mode is Mode.DAILY else words("party-card-closed"))


def daily_card(news: DailyNews, now: float, channel_id: int, faces: Faces) -> Screen:
    """Draw a daily card that is over, for its player in this channel."""
    card = news.card
    day = news.day
    words = words_for(card.options.language)
    is_today = now < day.ends_at
    next_one = words("daily-next", when=countdown(day.ends_at)) if is_today else words("daily-open")
    finishers = lists.told_apart(news.finishers, words)
    own = next((entrant for entrant in finishers if entrant.card_id == card.id), None)
    if own is None:
        return Screen(f"{uncounted_card(card, None).content} {next_one}")
    is_board_here = channel_id == (day.channel_id if day.board_id else card.channel_id)
    lines = [
        f"📅 {_place(card, finishers, day.is_settled, words)}",
        "" if is_board_here or len(finishers) < 2 else _days_best(finishers[:_DAYS_BEST], words),
        words("daily-streak", days=news.streak) if news.streak > 1 else "",
        next_one,
    ]
    is_seen = is_board_here and is_today and own in finishers[:TOP]
    share = Button(button_id("share", card.id), words("button-share"), ButtonStyle.primary)
    title = words("day-title", date=words.date(day.day or 1))
    return _ended_card(card, title, news.best_games, lines, [] if card.shared_at or is_seen else [share], faces)


def _place(card: Table, entrants: list[Entrant], is_final: bool, words: Words) -> str:
    finishers = [entrant for entrant in entrants if entrant.status is Status.FINISHED]
    if len(finishers) < 2:
        return words("card-alone") if is_final else words("card-first")
    place = place_of(card.card_total or 0, finishers)
    if is_final:
        return words("card-final-place", place=place, cards=len(finishers))
    return words("card-place", place=place, cards=len(finishers))


def _days_best(best: list[Entrant], words: Words) -> str:
    shown = zip(in_rows([entrant.name for entrant in best]), best, strict=True)
    return words("daily-top", totals=" · ".join(unbroken(f"{name} **{entrant.total}**") for name, entrant in shown))


def _ended_card(
    card: Table, title: str, best_games: BestGames, lines: list[str], buttons: list[Button], faces: Faces
) -> Screen:
    words = words_for(card.options.language)
    board = BowlingBoard(card, words, faces)
    told = [*board.story()[:1], best_game_line(card, best_games, words), *analysis.coaching(card, words), *lines]
    return Screen(
        content=words("card-total", total=board.game.total(0)),
        title=title,
        text="\n".join(filter(None, [*board.score(), *told])),
        colour=GOLD,
        buttons=[[*buttons, review_button(card, words), sheet_button(card, words)]],
    )
