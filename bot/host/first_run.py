"""A first run on a terminal: asks for the token, and saves it once Discord has accepted it."""

import getpass
import logging
import sys
from functools import cache
from pathlib import Path

from bot import config, envfile

log = logging.getLogger(__name__)


def ask_for_token() -> str | None:
    """Ask, if there is no token and someone to ask. An empty answer is a wish for the demo."""
    if not (sys.stdin and sys.stdin.isatty() and config.lacks_token()):
        return None
    print(f"The bot needs a token. {config.WHERE_TOKENS_ARE}.")
    try:
        return getpass.getpass("Paste it here (it is not shown), or just press Enter to try the demo: ").strip()
    except EOFError:
        return None


@cache  # Once, however often the bot logs in.
def save(token: str) -> None:
    path = envfile.path_in(Path.cwd())
    try:
        envfile.save(path, "DISCORD_TOKEN", token)
        log.info("The token is saved in %s.", path)
    except OSError as error:
        log.warning("The token could not be saved in %s (%s), so the next start asks again.", path, error.strerror)
