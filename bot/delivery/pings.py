"""Makes a channel match the pings that are stored for it: sends what is owed, and deletes what is no longer true.

Every try of one ping has the same nonce, so Discord drops a repeat, and the gateway's news of it says which it is.
A follow-up can have none. It is noted as sent beforehand, and is owed again only if it was plainly not taken.
"""

import zlib
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.delivery.display import MessageRef, Snapshot
from bot.discord_io.errors import FAILURES, is_temporary, was_not_taken
from bot.discord_io.route import Route, Routes
from bot.model.pings import UNKNOWN, Ping, read_nonce
from bot.store import outbox
from bot.store.db.database import Database
from bot.ui.screen import Screen

Heard = dict[str, MessageRef | None]
"""By nonce, what has been learnt of pings and may not be stored yet. None: it has not been sent."""


class Pinger:
    def __init__(self, database: Database, now: Callable[[], float], routes: Routes) -> None:
        self._database = database
        self._now = now
        self._routes = routes

    async def stored(self, key: int, heard: Heard) -> list[Ping]:
        """List a subject's pings, once the store knows all that has been heard."""
        found = await outbox.pings(self._database, key)
        while heard:
            nonce, copy = next(iter(heard.items()))
            ping = next((each for each in found if each.nonce == nonce), None)
            _, stays = read_nonce(nonce)
            is_stored = ping is not None and copy is not None and copy.message_id == ping.message_id
            is_over_or_a_repeat = not stays and not is_stored
            if ping is not None and not ping.message_id:
                await self._note(ping, copy and copy.message_id)
            elif copy and is_over_or_a_repeat:
                await outbox.add(self._database, [Ping.stale_copy(key, *copy, self._now())])
            else:
                del heard[nonce]
                continue
            if heard[nonce] == copy:
                del heard[nonce]
            found = await outbox.pings(self._database, key)
        return found

    async def match(self, snapshot: Snapshot[Any], ping: Ping, heard: Heard, is_shown: bool, may_send: bool) -> bool:
        """Send, reword or delete one ping, and say whether there is nothing more to wait for."""
        route = self._routes.to(snapshot.where._replace(channel_id=ping.channel_id))
        screen = None
        if ping.over_at is None and not (ping.stays and ping.message_id is not None):
            screen = await snapshot.display.words(snapshot if is_shown else replace(snapshot, message_id=None), ping)
        if screen is None or (ping.is_owed and self._now() >= ping.expires_at):
            await self._withdraw(route, ping, snapshot.message_id)
            return True
        said = zlib.crc32(screen.content.encode())
        if ping.is_owed:
            if not (may_send and screen.content):
                return False
            if ping.said is None and not ping.stays:  # If Discord takes this try, a repeat gets this one's text back.
                ping = ping._replace(said=said)
                await outbox.note(self._database, ping)
            ping = await self._send(route, ping, screen, heard)
        if ping.message_id and not ping.stays and ping.said != said and is_shown:
            try:
                await route.edit(ping.message_id, screen)
            except FAILURES as error:
                if is_temporary(error):
                    raise
            await outbox.note(self._database, ping._replace(said=said))
        return True

    async def give_up(self, ping: Ping) -> None:
        """Forget a ping, unless it is up and true: that one has to be deleted in its time."""
        if ping.message_id is None or ping.over_at is not None:
            await outbox.remove(self._database, ping)

    async def _withdraw(self, route: Route, ping: Ping, board_id: int | None) -> None:
        message_id = ping.message_id
        if message_id is None and ping.said is not None and self._now() < ping.expires_at:
            message_id = await route.find(ping.nonce)  # It has been tried, and Discord may have taken it.
        # A board's old copy is noted before the new one is stored, and that may have failed.
        if message_id and message_id != board_id:
            await route.delete(message_id)
        await outbox.remove(self._database, ping)

    async def _send(self, route: Route, ping: Ping, screen: Screen, heard: Heard) -> Ping:
        nonce = ping.nonce
        is_marked = False

        async def mark() -> None:
            nonlocal is_marked
            heard.setdefault(nonce, None)  # Until it may have been taken.
            await self._note(ping, UNKNOWN)
            is_marked = True

        try:
            copy = MessageRef(ping.channel_id, await route.send(screen, nonce=nonce, before_follow_up=mark))
        except FAILURES as error:
            if is_marked and was_not_taken(error):
                await self._note(ping, None)
            if nonce in heard and heard[nonce] is None:
                del heard[nonce]
            raise
        heard[nonce] = copy
        await self._note(ping, copy.message_id)
        if heard[nonce] == copy:
            del heard[nonce]
        return ping._replace(message_id=copy.message_id)

    async def _note(self, ping: Ping, message_id: int | None) -> None:
        write = outbox.note_told if ping.stays and message_id else outbox.note
        await write(self._database, ping._replace(message_id=message_id))
