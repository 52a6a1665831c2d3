"""What a server's managers decide: `/bowl settings` and `/bowl reset`."""

from collections.abc import Mapping

import discord
from discord import app_commands

from bot.discord_io.asker import manages
from bot.discord_io.reply import Reply
from bot.locales import LANGUAGES, words_for
from bot.model import calendar
from bot.model.refusal import Reason, Refusal
from bot.model.where import Home
from bot.rounds import daily, removing
from bot.store import servers
from bot.ui import forms, notices
from bot.ui.buttons import Press
from bot.ui.screen import Screen
from cogs.base import TURN_TIME_CHOICES, Cog, button, text

_LANGUAGE_CHOICES = [
    *(app_commands.Choice(name=words_for(code)("language-name"), value=code) for code in LANGUAGES),
    app_commands.Choice(name=text("language-auto"), value=forms.AUTO),
]
_MOST_SUGGESTIONS = 25


async def _suggest_zones(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=zone, value=zone) for zone in calendar.zones_like(typed)[:_MOST_SUGGESTIONS]]


class Settings(Cog):
    @app_commands.command(description=text("command-settings"))
    @app_commands.describe(
        language=text("option-language"),
        turn_time=text("option-turn-time"),
        extra_throw=text("option-extra-throw"),
        time_zone=text("option-time-zone"),
    )
    @app_commands.choices(language=_LANGUAGE_CHOICES)
    @app_commands.choices(turn_time=TURN_TIME_CHOICES)
    @app_commands.autocomplete(time_zone=_suggest_zones)
    async def settings(
        self,
        interaction: discord.Interaction,
        language: str | None = None,
        turn_time: int | None = None,
        extra_throw: bool | None = None,
        time_zone: app_commands.Range[str, 1, 64] | None = None,
    ) -> None:
        async with self.reply(interaction, quick=True) as reply:
            given = {"language": language, "turn_time": turn_time, "extra_throw": extra_throw, "time_zone": time_zone}
            changes = {name: value for name, value in given.items() if value is not None}
            await reply.send_private(await self._change(reply, changes))

    @button("settings")
    async def _ask(self, reply: Reply, press: Press) -> None:
        if not manages(reply.interaction):
            raise Refusal(Reason.MANAGERS_ONLY)
        await reply.ask(forms.settings(reply.settings, reply.words))

    @button("set_settings", is_quick=True)
    async def _from_the_greeting(self, reply: Reply, press: Press) -> None:
        language, time_zone = (press.values.get(name, "") for name in ("language", "time_zone"))
        if language not in (*LANGUAGES, forms.AUTO):
            raise Refusal(Reason.UNKNOWN_BUTTON)
        saved = await self._change(reply, {"language": language, "time_zone": time_zone})
        if reply.interaction.message is not None:
            await reply.update(notices.greeting(reply.shared_words))
        await reply.send_private(saved)

    async def _change(self, reply: Reply, changes: Mapping[str, str | int]) -> Screen:
        """Make these changes, if there are any, and give the settings as they then are."""
        in_dm = reply.where.home is Home.DM
        is_manager = manages(reply.interaction)
        if not changes:
            await reply.load_settings()
            return notices.settings(reply.settings, notices.who_may_set(in_dm, is_manager, reply.words), reply.words)
        if not in_dm and not is_manager:
            raise Refusal(Reason.MANAGERS_ONLY)
        before = await servers.settings(self.database, reply.guild_id, reply.where.home)
        await servers.change(self.database, reply.where, self.hall.application_id, **_as_stored(changes))
        await reply.load_settings()  # Only now, so that the answer is in the new language.
        chosen = reply.settings
        if chosen.language is not None:
            await daily.follow_language(self.hall, reply.guild_id, chosen.language)
        today = await daily.under_way(self.hall, reply.guild_id) if chosen.time_zone != before.time_zone else None
        return notices.settings(chosen, notices.settings_saved(today and today.ends_at, reply.words), reply.words)

    @app_commands.command(description=text("command-reset"))
    @app_commands.describe(player=text("option-reset"))
    async def reset(self, interaction: discord.Interaction, player: discord.User | None = None) -> None:
        async with self.reply(interaction) as reply:
            if not manages(interaction):
                raise Refusal(Reason.MAY_NOT_RESET)
            user_id, name = (player.id, player.display_name) if player else (notices.EVERYONE, "")
            await reply.send_private(notices.confirm_reset(user_id, name, reply.words))

    @button("reset")
    async def _reset(self, reply: Reply, press: Press) -> None:
        if not manages(reply.interaction):
            raise Refusal(Reason.MAY_NOT_RESET)
        with self.heavy_work(reply):
            whose = None if press.game_id == notices.EVERYONE else press.game_id
            had_any = await removing.reset(self.hall, reply.guild_id, whose)
        await reply.update(Screen(reply.words("reset-done") if had_any else reply.words("reset-nothing")))

    @button("never_mind")
    async def _never_mind(self, reply: Reply, press: Press) -> None:
        await reply.update(Screen(reply.words("done-nothing")))


def _as_stored(changes: Mapping[str, str | int]) -> dict[str, str | int | None]:
    stored: dict[str, str | int | None] = dict(changes)
    if changes.get("language") == forms.AUTO:
        stored["language"] = None
    if "time_zone" in changes:
        stored["time_zone"] = calendar.zone_named(str(changes["time_zone"]))
        if stored["time_zone"] is None:
            raise Refusal(Reason.UNKNOWN_ZONE)
    return stored
