from pathlib import Path

import pytest

from bot import config
from bot.config import BadSettings
from bot.model.shards import Shards

TOKEN = "abc.DEF-1_2.ghi"
EXAMPLE = Path(__file__).parents[1] / ".env.example"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in (*config.NAMES, "TOKEN", "BOT_TOKEN"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


def with_env(data, name=".env", **environ):
    Path(name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return config.load(environ)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_env_gives_the_same_however_it_was_saved(folder, encoding, newline):
    settings = with_env(f"DISCORD_TOKEN={TOKEN}{newline}# Blåbær{newline}DATABASE_URL=“spill på.db”".encode(encoding))
    assert (settings.token, settings.database) == (TOKEN, folder / "spill på.db")


@pytest.mark.parametrize(
    "line",
    ['DISCORD_TOKEN="{}"', "DISCORD_TOKEN='{}'", "DISCORD_TOKEN=“{}”", "  DISCORD_TOKEN = {}  ", "DISCORD_TOKEN=Bot {}",
     'DISCORD_TOKEN="Bot  {} "', "DISCORD_TOKEN={} # mine", "export DISCORD_TOKEN={}", "discord_token={}",
     "DISCORD_TOKEN={}\nDISCORD_TOKEN=", "DISCORD_TOKEN={}\rSHARD_IDS= # none", "a={}\nDISCORD_TOKEN=${{A}}"],
)  # fmt: skip
def test_env_gives_the_same_however_it_was_typed(line):
    assert with_env(line.format(TOKEN)).token == TOKEN


@pytest.mark.parametrize("encoding", ["utf-8", "cp932"])
def test_a_comment_in_another_script_does_no_harm(encoding):
    assert with_env(f"# ボットのトークン Токен\nDISCORD_TOKEN={TOKEN}".encode(encoding)).token == TOKEN


def test_notepads_env_txt_is_read():
    assert with_env(f"{EXAMPLE.read_text()}DISCORD_TOKEN={TOKEN}\r\n", ".env.txt").token == TOKEN


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        *((f"\n# Mine\n{line}".encode(), "Line 3 of .*env is no setting") for line in (
            "set DATABASE_URL=a.db", '$env:DATABASE_URL = "a.db"', "DATABASE_URL: a.db", '"DATABASE_URL=a.db"',
            "DATABASE_URL", 'DATABASE_URL="a.db', 'OTHER="one\nDATABASE_URL=a.db\n#"', "\u200bDATABASE_URL=a.db",
            "postgresql://me:secret@db/bowl?sslmode=require",
        )),
        *(("DATABASE_URL=a.db\n".encode(how), "Line 1 of") for how in ("utf-16-le", "utf-16-be", "utf-32")),
        (b"A=1\n" + "DATABASE_URL=a.db\r\n".encode("utf-16-le"), "Line 2 of"),
        ("A=1\r\n".encode("utf-16") + b"DATABASE_URL=a.db \r\n", "Line 2 of"),
        ("A=1\r\n".encode("utf-16") + b"DATABASE_URL=a.db\r\n", "mix of encodings"),
        ("DATABASE_URL=ボット.db\n".encode("cp932"), "DATABASE_URL on line 1 .* UTF-8"),
        ("DATABASE_URL=på.db\rA=1".encode("cp1252"), "DATABASE_URL on line 1 .* UTF-8"),
        (rb'DATABASE_URL="C:\new\a.db"', "DATABASE_URL on line 1 .* loses a backslash"),
        (rb"DATABASE_URL='\\nas\share\a.db'", "DATABASE_URL on line 1 .* loses a backslash"),
        (b"DATABASE_URL=${NOWHERE}a.db", "DATABASE_URL on line 1 .* nothing fills in"),
        (b"A=x${NOWHERE}\nDATABASE_URL=${A}a.db", "DATABASE_URL on line 2 .* nothing fills in"),
        ("DATABASE_URL=a\u00a0b.db".encode(), "DATABASE_URL has a no-break space"),
        ("DATABASE_URL=Kari\u2019s.db".encode(), "DATABASE_URL must"),
        (b"DATABASE_URL=#a.db", "DATABASE_URL must"),
    ],
)  # fmt: skip
def test_what_could_open_another_database_stops_the_start_and_is_not_quoted(data, cause):
    with pytest.raises(BadSettings, match=cause) as refused:
        with_env(data, DISCORD_TOKEN=TOKEN)
    assert "secret" not in str(refused.value)


