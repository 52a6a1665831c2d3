"""On a terminal: asks for a token, and saves it once Discord has accepted it."""

import getpass
import logging
import re
import sys
from functools import cache
from pathlib import Path

from bot import config, envfile

log = logging.getLogger(__name__)


def has_someone_to_ask() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def ask_for_token(why: str) -> str | None:
    """Ask until the answer may be a token. An empty one is a wish for the demo, and None means that nobody answers."""
    print(why)
    while True:
        try:
            pasted = getpass.getpass("Paste it here (it is not shown), or just press Enter to try the demo: ").strip()
        except EOFError:
            return None
        try:
            return pasted and _token_in(pasted)
        except ValueError as fault:
            print(fault)


def _token_in(pasted: str) -> str:
    """Refuse what is plainly something else. Whether it is a token is for Discord to say."""
    text = envfile.bare(pasted)
    if "\x16" in text:
        raise ValueError("Ctrl+V does not paste in this console. Press the right mouse button instead.")
    if text.isdecimal():
        raise ValueError("That is the application's id. The token is much longer, and is on the page called Bot.")
    if re.fullmatch(r"(\S{10,}?)(\s*\1)+", text):
        raise ValueError("That was pasted more than once. Nothing shows when you paste, so paste once and press Enter.")
    try:
        return config.as_token(text)
    except config.BadSettings:
        raise ValueError("That is no token. Copy it again from the page called Bot, with nothing around it.") from None


@cache  # Once, however often the bot logs in.
def save(token: str) -> None:
    path = envfile.path_in(Path.cwd())
    try:
        envfile.save(path, "DISCORD_TOKEN", token)
        log.info("The token is saved in %s.", path)
    except OSError as error:
        log.warning("The token could not be saved in %s (%s), so the next start asks again.", path, error.strerror)
