"""A Discord that goes wrong. Turns are a few seconds long here, which no player can choose."""

import asyncio
import random
import signal
import ssl
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta
from functools import partial

import aiohttp
import pytest

from benchmarks.loopback.lane import Lane
from benchmarks.loopback.process import Process, until
from benchmarks.loopback.server import Discord, Trouble
from bot.client import BowlingBot
from bot.discord_io.time import Time
from bot.host import troubles
from bot.model.shards import Shards
from bot.store.db.database import open_database
from tests.process.test_on_the_wire import stored

WEB_PAGE = "<!doctype html><html><title>Access denied</title></html>"


def impatient(discord, home):
    (home / "impatient.py").write_text("import bot.cli, bot.host.run; bot.host.run.CONNECT_SECONDS = 4; bot.cli.main()")
    return Process(discord, home, "impatient")


def says_running(bot):
    command = [sys.executable, "-m", "bot", "doctor", "--running"]
    return subprocess.run(command, cwd=bot.home, env=bot.environ, capture_output=True).returncode == 0


async def test_a_signal_in_mid_reconnect_ends_the_process(bot, discord):
    discord.handshakes = ["busy"] * 9
    await discord.sockets[0].close(code=1001)
    await until(lambda: len(discord.handshakes) < 8)
    assert await bot.stop(signal.SIGTERM, seconds=5) == 0


async def test_a_refused_handshake_and_then_a_closed_one_are_survived_and_logged(bot, discord):
    lane = await Lane(discord).begin()
    discord.handshakes = ["refused", "closed"]
    await discord.sockets.pop(0).close(code=1001)
    await until(lambda: "back online" in bot.log(), seconds=60)
    assert "offline" in bot.log()
    assert (await lane.move()).kind == 7


async def test_being_told_to_wait_for_its_turn_does_not_count_against_the_time_to_connect(discord, tmp_path):
    discord.handshakes = ["busy"]
    async with impatient(discord, tmp_path) as bot:
        assert "wait its turn" in bot.log()


async def test_processes_that_are_turned_away_together_do_not_all_come_back_together(tmp_path):
    async def seconds_waited(shard):
        bot = BowlingBot(database, Shards(6, (shard,)), Time())
        bot._bar_to_a_login = partial(asyncio.sleep, 0)  # It has no Discord to ask.
        await bot.before_identify_hook(shard, initial=True)
        began = time.monotonic()
        await bot.before_identify_hook(shard)
        return time.monotonic() - began

    random.seed(1)
    async with open_database(tmp_path / "games.db") as database:
        waits = await asyncio.gather(*map(seconds_waited, range(6)))
    assert min(waits) > 4.9
    assert max(waits) - min(waits) > 1


async def test_a_network_that_is_late_at_boot_is_one_line(discord, tmp_path):
    discord.troubles += [Trouble("users/@me", 503)] * 2
    async with Process(discord, tmp_path) as bot:
        assert bot.log().count("cannot be reached") == 1


@pytest.mark.parametrize("trouble", ["down", "blocked", "gateway"])
async def test_a_start_that_never_gets_through_ends_with_the_cause_and_no_web_page(discord, tmp_path, trouble):
    async with Discord() as gone:
        pass
    discord.troubles += [Trouble("users/@me", 429, page=WEB_PAGE)] * 9 * (trouble == "blocked")
    discord.gateway_is_up = False
    status, output = await impatient(gone if trouble == "down" else discord, tmp_path).run()
    cause = {"down": "Cannot connect", "blocked": "Discord has blocked", "gateway": "no answer in 4 s"}[trouble]
    assert status == 1
    assert output.splitlines()[-1].startswith(f"Discord cannot be reached ({cause}")
    assert "Traceback" not in output
    assert "<html" not in output


@pytest.mark.parametrize("trouble", ["none", "silent gateway", "API down"])
async def test_a_turn_is_taken_only_if_its_player_could_have_moved(bot, discord, trouble):
    lane = await Lane(discord).begin(turn_time=1)
    if trouble == "none":
        await until(lambda: lane.up is lane.players[1])
        return
    if trouble == "API down":
        discord.api_is_up = False
    else:
        discord.silent.append(discord.sockets[0])
    await until(lambda: "is offline" in bot.log())
    await until(lambda: not says_running(bot))
    discord.api_is_up, discord.silent = True, []
    await until(lambda: "back online" in bot.log())
    assert (await stored(bot))[0]["moves"] == []


async def test_doctor_running_follows_the_bot_without_asking_discord(bot, discord):
    await until(lambda: says_running(bot))
    await asyncio.sleep(0.1)
    before = len(discord.requests)
    assert says_running(bot)
    await bot.stop(signal.SIGKILL)
    assert not says_running(bot)
    assert len(discord.requests) == before


