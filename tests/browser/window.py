"""The demo in Chromium, used as a person would use it."""

import os
import shutil
from contextlib import asynccontextmanager
from itertools import count

from playwright.async_api import async_playwright

from bot.host.demo import demo
from bot.locales import words_for
from tests.club import lit

_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")  # The first is the quickest.
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _PROGRAMS)), None)
PHONE, NARROW_PHONE, DESKTOP, HEIGHT = 390, 360, 1280, 720
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_MEASURE = """board => {
    board.scrollIntoView({block: 'end'});  // In the same step, or the page could scroll to a new message in between.
    const box = element => element.getBoundingClientRect();
    const buttons = [...board.querySelectorAll('.component-button')];
    const heading = board.querySelector('h2') ?? board.querySelector('.message-content');
    const bottom = Math.max(...buttons.map(button => box(button).bottom));
    const isInView = element => {
        const {left, right, top, bottom} = box(element), x = (left + right) / 2;
        return [top + 2, bottom - 2].every(y => board.contains(document.elementFromPoint(x, y)));
    };
    const sheet = board.querySelector('pre');
    return {
        whole: bottom - box(board).top,
        decision: bottom - box(heading).top,
        in_view: [heading, ...buttons].every(isInView),
        sheet_lines: sheet ? Math.round((box(sheet).height - 16) / 19) : 0,
        buttons: buttons.map(button => Math.round(box(button).top - box(board).top)),
    };
}"""

_IS_ON_SCREEN = "element => element.getBoundingClientRect().right <= innerWidth"
_BEGINS_IN_VIEW = """message => {
    const view = document.getElementById('channel-timeline').getBoundingClientRect();
    const {top, height} = message.getBoundingClientRect();
    return top >= view.top - 1 && top + Math.min(height, 100) <= view.bottom + 1;
}"""

# SimCord's poll rebuilds the list of commands and scrolls it to the top, so a tap in that instant would pick another.
_NO_NEWS_IN_MID_TAP = """{
    let isTapping = false;
    addEventListener('touchstart', () => isTapping = true, true);
    addEventListener('click', () => isTapping = false, true);
    const read = Response.prototype.json;
    Response.prototype.json = async function () {
        const news = await read.call(this);
        while (isTapping) await new Promise(resolve => setTimeout(resolve, 10));
        return news;
    };
}"""


class Window:
    def __init__(self, page, running, words):
        self.page, self.demo, self.words = page, running, words
        self.players = {player.name: player for player in running.players}
        self.messages = page.locator("article.channel-message")
        self.board = self.messages.filter(has=page.locator(".component-button")).last
        self.viewer = running.players[0]

    async def view_as(self, name):
        if name != self.viewer.name:
            self.viewer = self.players[name]
            await self._act(self.page.select_option("#viewer-picker", value=str(self.viewer.id)))

    async def press(self, label, who=None, message=None):
        await self.view_as(who or self.up.name)
        await self._act((message or self.board).locator(".component-button").get_by_text(label, exact=True).first.tap())

    async def add_guests(self, who, names=None):
        """Returns what the form held when it opened. With no names, that is what is sent."""
        await self.press(self.words("button-guest"), who)
        form = self.page.get_by_role("dialog")
        offered = await form.get_by_role("textbox").input_value()
        if names:
            await form.get_by_role("textbox").fill(names)
        await self._act(form.get_by_role("button", name="Submit").tap())
        return offered

    async def fill_in(self, choices):
        """Picks from the open form's menus, by their labels, and sends it."""
        form = self.page.get_by_role("dialog")
        for label, choice in choices.items():
            await form.get_by_role("combobox", name=label).tap()
            await self.page.get_by_role("option", name=choice, exact=True).tap()
        await self._act(form.get_by_role("button", name="Submit").tap())

    async def command(self, who, name, **options):
        """Picks the command and each option from the lists, and taps Send. An option's value is as the list has it."""
        await self.view_as(who)
        page = self.page
        await page.tap("#channel-composer-input")
        await page.keyboard.type("/bowl")
        await page.locator(".command-entry").filter(has=page.get_by_text(f"/bowl {name}", exact=True)).tap()
        for option, value in options.items():
            if await page.locator(".command-ghost").count():
                await page.locator(".command-ghost").tap()
                await page.locator(f'.command-suggestion[data-value="{option}"]').tap()
            await page.locator(f'.command-suggestion[data-value="{value}"]').tap()
        assert await page.locator("#send-message").evaluate(_IS_ON_SCREEN), f"Send is off the screen for {name}"
        await self._act(page.tap("#send-message"))

    async def comes_into_view(self, message):
        """Waits until its first line can be read without scrolling."""
        await self.page.wait_for_function(_BEGINS_IN_VIEW, arg=await message.element_handle(), timeout=5000)

    async def refresh(self):
        await self._act(self.page.tap("#refresh"))

    def clear_channel(self):
        """The page lays out every message again at each step, so old games slow a test down."""
        self.demo.preview.env.backend.messages[self.demo.channel.id].clear()

    @property
    def message(self):
        """The viewer's last board as SimCord has it, which may be ahead of the page."""
        return [message for message in self.demo.channel.history(viewer=self.viewer) if message.components][-1]

    def latest(self, message):
        return next(each for each in self.demo.channel.history(viewer=self.viewer) if each.id == message.id)

    @property
    def up(self):
        content = self.message.content
        return next((player for player in self.demo.players if player.mention in content), None)

    async def skip_to(self, action, player=None):
        """Presses a button without the browser, which is much quicker. The page shows it after `refresh`."""
        message = self.message
        await (player or self.up).click(message, custom_id=lit(message)[action])

    async def measure(self):
        """With the channel scrolled to its end, as it is for someone who is playing."""
        return await self.board.evaluate(_MEASURE)

    async def lit_buttons(self):
        return await self.board.locator(".component-button[aria-disabled=false]").all_inner_texts()

    async def _act(self, action):
        state = "[simcordPreview.viewerId, simcordPreview.publishedRevision].join()"
        before = await self.page.evaluate(state)
        await action
        # Left to poll on every frame, Chromium would draw sixty a second while it waits.
        await self.page.wait_for_function(f"was => simcordPreview.ready && {state} != was", arg=before, polling=40)


@asynccontextmanager
async def open_demo(width, language="en", first_seed=0, scale=1, height=HEIGHT):
    seeds = (number.to_bytes(32) for number in count(first_seed))
    async with demo(language, seeds=seeds.__next__) as running, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        size = {"width": width, "height": height}
        page = await browser.new_page(viewport=size, device_scale_factor=scale, has_touch=True)
        await page.add_init_script(_NO_NEWS_IN_MID_TAP)
        await page.goto(running.preview.url)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        yield Window(page, running, words_for(language))
        await browser.close()
