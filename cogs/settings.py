"""`/bowl settings`."""

import discord
from discord import app_commands

from bot.locales import LANGUAGES, words_for
from bot.rules.refusal import Reason, Refusal
from bot.store import servers
from bot.ui import notices
from cogs.base import TURN_TIME_CHOICES, Cog, text
from cogs.delivery.reply import Reply

_AUTO = "auto"
_LANGUAGE_CHOICES = [
    *(app_commands.Choice(name=words_for(code)("language-name"), value=code) for code in LANGUAGES),
    app_commands.Choice(name=text("language-auto"), value=_AUTO),
]


class Settings(Cog):
    @app_commands.command(description=text("command-settings"))
    @app_commands.describe(
        language=text("option-language"), turn_time=text("option-turn-time"), extra_throw=text("option-extra-throw")
    )
    @app_commands.choices(language=_LANGUAGE_CHOICES)
    @app_commands.choices(turn_time=TURN_TIME_CHOICES)
    async def settings(
        self,
        interaction: discord.Interaction,
        language: str | None = None,
        turn_time: int | None = None,
        extra_throw: bool | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            given = {"language": language, "turn_time": turn_time, "extra_throw": extra_throw}
            changes = {name: None if value == _AUTO else value for name, value in given.items() if value is not None}
            if changes:
                if not (interaction.permissions.manage_guild or interaction.permissions.administrator):
                    raise Refusal(Reason.MANAGERS_ONLY)
                await servers.change(self.database, reply.guild_id, **changes)
            chosen = await servers.settings(self.database, reply.guild_id)
            await reply.whisper(notices.settings(chosen, bool(changes), reply.words))
