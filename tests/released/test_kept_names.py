"""Names that the bot itself no longer uses. Each still has the effect that it had in the release that offered it."""

import asyncio

import pytest

from bot.rounds import daily
from bot.rounds.party import Parties
from bot.rules.refusal import Refusal
from bot.rules.round import Spot
from bot.rules.table import DAY, Options, Seat
from bot.rules.where import Where
from bot.store import games, last_words, rounds, rows, unshown
from bot.store.servers import ServerSettings
from bot.tables import clock, messages, opening, seating, turns
from bot.tables.hall import Place
from bot.ui import records
from bot.ui.rounds import aside
from bot.ui.screen import Screen
from cogs.delivery import boards, reminders
from cogs.lobby import Lobby
from tests.club import text_of
from tests.tables.venue import GUILD, PEOPLE


class Inside:
    """The running bot, as a program that has got hold of its parts sees it."""

    def __init__(self, playing):
        self.club, self.parts = playing, playing.env.bot._parts
        self.hall, self.boards = self.parts.hall, self.parts.boards

    async def run(self, call):
        with self.club.env._bot_scope():
            result = await call
        await self.club.env.settle()
        return result

    async def table(self):
        return await self.hall.get(Place(self.club.channel.id))


@pytest.fixture
def inside(club):
    return Inside(club)


def test_constants():
    assert (boards.BURIED_UNDER, boards.MOST_REPOSTS, boards.CATCH_UP_AFTER) == (8, 3, 15)
    assert (1, 10, *[30] * 20, 600) == boards.RETRY_DELAYS
    assert (clock.MISSES_TO_FORFEIT, turns.SHARE_AFTER_A_MISS) == (3, 1 / 4)
    assert records.PERIODS == {"all": None, "30_days": 30, "7_days": 7}


async def test_the_halls_hooks_are_called(venue):
    table, ticked = await venue.begin(), []

    async def on_tick(table):
        ticked.append(table)

    venue.hall.on_tick, venue.hall.is_unseen = on_tick, lambda game_id: game_id == table.id
    venue.now += 1000
    await venue.hall._on_due(table.id)
    assert [(each.id, each.deadline, each.log) for each in ticked] == [(table.id, None, ())]


async def test_changes_to_a_table(venue):
    lobby, surplus = await venue.lobby(), []
    noted = messages.note_board(lobby._replace(board_id=5), 0, 6, surplus)
    assert (noted.board_id, surplus) == (6, [5])
    assert seating.add_guest(lobby, 0, PEOPLE[0], None) is lobby
    assert seating.add_guest(lobby, 0, PEOPLE[0], "Emma").seats[-1] == Seat(name="Emma", guest_of=1)
    with pytest.raises(Refusal, match="no_name"):
        seating.add_guest(lobby, 0, PEOPLE[0], "")
    forfeited = turns.forfeit(seating.begin(lobby, 0, 1), 0, 0)
    assert (forfeited.game.cards[0].forfeited, forfeited.up) == (True, 1)


async def test_finding_and_saving_games(venue):
    table = await venue.begin(kind="drop_dead")
    private = await opening.privately(venue.hall, table.where, Options(), PEOPLE[2:3])
    assert [await opening.own_game(venue.hall, Place(9), who) for who in (1, 3)] == [Place(9), Place.of(private)]
    await games.save(venue.database, table, later := table._replace(board_id=5, revision=table.revision + 1))
    assert await games.open_in(venue.database, 9) == later
    await venue.finish(later)
    found = await venue.database.reader.fetch(f"SELECT {rows.RESULT_COLUMNS} FROM results")
    assert sorted(rows.ResultRow(*row).user_id for row in found) == [1, 2]
    assert [each.id for each in await unshown.games(venue.database)] == [table.id]
    await unshown.remove(venue.database, table.id)
    await venue.database.write([last_words.add(table.id, [0, 1])])
    assert await last_words.owed(venue.database, table.id) == [0, 1]
    assert [await last_words.claim(venue.database, table.id) for _ in range(2)] == [True, False]
    assert await unshown.games(venue.database) == []


async def test_rounds(venue):
    parties, database, ended = Parties(venue.hall), venue.database, []
    parties.on_end = ended.append
    party = await parties.open(Where(GUILD, 9), 1, 5, False, "en")
    card = await venue.bowl_out(await parties.enter(party.id, 9, PEOPLE[0], "en"))
    assert await rounds.spot(database, party.id, -1) == Spot(2, 1)
    assert "number **2** of 3" in aside(card, Spot(2, 3))
    await rounds.note_board(database, party.id, 5)
    await rounds.note_ping(database, party.id, 6)
    await rounds.settle(database, party)
    assert await parties.end(party.id) == party._replace(board_id=5, pinged_in=6, is_settled=True)
    assert [each.id for each in await unshown.parties(database)] == ended == [party.id]
    for _ in range(3):
        venue.now += DAY
        card = await venue.bowl_out(await daily.card_for(venue.hall, party.where, ServerSettings(), PEOPLE[0], "en"))
    newest, before = await rounds.last_days(database, GUILD)
    assert (newest.id, before.day) == (card.round_id, newest.day - 1)
    assert len(await unshown.days(database)) == 3


