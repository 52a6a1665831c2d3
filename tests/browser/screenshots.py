"""`make screenshots`: every screen in both languages and at two widths, into screens/, and the README's pictures."""

import asyncio
import re
import shutil
import sys
from pathlib import Path

from bot.games import GAMES
from bot.host.demo import PLAYERS
from bot.locales import LANGUAGES
from bot.model.table import DAY
from tests.browser.window import DESKTOP, HEIGHT, PHONE, open_demo
from tests.club import all_buttons, lit, text_of

SCREENS = Path("screens")
IN_README = {
    "en-390-greeting.png": "docs/greeting.png",
    "en-390-choice.png": "docs/board.png",
    "en-390-last-board.png": "docs/last-board.png",
}
SEED = 153  # This game has an early strike and a close finish.
_TALL = 1500
"""For a screen that is read by scrolling."""


class Tour:
    def __init__(self, window, prefix):
        self.window, self.prefix, self.words = window, prefix, window.words
        self.taken = set()

    async def shoot(self, name, message=None):
        if name not in self.taken:
            self.taken.add(name)
            page, width = self.window.page, self.window.page.viewport_size["width"]
            await page.set_viewport_size({"width": width, "height": _TALL})
            await asyncio.sleep(0.4)  # A picture that is still loading moves the messages.
            await page.mouse.move(0, 0)
            await page.evaluate("document.activeElement.blur()")
            await (message or self.window.messages.last).screenshot(path=SCREENS / f"{self.prefix}-{name}.png")
            await page.set_viewport_size({"width": width, "height": HEIGHT})
            await asyncio.sleep(0.4)

    async def press(self, key, who=None):
        """On the newest message that has this button."""
        label = key if key.istitle() else self.words(key)
        button = self.window.page.locator(".component-button").get_by_text(label, exact=True)
        await self.window.press(label, who, self.window.messages.filter(has=button).last)

    async def wait(self, seconds):
        env = self.window.demo.preview.env
        env.settle_timeout = 20  # The demo has set its clock forward, and the daily sweep makes up for those days.
        await env.advance_time(seconds)
        await self.window.refresh()

    async def move(self, board=None):
        """Plays as the regular computer would."""
        board = board or self.window.message
        dice = re.findall(r"<:die_(\w+):", text_of(board))[:2]
        keeps = tuple(face in "345" for face in dice) if "stay" in lit(board) else None
        move = {(1, 1): "stay", (1, 0): "hold1", (0, 1): "hold2"}.get(keeps, "roll")
        player = next(player for player in self.window.demo.players if player.mention in board.content)
        await player.click(board, custom_id=lit(board)[move])

    async def finish(self):
        while "roll" in lit(self.window.message):
            await self.move()

    async def shoot_board(self, name):
        if name not in self.taken:
            await self.window.refresh()
            await self.shoot(name, self.window.board)

    async def shoot_form(self, key, name):
        await self.press(key, "Kari")
        form = self.window.page.get_by_role("dialog")
        await self.shoot(name, form)
        await form.get_by_role("button", name="Cancel").tap()

    async def lobby(self):
        channel = self.window.demo.channel
        del self.window.demo.preview.env.backend.messages[channel.id][channel.history()[0].id]  # The demo's welcome.
        await self.shoot_board("greeting")
        await self.shoot_form("button-settings", "settings-form")
        await self.press("button-start", "Kari")
        await self.shoot_form("button-options", "options-form")
        await self.window.command("Magnus", "start")
        await self.shoot("seat-offered")
        await self.window.view_as("Kari")
        await self.window.add_guests("Kari", "Emma")
        await self.press("button-join", "Ola")
        await self.window.add_guests("Ola", "Noah")
        await self.shoot("lobby")
        await self.press("button-rules", "Ola")
        await self.shoot("rules")
        await self.press("button-tips", "Ola")
        await self.shoot("tips")
        await self.press("button-add-computer", "Kari")
        await self.shoot_board("levels")
        await self.press("level-champion", "Kari")
        await self.press("button-unguest", "Kari")
        await self.shoot("which-guest")
        await self.press("Noah", "Kari")
        await self.press("button-begin", "Kari")
        await self.shoot_board("first-throw")
        await self.window.command("Magnus", "start")
        await self.shoot("busy")
        await self.window.view_as("Kari")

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
        await self.press("button-seed", "Kari")
        await self.shoot("seed")
        await self.window.command("Kari", "stats", player=self.window.players["Ola"].id)
        await self.shoot("stats")
        for command in ("leaderboard", "help", "settings", "reset", "privacy"):
            await self.window.command("Kari", command)
            await self.shoot(command)

    async def six_players(self):
        await self.window.command("Kari", "start", turn_time=86400, extra_throw="true")
        for name in PLAYERS[1:]:
            await self.window.skip_to("join", self.window.players[name])
        await self.shoot_board("six-players-lobby")
        await self.window.skip_to("begin", self.window.players["Kari"])
        await self.window.players["Sølvi"].slash(self.window.demo.channel, "bowl away")
        for _ in range(90):
            await self.move()
        await self.shoot_board("six-players")
        await self.press("button-sheet", "Ola")
        await self.shoot("sheet")
        await self.window.view_as("Kari")
        await self.finish()
        await self.shoot_board("six-players-last")
        await self.press("button-rematch", "Kari")
        await self.wait(61)
        await self.shoot("call-back")
        await self.window.command("Kari", "stop")

    async def waiting(self):
        await self.window.command("Kari", "start", turn_time=180)
        await self.press("button-join", "Ola")
        await self.press("button-begin", "Kari")
        for _ in range(6):
            await self.move()
        await self.wait(61)
        await self.shoot("reminder")
        await self.wait(120)
        await self.shoot("taken-over")
        await self.window.command("Kari", "leave")
        await self.shoot("leaving")
        await self.window.view_as("Ola")
        await self.finish()
        await self.window.refresh()
        await self.shoot("last-word")
        await self.window.command("Kari", "start")
        await self.press("button-join", "Ola")
        await self.press("button-begin", "Kari")
        await self.press("button-roll", "Ola")
        await self.shoot("cover-later")
        await self.wait(301)
        await self.press("button-roll", "Ola")
        await self.shoot("cover-offer")
        await self.press("button-cover", "Ola")
        await self.shoot("covered")
        for name, level in (("private", "regular"), ("private-again", "champion")):
            await self.window.command("Magnus", "start", computer=level)
            await self.shoot(name)
            if name == "private":
                await self.move()
        await self.window.command("Magnus", "stop")
        await self.window.command("Kari", "party")
        await self.press("button-enter", "Kari")
        for command in ("leave", "stop"):
            await self.window.command("Kari", command)
            await self.shoot(f"which-{command}")
        await self.window.demo.players[0].click(self.window.message, label=all_buttons(self.window.message)[0].label)
        await self.window.command("Kari", "stop")
        await self.shoot("stopped")

    async def other_games(self):
        await self.window.command("Kari", "start", computer="regular")
        while "hint" not in lit(self.window.message):
            await self.move()
        await self.window.skip_to("hint")
        await self.shoot_board("hint")
        await self.window.command("Kari", "stop")
        for game in (kind for kind, rules in GAMES.items() if not rules.has_choices):
            await self.window.command("Kari", "start", game=game)
            await self.press("button-join", "Ingrid")
            await self.press("button-add-computer", "Kari")
            await self.press("button-begin", "Kari")
            action = "run" if "run" in lit(self.window.message) else "roll"
            for _ in range(1 if GAMES[game].turns == 1 else 4):
                await self.window.skip_to(action)
            await self.shoot_board(game)
            while action in lit(self.window.message):
                await self.window.skip_to(action)
            await self.shoot_board(f"{game}-last")

    async def party(self):
        await self.window.command("Kari", "party")
        for moves, name in zip((40, 9, 14, 0), PLAYERS[1:], strict=False):
            await self.press("button-enter", name)
            for _ in range(moves):
                if "roll" in lit(self.window.message):
                    await self.move()
            await self.shoot_board("party-card" if "roll" in lit(self.window.message) else "party-card-last")
        await self.window.view_as("Kari")
        await self.shoot_board("party")
        await self.press("button-end", "Kari")
        await self.shoot("party-question")
        await self.press("button-end-now", "Kari")
        await self.window.view_as("Ingrid")
        await self.shoot("party-last-word")
        await self.shoot("party-over", self.window.messages.filter(has_text=self.words("button-result")).last)
        await self.press("button-result", "Ingrid")
        await self.shoot("party-result")

    async def daily_card(self, name):
        await self.window.command(name, "daily")
        await self.shoot_board(f"daily-card-{name.lower()}")
        card = self.window.message
        while "roll" in lit(card := self.window.latest(card)):
            await self.move(card)
        await self.wait(5)

    async def daily(self):
        for name in PLAYERS[1::-1]:
            await self.daily_card(name)
        await self.shoot("daily-card-last", self.window.messages.filter(has_text="📅").filter(has_text="🎳").last)
        await self.shoot("day-board", self.window.messages.filter(has_text=self.words("button-daily")).last)
        await self.wait(DAY)
        await self.shoot("day-last-word")

    async def slow_tables(self):
        kari, ola = self.window.demo.players[:2]
        for name, host, other in (("family", kari, ola), ("friends", ola, kari)):
            channel = kari.guild.create_text_channel(name)
            await host.slash(channel, "bowl start", turn_time=DAY)
            for who, action in ((other, "join"), (host, "begin")):
                await who.click(channel.history()[-1], custom_id=lit(channel.history()[-1])[action])
        await self.window.command("Kari", "board")
        await self.shoot("my-tables")
        await self.window.command("Kari", "start", turn_time=0)
        await self.press("button-join", "Ola")
        await self.press("button-begin", "Kari")
        for _ in range(30):
            await self.move()
        await self.wait(61)
        await self.shoot("slow-reminder")
        await self.wait(6 * DAY)
        await self.shoot("last-call")
        for name, screen in (("Magnus", "slow-busy"), ("Ola", "slow-offer")):
            await self.window.command(name, "start")
            await self.shoot(screen)
        await self.press("button-finish", "Ola")
        await self.window.view_as("Kari")
        await self.shoot("slow-last-word", self.window.messages.filter(has_text="🏆").last)


async def main(languages):
    for language in languages:
        for width in (PHONE, DESKTOP):
            async with open_demo(width, language, SEED, scale=2 if width == PHONE else 1) as window:
                tour = Tour(window, f"{language}-{width}")
                tables = (tour.lobby, tour.game, tour.six_players, tour.waiting, tour.other_games)
                for part in (*tables, tour.party, tour.daily, tour.slow_tables):
                    await part()


if __name__ == "__main__":
    SCREENS.mkdir(exist_ok=True)
    asyncio.run(main(sys.argv[1:] or LANGUAGES))
    for name, place in IN_README.items():
        shutil.copy(SCREENS / name, place)
