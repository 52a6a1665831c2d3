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
        (["Kari", "Åsmund", "xX_Bo", "Bo Hansen"], ["Kari", "Åsmu", "xX_B", "Bo"]),
        (["Kari", "Karl", "Ola", "Åsmund", "Bo"], ["Ka1", "Ka2", "Ola", "Åsm", "Bo"]),
        (["Kristin", "Kari", "Kristian"], ["Kri1", "Kari", "Kri3"]),
        (["Per", "Pernille"], ["Per", "Pern"]),
        (["Per Olav", "Pernille"], ["Per1", "Per2"]),
        (["Kari", "Kari", "Kar1"], ["Kar1", "Kar2", "Kar3"]),
        (["Kari", "龍", "Даша | EU", "[KBK] 서연"], ["Kari", "#2", "#3", "#4"]),
        (["[KBK] Kari", "Ya\u044f", "``x`"], ["KBK", "Ya?", "x"]),
        (["Łukasz", "Şule", "C\u030cáhppes"], ["Łuka", "Şule", "Čáhp"]),
        (["𝓘𝓷𝓰𝓻𝓲𝓭", "✨Per✨", "🅺🅰🆁🅸", "4ever"], ["Ingr", "Per", "KARI", "4eve"]),  # noqa: RUF001
    ],
)
def test_a_head_is_a_names_start_with_its_seats_number_where_that_is_not_clear(typed, heads):
    assert [name.head for name in seated(*typed)] == heads


def test_names_that_look_alike_or_like_nothing_are_told_apart():
    assert [name.plain for name in seated("Kari", "\u3164", "kari")] == ["Kari (1)", "Player", "kari (3)"]
    seats = (Seat(1, "Champion"), Seat(computer=Level.CHAMPION))
    assert [name.plain for name in names.of_seats(seats, True, words_for("en"))] == ["Champion (1)", "Champion (2)"]


FLAG, THUMB, FAMILY = "🇳🇴", "👍🏽", "👩\u200d👩\u200d👧"
ACCENTED, DEVANAGARI, HANGUL = "q\u0303\u0323", "कि", "\u1109\u1165"
WHOLE = (FLAG, THUMB, FAMILY, ACCENTED, DEVANAGARI, HANGUL)
WORDS = ["Kari", "kari", "Kristoffer", "Kristian", "Hansen", "Hansem", "W" * 9, "[KBK]", "Даша", "서연", "שרה", "Łİß"]
WORDS += [*WHOLE, *(each * 5 for each in WHOLE), f"Andreas{FLAG}"]
REAL_NAMES = st.lists(st.sampled_from(WORDS), min_size=1, max_size=3).map(" ".join)
ODD_NAMES = st.lists(st.sampled_from([*WORDS, " ", " (1)", " (2)", "…", "1", "#", "?", "\U0001d4d8"])).map("".join)


def unescaped(form):
    return re.sub(r"\\(.)|[\u2068\u2069]", r"\1", form)


@settings(max_examples=400)
@given(st.lists(st.text(max_size=40) | REAL_NAMES | ODD_NAMES, min_size=1, max_size=6))
def test_no_two_people_look_the_same_on_any_screen(typed):
    shown = seated(*typed)
    in_the_picture = labels([name.given for name in shown], words_for("en"))
    in_a_list = names.in_rows(names.told_apart(typed, words_for("en")))
    for form in (*list(zip(*shown, strict=True))[1:], in_the_picture, in_a_list):
        assert len(set(map(folded, form))) == len(typed)
    for name in shown:
        assert (len(name.head) <= (4 if len(typed) <= 4 else 3), len(name.safe.splitlines())) == (True, 1)


@settings(max_examples=400)
@given(st.lists(REAL_NAMES, min_size=1, max_size=6))
def test_a_short_name_is_the_start_of_its_words_in_whole_characters_and_any_number_is_its_seats(typed):
    shown = seated(*typed)
    for seat, (name, label) in enumerate(
        zip(shown, labels([each.given for each in shown], words_for("en")), strict=True)
    ):
        for form in (name.head, label, *map(unescaped, (name.plain, name.row, name.short))):
            assert set(re.findall(r"\d", form)) <= {str(seat + 1)}
        for form in map(unescaped, (name.plain, name.row, name.short)):
            pieces, words = re.sub(r"…| \(\d\)$|\.", "", form).split(), typed[seat].split()
            words = words[1:] if pieces and not words[0].startswith(pieces[0]) else words
            assert all(word.startswith(piece) for piece, word in zip(pieces, words, strict=False))
            assert all(form.count(whole[0]) == form.count(whole) * whole.count(whole[0]) for whole in WHOLE)
    for form in ([name.row for name in shown], [name.short for name in shown]):
        cut = [
            unescaped(each).rstrip("…") for each, name in zip(form, shown, strict=True) if unescaped(each) != name.given
        ]
        assert all(sum(unescaped(other).startswith(each) for other in form) == 1 for each in cut)


def test_the_picture_keeps_what_it_can_draw_and_a_name_that_fits_is_not_cut():
    typed = ["Kari 🎳", "𝓘𝓷𝓰𝓻𝓲𝓭", "Ola ⭐", "Ola 🎳", "[KBK] 서연", "Даша"]  # noqa: RUF001
    assert labels(typed, words_for("en")) == ["Kari", "Ingrid", "Ola (3)", "Ola (4)", "Player 5", "Даша"]
    typed = ["Kristoffer Hansen", "Kristoffer Olsen"]
    assert [name.row for name in seated(*typed)] == typed


@pytest.mark.parametrize(
    ("typed", "short"),
    [
        (["Kristoffer Hansen", "Kari"], ["Kristoffer", "Kari"]),
        (["Kristoffer Hansen", "Kristoffer"], ["K. Hansen", "Kristoffer"]),
        (["Christopher Berg", "Christopher Dahl"], ["C. Berg", "C. Dahl"]),
        (["Kari", "Emma", "Ola", "Emma"], ["Kari", "Emma (2)", "Ola", "Emma (4)"]),
        (["Bestemorsgutten", "Bestemorsjenta"], ["Bestemo… (1)", "Bestemo… (2)"]),
        ([f"Andreas {FLAG}"], [f"Andreas {FLAG}"]),
    ],
)
def test_short_names(typed, short):
    assert [unescaped(name.short) for name in seated(*typed)] == short
