"""Dice, moves and the four games, as frozen values and pure functions. A game has seats, and no people in it."""

from bot.games.bowling import Bowling
from bot.games.drop_dead import DropDead
from bot.games.fifty import Fifty
from bot.games.game import Game
from bot.games.sevens_out import SevensOut

GAMES: dict[str, type[Game]] = {rules.kind: rules for rules in (Bowling, DropDead, SevensOut, Fifty)}
DEFAULT_GAME = Bowling.kind
