"""Over any mix of play, outages, removals, locks and clock errors, the bot moves only when a turn has run out."""

import random
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from bot.discord_io import time
from bot.model.shards import Shards
from bot.model.table import DAY, TURN_TIMES, Options, Presence
from bot.model.where import Where
from bot.tables import turns
from bot.tables.clock import GRACE
from bot.tables.hall import GameRef, Hall
from bot.tables.reach import Access
from tests.tables.venue import GUILD, PEOPLE

HERE = Where(GUILD, 9)
WAITS = (5, 50, 170, 700, DAY / 2, DAY, 3 * DAY, 8 * DAY)
TROUBLES = {"down": Access.CUT_OFF, "cut off": Access.CUT_OFF, "removed": Access.ABSENT, "locked": Access.LOCKED}


class World:
    """It keeps its own account of when the players could play, and judges each change of the clock's by that."""

    def __init__(self, database, chance):
        self.database, self.chance = database, chance
        self.now, self.error, self.trouble = 1e9, 0, None
        self.playable_since = self.waited_since = self.turn_since = self.now

    async def boot(self):
        async def access(where):
            return TROUBLES.get(self.trouble, Access.OPEN)

        discords = time.Time()
        await discords.read(None)
        self.hall = Hall(self.database, discords.now, Shards(), lambda: self.chance.randbytes(32))
        self.hall.reach.ask_discord = access
        self.hall.listen(self.judge)
        await self.hall.load_open_games()

    def judge(self, news):
        before, self.table, by = news
        if before is None or by is not None:
            self.waited_since = self.now
            self.turn_since = self.now if before is None or before.up != self.table.up else self.turn_since
        elif self.table.log != before.log or not self.table.is_open:
            if self.trouble == "locked" and self.table.closure == "unreachable":
                assert (self.now - self.waited_since >= 30 * DAY, self.table.log) == (True, before.log)
                return
            assert self.trouble is None
            clock = before.options.turn_time if before.deadline else None
            assert (
                self.now - self.playable_since >= max(GRACE, (clock or 0) / 4) or self.playable_since <= self.turn_since
            )
            assert self.now - (self.turn_since if clock else self.waited_since) >= (
                clock or (7 * DAY if before.is_slow else DAY)
            )
            self.waited_since = self.turn_since = self.now

    async def wait(self, seconds):
        """Rings the clock when it is due, and no more than a few times where it only asks again."""
        until = self.now + seconds
        while self.trouble != "down" and (due := self.hall._clocks._due.get(self.table.id, until + 1)) <= until:
            self.now = min(max(self.now, due, self.now + seconds / 5 * bool(self.trouble)), until)
            await self.hall._on_due(self.table.id)
            if self.now == until:
                break
        self.now = until

    async def play(self):
        table = self.table
        away = [seat.user_id for seat in table.seats if seat.presence is Presence.AWAY]
        if away and self.chance.random() < 0.5:
            await self.hall.apply(GameRef(9, table.id, away[0]), turns.come_back, away[0])
        else:
            owner = table.seats[table.up].owner
            await self.hall.apply(GameRef(9, table.id, owner), turns.move, owner, table.step, table.game.legal_moves[0])

    async def have_trouble(self, trouble):
        """A lock is silent, so the bot knows of it only if it has lasted until the bot next asks."""
        self.trouble, is_known = trouble, trouble != "locked" or self.chance.random() < 0.5
        place = {"removed": GUILD, "locked": HERE.channel_id}.get(trouble)
        if place and is_known:
            self.hall.reach.note_place(place, is_open=False)
        await self.wait(self.chance.choice(WAITS) if is_known else max(self.table.ends_at - self.now, 0) + 50)
        self.trouble, self.playable_since = None, self.now
        if trouble == "down":
            await self.boot()
        elif trouble == "cut off":
            self.hall.reach.note_outage(0)
        elif is_known:
            self.hall.reach.note_place(place, is_open=True)


@pytest.mark.parametrize("seed", range(4))
async def test_the_bot_moves_only_for_someone_whose_time_ran_out_and_every_table_ends(database, monkeypatch, seed):
    async def date(client):
        return world.now

    world = World(database, chance := random.Random(seed))
    machine = SimpleNamespace(utcnow=lambda: datetime.fromtimestamp(world.now + world.error, UTC))
    monkeypatch.setattr(time, "date_of_an_answer", date)
    monkeypatch.setattr(time, "discord", SimpleNamespace(utils=machine))
    monkeypatch.setattr(time, "time", SimpleNamespace(monotonic=lambda: world.now))
    await world.boot()
    for turn_time in TURN_TIMES * 3:
        lobby = world.hall.new_table(HERE, Options(turn_time=turn_time), PEOPLE[: chance.randint(2, 3)])
        await world.hall.add(lobby, begin=True)
        for event in chance.choices(["play", "wait", "error", *TROUBLES], [6, 3, 1, 1, 1, 1, 1], k=25):
            if not world.table.is_open:
                break
            if event == "play":
                await world.play()
            elif event == "wait":
                await world.wait(chance.choice(WAITS[:6]))
            elif event == "error":
                world.error = chance.choice([0, 7200, -7200, 400 * DAY])
            else:
                await world.have_trouble(event)
        await world.wait(30 * DAY)
        assert not world.table.is_open
