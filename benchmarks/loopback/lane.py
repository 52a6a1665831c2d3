"""One channel's game, as its players see it."""

import random
from typing import Self

from benchmarks.loopback.payloads import Json, person
from benchmarks.loopback.server import Ask, Discord

MOVES = ("roll", "hold1", "hold2", "stay")


class Lane:
    def __init__(self, discord: Discord, players: int = 2, shard: int = 0, channel: Json | None = None) -> None:
        self.discord, self.channel = discord, channel or discord.channel(shard)
        self.players = [person(name) for name in ("Ada", "Bo", "Cy", "Di", "Ed", "Flo")[:players]]

    async def open(self, **options: str | int) -> Self:
        self.board = (await self.discord.command(self.channel, self.players[0], "start", **options)).replies[0]
        return self

    async def begin(self, **options: str | int) -> Self:
        await self.open(**options)
        for guest in self.players[1:]:
            await self.press("join", guest)
        await self.press("begin", self.players[0])
        return self

    @property
    def buttons(self) -> dict[str, str]:
        """The ids of the lit buttons, by action."""
        lit = (button for row in self.board["components"] for button in row["components"] if not button.get("disabled"))
        return {button["custom_id"].split(":")[1]: button["custom_id"] for button in lit}

    @property
    def moves(self) -> list[str]:
        return [action for action in self.buttons if action in MOVES]

    @property
    def up(self) -> Json:
        return next(player for player in self.players if f"<@{player['id']}>" in self.board["content"])

    async def press(self, action: str, who: Json | None = None) -> Ask:
        return await self.discord.click(self.board, who or self.up, self.buttons[action])

    async def move(self) -> Ask:
        return await self.press(random.choice(self.moves))
