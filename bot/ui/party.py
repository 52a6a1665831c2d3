"""A party's standings, and its other messages."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.games.bowling import FRAMES
from bot.locales import Words, words_for
from bot.model.round import MAX_CARDS, Entrant, Round, end_of
from bot.model.table import Status
from bot.ui import lists, names
from bot.ui.boards.common import countdown, link
from bot.ui.buttons import NO_GAME, Button, button_id, yes_or_cancel
from bot.ui.screen import GOLD, GREEN, GREY, Screen

_TOP = 20
_OTHERS_NAMED = 5


def standings(party: Round, entrants: list[Entrant]) -> Screen:
    words = words_for(party.language)
    entrants = lists.told_apart(entrants, words)
    if party.is_settled:
        return _ended_party(party, entrants, words)
    text = [*lists.ranked(entrants, _TOP, words, _party_note)] or [words("party-empty")]
    if (ends_at := end_of(party, entrants)) < party.ends_at:
        text.append(words("party-ends-early", when=countdown(ends_at)))
    else:
        text.append(words("party-ends", when=countdown(ends_at)))
    buttons = [
        Button(button_id("enter", party.id), words("button-enter"), ButtonStyle.primary),
        Button(button_id("end", party.id), words("button-end")),
    ]
    host = names.escape(party.host_name) if names.is_visible(party.host_name) else ""
    return Screen(
        content=words("party-hosted", host=host) if host else words("party-invitation"),
        title=words("party-title"),
        text="\n".join(text),
        footer=words("party-count", count=len(entrants), most=MAX_CARDS),
        colour=GREEN,
        buttons=[buttons],
    )


def party_is_on(party: Round, words: Words) -> Screen:
    said = words("party-is-on", when=countdown(party.ends_at))
    return Screen(f"{said} {words('standings-link', link=link(party))}" if party.board_id else said)


def confirm_end(party: Round, bowling: int, words: Words, entrants: Sequence[Entrant]) -> Screen:
    asked = [words("party-confirm", count=bowling)]
    under_way = [entrant for entrant in lists.told_apart(entrants, words) if entrant.status is Status.PLAYING]
    if begun := [entrant for entrant in under_way if entrant.has_moved]:
        asked.append(words("party-bowled-out", names=lists.named(begun, _OTHERS_NAMED, words)))
    if unbegun := [entrant for entrant in under_way if not entrant.has_moved]:
        asked.append(words("party-dropped", names=lists.named(unbegun, _OTHERS_NAMED, words)))
    buttons = yes_or_cancel(button_id("end", party.id, 0, "sure"), words("button-end-now"), words)
    return Screen("\n".join(asked), buttons=[buttons])


def party_last_word(party: Round, entrants: list[Entrant], is_linked: bool) -> Screen | None:
    """Tell a party's winners, or give None if there is nobody to mention."""
    words = words_for(party.language)
    winners = [entrant for entrant in entrants if entrant.won]
    if not winners:
        return None
    parts = [words("party-won", names=lists.mentioned(winners, words), count=len(winners), total=winners[0].total)]
    if by_bot := [entrant for entrant in winners if entrant.by_bot]:
        parts.append(
            words("party-by-bot", names=lists.mentioned(by_bot, words)) if winners[1:] else words("card-by-bot")
        )
    if is_linked:
        parts.append(words("standings-link", link=link(party)))
    return Screen(" ".join(parts), mentions=lists.ids(winners))


def _ended_party(party: Round, entrants: list[Entrant], words: Words) -> Screen:
    result = Button(button_id("result", party.id), words("button-result"))
    another = Button(button_id("party", NO_GAME, party.minutes or 0), words("button-another"), ButtonStyle.primary)
    if party.is_stopped or not entrants:
        return Screen(words("party-stopped") if party.is_stopped else words("party-nobody"), buttons=[[another]])
    text = list(lists.ranked(entrants, _TOP, words, _party_note))
    key = words("party-key") if any(entrant.by_bot for entrant in entrants[:_TOP]) else ""
    if winners := [entrant for entrant in entrants if entrant.won]:
        named = lists.named(winners, lists.MOST_NAMED, words)
        content = words("last-winners-total", names=named, count=len(winners), total=winners[0].total)
    elif len(entrants) == 1:
        content = words("last-alone", name=lists.named(entrants, 1, words), total=entrants[0].total)
        text.append(words("last-practice"))
    else:
        content = words("party-ended")
    colour = GOLD if winners else GREY
    return Screen(content, words("party-over"), "\n".join(text), key, colour, [[result, another]])


def _party_note(entrant: Entrant, words: Words) -> str:
    if entrant.status is not Status.FINISHED:
        return words("party-frame", frame=min(entrant.frames + 1, FRAMES))
    return "🤖" if entrant.by_bot else ""
