"""The host's settings: from the environment, then from `.env` in the working directory."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

from bot import envfile
from bot.model.shards import Shards

NAMES = ("DISCORD_TOKEN", "DATABASE_URL", "SHARD_COUNT", "SHARD_IDS", "BACKUP_DIR")
DEFAULT_DATABASE = "terningbowling.db"
MAX_SHARDS = 4096
_MOST_STRAYS = 5
GET_A_TOKEN = (
    "At https://discord.com/developers/applications open your application, choose Bot, press Reset Token, "
    "and put the result in .env as DISCORD_TOKEN=..."
)
_PLACEHOLDER = re.compile(r"token.?here|your.?(bot.?)?token", re.IGNORECASE)
_TOKEN_LIKE = re.compile(r"(?<![\w-])[\w-]{20,}+\.[\w-]{5,}+\.[\w-]{20}")
_TOKEN_KEY = re.compile(r"(discord_?|bot_?|dc_?|client_?)*token|discord_?(bot_?)?(key|secret)", re.IGNORECASE)
_DATABASE_KEY = re.compile(r"(data_?base|db)_?(ur[il]|path|file)|database|(database|postgres(ql)?)_?uri", re.IGNORECASE)
_NO_PATH = re.compile(
    r"""\$[{(]|\{\{|^\$\w+($|[\\/])|^%\w+%|^<.*>$|^\[.*\]$   # a reference that nothing filled in
    | ^(none|null|undefined|changeme|todo|x+|\.{3}|(database|postgres\w*)_url)$ | (^|[_ -])your[_ -]|[_ -]here$
    | \b(password|pwd|host|server|dbname|database|user|username|data\ source)\s*=   # other drivers' strings
    | ^[\w.+-]{2,}:   # a host and port, or a scheme. A drive has one letter.
    | ^(mysql|mariadb|psql|sqlite3|mongo(sh)?|redis-cli|heroku|railway|fly(ctl)?|docker)\s(?!.*\.(db|sqlite3?)$)
    | \s--?[a-z][\w-]*[\s=]   # a command line, by its program or by an option
    | ^(?>.*?:[^\\/]).*@""",
    re.IGNORECASE | re.VERBOSE,
)
_WIPING_HOSTS = {
    "RAILWAY_PROJECT_ID": "Railway",
    "RAILWAY_ENVIRONMENT": "Railway",
    "RAILWAY_ENVIRONMENT_NAME": "Railway",
    "RENDER": "Render",
    "FLY_APP_NAME": "Fly.io",
    "KOYEB_APP_NAME": "Koyeb",
}
"""By a variable that each sets. They keep only what is on a volume."""

T = TypeVar("T")
U = TypeVar("U")


class BadSettings(Exception):
    """One line for each bad setting, naming it and the cure. No line holds a secret."""


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database: Path | str = field(repr=False)
    """A SQLite file or a PostgreSQL URL."""
    shards: Shards
    on_heroku: bool
    wiped_by: str | None = None
    """Another host that is going to wipe the SQLite file."""
    backup_dir: str = ""
    doubts: tuple[str, ...] = ()
    """A line for each thing that may have been meant as a setting, and is none."""

    @property
    def backups(self) -> Path | None:
        """The folder for the daily copies, unless none are made."""
        if not isinstance(self.database, Path) or self.backup_dir.lower() == "off":
            return None
        return Path(self.backup_dir).absolute() if self.backup_dir else self.database.parent / "backups"

    @property
    def warning(self) -> str | None:
        if self.on_heroku and isinstance(self.database, Path):
            return "Heroku wipes its disk at each restart, and every game with it. Set DATABASE_URL to PostgreSQL."
        if self.wiped_by:
            return (
                f"{self.wiped_by} wipes its disk at each deploy, and every game with it. "
                "Point DATABASE_URL at a file on a volume, or at PostgreSQL."
            )
        return None


def load(environ: Mapping[str, str] = os.environ, *, needs_token: bool = True) -> Settings:
    settings, problems = examine(environ)
    if lines := [line for name, line in problems.items() if needs_token or name != "DISCORD_TOKEN"]:
        raise BadSettings("\n".join(lines))
    return settings


def examine(environ: Mapping[str, str] = os.environ) -> tuple[Settings, dict[str, str]]:
    """The settings, and a line for each bad one. A bad token or database is left empty."""
    values = _values(environ)
    problems: dict[str, str] = {}

    def parsed(name: str, parse: Callable[[str], T], otherwise: U) -> T | U:
        try:
            return parse(values.get(name, ""))
        except BadSettings as problem:
            problems[name] = f"{name} {problem}"
            return otherwise

    on_heroku = "DYNO" in environ
    token = parsed("DISCORD_TOKEN", _token, "")
    database = parsed("DATABASE_URL", lambda text: _database(text, on_heroku), "")
    count = parsed("SHARD_COUNT", _shard_count, MAX_SHARDS)
    ids = parsed("SHARD_IDS", lambda text: _shard_ids(text, count), None)
    if _is_unset(values) and (key := _other_key(environ)):
        problems["DISCORD_TOKEN"] = f"DISCORD_TOKEN is not set, but {key} is. If that is the bot's token, rename it."
    backup_dir = parsed("BACKUP_DIR", _backup_dir, "off")
    doubts = [
        f"Line {number} of .env is no setting, so it is passed over. Write NAME=value on one line."
        for number in envfile.strays(Path.cwd())[:_MOST_STRAYS]
    ]
    if "DATABASE_URL" not in values and (key := _other_database_key(environ)):
        doubts.append(f"DATABASE_URL is not set, but {key} is. If that is the bot's database, rename it.")
        if isinstance(database, Path) and not database.exists():  # Otherwise it has been in use, and stays so.
            problems["DATABASE_URL"] = f"{doubts.pop()} If not, set DATABASE_URL={DEFAULT_DATABASE}."
    wiped_by = _wiped_by(environ, database)
    return Settings(token, database, Shards(count, ids), on_heroku, wiped_by, backup_dir, tuple(doubts)), problems


def lacks_token() -> bool:
    """Whether the host has yet to set a token. A token that is set wrongly is for `load` to explain."""
    try:
        return _is_unset(_values(os.environ)) and not _other_key(os.environ)
    except BadSettings:
        return False


def _is_unset(values: Mapping[str, str]) -> bool:
    token = values.get("DISCORD_TOKEN")
    return not token or bool(_PLACEHOLDER.search(token))


def _other_key(environ: Mapping[str, str]) -> str | None:
    """A name under which another bot would look for its token, or one in `.env` that holds what looks like one."""
    saved = envfile.assignments(Path.cwd())
    for key, value in (*saved.items(), *environ.items()):
        if key.upper() == "DISCORD_TOKEN" or not _bare(value) or _PLACEHOLDER.search(value):
            continue
        looks_like_one = _TOKEN_LIKE.search(value) and (key in saved or "DISCORD" in key.upper())
        if _TOKEN_KEY.fullmatch(key) or looks_like_one:
            return key
    return None


def _other_database_key(environ: Mapping[str, str]) -> str | None:
    """In the environment, which other programs share, only a near miss counts."""
    saved = envfile.assignments(Path.cwd())
    for key, value in (*saved.items(), *environ.items()):
        is_near = get_close_matches(key.upper(), ["DATABASE_URL"], cutoff=0.9) or (
            key in saved and _DATABASE_KEY.fullmatch(key)
        )
        if is_near and key.upper() != "DATABASE_URL" and _bare(value):
            return key
    return None


def _wiped_by(environ: Mapping[str, str], database: Path | str) -> str | None:
    host = next((host for variable, host in _WIPING_HOSTS.items() if variable in environ), None)
    if host is None or not isinstance(database, Path):
        return None
    if host == "Railway":
        volume = environ.get("RAILWAY_VOLUME_MOUNT_PATH")
        return None if volume and database.is_relative_to(volume) else host
    return None if any(os.path.ismount(folder) for folder in database.parents[:-1]) else host


def _values(environ: Mapping[str, str]) -> dict[str, str]:
    values = {name: value for name in NAMES if (value := _bare(environ.get(name, "")))}
    try:
        saved = envfile.read(Path.cwd(), set(NAMES) - values.keys())
    except envfile.UnreadableEnv as error:
        raise BadSettings(error) from None
    return {name: _bare(value) for name, value in saved.items()} | values


def _bare(value: str) -> str:
    return value.strip().strip("\"'`").strip()


def _token(text: str) -> str:
    token = _bare(re.sub(r"^bot\s+", "", text, flags=re.IGNORECASE)).strip("<>")
    if not token:
        raise BadSettings(f"is not set. {GET_A_TOKEN}")
    if _PLACEHOLDER.search(token):
        raise BadSettings(f"is still the example's placeholder. {GET_A_TOKEN}")
    if not re.fullmatch(r"[!-~]+", token):
        raise BadSettings(f"has a space or an odd character in it. {GET_A_TOKEN}")
    return token


def _database(text: str, on_heroku: bool) -> Path | str:
    scheme, is_url, rest = text.partition("://")
    scheme = scheme.lower().partition("+")[0]
    if is_url and scheme in ("postgres", "postgresql"):
        return _postgres_url(f"postgresql://{rest}", on_heroku)
    path = rest.removeprefix("/") if is_url else text
    if path == ":memory:":
        raise BadSettings("cannot be :memory:, which would lose every game. Give a file path.")
    file = os.path.expanduser(path or DEFAULT_DATABASE)  # noqa: PTH111 (Path's raises on ~nobody)
    # A file of any name still opens, since it may hold games.
    if (is_url and scheme != "sqlite") or (_NO_PATH.search(path) and not os.path.isfile(file)):  # noqa: PTH113
        raise BadSettings(
            "must be a file path, or a URL that starts with postgres:// or postgresql://. It looks like a placeholder, "
            "or like another program's way to name a database. Leave it out to use a file in this folder."
        )
    try:
        os.fsencode(file)
    except UnicodeError:
        raise BadSettings("has a letter that this system's file names cannot hold. Set LC_ALL=C.UTF-8.") from None
    return Path(file).absolute()


def _backup_dir(text: str) -> str:
    folder = os.path.expanduser(text)  # noqa: PTH111
    if _NO_PATH.search(text) and not os.path.isdir(folder):  # noqa: PTH112
        raise BadSettings("must be the path of a folder, or off. Leave it out to use backups, beside the database.")
    return folder


def _postgres_url(url: str, on_heroku: bool) -> str:
    try:
        parts = urlsplit(url)
        readable = parts.port != 0 and not parts.fragment and "@" not in parts.path and parts.netloc.count("@") < 2
    except ValueError:
        readable = False
    if not readable:
        raise BadSettings(
            "must look like postgresql://user:password@host:5432/name. In the password, write @ as %40, "
            "/ as %2F, # as %23 and ? as %3F."
        )
    if on_heroku and "sslmode=" not in parts.query:
        return f"{url}{'&' if parts.query else '?'}sslmode=require"
    return url


def _shard_count(text: str) -> int | None:
    if not text:
        return None
    if not re.fullmatch(r"[0-9]{1,4}", text) or not 1 <= int(text) <= MAX_SHARDS:
        raise BadSettings(f"must be a whole number from 1 to {MAX_SHARDS}. Leave it out to let Discord choose.")
    return int(text)


def _shard_ids(text: str, count: int | None) -> tuple[int, ...] | None:
    if not text:
        return None
    if count is None:
        raise BadSettings("needs SHARD_COUNT too. Set that to the number of shards in all processes together.")
    bad = BadSettings(f"must list shards from 0 to {count - 1}, such as 0,1 or 0-3. Leave it out to run them all.")
    ids: set[int] = set()
    for part in re.split(r"[\s,;]+", re.sub(r"\s*-\s*", "-", text.strip("[](), "))):
        span = re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))?", part)
        if not span or not int(span[1]) <= int(span[2] or span[1]) < count:
            raise bad
        ids.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return tuple(sorted(ids))
