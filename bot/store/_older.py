"""Reads a database that an older release may still be using, without migrating it."""

from typing import Any

from bot.store.db.driver import Connection


async def columns(connection: Connection, table: str, row_type: Any) -> str | None:
    """What to select for a row type, or None if there is no such table. A later column is its field's default."""
    present = await connection.column_names(table)
    if not present:
        return None
    return ", ".join(name if name in present else _literal(row_type._field_defaults[name]) for name in row_type._fields)


def _literal(default: str | int | None) -> str:
    if default is None:
        return "NULL"
    return f"'{default}'" if isinstance(default, str) else f"{default:d}"
