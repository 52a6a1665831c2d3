import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.locales import LANGUAGES, words_for
from bot.rules.bowling import Bowling
from bot.rules.dice import seeded
from bot.rules.game import Card, Move
from bot.rules.log import Entry, replay
from bot.rules.table import Level, Options, Seat, Status, Table
from bot.ui import analysis
from bot.ui.boards import board
from bot.ui.faces import PLAIN, Faces
from tests.records import bowled, played_tables, throw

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
    assert units(embed.title) <= 256
    assert all(len(row) <= 5 for row in screen.buttons)
    assert all(len(button.label) <= 80 and len(button.custom_id) <= 100 for button in buttons)
    assert len({button.custom_id for button in buttons}) == len(buttons)
    assert screen.picture is None or units(screen.picture.alt) <= 1024


def test_the_sheet_reads_like_paper():
    game = throw(bowled("4-3", "5-5", "5-4", "4-4", "5-1 5-5", "6-2 4-2", "5-3", "5-5", seats=2), "1-2")
    assert text_after(game, 1).split("```")[1].splitlines()[1:] == [
        "     Kar   Ola",
        " 1     7   X18",
        " 2     9     8",
        " 3   /18     6",
        " 4     8   X+?",
        " 5     *",
        *(f"{number:>2}" for number in range(6, 11)),
        " =    42    42",
    ]


def test_the_board_tells_where_each_bonus_came_from():
    game = bowled("5-1 5-5", "5-5", seats=2)
    assert "# [5] [5] Strike, Ola!" in text_after(game, 1)
    assert "Spare bonus: your first throw is added." in text_after(game, 1)
    assert "Your spare in frame 1 earned 8 more." in text_after(throw(game, "5-3"), 1)
    game = throw(game, "5-3 1-1 2-2")
    assert "then 2 2: 4 points. The first throw added 8 to the spare in frame 1." in text_after(game, 0)
    assert "Strike bonus: this frame counts twice." in text_after(game, 0)
    assert "The last throw added 3 to the strike in frame 1." in text_after(throw(game, "4-4 4-1 6-3"), 1)


def test_the_extra_throw_is_announced_and_told():
    game = bowled(*["1-1"] * 18, "5-5", seats=2, extra_throw=True)
    assert "Strike, Kari!\nPress **Roll** to throw both dice.\nExtra throw!" in text_after(game, 1)
    assert "strike!** The extra throw, 6 4, added 4." in text_after(throw(game, "6-4"), 0)


def test_a_tie_names_every_winner():
    assert "🏆 Kari and Ola share the win!\n**1.** Kari · **20**\n**1.** Ola" in text_after(
        bowled(*["1-1"] * 20, seats=2), 1
    )


@settings(max_examples=40)
@given(played_tables(), st.sampled_from(LANGUAGES))
def test_every_board_of_any_game_fits_discord_and_a_phone_with_the_hardest_names(table, language):
    seats = [Seat(n + 1, HARD_NAMES[-1 - n]) for n in table.game.seats]
    heights, start = set(), table.game.new(len(seats), table.game.extra_throw)
    for step, (game, _) in enumerate(replay(start, table.log, seeded(table.seed)), 1):
        screen = board(table_of(game, table.log[:step], seats, language), EMOJIS)
        assert_within_limits(screen)
        block = screen.text.split("```")[1]
        assert max(map(len, block.splitlines())) <= 30
        assert re.fullmatch(r"[ -~█·\n]+", block)
        assert re.findall(r"<@(\d+)>", screen.content) == ([] if game.up is None else [str(game.up + 1)])
        if game.up is not None and not any(e.by_clock or e.move is Move.FORFEIT for e in table.log):
            heights.add(screen.text.count("\n"))
    assert len(heights) <= 1 or not isinstance(table.game, Bowling)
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
    log = [Entry(seat, Move.RUN, (1, 2) * 900, by_clock=True, ends_turn=True) for seat in range(6)]
    log += [Entry(seat, Move.FORFEIT, by_clock=True) for seat in range(1, people)]
    for up in (0, None):
        screen = board(table_of(Options(kind).rules((Card(frames),) * 6, up), log, seats, language), EMOJIS)
        assert_within_limits(screen)
        assert "…" in screen.text
