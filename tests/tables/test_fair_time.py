"""Over any mix of play and trouble, nobody loses a turn or a game without their time, and every game ends.

The world keeps its own account of when the players could play, and judges by that all that is done without them.
"""

import random
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from types import SimpleNamespace

import pytest

from bot.discord_io import time
from bot.model.refusal import Refusal
from bot.model.shards import Shards
from bot.model.table import TURN_TIMES, Options
from bot.model.where import Home, Where
from bot.rounds.party import Parties
from bot.tables import clock, opening, turns
from bot.tables.gate import Access
from bot.tables.hall import GameRef, Hall, Saved
from tests.tables.venue import GUILD, PEOPLE

MINUTE, HOUR, DAY = 60, 3600, 86400
WAITS = (5, 50, 170, 400, 700, 2 * HOUR, DAY / 2, DAY, 3 * DAY, 8 * DAY)
TROUBLES = {"down": Access.CUT_OFF, "cut off": Access.CUT_OFF, "removed": Access.ABSENT, "locked": Access.LOCKED}
PASSER = PEOPLE[9]


class World:
    def __init__(self, database, chance):
        self.database, self.chance, self.channels = database, chance, count(100)
        self.now, self.error, self.trouble, self.doing = 1e9, 0, None, None
        self.back_at = self.outage_ended_at = self.now
        self.done, self.faults = Counter(), []

    async def boot(self):
        async def access(where):
            return TROUBLES.get(self.trouble, Access.HIDDEN if self.is_hidden else Access.OPEN)

        discords = time.Time()
        await discords.read(None)
        self.hall = Hall(self.database, discords.now, Shards(), lambda: self.chance.randbytes(32))
        self.hall.gate.ask_discord = access
        self.hall.listen(self.hear)
        self.parties = Parties(self.hall)
        await self.hall.load_open_games()
        await self.parties.start()
        self.parties.stop()  # The world rings its timers.

    async def begin(self, turn_time, is_in_dm):
        """With no `turn_time`, a party."""
        channel = next(self.channels)
        self.where = Where(channel, channel, Home.DM) if is_in_dm else Where(GUILD, channel)
        self.table, self.party, self.is_hidden, self.is_shown = None, None, False, True
        self.boards_arrive, self.opened_at = True, self.now
        if turn_time is None:
            self.party = await self.parties.open(self.where, PASSER.user_id, 5, False, "en", "Host")
            await self.parties.enter(self.party.id, channel, PEOPLE[0], "en")
        else:
            seats = PEOPLE[: self.chance.randint(2, 3)]
            await self.hall.add(self.hall.new_table(self.where, Options(turn_time=turn_time), seats), begin=True)
        for _ in range(self.chance.choice([1, 6])):
            await self.play()

    # The judge.

    def hear(self, news):
        if not isinstance(news, Saved) or (self.table and news.after.id != self.table.id):
            return
        before, self.table = news.before, news.after
        is_moved = before is None or before.log != self.table.log or before.seats != self.table.seats
        if self.doing != "play" and before and (is_moved or not self.table.is_open):
            self.done[self.doing, bool(self.party)] += 1
            try:
                self.judge(before)
            except AssertionError as fault:  # The hall would only log it.
                self.faults.append((self.doing, fault))
        if is_moved:
            self.moved_at = self.now
        if before is None or (is_moved and before.up != self.table.up) or (self.doing == "wait" and is_moved):
            self.turn_since, self.outages = self.now, 0
            self.is_shown = self.doing != "wait"

    def judge(self, before):
        is_recorded = self.table.status == "finished"
        if self.trouble == "locked" and self.now - self.moved_at >= 30 * DAY:
            assert (is_recorded, self.table.log) == (False, before.log)
            return
        assert self.trouble is None
        if self.party:
            assert self.now - self.back_at >= 2 * MINUTE or self.back_at <= self.opened_at
            assert self.doing == "end" or self.now - self.opened_at >= 5 * MINUTE
            return
        is_on_the_clock = before.deadline is not None
        turn_time = before.options.turn_time
        owed = 30 * MINUTE if turn_time == DAY and self.outages > 1 else turn_time / 4
        assert self.now - self.back_at >= 2 * MINUTE or self.back_at <= self.turn_since
        assert not (is_on_the_clock and self.outages) or self.now - self.outage_ended_at >= owed
        if self.doing == "wait" and is_on_the_clock:
            assert (self.now - self.turn_since >= turn_time, self.is_shown) == (True, True)
        elif self.doing == "wait":
            assert self.now - self.moved_at >= (7 * DAY if turn_time in (0, DAY) else DAY)
            assert not (is_recorded and self.is_hidden)
            assert is_recorded or not before.is_ranked or self.where.home is not Home.DM
        elif self.doing == "cover":
            assert (self.now - self.turn_since >= 5 * MINUTE, self.is_shown, is_on_the_clock) == (True, True, False)
        else:
            assert (self.now - self.outage_ended_at >= 10 * MINUTE, self.is_shown) == (True, True)
            assert self.now - self.played_at >= (DAY if self.doing == "finish" else 10 * MINUTE)

    # What happens.

    async def wait(self, seconds):
        """Rings each timer when it is due, and no more than a few times where it only asks again."""
        until, self.doing = self.now + seconds, "wait"
        while self.trouble != "down" and self.table.is_open:
            timers = [(self.hall._clocks, self.table.id), (self.parties._endings, self.party and self.party.id)]
            due, timer, key = min(((each._due.get(key, 1e99), each, key) for each, key in timers), key=lambda it: it[0])
            if due > until:
                break
            self.now = min(max(self.now, due, self.now + seconds / 5 * bool(self.trouble)), until)
            await timer._on_due(key)
            await self.show()
            if self.now == until:
                break
        self.now = until

    async def show(self):
        """As the keeper does."""
        if not self.is_shown and self.boards_arrive and not self.trouble:
            self.is_shown, was_stopped = True, self.table.deadline is None
            await self.hall.apply(GameRef.of(self.table), clock.note_board, self.table.step, True)
            if was_stopped and self.table.deadline:
                self.turn_since, self.outages = self.now, 0

    async def play(self):
        table, self.doing, self.boards_arrive = self.table, "play", True
        await self.show()
        away = [seat.user_id for seat in table.seats if seat.presence == "away"]
        present = [seat.user_id for seat in table.seats if seat.presence == "here"]
        if away and self.chance.random() < 0.3:
            await self.as_(away[0], turns.come_back)
        elif len(present) > 1 and len(table.log) > 5 and self.chance.random() < 0.2:
            await self.as_(present[-1], turns.go_away)
        else:
            self.played_at = self.now
            await self.as_(table.seats[table.up].owner, turns.move, table.step, table.game.legal_moves[0])

    async def as_(self, user_id, change, *args):
        await self.hall.apply(GameRef(self.where.channel_id, self.table.id, user_id), change, user_id, *args)

    async def try_everything(self):
        """Everyone who could gain by it presses all that might work."""
        rival = next((seat.user_id for n, seat in enumerate(self.table.seats) if n != self.table.up), None)
        for doing in ["end"] if self.party else self.chance.sample(["start", "finish", "cover"], 3):
            self.doing = doing
            with suppress(Refusal):
                if self.doing == "end":
                    await self.parties.ask_to_end(self.party, PASSER.user_id, False, is_sure=True)
                elif self.doing == "start":
                    await opening.start(self.hall, self.where, Options(), PASSER)
                elif self.doing == "finish":
                    await self.as_(rival, clock.finish, await self.hall.gate.permit(self.table))
                else:
                    await self.as_(rival, clock.cover, self.table.step, await self.hall.gate.permit(self.table))

    async def have_trouble(self, trouble, seconds=None):
        """A lock is silent, so the bot knows of it only if it has lasted until the bot next asks."""
        self.trouble, is_known = trouble, trouble != "locked" or self.chance.random() < 0.5
        place = {"removed": GUILD, "locked": self.where.channel_id}.get(trouble)
        if place and is_known:
            self.hall.gate.note_place(place, is_open=False)
        ends_at = self.party.ends_at if self.party else self.table.ends_at
        await self.wait(seconds or (self.chance.choice(WAITS) if is_known else max(ends_at - self.now, 0) + 200))
        if trouble == "locked":  # A moderator can still type commands there.
            await self.try_everything()
        self.trouble, self.back_at, self.outage_ended_at = None, self.now, self.now
        self.outages += 1
        if trouble == "down":
            await self.boot()
        elif trouble == "cut off":
            self.hall.gate.note_outage(0)
        elif is_known:
            self.hall.gate.note_place(place, is_open=True)

    async def happen(self, event):
        is_in_dm = self.where.home is Home.DM
        if event == "play":
            await self.play()
        elif event == "wait":
            await self.wait(self.chance.choice(WAITS[:8]))
        elif event == "try":
            await self.try_everything()
        elif event == "error":
            self.error = self.chance.choice([0, 7200, -7200, 400 * DAY])
        elif event == "reconnection":
            self.back_at = self.now
            self.hall.gate.note_reconnection(0)
        elif event == "no boards":
            self.boards_arrive, self.is_hidden = False, not is_in_dm
        elif not is_in_dm or event in ("down", "cut off"):
            await self.have_trouble(event)
            await self.wait(self.chance.choice(WAITS[:6]))
            if self.chance.random() < 0.5:
                await self.try_everything()


