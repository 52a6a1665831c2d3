import pytest
from hypothesis import given

from bot.rules.dice import seeded
from bot.rules.game import Move
from bot.rules.log import make
from bot.rules.table import Level, Options, Seat, Status, Table
from bot.strategy.advice import choose
from bot.strategy.review import Cause, review
from tests.records import REFERENCE_SEED, played_tables, seeds


def played(seed, *policies, by_clock=False):
    seats = tuple(Seat(n + 1, "Player") for n in range(len(policies)))
    table = Table(1, 5, 9, seed, Options(), seats, 0, 0, Status.FINISHED).replayed([])
    game, log = table.game, []
    while game.up is not None:
        game, entry = make(game, game.up, policies[game.up](game), seeded(seed), by_clock)
        log.append(entry)
    return table._replace(game=game, log=tuple(log))


def champion(game):
    return choose(game, Level.CHAMPION, [None] * len(game.cards))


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


def test_giving_up_points_for_the_win_is_a_gamble():
    reviews = [each for n in range(20) for each in review(played(bytes([n]) * 32, champion, champion))]
    assert {loss.cause for each in reviews for loss in each.losses} == {Cause.GAMBLE}


def test_a_mistake_names_the_better_move():
    first = review(played(REFERENCE_SEED, always_stays))[0].losses[0]
    assert (first.cause, first.number, first.frame, first.better) == (Cause.MISTAKE, 0, ((5, 6),), Move.HOLD1)
    assert first.points == pytest.approx(80.9200 - 76.3645, abs=1e-4)


def test_the_clocks_moves_are_not_the_players():
    (mine,) = review(played(REFERENCE_SEED, always_stays, by_clock=True))
    assert {loss.cause for loss in mine.losses} == {Cause.CLOCK}
