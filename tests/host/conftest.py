from datetime import UTC, date, datetime, timedelta

import discord
import pytest

from benchmarks.loopback.process import until
from bot import config
from bot.discord_io.time import Time
from bot.host import daily_copies
from bot.host.lock import holding_the_lock
from bot.store.db import copies, own_copies
from bot.store.db.database import open_database
from tests.tables.venue import Venue


class Host:
    def __init__(self, home, monkeypatch):
        self.path, self.folder, self.day, self.hours = home / "terningbowling.db", home / "backups", 0, 0
        copy = daily_copies._copy_for_today

        def counted(*args):
            damage = copy(*args)
            self.hours += 1
            return damage

        monkeypatch.setattr(discord.utils, "utcnow", lambda: datetime(2026, 1, 1, tzinfo=UTC) + timedelta(self.day))
        monkeypatch.setattr(daily_copies, "_copy_for_today", counted)
        monkeypatch.setattr(daily_copies, "_COPY_EVERY", 0.001)
        monkeypatch.setattr(daily_copies, "_WATCH_EVERY", 0.01)

    @property
    def copies(self):
        return copies.Copies(self.path, self.folder)

    def looking_after(self, database):
        time = Time()
        time.has_been_read.set()
        return daily_copies.looking_after(database, self.copies, time)

    async def run(self, *days, games=1):
        """Plays first, and then stays up for a few hours of each day."""
        self.day = days[0]
        with holding_the_lock(self.copies):
            own_copies.make_private(self.copies)
            async with open_database(self.path) as database:
                for _ in range(games):
                    await Venue(database).play(kind="drop_dead")
                async with self.looking_after(database):
                    for day in days:
                        self.day, self.hours = day, 0
                        await until(lambda: self.hours > 1)

    @property
    def dailies(self):
        listed = [each for each in own_copies.entries(self.copies) if each.role == "daily"]
        assert all(each.file.exists() for each in listed)
        return sorted(listed, key=lambda each: each.day)

    @property
    def days(self):
        return [(each.day - date(2026, 1, 1)).days for each in self.dailies]

    @property
    def files(self):
        return sorted(file for file in self.folder.iterdir() if file.suffix != ".txt")


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in config.NAMES:
        monkeypatch.delenv(name, raising=False)
    return Host(tmp_path, monkeypatch)
