"""A round's cards as a list, or named in a sentence."""

from collections.abc import Callable, Iterator, Sequence

from bot.locales import Words
from bot.model.round import Entrant, place_of
from bot.ui import names

MOST_NAMED = 10


def told_apart(entrants: Sequence[Entrant], words: Words) -> list[Entrant]:
    called = [words("name-deleted") if entrant.user_id is None else entrant.name for entrant in entrants]
    apart = names.told_apart(called, words, [entrant.card_id for entrant in entrants])
    return [entrant._replace(name=name) for entrant, name in zip(entrants, apart, strict=True)]


def ranked(
    entrants: list[Entrant], top: int, words: Words, note: Callable[[Entrant, Words], str], also: Entrant | None = None
) -> Iterator[str]:
    """List the top entrants, and `also` even if it is further down."""
    shown = [*entrants[:top], *([also] if also in entrants[top:] and also else [])]
    for entrant, name in zip(shown, names.in_rows([entrant.name for entrant in shown]), strict=True):
        parts = [f"**{place_of(entrant.total, entrants)}.** {name}", f"**{entrant.total}**", note(entrant, words)]
        yield " · ".join(filter(None, parts))
    if len(entrants) > len(shown):
        yield words("party-more", count=len(entrants) - len(shown))


def named(entrants: Sequence[Entrant], most: int, words: Words) -> str:
    return names.listed([entrant.name for entrant in entrants], most, words)


def ids(entrants: Sequence[Entrant]) -> list[int]:
    return [entrant.user_id for entrant in entrants[:MOST_NAMED] if entrant.user_id]


def mentioned(entrants: Sequence[Entrant], words: Words) -> str:
    mentions = [f"<@{user_id}>" for user_id in ids(entrants)]
    others = len(entrants) - len(mentions)
    return words.listing([*mentions, *([words("others", count=others)] if others else [])])
