import io

import pytest
from hypothesis import given, settings
from PIL import Image

from bot.locales import LANGUAGES, words_for
from bot.ui.faces import PLAIN
from bot.ui.pictures.canvas import Canvas, can_draw
from bot.ui.pictures.dice import draw_face
from bot.ui.pictures.form import draw_form
from bot.ui.pictures.score_sheet import draw_score_sheet, labels
from tests.records import bowled, played_tables

NAMES = ["Sølvi", "W" * 32, "Дмитрий", "龍", "🎳", "مريم"]


def assert_fit_to_send(png):
    image = Image.open(io.BytesIO(png))
    assert len(png) < 200_000
    assert image.height <= image.width + 2  # Discord shrinks a tall picture until it cannot be read.
    assert image.convert("RGBA").getextrema()[3] == (255, 255)


@settings(max_examples=15)
@given(played_tables(kinds=["bowling"]))
def test_any_finished_game_makes_a_small_opaque_sheet(table):
    assert_fit_to_send(draw_score_sheet(table.game, table.places, NAMES[: len(table.seats)], words_for("en")))


@pytest.mark.parametrize("games", [[(0, True)], [(200, True), (0, False)] * 25])
def test_the_form_chart_takes_any_totals(games):
    assert_fit_to_send(draw_form(games, 79.4, words_for("no")))


def test_a_name_that_the_font_lacks_gets_its_seat_label():
    assert labels(NAMES, words_for("en")) == ["Sølvi", "WWWWW…", "Дмитрий", "Player 4", "Player 5", "Player 6"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_font_has_every_character_that_the_pictures_write(language, monkeypatch):
    written = []
    monkeypatch.setattr(Canvas, "text", lambda _, at, text, *style, **anchor: written.append(text))
    draw_score_sheet(bowled(*["5-5", "6-6"] * 9, "5-5", seats=2).forfeit(1), [1, 2], NAMES[1:3], words_for(language))
    draw_form([(80, True)], 79.4, words_for(language))
    assert "190" in written
    assert can_draw("".join(written))


def test_every_face_is_its_own_small_picture():
    faces = [draw_face(name) for name in PLAIN]
    assert len(set(faces)) == len(PLAIN)
    assert max(map(len, faces)) < 256 * 1024


def test_a_badge_shows_its_players_place(monkeypatch):
    badges = []
    monkeypatch.setattr(Canvas, "badge", lambda _, at, seat, place: badges.append((seat, place)))
    draw_score_sheet(bowled(*["1-1", "2-2", "5-4"] * 10, seats=3), [3, 2, 1], NAMES[:3], words_for("en"))
    assert set(badges) == {(0, 3), (1, 2), (2, 1)}


def test_the_extra_throws_dice_are_on_the_sheet(monkeypatch):
    written = []
    monkeypatch.setattr(Canvas, "text", lambda _, at, text, *style, **anchor: written.append((text, style)))
    game = bowled(*["1-1"] * 27, "5-5", "4-3", "1-1", "5-1 5-5", "6-2", seats=3, extra_throw=True)
    draw_score_sheet(game, [1, 3, 2], NAMES[:3], words_for("en"))
    assert [text for text, style in written if style == (28,) and text.isdigit()] == ["4", "3", "6", "2"]
