"""Any mix of play, deletions, copies, exports, restores and imports, judged by a model of who sat where."""

import asyncio
import io
import shutil
import tempfile
from contextlib import ExitStack, chdir, redirect_stderr, redirect_stdout
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from typing import NamedTuple

import asyncpg
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from hypothesis.stateful import run_state_machine_as_test as run_machine

from bot import config
from bot.cli import main
from bot.host import daily_copies, guards
from bot.host.lock import holding_the_lock
from bot.model.where import Where
from bot.rounds import daily, removing
from bot.store import rounds, servers
from bot.store.db.database import open_database
from bot.store.db.driver import Unavailable
from bot.store.export import files
from tests.tables.venue import GUILD, PEOPLE, Venue

DAY = 86400
NOON = datetime(2030, 1, 1, 12, tzinfo=UTC).timestamp()
crowds = st.lists(st.sampled_from(PEOPLE[:5]), min_size=2, max_size=4, unique=True)
picks = st.integers(0, 99)
on_sqlite = precondition(lambda self: self.settings_of_bot.copies)


class Sat(NamedTuple):
    game_id: int
    user_id: int
    at: float
    day: int | None = None


class History(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        self.safe = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
        (self.safe / "home").mkdir()
        self.stack.enter_context(chdir(self.safe / "home"))
        self.settings_of_bot = config.load(needs_token=False)
        self.now, self.numbers = NOON, count(1)
        self.seats, self.deleted_at = set(), {}
        self.saved = {}
        """By file, the seats that it holds."""
        self.hosts, self.dailies = {}, {}
        if isinstance(self.settings_of_bot.database, str):
            asyncio.run(self.empty_postgres())

    def teardown(self):
        self.stack.close()

    async def empty_postgres(self):
        connection = await asyncpg.connect(self.settings_of_bot.database)
        await connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        await connection.close()

    def venue(self, database, at):
        venue = Venue(database)
        venue.now, venue._seeds = at, count(100 * next(self.numbers))
        return venue

    def as_the_bot(self, then):
        async def start():
            async with open_database(self.settings_of_bot.database, copies=self.settings_of_bot.copies) as database:
                await removing.forget_again(database)
                venue = self.venue(database, self.now)
                await daily.settle_past(venue.hall, await rounds.unsettled(database))
                return await then(venue)

        self.now += 10
        result = asyncio.run(start())
        self.now += 10
        return result

    def command(self, *arguments):
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            main(list(map(str, arguments)))

    def alive(self, seats):
        return {seat for seat in seats if seat.at > self.deleted_at.get(seat.user_id, 0)}

    async def bowl_cards(self, venue, crowd, last_stops):
        seats = set()
        for who in crowd:
            try:
                card = await daily.card_for(venue.hall, Where(GUILD, 9), servers.ServerSettings(), who, "en", "en")
            except Exception as refused:
                assert str(refused) == "one_try"  # noqa: PT017
                continue
            seats.add(Sat(card.id, who.user_id, card.opened_at, int(card.opened_at // DAY)))
            if card.is_open:
                await (venue.move if last_stops and who == crowd[-1] else venue.bowl_out)(card)
        return seats

    @initialize(crowd=crowds)
    def begin(self, crowd):
        self.play_a_table(crowd, False)
        self.delete(crowd[-1:], 1)
        self.play_the_day(crowd[:2], False)
        self.export()

    @rule(crowd=crowds)
    def delete_twice_and_import_what_was_exported_between(self, crowd):
        for _ in range(2):
            self.play_a_table(crowd, True)
            self.export()
            self.delete(crowd, 2)
        self.import_(0)

    @rule(crowd=crowds, is_finished=st.booleans())
    def play_a_table(self, crowd, is_finished):
        async def play(venue):
            if is_finished:
                return await venue.play(crowd, kind="drop_dead", channel=100 + next(self.numbers))
            table = await venue.begin(crowd, turn_time=0, channel=100 + next(self.numbers))
            for _ in range(2 * len(crowd)):
                table = await venue.move(table)
            return table

        table = self.as_the_bot(play)
        self.seats |= {Sat(table.id, who.user_id, table.opened_at) for who in crowd}

    @rule(crowd=crowds, last_stops=st.booleans())
    def play_the_day(self, crowd, last_stops):
        self.seats |= self.as_the_bot(lambda venue: self.bowl_cards(venue, crowd, last_stops))

    @rule(crowd=crowds, days_ago=st.integers(1, 2))
    def play_an_earlier_day_on_a_stray_bot(self, crowd, days_ago):
        async def play():
            async with open_database(file.with_suffix(".db")) as database:
                venue = self.venue(database, self.now - days_ago * DAY)
                self.saved[file] = await self.bowl_cards(venue, crowd, False)
                venue.now = self.now
                await daily.settle_past(venue.hall, await rounds.unsettled(database))
                file.write_text("\n".join([line async for line in files.export(database)]))

        file = self.safe / f"{next(self.numbers)}.jsonl"
        asyncio.run(play())
        self.take_in(file)

    @rule(crowd=crowds, how_many=st.integers(1, 2))
    def delete(self, crowd, how_many):
        for who in crowd[:how_many]:
            self.as_the_bot(lambda venue, who=who: removing.forget(venue.hall, who.user_id))
            self.deleted_at[who.user_id] = self.now - 10

    @rule(days=st.lists(st.sampled_from([1, 1, 1, 2, 31]), min_size=1, max_size=5))
    def let_days_pass(self, days):
        for each in days:
            self.now += each * DAY
            self.as_the_bot(lambda venue: asyncio.sleep(0))
            self.copy_on(self.today)

    @on_sqlite
    @rule(days=st.integers(10, 20))
    def run_with_a_date_that_has_not_come(self, days):
        for each in range(3):
            self.copy_on(self.today + timedelta(days + each))

    @property
    def today(self):
        return datetime.fromtimestamp(self.now, UTC).date()

    def copy_on(self, day):
        if (copies := self.settings_of_bot.copies) is None:
            return
        before = set(Path("backups").glob("*.db"))
        with holding_the_lock(copies):
            assert daily_copies._copy_for_today(copies, day, lambda: False, set()) is None
        for file in set(Path("backups").glob("*.db")) - before:
            self.dailies[day], self.saved[file] = file, set(self.seats)
        assert day in self.dailies or not self.alive(self.seats)
        newest = [self.dailies[each] for each in sorted(self.dailies) if each <= day][-7:]
        assert all(map(Path.exists, newest))
        self.dailies = {each: file for each, file in self.dailies.items() if file.exists()}

    @on_sqlite
    @rule(folder=st.sampled_from([".", "backups"]), days=st.sampled_from([-90, -3, 1, 2]), ending=picks)
    def the_host_copies_the_database(self, folder, days, ending):
        ending = ["", "", "-0000002a", "-before-restore-1"][ending % 4]
        file = Path(folder, f"terningbowling-{self.today + timedelta(days)}{ending}.db")
        if not file.exists():
            file.parent.mkdir(exist_ok=True)
            shutil.copyfile("terningbowling.db", file).chmod(0o644)
            self.hosts[file], self.saved[file] = (file.read_bytes(), file.stat().st_mode), set(self.seats)

    @on_sqlite
    @rule()
    def the_host_takes_the_folder_away(self):
        shutil.rmtree("backups", ignore_errors=True)
        self.hosts = {file: state for file, state in self.hosts.items() if file.parent == Path()}
        self.saved = {file: seats for file, seats in self.saved.items() if file.exists()}
        self.dailies = {}

    @on_sqlite
    @rule()
    def start_without_the_database(self):
        if copies := list(Path().rglob("terningbowling-2*.db")):
            Path("terningbowling.db").rename("aside")
            with pytest.raises(Unavailable, match=f"restore {max(file.name[:25] for file in copies)}"):
                guards.check_start(self.settings_of_bot)
            Path("aside").rename("terningbowling.db")

    @rule()
    def export(self):
        self.command("export", "--output", file := self.safe / f"{next(self.numbers)}.jsonl")
        self.saved[file] = set(self.seats)

    @on_sqlite
    @rule(pick=picks)
    def restore(self, pick):
        self.export()
        there = [file for file in self.saved if file.exists()]
        self.command("restore", file := there[pick % len(there)])
        self.seats = set(self.saved[file])

    @rule(pick=picks)
    def import_(self, pick):
        exports = [file for file in self.saved if file.suffix == ".jsonl"]
        self.take_in(exports[-1 - pick % len(exports)])

    def take_in(self, file):
        self.command("import", file)
        tries = {(seat.user_id, seat.day) for seat in self.alive(self.seats) if seat.day}
        self.seats |= {seat for seat in self.saved[file] if (seat.user_id, seat.day) not in tries}

    @invariant()
    def the_hosts_files_are_unchanged(self):
        assert {file: (file.read_bytes(), file.stat().st_mode) for file in self.hosts if file.exists()} == self.hosts

    @invariant()
    def the_games_and_the_winners_are_right(self):
        async def read():
            async with open_database(self.settings_of_bot.database, migrating=False) as database:
                seats = await database.reader.fetch("SELECT game_id, user_id, name FROM seats")
                cards = await database.reader.fetch(
                    """SELECT day, is_settled, card_total, user_id, won
                       FROM rounds JOIN games ON games.round_id = rounds.id LEFT JOIN results ON game_id = games.id
                       WHERE status = 'finished' AND moves NOT LIKE '%!%'"""
                )
                deletions = await database.reader.fetch("SELECT deleted_at FROM deletions ORDER BY 1")
                assert [when for (when,) in deletions] == sorted(self.deleted_at.values())
                return seats, cards, {who: await rounds.days_played(database, GUILD, who) for who in range(1, 6)}

        seats, cards, days_played = asyncio.run(read())
        assert {(game, user) for game, user, name in seats if user or name} == {s[:2] for s in self.alive(self.seats)}
        for day, is_settled, total, user_id, won in cards:
            totals = [card[2] for card in cards if card[0] == day]
            assert not won or (is_settled and total == max(totals))
            assert won or not (is_settled and user_id and len(totals) > 1 and total == max(totals))
        for who, days in days_played.items():
            assert sorted(days) == sorted(card[0] for card in cards if card[3] == who)


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_nothing_of_the_hosts_goes_nobody_comes_back_and_no_winner_was_beaten(kind, request, monkeypatch):
    for name in config.NAMES:
        monkeypatch.delenv(name, raising=False)
    if kind == "postgres":
        monkeypatch.setenv("DATABASE_URL", request.getfixturevalue("reused_postgres_url"))
    run_machine(History, settings=settings(max_examples=30 if kind == "sqlite" else 8, stateful_step_count=25))
