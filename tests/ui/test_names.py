import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.locales import words_for
from bot.model.names import folded
from bot.model.table import Level, Seat
from bot.ui import names
from bot.ui.pictures.score_sheet import labels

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
        (["Karin", "Karil", "Karl"], ["Kar1", "Kar2", "Kar3"]),
        (["Łukasz", "Şule", "Čáhppes"], ["Łuka", "Şule", "Čáhp"]),
        (["𝓘𝓷𝓰𝓻𝓲𝓭", "✨Per✨", "🅺🅰🆁🅸", "4ever"], ["Ingr", "Per", "KARI", "ever"]),  # noqa: RUF001
    ],
)
def test_heads_are_letters_unless_those_would_not_tell_players_apart(typed, heads):
    assert [name.head for name in seated(*typed)] == heads


def test_names_that_look_alike_or_like_nothing_are_told_apart():
    assert [name.plain for name in seated("Kari", "\u3164", "kari")] == ["Kari (1)", "Player", "kari (2)"]
    seats = (Seat(1, "Champion"), Seat(computer=Level.CHAMPION))
    assert [name.plain for name in names.of_seats(seats, True, words_for("en"))] == ["Champion (1)", "Champion (2)"]


PIECES = [
    "Kari",
    "kari",
    "Kristoffer ",
    "Hansen",
    "Hansem",
    "W" * 9,
    " (1)",
    " (2)",
    "…",
    "🎳",
    "龍",
    "Ł",
    "İ",
    "ß",
    "\U0001d4d8",
    "7",
]
ANY_NAMES = st.lists(
    st.text(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=4).map("".join), min_size=1, max_size=6
)


@settings(max_examples=400)
@given(ANY_NAMES)
def test_different_people_never_look_the_same_on_any_screen_and_latin_letters_are_kept(typed):
    shown = seated(*typed)
    in_the_picture = labels([name.plain for name in shown], words_for("en"))
    for form in (*zip(*shown, strict=True), in_the_picture):
        assert len(set(map(folded, form))) == len(typed)
    for seat, (name, label) in enumerate(zip(shown, in_the_picture, strict=True)):
        assert (len(name.head) <= (4 if len(typed) <= 4 else 3), len(name.safe.splitlines())) == (True, 1)
        if re.search("[A-Za-zŁİß]", name.plain):
            assert name.head[0].isalpha()
            assert label != f"Player {seat + 1}" or "Player" in name.plain


def test_the_picture_keeps_what_it_can_draw_and_a_name_that_fits_is_not_cut():
    typed = ["Kari 🎳", "𝓘𝓷𝓰𝓻𝓲𝓭", "Ola ⭐", "Ola 🎳", "龍"]  # noqa: RUF001
    assert labels(typed, words_for("en")) == ["Kari", "Ingrid", "Ola (1)", "Ola (2)", "Player 5"]
    assert [name.row for name in seated("Kristoffer Hansen", "Kristoffer Olsen")] == [
        "Kristoffer Hansen",
        "Kristoffer Olsen",
    ]


def test_short_names_differ_by_their_letters():
    assert [name.head for name in seated("Bestemor", "Bestefar")] == ["Besm", "Besf"]
    assert [name.short for name in seated("Christopher Berg", "Christopher Dahl")] == ["Christo…Ber", "Christo…Dah"]


def test_a_name_that_is_cut_between_words_needs_no_dots_unless_it_would_be_someone_elses():
    assert [name.short for name in seated("Kristoffer Hansen", "Kari")] == ["Kristoffer", "Kari"]
    assert [name.short for name in seated("Kristoffer Hansen", "Kristoffer")] == ["Kristoff…Ha", "Kristoffer"]
