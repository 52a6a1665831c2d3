"""`python -m benchmarks.loopback.launch PORT MODULE [ARGUMENT...]` runs a module with Discord at 127.0.0.1:PORT."""

import runpy
import sys

import discord
import yarl

_, port, *sys.argv = sys.argv
discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")
runpy.run_module(sys.argv[0], run_name="__main__")
