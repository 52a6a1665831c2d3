"""What Discord sends beside the usual, and what `doctor` and the log tell a host of it."""

import ast
import json
import ssl
import subprocess

import discord as discord_py
import pytest
from aiohttp import web

from benchmarks.loopback.lane import Lane
from benchmarks.loopback.payloads import ORDINARY, person
from benchmarks.loopback.process import ROOT, Process, until
from benchmarks.loopback.server import Ask, Trouble
from bot.store import servers
from bot.store.db.database import open_database
from tests.process.test_on_the_wire import stored
from tests.process.test_staying_online import says_running

EXTERNAL_APPS, MAKE_THREADS, WRITE_IN_THREADS = 1 << 50, 1 << 35, 1 << 38


def without(permission):
    return person("X") | {"permissions": str(int(ORDINARY) & ~permission)}


@pytest.mark.parametrize("how", ["a friend presses", "commands without the bot", "marked as left"])
@pytest.mark.parametrize("last", ["rematch", "party", "daily"])
async def test_a_server_without_the_bot_is_never_taken_for_one_that_removed_it(discord, tmp_path, how, last):
    discord.visited.update(discord.guild_ids)
    discord.commands_only.update(discord.guild_ids * (how == "commands without the bot"))
    async with Process(discord, tmp_path), open_database(tmp_path / "terningbowling.db") as database:
        lane = await Lane(discord).begin(game="drop_dead")
        while lane.moves:
            await lane.move()
        await discord.command(lane.channel, lane.players[0], "daily")
        if how == "marked as left":
            await servers.note_removal(database, int(discord.guild_ids[0]), 1)
            await database.write([("UPDATE rounds SET home = 'server'", ())])
        await discord.click(lane.board, lane.players[1], lane.buttons.get(last, f"bowl:{last}:0"))
        assert await database.reader.fetch("SELECT home, left_at FROM servers") == [("visited", None)]
    assert "I lack" not in json.dumps(discord.messages)


async def test_an_event_that_cannot_be_read_is_named_once_and_passed_over(bot, discord):
    lane = await Lane(discord).begin()
    for name in ("THREAD_CREATE", "THREAD_CREATE", "MESSAGE_CREATE", "INTERACTION_CREATE"):
        await discord.emit(name, {"id": "1", "guild_id": discord.guild_ids[0], "type": 11})
    assert (await lane.move()).kind == 7
    assert [bot.log().count(name) for name in ("THREAD_CREATE", "MESSAGE_CREATE", "INTERACTION_CREATE")] == [1, 1, 1]


@pytest.mark.parametrize("field", ["user", "session_id"])
async def test_a_ready_that_cannot_be_read_ends_the_process_with_the_cause(discord, tmp_path, field):
    discord.lacking["READY"] = field
    status, output = await Process(discord, tmp_path).run()
    assert status == 1
    assert output.splitlines()[-1].startswith("Discord sent what discord.py cannot read")
    assert field in output.splitlines()[-1]


async def test_an_interaction_with_only_a_channels_id_is_in_that_channel(bot, discord):
    discord.lacking["INTERACTION_CREATE"] = "channel"
    lanes = [await Lane(discord, channel=each).begin() for each in (discord.channel(), discord.group_dm())]
    assert [game["channel_id"] for game in await stored(bot)] == [lane.channel["id"] for lane in lanes]


@pytest.mark.parametrize(("method", "said"), [("PUT", "Commands are not registered"), ("POST", "plain characters")])
async def test_an_answer_that_lacks_a_field_is_logged_and_tried_again(discord, tmp_path, method, said):
    (tmp_path / "eager.py").write_text("import bot.cli, bot.client; bot.client._RETRY_DELAYS = (0.2,); bot.cli.main()")
    discord.lacking[method] = "id"
    async with Process(discord, tmp_path, "eager") as bot:
        await until(lambda: bot.log().count(f"{said} for now: KeyError") > 1)


async def test_bowl_is_registered_beside_an_activitys_entry_point(discord, tmp_path):
    discord.commands = [{"name": "launch", "type": 4}]
    async with Process(discord, tmp_path) as bot:
        await until(lambda: says_running(bot))
    assert [command["name"] for command in discord.commands] == ["bowl", "launch"]


async def test_a_bot_that_has_no_bowl_is_not_called_well(discord, tmp_path):
    discord.troubles.append(Trouble("PUT /applications", 400, 50035))
    async with Process(discord, tmp_path) as bot:
        await until(lambda: "Ready as" in bot.log())
        assert not says_running(bot)
    status, output = await bot.run("doctor")
    assert status == 1
    assert "FAIL  Discord has no /bowl" in output


