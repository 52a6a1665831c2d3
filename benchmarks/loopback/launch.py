"""`python -m benchmarks.loopback.launch PORT MODULE [ARGUMENT...]` runs a module with Discord at 127.0.0.1:PORT.

SECONDS_AHEAD in the environment moves its time of day along with the stand-in's, and SECONDS_WRONG moves it alone.
"""

import os
import runpy
import sys
from datetime import UTC, datetime, timedelta

import discord
import yarl

_, port, *sys.argv = sys.argv
discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")
if ahead := timedelta(seconds=sum(float(os.environ.get(name, 0)) for name in ("SECONDS_AHEAD", "SECONDS_WRONG"))):
    discord.utils.utcnow = lambda: datetime.now(UTC) + ahead
runpy.run_module(sys.argv[0], run_name="__main__")
