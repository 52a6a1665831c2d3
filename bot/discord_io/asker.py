"""What an interaction tells of who is asking, and from where."""

import discord

from bot.model.where import Home, Where


def where_of(interaction: discord.Interaction) -> Where:
    channel_id = interaction.channel_id or 0
    if interaction.guild_id is None:
        return Where(channel_id, channel_id, Home.DM)
    # Only the gateway knows. An interaction names an install, which may be a friend's, or have come without the bot.
    is_member = interaction.client.get_guild(interaction.guild_id) is not None
    return Where(interaction.guild_id, channel_id, Home.SERVER if is_member else Home.VISITED)


def shared_locale(interaction: discord.Interaction) -> discord.Locale:
    """Pick the locale for public messages. Only a Community server has its own; all others claim to be American."""
    locale = interaction.guild_locale
    guild = interaction.guild
    is_chosen = locale is not discord.Locale.american_english or (guild is not None and "COMMUNITY" in guild.features)
    return locale if locale is not None and is_chosen else interaction.locale


def manages(interaction: discord.Interaction) -> bool:
    return interaction.guild_id is not None and (
        interaction.permissions.manage_guild or interaction.permissions.administrator
    )


def moderates(interaction: discord.Interaction) -> bool:
    return manages(interaction) or (interaction.guild_id is not None and interaction.permissions.manage_messages)


def may_write(interaction: discord.Interaction) -> bool:
    """Say whether the asker may write here. Buttons work for those who may not."""
    allowed = interaction.permissions
    is_in_thread = isinstance(interaction.channel, discord.Thread)
    return interaction.guild_id is None or (allowed.send_messages_in_threads if is_in_thread else allowed.send_messages)


def may_view(interaction: discord.Interaction, channel_id: int) -> bool:
    """Say whether the asker may view a channel, as far as the bot can tell. It cannot for a private thread."""
    channel = interaction.guild.get_channel_or_thread(channel_id) if interaction.guild else None
    if channel is None or channel_id == interaction.channel_id or not isinstance(interaction.user, discord.Member):
        return True
    is_private = channel.type is discord.ChannelType.private_thread
    return not is_private and channel.permissions_for(interaction.user).view_channel
