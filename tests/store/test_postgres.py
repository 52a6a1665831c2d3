"""What stands between the bot and a hosted PostgreSQL: routers, poolers and TLS."""

import asyncio
import os
import shutil
import socket
import ssl
import subprocess
import tempfile
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from bot.model.where import Where
from bot.rounds.party import Parties
from bot.store import games, rounds, stats
from bot.store.db import postgres
from bot.store.db.database import open_database
from bot.store.db.driver import Unavailable
from bot.tables import seating
from tests.tables.venue import GUILD, PEOPLE, UNHINDERED, Venue

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ.get('PATH')}{os.pathsep}/usr/sbin")


class Router:
    """Relays to the server. It can forget its connections, lose an answer, and stand in for a server that has TLS."""

    def __init__(self, url):
        self.server, self.tls = urlsplit(url), None
        self.open, self.forgotten, self.resets, self.loses_answer_to = set(), set(), True, None

    async def __aenter__(self):
        self.listener = await asyncio.start_server(self._relay, "127.0.0.1")
        self.port = self.listener.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self.listener.close()
        for near in self.open:
            near.transport.abort()

    def url(self, host="127.0.0.1"):
        return self.server._replace(netloc=f"{self.server.netloc.rpartition('@')[0]}@{host}:{self.port}").geturl()

    async def _relay(self, from_near, near):
        from_far, far = await asyncio.open_connection(self.server.hostname, self.server.port)
        self.open.add(near)

        async def copy(source, sink):
            while data := await source.read(65536):
                if sink is near and self.loses_answer_to and self.loses_answer_to in data:
                    self.loses_answer_to = None
                    break
                if near not in self.forgotten:
                    sink.write(data)
                elif self.resets:
                    break
            near.transport.abort()
            far.transport.abort()

        with closing(far), suppress(OSError):
            if self.tls:
                await from_near.readexactly(8)
                near.write(b"S")
                plain = near.transport
                with suppress(AttributeError):  # If the client has hung up, asyncio leaves it with no transport.
                    await near.start_tls(self.tls)
                near._transport = near.transport or plain
            await asyncio.gather(copy(from_near, far), copy(from_far, near))


@pytest.mark.parametrize("resets", [True, False], ids=["with a reset", "in silence"])
async def test_connections_that_a_router_has_forgotten_are_replaced_before_anyone_is_refused(postgres_url, resets):
    async with Router(postgres_url) as router, open_database(router.url()) as database:
        venue = Venue(database)
        table = await venue.begin()
        await stats.record(database, GUILD, "bowling", 1)
        router.forgotten, router.resets = set(router.open), resets
        await asyncio.sleep(0 if resets else postgres._IDLE_SECONDS)
        async with asyncio.timeout(20):  # A statement that waited for its answer would take 30 s.
            assert (await venue.move(table)).step == 1
            assert (await stats.record(database, GUILD, "bowling", 1)).played == []


async def test_a_move_whose_answer_is_lost_is_made_once(postgres_url):
    async with Router(postgres_url) as router, open_database(router.url()) as database:
        venue = Venue(database)
        table = await venue.begin()
        router.loses_answer_to = b"UPDATE 1"
        moved = await venue.move(table)
        assert router.loses_answer_to is None
        assert moved.step == 1
        assert (await games.by_id(database, table.id)).log == moved.log


async def test_a_new_lobby_and_a_last_move_whose_commits_are_not_confirmed_are_announced(postgres_url):
    async with Router(postgres_url) as router, open_database(router.url()) as database:
        venue, heard = Venue(database), []
        venue.hall.listen(heard.append)
        router.loses_answer_to = b"COMMIT"
        lobby = await venue.lobby(PEOPLE[:1], kind="drop_dead")
        assert router.loses_answer_to is None
        assert [news.after for news in heard] == [lobby]
        table = await venue.apply(lobby, seating.begin, PEOPLE[0].user_id)
        router.loses_answer_to = b"COMMIT"
        last = await venue.move(table)
        assert router.loses_answer_to is None
        assert not last.is_open
        assert heard[-1].after == last == await games.by_id(database, table.id)


async def test_a_party_whose_start_and_end_are_not_confirmed_is_announced_with_its_winner(postgres_url):
    async with Router(postgres_url) as router, open_database(router.url()) as database:
        venue, heard = Venue(database), []
        venue.hall.listen(heard.append)
        parties = Parties(venue.hall)
        router.loses_answer_to = b"COMMIT"
        party = await parties.open(Where(GUILD, 9), 1, 10, False, "en", "Host")
        assert router.loses_answer_to is None
        assert heard == [party]
        for person in PEOPLE[:2]:
            await venue.move(await parties.enter(party.id, 9, person, "en"))
        router.loses_answer_to = b"COMMIT"
        await parties.end(party.id, UNHINDERED)
        assert router.loses_answer_to is None
        assert heard[-1] == party._replace(is_settled=True)
        assert any(line.won for line in await rounds.entrants(database, party.id))


