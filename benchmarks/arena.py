"""Computer players meet through the real rules and dice. Their scores must agree with the solver's exact chances."""

import hashlib
import math
import time
from pathlib import Path
from statistics import fmean, median, stdev

from benchmarks.figure import Figure
from bot.games.bowling import Bowling, Mark
from bot.games.dice import seeded
from bot.model.table import Level
from bot.strategy.advice import advise, choose
from bot.strategy.chances import chances_by_turn
from bot.strategy.frame import Values
from bot.strategy.habits import HABITS, Habit

GAMES = 20_000
"""For each pairing."""
PAIRINGS = (
    (Level.CHAMPION, Level.REGULAR, False),
    (Level.BEGINNER, Level.CHAMPION, False),
    (Level.CHAMPION, Level.CHAMPION, True),
)


async def measure(_: Path) -> list[Figure]:
    began = time.perf_counter()
    megabytes = sum(table.nbytes for table in all_tables()) / 1e6
    seconds, advice = time.perf_counter() - began, _advice_seconds()
    return [
        Figure(
            "Solver: all tables", f"{seconds:.2f} s, {megabytes:.1f} MB", "1 s, 10 MB", seconds < 1 and megabytes < 10
        ),
        Figure("Solver: one advice", f"{advice * 1000:.2f} ms", "1 ms", advice < 0.001),
        *(_match(*pairing) for pairing in PAIRINGS),
    ]


def all_tables() -> list[Values]:
    """Work out every table that play can call for. The bot makes each only when it is first needed."""
    pairs = [(None, None), *((habit, None) for habit in HABITS.values()), *((None, habit) for habit in HABITS.values())]
    return [chances_by_turn(extra_throw, first, second) for extra_throw in (False, True) for first, second in pairs]


def opening_chance(extra_throw: bool, first: Habit | None, second: Habit | None) -> float:
    """Look up the first player's chance before any die is thrown."""
    by_lead = chances_by_turn(extra_throw, first, second)[0, Mark.NONE, Mark.NONE]
    return float(by_lead[len(by_lead) // 2])


def _match(first: Level, second: Level, extra_throw: bool) -> Figure:
    scores = [_score(number, (first, second), extra_throw) for number in range(GAMES)]
    exact = opening_chance(extra_throw, HABITS.get(first), HABITS.get(second))
    error = stdev(scores) / math.sqrt(GAMES)
    name = f"Arena: {first} before {second}{', extra throw' if extra_throw else ''}"
    return Figure(
        name, f"{fmean(scores):.4f}", f"{exact:.4f} ± {3 * error:.4f}", abs(fmean(scores) - exact) < 3 * error
    )


def _score(number: int, levels: tuple[Level, Level], extra_throw: bool) -> float:
    """The first player's share of one game."""
    dice, game = seeded(hashlib.sha256(f"{levels} {number}".encode()).digest()), Bowling.new(2, extra_throw)
    while game.up is not None:
        game = game.play(choose(game, levels[game.up], levels), dice)
    return (0 in game.winners) / len(game.winners)


def _advice_seconds() -> float:
    """The median over the choices in a game of six."""
    dice, game, levels, seconds = seeded(bytes(32)), Bowling.new(6), [None] * 6, []
    while game.up is not None:
        began = time.perf_counter()
        if advise(game, levels):
            seconds.append(time.perf_counter() - began)
        game = game.play(choose(game, Level.REGULAR, levels), dice)
    return median(seconds)
