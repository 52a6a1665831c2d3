import re

import pytest
from hypothesis import given

from bot.games.drop_dead import DropDead
from bot.games.fifty import Fifty
from bot.games.game import Move
from bot.games.moves import Entry
from bot.locales import LANGUAGES, words_for
from bot.model.modes import Mode
from bot.model.round import Entrant, Round
from bot.model.table import Options, Seat, Status, Table
from bot.model.where import Home
from bot.ui import analysis
from bot.ui.boards import board, full_sheet
from bot.ui.boards.common import tally_line
from bot.ui.faces import PLAIN, Faces
from bot.ui.party import standings
from tests.records import bowled, loaded, played_tables, throw

HARD_NAMES = ["م" * 32, "ש" * 32, "龍" * 32, "🎳" * 32, "*" * 32, "*" * 32]
EMOJIS = Faces()
EMOJIS.use({name: f"<:{name}:{10**19}>" for name in PLAIN})


def table_of(game, log=(), seats=None, language="en"):
    seats = seats or [Seat(n + 1, name) for n, name in enumerate(("Kari", "Ola")[: len(game.sides)])]
    status = Status.FINISHED if game.up is None else Status.PLAYING
    options = Options(game.kind, game.extra_throw, language=language)
    return Table(2**62, 5, 9, bytes(32), options, tuple(seats), 0, 0, status, game=game, log=tuple(log), deadline=2e9)


def text_after(game, last_seat):
    return board(table_of(game, [Entry(last_seat, Move.ROLL, ends_turn=True)]), Faces()).text.replace("\u00a0", " ")


def assert_within_limits(screen):
    def units(text):
        return len(text.encode("utf-16-le")) // 2

    parts = screen.parts(None, editing=True)
    (embed,), buttons = parts["embeds"], [button for row in screen.buttons for button in row]
    assert units(embed.description) <= 4096
    assert units(embed.title or "") <= 256
    assert units(screen.content) <= 2000
    assert len(screen.buttons) <= 5
    assert all(len(row) <= 5 for row in screen.buttons)
    assert all(len(button.label) <= 80 and len(button.custom_id) <= 100 for button in buttons)
    assert len({button.custom_id for button in buttons}) == len(buttons)
    assert screen.picture is None or units(screen.picture.alt) <= 1024


def test_a_tie_names_every_winner():
    last = board(table_of(bowled(*["1-1"] * 20, seats=2), [Entry(0, Move.ROLL), Entry(1, Move.ROLL)]), Faces())
    assert last.content == "🏆 Kari and Ola share the win with 20!"
    assert last.text.startswith("**1.** Kari · **20**\n**1.** Ola")


def test_the_board_has_a_row_for_each_player_and_the_sheet_has_every_figure():
    game = throw(bowled("4-3", "5-5", "5-4", "4-4", "5-1 5-5", "6-2 4-2", "5-3", "5-5", seats=2), "1-2")
    assert text_after(game, 1).split("```")[1].splitlines()[1:] == [
        "     1 2 3 4 5 6 7 8 9 10",
        "Kari 7 9 / 8 * · · · · · 42",
        "Ola  X 8 6 X · · · · · · 42",
    ]
    _, points, _, running, key = full_sheet(table_of(game), words_for("en"), Faces()).text.split("```")
    assert points.splitlines()[1:] == [
        "    Kari   Ola",
        " 1     7   X18",
        " 2     9     8",
        " 3   /18     6",
        " 4     8   X+?",
        " 5     *",
        " =    42    42",
    ]
    assert running.split() == ["Kari", "Ola", "1", "7", "18", "2", "16", "26", "3", "34", "32", "4", "42", "42"]
    assert "**X**\u00a0strike" in key


