"""Turns what is stored into the lines of an export, and back. Fields of the same name are simply carried over.

Earlier formats stop here: what they lack is filled in by the format's defaults, and by `_bring_up_to_date`.
"""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple, TypeVar

import msgspec

from bot.games.game import IllegalMove
from bot.games.moves import Entry
from bot.model.calendar import zone_named
from bot.model.modes import Mode
from bot.model.pings import STALE_COPY, TAKEOVER, UNKNOWN, Ping, takeover, true_at
from bot.model.results import Result, possible_results
from bot.model.round import Round
from bot.model.soundness import flaw_in
from bot.model.table import DAY, Options, Presence, Seat, Status, Table
from bot.store.export.format import BadLine, GameLine, Player, Recorded, RoundLine, ServerLine, UnclaimedLine
from bot.store.servers import Server, ServerSettings

_IDS = {
    *("id", "guild_id", "channel_id", "round_id", "user_id", "guest_of"),
    *("host_id", "board_id", "pinged_in", "rematch_of", "application_id", "owner_id"),
}
_LARGEST_ID = 2**63 - 1
_OWED = "0"
"""As a `notice_id`."""

T = TypeVar("T")
S = TypeVar("S", bound=msgspec.Struct)


class Imported(NamedTuple):
    table: Table
    results: list[Result]
    pings: list[Ping]


def server_line(server: Server) -> ServerLine:
    return _line(ServerLine, server, **server.settings._asdict())


def to_server(line: ServerLine) -> Server:
    zone = zone_named(line.time_zone)
    if zone is None:
        raise BadLine('"time_zone" must be a name such as Europe/Oslo')
    return _value(Server, line, settings=_value(ServerSettings, line, time_zone=zone))


def unclaimed_line(guild_id: int, counts_as: str, month: int, wins: int) -> UnclaimedLine:
    return UnclaimedLine(guild_id=str(guild_id), counts_as=counts_as, month=date.fromordinal(month), wins=wins)


def to_unclaimed(line: UnclaimedLine) -> tuple[int, str, int, int]:
    return _number("guild_id", line.guild_id) or 0, line.counts_as, line.month.replace(day=1).toordinal(), line.wins


def round_line(round_: Round) -> RoundLine:
    return _line(
        RoundLine, round_, day=round_.day and date.fromordinal(round_.day), seed=round_.seed and round_.seed.hex()
    )


def to_round(line: RoundLine) -> Round:
    if line.format < 6:
        line.is_told = line.is_settled
    if line.mode is Mode.PARTY:
        minutes = round((line.ends_at - line.opened_at) / 60) if line.minutes is None else line.minutes
        return _value(Round, line, minutes=min(max(minutes, 0), DAY), day=None, seed=None)
    if line.mode is not Mode.DAILY:
        raise BadLine('"mode" must be one of party, daily')
    if line.day is None or not 2000 <= line.day.year < 4000:
        raise BadLine('"day" must be a date such as 2026-01-31')
    seed = line.seed and bytes.fromhex(line.seed)
    return _value(Round, line, day=line.day.toordinal(), seed=seed, has_come_in=not line.is_settled)


def game_line(table: Table, results: Iterable[Result], pings: Iterable[Ping]) -> GameLine:
    players = [_line(Player, seat, **_outcome(table, number)) for number, seat in enumerate(table.seats)]
    for result in results:
        players[result.seat].points_lost = result.points_lost
        players[result.seat].result = _recorded(table, result)
    line = _line(
        GameLine,
        table,
        **table.options._asdict(),
        seed=table.seed.hex(),
        barred=" ".join(table.barred),
        players=players,
        moves=table.game and [(entry.seat, entry.move, entry.dice, entry.by_clock) for entry in table.log],
    )
    _note_pings(line, pings)
    return line


def to_game(line: GameLine) -> Imported:
    """Play a game through the rules with its seed's dice, and refuse one that play could not have led to."""
    table = _value(
        Table,
        line,
        options=_value(Options, line),
        seats=tuple(_value(Seat, player, is_taken_over=_is_taken_over(line, player)) for player in line.players),
        seed=bytes.fromhex(line.seed),
        barred=tuple(line.barred.split()),
    )
    if line.moves is not None:
        try:
            table = table.replayed(Entry(*move) for move in line.moves)
        except IllegalMove as error:
            raise BadLine(str(error)) from None
    if flaw := flaw_in(table):
        raise BadLine(flaw)
    for seat, player in enumerate(line.players):
        for name, value in _outcome(table, seat).items():
            if getattr(player, name) != value:
                raise BadLine(f'player {seat + 1}\'s "{name}" must be what the moves give')
    table = _bring_up_to_date(line, table)
    return Imported(table, _results(line, table), _pings(line, table))


