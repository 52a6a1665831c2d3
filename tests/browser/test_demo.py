"""In a phone's window, 390 × 720, whose turn it is, the dice and the buttons are always in view together."""

import re

import pytest

from bot.games import GAMES
from bot.host.demo import PLAYERS, demo
from bot.locales import LANGUAGES
from bot.model.table import DAY
from tests.browser.window import CHROMIUM, NARROW_PHONE, PHONE, open_demo
from tests.club import lit, text_of

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH, and CHROMIUM does not name it")

WHOLE, DECISION, WINNER = 500, 220, 520
CHEER = 60
"""Room for three more lines, should the game be someone's best."""


async def assert_playable(window, whole=WHOLE):
    seen = await window.measure()
    assert seen["in_view"]
    assert seen["decision"] <= DECISION, text_of(window.message)
    assert seen["whole"] <= whole, text_of(window.message)
    return seen


async def look_now_and_then(window, every, whole=WHOLE):
    """Plays to the end, rolling for as long as the rules allow."""
    step = 0
    while "roll" in (buttons := lit(window.message)):
        if step % every == 0:
            await window.refresh()
            await assert_playable(window, whole)
        await window.skip_to("run" if "run" in buttons else "roll")
        step += 1
    await window.refresh()


async def test_a_newcomer_plays_a_whole_game_with_a_guest():
    async with open_demo(PHONE, first_seed=1) as window:
        assert "Welcome to the demo" in await window.messages.first.inner_text()
        assert "Hello! This is bowling" in await window.board.inner_text()
        await window.press("Start a game", "Kari")
        await window.add_guests("Kari", "Emma")
        while window.up or "Begin" in await window.lit_buttons():
            if not window.up:
                await window.press("Begin", "Kari")
            label, before = (await window.lit_buttons())[0], await assert_playable(window)
            await window.press(label)
            if label == "Roll" and "Reroll both" in await window.lit_buttons():
                assert (await window.measure())["buttons"] == before["buttons"]
        assert "wins with" in await window.board.inner_text()
        assert await window.board.locator(".embed-card img").last.evaluate("image => image.naturalWidth") == 900
        await window.press("Review", "Kari")
        await window.comes_into_view(window.messages.last)
        assert "Your costliest choices" in await window.messages.last.inner_text()
        await window.command("Kari", "leaderboard", by="wins")
        assert "🥇" in await window.messages.last.inner_text()
        await window.players["Kari"].send(window.demo.channel, "/bowl start game:fifty")
        await window.refresh()
        assert "That went out as chat" in await window.messages.last.inner_text()


async def test_the_demos_past_games_post_nothing_even_at_a_deletion():
    async with demo() as running:
        await running.players[0].slash(running.channel, "bowl leaderboard", by="daily")
        menu = (await running.players[0].slash(running.channel, "bowl privacy")).response
        for label in ("Delete…", "Yes, delete"):
            await running.players[0].click(menu, label=label)
        await running.preview.env.advance_time(60)
        assert sum(not message.flags.ephemeral for message in running.channel.history()) == 3


async def test_every_command_can_be_sent_by_taps_and_its_answer_comes_into_view():
    async with open_demo(PHONE) as window:
        (group,) = window.demo.preview.env.bot.tree.get_commands()
        for command in group.commands:
            before = await window.messages.last.get_attribute("data-message-id")
            await window.messages.first.scroll_into_view_if_needed()
            options = {option.name: window.players["Ola"].id for option in command.parameters if option.required}
            await window.command("Kari", command.name, **options)
            assert await window.messages.last.get_attribute("data-message-id") > before, command.name
            await window.comes_into_view(window.messages.last)


async def test_a_busy_channel_offers_no_thread_and_its_link_goes_to_the_board():
    async with open_demo(PHONE) as window:
        await window.command("Kari", "start")
        await window.skip_to("join", window.players["Ola"])
        await window.skip_to("begin", window.players["Kari"])
        board = window.messages.filter(has_text="your throw")
        for command in ("help", "rules", "start"):
            await window.command("Magnus", command)
        await window.comes_into_view(window.messages.last)
        assert "Play in a thread" not in await window.lit_buttons()
        await window.messages.last.get_by_text("Go to the board").tap()
        await window.comes_into_view(board)
        assert len(window.page.context.pages) == 1


