"""Private boards: a round's cards, and games for a busy channel. Each is shown only in answer to its player."""

from dataclasses import dataclass

from bot.discord_io.errors import FAILURES, Code, code_of
from bot.discord_io.reply import Reply
from bot.model.modes import Mode
from bot.model.results import BestGames
from bot.model.round import Round
from bot.model.table import Status, Table
from bot.rounds import daily
from bot.store import best_games, rounds
from bot.tables.hall import GameRef, Hall, Saved
from bot.ui import cards as card_screens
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
        self._known: dict[int, int | None] = {}
        """Each round's best total. Every click shows it, and only an ending or a removal changes it."""
        self._endings = 0
        hall.listen(self._on_news)

    async def post(self, reply: Reply, table: Table) -> None:
        if not await reply.send_private(await self.screen(table, reply.where.channel_id)) and reply.was_filtered:
            await reply.send_private(await self.screen(nameless(table), reply.where.channel_id))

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

    async def screen(self, table: Table, channel_id: int) -> Screen:
        database = self._hall.database
        if table.round_id is None or table.game is None:
            return board(table, self._faces)
        if table.is_open:
            return card_screens.open_card(table, await self._best_total(table.round_id), self._faces)
        if table.mode is Mode.DAILY:
            news = await daily.news(self._hall, table)
            return card_screens.daily_card(news, self._hall.now(), channel_id, self._faces)
        party = await rounds.by_id(database, table.round_id)
        entrants = await rounds.entrants(database, table.round_id)
        finishers = [entrant for entrant in entrants if entrant.status is Status.FINISHED]
        if all(entrant.card_id != table.id for entrant in finishers):
            return card_screens.uncounted_card(table, party)
        has_rival = sum(entrant.has_moved for entrant in entrants) > 1
        best = await best_games.at(database, table) if has_rival else BestGames()
        return card_screens.party_card(table, entrants, party is None or party.is_settled, best, self._faces)

    async def _update(self, reply: Reply, table: Table) -> None:
        try:
            await reply.update(await self.screen(table, reply.where.channel_id))
        except FAILURES as error:
            if code_of(error) != Code.FILTERED:
                raise
            await reply.update(await self.screen(nameless(table), reply.where.channel_id))

    async def _best_total(self, round_id: int) -> int | None:
        if round_id in self._known:
            return self._known[round_id]
        endings = self._endings
        finishers = await rounds.finishers(self._hall.database, round_id)
        found = finishers[0].total if finishers else None
        if self._endings == endings:  # Otherwise what was read may be old already.
            self._known[round_id] = found
        return found

    def _on_news(self, news: Saved | Round) -> None:
        if isinstance(news, Saved) and news.after.is_open:
            return
        round_id = news.id if isinstance(news, Round) else news.after.round_id
        if round_id is not None:
            self._known.pop(round_id, None)
            self._endings += 1