def test_a_postgres_url_can_be_built_from_other_lines_and_the_environment():
    text = "PGUSER=me\nPGHOST=overruled\nDATABASE_URL=postgres://${PGUSER}@${PGHOST}:${PGPORT:-5432}/x"
    assert with_env(text, DISCORD_TOKEN=TOKEN, PGHOST="db").database == "postgresql://me@db:5432/x"


def test_a_file_whose_name_looks_like_a_reference_still_opens(folder):
    Path("${A}.db").touch()
    assert with_env("A=other\nDATABASE_URL=${A}.db", DISCORD_TOKEN=TOKEN).database == folder / "${A}.db"


def test_a_message_says_where_the_value_came_from(folder):
    for environ, source in [
        ({}, f"SHARD_COUNT is from line 2 of {folder / '.env'}."),
        ({"SHARD_COUNT": "y"}, f"from the environment, which overrules line 2 of {folder / '.env'}."),
    ]:
        with pytest.raises(BadSettings) as refused:
            with_env("\nSHARD_COUNT=x", **environ)
        not_set, wrong = str(refused.value).splitlines()
        assert (not_set.endswith(f"looked for in {folder / '.env'}."), wrong.endswith(source)) == (True, True)


def test_the_environment_wins_unless_it_is_empty():
    settings = with_env("DISCORD_TOKEN=other\nSHARD_COUNT=2", DISCORD_TOKEN=f' "Bot {TOKEN}"\n', SHARD_COUNT="")
    assert (settings.token, settings.shards) == (TOKEN, Shards(2))


@pytest.mark.parametrize(
    ("typed", "path"),
    [("", "terningbowling.db"), ("sqlite:///data/a.db", "data/a.db"), (r"'C:\new\table.db'", r"C:\new\table.db"),
     (r"\\nas\share\a.db", r"\\nas\share\a.db"), ("a.SQLite", "a.SQLite"), ("a.sqlite3", "a.sqlite3"),
     ("My Games - old/a b.db", "My Games - old/a b.db"), ("docker data/a.db", "docker data/a.db")],
)  # fmt: skip
def test_database_paths(folder, typed, path):
    assert with_env(f"DATABASE_URL={typed}", DISCORD_TOKEN=TOKEN).database == folder / path


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+asyncpg"])
def test_postgres_urls(scheme):
    assert with_env(f"DATABASE_URL={scheme}://u:p@db/x", DISCORD_TOKEN=TOKEN).database == "postgresql://u:p@db/x"


