import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

from benchmarks import arena, backup, clicks, history, lists, midnight, rounds, scale, slow, whole

BENCHMARKS = {
    "whole": whole.measure,
    "clicks": clicks.measure,
    "scale": scale.measure,
    "rounds": rounds.measure,
    "midnight": midnight.measure,
    "history": history.measure,
    "slow": slow.measure,
    "backup": backup.measure,
    "lists": lists.measure,
    "arena": arena.measure,
}

parser = argparse.ArgumentParser("python -m benchmarks")
parser.add_argument("--only", choices=BENCHMARKS)
only = parser.parse_args().only

print("| Measure | Result |\n|---|---|", flush=True)
all_met = True
for name in [only] if only else BENCHMARKS:
    # Not the system's temporary folder, which may be in memory, where a disk sync is free.
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=Path.cwd()) as home:
        for figure in asyncio.run(BENCHMARKS[name](Path(home))):
            print(figure, flush=True)
            all_met &= figure.is_met
sys.exit(not all_met)
