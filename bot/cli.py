"""The entry point. It imports nothing until it has to, so that it can explain an old Python or a missing package."""

from __future__ import annotations

import sys
from collections.abc import Sequence

_OLDEST = (3, 11)


def main(argv: Sequence[str] | None = None) -> None:
    if sys.version_info < _OLDEST:
        has = ".".join(map(str, sys.version_info[:2]))
        sys.exit(f"This is Python {has}, and the bot needs 3.11 or newer. Install or choose a newer one.")
    try:
        from bot.command_line import run

        run(argv)
    except ImportError as error:
        cause = str(error).strip().partition("\n")[0]
        sys.exit(
            f"A package is missing, or is not the one that this release needs ({cause}). "
            "In the bot's folder, run `make install`, or: pip install -r requirements.txt"
        )
