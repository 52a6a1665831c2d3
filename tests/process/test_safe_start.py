"""A start that would lose games or get the token reset does not go ahead, and a sound one does."""

import asyncio
import os
import pty
import shutil
import signal
import sqlite3
import sys
from contextlib import closing

import asyncpg
import pytest

from benchmarks.loopback.lane import Lane
from benchmarks.loopback.process import ROOT, Process, until
from benchmarks.loopback.server import TOKEN
from bot import config
from bot.store import deletions
from tests.process.test_command_line import assert_one_line

RELEASED = ROOT / "tests/released/1.3.0"


def with_a_copy(home):
    (home / "backups").mkdir()
    return shutil.copyfile(RELEASED / "database.sqlite", home / "backups/terningbowling-2026-01-02.db")


@pytest.mark.parametrize("variable", ["DYNO", "RAILWAY_PROJECT_ID", "RENDER", "FLY_APP_NAME", "KOYEB_APP_NAME"])
def test_a_host_that_wipes_its_disk_keeps_only_what_is_on_a_volume(variable, tmp_path, monkeypatch):
    def is_wiped(url, **more):
        return config.load({variable: "1", "DATABASE_URL": url, **more}, needs_token=False).wiped_by is not None

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os.path, "ismount", lambda path: str(path) in ("/", str(tmp_path / "volume")))
    (tmp_path / "link").symlink_to("volume/deep")
    assert is_wiped("games.db")
    assert is_wiped("games.db", RAILWAY_VOLUME_MOUNT_PATH="/data")
    assert not is_wiped("games.db", RAILWAY_VOLUME_MOUNT_PATH=str(tmp_path))
    assert not any(map(is_wiped, ("volume/games.db", "link/games.db", "postgres://db/games")))


async def test_on_such_a_disk_the_start_and_doctor_refuse_and_import_does_not(discord, tmp_path):
    bot = Process(discord, tmp_path, DYNO="worker.1")
    assert_one_line(await bot.run(), "Point DATABASE_URL at PostgreSQL, or at a file on a volume")
    assert "FAIL  Heroku wipes the disk" in (await bot.run("doctor"))[1]
    assert not (tmp_path / "terningbowling.db").exists()
    assert (await bot.run("import", str(RELEASED / "export.jsonl")))[0] == 0


@pytest.mark.parametrize("is_there", [False, True], ids=["missing", "without tables"])
async def test_with_copies_and_no_database_it_names_two_cures_that_work_without_a_shell(discord, tmp_path, is_there):
    copy, database = with_a_copy(tmp_path), tmp_path / "terningbowling.db"
    if is_there:
        database.touch()
    status, said = await Process(discord, tmp_path).run()
    assert (status, len(said.splitlines()), database.exists()) == (1, 2, is_there)
    assert f"`terningbowling restore {copy.name}`, or put a copy of {copy} in its place" in said
    async with Process(discord, tmp_path, DATABASE_URL="afresh.db") as bot:
        assert "a new, empty database" in bot.log()
    shutil.copyfile(copy, database)
    async with Process(discord, tmp_path) as bot:
        assert "with the database at" in bot.log()


async def test_a_second_bot_waits_for_the_first_and_restore_and_import_refuse(bot, discord):
    lane, first = await Lane(discord).begin(), discord.sockets[0]
    second, command = Process(discord, bot.home), Process(discord, bot.home)
    await second.spawn()
    try:
        await until(lambda: "Several processes need PostgreSQL" in second.log())
        assert (await command.run("export", "--output", "all.jsonl"))[0] == 0
        for name in ("import", "restore"):
            assert_one_line(await command.run(name, "all.jsonl"), "Stop that first. Nothing was changed.")
        assert discord.sockets[0] is first
        await bot.stop(signal.SIGKILL)
        await until(lambda: discord.sockets.get(0) not in (None, first))
        await lane.press("roll")
        assert "stay" in lane.moves or lane.up is lane.players[1]
    finally:
        await second.stop(signal.SIGKILL)


async def test_the_database_its_logs_and_its_copies_become_their_owners_alone(discord, tmp_path):
    shutil.copyfile(with_a_copy(tmp_path), tmp_path / "terningbowling.db")
    for file in tmp_path.rglob("*.db"):
        file.chmod(0o666)
    async with Process(discord, tmp_path):
        await until(lambda: len(list(tmp_path.glob("backups/*.db"))) == 2)
        modes = {file.name: file.stat().st_mode & 0o777 for file in tmp_path.rglob("terningbowling*")}
    assert set(modes.values()) == {0o600}
    assert modes.keys() > {"terningbowling.db-wal", "terningbowling.db.before-migration-5"}


