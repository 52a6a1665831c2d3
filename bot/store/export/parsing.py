"""Checks a line's JSON against the format, and says what is wrong in a host's words."""

import re

import msgspec
from msgspec import inspect

from bot.store.export.format import FORMAT, LINES, BadLine, Line, Player, Recorded

_PLAIN = {inspect.BoolType: "true or false", inspect.IntType: "a whole number", inspect.StrType: "text in quotes"}
_WHERE = re.compile(r"at `\$(?:\.players\[(?P<player>\d+)\](?P<result>\.result\b)?)?(?:\.(?P<field>\w+))?[^`]*`$")


def parse(value: object) -> Line:
    if not isinstance(value, dict):
        raise BadLine("it must be a JSON object")
    number = value.get("format")
    if type(number) is not int or number < 1:
        raise BadLine(f'"format" must be a whole number from 1 to {FORMAT}')
    if number > FORMAT:
        raise BadLine("it is from a newer release of Terningbowling; upgrade the bot first")
    shape = LINES.get(str(value.get("type")))
    if shape is None:
        raise BadLine(f'"type" must be one of {", ".join(LINES)}')
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise BadLine(_in_words(str(error), shape)) from None
    except UnicodeError:
        raise BadLine("it holds half of a character") from None


def _in_words(error: str, line: type[Line]) -> str:
    """Reword one of msgspec's errors, such as "Expected `bool`, got `str` - at `$.players[0].winner`"."""
    found = _WHERE.search(error)
    at = found.groupdict() if found else {}
    struct: type[msgspec.Struct] = line
    whose = ""
    if at.get("player"):
        struct = Recorded if at["result"] else Player
        whose = f"player {int(at['player']) + 1}'s " + ("result's " if at["result"] else "")
    if missing := re.match(r"Object missing required field `(\w+)`", error):
        return f'{whose}"{missing[1]}" is missing; it must be {_wanted(struct, missing[1])}'
    if at.get("field"):
        return f'{whose}"{at["field"]}" must be {_wanted(struct, at["field"])}'
    return f"{whose}text must be a JSON object"


def _wanted(struct: type[msgspec.Struct], name: str) -> str:
    annotation = next(field.type for field in msgspec.structs.fields(struct) if field.encode_name == name)
    wanted = inspect.type_info(annotation)
    if isinstance(wanted, inspect.UnionType):  # With None, which comes last.
        wanted = wanted.types[0]
    if isinstance(wanted, inspect.Metadata):
        return str((wanted.extra_json_schema or {})["description"])
    if isinstance(wanted, inspect.EnumType):
        return f"one of {', '.join(each.value for each in wanted.cls)}"
    return _PLAIN[type(wanted)]
