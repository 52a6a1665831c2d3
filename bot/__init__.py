"""Terningbowling: dice bowling for Discord. docs/architecture.md is the map."""

__version__ = "1.5.0"
