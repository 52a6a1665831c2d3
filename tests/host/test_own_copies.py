"""The bot removes only what it has made."""

import asyncio
import logging
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.loopback.process import ROOT
from bot.cli import main
from bot.host import health
from bot.store.db import own_copies

RELEASED = ROOT / "tests/released"
LIST = Path("backups/terningbowling-copies.txt")


def run(host, *days):
    asyncio.run(host.run(*days))


def of_the_hosts(*names):
    for name in names:
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(f"The host's {name}")
        Path(name).chmod(0o644)
    return state_of(names)


def state_of(names):
    return {name: (Path(name).read_bytes(), Path(name).stat().st_mode) for name in names if Path(name).exists()}


def test_the_hosts_look_alikes_stay_as_they_are_and_a_day_whose_name_is_taken_gets_its_copy(host, caplog):
    caplog.set_level(logging.INFO)
    run(host, 0)
    endings = [".db", "-2.db", "-0000002a.db", "-rescued-1.db", "-before-restore-1.db", ".db.part", ".db.abcdefgh.part"]
    names = [f"{folder}/terningbowling-2026-01-02{ending}" for folder in (".", "backups") for ending in endings]
    theirs = of_the_hosts(*names, "terningbowling.db.before-migration-4", "terningbowling.db.restoring")
    run(host, 1)
    assert host.dailies[-1].file.name == "terningbowling-2026-01-02-3.db"
    run(host, *range(2, 10), 99)
    assert (state_of(theirs), len(host.days)) == (theirs, 7)
    assert caplog.text.count("Removed ") == 4


def test_a_copy_that_the_host_writes_over_or_takes_away_and_brings_back_is_theirs(host):
    run(host, 0, 1, 2)
    overwritten, taken, expired = (each.file for each in host.dailies)
    of_the_hosts(overwritten)
    taken.rename("away")
    shutil.copy(expired, "also away")
    run(host, *range(3, 10))
    Path("away").rename(taken)
    Path("also away").rename(expired)
    for file in (taken, expired):
        file.chmod(0o644)
    theirs = state_of([overwritten, taken, expired])
    run(host, 10, 99)
    assert (state_of(theirs), len(theirs)) == (theirs, 3)


def test_the_list_holds_when_the_whole_folder_is_copied_or_has_two_names(host, tmp_path):
    run(host, *range(7))
    moved = shutil.copytree(tmp_path, tmp_path / "moved", copy_function=shutil.copyfile)
    (moved / "link").symlink_to("backups")
    host.path, host.folder = moved / host.path.name, moved / "link"
    run(host, 7)
    assert (host.days, {file.stat().st_mode & 0o777 for file in host.files}) == (list(range(1, 8)), {0o600})
    assert len(host.files) == 7


def make_a_folder(path):
    path.unlink()
    path.mkdir()


@pytest.mark.parametrize(
    "spoil",
    [
        Path.unlink,
        make_a_folder,
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(b"\xff\0" * 99),
        lambda path: path.write_bytes(path.read_bytes()[:-20]),
        lambda path: path.write_bytes(b"".join(path.read_bytes().splitlines(True)[:-1])),
    ],
)
def test_a_list_that_is_not_whole_removes_nothing_and_stops_nothing(host, spoil):
    run(host, 0, 1, 2)
    earlier = host.files
    spoil(LIST)
    run(host, 98, 99)
    assert (host.files[:3], len(host.files)) == (earlier, 5)


@pytest.mark.parametrize("name", ["../mine.db", "{home}/mine.db", "inner/mine.db", "link.db", ".."])
def test_a_line_cannot_name_a_file_outside_its_folder(host, name):
    run(host, 0)
    (copy,) = host.files
    Path("backups/inner").mkdir()
    theirs = state_of([shutil.copyfile(copy, each) for each in ("mine.db", "backups/inner/mine.db")])
    Path("backups/link.db").symlink_to("../mine.db")
    LIST.write_text(LIST.read_text().replace(copy.name, name.format(home=Path.cwd())))
    run(host, *range(1, 9), 99)
    assert (state_of(theirs), Path("backups/link.db").is_symlink()) == (theirs, True)


