"""Where a game is played."""

from enum import StrEnum
from typing import NamedTuple


class Home(StrEnum):
    SERVER = "server"
    VISITED = "visited"
    """A server that has not added the bot, reached through a person's own install."""
    DM = "dm"


class Where(NamedTuple):
    guild_id: int
    """The scope of settings, stats and leaderboards: the server's id, or in a DM the channel's."""
    channel_id: int
    home: Home = Home.SERVER

    @property
    def shard_key(self) -> int:
        """Give the id that decides the shard. Discord sends all that has no server to the first."""
        return 0 if self.home is Home.DM else self.guild_id
