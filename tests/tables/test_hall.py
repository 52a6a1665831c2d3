import asyncio

import pytest

from benchmarks.loopback.process import until
from bot.games.game import Move
from bot.model.refusal import Reason, Refusal
from bot.model.shards import Shards
from bot.model.table import Level, Options, Status
from bot.model.where import Where
from bot.rounds import removing
from bot.store import games
from bot.store.db.driver import Unavailable
from bot.tables import clock, hall, opening, seating, turns
from bot.tables.gate import Access
from bot.tables.hall import GameRef
from tests.tables.venue import GUILD, PEOPLE


async def at_once(*calls):
    return await asyncio.gather(*calls, return_exceptions=True)


def reasons(outcomes):
    return [outcome.reason for outcome in outcomes if isinstance(outcome, Exception)]


async def test_every_button_pressed_three_times_at_once_makes_one_move_and_one_result(venue):
    table = await venue.begin()
    while table.is_open:
        outcomes = await at_once(*(venue.move(table) for _ in range(3)))
        assert [outcome.step for outcome in outcomes] == [table.step + 1] * 3
        table = outcomes[0]
    assert await games.by_id(venue.database, table.id) == table
    assert len(await venue.database.reader.fetch("SELECT * FROM results")) == 2


async def test_five_starts_at_once_open_one_lobby_even_from_five_processes(venue):
    lobbies = [venue.hall.new_table(Where(GUILD, 9), Options(), [host]) for host in PEOPLE[:5]]
    outcomes = await at_once(*(venue.new_hall().add(lobby) for lobby in lobbies))
    assert reasons(outcomes) == [Reason.BUSY] * 4


async def test_nine_people_race_for_five_seats(venue):
    table = await venue.lobby(PEOPLE[:1])
    outcomes = await at_once(*(venue.apply(table, seating.join, person) for person in PEOPLE[1:]))
    assert reasons(outcomes) == [Reason.TABLE_FULL] * 4
    assert (await games.by_id(venue.database, table.id)).seats == tuple(PEOPLE[:6])


async def test_join_and_leave_just_after_begin_change_nothing(venue):
    table = await venue.lobby(kind="fifty")
    begun, *late = await at_once(
        venue.apply(table, seating.begin, 1),
        venue.apply(table, seating.join, PEOPLE[2]),
        venue.apply(table, seating.leave_lobby, 2),
    )
    assert reasons(late) == [Reason.ALREADY_BEGUN, Reason.ALREADY_PLAYING]
    assert await venue.apply(table, seating.begin, 1) == begun


async def test_a_double_tap_adds_one_computer(venue):
    table = await venue.lobby()
    await at_once(*(venue.apply(table, seating.add_computer, 1, table.step, Level.REGULAR) for _ in range(2)))
    assert (await venue.hall.get(GameRef.of(table))).levels == (None, None, Level.REGULAR)


async def test_two_processes_that_overlap_in_a_restart_agree_on_every_move(venue):
    table, other = await venue.begin(), venue.new_hall()
    while table.is_open:
        mine, theirs = await at_once(venue.move(table), venue.move(table, other))
        assert mine.log == theirs.log
        assert mine.step == table.step + 1
        table = mine
    assert len(await venue.database.reader.fetch("SELECT * FROM results")) == 2


async def test_a_process_sees_what_another_did_before_it_refuses_anyone(venue):
    table = await venue.begin(PEOPLE[:3])
    table = await venue.new_hall().apply(GameRef.of(table), removing.forgotten, 1)
    assert (await venue.move(table)).log[-1].seat == 1


async def test_one_games_conflict_does_not_fail_those_that_share_its_commit(venue):
    tables = [await venue.begin(channel=channel) for channel in range(5)]
    await venue.move(tables[2], venue.new_hall())
    assert [table.step for table in await at_once(*map(venue.move, tables))] == [1] * 5
    assert [(await games.by_id(venue.database, table.id)).step for table in tables] == [1] * 5


@pytest.mark.parametrize("move", [Move.STAY, Move.RUN, Move.FORFEIT])
async def test_a_move_that_was_never_offered_is_refused(venue, move):
    table = await venue.begin()
    with pytest.raises(Refusal, match="illegal_move"):
        await venue.apply(table, turns.move, 1, table.step, move)


