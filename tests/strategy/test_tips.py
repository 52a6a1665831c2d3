"""The three rules, as they are applied and as each language words them, against the solver."""

import re
from collections import Counter
from itertools import product

import pytest
from hypothesis import given

from bot.games.bowling import FRAMES, Bowling
from bot.games.dice import seeded
from bot.games.game import Move, Side
from bot.games.moves import replay
from bot.locales import words_for
from bot.strategy.points import expected_totals
from bot.strategy.review import Cause, review
from bot.strategy.tips import by_the_rules
from tests.records import played_tables

OWED = {"nothing": ((1, 1),), "spare": ((5, 1), (5, 5)), "strike": ((5, 5),)}


def positions():
    throws = [dice for dice in product(range(1, 7), repeat=2) if dice != (5, 5)]
    for extra, number, owed, throw, dice in product((False, True), range(FRAMES), OWED, (1, 2), throws):
        if number or owed == "nothing":
            yield Bowling((Side((OWED[owed],) * number, (dice,) * throw),), extra_throw=extra)


def is_best(game, move):
    totals = expected_totals(game, 0)
    return totals[move] == pytest.approx(max(totals.values()), abs=1e-9)


def as_read(language):
    """Plays by the figures in the rules' sentences: pairs are throws to take, and single faces are dice to hold."""
    texts = {rule: words_for(language)(f"tip-{rule}") for rule in (1, 2, 3)}
    taken = {rule: [set(map(int, pair)) for pair in re.findall(r"(\d) (\d)", text)] for rule, text in texts.items()}
    held = {rule: list(map(int, re.findall(r"\d", texts[rule].split(". ")[1]))) for rule in (1, 2)}
    assert [re.search(r"\d", texts[rule])[0] for rule in (1, 2)] == ["1", "2"]
    assert re.findall(r"(?<!\d )\b\d+\b(?! \d)", texts[3]) == ["10", "1", "2"]

    def move(game):
        frames, frame, _ = game.sides[0]
        throw, dice = len(frame), frame[-1]
        is_special = frames[-1:] == (OWED["strike"],) or (len(frames) == 9 and not game.extra_throw)
        if set(dice) in taken[throw] or (is_special and set(dice) == taken[3][throw - 1]):
            return Move.STAY
        holds = [(Move.HOLD1, Move.HOLD2)[dice.index(face)] for face in held[throw] if face in dice]
        return holds[0] if holds else Move.ROLL

    return move


def test_as_applied_they_lose_nothing_in_any_position():
    verdicts = Counter(is_best(game, by_the_rules(game, 0)[1]) for game in positions())
    assert verdicts == {True: 3920}


@pytest.mark.parametrize("language", ["en", "no"])
def test_as_worded_they_are_the_same_rules(language):
    move = as_read(language)
    assert Counter(move(game) is by_the_rules(game, 0)[1] for game in positions()) == {True: 3920}


def test_rule_3_is_named_only_where_the_other_two_would_lose_points():
    for game in positions():
        frame = game.sides[0].unfinished
        _, ordinarily = by_the_rules(Bowling((Side((), frame),)), 0)
        assert by_the_rules(game, 0)[0] == (len(frame) if is_best(game, ordinarily) else 3)


@given(played_tables(kinds=["bowling"]))
def test_the_rule_that_a_review_names_would_have_saved_most(table):
    before, rules = Bowling.new(len(table.seats), table.game.extra_throw), {}
    for after, entry in replay(before, table.log, seeded(table.seed)):
        frames, frame, _ = before.sides[entry.seat]
        if frame:
            rules[entry.seat, len(frames), frame] = by_the_rules(before, entry.seat)[0]
        before = after
    for seat, each in enumerate(review(table)):
        saved = Counter()
        for loss in (loss for loss in each.losses if loss.cause is Cause.MISTAKE):
            saved[rules[seat, loss.number, loss.frame]] += loss.points
        assert saved[each.best_rule()] == pytest.approx(max(saved.values(), default=0))
        assert (each.best_rule() is None) == (not saved)