@pytest.mark.parametrize("release", ["1.3.0", "1.4.0"])
def test_the_first_start_enters_an_earlier_releases_copies_and_each_has_thirty_days_from_then(host, release):
    shutil.copyfile(RELEASED / release / "database.sqlite", host.path)
    shutil.copytree(RELEASED / "1.4.0/backups", host.folder)
    plain = set(host.folder.glob("*-??.db"))
    old = ["backups/terningbowling-2020-01-01-0000002a.db", "terningbowling.db.before-migration-4"]
    theirs = of_the_hosts("terningbowling-2020-01-01.db", "backups/mine.db", "backups/terningbowling-2020-01-01-b.db")
    of_the_hosts(*old)
    run(host, *range(9), 30)
    its_own = {*map(Path.absolute, map(Path, old)), *host.folder.glob("*restore*"), *Path.cwd().glob("*migration-[56]")}
    assert (len(its_own), len(plain), all(map(Path.exists, its_own | plain))) == (4, 2, True)
    run(host, 31)
    assert set(filter(Path.exists, its_own | plain)) == (set() if release == "1.4.0" else plain)
    assert state_of(theirs) == theirs


@pytest.mark.parametrize("is_list_lost", [False, True])
def test_an_older_releases_copy_that_is_restored_makes_no_second_first_start(host, is_list_lost):
    run(host, 0)
    if is_list_lost:
        for file in Path().rglob("*-copies.txt"):
            file.unlink()
    theirs = of_the_hosts("backups/terningbowling-2020-01-01.db", "terningbowling-2020-01-01-rescued-1.db")
    command = [sys.executable, "-m", "bot", "restore", RELEASED / "1.4.0/database.sqlite"]
    said = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(ROOT)}, text=True)
    assert "An older release wrote this, in format 5. Starting this release upgrades it again" in said
    run(host, 1, 99)
    assert (state_of(theirs), list(Path().rglob("*before-*"))) == (theirs, [])


CUT_OFF = """
import itertools, os, shutil, sys
from datetime import date
from pathlib import Path
from bot.host import daily_copies, lock
from bot.store.db.copies import Copies

def cut_off(event, args):
    if event in ("open", "os.rename", "os.remove", "sqlite3.connect") and "terningbowling" in str(args[0]):
        if next(steps) == last:
            os._exit(9)

for last in itertools.count():
    shutil.copytree(".", f"../cut {last}")
    if not os.fork():
        os.chdir(f"../cut {last}")
        steps = itertools.count()
        sys.addaudithook(cut_off)
        copies = Copies(Path("terningbowling.db").absolute(), Path("backups").absolute())
        with lock.holding_the_lock(copies):
            for day in (date(2026, 1, 1), date(2026, 3, 1)):
                daily_copies._copy_for_today(copies, day, lambda: False, set())
        os._exit(0)
    if os.waitstatus_to_exitcode(os.wait()[1]) != 9:
        break
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_killed_before_any_step_none_of_its_files_is_off_the_list_and_none_of_the_hosts_is_on_it(host, tmp_path):
    home = shutil.copytree(RELEASED / "1.4.0", tmp_path / "home", ignore=shutil.ignore_patterns("*.json*"))
    (home / "database.sqlite").rename(home / "terningbowling.db")
    subprocess.run([sys.executable, "-c", CUT_OFF], cwd=home, env=os.environ | {"PYTHONPATH": str(ROOT)}, check=True)
    folders = list(tmp_path.glob("cut *"))
    assert len(folders) > 50
    for folder in folders:
        host.path, host.folder = folder / "terningbowling.db", folder / "backups"
        names = [host.folder / f"terningbowling-2026-0{month}-01.db" for month in (1, 3)]
        has_begun = (folder / LIST.name).exists()  # Until then, such a name in that folder is taken for 1.4's.
        theirs = of_the_hosts(*(name for name in names if has_begun and not name.exists()))
        own_copies.take_over(host.copies)
        for entry in own_copies.entries(host.copies):
            own_copies.remove(host.copies, entry)
        assert {file for file in host.files if ".txt" not in file.name} == state_of(theirs).keys(), folder.name
        assert state_of(theirs) == theirs


def test_only_a_bots_own_sign_of_life_is_cleared_away(host):
    theirs = of_the_hosts("terningbowling-2026.online")
    for name in ("terningbowling-notes.online", "terningbowling-7.online"):
        Path(name).touch()
    for file in Path().iterdir():
        os.utime(file, (0, 0))
    health._clear_up(Path("own"))
    assert {file.name for file in Path().iterdir()} == {*theirs, "terningbowling-notes.online"}


def test_an_export_is_not_written_over_the_databases_log(host):
    shutil.copyfile(RELEASED / "1.4.0/database.sqlite", host.path)
    with pytest.raises(SystemExit, match="the database itself"):
        main(["export", "--output", *of_the_hosts("terningbowling.db-wal")])