def test_the_board_tells_where_each_bonus_came_from():
    game = bowled("5-1 5-5", "5-5", seats=2)
    assert "💥 **Strike, Ola!**\n## [?] [?] Kari" in text_after(game, 1)
    assert "After a spare, throw 1 is your bonus." in text_after(game, 1)
    assert "Your spare scored 10 + 8 = 18." in text_after(throw(game, "5-3"), 1)
    game = throw(game, "5-3 1-1 2-2")
    assert "→ 2 2: 4 points. Last spare: 10 + 8 = 18." in text_after(game, 0)
    assert "After a strike, this frame counts twice." in text_after(game, 0)
    assert "Last strike: 10 + 3 = 13." in text_after(throw(game, "4-4 4-1 6-3"), 1)


def test_the_extra_throw_is_announced_and_told():
    game = bowled(*["1-1"] * 18, "5-5", seats=2, extra_throw=True)
    assert "Strike, Kari!**\n## [?] [?] Kari\nPress **Roll** to throw both dice.\nExtra throw!" in text_after(game, 1)
    assert "Strike, Kari!** With the extra throw, 6 4: 10 + 4 = 14." in text_after(throw(game, "6-4"), 0)


def test_drop_deads_last_board_tells_the_winning_turn():
    game = DropDead.new(2).play(Move.ROLL, loaded(*[6] * 5, *[2] * 5)).play(Move.ROLL, loaded(*[5] * 5))
    assert "**Kari** scored **30** in 2 throws:\n[6] [6] [6] [6] [6]  **+30**" in text_after(game, 1)


def test_fifty_counts_all_the_throws_of_a_run_that_were_no_doubles():
    dice = (1, 2) * 8 + (4, 4)
    game = Fifty.new(2).play(Move.RUN, loaded(*dice))
    text = board(table_of(game, [Entry(0, Move.RUN, dice, ends_turn=True)]), Faces()).text
    assert "8 throws were no doubles.\n[4] [4]  Kari: **+5** ✨\n## [?] [?] Ola" in text


def test_a_new_game_of_a_few_turns_gets_a_true_title():
    class Thrice(DropDead):
        turns = 3

    assert board(table_of(Thrice.new(2)), Faces()).title == "Drop Dead · turn 1 of 3"


@given(played_tables(kinds=["bowling"]))
def test_the_choices_listed_in_a_review_add_up_to_their_total(table):
    opening = analysis.review_screen(table, 1, words_for("en")).text.split("**Well played")[0].split("Each total")[0]
    cost = re.search(r"cost you \*\*([\d.]+)", opening)
    listed = re.findall(r"worth ([\d.]+) (?:more|together)", opening)
    assert sum(map(float, listed)) == pytest.approx(float(cost[1]) if cost else 0)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("is_settled", [False, True])
def test_a_partys_standings_fit_discord_with_a_hundred_awkward_names_all_tied(language, is_settled):
    party = Round(2**62, Mode.PARTY, 5, 9, Home.SERVER, language, False, 0, 600, is_settled)
    status = Status.FINISHED if is_settled else Status.PLAYING
    screen = standings(party, [Entrant(n, n, HARD_NAMES[n % 6], 100, 9, status) for n in range(100)])
    assert_within_limits(screen)
    assert screen.text.count("**1.**") == 20


def test_a_line_cannot_wrap_inside_a_shortened_name():
    seats = (Seat(1, "Bestemorsgutten"), Seat(2, "Bo Olsen"))
    line = tally_line(table_of(DropDead.new(2))._replace(seats=seats), {0: 2, 1: 1}, words_for("en"))
    assert line == "📊 Wins so far: Bestemors…\u2060\u00a02 · Bo\u00a0Olsen\u00a01"


def test_a_crowded_board_shows_the_extra_throws_dice():
    game = bowled(*["1-1"] * 54, "5-5", "4-3", "1-1", seats=6, extra_throw=True)
    log = [Entry(0, Move.ROLL, ends_turn=True), Entry(1, Move.STAY, ends_turn=True, by_clock=True)]
    table = table_of(game, log, [Seat(n + 1, f"P{n}") for n in range(6)])
    assert "P0 **strike! + 4 3**" in board(table, Faces()).text.replace("\u00a0", " ")
