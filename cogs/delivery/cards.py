"""Private boards: a round's cards, and games for a busy channel. Each is shown only in answer to its player."""

import logging

from bot.rounds import daily
from bot.rules.modes import Mode
from bot.rules.table import Table
from bot.store import rounds
from bot.tables.hall import Hall, Place
from bot.ui import rounds as round_screens
from bot.ui.boards import board
from bot.ui.screen import Screen
from cogs.delivery.boards import Boards
from cogs.delivery.reply import Reply
from cogs.delivery.sending import FAILURES, cause_of

log = logging.getLogger(__name__)


class Cards:
    def __init__(self, hall: Hall, boards: Boards) -> None:
        self._hall = hall
        self._faces, self._traffic = boards.faces, boards.traffic

    async def post(self, reply: Reply, table: Table) -> None:
        await reply.whisper(await self.screen(table))

    async def answer(self, reply: Reply, table: Table) -> None:
        """Answers a click on it. If that fails, the next click redraws it."""
        try:
            while True:
                with self._traffic.sending(table) as flight:
                    await reply.update(await self.screen(table))
                    if not flight.has_overtaken(table):
                        return
                table = await self._hall.get(Place.of(table))
        except FAILURES as error:
            log.warning("A click in game %s could not be answered: %s", table.id, cause_of(error))

    async def screen(self, table: Table) -> Screen:
        if table.round_id is None or table.game is None:
            return board(table, self._faces)
        if not table.is_open and table.mode is Mode.DAILY:
            return round_screens.daily_card(await daily.news(self._hall, table), self._hall.now(), self._faces)
        spot = await rounds.spot(self._hall.database, table.round_id, table.game.total(0))
        if table.is_open:
            return board(table, self._faces, aside=round_screens.aside(table, spot))
        party = await rounds.by_id(self._hall.database, table.round_id)
        return round_screens.party_card(table, spot, party is None or party.is_settled, self._faces)
