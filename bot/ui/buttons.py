"""Buttons hold no state: an id is `bowl:<action>:<subject>:<step>:<detail>`, so it outlives a restart."""

import re
from typing import NamedTuple

from discord import ButtonStyle

PREFIX = "bowl:"
_ID = re.compile(r"bowl:(\w+):([0-9]{1,19})(?::([0-9]{1,9}))?(?::(\w+))?")


class Button(NamedTuple):
    custom_id: str
    label: str
    style: ButtonStyle = ButtonStyle.secondary
    enabled: bool = True


class Press(NamedTuple):
    action: str
    subject: int
    """A game's id, or in `/bowl privacy` a person's."""
    step: int
    detail: str


def button_id(action: str, *parts: int | str) -> str:
    return PREFIX + ":".join((action, *map(str, parts)))


def parse(custom_id: str) -> Press | None:
    found = _ID.fullmatch(custom_id)
    if not found or int(found[2]) >= 2**63:
        return None
    return Press(found[1], int(found[2]), int(found[3] or 0), found[4] or "")
