"""What the bot needs for the messages that it sends unasked. Answers to clicks and commands need nothing."""

import discord

from bot.discord_io.asker import where_of
from bot.discord_io.internals import fill_in_installs
from bot.discord_io.reply import Reply
from bot.locales import Words
from bot.model.where import Home
from bot.ui import notices
from bot.ui.screen import Screen

NEEDED = ("view_channel", "send_messages", "send_messages_in_threads", "embed_links", "attach_files")


def invite_link(application_id: int) -> str:
    asked = discord.Permissions(create_public_threads=True, **dict.fromkeys(NEEDED, True))
    return discord.utils.oauth_url(application_id, permissions=asked)


def installs(application: discord.AppInfo | None) -> tuple[bool, bool]:
    """Say whether the Developer Portal lets servers add the bot, and whether it lets people."""
    if application is None:
        return True, False
    fill_in_installs(application)
    by_people = application.user_integration_config is not None
    return not by_people or application.guild_integration_config is not None, by_people


def install_lines(application: discord.AppInfo) -> list[str]:
    by_servers, by_people = installs(application)
    lines = [f"Invite the bot to a server with {invite_link(application.id)}"] if by_servers else []
    if by_people:
        link = discord.utils.oauth_url(application.id, scopes=["applications.commands"])
        lines.append(f"Add it to your own account, to play in any chat, with {link}&integration_type=1")
    return lines


def missing(interaction: discord.Interaction) -> list[str]:
    in_thread = isinstance(interaction.channel, discord.Thread)
    not_needed_here = "send_messages" if in_thread else "send_messages_in_threads"
    return [name for name in NEEDED if name != not_needed_here and not getattr(interaction.app_permissions, name)]


async def tell_of_missing(reply: Reply) -> None:
    lacking = missing(reply.interaction) if reply.where.home is Home.SERVER else []
    if lacking:
        await reply.send_private(notices.missing_permissions(lacking, reply.words))


def can_make_thread(interaction: discord.Interaction) -> bool:
    """Say whether the bot may make a thread here, and the asker could make one too, and write in it."""
    is_plain_channel = interaction.channel is not None and interaction.channel.type is discord.ChannelType.text
    both = interaction.app_permissions & interaction.permissions
    may_make = both.view_channel and both.create_public_threads and both.send_messages_in_threads
    return is_plain_channel and may_make and where_of(interaction).home is Home.SERVER


def why_hidden(interaction: discord.Interaction, words: Words) -> Screen:
    """Explain why Discord has made a public answer private."""
    return notices.hidden_here(words, lacks_external_apps=not interaction.permissions.use_external_apps)


def cure(interaction: discord.Interaction, home: Home, words: Words) -> Screen:
    """Tell a player who has missed something why the channel refused the bot, and what would cure it."""
    if home is not Home.SERVER:
        return Screen(words("missed-dm") if home is Home.DM else words("missed-visited"))
    if lacking := missing(interaction):
        return notices.missing_permissions(lacking, words)
    if isinstance(interaction.channel, discord.Thread):
        return Screen(words("missed-thread"))
    is_voice = isinstance(interaction.channel, discord.VoiceChannel | discord.StageChannel)
    return Screen(words("missed-voice") if is_voice else words("missed-other"))