@pytest.mark.parametrize("typed", ["0,1,2", "0 1 2", "[0, 1, 2]", "0-2", "2, 0 - 1"])
def test_shard_ids(typed):
    assert with_env(f"SHARD_COUNT=4\nSHARD_IDS={typed}", DISCORD_TOKEN=TOKEN).shards == Shards(4, (0, 1, 2))


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("DISCORD_TOKEN=", "DISCORD_TOKEN is not set.*Reset Token"),
        (EXAMPLE.read_text(), "DISCORD_TOKEN is still the example's placeholder.*Reset Token"),
        ("DISCORD_TOKEN=secret in two", "DISCORD_TOKEN has a space"),
        ("DATABASE_URL=mysql://u:secret@db/x", "DATABASE_URL must start with postgresql"),
        ("DATABASE_URL=postgres:/u:secret@db/x", "DATABASE_URL must start with postgresql"),
        ("DATABASE_URL=postgres://u:secret/1@db/x", "DATABASE_URL must look like.*%2F"),
        ("DATABASE_URL=:memory:", "DATABASE_URL must start"),
        ("SHARD_COUNT=two", "SHARD_COUNT must be a whole number"),
        ("SHARD_IDS=0", "SHARD_IDS needs SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=2", "SHARD_IDS must list shards from 0 to 1"),
        ("#" * 32_001, ".*over 32 kB"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_setting_gets_one_line_with_its_name_and_the_cure_but_no_secret(text, line):
    with pytest.raises(BadSettings, match=f"^{line}[^\n]*$") as refused:
        with_env(
            ("" if text.startswith("DISCORD_TOKEN=") and not text[14:] else f"DISCORD_TOKEN={TOKEN}") + f"\n{text}"
        )
    assert "secret" not in str(refused.value)


def test_every_bad_setting_is_reported_at_once():
    with pytest.raises(BadSettings) as refused:
        with_env("SHARD_COUNT=0\nDATABASE_URL=redis://x")
    names = [line.split()[0] for line in str(refused.value).splitlines()]
    assert names == ["DISCORD_TOKEN", "DATABASE_URL", "SHARD_COUNT"]


def test_heroku_gets_tls_for_postgres():
    settings = with_env("", DISCORD_TOKEN=TOKEN, DYNO="worker.1", DATABASE_URL="postgres://u:p@db/x")
    assert settings.database == "postgresql://u:p@db/x?sslmode=require"


def test_make_run_falls_back_to_the_demo_only_without_a_token():
    assert config.lacks_token()
    Path(".env").write_bytes(EXAMPLE.read_bytes())
    assert config.lacks_token()
    Path(".env").write_text("DISCORD_TOKEN=not quite right")
    assert not config.lacks_token()


@pytest.mark.parametrize(
    "value",
    ["${{Postgres.DATABASE_URL}}", "${DATABASE_URL}", "$DATABASE_URL", "%DATABASE_URL%", "{{ db }}", "<database url>",
     "your_database_url_here", "null", "DATABASE_URL", "db.example.com:5432/games", "jdbc:postgresql:games",
     "Host=db;Username=u;Password=secret", "host=db dbname=games", "u:secret@db/games", "sqlite:games.db",
     "games", "games.db?mode=rwc", "games.db   # mine", "mysql -u me games", "psql games", "pgcli --host db games"],
)  # fmt: skip
def test_what_is_plainly_no_path_is_refused_without_being_echoed_unless_that_file_exists(folder, value):
    with pytest.raises(BadSettings, match=r"^DATABASE_URL must start with postgresql") as refused:
        with_env("", DISCORD_TOKEN=TOKEN, DATABASE_URL=value)
    assert "secret" not in str(refused.value)
    (folder / value).parent.mkdir(exist_ok=True)
    (folder / value).touch()
    assert with_env("", DISCORD_TOKEN=TOKEN, DATABASE_URL=value).database == folder / value


@pytest.mark.parametrize("key", ["TOKEN", "BOT_TOKEN", "discord_bot_token", "DISCORDTOKEN", "DISCROD_TOKEN"])
@pytest.mark.parametrize("beside", ["", EXAMPLE.read_text()], ids=["alone", "beside the placeholder"])
def test_a_token_under_another_name_is_pointed_out_and_keeps_make_run_from_starting_the_demo(key, beside):
    token = f"{'a' * 24}.{'b' * 6}.{'c' * 38}"
    with pytest.raises(BadSettings, match=f"^DISCORD_TOKEN is not set, but {key.upper()} is. [^.]*rename it.$"):
        with_env(f"{beside}CLIENT_ID=1\n{key}={token}")
    assert not config.lacks_token()


def test_other_programs_tokens_are_not_taken_for_the_bots():
    with pytest.raises(BadSettings, match="Reset Token"):
        with_env("", GITHUB_TOKEN=f"{'a' * 24}.{'b' * 6}.{'c' * 38}")


@pytest.mark.parametrize("path", ["$HOME/spill.db", "%APPDATA%\\spill.db"])
def test_a_variable_in_a_path_is_refused_unless_a_database_is_there(folder, path):
    with pytest.raises(BadSettings, match="DATABASE_URL"):
        with_env(f"DISCORD_TOKEN={TOKEN}\nDATABASE_URL={path}")
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).touch()
    assert config.load({}).database == folder / path


def test_a_misspelt_database_setting_is_refused_unless_the_default_has_been_in_use():
    with pytest.raises(BadSettings, match="DATABASE_URL is not set, but DATABASE_URI is"):
        with_env(f"DISCORD_TOKEN={TOKEN}\nDATABASE_URI=spill.db")
    Path(config.DEFAULT_DATABASE).touch()
    assert "DATABASE_URI" in config.load({}).doubt


def test_references_that_double_a_value_again_and_again_are_got_through():
    with pytest.raises(BadSettings, match="DISCORD_TOKEN is not set"):
        with_env("A=ha\n" + "A=${A}${A}\n" * 100)


@pytest.mark.parametrize(("given", "path"), [("", "data/backups"), ("copies", "copies"), ("OFF", None)])
def test_copies_go_beside_the_database_unless_told_otherwise(folder, given, path):
    settings = with_env(f"DISCORD_TOKEN={TOKEN}\nDATABASE_URL=data/spill.db\nBACKUP_DIR={given}")
    assert settings.copies.folder == (path and folder / path)


@pytest.mark.parametrize("name", ["DATABASE_URL", "BACKUP_DIR"])
@pytest.mark.parametrize(("letter", "called"), [("\u00a0", "no-break space"), ("\u200b", "zero width space")])
def test_a_character_that_cannot_be_seen_in_a_new_path_is_named(name, letter, called):
    with pytest.raises(config.BadSettings, match=f"{name} has a {called}"):
        config.load({name: f"my{letter}games.db"}, needs_token=False)
