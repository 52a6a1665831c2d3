"""The export format, which docs/backup.md describes: writing a line, and reading one back.

Every field is spelt out, so that renaming something in the code cannot rename it in the file.
"""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

from bot import __version__
from bot.games import GAMES
from bot.games.game import IllegalMove, Move
from bot.games.moves import Entry
from bot.model.calendar import zone_named
from bot.model.modes import POLICIES, Mode
from bot.model.results import Result, format_1_results, possible_results, results
from bot.model.round import Round
from bot.model.soundness import flaw_in
from bot.model.table import DAY, MAX_SEATS, Closure, Level, Options, Panel, Presence, Seat, Status, Table
from bot.model.where import Home
from bot.store.export.fields import BadLine as BadLine
from bot.store.export.fields import Fields, Json
from bot.store.servers import ServerSettings

FORMAT = 4
_NAME = r"[^\x00-\x1f\ud800-\udfff]{0,32}", "plain text of 32 characters at most"
_MOVES = {move.value: move for move in Move}
_MOVE_TYPES = (int, str, list, bool)


def start_line() -> Json:
    return {"type": "start", "format": FORMAT, "version": __version__}


def end_line(count: int) -> Json:
    """`count` takes in the first line and this one."""
    return {"type": "end", "format": FORMAT, "lines": count}


def server_line(
    guild_id: int,
    chosen: ServerSettings,
    left_at: float | None,
    home: str = Home.SERVER,
    greeted_at: float | None = None,
) -> Json:
    return {
        "type": "server",
        "format": FORMAT,
        "guild_id": str(guild_id),
        "home": home,
        "language": chosen.language,
        "turn_time": chosen.turn_time,
        "extra_throw": chosen.extra_throw,
        "time_zone": chosen.time_zone,
        "left_at": left_at,
        "greeted_at": greeted_at,
    }


def round_line(one: Round) -> Json:
    return {
        "type": "round",
        "format": FORMAT,
        "id": str(one.id),
        "mode": one.mode,
        "guild_id": str(one.guild_id),
        "channel_id": str(one.channel_id),
        "home": one.home,
        "language": one.language,
        "extra_throw": one.extra_throw,
        "opened_at": one.opened_at,
        "ends_at": one.ends_at,
        "settled": one.is_settled,
        "host_id": _written(one.host_id),
        "host_name": one.host_name,
        "minutes": one.minutes,
        "stopped": one.is_stopped,
        "board_id": _written(one.board_id),
        "pinged_in": _written(one.pinged_in),
        "day": date.fromordinal(one.day).isoformat() if one.day else None,
        "seed": one.seed.hex() if one.seed else None,
    }


def game_line(table: Table, points_lost: Mapping[int, float], recorded: Iterable[Result] | None = None) -> Json:
    """`recorded` are its stored results. Without them, it gets those that finishing it now would give."""
    by_seat = {result.seat: result for result in (results(table, points_lost) if recorded is None else recorded)}
    return {
        "type": "game",
        "format": FORMAT,
        "id": str(table.id),
        "guild_id": str(table.guild_id),
        "channel_id": str(table.channel_id),
        "home": table.home,
        "mode": table.mode,
        "round_id": _written(table.round_id),
        "seed": table.seed.hex(),
        "kind": table.options.kind,
        "extra_throw": table.options.extra_throw,
        "turn_time": table.options.turn_time,
        "language": table.options.language,
        "status": table.status,
        "closure": table.closure,
        "revision": table.revision,
        "opened_at": table.opened_at,
        "moved_at": table.moved_at,
        "closes_at": table.closes_at,
        "shared_at": table.shared_at,
        "played_at": table.played_at,
        "has_waited": table.has_waited,
        "up_since": table.up_since,
        "turn_began": table.turn_began,
        "deadline": table.deadline,
        "reminded": table.reminded,
        "warned": table.warned,
        "ping_due": table.ping_due,
        "hinted": table.hinted,
        "panel": table.panel,
        "barred": " ".join(table.barred),
        "rematch_of": _written(table.rematch_of),
        "board_id": _written(table.board_id),
        "reminder_id": _written(table.reminder_id),
        "players": [
            {
                "user_id": _written(seat.user_id),
                "name": seat.name,
                "computer": seat.computer,
                "guest_of": _written(seat.guest_of),
                "presence": seat.presence,
                "notice_id": _written(seat.notice_id),
                "withheld": seat.is_withheld,
                **outcome,
                "points_lost": points_lost.get(number),
                "result": _result(table, by_seat[number]) if number in by_seat else None,
            }
            for number, (seat, outcome) in enumerate(zip(table.seats, _outcomes(table), strict=True))
        ],
        "moves": table.game and [[entry.seat, entry.move, entry.dice, entry.by_clock] for entry in table.log],
    }


