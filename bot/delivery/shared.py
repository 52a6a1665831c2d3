"""The messages that a channel shares, and the gateway's news of that channel."""

from collections.abc import Collection, Sequence
from typing import Any

import discord

from bot.delivery.boards import Boards
from bot.delivery.days import Days
from bot.delivery.keeper import Keeper
from bot.delivery.kind import Copy
from bot.delivery.standings import Standings
from bot.model.pings import read_nonce
from bot.store.games import OpenGame
from bot.tables.hall import Hall
from bot.ui import buttons

_STAYING = ("ranking", "period", "daily")
"""The first component of a leaderboard, and of what tells of the daily game."""


class Shared:
    def __init__(self, hall: Hall, boards: Boards, standings: Standings) -> None:
        self.days = Days(hall, boards)
        self._boards, self._standings = boards, standings
        self._keepers: tuple[Keeper[Any], ...] = (boards.keeper, standings.keeper, self.days.keeper)

    async def start(self, open_games: list[OpenGame]) -> None:
        await self._boards.start(open_games)
        await self._standings.start()
        await self.days.start()

    def stop(self) -> None:
        for keeper in self._keepers:
            keeper.stop()

    def note_message(self, message: discord.Message) -> None:
        """Of the bot's own messages, boards move and pings go. So only what stays buries a board or standings."""
        copy, key, does_bury = Copy(message.channel.id, message.id), 0, True
        if message.author == self._boards.client.user:
            if message.flags.ephemeral:
                return
            row = message.components[0] if message.components else None
            press = buttons.parse(row.children[0].custom_id or "") if isinstance(row, discord.ActionRow) else None
            key, does_bury = (press.game_id, press.action in _STAYING) if press else (0, bool(message.embeds))
            for keeper in self._keepers_of(key):
                keeper.saw(key, copy)
            pinged, stays = read_nonce(message.nonce)
            for keeper in self._keepers_of(pinged):
                if pinged in keeper or not stays:
                    keeper.heard(pinged, str(message.nonce), copy)
        for keeper in self._keepers if does_bury else [self.days.keeper]:
            keeper.count_message(copy.channel_id, other_than=key)

    def note_deletion(self, channel_id: int, deleted: Collection[int]) -> None:
        for keeper in self._keepers:
            keeper.note_deletion(channel_id, deleted)

    def _keepers_of(self, key: int) -> Sequence[Keeper[Any]]:
        """If none holds it, each has to look."""
        return ([keeper for keeper in self._keepers if key in keeper] or self._keepers) if key else ()