@pytest.fixture
def world(database, monkeypatch):
    async def date(client):
        return world.now

    world = World(database, random.Random(0))
    machine = SimpleNamespace(utcnow=lambda: datetime.fromtimestamp(world.now + world.error, UTC))
    monkeypatch.setattr(time, "date_of_an_answer", date)
    monkeypatch.setattr(time, "discord", SimpleNamespace(utils=machine))
    monkeypatch.setattr(time, "time", SimpleNamespace(monotonic=lambda: world.now))
    return world


@pytest.mark.parametrize("seed", range(3))
async def test_nothing_is_done_without_the_players_until_they_have_had_their_time_and_every_game_ends(world, seed):
    events = {"play": 4, "wait": 3, "try": 1, "error": 1, "reconnection": 1, "no boards": 1} | dict.fromkeys(
        TROUBLES, 1
    )
    world.chance.seed(seed)
    await world.boot()
    for turn_time in (*TURN_TIMES, None, None) * 10:
        await world.begin(turn_time, is_in_dm=world.chance.random() < 0.3)
        for event in world.chance.choices(list(events), events.values(), k=world.chance.randint(3, 20)):
            if world.table.is_open:
                await world.happen(event)
        await world.wait(40 * DAY)
        assert (world.faults, world.table.is_open) == ([], False)
    assert world.done.keys() == {
        *((doing, False) for doing in ("wait", "start", "finish", "cover")),
        *((doing, True) for doing in ("wait", "end")),
    }


@pytest.mark.parametrize("turn_time", [*TURN_TIMES, None])
async def test_every_game_ends_on_a_bot_that_is_up_for_an_hour_a_day(world, turn_time):
    await world.boot()
    await world.begin(turn_time, is_in_dm=False)
    for _ in range(40):
        await world.have_trouble("down", 23 * HOUR)
        await world.wait(HOUR)
    assert (world.faults, world.table.is_open) == ([], False)