def read_type(value: object) -> str:
    line = Fields(value)
    if line.number("format", 1, 1000) > FORMAT:
        raise BadLine("it is from a newer release of Terningbowling; upgrade the bot first")
    return line.choice("type", ("game", "server", "round", "start", "end"))


def read_count(value: object) -> int:
    return Fields(value).number("lines", 2, 2**40)


def read_home(value: object) -> Home:
    return Fields(value).member_or_none("home", Home) or Home.SERVER


def read_greeting(value: object) -> float | None:
    return Fields(value).time_or_none("greeted_at")


def read_server(value: object) -> tuple[int, ServerSettings, float | None]:
    line = Fields(value)
    language = line.language() if line.has("language") else None
    zone = zone_named(line.text("time_zone", ".{1,64}", "a time zone's name")) if line.has("time_zone") else "UTC"
    if zone is None:
        raise BadLine('"time_zone" must be a name such as Europe/Oslo')
    chosen = ServerSettings(language, line.number("turn_time", 0, DAY), line.flag("extra_throw"), zone)
    return line.id("guild_id"), chosen, line.time_or_none("left_at")


def read_round(value: object) -> Round:
    line = Fields(value)
    mode = Mode(line.choice("mode", [mode for mode in Mode if POLICIES[mode].is_card]))
    return Round(
        id=line.id("id"),
        mode=mode,
        guild_id=line.id("guild_id"),
        channel_id=line.id("channel_id"),
        home=read_home(value),
        language=line.language(),
        extra_throw=line.flag("extra_throw"),
        opened_at=line.time("opened_at"),
        ends_at=line.time("ends_at"),
        is_settled=line.flag("settled"),
        host_id=line.id_or_none("host_id"),
        board_id=line.id_or_none("board_id"),
        day=_day(line) if mode is Mode.DAILY else None,
        seed=line.seed() if mode is Mode.DAILY else None,
        minutes=line.number("minutes", 0, DAY) if line.has("minutes") else None,
        host_name=line.text("host_name", *_NAME) if line.has("host_name") else "",
        is_stopped=line.flag_or_false("stopped"),
        pinged_in=line.id_or_none("pinged_in"),
    )


def read_game(value: object) -> tuple[Table, dict[int, float]]:
    """The game, played through the rules with its seed's dice, and each seat's points lost by mistakes."""
    line = Fields(value)
    players = _players(line)
    table = Table(
        id=line.id("id"),
        guild_id=line.id("guild_id"),
        channel_id=line.id("channel_id"),
        seed=line.seed(),
        options=Options(
            line.choice("kind", GAMES), line.flag("extra_throw"), line.number("turn_time", 0, DAY), line.language()
        ),
        seats=tuple(map(_seat, players)),
        opened_at=line.time("opened_at"),
        moved_at=line.time("moved_at"),
        status=line.member("status", Status),
        closure=line.member_or_none("closure", Closure),
        revision=line.number("revision", 0, 2**30),
        turn_began=line.time_or_none("turn_began"),
        deadline=line.time_or_none("deadline"),
        reminded=line.flag("reminded"),
        hinted=line.flag("hinted"),
        rematch_of=line.id_or_none("rematch_of"),
        board_id=line.id_or_none("board_id"),
        reminder_id=line.id_or_none("reminder_id"),
        mode=line.member_or_none("mode", Mode) or Mode.TABLE,
        home=read_home(value),
        round_id=line.id_or_none("round_id"),
        closes_at=line.time_or_none("closes_at"),
        warned=line.flag_or_false("warned"),
        ping_due=line.flag_or_false("ping_due"),
        panel=line.member_or_none("panel", Panel),
        barred=tuple(line.text("barred", "[0-9a-f ]*", "hex digits").split()) if line.has("barred") else (),
        up_since=line.time_or_none("up_since"),
        shared_at=line.time_or_none("shared_at"),
        played_at=line.time_or_none("played_at"),
        has_waited=line.flag_or_false("has_waited"),
    )
    if line.has("moves"):
        try:
            table = table.replayed(_entry(move, number) for number, move in enumerate(line.items("moves"), 1))
        except IllegalMove as error:
            raise BadLine(str(error)) from None
    if flaw := flaw_in(table):
        raise BadLine(flaw)
    for player, outcome in zip(players, _outcomes(table), strict=True):
        player.agrees(outcome)
    lost = {seat: player.real("points_lost", 1000) for seat, player in enumerate(players) if player.has("points_lost")}
    return table._replace(deadline=table.deadline if table.up is not None else None), lost


