import json
import os
import subprocess
import sys

import pytest

from benchmarks.loopback.lane import Lane
from benchmarks.loopback.process import ROOT, Process
from benchmarks.loopback.server import TOKEN, Discord, Trouble
from bot.cli import main
from tests.records import REFERENCE_SEED

ASCII_CONSOLE = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}


def assert_one_line(outcome, wanted):
    status, output = outcome
    (line,) = [line for line in output.splitlines() if " INFO " not in line and " ERROR Failed to connect" not in line]
    assert (status, wanted in line, TOKEN in output) == (1, True, False), output


@pytest.mark.parametrize(
    ("settings", "wanted"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": f"{TOKEN}x"}, "Discord rejected DISCORD_TOKEN"),
        ({"DATABASE_URL": "."}, "it is a folder"),
    ],
)
async def test_a_bad_start_is_one_line_and_a_failure(discord, tmp_path, settings, wanted):
    assert_one_line(await Process(discord, tmp_path, **settings).run(), wanted)


async def test_discord_being_down_is_one_line(discord, tmp_path):
    discord.troubles.append(Trouble("users/@me", 503))
    assert_one_line(await Process(discord, tmp_path).run(), "Discord cannot be reached")
    async with Discord() as gone:
        pass
    assert_one_line(await Process(gone, tmp_path).run(), "Discord cannot be reached")


async def test_a_gateway_that_never_lets_the_bot_in_is_no_hang(discord, tmp_path):
    discord.gateway_is_up = False
    impatient = "import bot.cli, bot.runner; bot.runner.CONNECT_SECONDS = 2; bot.cli.main()"
    (tmp_path / "impatient.py").write_text(impatient)
    assert_one_line(await Process(discord, tmp_path, "impatient").run(), "no answer in 2 s")


def test_a_read_only_folder_is_named(tmp_path):
    tmp_path.chmod(0o555)
    # Nothing is read-only to root, so root's real id is changed: that is the one that access() goes by.
    script = "import os, bot.cli; os.getuid() or os.setreuid(65534, 0); bot.cli.main(['import', os.devnull])"
    environ = {**os.environ, "DATABASE_URL": str(tmp_path / "games.db")}
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, env=environ, capture_output=True, text=True)
    assert_one_line((done.returncode, done.stderr), f"{tmp_path / 'games.db'} cannot be used (it or its folder is read")


async def test_on_heroku_sqlite_gets_a_warning(discord, tmp_path):
    async with Process(discord, tmp_path, DYNO="worker.1") as bot:
        assert "WARNING Heroku wipes its disk" in bot.log()


async def test_doctor_checks_everything_and_prints_the_invite(discord, tmp_path):
    status, output = await Process(discord, tmp_path).run("doctor")
    assert (status, output.count("ok  "), "discord.com/oauth2/authorize" in output) == (0, 3, True)
    status, output = await Process(discord, tmp_path, DISCORD_TOKEN="wrong", SHARD_COUNT="x").run("doctor")
    assert (status, [line[:4] for line in output.splitlines()]) == (1, ["FAIL", "ok  ", "FAIL"])
    assert not discord.sockets


async def test_play_export_and_import_rely_on_no_default_encoding(discord, tmp_path):
    for home in ("old", "new"):
        (tmp_path / home).mkdir()
    async with Process(discord, tmp_path / "old", **ASCII_CONSOLE):
        lane = Lane(discord)
        lane.players[0]["global_name"] = "Sølvi 🎳"
        await lane.begin()
        await lane.move()
        status, text = await Process(discord, tmp_path / "old", DISCORD_TOKEN="", **ASCII_CONSOLE).run("export")
    assert (status, json.loads(text.splitlines()[1])["players"][0]["name"]) == (0, "Sølvi 🎳")
    (tmp_path / "backup.jsonl").write_text(text, encoding="utf-16")
    new = Process(discord, tmp_path / "new", **ASCII_CONSOLE)
    assert_one_line(await new.run("export"), "There is no database at")
    assert_one_line(await new.run("import", "nothing.jsonl"), "nothing.jsonl cannot be read")
    assert await new.run("import", "../backup.jsonl") == (0, "Games added: 1. Updated: 0. Already there: 0.\n")
    assert await new.run("export") == (0, text)


def test_verify_needs_no_database_or_token(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main(["verify", f"`{REFERENCE_SEED.hex()}`"])
    header, first, second, *rest = capsys.readouterr().out.split("\n\n")
    assert header.startswith("SHA-256: ec4916dd28fc4c10")
    assert ("frame 1   5-6  1-6  1-1" in first, "extra     4-4" in first, "frame 10  6-1" in second) == (True,) * 3
    main(["verify", REFERENCE_SEED.hex(), "--game", "drop_dead", "--seats", "1"])
    assert "5-6-2-5-5  1" in capsys.readouterr().out
    assert (len(rest), list(tmp_path.iterdir())) == (4, [])


def test_verify_says_so_when_given_a_fingerprint(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["verify", "ec4916dd28fc4c10"])
    assert "not the board's fingerprint" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_that_cannot_be_written_is_one_line_and_a_failure():
    with open("/dev/full", "w") as full:  # noqa: PTH123
        command = [sys.executable, "-m", "bot", "verify", REFERENCE_SEED.hex()]
        done = subprocess.run(command, cwd=ROOT, stdout=full, stderr=subprocess.PIPE, text=True)
    assert_one_line((done.returncode, done.stderr), "No space left on device")