@pytest.mark.parametrize("has_log", [False, True])
async def test_a_damaged_database_is_one_line_that_names_restore(discord, tmp_path, has_log):
    async with Process(discord, tmp_path) as bot:
        await bot.stop(signal.SIGTERM)
    if has_log:
        async with Process(discord, tmp_path):
            await Lane(discord).begin()
    with (tmp_path / "terningbowling.db").open("r+b") as file:
        file.seek(100)
        file.write(b"\xff" * 200_000)
    assert_one_line(await Process(discord, tmp_path).run(), "`terningbowling restore`")


async def test_damage_that_is_met_in_play_stops_the_bot(bot, discord):
    lane = await Lane(discord).begin()
    with closing(sqlite3.connect(bot.home / "terningbowling.db")) as other:
        other.executescript(
            "PRAGMA writable_schema = ON; UPDATE sqlite_master SET rootpage = (SELECT rootpage FROM sqlite_master "
            "WHERE name = 'games_by_server') WHERE name = 'games'; PRAGMA schema_version = 999"
        )
    pressing = asyncio.create_task(lane.press("roll"))
    assert await bot.stop(None) == 1
    pressing.cancel()
    assert "`terningbowling restore`" in bot.log().splitlines()[-1]


async def test_with_few_logins_left_it_waits_for_more(discord, tmp_path):
    discord.logins_left = 19
    bot = Process(discord, tmp_path)
    await bot.spawn()
    try:
        await until(lambda: bot.log().count("only a few more logins") > 1)
        assert not discord.sockets
        discord.logins_left = 20
        await until(lambda: discord.sockets)
    finally:
        await bot.stop(signal.SIGKILL)


@pytest.mark.parametrize("typed", [f' "{TOKEN}" ', f"{TOKEN}x"], ids=["right", "wrong"])
async def test_on_a_terminal_it_asks_for_a_token_unseen_and_saves_one_that_discord_accepts(discord, tmp_path, typed):
    (saved := tmp_path / ".env").write_text("# Blåbær\nBACKUP_DIR=off", encoding="utf-8")
    ours, theirs = pty.openpty()
    environ = Process(discord, tmp_path, DISCORD_TOKEN="").environ
    command = [sys.executable, "-m", "benchmarks.loopback.launch", str(discord.port), "bot"]
    terminal = {"stdin": theirs, "stdout": theirs, "stderr": theirs, "start_new_session": True}
    process = await asyncio.create_subprocess_exec(*command, cwd=tmp_path, env=environ, **terminal)
    shown = bytearray()
    asyncio.get_running_loop().add_reader(ours, lambda: shown.extend(os.read(ours, 4096)))
    try:
        await until(lambda: b"Paste it here" in shown)
        os.write(ours, f"{typed}\n".encode())
        await until(lambda: discord.sockets or process.returncode is not None)
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()
        asyncio.get_running_loop().remove_reader(ours)
        os.close(ours)
        os.close(theirs)
    assert TOKEN.encode() not in shown
    lines = saved.read_text(encoding="utf-8").splitlines()
    if typed.endswith("x"):
        assert (lines, process.returncode) == (["# Blåbær", "BACKUP_DIR=off"], 1)
    else:
        assert (lines[2:], saved.stat().st_mode & 0o777) == ([f"DISCORD_TOKEN={TOKEN}"], 0o600)


async def test_another_programs_tables_are_named_and_a_schema_keeps_ours_apart(discord, tmp_path, postgres_url):
    other = await asyncpg.connect(postgres_url)
    try:
        await other.execute("CREATE TABLE servers (name text); CREATE TABLE migrations (name text)")
        refused = await Process(discord, tmp_path, DATABASE_URL=postgres_url).run()
        assert_one_line(refused, "another program's: migrations, servers")
        async with Process(discord, tmp_path, DATABASE_URL=f"{postgres_url}?schema=terningbowling"):
            await (await Lane(discord).begin()).move()
        assert await other.fetchval("SELECT count(*) FROM terningbowling.games") == 1
        assert await other.fetchval("SELECT count(*) FROM public.servers") == 0
    finally:
        await other.close()


async def test_doctor_names_a_file_with_games_beside_an_empty_postgres(discord, tmp_path, postgres_url):
    file = shutil.copyfile(RELEASED / "database.sqlite", tmp_path / "terningbowling.db")
    _, said = await Process(discord, tmp_path, DATABASE_URL=postgres_url).run("doctor")
    assert f"But {file} has games" in said
    assert "`export`" in said


async def test_a_copy_that_is_put_in_place_by_hand_loses_those_who_have_deleted_their_data(discord, tmp_path):
    def people():
        with closing(sqlite3.connect(tmp_path / "terningbowling.db")) as database:
            return {user_id for (user_id,) in database.execute("SELECT user_id FROM seats WHERE user_id > 0")}

    shutil.copyfile(with_a_copy(tmp_path), tmp_path / "terningbowling.db")
    gone, *others = sorted(people())
    (tmp_path / "backups/terningbowling-deletions.txt").write_text(f"{deletions.digest_of(gone)} 9999999999.0\n")
    async with Process(discord, tmp_path):
        assert people() == set(others)
