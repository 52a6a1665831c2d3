"""A bot as a process of its own, which can reach only the stand-in."""

import asyncio
import os
import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Self

from benchmarks.loopback.server import TOKEN, Discord
from bot import config

ROOT = Path(__file__).parents[2]


async def until(condition: Callable[[], object], seconds: float = 30) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"still waiting after {seconds} s")
        await asyncio.sleep(0.005)


class Process:
    def __init__(self, discord: Discord, home: Path, module: str = "bot", **settings: str) -> None:
        self.discord, self.home, self.module = discord, home, module
        inherited = {name: value for name, value in os.environ.items() if name not in config.NAMES}
        # The stand-in has no TLS, and reading the system's certificates is a tenth of a start.
        self.environ = {**inherited, "PYTHONPATH": str(ROOT), "SSL_CERT_FILE": os.devnull, "DISCORD_TOKEN": TOKEN}
        self.environ |= settings
        self._log = home / f"{module}-{id(self):x}.log"  # Several can run in one folder.

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop(signal.SIGKILL)

    async def spawn(self, *arguments: str) -> None:
        self.discord.seconds_ahead = float(self.environ.get("SECONDS_AHEAD", 0))
        command = ["-m", "benchmarks.loopback.launch", str(self.discord.port), self.module, *arguments]
        with self._log.open("w") as log:
            self.process = await asyncio.create_subprocess_exec(
                sys.executable, *command, cwd=self.home, env=self.environ, stdout=log, stderr=log
            )

    async def start(self) -> None:
        shard = int(self.environ.get("SHARD_IDS", 0))
        self.discord.sockets.pop(shard, None)
        await self.spawn()
        await until(lambda: shard in self.discord.sockets or self.process.returncode is not None)
        if self.process.returncode is not None:
            raise RuntimeError(self.log())

    async def run(self, *arguments: str) -> tuple[int, str]:
        """Runs to its end, and returns its exit status and all that it printed."""
        await self.spawn(*arguments)
        return await self.stop(None, seconds=60), self.log()

    async def stop(self, how: signal.Signals | None, seconds: float = 10) -> int:
        if how is not None and self.process.returncode is None:
            self.process.send_signal(how)
        try:
            return await asyncio.wait_for(self.process.wait(), seconds)
        except TimeoutError:
            self.process.kill()
            raise

    async def pass_a_quarter(self) -> None:
        """Lets 15 minutes go by for it and for the stand-in. Timers that are set do not ring sooner."""
        self.discord.seconds_ahead += 15 * 60
        self.process.send_signal(signal.SIGUSR1)
        await asyncio.sleep(0.3)

    def log(self) -> str:
        return self._log.read_text(encoding="utf-8")

    def megabytes(self) -> float:
        """Resident memory. Linux only."""
        pages = Path(f"/proc/{self.process.pid}/statm").read_text(encoding="ascii").split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE") / 1e6

    def processor_seconds(self) -> float:
        """Of all its threads. Linux only."""
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text(encoding="ascii").split()[0]) for thread in threads) / 1e9
