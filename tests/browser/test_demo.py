import pytest

from tests.browser.window import CHROMIUM, PHONE, open_demo

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH, and CHROMIUM does not name it")


async def test_a_newcomer_plays_a_whole_game_in_the_demo_on_a_phone():
    async with open_demo(PHONE, first_seed=1) as window:
        await window.press("Join", "Ola")
        await window.press("Begin", "Kari")
        while await window.player_up():
            label, before = (await window.lit_buttons())[0], await window.button_places()
            await window.press(label)
            if label == "Roll" and "Reroll both" in await window.lit_buttons():
                assert await window.button_places() == before
        assert "wins!" in await window.board.inner_text()
        assert await window.board.locator(".embed-card img").last.evaluate("image => image.naturalWidth") == 900
        await window.press("Review", "Ola")
        assert "Your costliest choices" in await window.messages.last.inner_text()


@pytest.mark.parametrize("language", ["en", "no"])
async def test_six_players_sheet_fits_a_phone(language):
    async with open_demo(PHONE, language) as window:
        for player in window.demo.players[1:]:
            await window.skip_to("join", player)
        await window.skip_to("begin", window.demo.players[0])
        await window.refresh()
        sheet = window.board.locator("pre")
        assert await sheet.evaluate("block => block.scrollWidth <= block.clientWidth")
        head, total = (await sheet.inner_text()).strip("\n").splitlines()[::11]
        assert (head.split(), total.split()) == (["Kar", "Ola", "Ing", "Mag", "Søl", "Åsm"], ["=", *"000000"])
        assert (await sheet.bounding_box())["height"] < 13 * 22  # Twelve lines, none of them wrapped.
