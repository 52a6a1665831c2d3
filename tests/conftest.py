import asyncio
import gc
import logging
import os
import pickle
import re
import secrets
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cache
from types import SimpleNamespace
from urllib.parse import urlsplit

import asyncpg
import pytest
import simcord
from hypothesis import HealthCheck, settings

from bot import client
from bot.store.db.database import open_database
from tests.club import Club, new_bot
from tests.tables.venue import Venue

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("seeded")

POSTGRES = os.environ.get("TEST_DATABASE_URL", "")


def pytest_collection_modifyitems(items):
    """Spreads long tests, and those that mostly wait, among the others, and leaves only quick ones for the end."""
    long = [
        item
        for item in items
        if re.search("any_mix|any_history|every_order", item.path.name) or item.path.parent.name == "browser"
    ]
    waiting = [item for item in items if item.path.parent.name == "process"]
    when = {}
    for group, done_by in ((items, 1), (waiting, 0.8), (long, 0.5)):
        when |= {item: done_by * index / len(group) for index, item in enumerate(group)}
    items.sort(key=when.get)


@asynccontextmanager
async def new_postgres_database():
    if not POSTGRES:
        pytest.skip("PostgreSQL is not tested: set TEST_DATABASE_URL to a server where tests may create databases")
    name, server = f"test_{secrets.token_hex(6)}", await asyncpg.connect(POSTGRES)
    await server.execute(f"CREATE DATABASE {name}")
    try:
        yield urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()
    finally:
        await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await server.close()


@pytest.fixture
async def postgres_url():
    async with new_postgres_database() as url:
        yield url


@pytest.fixture(scope="session")
def reused_postgres_url():
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        stack = AsyncExitStack()
        yield runner.run(stack.enter_async_context(new_postgres_database()))
        runner.run(stack.aclose())


@pytest.fixture
async def emptied_postgres_url(reused_postgres_url):
    """Quicker than a new database, for a test that changes nothing but what is in it."""
    connection = await asyncpg.connect(reused_postgres_url)
    await connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    await connection.close()
    return reused_postgres_url


def pytest_generate_tests(metafunc):
    """A test with a database runs on both kinds. One on SimCord does so only if it is marked ON_BOTH_DATABASES."""
    if "place" in metafunc.fixturenames:
        is_on_both = "club" not in metafunc.fixturenames or metafunc.definition.get_closest_marker("on_both_databases")
        metafunc.parametrize("place", ["sqlite", "postgres"] if is_on_both else ["sqlite"], indirect=True)


@pytest.fixture
def place(request, tmp_path):
    """An empty database."""
    return tmp_path / "games.db" if request.param == "sqlite" else request.getfixturevalue("emptied_postgres_url")


@pytest.fixture
async def database(place):
    async with open_database(place) as opened:
        yield opened


@pytest.fixture
def venue(database):
    return Venue(database)


@pytest.fixture
def simcord_bot(database):
    return new_bot(database)


@pytest.fixture
async def club(simcord_env, database, caplog, request):
    yield Club(simcord_env, database)
    # The bot answers its own errors, so they show only in the log.
    errors = [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert bool(errors) == bool(request.node.get_closest_marker("logs_errors")), errors


@pytest.fixture(autouse=True)
def time_moves_only_by_hand(monkeypatch):
    """SimCord also runs timers in real time, so on a slow machine a reminder could fall due in mid-click.

    And it hangs if time is moved by hand just as a near timer has begun to move it.
    """
    schedule, advance = simcord.Env._schedule_timer, simcord.Env.advance_time

    async def after_any_timer(env, seconds):
        while env._real_advance_task is not None and not env._real_advance_task.done():
            await env.settle()
        await advance(env, seconds)

    def unless_far_off(env, timer, *args):
        if timer.when - env._virtual_time < env.settle_timeout:
            schedule(env, timer, *args)

    monkeypatch.setattr(simcord.Env, "_schedule_timer", unless_far_off)
    monkeypatch.setattr(simcord.Env, "advance_time", after_any_timer)


@pytest.fixture(autouse=True, scope="session")
def without_repeated_work():
    """Each new bot would draw the same dice again, and each collection would look through all that the imports made.

    SimCord copies a message whenever it is sent or read, and pickle does that in a fraction of the time.
    """
    gc.freeze()
    quick = SimpleNamespace(deepcopy=lambda payload: pickle.loads(pickle.dumps(payload)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(client, "draw_face", cache(client.draw_face))
        patch.setattr(simcord.results, "deepcopy", quick.deepcopy)
        patch.setattr(simcord.gateway, "copy", quick)
        yield
