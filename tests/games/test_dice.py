import hashlib
from collections import Counter
from itertools import product

import pytest

from bot.games.bowling import Bowling
from bot.games.dice import fingerprint, seeded
from bot.games.drop_dead import DropDead
from bot.games.game import Move
from tests.records import REFERENCE_SEED

dice = seeded(REFERENCE_SEED)


def test_known_dice():
    assert fingerprint(REFERENCE_SEED).startswith("ec4916dd28fc4c10")
    game = Bowling.new(1).play(Move.ROLL, dice).play(Move.ROLL, dice).play(Move.ROLL, dice)
    assert game.sides[0].frames == (((5, 6), (1, 6), (1, 1)),)
    assert Bowling.throws(dice, 0, 10) == ((4, 4),)
    assert Bowling.throws(dice, 1, 9)[0] == (6, 1)
    assert DropDead.new(1).play(Move.ROLL, dice).sides[0].frames[0][:2] == ((5, 6, 2, 5, 5), (1,))


def test_a_die_shows_the_same_whether_or_not_the_other_is_held():
    game = Bowling.new(1).play(Move.ROLL, dice)
    assert game.play(Move.HOLD1, dice).sides[0].unfinished[-1] == (5, 6)
    assert game.play(Move.HOLD2, dice).sides[0].unfinished[-1] == (1, 6)


@pytest.mark.parametrize("neighbour", [(1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1)])
def test_faces_are_even_and_independent_of_the_next_seat_frame_throw_and_die(neighbour):
    pairs = Counter()
    for number in range(1200):
        faces = seeded(hashlib.sha256(b"%d" % number).digest())
        for place in product((0, 2, 4), (0, 2, 4, 6, 8), (0,), (0,)):
            pairs[faces(*place), faces(*map(sum, zip(place, neighbour, strict=True)))] += 1
    expected = pairs.total() / 36
    chi_square = sum((count - expected) ** 2 / expected for count in pairs.values())
    assert set(pairs) == set(product(range(1, 7), repeat=2))
    assert chi_square < 66.6  # Fair dice exceed this one time in 1,000 (35 degrees of freedom).
