import pytest
from hypothesis import given

from bot.games.drop_dead import DropDead
from bot.games.fifty import Fifty
from bot.games.game import IllegalMove, Move
from bot.games.sevens_out import SevensOut
from tests.records import loaded, played_tables, throw


def test_drop_dead_scores_only_throws_without_a_two_or_five():
    game = DropDead.new(1).play(Move.ROLL, loaded(1, 2, 2, 4, 5, 3, 4, 1, 5, 6, 2))
    assert game.sides[0].frames == (((1, 2, 2, 4, 5), (3, 4), (1, 5), (6,), (2,)),)
    assert (game.total(0), game.winners) == (13, (0,))


def test_sevens_out_counts_doubles_twice_and_stops_on_seven():
    game = SevensOut.new(2).play(Move.ROLL, loaded(2, 3, 4, 4, 6, 1))
    assert (game.total(0), game.up) == (21, 1)


def test_sevens_out_plays_the_turn_out_and_then_ends_at_once():
    game = SevensOut.new(2).play(Move.ROLL, loaded(*[6, 6] * 22, 3, 4))
    assert (game.total(0), game.winners) == (528, (0,))


def test_fifty_wipes_on_double_three():
    assert throw(Fifty.new(1), "6-6 1-1 2-5").total(0) == 30
    assert throw(Fifty.new(1), "6-6 1-1 2-5 3-3 4-4").total(0) == 5


def test_a_run_throws_for_everyone_up_to_the_next_double():
    game = Fifty.new(3).play(Move.RUN, loaded(1, 2, 3, 4, 5, 6, 1, 3, 2, 2))
    assert [len(card.frames) for card in game.sides] == [2, 2, 1]
    assert (game.total(1), game.up) == (5, 2)


@pytest.mark.parametrize("rules", [DropDead, SevensOut, Fifty])
def test_there_is_nothing_to_hold(rules):
    with pytest.raises(IllegalMove):
        rules.new(2).play(Move.HOLD1, loaded())


@given(played_tables(kinds=["drop_dead"]))
def test_drop_dead_throws_the_living_dice_until_none_is_left(table):
    for card in table.game.sides:
        assert len(card.frames) == 1 or card.forfeited
        for frame in card.frames:
            living = [len([face for face in dice if face not in (2, 5)]) for dice in frame]
            assert [5, *living] == [*map(len, frame), 0]


@given(played_tables(kinds=["sevens_out"]))
def test_a_sevens_out_turn_ends_on_its_only_seven(table):
    for card in table.game.sides:
        for frame in card.frames:
            assert [sum(dice) for dice in frame].index(7) == len(frame) - 1


@given(played_tables(kinds=["sevens_out", "fifty"]))
def test_a_race_is_won_by_the_only_player_at_the_target_in_the_last_turn(table):
    game = table.game
    assert tuple(seat for seat in game.seats if game.total(seat) >= game.target) == game.winners
    assert game.winners == (game.last_turns(1)[0].seat,)


@given(played_tables())
def test_any_game_has_a_winner_who_stayed_and_replays_from_its_log(table):
    game = table.game
    stayed = [seat for seat in game.seats if not game.sides[seat].forfeited]
    assert game.winners
    assert set(game.winners) <= set(stayed)
    assert {game.total(seat) for seat in game.winners} == {max(map(game.total, stayed))}
    assert game.legal_moves == ()
    assert table.replayed(table.log) == table
