"""The games, as frozen values and pure functions. Nothing here imports more than the standard library."""

from bot.rules.bowling import Bowling
from bot.rules.drop_dead import DropDead
from bot.rules.fifty import Fifty
from bot.rules.game import Game
from bot.rules.sevens_out import SevensOut

GAMES: dict[str, type[Game]] = {rules.kind: rules for rules in (Bowling, DropDead, SevensOut, Fifty)}
DEFAULT_GAME = Bowling.kind
