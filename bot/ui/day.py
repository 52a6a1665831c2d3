"""What everyone sees of the daily game: the day's board, its last word, and the month's race on both."""

from collections.abc import Sequence

from bot.locales import Words, words_for
from bot.model.round import DailyNews, DayBoard, Entrant, Race, Round
from bot.store.stats import TOP
from bot.ui import lists, names
from bot.ui.boards.common import countdown, daily_button, unbroken
from bot.ui.screen import BLUE, GREY, Screen


def day_board(told: DayBoard, now: float) -> Screen:
    day = told.day
    words = words_for(day.language)
    finishers = lists.told_apart(told.finishers, words)
    sharers = [entrant for entrant in finishers if entrant.shared_at]
    sharer = max(sharers, key=lambda entrant: entrant.shared_at or 0, default=None)

    def marks(entrant: Entrant, _: Words) -> str:
        days = told.streaks.get(entrant.card_id, 0)
        earned = {
            "👑": entrant.won,
            "🏅": entrant.card_id == told.best_ever,
            "⭐": entrant.is_flawless,
            f"🔥\u00a0{days}": days > 1,
            words("day-shared"): entrant is sharer,
        }
        return " ".join(mark for mark in earned if earned[mark])

    text = list(lists.ranked(finishers, TOP, words, marks, sharer))
    shown = "".join(marks(entrant, words) for entrant in (*finishers[:TOP], sharer) if entrant)
    key = (
        unbroken(each) for each in (words("key-best"), words("key-flawless"), words("key-streak")) if each[0] in shown
    )
    if now < day.ends_at:
        text.append(words("party-ends", when=countdown(day.ends_at)))
    return Screen(
        content="\n".join(filter(None, [_state_of(day, finishers, words), _race_line(told.race, words)])),
        title=words("day-title", date=words.day(day.day or 1)),
        text="\n".join(text) or words("day-empty"),
        footer=" · ".join(key),
        colour=BLUE if now < day.ends_at else GREY,
        buttons=[[daily_button(words, day.id)]],
    )


def day_last_word(day: Round, finishers: list[Entrant], races: Sequence[Race]) -> Screen | None:
    """Tell a day's players how it went, without a sound. Give None if its winners are gone."""
    words = words_for(day.language)
    known = [entrant for entrant in finishers if entrant.user_id]
    winners = [entrant for entrant in known if entrant.won]
    if not winners:
        return None
    weekday = words.weekday(day.day or 1).capitalize()
    won = words(
        "day-won", day=weekday, names=lists.mentioned(winners, words), count=len(winners), total=winners[0].total
    )
    others = " · ".join(f"<@{entrant.user_id}>\u00a0{entrant.total}" for entrant in known[len(winners) : TOP])
    lines = [f"{won} {others}".rstrip(), *(_race_line(race, words) for race in races)]
    return Screen(
        "\n".join(filter(None, lines)), buttons=[[daily_button(words)]], mentions=lists.ids(known), is_silent=True
    )


def shared(news: DailyNews, words: Words) -> Screen:
    """Share a card of an earlier day."""
    assert news.card.game is not None
    name = names.alone(news.card.seats[0].name, words)
    said = words("daily-shared", name=name, total=news.card.game.total(0), date=words.day(news.day.day or 1))
    return Screen(said, buttons=[[daily_button(words)]])


def _state_of(day: Round, finishers: list[Entrant], words: Words) -> str:
    if not day.is_settled:
        return words("day-invitation")
    is_unopposed = len(finishers) == 1 and not finishers[0].won
    return words("day-unopposed") if is_unopposed else words("day-over")


def _race_line(race: Race | None, words: Words) -> str:
    if race is None or not race.leaders:
        return ""
    leaders = race.leaders
    shown = names.in_rows(names.told_apart([each.name for each in leaders], words, [each.user_id for each in leaders]))
    month = words.month(race.day)
    if not race.is_over:
        wins = (unbroken(f"{name} {each.wins}") for name, each in zip(shown, leaders, strict=True))
        return words("month-race", month=month.capitalize(), wins=" · ".join(wins))
    winners = [words("month-winner", name=name, days=leaders[0].wins) for name in shown]
    others = [words("others", count=race.more)] if race.more else []
    return words("month-won", month=month, names=words.listing([*winners, *others]), count=len(winners))