async def test_boards_are_kept_again_after_a_stop_and_a_start(inside):
    await inside.club.begin(turn_time=60)
    inside.boards.stop()
    await inside.club.env.advance_time(61)
    assert inside.club.up is inside.club.kari
    await inside.run(inside.boards.start([]))
    assert inside.club.up is inside.club.ola


@pytest.mark.parametrize("forgets", [False, True])
async def test_counted_messages_bury_a_board_unless_they_are_forgotten(inside, forgets):
    playing = inside.club
    await playing.begin()
    first = playing.board.id
    for _ in range(boards.BURIED_UNDER):
        inside.boards.count_message(playing.channel.id)
    if forgets:
        inside.boards.forget(playing.channel.id)
    await playing.frames(1)
    assert (playing.board.id == first) == forgets


async def test_a_table_from_hall_open_has_just_the_board_that_its_caller_posts(inside):
    playing = inside.club
    table = await inside.run(inside.hall.open(playing.guild.id, playing.channel.id, Options(), PEOPLE[:1]))
    assert (playing.messages, inside.boards.key_in(playing.channel.id)) == ([], table.id)
    await inside.run(inside.boards.refresh(table))
    assert len(playing.messages) == 1


async def test_a_board_is_redrawn_on_request_and_is_unseen_until_that_works(inside):
    playing = inside.club
    await playing.begin()
    table, route = await inside.table(), inside.boards.route(Where(playing.guild.id, playing.channel.id))
    edits = [await inside.run(route.try_edit(each, Screen("Spoilt"))) for each in (None, 1, table.board_id)]
    assert edits == [False, False, True]
    playing.env.inject_error("PATCH", "/channels/*", status=400, code=50035)
    for is_unseen in (True, False):
        await inside.run(inside.boards.after_tick(table))
        assert (inside.boards.is_unseen(table.id), playing.messages[0].content == "Spoilt") == (is_unseen, is_unseen)
    await inside.run(route.edit(table.board_id, Screen("Spoilt")))
    await inside.run(inside.boards.after_deletion(playing.channel.id, [table.board_id]))
    assert playing.up is playing.kari
    with inside.boards.traffic.sending(table) as flight, inside.boards.traffic.sending(table._replace(revision=99)):
        assert flight.has_overtaken(table)


async def test_standings(inside):
    playing, standings = inside.club, inside.parts.standings
    await playing.command(playing.kari, "party")
    party = await rounds.party_in(playing.database, playing.channel.id)
    assert standings.key_in(playing.channel.id) == party.id

    async def touched(how):
        await inside.boards.route(party.where).edit(playing.messages[-1].id, Screen("Spoilt"))
        await (how() or asyncio.sleep(0))

    for how in (
        lambda: standings.touch(party.id),
        lambda: Lobby(inside.parts).touch_parties([party]),
        lambda: standings.after_deletion(party.channel_id, [party.board_id]),
    ):
        await inside.run(touched(how))
        assert "party" in text_of(playing.messages[-1])
    await playing.env.advance_time(301)
    await inside.run(touched(lambda: all(not standings.count_message(party.channel_id) for _ in range(8)) and None))
    assert [message.id > party.board_id for message in playing.messages] == [True]
    standings.stop()
    await inside.run(touched(lambda: standings.touch(party.id)))
    assert playing.messages[-1].content == "Spoilt"


async def test_a_program_can_tend_reminders_itself(inside):
    playing = inside.club
    await playing.begin(turn_time=DAY)
    inside.boards.stop()
    await playing.env.advance_time(61)
    table = await inside.table()
    route = inside.boards.route(table.where)
    assert reminders.need_tending(table)
    for _ in range(2):
        await inside.run(reminders.tend(inside.hall, route, table))
    table = await inside.table()
    assert ([each.id for each in playing.told(playing.kari)], reminders.need_tending(table)) == (
        [table.reminder_id],
        False,
    )
    await inside.run(reminders.relink(route, table._replace(board_id=5)))
    assert playing.told(playing.kari)[0].content.endswith("/5>)")
    await playing.frames(1)
    await inside.run(reminders.tend(inside.hall, route, table))
    assert playing.told(playing.kari) == []


async def test_a_ping_that_a_program_claims_is_not_sent_by_the_bot(inside):
    playing = inside.club
    await playing.begin(turn_time=DAY)
    inside.boards.stop()
    await playing.env.advance_time(61)
    await inside.run(inside.hall.apply(Place(playing.channel.id), messages.claim_ping))
    await inside.run(inside.boards.start([]))
    assert playing.pings == []


async def test_a_press_can_be_answered_with_nothing_and_a_cog_can_read_the_defaults(inside):
    playing, cog, found = inside.club, Lobby(inside.parts), []

    async def handler(reply, press):
        found.extend(await cog.defaults(reply))
        await reply.acknowledge()

    await playing.command(playing.manager, "settings", language="no", turn_time=60)
    await playing.lobby(playing.kari)
    playing.env.bot.get_cog("Router")._handlers["join"] = cog, handler
    before = playing.text
    assert (await playing.press("join", playing.ola)).acknowledged
    assert (playing.text, found[0].turn_time, found[1].language) == (before, 60, "no")