async def test_a_countdown_is_right_when_it_is_drawn():
    async with open_demo(PHONE) as window:
        await window.command("Kari", "start", turn_time=180)
        await window.press("Join", "Ola")
        await window.view_as("Kari")
        window.demo.preview.env.backend.advance_clock(4 * 60)
        await window.press("Begin", "Kari")
        assert "in 3 minutes" in await window.board.inner_text()


async def test_a_household_plays_three_games_and_types_its_guests_once():
    """A rematch, and then a new game. Fifty is the quickest to tap through."""
    async with open_demo(PHONE, first_seed=1) as window:
        await window.command("Kari", "start", game="fifty")
        assert await window.add_guests("Kari", "Emma, Noah") == ""
        for game in range(3):
            if game == 1:
                await window.press("Rematch", "Kari")
                await window.comes_into_view(window.board)
            if game == 2:
                await window.command("Kari", "start", game="fifty")
                assert await window.add_guests("Kari") == "Emma, Noah"
            if "Begin" in await window.lit_buttons():
                await window.press("Begin", "Kari")
            while "Roll for all" in await window.lit_buttons():
                await window.press("Roll for all", "Kari")
        (tally,) = (line for line in (await window.board.inner_text()).splitlines() if line.startswith("📊"))
        wins = dict(re.findall(r"(\w+)\s(\d)", tally))
        assert wins.keys() == {"Kari", "Emma", "Noah"}
        assert sum(map(int, wins.values())) == 3


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("is_one_away", [False, True])
async def test_six_players_with_a_clock_fit_in_every_game(language, is_one_away):
    async with open_demo(PHONE, language, first_seed=153) as window:
        for kind in GAMES:
            await window.command("Kari", "start", game=kind, turn_time=86400)
            for name in PLAYERS[1:]:
                await window.skip_to("join", window.players[name])
            await window.skip_to("begin", window.players["Kari"])
            if is_one_away:
                await window.command("Sølvi", "away")
            await look_now_and_then(window, every=1 if GAMES[kind].turns == 1 else 7)
            assert (await window.measure())["decision"] <= WINNER - CHEER * GAMES[kind].has_choices
            window.clear_channel()


@pytest.mark.parametrize("language", LANGUAGES)
async def test_a_long_name_five_computers_and_a_hint_keep_the_dice_by_the_buttons_on_a_narrow_phone(language):
    async with open_demo(NARROW_PHONE, language, first_seed=1) as window:
        kari = window.players["Kari"]
        kari._env.backend.get_user(kari.id).global_name = "W" * 32
        for kind, rules in GAMES.items():
            await window.command("Kari", "start", game=kind)
            for _ in range(5):
                await window.skip_to("computer", kari)
                if rules.has_choices:
                    await window.skip_to("computer", kari)
            await window.skip_to("begin", kari)
            if rules.has_choices:
                await window.skip_to("roll")
                await window.skip_to("hint")
                await window.refresh()
                assert (await window.measure())["sheet_lines"] == 7
            await look_now_and_then(window, every=5, whole=720)
            window.clear_channel()


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_host_changes_the_game_by_taps_and_a_full_lobby_is_no_taller_than_a_board_may_be(language):
    async with open_demo(PHONE, language) as window:
        words, others = window.words, window.demo.players[1:]
        await window.command("Kari", "start")
        await window.press(words("button-options"), "Kari")
        await window.fill_in(
            {words("form-turn-time"): words.duration(DAY), words("form-extra-throw"): words("form-yes")}
        )
        assert words("lobby-extra-throw") in text_of(window.message)
        await window.add_guests("Kari", "Emma")
        for player in others[:3]:
            await window.skip_to("join", player)
        await window.press(words("button-add-computer"), "Kari")
        heights = [(await window.measure())["whole"]]
        await window.press(words("level-champion"), "Kari")
        heights.append((await window.measure())["whole"])
        assert max(heights) <= WHOLE


async def test_what_no_press_carries_is_shown_at_once():
    async with demo() as running:
        (kari, *_), channel = running.players, running.channel
        standings = (await kari.slash(channel, "bowl party")).response
        await kari.click(standings, label="Bowl")
        assert "1 of 100" in text_of(channel.history()[-1])
