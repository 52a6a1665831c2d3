"""Private boards: a round's cards, and games for a busy channel. Each is shown only in answer to its player."""

from dataclasses import dataclass

from bot.discord_io.errors import FAILURES, Code, code_of
from bot.discord_io.reply import Reply
from bot.model.modes import Mode
from bot.model.round import Round
from bot.model.table import Table
from bot.rounds import daily
from bot.store import rounds
from bot.tables.hall import GameRef, Hall, Saved
from bot.ui import rounds as round_screens
from bot.ui.boards import board, nameless
from bot.ui.faces import Faces
from bot.ui.screen import Screen


@dataclass
class _Flight:
    """One game's answers that are on their way to Discord, and the newest revision that any of them shows."""

    answers: int = 0
    newest: int = 0


class Cards:
    def __init__(self, hall: Hall, faces: Faces) -> None:
        self._hall = hall
        self._faces = faces
        self._flights: dict[int, _Flight] = {}
        self._best: dict[int, int | None] = {}
        """Each round's best finished total. Every click shows it, and only an ending or a removal changes it."""
        self._endings = 0
        hall.listen(self._on_news)

    async def post(self, reply: Reply, table: Table) -> None:
        if not await reply.send_private(await self.screen(table)) and reply.was_filtered:
            await reply.send_private(await self.screen(nameless(table)))

    async def answer(self, reply: Reply, table: Table) -> None:
        """Answer a click on a private board. If that fails, the next click redraws it."""
        flight = self._flights.setdefault(table.id, _Flight())
        flight.answers += 1
        try:
            while True:
                flight.newest = max(flight.newest, table.revision)
                await self._update(reply, table)
                if flight.newest <= table.revision:
                    return
                table = await self._hall.get(GameRef.of(table))  # This answer may have landed on top of a newer one.
        except FAILURES as error:
            await reply.explain(error)
        finally:
            flight.answers -= 1
            if not flight.answers:
                del self._flights[table.id]

    async def screen(self, table: Table) -> Screen:
        database = self._hall.database
        if table.round_id is None or table.game is None:
            return board(table, self._faces)
        if table.is_open:
            return board(table, self._faces, aside=round_screens.to_beat(table, await self._best_in(table.round_id)))
        if table.mode is Mode.DAILY:
            return round_screens.daily_card(await daily.news(self._hall, table), self._hall.now(), self._faces)
        party = await rounds.by_id(database, table.round_id)
        finishers = await rounds.finishers(database, table.round_id)
        if all(entrant.card_id != table.id for entrant in finishers):
            return round_screens.uncounted_card(table, party)
        return round_screens.party_card(table, finishers, party is None or party.is_settled, self._faces)

    async def _update(self, reply: Reply, table: Table) -> None:
        try:
            await reply.update(await self.screen(table))
        except FAILURES as error:
            if code_of(error) != Code.FILTERED:
                raise
            await reply.update(await self.screen(nameless(table)))

    async def _best_in(self, round_id: int) -> int | None:
        if round_id in self._best:
            return self._best[round_id]
        endings = self._endings
        finishers = await rounds.finishers(self._hall.database, round_id)
        best = finishers[0].total if finishers else None
        if self._endings == endings:  # Otherwise what was read may be old already.
            self._best[round_id] = best
        return best

    def _on_news(self, news: Saved | Round) -> None:
        if isinstance(news, Saved) and news.after.is_open:
            return
        round_id = news.id if isinstance(news, Round) else news.after.round_id
        if round_id is not None:
            self._best.pop(round_id, None)
            self._endings += 1
