"""Whatever happens to the games, the tally is what playing all of them back would give."""

import asyncio
import io
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.model.table import Level, Options, Seat
from bot.model.where import Where
from bot.store import stats, tally
from bot.store.db import backfill
from bot.store.db.database import open_database
from bot.store.export import files
from tests.tables.venue import GUILD, PEOPLE, Venue, erase

GUESTS = [Seat(name=name, guest_of=owner) for name in ("Åse", "åSE", "Noah") for owner in (1, 2)]
COMPUTERS = [Seat(computer=Level.REGULAR), Seat(computer=Level.BEGINNER)]


@st.composite
def line_ups(draw):
    people = draw(st.lists(st.sampled_from(PEOPLE[:3]), min_size=1, unique=True))
    guests = draw(
        st.lists(st.sampled_from(GUESTS), max_size=2, unique_by=lambda seat: (seat.guest_of, seat.name.lower()))
    )
    owned = [guest for guest in guests if guest.guest_of in [person.user_id for person in people]]
    return [*people, *owned, *draw(st.lists(st.sampled_from(COMPUTERS), max_size=2))][:6]


games = st.tuples(st.just("play"), line_ups(), st.sampled_from([GUILD, GUILD, GUILD + 1]))
events = st.one_of(
    games, games, games,
    st.tuples(st.sampled_from(["reset", "erase"]), st.integers(1, 3)),
    st.tuples(st.sampled_from(["import", "upgrade"])),
)  # fmt: skip


async def play(venue, seats, guild=GUILD):
    table = venue.hall.new_table(Where(guild, 9), Options("drop_dead"), seats)
    return await venue.finish(await venue.hall.add(table, begin=True))


async def from_the_games(database, last):
    def player(user_id, name, computer, guest_of):
        return computer or (guest_of and (int(guest_of), name.casefold())) or (user_id and int(user_id))

    seats = {}
    for number, seat in enumerate(last.seats):
        seats.setdefault(player(*seat[:4]), number)
    wins, have_met = dict.fromkeys(seats.values(), 0), False
    for game in [json.loads(line) async for line in files.export(database)]:
        if game["type"] == "game" and game["guild_id"] == str(GUILD):
            counted = {each["user_id"] for each in game["players"] if each["result"] and not each["result"]["reset"]}
            counted = {user_id for user_id in counted if int(user_id) in seats}
            here = [
                (who, each["winner"])
                for each in game["players"]
                if (who := player(each["user_id"], each["name"], each["computer"], each["guest_of"])) in seats
                and (counted if each["computer"] else (each["user_id"] or each["guest_of"]) in counted)
            ]
            if len({who for who, _ in here}) > 1:
                have_met |= game["id"] != str(last.id)
                for who in {who for who, won in here if won}:
                    wins[seats[who]] += 1
    return wins if have_met else {}


async def upgrade_from_a_release_that_kept_no_other_wins(database):
    async with database.writer.transaction(writing=True) as connection:
        await connection.fetch("DELETE FROM other_wins")
        await connection.fetch("CREATE TABLE recount AS SELECT -1 AS after_id")
        await backfill.count_other_wins(connection)


async def follow(database, happenings, last_seats):
    venue = Venue(database)
    for what, *how in happenings:
        if what == "play":
            await play(venue, *how)
        elif what in ("reset", "erase"):
            await (stats.reset(database, GUILD, *how) if what == "reset" else erase(database, *how))
        elif what == "import":
            text = "\n".join([line async for line in files.export(database)])
            await database.write([("DELETE FROM games", ())])
            await files.import_file(database, io.BufferedReader(io.BytesIO(text.encode())))
        else:
            await upgrade_from_a_release_that_kept_no_other_wins(database)
    last = await play(venue, last_seats)
    assert await tally.wins(database, last) == await from_the_games(database, last)
    return await tally.wins(database, last)


@settings(max_examples=60)
@given(st.lists(events, min_size=4, max_size=14), line_ups())
def test_it_follows_finishes_resets_deletions_imports_and_upgrades(tmp_path_factory, happenings, last_seats):
    async def run():
        async with open_database(tmp_path_factory.mktemp("tally") / "games.db") as database:
            await follow(database, happenings, last_seats)

    asyncio.run(run())


async def test_on_both_databases_with_people_guests_and_twin_computers(database):
    seats = [*PEOPLE[:2], GUESTS[0], GUESTS[1], COMPUTERS[0], COMPUTERS[0]]
    happenings = [*[("play", [*PEOPLE[:2], GUESTS[2], COMPUTERS[0]], GUILD)] * 7, ("upgrade",), ("reset", 2)]
    assert sum((await follow(database, happenings, seats)).values()) > 3
