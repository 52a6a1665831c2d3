"""The export format, which docs/backup.md describes: writing a line, and reading one back without trusting it."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from bot.rules import GAMES
from bot.rules.game import IllegalMove, Move
from bot.rules.log import Entry
from bot.rules.table import DAY, MAX_SEATS, Closure, Level, Options, Seat, Status, Table
from bot.store.servers import ServerSettings

FORMAT = 1
_LARGEST_ID = 2**63 - 1
_LAST_TIME = 2**35
_MOVES = {move.value: move for move in Move}
_MOVE_TYPES = (int, str, list, bool)

Json = dict[str, Any]


class BadLine(ValueError):
    """Says what is wrong with a line."""


def server_line(guild_id: int, chosen: ServerSettings, left_at: float | None) -> Json:
    return {"type": "server", "format": FORMAT, "guild_id": str(guild_id), **chosen._asdict(), "left_at": left_at}


def game_line(table: Table, points_lost: Mapping[int, float]) -> Json:
    return {
        "type": "game",
        "format": FORMAT,
        "id": str(table.id),
        "guild_id": str(table.guild_id),
        "channel_id": str(table.channel_id),
        "seed": table.seed.hex(),
        **table.options._asdict(),
        "status": table.status,
        "closure": table.closure,
        "revision": table.revision,
        "opened_at": table.opened_at,
        "moved_at": table.moved_at,
        "turn_began": table.turn_began,
        "deadline": table.deadline,
        "reminded": table.reminded,
        "hinted": table.hinted,
        "rematch_of": _written(table.rematch_of),
        "board_id": _written(table.board_id),
        "reminder_id": _written(table.reminder_id),
        "players": [
            {"user_id": _written(seat.user_id), "name": seat.name, "computer": seat.computer}
            | outcome
            | {"points_lost": points_lost.get(number)}
            for number, (seat, outcome) in enumerate(zip(table.seats, _outcomes(table), strict=True))
        ],
        "moves": table.game and [[entry.seat, entry.move, entry.dice, entry.by_clock] for entry in table.log],
    }


def read_type(value: object) -> str:
    line = _Fields(value)
    if line.number("format", 1, 1000) > FORMAT:
        raise BadLine("it is from a newer release of Terningbowling; upgrade the bot first")
    return line.choice("type", ("game", "server"))


def read_server(value: object) -> tuple[int, ServerSettings, float | None]:
    line = _Fields(value)
    language = line.language() if line.has("language") else None
    chosen = ServerSettings(language, line.number("turn_time", 1, DAY), line.flag("extra_throw"))
    return line.id("guild_id"), chosen, line.time_or_none("left_at")


def read_game(value: object) -> tuple[Table, dict[int, float]]:
    """The game, played through the rules with its seed's dice, and each seat's points lost by mistakes."""
    line = _Fields(value)
    players = [_Fields(player, f"player {number}'s ") for number, player in enumerate(line.items("players"), 1)]
    if len(players) > MAX_SEATS:
        raise BadLine(f"it has more than {MAX_SEATS} players")
    table = Table(
        id=line.id("id"),
        guild_id=line.id("guild_id"),
        channel_id=line.id("channel_id"),
        seed=bytes.fromhex(line.text("seed", "[0-9a-fA-F]{64}", "64 hex digits")),
        options=Options(
            line.choice("kind", GAMES), line.flag("extra_throw"), line.number("turn_time", 1, DAY), line.language()
        ),
        seats=tuple(map(_seat, players)),
        opened_at=line.real("opened_at", _LAST_TIME),
        moved_at=line.real("moved_at", _LAST_TIME),
        status=Status(line.choice("status", list(Status))),
        closure=Closure(line.choice("closure", list(Closure))) if line.has("closure") else None,
        revision=line.number("revision", 0, 2**30),
        turn_began=line.time_or_none("turn_began"),
        deadline=line.time_or_none("deadline"),
        reminded=line.flag("reminded"),
        hinted=line.flag("hinted"),
        rematch_of=line.id_or_none("rematch_of"),
        board_id=line.id_or_none("board_id"),
        reminder_id=line.id_or_none("reminder_id"),
    )
    if line.has("moves"):
        try:
            table = table.replayed(_entry(move, number) for number, move in enumerate(line.items("moves"), 1))
        except IllegalMove as error:
            raise BadLine(str(error)) from None
    _check_whole(table)
    for player, outcome in zip(players, _outcomes(table), strict=True):
        player.agrees(outcome)
    lost = {seat: player.real("points_lost", 1000) for seat, player in enumerate(players) if player.has("points_lost")}
    return table._replace(deadline=table.deadline if table.up is not None else None), lost


def _written(number: int | None) -> str | None:
    """Ids are text, since many JSON readers round numbers this large."""
    return None if number is None else str(number)


def _outcomes(table: Table) -> list[Json]:
    game = table.game or table.options.rules.new(len(table.seats))
    winners = game.winners if table.status is Status.FINISHED else ()
    return [
        {
            "frames": [list(map(list, frame)) for frame in (*card.frames, card.unfinished) if frame],
            "total": game.total(seat),
            "winner": seat in winners,
            "forfeited": card.forfeited,
        }
        for seat, card in enumerate(game.cards)
    ]


def _seat(player: "_Fields") -> Seat:
    level = Level(player.choice("computer", list(Level))) if player.has("computer") else None
    name = player.text("name", r"[^\x00-\x1f\ud800-\udfff]{0,32}", "plain text of 32 characters at most")
    return Seat(player.id_or_none("user_id"), name, level)


def _entry(value: Any, number: int) -> Entry:
    if isinstance(value, list) and tuple(map(type, value)) == _MOVE_TYPES and value[1] in _MOVES:
        seat, move, dice, by_clock = value
        return Entry(seat, _MOVES[move], tuple(dice), by_clock)
    raise BadLine(f'move {number} must look like [0, "roll", [5, 3], false]')


def _check_whole(table: Table) -> None:
    known = [seat.user_id for seat in table.seats if seat.user_id is not None]
    if len(known) != len(set(known)) or any(seat.computer and seat.user_id for seat in table.seats):
        raise BadLine("a person has two seats, or a computer's")
    if table.options.extra_throw and not table.options.rules.has_extra_throw:
        raise BadLine(f"{table.options.kind} has no extra throw")
    if (table.status is Status.CLOSED) != (table.closure is not None):
        raise BadLine('"closure" must be set for a closed game, and for no other')
    if table.status is Status.CLOSED:
        return
    by_moves = Status.LOBBY if not table.game else Status.FINISHED if table.game.up is None else Status.PLAYING
    if table.status is not by_moves:
        raise BadLine(f'its status is "{table.status}", but its moves make it "{by_moves}"')
    if not table.people or (table.is_open and any(table.seats[seat].user_id is None for seat in table.people)):
        raise BadLine("it lacks a person to play it")
    if table.up is not None and table.seats[table.up].computer:
        raise BadLine("it stops at a computer's turn")


class _Fields:
    """A JSON object whose fields are checked as they are taken."""

    def __init__(self, value: object, whose: str = "") -> None:
        if not isinstance(value, dict):
            raise BadLine(f"{whose}text must be a JSON object")
        self._values: Json = value
        self._whose = whose

    def has(self, key: str) -> bool:
        return self._values.get(key) is not None

    def agrees(self, expected: Json) -> None:
        for key, value in expected.items():
            self._take(key, self._values.get(key) == value, "what the moves give" if key == "frames" else value)

    def flag(self, key: str) -> bool:
        return bool(self._take(key, isinstance(self._values.get(key), bool), "true or false"))

    def items(self, key: str) -> list[object]:
        return list(self._take(key, isinstance(self._values.get(key), list), "a list"))

    def number(self, key: str, least: int, most: int) -> int:
        value = self._values.get(key)
        return int(
            self._take(key, type(value) is int and least <= value <= most, f"a whole number from {least} to {most}")
        )

    def real(self, key: str, most: int) -> float:
        value = self._values.get(key)
        return float(
            self._take(key, isinstance(value, int | float) and 0 <= value <= most, f"a number from 0 to {most}")
        )

    def time_or_none(self, key: str) -> float | None:
        return self.real(key, _LAST_TIME) if self.has(key) else None

    def text(self, key: str, pattern: str, wanted: str) -> str:
        value = self._values.get(key)
        return str(self._take(key, isinstance(value, str) and bool(re.fullmatch(pattern, value)), wanted))

    def language(self) -> str:
        return self.text("language", "[a-zA-Z-]{2,12}", "a language code")

    def choice(self, key: str, choices: Collection[str]) -> str:
        value = self._values.get(key)
        return str(self._take(key, isinstance(value, str) and value in choices, f"one of {', '.join(choices)}"))

    def id(self, key: str) -> int:
        number = int(self.text(key, "[0-9]{1,19}", "digits in quotes"))
        self._take(key, number <= _LARGEST_ID, f"{_LARGEST_ID} at most")
        return number

    def id_or_none(self, key: str) -> int | None:
        return self.id(key) if self.has(key) else None

    def _take(self, key: str, is_fine: bool, wanted: object) -> Any:
        if not is_fine:
            raise BadLine(
                f'{self._whose}"{key}" {"must" if key in self._values else "is missing; it must"} be {wanted}'
            )
        return self._values[key]
