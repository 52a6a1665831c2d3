"""Everyone at once: `/bowl party` and `/bowl daily`, and their buttons."""

from collections.abc import Mapping

import discord
from discord import app_commands

from bot.rounds import daily
from bot.rules.modes import Mode
from bot.rules.refusal import Reason, Refusal
from bot.rules.round import PARTY_MINUTES, USUAL_MINUTES
from bot.rules.table import Status
from bot.ui import rounds
from bot.ui.buttons import Press
from bot.ui.screen import Screen
from cogs.base import ButtonHandler, Cog, duration_choice, text
from cogs.delivery import permissions
from cogs.delivery.asker import moderates
from cogs.delivery.reply import Reply


class Together(Cog):
    @app_commands.command(description=text("command-party"))
    @app_commands.describe(minutes=text("option-minutes"))
    @app_commands.choices(minutes=[duration_choice(minutes * 60, minutes) for minutes in PARTY_MINUTES])
    async def party(self, interaction: discord.Interaction, minutes: int = USUAL_MINUTES) -> None:
        async with self.reply(interaction, public=True) as reply:
            await self._open_party(reply, minutes)

    @app_commands.command(description=text("command-daily"))
    async def daily(self, interaction: discord.Interaction) -> None:
        async with self.reply(interaction) as reply:
            await self._play_daily(reply)

    def buttons(self) -> Mapping[str, ButtonHandler]:
        return {
            "party": lambda reply, press: self._open_party(reply, press.step),
            "enter": self._enter,
            "end": self._end,
            "daily": lambda reply, _: self._play_daily(reply),
            "share": self._share,
        }

    async def _open_party(self, reply: Reply, minutes: int) -> None:
        minutes, language = minutes if minutes in PARTY_MINUTES else USUAL_MINUTES, reply.shared_words.language
        party = await self.parties.open(reply.where, reply.user_id, minutes, reply.settings.extra_throw, language)
        await self.standings.post(reply, party)
        if not reply.was_hidden:
            await self.boards.check_permissions(reply)
        elif party.board_id is None:
            await self.parties.end(party.id)
            await reply.republish(permissions.why_hidden(reply.interaction, reply.words))

    async def _enter(self, reply: Reply, press: Press) -> None:
        card = await self.parties.enter(press.game_id, reply.where.channel_id, reply.person, reply.words.language)
        await self.cards.post(reply, card)
        if not card.log:
            self.standings.touch(press.game_id)

    async def _end(self, reply: Reply, press: Press) -> None:
        party, is_sure = await self.parties.get(press.game_id, reply.where.channel_id), press.detail == "sure"
        if bowling := await self.parties.ask_to_end(party, reply.user_id, moderates(reply.interaction), is_sure):
            await reply.whisper(rounds.confirm_end(party, bowling, reply.words))
        elif is_sure:
            await reply.update(Screen(reply.words("party-ended")))
        else:
            await reply.acknowledge()

    async def _play_daily(self, reply: Reply) -> None:
        card = await daily.card_for(self.hall, reply.where, reply.settings, reply.person, reply.words.language)
        await self.cards.post(reply, card)

    async def _share(self, reply: Reply, press: Press) -> None:
        card = await self.hall.get(reply.place)
        if card.mode is not Mode.DAILY or card.status is not Status.FINISHED or card.guild_id != reply.guild_id:
            raise Refusal(Reason.UNKNOWN_BUTTON)
        with self.heavy_work(reply):  # A double tap shares once.
            await reply.publish(rounds.shared(await daily.news(self.hall, card), reply.shared_words))
