"""The permissions that the bot needs for what it sends unasked. Answers to clicks and commands need none."""

import discord

NEEDED = ("view_channel", "send_messages", "send_messages_in_threads", "embed_links", "attach_files")


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=discord.Permissions(**dict.fromkeys(NEEDED, True)))


def missing(interaction: discord.Interaction) -> list[str]:
    in_thread = isinstance(interaction.channel, discord.Thread)
    not_needed_here = "send_messages" if in_thread else "send_messages_in_threads"
    return [name for name in NEEDED if name != not_needed_here and not getattr(interaction.app_permissions, name)]
