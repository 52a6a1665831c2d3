import json
import os
import pty
import re
import resource
import shutil
import subprocess
import sys
import termios
import tomllib

import pytest

from benchmarks.loopback.lane import Lane
from benchmarks.loopback.process import ROOT, Process
from benchmarks.loopback.server import TOKEN
from bot.cli import main
from tests.records import REFERENCE_SEED

ASCII_CONSOLE = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}


def assert_one_line(outcome, wanted):
    status, output = outcome
    (line,) = [line for line in output.splitlines() if " INFO " not in line]
    assert status == 1, output
    assert wanted in line
    assert TOKEN not in output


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


def test_a_read_only_folder_is_named(tmp_path):
    tmp_path.chmod(0o555)
    # Nothing is read-only to root, so root's real id is changed: that is the one that access() goes by.
    script = "import os, bot.cli; os.getuid() or os.setreuid(65534, 0); bot.cli.main(['import', os.devnull])"
    environ = {**os.environ, "DATABASE_URL": str(tmp_path / "games.db")}
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, env=environ, capture_output=True, text=True)
    assert_one_line((done.returncode, done.stderr), f"{tmp_path / 'games.db'} cannot be used (it or its folder is read")


async def test_doctor_checks_everything_and_prints_the_invite(discord, tmp_path):
    status, output = await Process(discord, tmp_path).run("doctor")
    assert (status, output.count("ok  "), "discord.com/oauth2/authorize" in output) == (0, 4, True)
    status, output = await Process(discord, tmp_path, DISCORD_TOKEN="wrong", SHARD_COUNT="x").run("doctor")
    assert (status, [line[:4] for line in output.splitlines()]) == (1, ["FAIL", "ok  ", "ok  ", "FAIL"])
    assert not discord.sockets
    assert {path.suffix for path in tmp_path.iterdir()} == {".log"}


async def test_doctor_does_not_migrate(discord, released_folder):
    path = released_folder / "terningbowling.db"
    before, discord.commands = path.read_bytes(), [{"name": "bowl", "type": 1}]
    status, output = await Process(discord, released_folder).run("doctor")
    assert (status, path.read_bytes()) == (0, before)
    assert "Open games: 6" in output


async def test_doctor_leaves_an_empty_postgres_empty(discord, tmp_path, postgres_url):
    for _ in range(2):
        status, output = await Process(discord, tmp_path, DATABASE_URL=postgres_url).run("doctor")
        assert status == 0
        assert "no games yet" in output


@pytest.mark.parametrize(
    ("switch", "cure"),
    [
        ({"bot_require_code_grant": True}, "turn off Requires OAuth2 Code Grant"),
        ({"interactions_endpoint_url": "https://example.com"}, "empty Interactions Endpoint URL"),
    ],
)
async def test_doctor_fails_a_portal_switch_that_breaks_the_bot(discord, tmp_path, switch, cure):
    discord.application |= switch
    status, output = await Process(discord, tmp_path).run("doctor")
    assert status == 1
    assert re.search(f"FAIL .*{cure}", output)


def test_it_starts_by_its_path_from_any_folder_and_knows_its_version(tmp_path):
    done = subprocess.run(
        [sys.executable, "-I", ROOT / "bot/__main__.py", "--version"], cwd=tmp_path, capture_output=True
    )
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert done.stdout.split() == [b"Terningbowling", version.encode()]


@pytest.fixture
def released_folder(tmp_path):
    shutil.copy(ROOT / "tests/released/1.0.0/database.sqlite", tmp_path / "terningbowling.db")
    return tmp_path


def run_in(folder, *arguments, **more):
    environ = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"} | {"PYTHONPATH": str(ROOT)}
    return subprocess.run(
        [sys.executable, "-m", "bot", *arguments], cwd=folder, env=environ, stdout=subprocess.PIPE, **more
    )


def test_an_export_to_a_file_is_whole_or_leaves_the_last_one(released_folder):
    def with_a_small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (35_000, 35_000))

    done = run_in(released_folder, "export", "--output", "backup.jsonl", stderr=subprocess.PIPE)
    whole, files = (released_folder / "backup.jsonl").read_bytes(), set(released_folder.iterdir())
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert whole == run_in(released_folder, "export").stdout
    done = run_in(
        released_folder, "export", "--output", "backup.jsonl", stderr=subprocess.PIPE, preexec_fn=with_a_small_disk
    )
    assert_one_line((done.returncode, done.stderr.decode()), "File too large")
    assert ((released_folder / "backup.jsonl").read_bytes(), set(released_folder.iterdir())) == (whole, files)
    done = run_in(released_folder, "export", "--output", "terningbowling.db", stderr=subprocess.PIPE)
    assert_one_line((done.returncode, done.stderr.decode()), "is the database itself")


@pytest.mark.parametrize("arguments", [["export"], ["import", ROOT / "tests/released/1.0.0/export.jsonl"]])
def test_progress_shows_on_a_terminal(released_folder, arguments):
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    assert run_in(released_folder, *arguments, stderr=terminal).returncode == 0
    assert b"0%|" in os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)


async def test_play_export_and_import_rely_on_no_default_encoding(discord, tmp_path):
    for home in ("old", "new"):
        (tmp_path / home).mkdir()
    async with Process(discord, tmp_path / "old", **ASCII_CONSOLE):
        lane = Lane(discord)
        lane.players[0]["global_name"] = "Sølvi 🎳"
        await lane.begin()
        await lane.move()
        status, text = await Process(discord, tmp_path / "old", DISCORD_TOKEN="", **ASCII_CONSOLE).run("export")
    assert (status, json.loads(text.splitlines()[2])["players"][0]["name"]) == (0, "Sølvi 🎳")
    (tmp_path / "backup.jsonl").write_text(text, encoding="utf-16")
    new = Process(discord, tmp_path / "new", **ASCII_CONSOLE)
    assert_one_line(await new.run("export"), "There is no database at")
    assert_one_line(await new.run("import", "nothing.jsonl"), "nothing.jsonl cannot be imported")
    assert await new.run("import", "../backup.jsonl") == (0, "Games added: 1. Updated: 0. Already there: 0.\n")
    assert await new.run("export") == (0, text)


def test_verify_needs_no_database_or_token(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main(["verify", f"`{REFERENCE_SEED.hex()}`"])
    header, first, second, *rest = capsys.readouterr().out.split("\n\n")
    assert header.startswith("SHA-256: ec4916dd28fc4c10")
    assert "A die that was held keeps its old face" in header
    assert "frame 1   5-6  1-6  1-1" in first
    assert "extra     4-4" in first
    assert "frame 10  6-1" in second
    main(["verify", REFERENCE_SEED.hex(), "--game", "fifty"])
    assert "the first 20 turns" in capsys.readouterr().out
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


def test_a_database_name_that_the_locale_cannot_spell_is_one_line(tmp_path):
    (tmp_path / ".env").write_text("DATABASE_URL=blåbær.db", encoding="utf-8")
    ascii_only = {"PYTHONPATH": str(ROOT), "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "bot", "import", "-"]
    ran = subprocess.run(command, cwd=tmp_path, env=ascii_only, input="", capture_output=True, text=True)
    (line,) = ran.stderr.splitlines()
    assert "LC_ALL" in line


async def test_the_demo_says_in_one_line_that_its_port_is_taken(discord, tmp_path):
    status, said = await Process(discord, tmp_path).run("demo", "--port", str(discord.port))
    assert (status, said) == (1, f"Port {discord.port} is taken. Give --port another, or leave it out.\n")
