"""Tells how an export was saved. Notepad and PowerShell do not always write plain UTF-8."""

import json


def sniff(start: bytes) -> str:
    """The encoding of a file that starts with these bytes, given that its first character is ASCII or a BOM."""
    return json.detect_encoding(start)
