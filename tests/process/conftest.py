import pytest

from benchmarks.loopback.process import Process
from benchmarks.loopback.server import Discord


@pytest.fixture
async def discord():
    async with Discord() as standing_in:
        yield standing_in


@pytest.fixture
async def bot(discord, tmp_path):
    async with Process(discord, tmp_path) as process:
        yield process
    assert "Traceback" not in process.log(), process.log()
