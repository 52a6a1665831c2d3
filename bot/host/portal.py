"""What is wrong around the bot and keeps nobody from playing. Each is one line for the host, with its cure."""

from collections.abc import Iterator

import discord

from bot.discord_io.permissions import installs


def about_the_portal(application: discord.AppInfo) -> Iterator[str]:
    if not installs(application)[0]:
        yield "No server can add the bot. In the Developer Portal, under Installation, turn on Guild Install."
    by_servers = application.guild_integration_config
    if by_servers and by_servers.oauth2_install_params and "bot" not in by_servers.oauth2_install_params.scopes:
        yield (
            "The Add App button gives a server /bowl without the bot, which then cannot write unasked. In the "
            "Developer Portal, under Installation, Default Install Settings, add the scope bot to Guild Install."
        )
    if not application.privacy_policy_url:
        yield (
            "Discord's terms ask for a privacy policy. Publish docs/privacy.md, and give its address in the Developer "
            "Portal, under General Information, Privacy Policy URL."
        )
