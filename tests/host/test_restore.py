"""`terningbowling restore`, as someone meets it who has just lost their games."""

import errno
import gzip
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from benchmarks.loopback.process import ROOT
from bot import config
from bot.cli import main
from bot.store.db import copies

RELEASES = sorted((ROOT / "tests/released").glob("1.*"))
OLD, GIVEN = (release / "database.sqlite" for release in RELEASES[:2])
EXPORT = RELEASES[1] / "export.jsonl"
DATABASE = Path("terningbowling.db")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    (folder := tmp_path / "blåbær og #1").mkdir()
    monkeypatch.chdir(folder)
    for name in config.NAMES:
        monkeypatch.delenv(name, raising=False)


def ids_in(file):
    """As SQLite reads it with its log, and without touching either."""
    for source, target in zip(*map(copies.with_its_files, (Path(file), Path("../look.db"))), strict=True):
        target.unlink(missing_ok=True)
        if source.exists():
            shutil.copyfile(source, target)
    with closing(sqlite3.connect("../look.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return {game_id for (game_id,) in database.execute("SELECT id FROM games")}


def everything():
    """But for the lock, the lists of copies, and SQLite's index of a log, which it makes anew whenever it reads."""
    scratch = (".lock", "-copies.txt", ".db-shm")
    return {file: file.read_bytes() for file in Path().rglob("*") if file.is_file() and not file.name.endswith(scratch)}


def as_a_killed_bot_leaves_it(source=OLD, name=DATABASE):
    """With a change that is only in the log. Returns the games that it then has."""
    with closing(sqlite3.connect(shutil.copyfile(source, "../running.db"), isolation_level=None)) as running:
        running.executescript("PRAGMA journal_mode = WAL; DELETE FROM games WHERE id = (SELECT min(id) FROM games)")
        for ending in ("", "-wal", "-shm"):
            shutil.copyfile(f"../running.db{ending}", f"{name}{ending}")
    ids = ids_in(name)
    assert len(ids) == len(ids_in(source)) - 1
    return ids


def spoiled(file):
    data = file.read_bytes()
    return data[:8192] + b"\xff" * 16384 + data[24576:]


def refusal(*arguments):
    before = everything()
    with pytest.raises(SystemExit) as stopped:
        main(list(map(str, arguments)))
    assert everything() == before
    return stopped.value.code


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
@pytest.mark.parametrize("name", ["database.sqlite", "export.jsonl"])
def test_it_takes_each_releases_files_and_can_be_undone_as_it_says(release, name, capsys):
    old, given = as_a_killed_bot_leaves_it(), shutil.copyfile(release / name, "min kopi æøå")
    main(["restore", given])
    said = capsys.readouterr().out
    assert ids_in(DATABASE) == ids_in(release / "database.sqlite")
    assert Path(given).read_bytes() == (release / name).read_bytes()
    assert list(Path().glob("terningbowling.db?*")) in ([], [Path("terningbowling.db.lock")])
    assert ("An older release wrote this" in said) == (name == "database.sqlite")
    main(next(line for line in said.splitlines() if line.startswith("    terningbowling")).split()[1:])
    assert ids_in(DATABASE) == old


@pytest.mark.parametrize(
    "old", [None, b"", b"not a database", spoiled(OLD)], ids=["missing", "empty", "text", "damaged"]
)
def test_whatever_has_the_databases_name_goes_aside_as_it_is(old):
    if old is not None:
        DATABASE.write_bytes(old)
    Path(f"{DATABASE}-wal").write_bytes(b"an old log")
    main(["restore", str(GIVEN)])
    assert ids_in(DATABASE) == ids_in(GIVEN)
    assert {data for file, data in everything().items() if file.parent.name == "backups"} == {old, b"an old log"} - {
        None
    }


def test_a_saved_database_brings_its_log():
    ids = as_a_killed_bot_leaves_it(GIVEN, "saved.db")
    main(["restore", "saved.db"])
    assert ids_in(DATABASE) == ids


@pytest.mark.parametrize(
    "moved",
    [gzip.compress, lambda data: data.decode().encode("utf-16"), lambda data: data.replace(b"\n", b"\r\n\r\n")],
)
def test_it_takes_an_export_however_it_was_moved(moved):
    Path("export").write_bytes(moved(EXPORT.read_bytes()))
    main(["restore", "export"])
    assert ids_in(DATABASE) == ids_in(GIVEN)


def test_it_takes_a_gzipped_copy():
    Path("copy.db.gz").write_bytes(gzip.compress(GIVEN.read_bytes()))
    main(["restore", "copy.db.gz"])
    assert ids_in(DATABASE) == ids_in(GIVEN)


@pytest.mark.parametrize("given", [GIVEN, EXPORT, RELEASES[-1] / "export.jsonl"], ids=["database", "export", "newer"])
def test_a_second_run_changes_nothing(given, capsys):
    as_a_killed_bot_leaves_it()
    main(["restore", str(given)])
    before = everything()
    main(["restore", str(given)])
    assert everything() == before
    assert capsys.readouterr().out.endswith("Nothing was changed.\n")


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid(), reason="needs root")
def test_run_by_root_it_keeps_the_owner_and_what_it_makes_is_private():
    os.chown(shutil.copyfile(OLD, DATABASE), 1234, 1235)
    main(["restore", str(GIVEN)])
    made = {(file.stat().st_uid, file.stat().st_gid, file.stat().st_mode & 0o777) for file in everything()}
    assert (made, Path("backups").stat().st_uid) == ({(1234, 1235, 0o600)}, 1234)


def test_an_import_that_fails_leaves_no_database():
    Path("cut").write_bytes(b"".join(EXPORT.read_bytes().splitlines(True)[:-1]))
    with pytest.raises(SystemExit, match="cut off"):
        main(["import", "cut"])
    assert list(everything()) == [Path("cut")]


def test_endless_blank_lines_are_refused_at_a_limit():
    Path("blank.gz").write_bytes(gzip.compress(b"\n" * 10**6) * 10_000)
    assert "1 MB" in refusal("import", "blank.gz")


def changed_by(sql):
    def make(file):
        with closing(sqlite3.connect(shutil.copyfile(GIVEN, file))) as database:
            database.executescript(sql)

    return make


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda file: None, "There is no file"),
        (lambda file: file.touch(), "empty"),
        (lambda file: file.write_text("milk, eggs"), "Line 1"),
        (lambda file: file.write_bytes(b"PK\x03\x04" + bytes(99)), "npack"),
        (lambda file: Path(shutil.make_archive("../panel", "gztar", GIVEN.parent)).rename(file), "npack"),
        (lambda file: file.write_bytes(spoiled(GIVEN)), "malformed|damage"),
        (lambda file: file.write_bytes(GIVEN.read_bytes()[:20_000]), "malformed"),
        (lambda file: file.write_bytes(b"".join(EXPORT.read_bytes().splitlines(True)[:-1])), "cut off"),
        (lambda file: file.symlink_to(DATABASE), "the database itself"),
        (changed_by("INSERT INTO migrations VALUES (99)"), "newer"),
        (changed_by("DROP TABLE games"), "not one of Terningbowling's"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(make, cause):
    as_a_killed_bot_leaves_it()
    make(Path("given"))
    said = refusal("restore", "given")
    assert any(each in said for each in cause.split("|")), said
    assert said.endswith("Nothing was changed.")


def test_it_refuses_while_the_database_is_open():
    as_a_killed_bot_leaves_it()
    script = (
        f"import sqlite3; c = sqlite3.connect('{DATABASE}'); c.execute('SELECT 1 FROM games').fetchall(); input('?')"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.read(1)
        assert "Stop that first" in refusal("restore", GIVEN)
        other.communicate(b"\n")


def test_on_postgres_it_names_import(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgresql://nobody@127.0.0.1:1/games")
    assert "terningbowling import" in refusal("restore", GIVEN)


def test_a_disk_that_fills_at_any_file_leaves_everything_as_it_was(monkeypatch):
    def fills(source, target, *more):
        if next(files) < room:
            return copy(source, target, *more)
        target.write(source.read(100))
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    as_a_killed_bot_leaves_it()
    copy = shutil.copyfileobj
    monkeypatch.setattr(shutil, "copyfileobj", fills)
    for room in range(4):  # The given file, then the old one's log, its index and itself.
        files = count()
        assert "No space left" in refusal("restore", GIVEN), room


CUT_OFF = """
import itertools, os, shutil, sys
from bot import cli

def cut_off(event, args):
    if event in ("open", "os.rename", "os.remove", "os.mkdir", "sqlite3.connect") and "terningbowling" in str(args[0]):
        if next(steps) == last:
            os._exit(9)

for last in itertools.count():
    shutil.copytree(".", f"../cut {last}")
    if not os.fork():
        os.chdir(f"../cut {last}")
        steps = itertools.count()
        sys.addaudithook(cut_off)
        cli.main(["restore", sys.argv[1]])
        os._exit(0)
    if os.waitstatus_to_exitcode(os.wait()[1]) != 9:
        break
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("given", [GIVEN, EXPORT], ids=["database", "export"])
def test_killed_before_any_step_it_loses_nothing_and_can_be_run_again(given, tmp_path, monkeypatch):
    old, new = as_a_killed_bot_leaves_it(), ids_in(GIVEN)
    subprocess.run([sys.executable, "-c", CUT_OFF, given], env=os.environ | {"PYTHONPATH": str(ROOT)}, check=True)
    folders = list(tmp_path.glob("cut *"))
    assert len(folders) > 20
    for folder in folders:
        monkeypatch.chdir(folder)
        assert ids_in(DATABASE) in (old, new), folder.name
        main(["restore", str(GIVEN)])
        assert ids_in(DATABASE) == new
        assert old in map(ids_in, Path().glob("backups/*.db")), folder.name


def test_the_list_gives_each_copys_date_games_and_a_name_that_it_takes(capsys):
    main(["restore"])
    assert "There are no copies" in capsys.readouterr().out
    Path("backups").mkdir()
    shutil.copyfile(GIVEN, "backups/terningbowling-2026-01-02-0000002a.db")
    Path("backups/terningbowling-2026-01-03-0000002a.db").write_text("spoiled")
    Path("backups/terningbowling-2026-01-04-0000002a.db.part").write_text("unfinished")
    os.utime(shutil.copyfile(OLD, "terningbowling.db.before-migration-2"), (0, 0))
    main(["restore"])
    *listed, _ = map(str.split, capsys.readouterr().out.splitlines())
    assert listed == [
        ["1970-01-01", str(len(ids_in(OLD))), "games", "terningbowling.db.before-migration-2"],
        ["2026-01-02", str(len(ids_in(GIVEN))), "games", "terningbowling-2026-01-02-0000002a.db"],
        ["2026-01-03", "unreadable", "terningbowling-2026-01-03-0000002a.db"],
    ]
    main(["restore", listed[1][-1]])
    assert ids_in(DATABASE) == ids_in(GIVEN)


def test_export_puts_no_games_in_place_of_none_but_not_of_some():
    as_a_killed_bot_leaves_it(name="other.db")
    Path("empty").write_text('{"type": "start", "format": 3}\n{"type": "end", "format": 3, "lines": 2}\n')
    main(["import", "empty"])
    main(["export", "--output", "empty"])
    assert '"format": 6' in Path("empty").read_text()
    for backup in (EXPORT, GIVEN):
        assert "the database has none" in refusal("export", "--output", shutil.copyfile(backup, "backup"))


def test_import_says_when_restore_is_what_is_wanted(capsys):
    main(["import", str(EXPORT)])
    assert "restore" not in capsys.readouterr().err
    main(["import", str(EXPORT)])
    assert "keeps what is there" in capsys.readouterr().err
    assert "no export, but a database. `terningbowling restore`" in refusal("import", GIVEN)


def test_a_huge_bad_value_is_cut_short():
    Path("huge").write_text(EXPORT.read_text().replace('"roll", [', f'"roll", [{"9" * 4000}, '))
    with pytest.raises(SystemExit, match="999…9") as stopped:
        main(["import", "huge"])
    assert len(stopped.value.code) < 300


def test_export_fails_for_a_damaged_game_only_while_that_is_open(capsys):
    shutil.copyfile(GIVEN, DATABASE)
    with closing(sqlite3.connect(DATABASE, isolation_level=None)) as database:
        (game_id,) = database.execute("SELECT id FROM games WHERE status = 'playing'").fetchone()
        database.execute("UPDATE games SET moves = '0:roll:77' WHERE id = ?", (game_id,))
        with pytest.raises(SystemExit, match="1"):
            main(["export", "--output", "first"])
        database.execute("UPDATE games SET status = 'closed', closure = 'damaged' WHERE id = ?", (game_id,))
    main(["export", "--output", "second"])
    assert capsys.readouterr().err.count(f"Game {game_id} is damaged") == 2
