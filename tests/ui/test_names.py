import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.locales import words_for
from bot.model.table import Level, Seat
from bot.ui import names

MARKDOWN = MarkdownIt("gfm-like")


def seated(*typed):
    return names.of_seats(tuple(Seat(n + 1, name) for n, name in enumerate(typed)), True, words_for("en"))


@pytest.mark.parametrize(
    "name",
    ["```", "**x", "||x||", "[a](https://example.com)", "[a](b) **x** [c](d)", "@everyone", "<@&1>", "# x", "> x",
     "- x", "-# x", "1. x", "~~x~~", "__x__", "a\\", ":smile:", "<t:1:R>", "https://example.com", "{name}"],
)  # fmt: skip
def test_a_name_is_shown_as_typed(name):
    (shown,) = seated(name)
    _, inline, _ = MARKDOWN.disable("linkify").parse(shown.safe)
    assert [(token.type, token.content) for token in inline.children] == [("text", name)]
    assert not re.search(r"(?<!\\)[|@<:]", shown.safe)  # What Discord adds to Markdown: spoilers, mentions, links.


def test_a_right_to_left_name_cannot_reorder_its_line():
    assert [name.safe for name in seated("שרה", "a\u202eb\nc")] == ["\u2068שרה\u2069", "abc"]


@pytest.mark.parametrize(
    ("typed", "heads"),
    [
        (["Kari", "Åsmund", "xX_Bo"], ["Kari", "Åsmu", "xXBo"]),
        (["Kari", "Karl", "Ola", "Åsmund", "Bo"], ["Kai", "Kal", "Ola", "Åsm", "Bo"]),
        (["Bestemor", "Bestefar"], ["Besm", "Besf"]),
        (["Anna", "Annam", "Annas"], ["Anna", "Annm", "Anns"]),
        (["Kari", "Kari"], ["Kar1", "Kar2"]),
        (["Kari", "龍"], ["Kari", "#2"]),
        (["Kari", "42"], ["Kari", "#2"]),
        (["Karin", "Karil", "Karl"], ["#1", "#2", "#3"]),
    ],
)
def test_heads_are_letters_unless_those_would_not_tell_players_apart(typed, heads):
    assert [name.head for name in seated(*typed)] == heads


def test_names_that_look_alike_or_like_nothing_are_told_apart():
    assert [name.plain for name in seated("Kari", "\u3164", "kari")] == ["Kari (1)", "Player", "kari (3)"]
    seats = (Seat(1, "Champion"), Seat(computer=Level.CHAMPION))
    assert [name.plain for name in names.of_seats(seats, True, words_for("en"))] == ["Champion (1)", "Champion (2)"]


@given(st.lists(st.text(max_size=40) | st.sampled_from(["A", "a", "A (1)", "A (2)"]), min_size=1, max_size=6))
def test_any_names_get_distinct_narrow_heads_and_stay_on_one_line(typed):
    shown = seated(*typed)
    assert len({name.head for name in shown}) == len(typed)
    assert all(len(name.head) <= (4 if len(typed) <= 4 else 3) and len(name.safe.splitlines()) == 1 for name in shown)


def test_short_names_differ_by_their_letters():
    assert [name.head for name in seated("Bestemor", "Bestefar")] == ["Besm", "Besf"]
    assert [name.short for name in seated("Christopher Berg", "Christopher Dahl")] == ["Christo…erg", "Christo…ahl"]
