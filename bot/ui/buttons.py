"""Buttons hold no state: an id is `bowl:<action>:<game>:<step>:<detail>`, so it outlives a restart."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from discord import ButtonStyle, ComponentType, ui

from bot.locales import Words

NO_GAME = 0
_ID = re.compile(r"bowl:(\w+):([0-9]{1,19})(?::([0-9]{1,9}))?(?::(\w+))?")
_ROW = ComponentType.action_row.value
_BUTTON = ComponentType.button.value


class Button(NamedTuple):
    custom_id: str
    label: str
    style: ButtonStyle = ButtonStyle.secondary
    enabled: bool = True


class Menu(NamedTuple):
    custom_id: str
    labels: Mapping[str, str]
    """By value."""
    chosen: str


class Rows(ui.View):
    """Buttons to send. They skip discord.py's item objects, which take longer to make than a move takes to play."""

    def __init__(self, rows: Sequence[Sequence[Button]], menus: Sequence[Menu]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self._menus = menus
        self.stop()  # A stopped view is sent, but discord.py keeps nothing of it.

    def to_components(self) -> list[dict[str, Any]]:
        return components(self._rows, self._menus)


def components(rows: Sequence[Sequence[Button]], menus: Sequence[Menu]) -> list[dict[str, Any]]:
    filled = [*([_menu(menu)] for menu in menus), *(list(map(_component, row)) for row in rows if row)]
    return [{"type": _ROW, "components": row} for row in filled]


def _menu(menu: Menu) -> dict[str, Any]:
    options = [{"label": label, "value": key, "default": key == menu.chosen} for key, label in menu.labels.items()]
    return {"type": ComponentType.string_select.value, "custom_id": menu.custom_id, "options": options}


def _component(button: Button) -> dict[str, Any]:
    custom_id, label, style, enabled = button
    return {"type": _BUTTON, "custom_id": custom_id, "label": label, "style": style.value, "disabled": not enabled}


class Press(NamedTuple):
    action: str
    game_id: int
    step: int
    detail: str
    values: Mapping[str, str] = {}
    """What was picked from a menu, or filled into a form, by each field's id."""

    @property
    def value(self) -> str:
        return next(iter(self.values.values()), "")


def button_id(action: str, *parts: int | str) -> str:
    return ":".join(("bowl", action, *map(str, parts)))


def yes_or_cancel(custom_id: str, label: str, words: Words) -> list[Button]:
    """Make the buttons that ask about something that cannot be undone."""
    return [Button(custom_id, label, ButtonStyle.danger), cancel(words)]


def cancel(words: Words) -> Button:
    return Button(button_id("never_mind", NO_GAME), words("button-cancel"))


def parse(custom_id: str) -> Press | None:
    found = _ID.fullmatch(custom_id)
    if not found or int(found[2]) >= 2**63:
        return None
    return Press(found[1], int(found[2]), int(found[3] or 0), found[4] or "")
