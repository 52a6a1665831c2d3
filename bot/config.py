"""The host's settings: from the environment, then from `.env` in the working directory."""

import os
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple, TypeVar
from urllib.parse import urlsplit

from bot import envfile
from bot.model.shards import Shards
from bot.store.db.copies import Copies

NAMES = ("DISCORD_TOKEN", "DATABASE_URL", "SHARD_COUNT", "SHARD_IDS", "BACKUP_DIR")
DEFAULT_DATABASE = "terningbowling.db"
MAX_SHARDS = 4096
WHERE_TOKENS_ARE = "At https://discord.com/developers/applications open your application, choose Bot, press Reset Token"
GET_A_TOKEN = f"{WHERE_TOKENS_ARE}, and put the result in .env as DISCORD_TOKEN=..."
_PLACEHOLDER = re.compile(r"token.?here|your.?(bot.?)?token", re.IGNORECASE)
_TOKEN_LIKE = re.compile(r"(?<![\w-])[\w-]{20,}+\.[\w-]{5,}+\.[\w-]{20}")
_TOKEN_KEY = re.compile(r"(discord_?|bot_?|dc_?|client_?)*token|discord_?(bot_?)?(key|secret)", re.IGNORECASE)
_DATABASE_KEY = re.compile(r"(data_?base|db)_?(ur[il]|path|file)|database|(database|postgres(ql)?)_?uri", re.IGNORECASE)
_NEW_PATH = re.compile(r"([A-Za-z]:[\\/])?[^$%=#?:“”„«»\u2018\u2019]*")
_NEW_FILE_ENDINGS = (".db", ".sqlite", ".sqlite3")
_PATH_RULE = "has no $, %, =, #, ?, colon or curly quote"

T = TypeVar("T")
U = TypeVar("U")


class WipingHost(NamedTuple):
    name: str
    cure: str = "Point DATABASE_URL at PostgreSQL, or at a file on a volume."
    has_volumes: bool = True


_WIPING_HOSTS = {
    "DYNO": WipingHost("Heroku", "Point DATABASE_URL at PostgreSQL.", has_volumes=False),
    "RAILWAY_PROJECT_ID": WipingHost("Railway"),
    "RAILWAY_ENVIRONMENT": WipingHost("Railway"),
    "RAILWAY_ENVIRONMENT_NAME": WipingHost("Railway"),
    "RENDER": WipingHost("Render"),
    "FLY_APP_NAME": WipingHost("Fly.io"),
    "KOYEB_APP_NAME": WipingHost("Koyeb"),
    "TERNINGBOWLING_IMAGE": WipingHost(
        "Replacing this container", "Run it with -v terningbowling:/data, or point DATABASE_URL at PostgreSQL."
    ),
}
"""By a variable that each sets. The last is the Dockerfile's."""


class BadSettings(Exception):
    """One line for each bad setting, naming it and the cure. No line holds a secret."""


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database: Path | str = field(repr=False)
    """A SQLite file or a PostgreSQL URL."""
    shards: Shards
    copies: Copies | None
    """Of a SQLite file."""
    wiped_by: WipingHost | None
    """A host that is going to wipe that file."""
    doubt: str | None
    """Something that may have been meant as a setting, and is none."""


def load(
    environ: Mapping[str, str] = os.environ, *, needs_token: bool = True, typed_token: str | None = None
) -> Settings:
    settings, problems = examine(environ, typed_token)
    if lines := [line for name, line in problems.items() if needs_token or name != "DISCORD_TOKEN"]:
        raise BadSettings("\n".join(lines))
    return settings


def examine(environ: Mapping[str, str] = os.environ, typed_token: str | None = None) -> tuple[Settings, dict[str, str]]:
    """Read the settings, with a line for each bad one. A bad token or database is left empty."""
    given = _Given(environ)
    problems: dict[str, str] = {}

    def parsed(name: str, parse: Callable[[str], T], otherwise: U) -> T | U:
        try:
            return parse(given.value(name))
        except BadSettings as problem:
            problems[name] = f"{name} {problem} {given.source(name)}"
            return otherwise

    on_heroku = "DYNO" in environ
    token = typed_token or parsed("DISCORD_TOKEN", as_token, "")
    database = parsed("DATABASE_URL", lambda text: _database(text, on_heroku), "")
    count = parsed("SHARD_COUNT", _shard_count, MAX_SHARDS)
    ids = parsed("SHARD_IDS", lambda text: _shard_ids(text, count), None)
    backups = parsed("BACKUP_DIR", lambda text: _backup_dir(text, database), None)
    if other := given.misnamed_token():
        problems["DISCORD_TOKEN"] = f"DISCORD_TOKEN is not set, but {other} is. If that is the bot's token, rename it."
    doubt = None
    if other := given.misnamed_database():
        doubt = f"DATABASE_URL is not set, but {other} is. If that is the bot's database, rename it."
        if not Path(DEFAULT_DATABASE).exists():  # Otherwise it has been in use, and stays so.
            problems["DATABASE_URL"] = f"{doubt} If not, set DATABASE_URL={DEFAULT_DATABASE}."
    copies = Copies(database, backups) if isinstance(database, Path) else None
    return Settings(token, database, Shards(count, ids), copies, _wiped_by(environ, database), doubt), problems


