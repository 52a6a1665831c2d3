"""Each statement that deletes or strikes off, beside a second server, a DM and a second person to leave alone."""

import json

import pytest

from bot.model.shards import Shards
from bot.model.table import DAY, Options, Seat
from bot.model.where import Home, Where
from bot.rounds import daily, removing
from bot.rounds.party import Parties
from bot.store import guests, outbox, servers
from bot.store.export import files
from tests.tables.venue import APPLICATION, GUILD, PEOPLE, UNHINDERED

HERE, OTHER_SERVER, DM = Where(GUILD, 9), Where(GUILD + 1, 10), Where(11, 11, Home.DM)
TABLES = ("servers", "rounds", "games", "seats", "results", "other_wins", "outbox")


@pytest.fixture
async def world(venue):
    """In each place, two people with a guest each have played tables, parties and a day. A third has played alone."""
    parties, hall = Parties(venue.hall), venue.hall
    seats = [*PEOPLE[:2], Seat(name="Emma", guest_of=1), Seat(name="Noah", guest_of=2)]
    for _ in range(2):  # With the seeds after these, a guest of each wins a game.
        hall.new_table(HERE, Options(), seats)
    for where in (HERE, OTHER_SERVER, DM):
        for sitting in (*[seats] * 3, PEOPLE[2:3]):
            await venue.finish(await hall.add(hall.new_table(where, Options("drop_dead"), sitting), begin=True))
        for is_over in (True, False):
            party = await parties.open(where, 1 + is_over, 60, False, "en", "Host")
            for person in PEOPLE[:2]:
                await venue.bowl_out(await parties.enter(party.id, where.channel_id, person, "en"))
            if is_over:
                await parties.end(party.id, UNHINDERED)
        for person in PEOPLE[:2]:
            await venue.bowl_out(await daily.card_for(hall, where, servers.ServerSettings(), person, "en", "en"))
    venue.parties = parties
    return venue


async def exported(world):
    return [json.loads(line) async for line in files.export(world.database)][1:-1]


async def rows_outside(world, guild_id):
    """Every row that belongs to another place."""
    ids = {int(line["id"]) for line in await exported(world) if "id" in line and line["guild_id"] != str(guild_id)}
    ids |= {GUILD, OTHER_SERVER.guild_id, DM.guild_id} - {guild_id}
    found = {table: await world.database.reader.fetch(f"SELECT * FROM {table}") for table in TABLES}
    assert all(any(row[0] in ids for row in rows) for rows in found.values())
    return {(table, *row) for table, rows in found.items() for row in rows if row[0] in ids}


async def seats_of(world, user_id):
    mine = str(user_id)
    seats = ((line["id"], seat) for line in await exported(world) for seat in line.get("players", ()))
    return [(game_id, seat) for game_id, seat in seats if mine in (seat["user_id"], seat["guest_of"])]


async def purge(world):
    await servers.note_removal(world.database, GUILD, world.now)
    await servers.sweep(world.database, Shards(), APPLICATION, {OTHER_SERVER.guild_id}, world.now + 31 * DAY)
    await outbox.forget_deleted(world.database)


ONE_SERVERS = {
    "reset everyone": lambda world: removing.reset(world.hall, GUILD, None),
    "reset one": lambda world: removing.reset(world.hall, GUILD, 1),
    "withhold guests": lambda world: guests.withhold(world.database, GUILD, [1]),
    "kick a card": lambda world: world.parties.kick(world.parties.under_way[9], True, 1),
    "end a party": lambda world: world.parties.end(world.parties.under_way[9], UNHINDERED),
    "stop a party": lambda world: world.parties.call_off(world.parties.under_way[9]),
    "purge": purge,
}


async def test_what_is_done_in_one_server_leaves_another_and_a_dm_alone_and_what_is_done_to_one_person_the_other(world):
    for name in ("withhold guests", "reset one", "kick a card", "stop a party", "reset everyone", "purge"):
        before, outside, his = await exported(world), await rows_outside(world, GUILD), await seats_of(world, 2)
        await ONE_SERVERS[name](world)
        assert await exported(world) != before, name
        assert await rows_outside(world, GUILD) == outside, name
        assert (await seats_of(world, 2) == his) == (name in ("withhold guests", "reset one", "kick a card")), name
    assert all(line["guild_id"] != str(GUILD) for line in await exported(world))
    assert len(await world.database.reader.fetch("SELECT * FROM outbox WHERE name NOT LIKE 'ending%'")) == 2 * 4


@pytest.mark.parametrize("name", ["end a party", "stop a party"])
async def test_settling_a_party_touches_only_its_own_cards(world, name):
    party_id = str(world.parties.under_way[9])
    await world.parties.kick(world.parties.under_way[10], True, 2)
    before = await exported(world)
    await ONE_SERVERS[name](world)
    changed = [line for line in await exported(world) if line not in before]
    assert [line.get("round_id", line["id"]) for line in changed] == [party_id] * 3


async def test_a_deletion_leaves_everyone_elses_seats_results_guests_and_parties_alone(world):
    async def theirs():
        hosted = [line for line in await exported(world) if line.get("host_id") == "2"]
        wins = await world.database.reader.fetch(
            "SELECT game_id, seat FROM other_wins NATURAL JOIN seats WHERE guest_of = 2 ORDER BY 1"
        )
        assert hosted
        assert wins
        return await seats_of(world, 2), await seats_of(world, 3), hosted, list(map(tuple, wins))

    before = await theirs()
    await removing.forget(world.hall, 1)
    assert await theirs() == before
    assert await seats_of(world, 1) == []
