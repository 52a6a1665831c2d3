"""The baseline: a discord.py bot that answers each click with a board-sized message, and does nothing else."""

import os

import discord


class Baseline(discord.AutoShardedClient):
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        view = discord.ui.View(timeout=None)
        for action in ("roll", "stay", "hold1", "hold2"):
            view.add_item(discord.ui.Button(label=action, custom_id=f"bowl:{action}:0"))
        view.stop()
        content, embed = f"{interaction.user.mention}, your throw", discord.Embed(title="Board", description="." * 600)
        if interaction.message is None:
            await interaction.response.send_message(content, embed=embed, view=view)
        else:
            await interaction.response.edit_message(content=content, embed=embed, view=view)


if __name__ == "__main__":
    client = Baseline(intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none())
    client.run(os.environ["DISCORD_TOKEN"])
