"""Turns a PostgreSQL URL, as hosting services and other drivers write it, into what asyncpg takes."""

import os
import ssl
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

# asyncpg would pass these on as server settings, which the server refuses.
_FOREIGN_OPTIONS = {
    *("channel_binding", "connect_timeout", "gssencmode", "tcp_user_timeout", "load_balance_hosts"),
    *("keepalives", "keepalives_count", "keepalives_idle", "keepalives_interval", "sslsni", "uselibpqcompat"),
    *("connection_limit", "pool_timeout", "socket_timeout", "schema", "sslaccept", "pgbouncer"),
    *("pool_size", "pool_mode", "statement_cache_size", "prepared_statement_cache_size", "supa", "workaround"),
}
_SSL_AS_SSLMODE = {"true": "verify-full", "1": "verify-full", "false": "disable", "0": "disable"}


def for_asyncpg(url: str) -> tuple[str, ssl.SSLContext | None]:
    """Give the URL, and a context if the server is checked against the system's roots, which asyncpg omits."""
    address, _, query = url.partition("?")
    options = {name: value for name, value in parse_qsl(query) if name not in _FOREIGN_OPTIONS}
    if asked := options.pop("ssl", "").lower():
        options.setdefault("sslmode", _SSL_AS_SSLMODE.get(asked, asked))
    context = None
    if _uses_system_roots(options):
        context = ssl.create_default_context()
        context.check_hostname = options.get("sslmode") != "verify-ca"
        if "sslcert" in options:
            context.load_cert_chain(options["sslcert"], options.get("sslkey"), options.get("sslpassword"))
    return f"{address}?{urlencode(options)}", context


def schema_in(url: str) -> str | None:
    """Quote the schema that a URL names, unless it is the usual one."""
    name = dict(parse_qsl(url.partition("?")[2])).get("schema", "public")
    return None if name == "public" else '"{}"'.format(name.replace('"', '""'))


def _uses_system_roots(options: dict[str, str]) -> bool:
    roots = options.get("sslrootcert") or os.environ.get("PGSSLROOTCERT")
    if roots or options.get("sslmode") not in ("verify-ca", "verify-full"):
        return roots == "system"
    return not Path(os.path.expanduser("~/.postgresql/root.crt")).exists()  # noqa: PTH111 (Path's can raise)
