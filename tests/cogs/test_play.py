import random
import re
import shlex

import pytest

from bot import cli
from bot.games import GAMES
from bot.games.dice import fingerprint
from tests.club import all_buttons, labels, lit, text_of, whispered
from tests.games.test_bowling import paper_total
from tests.records import REFERENCE_SEED


@pytest.mark.parametrize(("count", "extra_throw"), [(2, False), (6, True)])
async def test_a_whole_game_takes_one_request_a_click_and_ends_on_the_right_totals(club, count, extra_throw):
    club.member("Sixth")
    await club.begin(*club.people[:count], extra_throw=extra_throw)
    chance, clicks, before = random.Random(count), 0, len(club.env.http_requests)
    while club.moves:
        await club.press(chance.choice(club.moves))
        clicks += 1
    assert len(club.env.http_requests) - before == clicks + 1  # The picture follows the last board.
    game = await club.game()
    assert (game["status"], len(club.messages)) == ("finished", 1)
    assert list(lit(club.board)) == ["review", "leaderboard", "rematch"]
    assert "```" not in club.text
    for player in game["players"]:
        assert player["total"] == paper_total(player["frames"])
        assert re.search(rf"{player['name']}( ·)? \*\*{player['total']}\*\*", club.text)
        assert (f"🏆 {player['name']}" in club.board.content) == player["winner"]
    (picture,) = club.board.attachments
    assert str(game["players"][0]["total"]) in picture.description


async def test_a_game_goes_on_across_restarts_in_the_lobby_and_in_mid_frame(club):
    await club.lobby(club.kari)
    await club.restart()
    await club.press("join", club.ola)
    await club.press("begin", club.kari)
    await club.press("roll")
    await club.restart()
    await club.press("hold2")
    await club.finish()
    game = await club.game()
    assert (game["status"], game["players"][0]["frames"][0]) == ("finished", [[5, 6], [1, 6]])


async def test_a_double_tap_on_roll_lands_on_a_dead_button(club):
    await club.begin()
    before = club.board
    await club.press("roll")
    first, now = all_buttons(before), all_buttons(club.board)
    assert [b.custom_id.split(":")[1] for b in first] == [b.custom_id.split(":")[1] for b in now]
    assert (first[0].label, now[0].label, now[0].disabled) == ("Roll", "Roll", True)
    assert text_of(before).count("\n") == club.text.count("\n")


async def test_only_the_player_who_is_up_may_move(club):
    await club.begin()
    assert "Kari is throwing" in whispered(await club.press("roll", club.ola))
    assert "not playing in this game" in whispered(await club.press("roll", club.ingrid))
    assert (await club.game())["moves"] == []


async def test_the_fingerprint_is_on_the_sheet_and_the_seed_only_in_the_review(club):
    await club.begin()
    assert "fingerprint" not in club.text
    assert fingerprint(REFERENCE_SEED)[:16] in whispered(await club.press("sheet"))
    assert "not finished a game" in whispered(await club.command(club.kari, "review"))
    await club.finish()
    assert REFERENCE_SEED.hex() not in str([request.json for request in club.env.http_requests])
    assert "fingerprint" not in club.text
    *_, command, small_print = (await club.seed_shown(club.ingrid)).splitlines()
    assert small_print.startswith(f"Dice fingerprint {fingerprint(REFERENCE_SEED)[:16]}")
    assert REFERENCE_SEED.hex() in command


@pytest.mark.parametrize("level", ["beginner", "regular", "champion"])
async def test_a_computer_plays_its_whole_frame_in_the_same_update(club, level):
    await club.command(club.kari, "start", computer=level)
    await club.frames(1)
    (frame,) = (await club.game())["players"][1]["frames"]
    assert f"{level.title()}** threw {' → '.join(f'{a} {b}' for a, b in frame)}:" in club.text
    assert club.up is club.kari
    await club.finish()
    assert (await club.game())["status"] == "finished"


async def test_a_game_begun_with_two_never_offers_hints(club):
    await club.begin()
    await club.leave(club.ola)
    await club.press("roll")
    assert "Hint" not in [button.label for button in all_buttons(club.board)]


@pytest.mark.parametrize("game", [kind for kind, rules in GAMES.items() if not rules.has_choices])
async def test_the_other_games_play_to_their_end_across_a_restart_and_are_counted_apart(club, game):
    await club.lobby(game=game)
    await club.press("computer", club.kari)
    await club.press("begin", club.kari)
    await club.press("roll")
    await club.restart()
    await club.finish()
    stored = await club.game()
    assert (stored["kind"], stored["status"]) == (game, "finished")
    assert all(f"{p['name'] or 'Computer'} · **{p['total']}**" in club.text for p in stored["players"])
    assert "all luck" in whispered(await club.press("review", club.kari))
    assert ("Kari 👈" in await club.shown(club.kari, "leaderboard", game=game)) == stored["players"][0]["winner"]
    assert "Nobody" in text_of((await club.command(club.ola, "leaderboard")).response)
    stats = text_of((await club.command(club.ola, "stats", game=game)).response)
    assert "1 game" in stats
    assert "Accuracy" not in stats
    assert "Strikes" not in stats
    await club.press("rematch", club.ola)
    assert (await club.game())["kind"] == game


async def test_drop_dead_tells_its_throws_in_order(club):
    await club.begin(game="drop_dead")
    await club.press("roll")
    faces = [re.findall(r"die_(\d)", line) for line in club.text.splitlines() if "die_" in line]
    thrown = [list(map(str, throw)) for throw in (await club.game())["players"][0]["frames"][0]]
    assert faces[:4] == [*thrown[:3], thrown[-1]]
    assert f"2 more throws, +{int(thrown[3][0]) + int(thrown[4][0])}" in club.text


