import sys
from pathlib import Path

if not __package__:  # Hosting panels run this file by its path, which puts its own folder first in line.
    sys.path[0] = str(Path(__file__).resolve().parents[1])

from bot.cli import main

main()
