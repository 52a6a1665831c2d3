import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.locales import LANGUAGES, words_for
from bot.rules.bowling import Bowling
from bot.rules.dice import seeded
from bot.rules.drop_dead import DropDead
from bot.rules.fifty import Fifty
from bot.rules.game import Card, Move
from bot.rules.log import Entry, replay
from bot.rules.modes import Mode
from bot.rules.round import Line, Round
from bot.rules.table import Level, Options, Seat, Status, Table
from bot.rules.where import Home
from bot.ui import analysis
from bot.ui.boards import board, full_sheet
from bot.ui.faces import PLAIN, Faces
from bot.ui.rounds import standings
from tests.records import bowled, loaded, played_tables, throw

HARD_NAMES = ["م" * 32, "ש" * 32, "龍" * 32, "🎳" * 32, "*" * 32, "*" * 32]
EMOJIS = Faces()
EMOJIS.use({name: f"<:{name}:{10**19}>" for name in PLAIN})


def table_of(game, log=(), seats=None, language="en"):
    seats = seats or [Seat(n + 1, name) for n, name in enumerate(("Kari", "Ola")[: len(game.cards)])]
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
    assert "🏆 Kari and Ola share the win!\n**1.** Kari · **20**\n**1.** Ola" in text_after(
        bowled(*["1-1"] * 20, seats=2), 1
    )


@settings(max_examples=40)
@given(played_tables(), st.sampled_from(LANGUAGES))
def test_every_board_of_any_game_fits_discord_and_a_phone_with_the_hardest_names(table, language):
    seats = [Seat(n + 1, HARD_NAMES[-1 - n]) for n in table.game.seats]
    height, start = None, table.game.new(len(seats), table.game.extra_throw)
    for step, (game, entry) in enumerate(replay(start, table.log, seeded(table.seed)), 1):
        screen = board(table_of(game, table.log[:step], seats, language), EMOJIS)
        assert_within_limits(screen)
        if game.up is not None:
            block = screen.text.split("```")[1]
            assert max(map(len, block.splitlines())) <= 28
            assert re.fullmatch(r"[ -~█·\n]+", block)
            assert screen.text.count("\n") <= 18
        if isinstance(game, Bowling) and game.up is not None and game.cards[game.up].unfinished and not entry.ends_turn:
            is_a_roll = entry.move is not Move.FORFEIT
            assert not is_a_roll or height in (None, screen.text.count("\n"))  # It must not move the buttons.
        height = screen.text.count("\n")
        assert re.findall(r"<@(\d+)>", screen.content) == ([] if game.up is None else [str(game.up + 1)])
    assert_within_limits(full_sheet(table._replace(seats=tuple(seats)), words_for(language), EMOJIS))
    assert_within_limits(analysis.review_screen(table._replace(seats=tuple(seats)), 1, words_for(language)))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("people", [1, 6])
@pytest.mark.parametrize(
    ("kind", "frames"),
    [
        ("drop_dead", (((6,) * 5,) * 900 + ((2,) * 5,),)),
        ("sevens_out", (((6, 6),) * 900 + ((3, 4),),)),
        ("fifty", (((1, 2),),) * 900),
    ],
)
def test_a_turn_of_any_length_fits(kind, frames, people, language):
    seats = [Seat(n + 1, "*" * 32) if n < people else Seat(computer=Level.REGULAR) for n in range(6)]
    log = [Entry(seat, Move.RUN, (1, 2) * 900, by_clock=seat > 0, ends_turn=True) for seat in range(6)]
    log += [Entry(seat, Move.FORFEIT, by_clock=True) for seat in range(1, people)]
    for up in (0, None):
        screen = board(table_of(Options(kind).rules((Card(frames),) * 6, up), log, seats, language), EMOJIS)
        assert_within_limits(screen)
        assert screen.text.count("\n") <= 19


def test_the_board_has_a_row_for_each_player_and_the_sheet_has_every_figure():
    game = throw(bowled("4-3", "5-5", "5-4", "4-4", "5-1 5-5", "6-2 4-2", "5-3", "5-5", seats=2), "1-2")
    assert text_after(game, 1).split("```")[1].splitlines()[1:] == [
        "     1 2 3 4 5 6 7 8 9 10",
        "Kari 7 9 / 8 * · · · · · 42",
        "Ola  X 8 6 X · · · · · · 42",
    ]
    _, points, _, running, key = full_sheet(table_of(game), words_for("en"), Faces()).text.split("```")
    assert points.splitlines()[1:] == [
        "     Kar   Ola",
        " 1     7   X18",
        " 2     9     8",
        " 3   /18     6",
        " 4     8   X+?",
        " 5     *",
        " =    42    42",
    ]
    assert running.split() == ["Kar", "Ola", "1", "7", "18", "2", "16", "26", "3", "34", "32", "4", "42", "42"]
    assert "**X** strike" in key


def test_the_board_tells_where_each_bonus_came_from():
    game = bowled("5-1 5-5", "5-5", seats=2)
    assert "💥 **Strike, Ola!**\n## [?] [?] Kari" in text_after(game, 1)
    assert "After a spare, throw 1 is your bonus." in text_after(game, 1)
    assert "Your spare earned 8 more." in text_after(throw(game, "5-3"), 1)
    game = throw(game, "5-3 1-1 2-2")
    assert "→ 2 2: 4 points. Plus 8 for the spare before." in text_after(game, 0)
    assert "After a strike, this frame counts twice." in text_after(game, 0)
    assert "Plus 3 for the strike before." in text_after(throw(game, "4-4 4-1 6-3"), 1)


def test_the_extra_throw_is_announced_and_told():
    game = bowled(*["1-1"] * 18, "5-5", seats=2, extra_throw=True)
    assert "Strike, Kari!**\n## [?] [?] Kari\nPress **Roll** to throw both dice.\nExtra throw!" in text_after(game, 1)
    assert "Strike, Kari!** The extra throw, 6 4, added 4." in text_after(throw(game, "6-4"), 0)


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
    screen = standings(party, [Line(n, n, HARD_NAMES[n % 6], 100, 9, status) for n in range(100)])
    assert_within_limits(screen)
    assert screen.text.count("**1.**") == 20
