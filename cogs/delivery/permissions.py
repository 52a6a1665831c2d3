"""The permissions that the bot needs for what it sends unasked. Answers to clicks and commands need none."""

import discord

NEEDED = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=NEEDED)


def missing(interaction: discord.Interaction) -> list[str]:
    in_thread = isinstance(interaction.channel, discord.Thread)
    not_needed_here = "send_messages" if in_thread else "send_messages_in_threads"
    lacking = NEEDED & ~interaction.app_permissions
    return [name for name, is_lacking in lacking if is_lacking and name != not_needed_here]
