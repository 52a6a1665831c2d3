"""What bowling's choices are called, and what each is worth to someone who asks for a hint."""

from functools import cache

from bot.games.bowling import pins
from bot.games.game import Move, Throw
from bot.locales import Words
from bot.model.table import Table
from bot.strategy.advice import advise


@cache
def choice_label(move: Move, dice: Throw | None, words: Words) -> str:
    if move is Move.ROLL:
        return words("button-reroll")
    if move is Move.STAY:
        return words("button-stay", pins=pins(dice)) if dice else words("button-stay-unthrown")
    return words("button-hold", held=dice[move is Move.HOLD2]) if dice else words("button-hold-unthrown")


def hint_lines(table: Table, words: Words) -> list[str]:
    """Say what each choice is worth, at a table whose player has dice to decide on."""
    assert table.game is not None
    advice = advise(table.game, table.levels)
    dice = table.game.sides[table.up or 0].unfinished[-1]
    assert advice is not None
    is_duel = len(table.seats) == 2
    lines = {}
    for move, total in sorted(advice.totals.items(), key=lambda item: -item[1]):
        label = choice_label(move, dice, words)
        line = f"{label}: **{words.decimal(total)}**"
        if is_duel:
            line += f" · {words('hint-chance', chance=words.percent(advice.chances[move]))}"
        if move in advice.best_to_win:
            line += " ⭐"
        lines[label] = line  # With a pair, holding either die is one choice.
    return [words("hint-intro"), *lines.values()]
