import random
import re

import pytest

from bot.rules.dice import fingerprint
from tests.club import all_buttons, lit, text_of, whispered
from tests.records import REFERENCE_SEED
from tests.rules.test_bowling import paper_total


def labels(club):
    return [button.label for button in all_buttons(club.board) if not button.disabled]


@pytest.mark.parametrize(("count", "extra_throw"), [(2, False), (6, True)])
async def test_a_whole_game_takes_one_request_a_click_and_ends_on_the_right_totals(club, count, extra_throw):
    club.member("Sixth")
    await club.begin(*club.people[:count], extra_throw=extra_throw)
    chance, clicks, before = random.Random(count), 0, len(club.env.http_requests)
    while club.moves:
        await club.press(chance.choice(club.moves))
        clicks += 1
    assert len(club.env.http_requests) - before == clicks
    game = await club.game()
    assert (game["status"], len(club.messages), set(lit(club.board))) == ("finished", 1, {"rematch", "review"})
    for player in game["players"]:
        assert player["total"] == paper_total(player["frames"])
        assert f"{player['name']} · **{player['total']}**" in club.text
        assert (f"🏆 {player['name']}" in club.text) == player["winner"]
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


async def test_the_board_says_what_each_button_does_and_what_just_happened(club):
    await club.begin()
    assert (club.board.content, labels(club)) == (f"{club.kari.mention}, your throw", ["Roll", "How to play"])
    await club.press("roll")
    assert labels(club) == ["Take 5 points", "Hold 5, reroll 6", "Hold 6, reroll 5", "Reroll both", "How to play"]
    assert re.search(r"<:die_5:\d+> <:die_gutter:\d+>\nThrow 1 of 3 · 5 points\nA six is a gutter ball", club.text)
    await club.press("roll")
    await club.press("roll")
    assert "**Kari** rolled 5 6, then 1 6, then 1 1: 2 points." in club.text
    assert club.up is club.ola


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


async def test_the_fingerprint_shows_from_the_lobby_on_and_the_seed_only_in_the_review(club):
    await club.lobby()
    assert fingerprint(REFERENCE_SEED)[:16] in club.board.embeds[0].footer.text
    await club.press("begin", club.kari)
    assert "not finished a game" in whispered(await club.command(club.kari, "review"))
    await club.finish()
    assert REFERENCE_SEED.hex() not in str([request.json for request in club.env.http_requests])
    assert REFERENCE_SEED.hex() in whispered(await club.press("review", club.ingrid))


async def test_the_review_adds_up_and_names_the_three_costliest_choices(club):
    await club.play()
    review = whispered(await club.command(club.kari, "review"))
    assert review == whispered(await club.press("review", club.kari))
    sums = re.findall(r"\*\*(\d+)\*\* = (.*)", review)
    assert [int(total) for total, _ in sums] == [player["total"] for player in (await club.game())["players"]]
    for total, terms in sums:
        tenths = re.findall(r"([+−]?) ?(\d+)\.(\d)", terms)
        assert sum(int(whole + tenth) * (-1 if sign == "−" else 1) for sign, whole, tenth in tenths) == int(total) * 10
    costs = re.findall(r"Frame \d+: you stayed on \d \d\. .* was worth (\d\.\d) more\.", review)
    assert len(costs) == 3
    assert costs == sorted(costs, reverse=True)
    assert "costliest" not in whispered(await club.press("review", club.ingrid))


@pytest.mark.parametrize("level", ["beginner", "regular", "champion"])
async def test_a_computer_plays_its_whole_frame_in_the_same_update(club, level):
    await club.command(club.kari, "start", computer=level)
    await club.frames(1)
    (frame,) = (await club.game())["players"][1]["frames"]
    assert f"{level.title()}** rolled {', then '.join(f'{a} {b}' for a, b in frame)}:" in club.text
    assert club.up is club.kari
    await club.finish()
    assert (await club.game())["status"] == "finished"


async def test_a_hint_gives_each_moves_total_and_against_one_computer_the_chance(club):
    await club.command(club.kari, "start", computer="regular")
    assert "hint" not in lit(club.board)
    await club.press("roll")
    hint = whispered(await club.press("hint"))
    assert re.search(r"Hold 5, reroll 6\*\* ⭐.*\n80\.9 points · \d\d(\.\d)?% to win", hint)
    assert "**Take 5 points**\n76.4 points" in hint
    assert "not playing" in whispered(await club.press("hint", club.ola))
    await club.press("stay")
    assert (await club.game())["hinted"]


async def test_a_hint_alone_has_no_chance_to_win(club):
    await club.begin(club.kari)
    await club.press("roll")
    assert "to win" not in whispered(await club.press("hint"))


async def test_a_game_begun_with_two_never_offers_hints(club):
    await club.begin()
    await club.command(club.ola, "leave")
    await club.press("roll")
    assert "Hint" not in [button.label for button in all_buttons(club.board)]


@pytest.mark.parametrize("game", ["drop_dead", "sevens_out", "fifty"])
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
    assert "Kari" in text_of((await club.command(club.ola, "leaderboard", game=game)).response)
    assert "Nobody" in text_of((await club.command(club.ola, "leaderboard")).response)
    stats = text_of((await club.command(club.ola, "stats", game=game)).response)
    assert ("1 game" in stats, "Accuracy" in stats, "Strikes" in stats) == (True, False, False)
    await club.press("rematch", club.ola)
    assert (await club.game())["kind"] == game


async def test_drop_dead_tells_each_throw(club):
    await club.begin(game="drop_dead")
    await club.press("roll")
    faces = [re.findall(r"die_(\d)", line) for line in club.text.splitlines() if "die_" in line]
    assert faces[:2] == [["5", "6", "2", "5", "5"], ["1"]]
    assert "4 dead, 1 left" in club.text


async def test_what_makes_no_sense_for_a_game_is_refused_or_not_offered(club):
    assert "Only Terningbowling" in whispered(await club.command(club.kari, "start", game="fifty", extra_throw=True))
    assert "wins only" in whispered(await club.command(club.kari, "leaderboard", game="fifty", by="accuracy"))
    await club.command(club.manager, "settings", extra_throw=True)
    await club.command(club.kari, "start", game="fifty", computer="champion")
    assert set(lit(club.board)) == {"roll", "run", "rules"}
    assert "first to **50**" in whispered(await club.press("rules"))
    assert not (await club.game())["extra_throw"]