async def test_a_hint_is_refused_between_people(venue):
    table = await venue.move(await venue.begin())
    with pytest.raises(Refusal, match="no_hints"):
        await venue.apply(table, turns.take_hint, 1, table.step)


async def test_a_game_cannot_be_reached_from_another_channel(venue):
    table = await venue.begin()
    with pytest.raises(Refusal, match="game_over"):
        await venue.hall.get(GameRef(table.channel_id + 1, table.id))


async def test_a_process_winds_only_its_own_servers_clocks(venue):
    mine, theirs = await venue.begin(channel=1, guild=2 << 22), await venue.begin(channel=2, guild=3 << 22)
    first = venue.new_hall(Shards(2, (0,)))
    await first.load_open_games()
    await first.apply(GameRef.of(theirs), removing.forgotten, 1)
    assert (first.game_in(mine.channel_id), first.game_in(theirs.channel_id)) == (mine.id, None)


async def test_tables_pushed_out_of_memory_play_on(venue, monkeypatch):
    monkeypatch.setattr(hall, "TABLES_IN_MEMORY", 1)
    tables = [await venue.begin(channel=channel, kind="drop_dead") for channel in range(3)]
    assert [table.status for table in await at_once(*map(venue.finish, tables))] == [Status.FINISHED] * 3


async def test_a_private_game_is_its_players_alone_from_any_channel(venue):
    table = await opening.privately(venue.hall, Where(GUILD, 9), Options(), PEOPLE[:1])
    assert await venue.hall.get(GameRef(10, table.id, user_id=1)) == table
    assert not venue.hall.game_in(9)
    with pytest.raises(Refusal, match="game_over"):
        await venue.hall.get(GameRef(9, table.id, user_id=2))


async def test_clocks_follow_their_own_shard(venue):
    async def access(where):
        return Access.CUT_OFF if both.gate.shard_of(where) else Access.OPEN

    def note(saved):
        ticked.append(saved.after)
        rung.set()

    tables = [await venue.begin(channel=shard, guild=(2 + shard) << 22) for shard in (1, 0)]
    ticked, rung, both = [], asyncio.Event(), venue.new_hall(Shards(2))
    await both.load_open_games()
    venue.now += 1000
    both.gate.ask_discord = access
    both.listen(note)
    both.resume_clocks()
    await asyncio.wait_for(rung.wait(), 20)
    both.pause_clocks()
    assert [(table.id, table.up) for table in ticked] == [(tables[1].id, 1)]
    both.gate.note_outage(1)
    both.gate.ask_discord = None
    assert (await both.ask_the_gate(tables[0])).deadline == venue.now + 120


async def test_a_turn_that_another_process_has_passed_on_gets_its_reminder(venue):
    table, ours, heard = await venue.begin(PEOPLE[:3], guild=2 << 22), venue.new_hall(Shards(2, (0,))), []
    venue.now += 61
    await ours.apply(GameRef.of(table), clock.tick)
    await ours.load_open_games()
    await venue.new_hall(Shards(2, (1,))).apply(GameRef.of(table), removing.forgotten, 1)
    venue.now += 61
    ours.listen(heard.append)
    ours.resume_clocks()
    await until(lambda: heard and heard[-1].after.reminded, seconds=10)
    ours.pause_clocks()
    assert heard[-1].after.up == 1


async def test_a_commit_in_doubt_is_looked_up_later_and_announced_if_it_went_through(venue, monkeypatch):
    table, heard, write = await venue.begin(), [], venue.database.write
    venue.hall.listen(heard.append)

    async def away(*_):
        raise Unavailable("It is away.")

    async def unanswered(statements):
        await write(statements)
        await away()

    with monkeypatch.context() as patch:
        patch.setattr(venue.database, "write", unanswered)
        patch.setattr(venue.database.reader, "named_rows", away)
        with pytest.raises(Refusal, match="not_saved"):
            await venue.move(table)
    await venue.hall._on_due(table.id)
    assert [(news.before.step, news.after.step) for news in heard] == [(0, 1)]


async def test_a_start_in_a_busy_channel_keeps_the_writers_connection(venue):
    table = await venue.begin()
    connection = venue.database.writer._connection
    with pytest.raises(Refusal, match="busy"):
        await venue.lobby()
    assert (await venue.move(table)).step == 1
    assert venue.database.writer._connection is connection
