"""Forms. Like a button, one holds no state: its answer is routed by its id."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from discord import SelectOption, ui

from bot.games import GAMES
from bot.locales import LANGUAGES, Words, words_for
from bot.model.calendar import COMMON_ZONES
from bot.model.table import MAX_SEATS, TURN_TIMES, Table
from bot.store.servers import ServerSettings
from bot.ui import names
from bot.ui.buttons import NO_GAME, button_id

AUTO = "auto"
"""In place of a language."""
_GUESTS_LENGTH = (MAX_SEATS - 1) * (names.MAX_LENGTH + 2)


def guests(table: Table, words: Words, offered: Sequence[str]) -> ui.Modal:
    field: ui.TextInput[Any] = ui.TextInput(
        custom_id="name", default=", ".join(offered) or None, max_length=_GUESTS_LENGTH
    )
    label: ui.Label[Any] = ui.Label(text=words("guest-name"), description=words("guest-explained"), component=field)
    return _form("guest_name", table.id, words("button-guest"), label)


def options(table: Table, words: Words) -> ui.Modal:
    kind, extra_throw, turn_time, _ = table.options
    games = {each: words(f"game-{each}") for each in GAMES}
    times = {str(seconds): words.duration(seconds) for seconds in TURN_TIMES}
    extra = {"0": words("form-no"), "1": words("form-yes")}
    return _form(
        "set_options",
        table.id,
        words("button-options"),
        _menu("kind", words("form-game"), games, kind),
        _menu("turn_time", words("form-turn-time"), times, str(turn_time)),
        _menu("extra_throw", words("form-extra-throw"), extra, f"{extra_throw:d}", words("form-extra-throw-is")),
    )


def settings(chosen: ServerSettings, words: Words) -> ui.Modal:
    languages = {code: words_for(code)("language-name") for code in LANGUAGES} | {AUTO: words("language-auto")}
    zones = {zone: zone for zone in (chosen.time_zone, *COMMON_ZONES)}
    return _form(
        "set_settings",
        NO_GAME,
        words("button-settings"),
        _menu("language", words("form-language"), languages, chosen.language or AUTO),
        _menu("time_zone", words("form-time-zone"), zones, chosen.time_zone, words("form-time-zone-is")),
    )


def _form(action: str, game_id: int, title: str, *fields: ui.Label[Any]) -> ui.Modal:
    # Phones keep the first answers that they saw in a form with the same id.
    form = ui.Modal(title=title, custom_id=button_id(action, game_id, secrets.randbelow(10**9)))
    for field in fields:
        form.add_item(field)
    form.stop()
    return form


def _menu(name: str, text: str, labels: Mapping[str, str], chosen: str, about: str | None = None) -> ui.Label[Any]:
    choices = [SelectOption(label=label, value=value, default=value == chosen) for value, label in labels.items()]
    return ui.Label(text=text, description=about, component=ui.Select(custom_id=name, options=choices, required=True))
