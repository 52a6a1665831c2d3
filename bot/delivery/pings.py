"""Makes a channel match the pings that are stored for it: sends what is owed, and deletes what is no longer true.

Every try of one ping has the same nonce, so Discord drops a repeat, and the gateway's news of it says which it is.
A follow-up can have none. It is noted as sent beforehand, and is owed again only if it was plainly not taken.
"""

import zlib
from collections.abc import Callable
from dataclasses import replace

from bot.delivery.kind import Copy, Kind, S, Snapshot
from bot.discord_io.errors import FAILURES, is_temporary, was_not_taken
from bot.discord_io.route import Route
from bot.model.pings import UNKNOWN, Ping, read_nonce
from bot.model.where import Where
from bot.store import pings
from bot.store.db.database import Database
from bot.ui.screen import Screen

Heard = dict[str, Copy | None]
"""By nonce, what has been learnt of pings and may not be stored yet. None: it has not been sent."""


class Pinger:
    def __init__(self, database: Database, now: Callable[[], float], route: Callable[[Where], Route]) -> None:
        self._database, self._now, self._route = database, now, route

    async def stored(self, key: int, heard: Heard) -> list[Ping]:
        """A subject's pings, once the store knows all that has been heard."""
        found = await pings.of(self._database, key)
        while heard:
            nonce, copy = next(iter(heard.items()))
            ping = next((each for each in found if each.nonce == nonce), None)
            if ping is not None and not ping.message_id:
                await self._note(ping, copy and copy.message_id)
            elif copy and not read_nonce(nonce)[1] and copy.message_id != (ping and ping.message_id):
                await pings.add(self._database, [Ping.stale_copy(key, *copy, self._now())])  # It is over, or a repeat.
            else:
                del heard[nonce]
                continue
            if heard[nonce] == copy:
                del heard[nonce]
            found = await pings.of(self._database, key)
        return found

    async def match(
        self, kind: Kind[S], snapshot: Snapshot[S], ping: Ping, heard: Heard, is_shown: bool, may_send: bool
    ) -> bool:
        """Says whether there is nothing more to wait for."""
        route = self._route(snapshot.where._replace(channel_id=ping.channel_id))
        is_done = ping.over_at is not None or (ping.stays and ping.message_id is not None)
        screen = (
            None if is_done else await kind.words(snapshot if is_shown else replace(snapshot, message_id=None), ping)
        )
        if screen is None or (ping.message_id is None and self._now() >= ping.expires_at):
            # A board's old copy is noted before the new one is stored, and that may have failed.
            if ping.message_id and ping.message_id != snapshot.message_id:
                await route.delete(ping.message_id)
            await pings.remove(self._database, ping)
            return True
        said = zlib.crc32(screen.content.encode())
        if ping.message_id is None:
            if not (may_send and screen.content):
                return False
            if ping.said is None and not ping.stays:  # If Discord takes this try, a repeat gets this one's text back.
                await pings.note(self._database, ping := ping._replace(said=said))
            ping = await self._send(route, ping, screen, heard)
        if ping.message_id and not ping.stays and ping.said != said and is_shown:
            try:
                await route.edit(ping.message_id, screen)
            except FAILURES as error:
                if is_temporary(error):
                    raise
            await pings.note(self._database, ping._replace(said=said))
        return True

    async def give_up(self, ping: Ping) -> None:
        """One that is up and true is kept, so that it can be deleted in its time."""
        if ping.message_id is None or ping.over_at is not None:
            await pings.remove(self._database, ping)

    async def _send(self, route: Route, ping: Ping, screen: Screen, heard: Heard) -> Ping:
        nonce, is_marked = ping.nonce, False

        async def mark() -> None:
            nonlocal is_marked
            heard.setdefault(nonce, None)  # Until it may have been taken.
            await self._note(ping, UNKNOWN)
            is_marked = True

        try:
            copy = heard[nonce] = Copy(ping.channel_id, await route.send(screen, nonce=nonce, before_follow_up=mark))
        except FAILURES as error:
            if is_marked and was_not_taken(error):
                await self._note(ping, None)
            if nonce in heard and heard[nonce] is None:
                del heard[nonce]
            raise
        await self._note(ping, copy.message_id)
        if heard[nonce] == copy:
            del heard[nonce]
        return ping._replace(message_id=copy.message_id)

    async def _note(self, ping: Ping, message_id: int | None) -> None:
        write = pings.remove if ping.stays and message_id else pings.note
        await write(self._database, ping._replace(message_id=message_id))
