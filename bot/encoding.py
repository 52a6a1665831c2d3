"""Tells how a text file was saved. Notepad and PowerShell do not always write plain UTF-8."""

import codecs


def sniff(start: bytes) -> str:
    """The encoding of a file that starts with these bytes, given that its first character is ASCII or a BOM."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in start[:2]:
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return "utf-8-sig"