def read_results(value: object, table: Table, points_lost: Mapping[int, float]) -> list[Result]:
    """The results that the game had where it was exported. What counts may have changed since, and they do not."""
    line = Fields(value)
    if line.number("format", 1, FORMAT) == 1:
        return format_1_results(table, points_lost)
    players, recorded = _players(line), []
    for result in possible_results(table, points_lost):
        if players[result.seat].has("result"):
            told = players[result.seat].inner("result")
            counts_as = told.choice("counts_as", sorted({table.options.kind, result.counts_as or table.options.kind}))
            recorded.append(
                result._replace(
                    ranked=told.flag("ranked"),
                    won=told.flag("won"),
                    counts_as=None if counts_as == table.options.kind else counts_as,
                    struck=told.flag("reset"),
                )
            )
    return recorded


def _written(number: int | None) -> str | None:
    """Ids are text, since many JSON readers round numbers this large."""
    return None if number is None else str(number)


def _result(table: Table, result: Result) -> Json:
    counts_as = result.counts_as or table.options.kind
    return {"counts_as": counts_as, "ranked": result.ranked, "won": result.won, "reset": result.struck}


def _outcomes(table: Table) -> list[Json]:
    game = table.game or table.options.rules.new(len(table.seats))
    winners = game.winners if table.status is Status.FINISHED else ()
    return [
        {
            "frames": [list(map(list, frame)) for frame in (*side.frames, side.unfinished) if frame],
            "total": game.total(seat),
            "winner": seat in winners,
            "forfeited": side.forfeited,
        }
        for seat, side in enumerate(game.sides)
    ]


def _players(line: Fields) -> list[Fields]:
    players = line.items("players")
    if len(players) > MAX_SEATS:
        raise BadLine(f"it has more than {MAX_SEATS} players")
    return [Fields(player, f"player {number}'s ") for number, player in enumerate(players, 1)]


def _seat(player: Fields) -> Seat:
    return Seat(
        user_id=player.id_or_none("user_id"),
        name=player.text("name", *_NAME),
        computer=player.member_or_none("computer", Level),
        guest_of=player.id_or_none("guest_of"),
        presence=player.member_or_none("presence", Presence) or Presence.HERE,
        notice_id=player.id_or_none("notice_id"),
        is_withheld=player.flag_or_false("withheld"),
    )


def _day(line: Fields) -> int:
    text = line.text("day", "[2-3][0-9]{3}-[0-9]{2}-[0-9]{2}", "a date such as 2026-01-31")
    try:
        return date.fromisoformat(text).toordinal()
    except ValueError:
        raise BadLine(f'"day" must be a date, and {text} is none') from None


def _entry(value: Any, number: int) -> Entry:
    if isinstance(value, list) and tuple(map(type, value)) == _MOVE_TYPES and value[1] in _MOVES:
        seat, move, dice, by_clock = value
        return Entry(seat, _MOVES[move], tuple(dice), by_clock)
    raise BadLine(f'move {number} must look like [0, "roll", [5, 3], false]')
