"""A person's download: all that is stored, as JSON, and a text file that is written from that and nothing else."""

import gzip
import json
from collections.abc import Iterator, Sequence
from typing import Any

from bot.locales import Words
from bot.model import calendar
from bot.model.modes import Mode
from bot.model.table import Status
from bot.ui import names
from bot.ui.records import outcome

_JSON, _TEXT = "terningbowling.json", "terningbowling.txt"
_MOST_BYTES = 8_000_000
"""Discord takes uploads of up to 10 MB."""


def as_json(record: dict[str, Any]) -> str:
    return json.dumps(record, ensure_ascii=False)


def as_text(game: dict[str, Any], zone: str, words: Words) -> Iterator[str]:
    """Give a game's line, and one for each of this person's guests."""
    if game.get("damaged"):
        yield words("closed-damaged")
        return
    date = words.full_date(calendar.day_at(game["moved_at"], zone))
    title = words("party-title") if game["mode"] == Mode.PARTY else words(f"game-{game['kind']}")
    yield f"{date} · {title} · {game['total']} · {_result(game, words)}"
    for guest in game["guests"]:
        yield f"    {words('download-guest', name=names.told_apart([guest['name']], words)[0], total=guest['total'])}"


def files(json_lines: Sequence[str], text_lines: Sequence[str], zone: str, words: Words) -> dict[str, bytes]:
    """Make both files. If they are too large together, the JSON is packed, and then the text. That can take seconds."""
    text = "\n".join([words("download-intro", zone=zone, file=_JSON), "", *text_lines, ""])
    made = {
        _TEXT: text.replace("\n", "\r\n").encode("utf-8-sig"),  # The mark makes phones and Notepad read æøå rightly.
        _JSON: "\n".join(["[", ",\n".join(json_lines), "]"]).encode(),
    }
    for name in (_JSON, _TEXT):
        if sum(map(len, made.values())) > _MOST_BYTES:
            made[f"{name}.gz"] = gzip.compress(made.pop(name))
    return made


def _result(game: dict[str, Any], words: Words) -> str:
    result = game["result"]
    if result is None:
        return (
            words("download-open") if game["status"] in (Status.LOBBY, Status.PLAYING) else words("download-uncounted")
        )
    if result["reset"]:
        return words("download-uncounted")
    if result["counts_as"] == Mode.PARTY:  # It is ranked when the party ends.
        return words("download-open")
    by_bot = game["round_id"] is not None and game["points_lost"] is None
    return outcome(result["counts_as"], result["ranked"], result["won"], words) + " 🤖" * by_bot