def _bring_up_to_date(line: GameLine, table: Table) -> Table:
    if line.format == 1:  # It lists no results. Whoever had finished a turn themselves had played.
        players = {e.seat for e in table.log if e.ends_turn and not e.by_clock and table.seats[e.seat].is_person}
        for result in possible_results(table, {}):
            if result.seat in players or result.seat in table.people:
                line.players[result.seat].result = _recorded(table, result._replace(ranked=len(players) > 1))
    if line.format < 5:
        table = table._replace(no_shows_can_win=not table.is_open)
    if table.status is not Status.PLAYING:
        return table._replace(deadline=None)
    return table._replace(played_at=table.played_at or table.moved_at, up_since=table.up_since or table.moved_at)


# Results.


def _outcome(table: Table, seat: int) -> dict[str, Any]:
    game = table.game or table.options.rules.new(len(table.seats))
    side = game.sides[seat]
    return {
        "frames": [frame for frame in (*side.frames, side.unfinished) if frame],
        "total": game.total(seat),
        "winner": table.status is Status.FINISHED and seat in game.winners,
        "forfeited": side.forfeited,
    }


def _recorded(table: Table, result: Result) -> Recorded:
    return Recorded(result.counts_as or table.options.kind, result.ranked, result.won, result.struck)


def _results(line: GameLine, table: Table) -> list[Result]:
    """Give a game the results that it had where it was exported, though what counts may have changed since."""
    lost = {seat: player.points_lost for seat, player in enumerate(line.players) if player.points_lost is not None}
    results = []
    for result in possible_results(table, lost):
        told = line.players[result.seat].result
        if told is None:
            continue
        if told.counts_as not in (line.kind, result.counts_as):
            wanted = " or ".join(filter(None, (line.kind, result.counts_as)))
            raise BadLine(f"player {result.seat + 1}'s result's \"counts_as\" must be {wanted}")
        counts_as = None if told.counts_as == line.kind else told.counts_as
        results.append(result._replace(ranked=told.ranked, won=told.won, counts_as=counts_as, struck=told.reset))
    return results


# Pings. A line tells of each player's takeover, and of one ping beside those. Their words are drawn afresh.


def _note_pings(line: GameLine, pings: Iterable[Ping]) -> None:
    """Note on a line the pings that are owed or up, given oldest first."""
    for ping in pings:
        message_id = as_id(ping.message_id or None)
        if ping.name.startswith(TAKEOVER):
            for seat, player in enumerate(line.players):
                if ping.name == takeover(seat):
                    player.notice_id = _OWED if ping.is_owed else message_id
        elif not ping.stays and not ping.name.startswith(STALE_COPY):
            line.ping_due |= ping.is_owed
            line.reminder_id = message_id or line.reminder_id


def _is_taken_over(line: GameLine, player: Player) -> bool:
    return player.notice_id is not None and player.presence is Presence.AWAY and line.status is Status.PLAYING


def _pings(line: GameLine, table: Table) -> list[Ping]:
    true = set(true_at(table))
    new = Ping(table.id, "", table.moved_at, table.channel_id)
    pings = []
    for seat, player in enumerate(line.players):
        message_id = _number("notice_id", player.notice_id) or None
        if takeover(seat) in true:
            true.remove(takeover(seat))
            pings.append(new._replace(name=takeover(seat), message_id=message_id))
        elif message_id:
            pings.append(new._replace(name=takeover(seat), message_id=message_id, over_at=table.moved_at))
    reminder_id = _number("reminder_id", line.reminder_id)
    pings += [new._replace(name=name, message_id=None if line.ping_due else reminder_id or UNKNOWN) for name in true]
    if reminder_id and (line.ping_due or not true):
        pings.append(new._replace(name="reminder", since=0, message_id=reminder_id, over_at=table.moved_at))
    return pings


# Carrying fields over.


def as_id(number: int | None) -> str | None:
    return None if number is None else str(number)


def _line(shape: type[S], source: NamedTuple, /, **others: object) -> S:
    shared = {name: value for name, value in source._asdict().items() if name in shape.__struct_fields__}
    ids = {name: as_id(value) for name, value in shared.items() if name in _IDS}
    return shape(**shared | ids | others)


def _value(shape: type[T], line: msgspec.Struct, /, **others: object) -> T:
    shared = {name: getattr(line, name) for name in line.__struct_fields__ if name in shape.__annotations__}
    ids = {name: _number(name, text) for name, text in shared.items() if name in _IDS}
    return shape(**shared | ids | others)


def _number(name: str, text: str | None) -> int | None:
    if text is not None and int(text) > _LARGEST_ID:
        raise BadLine(f'"{name}" must be {_LARGEST_ID} at most')
    return None if text is None else int(text)
