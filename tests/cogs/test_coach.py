"""What a card, a review and stats say of a player's choices."""

import re

import pytest

from bot.locales import words_for
from bot.model.table import DAY
from tests.club import ON_BOTH_DATABASES, lit, text_of, whispered

RULES = [words_for("en")(f"tip-{number}") for number in (1, 2, 3)]


@pytest.mark.parametrize("kind", ["daily", "party"])
async def test_a_card_has_its_reviews_verdict_and_rule(club, kind):
    if kind == "party":
        await club.command(club.kari, "party")
    card = await club.bowl_card(club.kari, await (club.enter if kind == "party" else club.daily_card)(club.kari))
    review = whispered(await club.kari.click(card, label="Review"))
    verdict, rule = re.search(r"(.*your choices cost you .*)\n💡 (.*)", text_of(card)).groups()
    assert (verdict in review, f"💡 {rule}" in review, rule) == (True, True, RULES[0])
    assert "verify" not in review


async def test_a_card_with_no_mistake_has_a_star_and_no_rule(club):
    await club.daily_at_once(club.kari, seed=3)
    card = await club.daily_card(club.kari)
    for text in (text_of(card), whispered(await club.kari.click(card, label="Review"))):
        assert ("no mistakes** ⭐" in text, "💡" in text) == (True, False)


async def test_the_rules_of_bowling_lead_to_all_three_and_those_of_other_games_do_not(club):
    rules = (await club.command(club.kari, "rules")).response
    await club.restart()
    shown = whispered(await club.kari.click(rules, custom_id=lit(rules)["tips"]))
    assert re.findall(r"\*\*\d\.\*\* (.*)", shown) == RULES
    assert "tips" not in lit((await club.command(club.kari, "rules", game="fifty")).response)


@ON_BOTH_DATABASES
async def test_with_twenty_games_stats_give_the_last_ten_beside_those_before(club):
    for number in range(21):
        if number == 19:
            assert re.search(r"Points lost a game: \S+, over 19 games", await club.shown(club.kari, "stats"))
        await (club.daily(club.kari) if number in (0, 10, 11) else club.daily_at_once(club.kari, seed=1))
        await club.env.advance_time(DAY)
    lost = (await club.games())[0]["players"][0]["points_lost"]
    stats = await club.shown(club.kari, "stats")
    assert f"Points lost a game: {lost / 10:.1f} in the last 10, and {2 * lost / 11:.1f} before" in stats
    assert "Accuracy" not in stats + await club.shown(club.kari, "leaderboard", by="accuracy")
