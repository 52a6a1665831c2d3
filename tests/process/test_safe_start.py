"""A start that would lose games or get the token reset does not go ahead, and a sound one does."""

import asyncio
import errno
import os
import pty
import re
import shutil
import signal
import sqlite3
import sys
from contextlib import closing

import asyncpg
import pytest

from benchmarks.loopback.lane import Lane
from benchmarks.loopback.payloads import APPLICATION_ID
from benchmarks.loopback.process import ROOT, Process, until
from benchmarks.loopback.server import TOKEN
from bot import config
from bot.host import lock
from bot.store import deletions
from bot.store.db.copies import Copies
from bot.store.db.driver import Unavailable
from tests.process.test_command_line import assert_one_line

RELEASED = ROOT / "tests/released/1.3.0"


def with_a_copy(home):
    (home / "backups").mkdir()
    return shutil.copyfile(RELEASED / "database.sqlite", home / "backups/terningbowling-2026-01-02.db")


@pytest.mark.parametrize(
    "variable", ["DYNO", "RAILWAY_PROJECT_ID", "RENDER", "FLY_APP_NAME", "KOYEB_APP_NAME", "TERNINGBOWLING_IMAGE"]
)
def test_a_host_that_wipes_its_disk_keeps_only_what_is_on_a_volume(variable, tmp_path, monkeypatch):
    def is_wiped(url, **more):
        return config.load({variable: "1", "DATABASE_URL": url, **more}, needs_token=False).wiped_by is not None

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os.path, "ismount", lambda path: str(path) in ("/", str(tmp_path / "volume")))
    (tmp_path / "link").symlink_to("volume/deep")
    assert is_wiped("games.db")
    assert is_wiped("games.db", RAILWAY_VOLUME_MOUNT_PATH="/data")
    on_a_volume = [is_wiped("games.db", RAILWAY_VOLUME_MOUNT_PATH=str(tmp_path))]
    on_a_volume += map(is_wiped, ("volume/games.db", "link/games.db"))
    assert on_a_volume == [variable == "DYNO"] * 3
    assert not is_wiped("postgres://db/games")


async def test_with_the_images_own_variables_and_no_mount_it_does_not_start(discord, tmp_path):
    lines = [line.split() for line in (ROOT / "Dockerfile").read_text().splitlines() if line]
    variables = dict(line[1].split("=") for line in lines if line[0] == "ENV")
    assert "VOLUME" not in (line[0] for line in lines)
    assert_one_line(await Process(discord, tmp_path, **variables).run(), "Run it with -v terningbowling:/data")


async def test_on_such_a_disk_the_start_and_doctor_refuse_and_import_does_not(discord, tmp_path):
    bot = Process(discord, tmp_path, DYNO="worker.1")
    assert_one_line(await bot.run(), "Point DATABASE_URL at PostgreSQL.")
    assert "FAIL  Heroku wipes the disk" in (await bot.run("doctor"))[1]
    assert not (tmp_path / "terningbowling.db").exists()
    assert (await bot.run("import", str(RELEASED / "export.jsonl")))[0] == 0


@pytest.mark.parametrize("is_there", [False, True], ids=["missing", "without tables"])
async def test_with_copies_and_no_database_it_names_two_cures_that_work_without_a_shell(discord, tmp_path, is_there):
    copy, database = with_a_copy(tmp_path), tmp_path / "terningbowling.db"
    for older in ("terningbowling-2026-01-01.db", "afresh-2026-01-01.db"):
        shutil.copyfile(copy, tmp_path / older)
    if is_there:
        database.touch()
    status, said = await Process(discord, tmp_path).run()
    assert (status, len(said.splitlines()), database.exists()) == (1, 2, is_there)
    assert f"`terningbowling restore {copy.name}`, or put a copy of {copy} in its place" in said
    async with Process(discord, tmp_path, DATABASE_URL=said.partition("DATABASE_URL=")[2].strip()) as bot:
        assert "a new, empty database" in bot.log()
    shutil.copyfile(copy, database)
    async with Process(discord, tmp_path) as bot:
        assert "with the database at" in bot.log()


async def test_a_second_bot_waits_for_the_first_and_restore_and_import_refuse(bot, discord):
    lane, first = await Lane(discord).begin(), discord.sockets[0]
    second, command = Process(discord, bot.home), Process(discord, bot.home)
    await second.spawn()
    try:
        await until(lambda: f"Process {bot.process.pid} is using" in second.log())
        bot.process.send_signal(signal.SIGSTOP)
        assert re.search(rf"Process {bot.process.pid} is using .* Ctrl\+Z", (await command.run("doctor"))[1])
        bot.process.send_signal(signal.SIGCONT)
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
    copy = with_a_copy(tmp_path).rename(tmp_path / "backups/terningbowling-2026-01-02-0000002a.db")
    shutil.copyfile(copy, tmp_path / "terningbowling.db")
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


@pytest.mark.parametrize("saved_token", ["", "one.that.was.reset"], ids=["none", "rejected"])
async def test_on_a_terminal_it_asks_unseen_until_a_token_is_accepted_and_saves_that(discord, tmp_path, saved_token):
    (saved := tmp_path / ".env").write_text(f"# Blåbær\nBACKUP_DIR=off\nDISCORD_TOKEN={saved_token}", encoding="utf-8")
    before = saved.read_bytes()
    wrong = {
        "\x16\x16": "Ctrl+V does not paste",  # The terminal takes the first as its own.
        APPLICATION_ID: "the application's id",
        TOKEN * 2: "more than once",
        "my token": "no token",
        f"{TOKEN}x": "rejected that token",
    }
    ours, theirs = pty.openpty()
    environ = Process(discord, tmp_path, DISCORD_TOKEN="").environ
    command = [sys.executable, "-m", "benchmarks.loopback.launch", str(discord.port), "bot"]
    terminal = {"stdin": theirs, "stdout": theirs, "stderr": theirs, "start_new_session": True}
    process = await asyncio.create_subprocess_exec(*command, cwd=tmp_path, env=environ, **terminal)
    shown = bytearray()
    asyncio.get_running_loop().add_reader(ours, lambda: shown.extend(os.read(ours, 4096)))
    try:
        await until(lambda: b"Paste it here" in shown)
        assert (b"rejected the saved token" in shown) == bool(saved_token)
        for pasted, cause in wrong.items():
            shown.clear()
            os.write(ours, f"{pasted}\n".encode())
            await until(lambda: b"Paste it here" in shown)
            assert (cause in shown.decode(), TOKEN in shown.decode(), saved.read_bytes()) == (True, False, before)
        os.write(ours, f' "{TOKEN}" \n'.encode())
        await until(lambda: discord.sockets)
    finally:
        process.kill()
        await process.wait()
        asyncio.get_running_loop().remove_reader(ours)
        os.close(ours)
        os.close(theirs)
    assert TOKEN.encode() not in shown
    assert saved.read_text(encoding="utf-8").splitlines() == ["# Blåbær", "BACKUP_DIR=off", f"DISCORD_TOKEN={TOKEN}"]
    assert saved.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(("number", "cure"), [(errno.EACCES, "another user's"), (errno.ENOLCK, "on a local disk")])
def test_a_lock_that_cannot_be_taken_has_a_cause_and_a_cure(tmp_path, monkeypatch, number, cure):
    def refuse(*_, **__):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(lock.FileLock, "acquire", refuse)  # Root may open any file, and this disk has locks.
    with pytest.raises(Unavailable, match=cure), lock.holding_the_lock(Copies(tmp_path / "games.db", None)):
        pass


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
