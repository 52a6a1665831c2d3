"""Everyone at once: `/bowl party` and `/bowl daily`, and their buttons."""

import discord
from discord import app_commands

from bot.discord_io import permissions
from bot.discord_io.asker import may_write, moderates
from bot.discord_io.reply import Reply
from bot.model.refusal import Reason, Refusal
from bot.model.round import PARTY_MINUTES
from bot.rounds import cards, daily
from bot.store import rounds
from bot.ui.buttons import NO_GAME, Press
from bot.ui.day import shared
from bot.ui.party import confirm_end, party_is_on
from bot.ui.screen import Screen
from cogs.base import Cog, button, duration_choice, text


class Together(Cog):
    @app_commands.command(description=text("command-party"))
    @app_commands.describe(minutes=text("option-minutes"))
    @app_commands.choices(minutes=[duration_choice(minutes * 60, minutes) for minutes in PARTY_MINUTES])
    async def party(self, interaction: discord.Interaction, minutes: int = 0) -> None:
        async with self.reply(interaction, public=True) as reply:
            await self._open_party(reply, minutes)

    @app_commands.command(description=text("command-daily"))
    async def daily(self, interaction: discord.Interaction) -> None:
        async with self.reply(interaction) as reply:
            await self._play_daily(reply)

    @button("party")
    async def _another_party(self, reply: Reply, press: Press) -> None:
        await self._open_party(reply, press.step)

    async def _open_party(self, reply: Reply, minutes: int) -> None:
        minutes = minutes if minutes in PARTY_MINUTES else 0
        language = reply.shared_words.language
        party = await self.parties.open(
            reply.where, reply.user_id, minutes, reply.settings.extra_throw, language, reply.person.name
        )
        if minutes not in (0, party.minutes):
            await reply.send_private(party_is_on(party, reply.words))
            return
        await self.keeper.post(reply, party.id)
        if not reply.was_hidden:
            await permissions.tell_of_missing(reply)
            if (card := await cards.card_of(self.hall, party, reply.user_id)) and card.is_open:
                await self.cards.post(reply, card)
        elif party.board_id is None and party.host_id == reply.user_id:
            await self.parties.call_off(party.id)
            await reply.republish(permissions.why_hidden(reply.interaction, reply.words))

    @button("enter")
    async def _enter(self, reply: Reply, press: Press) -> None:
        party = await self.parties.get(press.game_id, reply.where.channel_id)
        if party.is_settled:  # Its standings could not be reached to say so.
            await self.keeper.redraw(reply, party.id)
            return
        self.keeper.note_press(party.id, reply)
        await self.cards.post(
            reply, await self.parties.enter(party.id, party.channel_id, reply.person, reply.words.language)
        )

    @button("end")
    async def _end(self, reply: Reply, press: Press) -> None:
        party = await self.parties.get(press.game_id, reply.where.channel_id)
        is_sure = press.detail == "sure"
        is_moderator = moderates(reply.interaction)
        bowling = 0 if party.is_settled else await self.parties.ask_to_end(party, reply.user_id, is_moderator, is_sure)
        if bowling:
            entrants = await rounds.entrants(self.database, party.id)
            await reply.send_private(confirm_end(party, bowling, reply.words, entrants))
        elif is_sure:
            await reply.update(Screen(reply.words("party-ended")))
        else:
            await self.keeper.redraw(reply, party.id)

    @button("result")
    async def _result(self, reply: Reply, press: Press) -> None:
        party = await self.parties.get(press.game_id, reply.where.channel_id)
        self.keeper.note_press(party.id, reply)
        if (card := await cards.card_of(self.hall, party, reply.user_id)) is None:
            raise Refusal(Reason.NO_CARD)
        await self.cards.post(reply, card)

    @button("daily")
    async def _from_days_board(self, reply: Reply, press: Press) -> None:
        if press.game_id != NO_GAME:
            self.keeper.note_press(press.game_id, reply)
        await self._play_daily(reply)

    async def _play_daily(self, reply: Reply) -> None:
        words = reply.words
        shared_words = reply.shared_words
        card = await daily.card_for(
            self.hall, reply.where, reply.settings, reply.person, words.language, shared_words.language
        )
        await self.cards.post(reply, card)

    @button("share")
    async def _share(self, reply: Reply, press: Press) -> None:
        if not may_write(reply.interaction):
            raise Refusal(Reason.MAY_NOT_SHARE)
        card = await self.hall.apply(reply.ref, daily.share, reply.guild_id)
        await self.cards.answer(reply, card)  # Only the first answer can take the button off it.
        news = await daily.news(self.hall, card)
        if self.hall.now() < news.day.ends_at:
            await self.keeper.post(reply, news.day.id)
        else:
            await reply.publish(shared(news, reply.shared_words))
