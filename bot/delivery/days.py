"""The day's board: what the keeper needs to know of it. Its ping is the crown, which waits for a later day's board."""

from bot.delivery.boards import Boards
from bot.delivery.kind import Snapshot
from bot.delivery.rounds import RoundKind, shown
from bot.discord_io.asker import may_view
from bot.discord_io.reply import Reply
from bot.model.modes import Mode
from bot.model.pings import TRIED_FOR, Ping
from bot.model.round import Round
from bot.model.table import Status, Table
from bot.rounds import daily
from bot.store import pings, rounds, unshown
from bot.tables.hall import Hall, Saved
from bot.ui.rounds import crown, day_board
from bot.ui.screen import Screen


class Days(RoundKind):
    name = "The board of day"
    modes = (Mode.DAILY,)
    copied_once_in = 5 * 60

    def __init__(self, hall: Hall, boards: Boards) -> None:
        super().__init__(hall, boards)
        hall.listen(self._on_news)

    def note_finish(self, reply: Reply, card: Table) -> None:
        """The board comes to a finisher who cannot see it. Call it straight after the change."""
        channel_id = self.keeper.channel_of(card.round_id or 0)
        if channel_id is not None and not may_view(reply.interaction, channel_id):
            self.keeper.move(card.round_id or 0, reply.where)

    async def look(self, key: int) -> Snapshot[Round]:
        await daily.settle_past(self._hall, [day := await self._round(key)])
        finishes = await unshown.of(self._database, key)
        latest = [day.where._replace(channel_id=channel_id or day.channel_id) for channel_id in finishes.values()][-1:]
        return Snapshot(
            day,
            day.where,
            day.board_id,
            is_live=not day.is_settled,
            anew_at=next(iter(latest), None) if self._hall.now() < day.ends_at + TRIED_FOR else None,
            may_repost=not day.is_settled,
            may_move=bool(finishes),
            unshown=tuple(finishes),
            ended_at=day.ends_at,
        )

    async def draw(self, snapshot: Snapshot[Round]) -> Screen:
        told = await daily.board(self._hall, snapshot.subject, await self._last_won(snapshot.subject))
        told = told._replace(
            finishers=shown(told.finishers, snapshot), last_finishers=shown(told.last_finishers, snapshot)
        )
        return day_board(told._replace(month_winners=[]) if snapshot.is_nameless else told, self._hall.now())

    async def words(self, snapshot: Snapshot[Round], ping: Ping) -> Screen | None:
        day, database = snapshot.subject, self._database
        winners = [entrant for entrant in await rounds.entrants(database, day.id) if entrant.won]
        here = [entrant for entrant in winners if entrant.channel_id == ping.channel_id]
        later = await rounds.latest_board(database, day.guild_id, after=day.day or 0)
        return None if not here else Screen() if later is None else crown(day, here, len(winners), later)

    async def after(self, snapshot: Snapshot[Round], is_shown: bool) -> None:
        won = await self._last_won(snapshot.subject) if snapshot.message_id else None
        if won is not None and await pings.of(self._database, won.id):
            self.keeper.check(won.id)

    async def _last_won(self, day: Round) -> Round | None:
        return await rounds.last_won(self._database, day.guild_id, day.day or 0)

    def _on_news(self, news: Saved | Round) -> None:
        if isinstance(news, Round):
            if news.mode is Mode.DAILY:  # What becomes of one day shows on the next one's board too.
                for key in {news.id, *self.keeper.keys_of(news.guild_id)}:
                    self.keeper.touch(key, is_urgent=not news.is_settled)  # A thousand servers can share a midnight.
            return
        before, card = news.before, news.after
        if card.mode is not Mode.DAILY or card.round_id is None or card.is_open or (before and not before.is_open):
            return
        if card.status is Status.FINISHED:
            self.keeper.note_act(card.round_id)
            self.keeper.touch(card.round_id)
        else:
            self.keeper.check(card.round_id)  # It may have been the last that kept its day from being settled.