@asynccontextmanager
async def pooled(postgres_url, more=""):
    """Gives the URL of a PgBouncer in front of this database."""
    if not PGBOUNCER:
        pytest.skip("PgBouncer is not installed")
    server = urlsplit(postgres_url)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    login = f"user={server.username}" + (f" password={server.password}" if server.password else "")
    with tempfile.TemporaryDirectory() as folder:
        (settings := Path(folder, "pgbouncer.ini")).write_text(
            f"[databases]\n* = host={server.hostname} port={server.port} {login}\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
            f"pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n{more}\n"
        )
        as_user = ["-u", "nobody"] if os.geteuid() == 0 else []  # It refuses to run as root.
        pooler = await asyncio.create_subprocess_exec(PGBOUNCER, *as_user, settings, stderr=subprocess.PIPE)
        try:
            while b"process up" not in (line := await pooler.stderr.readline()):
                assert line
            yield server._replace(netloc=f"bot@127.0.0.1:{port}").geturl()
        finally:
            pooler.terminate()
            await pooler.wait()


async def test_games_run_through_pgbouncer_in_transaction_mode_with_no_flag(postgres_url):
    async with pooled(postgres_url) as url, open_database(url) as database:
        venue = Venue(database)
        for _ in range(2):
            playing = [venue.play(channel=channel) for channel in range(4)]
            await asyncio.gather(*playing, stats.record(database, GUILD, "bowling", 1))
        assert (await stats.record(database, GUILD, "bowling", 1)).scores.games == 8


@pytest.mark.parametrize("more", ["", "ignore_startup_parameters = search_path"], ids=["refused", "dropped"])
async def test_behind_pgbouncer_a_schema_is_refused_by_name_until_the_role_has_it(postgres_url, more):
    async with open_database(f"{postgres_url}?schema=ours") as direct:
        await Venue(direct).play(kind="drop_dead")
        async with pooled(postgres_url, more) as url:
            with pytest.raises(Unavailable, match=r'schema= in DATABASE_URL.* SET search_path = "ours"'):
                async with open_database(f"{url}?schema=ours"):
                    pass
        name = urlsplit(postgres_url).path[1:]
        await direct.writer.fetch(f'ALTER ROLE CURRENT_USER IN DATABASE {name} SET search_path = "ours"')
        async with pooled(postgres_url, more) as url, open_database(f"{url}?schema=ours") as database:
            assert len(await database.reader.fetch("SELECT 1 FROM games")) == 1
        assert not await direct.reader.fetch("SELECT 1 FROM pg_tables WHERE schemaname = 'public'")


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    """A server's, for localhost, with nothing yet to trust it."""
    key, crt = tmp_path / "server.key", tmp_path / "server.crt"
    subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    made = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "2", "-keyout", key, "-out", crt]
    subprocess.run([*made, *subject], check=True, capture_output=True)
    monkeypatch.setenv("HOME", str(tmp_path))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(crt, key)
    return context, crt


async def connect(url):
    async with open_database(url) as database:
        return await database.reader.fetch("SELECT 1")


@pytest.mark.parametrize("options", ["sslmode=verify-full", "sslrootcert=system", "ssl=true&pool_timeout=10"])
async def test_the_server_is_checked_against_the_systems_roots(postgres_url, certificate, monkeypatch, options):
    async with Router(postgres_url) as router:
        router.tls, file = certificate
        with pytest.raises(Unavailable, match="add sslrootcert=FILE"):
            await connect(f"{router.url('localhost')}?{options}")
        assert await connect(f"{router.url('localhost')}?sslmode=verify-full&sslrootcert={file}")
        monkeypatch.setenv("SSL_CERT_FILE", str(file))  # Where OpenSSL looks for the system's.
        assert await connect(f"{router.url('localhost')}?{options}")
        with pytest.raises(Unavailable, match="certificate is for another name"):
            await connect(f"{router.url()}?{options}")


@pytest.mark.parametrize(
    ("ending", "cure"),
    [
        ("x", "Create that database"),
        ("?colour=blue", "Take that option out"),
        ("?sslmode=maybe", "Take that option out"),
        ("?sslmode=verify-full&sslrootcert=nothing.crt", "Check the files"),
    ],
)
async def test_each_cause_gets_its_own_cure(postgres_url, ending, cure):
    with pytest.raises(Unavailable, match=cure):
        await connect(postgres_url + ending)
