"""What an interaction tells of who is asking, and from where."""

import discord

from bot.rules.where import Home, Where


def where_of(interaction: discord.Interaction) -> Where:
    channel_id = interaction.channel_id or 0
    if interaction.guild_id is None:
        return Where(channel_id, channel_id, Home.DM)
    is_visiting = interaction.is_user_integration() and not interaction.is_guild_integration()
    return Where(interaction.guild_id, channel_id, Home.VISITED if is_visiting else Home.SERVER)


def shared_locale(interaction: discord.Interaction) -> discord.Locale:
    """Only a Community server has a locale of its own. All others claim to be American."""
    locale, guild = interaction.guild_locale, interaction.guild
    is_chosen = locale is not discord.Locale.american_english or (guild is not None and "COMMUNITY" in guild.features)
    return locale if locale is not None and is_chosen else interaction.locale


def manages(interaction: discord.Interaction) -> bool:
    return interaction.guild_id is not None and (
        interaction.permissions.manage_guild or interaction.permissions.administrator
    )


def moderates(interaction: discord.Interaction) -> bool:
    return manages(interaction) or (interaction.guild_id is not None and interaction.permissions.manage_messages)
