"""`python -m benchmarks.loopback.launch PORT MODULE [ARGUMENT...]` runs a module with Discord at 127.0.0.1:PORT.

SECONDS_AHEAD in the environment moves its time of day along with the stand-in's, and SECONDS_WRONG moves it alone.
At SIGUSR1, a quarter of an hour passes.
"""

import os
import runpy
import signal
import sys
import time
from datetime import UTC, datetime, timedelta

import discord
import yarl

_, port, *sys.argv = sys.argv
discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")
ahead = sum(float(os.environ.get(name, 0)) for name in ("SECONDS_AHEAD", "SECONDS_WRONG"))
if ahead:
    discord.utils.utcnow = lambda: datetime.now(UTC) + timedelta(seconds=ahead)


def _let_time_pass(*_: object) -> None:
    utcnow, monotonic = discord.utils.utcnow, time.monotonic
    discord.utils.utcnow = lambda: utcnow() + timedelta(minutes=15)
    time.monotonic = lambda: monotonic() + 15 * 60


signal.signal(signal.SIGUSR1, _let_time_pass)
runpy.run_module(sys.argv[0], run_name="__main__")
