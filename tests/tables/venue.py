"""A hall on a real database, with time moved by hand."""

from itertools import count

from bot.model.shards import Shards
from bot.model.table import Options, Seat
from bot.model.where import Where
from bot.rounds import removing
from bot.tables import seating, turns
from bot.tables.gate import Access, Permit
from bot.tables.hall import GameRef, Hall

GUILD, APPLICATION = 5, 77
UNHINDERED = Permit(Access.OPEN, 0, -1e6, -1e6)
"""For a game that has always been within reach."""
PEOPLE = [Seat(number, f"Player{number}") for number in range(1, 11)]


class Venue:
    def __init__(self, database):
        self.database, self.now, self._seeds = database, 1000.0, count(1)
        self.hall = self.new_hall()

    def new_hall(self, shards=None):
        """As another process, or this one after a restart, would have."""
        hall = Hall(self.database, lambda: self.now, shards or Shards(), lambda: next(self._seeds).to_bytes(32))
        hall.application_id = APPLICATION
        return hall

    async def lobby(self, people=PEOPLE[:2], channel=9, guild=GUILD, **options):
        self.now += 1
        table = await self.hall.add(self.hall.new_table(Where(guild, channel), Options(**options), people[:1]))
        for person in people[1:]:
            if person.computer:
                table = await self.apply(table, seating.add_computer, people[0].user_id, table.step, person.computer)
            else:
                table = await self.apply(table, seating.join, person)
        return table

    async def begin(self, people=PEOPLE[:2], **more):
        return await self.apply(await self.lobby(people, **more), seating.begin, people[0].user_id)

    async def apply(self, table, change, *args):
        return await self.hall.apply(GameRef.of(table), change, *args)

    async def move(self, table, hall=None):
        """The first legal move, pressed on the board of this table."""
        press = (table.seats[table.up].owner, table.step, table.game.legal_moves[0])
        return await (hall or self.hall).apply(GameRef.of(table), turns.move, *press)

    async def finish(self, table):
        while table.is_open:
            table = await self.move(table)
        return table

    async def bowl_out(self, card):
        """Quicker than `finish`: all of a card's moves in one change."""

        def played(table, now):
            while table.up is not None:
                table = turns.play_turn(table, turns.STAND_IN)
            return turns.carry_on(table, now)

        return await self.apply(card, played)

    async def play(self, *args, **more):
        return await self.finish(await self.begin(*args, **more))


async def erase(database, user_id):
    await removing.forget(Venue(database).hall, user_id)
