"""The real keeper over a made-up display and channel, in every order of a few events and faults.

`make orders` runs it with three events. Each request and each use of the database is a stop: see `orders.py`.
"""

import logging
import os
import sqlite3
import zlib
from contextlib import suppress
from functools import cache
from operator import attrgetter
from types import SimpleNamespace

import discord
import pytest

from bot.delivery import keeper
from bot.delivery.display import Display, MessageRef, Snapshot
from bot.delivery.state import BURIED_UNDER, State
from bot.discord_io.route import Route
from bot.discord_io.tokens import Tokens
from bot.model.pings import LAST_WORD, Ping
from bot.model.shards import Shards
from bot.model.where import Where
from bot.store import outbox
from bot.store.db.driver import Unavailable
from bot.store.db.migrate import FOLDER
from bot.ui.screen import Screen
from tests.delivery.orders import Case, search

EVENTS, FAULTS = int(os.environ.get("EVENTS", "2")), 2
KEY, HERE, FIRST = 7, Where(1, 2), 10
state_of = attrgetter(*(name for name in State.__slots__ if name not in ("task", "failures", "kind")))
"""How many failures there have been decides only how long a timer is."""


def refusal(status, code=0):
    return discord.HTTPException(SimpleNamespace(status=status, reason=""), {"code": code})


@cache
def real_tables():
    connection = sqlite3.connect(":memory:", isolation_level=None)
    for script in sorted(FOLDER.iterdir()):
        connection.executescript(script.read_text())
    connection.execute(
        "INSERT INTO rounds (id, mode, guild_id, channel_id, home, language, extra_throw, opened_at, ends_at, "
        f"is_settled) VALUES ({KEY}, 'party', 1, 2, 'server', 'en', 0, 0, 0, 0)"
    )
    return connection


class Store:
    def __init__(self, case):
        self.case, self.reader, self.sql = case, self, real_tables()
        self.sql.rollback()
        self.sql.execute("BEGIN")
        self.version, self.is_live, self.board_id = 0, True, FIRST

    @property
    def rows(self):
        return list(self.sql.execute("SELECT * FROM outbox ORDER BY 2, 3"))

    async def reach(self, what):
        if await self.case.stop(what, "away"):
            raise Unavailable

    async def fetch(self, sql, *args):
        found = self.sql.execute(sql.replace("$", "?"), args).fetchall()
        if self.case.is_started:
            await self.reach("read")
        return found

    async def write(self, statements):
        await self.reach("write")
        for sql, args in statements:
            self.sql.execute(sql.replace("$", "?"), args)


class Channel:
    """It is the route too. A request takes effect when its stop goes on, so a later one can overtake it."""

    def __init__(self, case):
        self.case, self.messages, self.newest, self.nonces, self.gateway = case, {FIRST: "board 0"}, FIRST, {}, []

    async def send(self, screen, nonce=None, before_follow_up=None):
        if nonce and self.case.has_only_follow_ups:
            await before_follow_up()
            nonce = None
        fault = await self.case.stop(
            f"send {screen.content[:5]}", "refused", "unanswered", "answered late", "echoed late"
        )
        if fault == "refused":
            raise refusal(503)
        if nonce not in self.nonces:
            self.newest += 1
            self.messages[self.newest] = screen.content
            self.nonces |= {nonce: self.newest} if nonce else {}
            if nonce or screen.content.startswith("board"):
                self.tell(self.newest, nonce or "board", is_late=fault == "echoed late")
        message_id = self.nonces.get(nonce, self.newest)
        if fault == "answered late":
            await self.case.stop("answer", is_slow=True)
        if fault == "unanswered":
            self.case.doubted |= {screen.content}
            raise refusal(502)
        return message_id

    find = Route.find

    async def edit(self, message_id, screen):
        if (fault := await self.case.stop(f"edit {screen.content[:5]}", "refused", "unanswered")) != "refused":
            if message_id not in self.messages:
                raise refusal(404, 10008)
            self.messages[message_id] = screen.content
        if fault:
            raise refusal(503)

    async def delete(self, message_id):
        if await self.case.stop("delete", "refused"):
            raise refusal(503)
        if not self.messages.pop(message_id, None):
            raise refusal(404, 10008)

    def tell(self, *news, is_late=False):
        """The gateway keeps its order, and as a rule it is quicker than the answer."""
        self.gateway.append(news)
        if is_late or len(self.gateway) > 1:
            self.case.loop.create_task(self.case.hear_later())
        else:
            self.case.hear()

    def with_text(self, start):
        return [message_id for message_id, text in self.messages.items() if text.startswith(start)]


