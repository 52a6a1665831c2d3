"""Games written out the way a scorer would."""

import json

import msgspec
from hypothesis import strategies as st

from bot.games import GAMES
from bot.games.bowling import Bowling
from bot.games.dice import seeded
from bot.games.game import Move
from bot.games.moves import make
from bot.model.table import Options, Seat, Status, Table
from bot.store.export import convert
from bot.store.export.parsing import parse

REFERENCE_SEED = bytes(31) + b"\x01"
seeds = st.binary(min_size=32, max_size=32)


def loaded(*faces):
    """Dice that show these faces, in this order."""
    script = iter(faces)
    return lambda *_: next(script)


def throw(game, frame):
    """Throws both dice for each throw of a frame such as "5-1 5-5", and does not stay."""
    for dice in frame.split():
        game = game.play(Move.ROLL, loaded(*map(int, dice.split("-"))))
    return game


def bowl(game, *frames):
    """Plays whole frames, for whoever is up."""
    for frame in frames:
        game = throw(game, frame)
        if Move.STAY in game.legal_moves:
            game = game.play(Move.STAY, loaded())
    return game


def bowled(*frames, seats=1, extra_throw=False):
    return bowl(Bowling.new(seats, extra_throw), *frames)


@st.composite
def played_tables(draw, kinds=tuple(GAMES), finished=True):
    """A table after any legal play, with moves by the clock and forfeits."""
    kind = draw(st.sampled_from(kinds))
    options = Options(kind, extra_throw=GAMES[kind].has_extra_throw and draw(st.booleans()))
    seats = tuple(Seat(n + 1, f"Player{n}") for n in range(draw(st.integers(1, 6))))
    table = Table(1, 5, 9, draw(seeds), options, seats, 0.0, 0.0, Status.PLAYING).replayed([])
    table = table._replace(played_at=1.0, up_since=1.0)
    chance = draw(st.randoms(use_true_random=True))
    leaving, stop_at = draw(st.sampled_from([0, 0.03])), None if finished else draw(st.integers(0, 150))
    game, log = table.game, []
    while game.up is not None and len(log) != stop_at:
        present = [seat for seat in game.seats if not game.sides[seat].forfeited]
        if len(present) > 1 and chance.random() < leaving:
            seat, move = chance.choice(present), Move.FORFEIT
        else:
            seat, move = game.up, chance.choice(game.legal_moves)
        game, entry = make(game, seat, move, seeded(table.seed), by_clock=chance.random() < leaving)
        log.append(entry)
    return table._replace(game=game, log=tuple(log), status=Status.FINISHED if game.up is None else Status.PLAYING)


def as_json(table, results=(), pings=()):
    return json.loads(json.dumps(msgspec.to_builtins(convert.game_line(table, results, pings)), allow_nan=False))


def from_json(line):
    return convert.to_game(parse(line))
