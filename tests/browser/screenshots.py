"""`make screenshots`: every screen in both languages and at two widths, into screens/, and the README's pictures."""

import asyncio
import re
import shutil
import sys
from pathlib import Path

from bot.demo import PLAYERS
from bot.locales import LANGUAGES, words_for
from tests.browser.window import DESKTOP, PHONE, open_demo
from tests.club import lit, text_of

SCREENS = Path("screens")
IN_README = {"en-390-choice.png": "docs/board.png", "en-390-last-board.png": "docs/last-board.png"}
SEED = 153  # This game has an early strike and a close finish.


class Tour:
    def __init__(self, window, prefix, words):
        self.window, self.prefix, self.words = window, prefix, words
        self.taken = set()

    async def shoot(self, name, message=None):
        if name not in self.taken:
            self.taken.add(name)
            await asyncio.sleep(0.3)  # A picture that is still loading moves the messages.
            await self.window.page.mouse.move(0, 0)
            await self.window.page.evaluate("document.activeElement.blur()")
            await (message or self.window.messages.last).screenshot(path=SCREENS / f"{self.prefix}-{name}.png")

    async def press(self, key, who=None):
        await self.window.press(self.words(key), who)

    async def move(self):
        """Plays as the regular computer would."""
        board = self.window.message
        dice = re.findall(r"<:die_(\w+):", text_of(board))[:2]
        keeps = tuple(face in "345" for face in dice) if "stay" in lit(board) else None
        await self.window.skip_to({(1, 1): "stay", (1, 0): "hold1", (0, 1): "hold2"}.get(keeps, "roll"))

    async def shoot_board(self, name):
        if name not in self.taken:
            await self.window.refresh()
            await self.shoot(name, self.window.board)

    async def lobby(self):
        for name in PLAYERS[1:3]:
            await self.press("button-join", name)
        await self.shoot("lobby")
        await self.press("button-rules", "Ola")
        await self.shoot("rules")
        await self.press("button-add-computer", "Kari")
        await self.shoot_board("levels")
        await self.press("level-champion", "Kari")
        await self.press("button-begin", "Kari")
        await self.shoot_board("first-throw")
        await self.press("button-roll", "Magnus")
        await self.shoot("refusal")

    async def game(self):
        while "roll" in lit(self.window.message):
            text = text_of(self.window.message)
            if "Strike, " in text:
                await self.shoot_board("strike")
            if self.words("title-frame", frame=7, frames=10) in text and "die_gutter" in text:
                await self.shoot_board("choice")
            await self.move()
        await self.shoot_board("last-board")
        await self.press("button-review", "Kari")
        await self.shoot("review")
        for level in ("beginner", "regular", "champion"):
            await self.window.command("Kari", "start", computer=level)
            while "roll" in lit(self.window.message):
                await self.move()
        for command in ("stats", "leaderboard", "settings", "privacy"):
            await self.window.command("Kari", command)
            await self.shoot(command)

    async def six_players(self):
        await self.window.command("Kari", "start")
        for name in PLAYERS[1:]:
            await self.press("button-join", name)
        await self.press("button-begin", "Kari")
        for _ in range(110):
            await self.move()
        await self.shoot_board("six-players")
        await self.window.command("Kari", "stop")

    async def alone(self):
        await self.window.command("Kari", "start", computer="regular")
        while "hint" not in lit(self.window.message):
            await self.move()
        await self.window.refresh()
        await self.press("button-hint")
        await self.shoot("hint")
        await self.window.command("Kari", "stop")
        for game, action in (("drop_dead", "roll"), ("sevens_out", "roll"), ("fifty", "run")):
            await self.window.command("Kari", "start", game=game)
            await self.press("button-join", "Ingrid")
            await self.press("button-add-computer", "Kari")
            await self.press("button-begin", "Kari")
            for _ in range(1 if game == "drop_dead" else 4):
                await self.window.skip_to(action)
            await self.shoot_board(game)
            while action in lit(self.window.message):
                await self.window.skip_to(action)
            await self.shoot_board(f"{game}-last")


async def main(languages):
    for language in languages:
        for width in (PHONE, DESKTOP):
            async with open_demo(width, language, SEED, scale=2 if width == PHONE else 1) as window:
                tour = Tour(window, f"{language}-{width}", words_for(language))
                for part in (tour.lobby, tour.game, tour.six_players, tour.alone):
                    await part()


if __name__ == "__main__":
    SCREENS.mkdir(exist_ok=True)
    asyncio.run(main(sys.argv[1:] or LANGUAGES))
    for name, place in IN_README.items():
        shutil.copy(SCREENS / name, place)
