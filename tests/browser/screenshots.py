"""`make screenshots`: every screen in both languages and at two widths, into screens/, and the README's pictures."""

import asyncio
import shutil
import sys
from pathlib import Path

from bot.demo import PLAYERS
from bot.locales import LANGUAGES, words_for
from tests.browser.window import DESKTOP, PHONE, open_demo

SCREENS = Path("screens")
IN_README = {"en-390-choice.png": "docs/board.png", "en-390-last-board.png": "docs/last-board.png"}
SEED = 3  # This game has an early strike, a spare and a close finish.


class Tour:
    def __init__(self, window, prefix, words):
        self.window, self.prefix, self.words = window, prefix, words
        self.taken = set()

    async def shoot(self, name, message=None):
        if name not in self.taken:
            self.taken.add(name)
            await self.window.page.mouse.move(0, 0)
            await self.window.page.evaluate("document.activeElement.blur()")
            await (message or self.window.messages.last).screenshot(path=SCREENS / f"{self.prefix}-{name}.png")

    async def press(self, key, who=None):
        await self.window.press(self.words(key), who)

    async def move(self):
        """Rolls, holds a five, or takes the points."""
        lit = await self.window.lit_buttons()
        holds_five = [self.words("button-hold", held=5, thrown=face) for face in (1, 2, 3, 6)]
        await self.window.press(next((label for label in lit if label in holds_five), lit[0]))

    async def lobby(self):
        for name in PLAYERS[1:3]:
            await self.press("button-join", name)
        await self.shoot("lobby")
        await self.press("button-rules", "Ola")
        await self.shoot("rules")
        await self.press("button-add-computer", "Kari")
        await self.shoot("levels", self.window.board)
        await self.press("level-champion", "Kari")
        await self.press("button-begin", "Kari")
        await self.shoot("first-throw", self.window.board)
        await self.press("button-roll", "Magnus")
        await self.shoot("refusal")

    async def game(self):
        while await self.window.player_up():
            text = await self.window.board.inner_text()
            if "Strike, " in text:
                await self.shoot("strike", self.window.board)
            if self.words("title-frame", frame=6, frames=10) in text and len(await self.window.lit_buttons()) > 2:
                await self.shoot("choice", self.window.board)
            await self.move()
        await self.shoot("last-board", self.window.board)
        await self.press("button-review", "Kari")
        await self.shoot("review")
        for command in ("stats", "leaderboard", "settings", "privacy"):
            await self.window.command("Kari", command)
            await self.shoot(command)

    async def six_players(self):
        await self.window.command("Kari", "start")
        for name in PLAYERS[1:]:
            await self.press("button-join", name)
        await self.press("button-begin", "Kari")
        for _ in range(60):
            await self.move()
        await self.shoot("six-players", self.window.board)
        await self.window.command("Kari", "stop")

    async def alone(self):
        await self.window.command("Kari", "start", computer="regular")
        await self.move()
        await self.press("button-hint")
        await self.shoot("hint")
        await self.window.command("Kari", "stop")
        for game, button in (("drop_dead", "button-roll"), ("sevens_out", "button-roll"), ("fifty", "button-run")):
            await self.window.command("Kari", "start", game=game)
            await self.press("button-join", "Ingrid")
            await self.press("button-add-computer", "Kari")
            await self.press("button-begin", "Kari")
            for _ in range(1 if game == "drop_dead" else 4):
                await self.press(button)
            await self.shoot(game, self.window.board)
            while await self.window.player_up():
                await self.press(button)
            await self.shoot(f"{game}-last", self.window.board)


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
