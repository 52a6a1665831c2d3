"""The command line. Only the commands that need discord.py import it, so that the others answer at once."""

import argparse
import asyncio
import errno
import io
import os
import re
import socket
import sys
import zoneinfo
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from bot import __version__, config
from bot.games import DEFAULT_GAME, GAMES
from bot.games.dice import fingerprint, seeded
from bot.host import first_run, health, signals
from bot.locales import FALLBACK, LANGUAGES
from bot.model.table import MAX_SEATS
from bot.store.db.driver import Unavailable
from bot.store.export.merge import BadExport

_TURNS_SHOWN = 20


def run(argv: Sequence[str] | None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A name must not crash a console that cannot show it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start a thread for each core, and use none.
    zoneinfo.reset_tzpath([])  # The tzdata package alone, so that two hosts agree about midnight.
    arguments = _parser().parse_args(argv)
    try:
        arguments.command(arguments)
        sys.stdout.flush()
    except (config.BadSettings, BadExport) as problem:
        sys.exit(str(problem))
    except Unavailable as problem:
        sys.exit(config.with_sources(str(problem)))
    except OSError as error:  # A full disk or a closed pipe.
        with suppress(OSError):
            sys.stdout.close()  # Python would try the same write again on its way out.
        sys.exit(1 if isinstance(error, BrokenPipeError) else f"Stopped unfinished: {error}.")
    except KeyboardInterrupt:
        sys.exit(130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("terningbowling", description="A Discord dice bot. With no command, runs the bot.")
    parser.add_argument("--version", action="version", version=f"Terningbowling {__version__}")
    parser.set_defaults(command=_run)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    doctor = commands.add_parser("doctor", help="check the settings, the database and the token")
    doctor.add_argument("--running", action="store_true", help="only say whether a bot in this folder is connected")
    doctor.set_defaults(command=_doctor)

    demo = commands.add_parser("demo", help="play in a browser, with no token")
    demo.add_argument("--language", choices=LANGUAGES, default=FALLBACK)
    demo.add_argument("--port", type=_between(1, 65535), help="default: any free port")
    demo.set_defaults(command=_demo)

    export = commands.add_parser("export", help="write every game and setting as JSON Lines")
    export.add_argument("--output", metavar="FILE", type=Path, help="gets all of it or nothing (default: print it)")
    export.set_defaults(command=_export)

    adding = commands.add_parser("import", help="add an export to the database, all of it or nothing")
    adding.add_argument("file", metavar="FILE", help="or - for standard input")
    adding.set_defaults(command=_import)

    restore = commands.add_parser("restore", help="list the copies of the database, or put a backup in its place")
    restore.add_argument(
        "file", metavar="FILE", nargs="?", help="a copy, a saved database or an export, or - for standard input"
    )
    restore.set_defaults(command=_restore)

    verify = commands.add_parser("verify", help="print a seed's hash and its dice")
    verify.add_argument("seed", metavar="SEED", type=_seed, help="64 hex digits, from a game's review")
    verify.add_argument("--game", choices=GAMES, default=DEFAULT_GAME)
    verify.add_argument("--seats", type=_between(1, MAX_SEATS), default=MAX_SEATS)
    verify.add_argument(
        "--turns",
        type=_between(1, 10_000),
        default=_TURNS_SHOWN,
        help=f"of a race to a total (default: {_TURNS_SHOWN})",
    )
    verify.set_defaults(command=_verify)
    return parser


def _run(_: argparse.Namespace) -> None:
    signals.interrupt_on_stop()  # Until the runner takes over.
    with suppress(KeyboardInterrupt):
        typed = None
        if first_run.has_someone_to_ask() and config.lacks_token():
            typed = first_run.ask_for_token(f"The bot needs a token. {config.WHERE_TOKENS_ARE}.")
        while typed != "":
            if (rejection := _run_with(typed)) is None:
                return
            # One from the environment would overrule the new one at the next start.
            may_ask = first_run.has_someone_to_ask() and (typed or not config.has_token_from_environment())
            why = f"Discord rejected {'that' if typed else 'the saved'} token. {config.WHERE_TOKENS_ARE}."
            typed = first_run.ask_for_token(why) if may_ask else None
            if typed is None:
                sys.exit(config.with_sources(rejection))
        _demo(_parser().parse_args(["demo"]))


def _run_with(typed_token: str | None) -> str | None:
    """Run the bot until it is stopped, or give the words for a token that Discord has rejected."""
    settings = config.load(typed_token=typed_token)
    from bot.host import run, troubles

    try:
        with asyncio.Runner(loop_factory=run.new_event_loop) as loop:
            loop.run(run.run(settings, partial(first_run.save, settings.token) if typed_token else None))
    except troubles.TokenRejected as problem:
        return str(problem)
    except troubles.NoDiscord as problem:
        sys.exit(config.with_sources(str(problem)))
    return None


def _doctor(arguments: argparse.Namespace) -> None:
    if arguments.running:
        is_running = health.is_running()
        print("ok    The bot is connected." if is_running else "FAIL  No bot started in this folder is connected.")
        sys.exit(not is_running)
    from bot.host.doctor import doctor

    sys.exit(0 if asyncio.run(doctor()) else 1)


def _demo(arguments: argparse.Namespace) -> None:
    if find_spec("simcord") is None:
        sys.exit("The demo needs SimCord. In the project's folder, run: pip install -r requirements-demo.txt")
    if arguments.port:
        try:
            socket.create_server(("127.0.0.1", arguments.port)).close()
        except OSError as error:
            cause = "is taken" if error.errno == errno.EADDRINUSE else "is not open to this user"
            sys.exit(f"Port {arguments.port} {cause}. Give --port another, or leave it out.")
    from bot.host.demo import demo

    async def serve() -> None:
        with signals.until_stopped():
            async with demo(arguments.language, arguments.port) as running:
                print(f"The demo is at\n\n    {running.preview.url}\n")
                print("Open that in a browser. Ctrl+C ends it.", flush=True)
                await running.preview.wait_closed()

    asyncio.run(serve())


def _export(arguments: argparse.Namespace) -> None:
    from bot.host import transfer

    signals.interrupt_on_stop()  # So that an unfinished file is taken away.
    transfer.run_export(config.load(needs_token=False).database, arguments.output)


def _import(arguments: argparse.Namespace) -> None:
    from bot.host import transfer

    transfer.run_import(config.load(needs_token=False), arguments.file)


def _restore(arguments: argparse.Namespace) -> None:
    from bot.host.restore import restore

    signals.interrupt_on_stop()
    restore(config.load(needs_token=False).copies, arguments.file)


def _verify(arguments: argparse.Namespace) -> None:
    rules = GAMES[arguments.game]
    dice = seeded(arguments.seed)
    print(f"SHA-256: {fingerprint(arguments.seed)}")
    print("The game's dice fingerprint must be the start of that.")
    if rules.has_choices:
        print("Each pair is what that throw gives if both dice are thrown. A die that was held keeps its old face,")
        print("so compare only the other one. Throws after the frame ended were never used.")
    if rules.turns is None:
        print(f"These are the first {arguments.turns} turns of each seat. For a longer game, raise --turns.")
    for seat in range(arguments.seats):
        print(f"\nSeat {seat + 1}")
        for turn in range((rules.turns or arguments.turns) + rules.has_extra_throw):
            label = "extra" if turn == rules.turns else f"{'frame' if rules.has_choices else 'turn'} {turn + 1}"
            throws = "  ".join("-".join(map(str, throw)) for throw in rules.throws(dice, seat, turn))
            print(f"  {label:<9} {throws}")


def _seed(text: str) -> bytes:
    digits = re.sub(r"[\s`'\"]", "", text)
    if not re.fullmatch("[0-9a-fA-F]{64}", digits):
        raise argparse.ArgumentTypeError(
            "a seed is 64 hex digits; copy it from the review, not the board's fingerprint"
        )
    return bytes.fromhex(digits)


def _between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"must be from {least} to {most}")
        return int(text)

    return number
