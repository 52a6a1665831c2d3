import logging

import pytest

from tests.club import Club, new_bot


@pytest.fixture
def place(request, tmp_path):
    """SQLite, unless a test asks for ON_BOTH_DATABASES."""
    if getattr(request, "param", "sqlite") == "sqlite":
        return tmp_path / "games.db"
    return request.getfixturevalue("emptied_postgres_url")


@pytest.fixture
def simcord_bot(database):
    return new_bot(database)


@pytest.fixture
async def club(simcord_env, database, caplog, request):
    yield Club(simcord_env, database)
    # The bot answers its own errors, so they show only in the log.
    errors = [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert bool(errors) == bool(request.node.get_closest_marker("logs_errors")), errors
