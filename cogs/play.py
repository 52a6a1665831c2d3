"""A game under way: its buttons, and `/bowl board`, `away`, `leave`, `kick` and `stop`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord
from discord import app_commands

from bot.discord_io.asker import moderates
from bot.discord_io.reply import Reply
from bot.games.game import Move
from bot.model.modes import Mode
from bot.model.refusal import Reason, Refusal
from bot.model.round import Round
from bot.model.table import Table
from bot.model.where import Home
from bot.rounds import at_hand
from bot.rounds.at_hand import AtHand
from bot.store import rounds
from bot.tables import clock, moderating, seating, turns
from bot.tables.hall import BeforeAndAfter, GameRef
from bot.ui import names, notices
from bot.ui.boards import full_sheet
from bot.ui.buttons import Press
from bot.ui.screen import Screen
from cogs.base import Cog, button, text


class Play(Cog):
    @app_commands.command(description=text("command-board"))
    async def board(self, interaction: discord.Interaction) -> None:
        async with self.reply(interaction, public=True) as reply:
            here = await at_hand.look(self.hall, reply.where, reply.user_id)
            if here.party:
                await self.keeper.post(reply, here.party.id)
            if here.table:
                await self.keeper.post(reply, here.table.id)
            for own in here.own:
                await self.cards.post(reply, own)
            shown = {game.id for game in (*here.shared, *here.own)}
            tables = [each for each in await self._tables_of(reply) if each.id not in shown]
            if tables or not shown:
                day = await rounds.latest_board(self.database, reply.guild_id)
                today = day if day and self.hall.now() < day.ends_at else None
                await reply.send_private(notices.own_tables(tables, reply.user_id, today, reply.words))

    @app_commands.command(description=text("command-away"))
    async def away(self, interaction: discord.Interaction) -> None:
        async with self.reply(interaction) as reply, self._pointing_elsewhere(reply):
            here = await self._at_hand(reply)
            if here.own and not (here.table and here.table.seat_of(reply.user_id) in here.table.people):
                raise Refusal(Reason.PARTY_WAITS if here.party_card else Reason.CARD_WAITS)
            if here.table is None:
                raise Refusal(Reason.NO_CARD)
            table = await self.hall.apply(_ref(reply, here.table), turns.go_away, reply.user_id)
            await reply.send_private(notices.away(table, reply.user_id, reply.words))

    @app_commands.command(description=text("command-leave"))
    async def leave(self, interaction: discord.Interaction) -> None:
        async with self.reply(interaction) as reply, self._pointing_elsewhere(reply):
            here = await self._at_hand(reply)
            allowed = here.to_leave(reply.user_id, self.hall.now())
            table = here.table if here.table in allowed else None
            is_a_loss = table is not None and seating.may_lose_by_leaving(table, self.hall.now(), reply.user_id)
            has_guests = table is not None and seating.has_guests_in_play(table, reply.user_id)
            costs = notices.cost_of_leaving(is_a_loss, has_guests, reply.words)
            if len(here.games) > 1:
                await reply.send_private(notices.which_to_leave(allowed, costs, reply.words))
            elif table and costs:
                await reply.send_private(notices.confirm_leaving(table, costs, reply.words))
            else:
                await reply.send_private(await self._leave(reply, allowed[0]))

    @app_commands.command(description=text("command-kick"))
    @app_commands.describe(player=text("option-kick"))
    async def kick(self, interaction: discord.Interaction, player: discord.User) -> None:
        async with self.reply(interaction) as reply, self._offering_to_cover(reply):
            is_moderator = moderates(interaction)
            done = []
            refusals = []
            for game in await at_hand.to_kick_from(self.hall, reply.where, reply.user_id, player.id):
                try:
                    if isinstance(game, Round):
                        await self.parties.kick(game.id, is_moderator, player.id)
                    else:
                        await moderating.kick(self.hall, _ref(reply, game), reply.user_id, is_moderator, player.id)
                    done.append(notices.which(game, reply.words))
                except Refusal as refused:
                    refusals.append(refused)
            if not done:
                raise refusals[0] if refusals else Refusal(Reason.NOBODY_TO_KICK)
            name = names.alone(player.display_name, reply.words)
            await reply.send_private(Screen(reply.words("done-kicked", name=name, game=reply.words.listing(done))))

    @app_commands.command(description=text("command-stop"))
    async def stop(self, interaction: discord.Interaction) -> None:
        async with self.reply(interaction) as reply, self._offering_to_cover(reply):
            here = await self._at_hand(reply)
            allowed = here.to_stop(reply.user_id, moderates(interaction), self.hall.now())
            if len(here.games) > 1:
                await reply.send_private(notices.which_to_stop(allowed, reply.words))
            else:
                await reply.send_private(await self._stop(reply, allowed[0]))

    @button(*(move for move in Move if move is not Move.FORFEIT), is_quick=True)
    async def _move(self, reply: Reply, press: Press) -> None:
        def move(table: Table, now: float) -> Table:
            is_unknown_copy = self.boards.is_unknown_copy(reply, table)
            return table if is_unknown_copy else turns.move(table, now, reply.user_id, press.step, Move(press.action))

        async with self._offering_to_cover(reply):
            await self._show_return(reply, await self.hall.change(reply.ref, move))

    @asynccontextmanager
    async def _offering_to_cover(self, reply: Reply) -> AsyncIterator[None]:
        """Show someone who is refused, and is waiting for a silent player, the way past them."""
        try:
            yield
        except Refusal as refused:
            table = refused.table
            if table is None or not clock.waits_for_another(table, reply.user_id):
                raise
            await reply.load_settings()
            permit = await self.hall.gate.permit(table)
            await reply.send_private(self.with_offer_to_cover(reply, table, permit, reply.refusal(refused)))

    @asynccontextmanager
    async def _pointing_elsewhere(self, reply: Reply) -> AsyncIterator[None]:
        """Show someone who has no table here to step away from the ones that they have elsewhere."""
        try:
            yield
        except Refusal as refused:
            if refused.reason not in (Reason.NO_GAME, Reason.CARD_WAITS, Reason.PARTY_WAITS):
                raise
            tables = [table for table in await self._tables_of(reply) if table.mode is Mode.TABLE]
            if not tables:
                raise
            await reply.send_private(notices.tables_elsewhere(tables, reply.user_id, reply.words))

    @button("hint", is_quick=True)
    async def _hint(self, reply: Reply, press: Press) -> None:
        await self.show(reply, await self.hall.apply(reply.ref, turns.take_hint, reply.user_id, press.step))

    @button("back", is_quick=True)
    async def _back(self, reply: Reply, press: Press) -> None:
        await self._show_return(reply, await self.hall.change(reply.ref, turns.come_back, reply.user_id))

    async def _show_return(self, reply: Reply, change: BeforeAndAfter) -> None:
        """Answer a press with the board. Someone whom it brings back too late for the game to count is told why."""
        before, after = change
        await self.show(reply, after)
        seat = after.seat_of(reply.user_id)
        if before.seats != after.seats and seat in after.no_shows:
            await reply.load_settings()
            await reply.send_private(Screen(reply.words("show-up-missed")))

    @button("sheet")
    async def _sheet(self, reply: Reply, press: Press) -> None:
        table = await self.hall.get(reply.ref)
        if table.game is None:
            raise Refusal(Reason.UNKNOWN_BUTTON)
        await reply.send_private(full_sheet(table, reply.words, self.faces))

    @button("cover")
    async def _cover(self, reply: Reply, press: Press) -> None:
        permit = await self.hall.gate.permit(await self.hall.get(reply.ref))
        table = await self.hall.apply(reply.ref, clock.cover, reply.user_id, press.step, permit)
        await reply.update(Screen(reply.words("done-covered", board=notices.pointer(table, reply.words))))

    @button("resume")
    async def _resume(self, reply: Reply, press: Press) -> None:
        table = await self.hall.get(reply.ref)
        if not table.mode.is_private:
            raise Refusal(Reason.UNKNOWN_BUTTON)
        await self.cards.answer(reply, table)

    @button("quit", "stop")
    async def _chosen(self, reply: Reply, press: Press) -> None:
        """Leave or stop the game that has been picked from several."""
        game = next((game for game in (await self._at_hand(reply)).games if game.id == press.game_id), None)
        if game is None:
            raise Refusal(Reason.GAME_OVER)
        await reply.update(await (self._leave if press.action == "quit" else self._stop)(reply, game))

    async def _leave(self, reply: Reply, game: Table | Round) -> Screen:
        if isinstance(game, Round):
            left = await self.parties.leave(game, reply.user_id)
        else:
            left = await self.hall.apply(_ref(reply, game), seating.leave, reply.user_id)
        return notices.left(game, left, seating.has_lost_by_leaving(left, reply.user_id), reply.words)

    async def _stop(self, reply: Reply, game: Table | Round) -> Screen:
        is_moderator = moderates(reply.interaction)
        if not isinstance(game, Round):
            await moderating.stop(self.hall, _ref(reply, game), reply.user_id, is_moderator)
        elif not is_moderator:
            raise Refusal(Reason.MAY_NOT_STOP_PARTY)
        elif not (await self.parties.call_off(game.id)).is_stopped:
            raise Refusal(Reason.PARTY_OVER)
        return Screen(reply.words("done-stopped", game=notices.which(game, reply.words)))

    async def _tables_of(self, reply: Reply) -> list[Table]:
        """List the asker's open games. No event tells of an archived thread that goes with its channel, so ask."""
        tables = await at_hand.tables_of(self.hall, reply.user_id)
        for index, table in enumerate(tables[: notices.MOST_TABLES]):
            is_known = reply.interaction.client.get_channel(table.channel_id) is not None
            if table.home is Home.SERVER and not is_known and self.hall.shards.holds(table.guild_id):
                tables[index] = await self.hall.ask_the_gate(table)
        return [table for table in tables if table.is_open]

    async def _at_hand(self, reply: Reply) -> AtHand:
        return await at_hand.find(self.hall, reply.where, reply.user_id)


def _ref(reply: Reply, game: Table | Round) -> GameRef:
    return reply.ref._replace(game_id=game.id)