async def test_a_stop_just_after_a_last_move_is_quiet(bot, discord):
    lane = await Lane(discord).begin()
    discord.troubles.append(Trouble("upload", delay=20))
    while lane.moves:
        await lane.move()
    await until(lambda: not discord.troubles)
    assert await bot.stop(signal.SIGTERM) == 0
    assert "ERROR" not in bot.log()


async def test_a_machine_that_is_a_year_fast_takes_its_time_from_discord(discord, tmp_path):
    async with Process(discord, tmp_path):
        await Lane(discord, channel=discord.group_dm()).begin()
    async with Process(discord, tmp_path, SECONDS_WRONG=str(400 * 86400)) as bot:
        await Lane(discord).begin(turn_time=600)
        await until(lambda: list(tmp_path.glob("backups/*.db")))
        # Discord tells the time in whole seconds, so the new game can have the earlier id.
        in_the_dm, new = sorted(await stored(bot), key=lambda game: game["home"])
    assert (in_the_dm["status"], abs(new["deadline"] - 600 - time.time()) < 100) == ("playing", True)
    (copy,) = tmp_path.glob("backups/*.db")
    assert any(str(datetime.now(UTC).date() - timedelta(days)) in copy.name for days in (0, 1))


async def test_a_token_that_is_reset_ends_the_bot_with_the_cure(bot, discord):
    await until(lambda: "Ready as" in bot.log())
    discord.token = "another"
    await discord.sockets[0].close(code=4000)
    assert await bot.stop(None, seconds=40) == 1
    assert ("Reset Token" in bot.log().splitlines()[-1], "its turn" in bot.log()) == (True, False)


async def test_few_logins_at_a_reconnection_are_one_wait_and_one_line(bot, discord):
    await until(lambda: "Ready as" in bot.log())
    discord.logins_left, discord.logins_reset_after = 3, 3
    await discord.sockets.pop(0).close(code=4000)
    await until(lambda: "only a few more logins" in bot.log(), seconds=40)
    discord.logins_left, asked = 1000, discord.requests.count("GET /gateway/bot")
    assert "oauth2/authorize" in bot.log().split("Ready as")[1]  # A new client waits, outside discord.py's minute.
    await asyncio.sleep(2)
    assert (discord.sockets, discord.requests.count("GET /gateway/bot")) == ({}, asked)
    await until(lambda: discord.sockets)
    assert (bot.log().count("only a few more logins"), "its turn" in bot.log()) == (1, False)


async def test_a_ban_is_named_and_waited_out_though_it_outlasts_the_time_to_connect(discord, tmp_path):
    discord.troubles.append(Trouble("users/@me", banned_for=6))
    began = time.monotonic()
    async with impatient(discord, tmp_path) as bot:
        assert time.monotonic() - began > 6
        assert ("has blocked this machine's address" in bot.log(), "network" in bot.log()) == (True, False)


@pytest.mark.parametrize("reason", [9, 10], ids=["not yet valid", "expired"])
def test_a_certificate_that_is_out_of_date_names_the_clock(reason):
    cause = ssl.SSLCertVerificationError()
    cause.verify_code = reason
    with pytest.raises(troubles.Unreachable, match="Set the clock"), troubles.explained():
        raise aiohttp.ClientConnectorCertificateError(None, cause)


@pytest.mark.parametrize("is_nohup", [False, True])
async def test_a_closed_terminal_stops_the_bot_as_ctrl_c_does_unless_it_runs_under_nohup(discord, tmp_path, is_nohup):
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN if is_nohup else signal.SIG_DFL)
    try:
        async with Process(discord, tmp_path) as bot:
            await until(lambda: says_running(bot))
            bot.process.send_signal(signal.SIGHUP)
            if is_nohup:
                await asyncio.sleep(1)
                assert (await (await Lane(discord).begin()).move()).kind == 7
            assert await bot.stop(signal.SIGINT if is_nohup else None) == 0
    finally:
        signal.signal(signal.SIGHUP, before)
    assert (bot.log().endswith("The bot has stopped.\n"), says_running(bot)) == (True, False)
    assert not (tmp_path / "terningbowling.db-wal").exists()


async def test_a_server_that_a_new_session_lacks_has_removed_the_bot(bot, discord):
    await Lane(discord).begin()
    await until(lambda: "Ready as" in bot.log())
    discord.visited.add(discord.guild_ids[0])
    await discord.sockets[0].close(code=4000)
    await until(lambda: "has been removed from server" in bot.log(), seconds=40)