async def test_use_external_apps_is_named_only_to_someone_who_lacks_it(bot, discord):
    discord.hides_replies = True
    for who, is_named in ((without(EXTERNAL_APPS), True), (person("X"), False)):
        (reply,) = (await discord.command(discord.channel(), who, "start")).replies
        await until(lambda reply=reply: "only to you" in reply["content"])
        assert ("Use External Apps" in reply["content"]) == is_named


@pytest.mark.parametrize("permission", [MAKE_THREADS, WRITE_IN_THREADS])
async def test_no_thread_is_offered_or_made_for_someone_who_could_not_make_one(bot, discord, permission):
    lane = await Lane(discord).begin()
    (offer,) = (await discord.command(lane.channel, person("X"), "start")).replies
    assert "bowl:thread" not in str((await discord.command(lane.channel, without(permission), "start")).replies)
    pressed = await discord.click(offer, without(permission), offer["components"][0]["components"][-1]["custom_id"])
    assert "No thread could be made" in pressed.replies[0]["content"]
    assert not [request for request in discord.requests if "threads" in request]


async def test_doctor_warns_of_the_portal_until_it_is_mended_and_privacy_links_the_policy(discord, tmp_path):
    def installing(*scopes):
        return {"integration_types_config": {"0": {"oauth2_install_params": {"scopes": scopes, "permissions": "0"}}}}

    discord.application |= installing("applications.commands")
    status, output = await Process(discord, tmp_path).run("doctor")
    assert status == 0
    assert "Default Install Settings" in output
    assert "Privacy Policy URL" in output
    discord.application |= installing("applications.commands", "bot") | {"privacy_policy_url": "https://example.com/p"}
    assert "WARN" not in (await Process(discord, tmp_path).run("doctor"))[1]
    async with Process(discord, tmp_path):
        (menu,) = (await discord.command(discord.channel(), person("X"), "privacy")).replies
    assert "[Privacy policy](<https://example.com/p>)" in menu["embeds"][0]["description"]


async def test_a_python_without_root_certificates_is_told_so_at_once(discord, tmp_path):
    def make(name, *more):
        new = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN={name} -keyout {name}.key -out {name}.pem"
        subprocess.run([*new.split(), *more], cwd=tmp_path, check=True, capture_output=True)

    make("authority")
    make("localhost", "-CA", "authority.pem", "-CAkey", "authority.key")
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(tmp_path / "localhost.pem", tmp_path / "localhost.key")
    runner = web.AppRunner(web.Application())
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=tls).start()
    base = f"discord.http.Route.BASE = 'https://127.0.0.1:{runner.addresses[0][1]}'"
    (tmp_path / "secure.py").write_text(f"import bot.cli, discord; {base}; bot.cli.main()")
    status, output = await Process(discord, tmp_path, "secure").run()
    await runner.cleanup()
    assert status == 1
    assert "Install Certificates.command" in output.splitlines()[-1]


PRIVATE_PARTS = {
    "_connection": discord_py.Client.__init__,
    "_get_websocket": discord_py.AutoShardedClient,
    "_session": discord_py.Interaction,
    "_keep_alive": discord_py.gateway.DiscordWebSocket.__init__,
    "_last_recv": discord_py.gateway.KeepAliveHandler.__init__,
    "_integration_types_config": discord_py.AppInfo.__init__,
    "parsers": discord_py.state.ConnectionState.__init__,
    "send_heartbeat": discord_py.gateway.DiscordWebSocket,
    "beat": discord_py.gateway.KeepAliveHandler,
    "request": discord_py.webhook.async_.AsyncWebhookAdapter,
    "get_global_commands": discord_py.http.HTTPClient,
    "bulk_upsert_global_commands": discord_py.http.HTTPClient,
    "get_translated_payload": discord_py.app_commands.Group,
    "to_components": discord_py.ui.View,
    "ReconnectWebSocket": discord_py.gateway,
}
"""Each with the class that has it, or the function that sets it."""


@pytest.mark.parametrize("name", PRIVATE_PARTS)
def test_discord_py_still_has_each_private_part_that_the_bot_uses(name):
    owner = PRIVATE_PARTS[name]
    assert name in (owner.__code__.co_names if hasattr(owner, "__code__") else dir(owner))


def test_that_list_has_every_private_attribute():
    source = ast.parse((ROOT / "bot/discord_io/internals.py").read_text())
    used = {node.attr for node in ast.walk(source) if isinstance(node, ast.Attribute) and node.attr.startswith("_")}
    assert used <= PRIVATE_PARTS.keys()


async def test_a_command_that_an_earlier_bot_has_left_points_to_the_help(bot, discord):
    ping = {"id": "2", "name": "ping", "type": 1, "guild_id": discord.guild_ids[0]}
    asked = await discord._ask(Ask(discord.channel(), None), person("Kari"), ping)
    assert "`/bowl help`" in asked.replies[0]["content"]