class Answer:
    where, was_hidden = HERE, False

    def __init__(self, channel, pressed=None):
        self.channel, self.publish = channel, channel.send
        self.interaction = SimpleNamespace(message=SimpleNamespace(id=pressed, flags=discord.MessageFlags()))

    def __repr__(self):
        return f"a press on {self.interaction.message.id}"

    async def update(self, screen):
        await self.channel.edit(self.interaction.message.id, screen)

    async def explain(self, error):
        pass


class Timers(dict):
    """They ring only when nothing else is going on, since none is shorter than a second."""

    def __init__(self, ring, *_):
        self.ring = ring

    def set(self, key, when):
        self.clear() if when is None else self.update({key: True})

    def hasten(self, key, when, urgent=False):
        self.set(key, when)

    def pause(self):
        pass

    resume = pause


class World(Case, Display):
    name = "It"
    in_facts = (State,)

    def __init__(self, events, smooth, has_only_follow_ups=False, is_reminded=False):
        super().__init__(FAULTS, smooth)
        self.events, self.left, self.has_only_follow_ups = events, EVENTS, has_only_follow_ups
        self.store, self.channel = Store(self), Channel(self)
        self.reminder, self.has_last_word, self.forgotten, self.doubted = None, False, set(), set()
        self.boot(is_stale=False)
        if is_reminded:
            self.reminder = self.owe("reminder", FIRST - 1, zlib.crc32(text := f"reminder 9, see {FIRST}".encode()))
            self.channel.messages[FIRST - 1] = text.decode()

    def boot(self, is_stale):
        async def check(where):
            return True

        hall = SimpleNamespace(now=int, shards=Shards(), database=self.store)
        hall.gate = SimpleNamespace(check=check)
        routes = SimpleNamespace(to=lambda where: self.channel, tokens=Tokens())
        self.keeper, self.is_started, self.starts_stale = keeper.Keeper(hall, routes), False, is_stale
        with suppress(StopIteration):
            self.keeper.start([self]).send(None)
        self.is_started = True

    # The display.

    async def under_way(self):
        return [(outbox.Subject(KEY, HERE, self.store.board_id), self.starts_stale)] if self.store.is_live else []

    async def look(self, key):
        store = self.store
        endings = tuple(KEY for _ in store.sql.execute("SELECT 1 FROM outbox WHERE name LIKE 'ending%'"))
        subject = store.version, self.reminder, self.has_last_word
        snapshot = Snapshot(self, subject, HERE, store.board_id, store.is_live, HERE, may_move=True, endings=endings)
        await store.reach("look")
        return snapshot

    async def draw(self, snapshot):
        return Screen(f"board {snapshot.subject[0]}")

    async def adopt(self, snapshot, copy):
        await self.store.reach("adopt")
        self.store.board_id = max(self.store.board_id, copy.message_id)

    async def words(self, snapshot, ping):
        """Like a table, it has none for a ping that is not true of what it is shown."""
        _, reminder, has_last_word = snapshot.subject
        if not (has_last_word if ping.stays else reminder == f"{ping.name} {ping.since:.0f}"):
            return None
        return Screen(ping.name if ping.stays else f"{ping.name} {ping.since:.0f}, see {snapshot.message_id}")

    # Events.

    def change(self):
        self.store.version += 1
        self.keeper.touch(KEY)

    def press(self, message_id=None):
        self.change()
        self.answer(self.keeper.redraw(Answer(self.channel, message_id or min(self.channel.with_text("board"))), KEY))

    def ask(self):
        self.answer(self.keeper.post(Answer(self.channel), KEY))

    def answer(self, answering):
        async def handler():
            with suppress(Unavailable):
                await answering

        self.loop.create_task(handler())

    def delete(self):
        del self.channel.messages[message_id := max(self.channel.with_text("board"))]
        self.channel.tell(message_id, None)

    def bury(self):
        for _ in range(BURIED_UNDER):
            self.keeper.note_message(HERE.channel_id)
        self.change()

    def remind(self):
        """One reminder stops being true as the next begins to be."""
        self.come()
        self.reminder = self.owe("reminder")

    def come(self):
        self.store.sql.execute("UPDATE outbox SET over_at = 0 WHERE name = 'reminder'")
        self.reminder = None
        self.keeper.check(KEY)

    def owe(self, name, message_id=None, said=None):
        ping = Ping(KEY, name, message_id or self.left, HERE.channel_id, "", message_id, said)
        self.store.sql.execute(f"INSERT INTO outbox VALUES ({', '.join('?' * len(ping))})", ping)
        return f"{name} {ping.since:.0f}"

    def end(self):
        self.store.is_live = False
        sql, values = outbox.insert_ending(KEY, KEY, HERE.channel_id, 0)
        self.store.sql.execute(sql.replace("$", "?"), values)
        self.come()
        self.change()

    def end_slowly(self):
        self.end()
        self.has_last_word = bool(self.owe(LAST_WORD))

    def restart(self):
        """The bot is killed. Of a board that it had sent and not yet stored, nothing can tell it."""
        self.keeper.stop()
        self.kill()
        stored = {self.store.board_id, *(each for (each,) in self.store.sql.execute("SELECT message_id FROM outbox"))}
        self.forgotten |= self.channel.messages.keys() - stored
        self.doubted |= {"any"} if self.has_only_follow_ups and 0 in stored else set()
        self.channel.gateway.clear()
        self.boot(is_stale=True)

    # The search.

    async def hear_later(self):
        await self.stop("gateway", is_slow=True)
        self.hear()

    def hear(self):
        message_id, what = self.channel.gateway.pop(0)
        if what is None:
            self.keeper.note_deletion(HERE.channel_id, [message_id])
        elif what == "board":
            self.keeper.note_copy(KEY, MessageRef(HERE.channel_id, message_id))
        else:
            self.keeper.note_nonce(what, MessageRef(HERE.channel_id, message_id))

    def happen(self, event):
        self.left -= 1
        getattr(self, event)()

    def ring(self):
        self.loop.create_task(self.keeper._timers.ring(KEY))

    def choices(self):
        found = list(self.ways_on())
        if not found and self.keeper._timers:
            found.append(("timer", (self.ring,)))
        for event in self.events if self.left else ():
            needs_copy = event in ("press", "delete") and not self.channel.with_text("board")
            if (self.store.is_live or event == "restart") and not needs_copy:
                found.append((event, (self.happen, event)))
        return found

    def facts(self):
        store, channel = self.store, self.channel
        yield (
            self.left,
            self.reminder,
            self.has_last_word,
            sorted(self.forgotten),
            sorted(self.doubted),
            self.keeper._timers,
        )
        yield store.version, store.is_live, store.board_id, store.rows
        yield [state_of(state) for state in self.keeper._states.values()]
        yield channel.messages, channel.newest, channel.nonces, channel.gateway

    def calm_down(self):
        self.left = self.faults = 0
        self.loop.run()
        while found := self.choices():
            self.take(found[0])

    def judge(self):
        channel, store = self.channel, self.store
        for message_id in self.forgotten & {*channel.with_text("board")} - {store.board_id}:
            self.press(message_id)  # That press has to put it right.
            self.calm_down()
        if channel.with_text("board") != [store.board_id]:
            return "there is not one copy, or it is not the stored one"
        if channel.messages[store.board_id] != f"board {store.version}":
            return "it does not show what is saved"
        if verdict := self.judge_pings():
            return verdict
        if store.is_live:
            self.end()
            self.calm_down()
        if self.keeper._states or self.keeper._states._keys_in or self.keeper._timers or store.rows:
            return "something is held or stored after the end"
        return self.judge_pings() or "right"

    def judge_pings(self):
        """A follow-up whose fate is unknown may be lost, or stay."""
        channel, is_in_doubt = self.channel, bool(self.has_only_follow_ups and self.doubted)
        true = channel.with_text(self.reminder) if self.reminder else []
        last_words = len(channel.with_text(LAST_WORD))
        if len(true) > 1 or last_words > 1:
            return "a ping is there twice"
        if "any" not in self.doubted and ((self.reminder and not true) or last_words < self.has_last_word):
            return "a ping is lost"
        if {*channel.with_text(("reminder", "…"))} - {*true} and not is_in_doubt:
            return "a ping that is untrue is there"
        if true and not channel.messages[true[0]].endswith(f"see {self.store.board_id}") and not is_in_doubt:
            return "a ping links to an old copy"
        return None


OF_THE_BOARD = ("send board", "edit board", "adopt")
CASES = {
    "copies": lambda: World(("change", "press", "ask", "delete", "bury", "end", "restart"), smooth=("read",)),
    "pings": lambda: World(("remind", "come", "end_slowly", "bury", "restart"), OF_THE_BOARD, is_reminded=True),
    "follow-ups": lambda: World(("remind", "come", "end_slowly", "restart"), OF_THE_BOARD, has_only_follow_ups=True),
}


@pytest.mark.parametrize("case", CASES)
def test_no_order_ends_wrong(case, monkeypatch, caplog):
    monkeypatch.setattr(keeper, "Scheduler", Timers)
    caplog.set_level(logging.CRITICAL, keeper.log.name)
    verdicts, examples = search(CASES[case])
    print(f"{case}: {verdicts.total():,} orders")
    assert examples.keys() == {"right"}, (verdicts, examples)
