"""The demo in Chromium, used as a person would use it."""

import os
import shutil
from contextlib import asynccontextmanager
from itertools import count

from playwright.async_api import async_playwright

from bot.demo import demo
from tests.club import lit

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
PHONE, DESKTOP = 390, 1280
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class Window:
    def __init__(self, page, running):
        self.page, self.demo = page, running
        self.messages = page.locator("article.channel-message")
        self.board = self.messages.filter(has=page.locator(".component-button")).last

    async def view_as(self, name):
        if await self.page.locator("#viewer-picker option:checked").inner_text() != name:
            await self._act(self.page.select_option("#viewer-picker", label=name))

    async def press(self, label, who=None):
        await self.view_as(who or await self.player_up())
        await self._act(self.board.locator(".component-button").get_by_text(label, exact=True).first.click())

    async def command(self, who, name, **options):
        await self.view_as(who)
        player = next(player for player in self.demo.players if player.name == who)
        await player.slash(self.demo.channel, f"bowl {name}", **options)
        await self.refresh()

    async def refresh(self):
        await self._act(self.page.click("#refresh"))

    @property
    def message(self):
        """The board as SimCord has it, which may be ahead of the page."""
        return [message for message in self.demo.channel.history() if message.components][-1]

    async def skip_to(self, action, player=None):
        """Presses a button without the browser, which is much quicker. The page shows it after `refresh`."""
        board = self.message
        player = player or next(player for player in self.demo.players if player.mention in board.content)
        await player.click(board, custom_id=lit(board)[action])

    async def button_places(self):
        """How far down the board each button is."""
        tops = "board => [...board.querySelectorAll('.component-button')].map(button => top(button) - top(board))"
        return await self.board.evaluate(f"(top => {tops})(element => Math.round(element.getBoundingClientRect().top))")

    async def player_up(self):
        mention = self.board.locator(".message-content").get_by_text("@")
        return (await mention.inner_text()).removeprefix("@") if await mention.count() else None

    async def lit_buttons(self):
        return await self.board.locator(".component-button[aria-disabled=false]").all_inner_texts()

    async def _act(self, action):
        state = "[simcordPreview.viewerId, simcordPreview.publishedRevision].join()"
        before = await self.page.evaluate(state)
        await action
        await self.page.wait_for_function(f"before => simcordPreview.ready && {state} != before", arg=before)


@asynccontextmanager
async def open_demo(width, language="en", first_seed=0, scale=1):
    seeds = (number.to_bytes(32) for number in count(first_seed))
    async with demo(language, seeds=seeds.__next__) as running, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        page = await browser.new_page(viewport={"width": width, "height": 1500}, device_scale_factor=scale)
        await page.goto(running.preview.url)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        yield Window(page, running)
        await browser.close()
