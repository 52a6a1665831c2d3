"""A party's standings: what the keeper needs to know of them."""

from bot.delivery.boards import Boards
from bot.delivery.kind import Snapshot
from bot.delivery.rounds import RoundKind, shown
from bot.discord_io.reply import Reply
from bot.model.modes import Mode
from bot.model.pings import Ping
from bot.model.round import Round
from bot.store import rounds, unshown
from bot.tables.hall import Hall, Saved
from bot.ui.rounds import party_last_word, standings
from bot.ui.screen import Screen


class Standings(RoundKind):
    name = "The standings of party"
    modes = (Mode.PARTY,)
    moves_once_in = 5 * 60
    moves_unasked = True

    def __init__(self, hall: Hall, boards: Boards) -> None:
        super().__init__(hall, boards)
        hall.listen(self._on_news)

    async def post(self, reply: Reply, party: Round) -> None:
        """Answers with the standings as a new message, which takes over from any earlier one."""
        await self.keeper.post(reply, party.id)

    async def look(self, key: int) -> Snapshot[Round]:
        party = await self._round(key)
        return Snapshot(
            party,
            party.where,
            party.board_id,
            is_live=not party.is_settled,
            anew_at=None if party.is_stopped else party.where,
            may_repost=not party.is_stopped,
            may_move=not party.is_settled,
            unshown=tuple(await unshown.of(self._database, key)) if party.is_settled else (),
            ended_at=party.ends_at,
        )

    async def draw(self, snapshot: Snapshot[Round]) -> Screen:
        party = snapshot.subject._replace(host_name="") if snapshot.is_nameless else snapshot.subject
        return standings(party, shown(await rounds.entrants(self._database, party.id), snapshot))

    async def words(self, snapshot: Snapshot[Round], ping: Ping) -> Screen | None:
        entrants = await rounds.entrants(self._database, snapshot.subject.id)
        return party_last_word(snapshot.subject, entrants, is_linked=snapshot.message_id is not None)

    def _on_news(self, news: Saved | Round) -> None:
        if isinstance(news, Round):
            if news.mode is Mode.PARTY:
                self.keeper.touch(news.id)
        elif news.after.mode is Mode.PARTY and news.after.round_id is not None:
            if news.by is not None:
                self.keeper.note_act(news.after.round_id)
            self.keeper.touch(news.after.round_id)
