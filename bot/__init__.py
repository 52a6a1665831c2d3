"""Terningbowling: dice bowling for Discord. docs/architecture.md is the map."""
