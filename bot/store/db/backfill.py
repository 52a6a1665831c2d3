"""The part of a migration that SQL cannot do."""

from contextlib import suppress

from bot.games import GAMES
from bot.games.dice import seeded
from bot.games.moves import from_text, replay
from bot.store.db.driver import Connection

_WITH_OTHERS = """
    SELECT id, kind, extra_throw, seed, moves FROM games
    WHERE id > $1 AND status = 'finished' AND EXISTS (
        SELECT 1 FROM seats WHERE game_id = id AND (computer IS NOT NULL OR guest_of IS NOT NULL))
    ORDER BY id LIMIT 200"""
_SEATS = "SELECT computer IS NOT NULL OR guest_of IS NOT NULL FROM seats WHERE game_id = $1 ORDER BY seat"
_ADD_WIN = "INSERT INTO other_wins (game_id, seat) VALUES ($1, $2) ON CONFLICT DO NOTHING"


async def count_other_wins(connection: Connection) -> None:
    """Play back the games from before format 3, which did not store the wins of guests and computers.

    `recount` has a row if the database has such games, with the last one that has been counted.
    """
    for (after_id,) in await connection.fetch("SELECT after_id FROM recount"):
        while page := await connection.fetch(_WITH_OTHERS, (after_id,)):
            for game_id, kind, extra_throw, seed, moves in page:
                is_other = [row[0] for row in await connection.fetch(_SEATS, (game_id,))]
                with suppress(ValueError, LookupError):  # A damaged game has no winner.
                    new = GAMES[kind].new(len(is_other), bool(extra_throw))
                    ended, _ = list(replay(new, from_text(moves), seeded(bytes.fromhex(seed))))[-1]
                    await connection.change(_ADD_WIN, [(game_id, seat) for seat in ended.winners if is_other[seat]])
            after_id = page[-1][0]
    await connection.fetch("DROP TABLE recount")