def with_sources(message: str) -> str:
    """Add to a message where the value of each setting that it names has come from."""
    given = _Given(os.environ)
    return " ".join([message, *(given.source(name) for name in NAMES if name in message and given.value(name))])


def lacks_token() -> bool:
    """Say whether the host has yet to set a token. A token that is set wrongly is for `load` to explain."""
    try:
        given = _Given(os.environ)
    except BadSettings:
        return False
    return not given.has_token() and not given.misnamed_token()


def has_token_from_environment() -> bool:
    return bool(envfile.bare(os.environ.get("DISCORD_TOKEN", "")))


class _Given:
    """The text that the environment and `.env` have for each name."""

    def __init__(self, environ: Mapping[str, str]) -> None:
        self._file = envfile.path_in(Path.cwd())
        self._environ = {name: value for name, text in environ.items() if (value := envfile.bare(text))}
        try:
            self._saved = envfile.read(self._file, set(NAMES) - self._environ.keys(), self._environ)
        except envfile.BadEnvFile as error:
            raise BadSettings(error) from None
        self._values = {name: setting.value for name, setting in self._saved.items()} | self._environ

    def value(self, name: str) -> str:
        return self._values.get(name, "")

    def source(self, name: str) -> str:
        line = f"line {self._saved[name].line} of {self._file}" if name in self._saved else None
        if name in self._environ:
            return f"{name} is from the environment{f', which overrules {line}' if line else ''}."
        return f"{name} is from {line}." if line else f"It was looked for in {self._file}."

    def has_token(self) -> bool:
        return bool(self.value("DISCORD_TOKEN")) and not _PLACEHOLDER.search(self.value("DISCORD_TOKEN"))

    def misnamed_token(self) -> str | None:
        """Find a name under which another bot would look for its token, or one that holds what looks like one."""
        if self.has_token():
            return None
        for name, value in self._values.items():
            looks_like_one = (name in self._saved or "DISCORD" in name.upper()) and _TOKEN_LIKE.search(value)
            if (_TOKEN_KEY.fullmatch(name) or looks_like_one) and not _PLACEHOLDER.search(value):
                return name
        return None

    def misnamed_database(self) -> str | None:
        """Find a name that may be meant for the database. Other programs share the environment, so be strict there."""
        if self.value("DATABASE_URL"):
            return None
        for name in self._values:
            is_near = get_close_matches(name.upper(), ["DATABASE_URL"], cutoff=0.9)
            if is_near or (name in self._saved and _DATABASE_KEY.fullmatch(name)):
                return name
        return None


def _wiped_by(environ: Mapping[str, str], database: Path | str) -> WipingHost | None:
    host = next((host for variable, host in _WIPING_HOSTS.items() if variable in environ), None)
    if host is None or not isinstance(database, Path):
        return None
    folders = database.resolve().parents[:-1]
    volume = environ.get("RAILWAY_VOLUME_MOUNT_PATH")
    is_on_a_volume = any(map(os.path.ismount, folders)) or (volume and Path(volume).resolve() in folders)
    return None if is_on_a_volume and host.has_volumes else host


def as_token(text: str) -> str:
    token = envfile.bare(re.sub(r"^bot\s+", "", text, flags=re.IGNORECASE))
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
    typed = (rest.removeprefix("/") if is_url and scheme == "sqlite" else text) or DEFAULT_DATABASE
    path = _path(typed, is_named_well=typed.lower().endswith(_NEW_FILE_ENDINGS))
    if path is None:
        raise BadSettings(
            "must start with postgresql://, or be a file. "
            f"A new file's path ends in .db, .sqlite or .sqlite3, and {_PATH_RULE}."
        )
    return path


def _path(typed: str, is_named_well: bool = True) -> Path | None:
    """Take a path that exists whatever its name, since it may hold games, and a new one only if it looks like one."""
    path = os.path.expanduser(typed)  # noqa: PTH111 (Path's raises on ~nobody)
    try:
        os.fsencode(path)
    except UnicodeError:
        raise BadSettings("has a letter that this system's file names cannot hold. Set LC_ALL=C.UTF-8.") from None
    if os.path.lexists(path):
        return Path(path).absolute()
    if unseen := next((letter for letter in typed if not letter.isprintable()), None):
        called = unicodedata.name(unseen, "control character").lower()
        raise BadSettings(f"has a {called} (U+{ord(unseen):04X}) in it, which cannot be seen. Type the path again.")
    return Path(path).absolute() if is_named_well and _NEW_PATH.fullmatch(typed) else None


def _backup_dir(text: str, database: Path | str) -> Path | None:
    if text.lower() == "off" or not isinstance(database, Path):
        return None
    folder = _path(text) if text else database.parent / "backups"
    if folder is None:
        raise BadSettings(f"must be off, or a folder. A new folder's path {_PATH_RULE}.")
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
