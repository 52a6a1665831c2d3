import pytest
from hypothesis import given

from bot.games.dice import seeded
from bot.games.game import Move
from bot.games.moves import Entry, make
from bot.model.table import Level, Options, Seat, Status, Table
from bot.strategy.advice import choose
from bot.strategy.review import Cause, _loss, points_lost, review
from tests.records import REFERENCE_SEED, bowled, played_tables, seeds, throw


def played(seed, *policies, by_clock=False):
    seats = tuple(Seat(n + 1, "Player") for n in range(len(policies)))
    table = Table(1, 5, 9, seed, Options(), seats, 0, 0, Status.FINISHED).replayed([])
    game, log = table.game, []
    while game.up is not None:
        game, entry = make(game, game.up, policies[game.up](game), seeded(seed), by_clock)
        log.append(entry)
    return table._replace(game=game, log=tuple(log))


def champion(game):
    return choose(game, Level.CHAMPION, [None] * len(game.sides))


def always_stays(game):
    return game.legal_moves[0]


@given(played_tables(kinds=["bowling"]))
def test_the_total_is_par_plus_luck_less_every_loss(table):
    for each in review(table):
        assert each.par + each.luck - sum(map(each.lost, Cause)) == pytest.approx(each.total, abs=1e-9)
        assert all(loss.points >= 0 for loss in each.losses)


@given(seeds)
def test_playing_for_the_win_makes_no_mistakes(seed):
    assert [each.lost(Cause.MISTAKE) for each in review(played(seed, champion, champion, champion))] == [0, 0, 0]


def test_a_mistake_names_the_better_move():
    first = review(played(REFERENCE_SEED, always_stays))[0].losses[0]
    assert (first.cause, first.number, first.frame, first.better) == (Cause.MISTAKE, 0, ((5, 6),), Move.HOLD1)
    assert first.points == pytest.approx(80.9200 - 76.3645, abs=1e-4)


def test_the_clocks_moves_are_not_the_players():
    (mine,) = review(played(REFERENCE_SEED, always_stays, by_clock=True))
    assert {loss.cause for loss in mine.losses} == {Cause.CLOCK}


@pytest.mark.parametrize(
    ("move", "cause", "points"), [(Move.HOLD1, Cause.GAMBLE, 0.75), (Move.HOLD2, Cause.MISTAKE, 1.75)]
)
def test_ten_behind_with_five_four_only_holding_the_five_is_playing_for_the_win(move, cause, points):
    """Staying is worth 9 and never wins. Holding the 5 is worth 8.25 and wins 15%; the 4, 7.25 and 2.5%."""
    game = throw(bowled("4-3", "1-1", "4-1", *["1-1"] * 16, seats=2), "5-4")
    assert game.total(0) - game.total(1) == 10
    table = Table(1, 5, 9, bytes(32), Options(), (Seat(1), Seat(2)), 0, 0)
    loss = _loss(table, game, Entry(1, move))
    assert (loss.cause, loss.points, loss.better) == (cause, pytest.approx(points), Move.STAY)


@given(played_tables(kinds=["bowling"]))
def test_the_points_lost_are_the_reviews_mistakes(table):
    assert points_lost(table) == {seat: round(each.lost(Cause.MISTAKE), 4) for seat, each in enumerate(review(table))}