async def test_what_makes_no_sense_for_a_game_is_refused_or_not_offered(club):
    assert "Only Terningbowling" in whispered(await club.command(club.kari, "start", game="fifty", extra_throw=True))
    assert "wins only" in whispered(await club.command(club.kari, "leaderboard", game="fifty", by="accuracy"))
    await club.command(club.manager, "settings", extra_throw=True)
    await club.command(club.kari, "start", game="fifty", computer="champion")
    assert set(lit(club.board)) == {"roll", "run", "sheet"}
    sheet = (await club.press("sheet")).response
    assert "first to **50**" in whispered(await club.kari.click(sheet, label="How to play"))
    assert not (await club.game())["extra_throw"]


async def test_the_board_says_what_each_button_does_and_what_just_happened(club):
    await club.begin()
    assert (club.board.content, labels(club.board)) == (f"{club.kari.mention}, your throw", ["Roll", "Sheet", "Join"])
    assert [button.label for button in all_buttons(club.board) if button.disabled] == [
        "Take points",
        "Hold",
        "Hold",
        "Reroll both",
    ]
    await club.press("roll")
    assert club.env.http_requests[-1].json["data"]["allowed_mentions"] == {"parse": [], "users": [club.kari.id]}
    assert club.board.content == f"{club.kari.mention}, your throw: **5\u00a06**"
    assert labels(club.board) == ["Take 5 points", "Sheet", "Hold 5", "Hold 6", "Reroll both", "Join"]
    assert re.search(
        r"<:die_5:\d+> <:die_gutter:\d+> Kari\nThrow 1 of 3 · 5 \+ 0 = 5 points\nA six is a gut", club.text
    )
    assert re.search(r"Time is up at <t:(\d+):t> \(<t:\1:R>\)$", club.text)
    await club.press("roll")
    await club.press("roll")
    assert "**Kari** threw 5 6 → 1 6 → 1 1: 2 points." in club.text
    assert club.up is club.ola


async def test_a_hint_stands_on_the_board_until_the_next_move(club):
    await club.command(club.kari, "start", computer="regular")
    assert "hint" not in lit(club.board)
    await club.press("roll")
    await club.press("hint")
    await club.restart()
    await club.command(club.kari, "board")
    assert re.search(r"\nHold 5: \*\*80\.9\*\* · wins \d\d(\.\d)?% ⭐\n", club.text)
    assert "Take 5 points: **76.4**" in club.text
    assert "not playing" in whispered(await club.press("hint", club.ola))
    await club.press("hold1")
    assert "💡" not in club.text
    assert (await club.game())["hinted"]


async def test_a_hint_alone_has_no_chance_to_win(club):
    await club.begin(club.kari)
    await club.press("roll")
    await club.press("hint")
    assert "Hold 5: **80.9** ⭐" in club.text


async def test_the_review_opens_with_a_verdict_and_everything_in_it_adds_up(club):
    await club.play()
    review = whispered(await club.command(club.kari, "review"))
    assert review == whispered(await club.press("review", club.kari))
    assert review.startswith(f"Review\nTerningbowling · <t:{int((await club.game())['moved_at'])}:D>\n")
    assert "💡 After throw" in review
    cost = re.search(r"\n\*\*You.*luck.*, and your choices cost you \*\*(\d+\.\d) points\*\*\.\n", review)[1]
    listed = re.findall(r"• Frame \d+, throw 1: you took \d \d\. .* was worth (\d\.\d) more\.", review)
    assert len(listed) == 3
    assert listed == sorted(listed, reverse=True)
    rest = re.search(r"• And \d+ more, worth (\d+\.\d) together", review)[1]
    assert sum(map(float, [*listed, rest])) == pytest.approx(float(cost))
    sums = re.findall(r"\*\*(\d+)\*\* = (.*)", review)
    assert [int(total) for total, _ in sums] == [player["total"] for player in (await club.game())["players"]]
    for total, terms in sums:
        tenths = re.findall(r"([+−]?) ?(\d+)\.(\d)", terms)
        assert sum(int(whole + tenth) * (-1 if sign == "−" else 1) for sign, whole, tenth in tenths) == int(total) * 10
    assert "You did not play" in whispered(await club.press("review", club.ingrid))


async def test_the_reviews_command_lists_every_throw_of_a_long_game(club, capsys):
    await club.command(club.kari, "start")  # The second seed gives a longer game.
    await club.command(club.kari, "stop")
    await club.play(game="fifty")
    program, *arguments = shlex.split((await club.seed_shown(club.kari)).split("`")[1])
    cli.main(arguments)
    thrown = [f"{a}-{b}" for ((a, b),) in (await club.game())["players"][0]["frames"]]
    assert program == "terningbowling"
    assert len(thrown) > 20
    assert re.findall(r"turn \d+ +(\S+)", capsys.readouterr().out)[: len(thrown)] == thrown


async def test_help_names_every_command_that_its_reader_may_use_and_its_buttons_start_games(club):
    for who, left_out in ((club.manager, ""), (club.moderator, "reset settings"), (club.kari, "kick reset settings")):
        asked = await club.command(who, "help")
        named = set(re.findall(r"</bowl (\w+):\d{10,}>", whispered(asked)))
        assert {f"bowl {name}" for name in named ^ {"help", *left_out.split()}} == set(
            who.available_commands(club.channel)
        )
    await club.kari.click(asked.response, label="Start a game")
    assert "Kari (host)" in club.text
    assert "roll" in lit((await club.kari.click(asked.response, label="Play today's game")).response)
