import json
import re

import pytest

from bot.model.table import DAY
from tests.club import ON_BOTH_DATABASES, labels, lit, text_of, whispered


@ON_BOTH_DATABASES
async def test_a_day_has_one_try_for_all_and_a_winner_once_it_is_over(club):
    half = await club.bowl_card(club.kari, await club.daily_card(club.kari), moves=5)
    assert "hint" not in lit(half)
    await club.restart()
    club.channel = club.guild.create_text_channel("elsewhere")
    assert text_of(await club.daily_card(club.kari)) == text_of(half)
    await club.daily(club.ola, rerolls=2)
    await club.export_and_import()
    done = await club.daily(club.kari)
    kari, ola = (game["players"][0] for game in await club.games())
    assert labels(await club.daily_card(club.kari)) == labels(done) == ["Review", "Sheet"]
    assert f"You scored **{kari['total']}**" in done.content
    assert "📅 Number **1** of 2 who have finished.\nNext game" in text_of(done)
    assert len(club.messages) == 1
    club.channel, here = club.guild.create_text_channel("third"), club.channel
    assert f"Best: Kari **{kari['total']}** · Ola **{ola['total']}**" in text_of(await club.daily_card(club.kari))
    club.channel = here
    assert "Nobody" in await club.shown(club.ola, "leaderboard", by="daily")
    await club.env.advance_time(DAY)
    assert "**1.** Kari · **1** (1 game)" in await club.shown(club.ola, "leaderboard", by="daily")
    await club.daily(club.ola)
    assert "**Daily game:** played 2, won 0\n🔥 Streak: 2 days played" in await club.shown(club.ola, "stats")
    await club.env.advance_time(DAY)
    assert "Ola is not on this list" in await club.shown(club.ola, "leaderboard", by="daily")


async def test_each_card_has_its_own_dice_and_its_review_gives_their_key_at_once(club):
    for who in (club.kari, club.ola):
        done = await club.bowl_card(who, (await club.command(who, "daily")).response)
        review, seed = (await who.click(done, label="Review")).response, (await club.game())["seed"]
        assert (seed in text_of(review), seed in whispered(await who.click(review, label="Check the dice"))) == (
            False,
            True,
        )
    assert len({game["seed"] for game in await club.games()}) == 2
    assert await club.database.reader.fetch("SELECT 1 FROM rounds WHERE seed IS NULL")


@ON_BOTH_DATABASES
async def test_cards_and_ranked_games_are_one_set_of_figures_and_practice_and_wins_stay_apart(club):
    await club.daily(club.kari)
    await club.env.advance_time(DAY + 1)
    await club.daily(club.kari, rerolls=2)
    await club.daily(club.ola)
    await club.play()
    await club.play(club.kari)
    await club.export_and_import()
    *counted, _ = (player for game in await club.games() for player in game["players"] if player["name"] == "Kari")
    totals = [each["total"] for each in counted]
    average, accuracy = f"{sum(totals) / 3:.1f}", f"{sum(each['points_lost'] for each in counted) / 3:.1f}"
    stats = await club.shown(club.kari, "stats")
    assert f"Average {average} · high game {max(totals)}" in stats.partition("Practice")[0]
    assert all(
        each in stats
        for each in (f"Points lost a game: {accuracy}, over 3 games", "Ranked:** 1 game", "Practice:** 1 game")
    )
    for by, score in (("average", average), ("accuracy", accuracy), ("high_game", max(totals))):
        for period in ("all", "7_days"):
            listed = await club.shown(club.kari, "leaderboard", by=by, period=period)
            assert re.search(rf"Kari 👈 · \*\*{score}\*\* \(3 games\)", listed)
    assert "Nobody is on this list" in await club.shown(club.kari, "leaderboard", by="strikes")  # None was thrown.
    assert re.findall(r"\((\d) games?\)", await club.shown(club.kari, "leaderboard", by="wins")) == ["1"]


@ON_BOTH_DATABASES
async def test_a_card_under_way_at_midnight_has_another_hour_and_then_the_bot_finishes_it_off_the_days_list(club):
    await club.env.advance_time(DAY - 60)
    mine, late = [await club.bowl_card(who, await club.daily_card(who), moves=2) for who in (club.kari, club.ola)]
    unbegun = await club.daily_card(club.ingrid)
    await club.daily(club.manager, rerolls=2)
    await club.restart(after=1800)
    again = await club.daily_card(club.kari)
    assert (lit(again), "📅 Daily game" in text_of(again)) == (lit(mine), True)
    assert "has a new game" in text_of(await club.daily(club.kari))
    await club.env.advance_time(1900)
    await club.export_and_import()
    kari, ola, ingrid, _ = await club.games()
    total = ola["players"][0]["total"]
    assert (ingrid["status"], total > kari["players"][0]["total"]) == ("closed", True)
    assert f"the bot finished your game: **{total}**" in text_of(await club.bowl_card(club.ola, late, moves=1))
    assert "does not count" in text_of(await club.bowl_card(club.ingrid, unbegun, moves=1))
    assert f"**1.** Ola 👈 · **{total}**" in await club.shown(club.ola, "leaderboard", by="high_game")
    assert "**1.** Kari · **1**" in await club.shown(club.ola, "leaderboard", by="daily")
    assert ("👑" in text_of(club.messages[0]), "Ola" in text_of(club.messages[0])) == (True, False)
    assert f"**{total}** · daily game 🤖" in await club.shown(club.ola, "stats")
    assert "🤖" not in await club.shown(club.kari, "stats")
    assert ola["players"][0]["result"]["ranked"] is False
    assert ["🔥" in text_of(await club.daily(who)) for who in (club.kari, club.ola)] == [True, False]


@ON_BOTH_DATABASES
async def test_a_day_won_stays_won_when_the_loser_deletes_their_data_and_goes_with_a_reset(club):
    await club.daily(club.kari)
    await club.daily(club.ola, rerolls=2)
    await club.env.advance_time(DAY + 1)
    assert json.loads(await club.download(club.ola))[0]["mode"] == "daily"
    await club.delete_data(club.ola)
    assert re.findall(r"\.\*\* (\w+) · \*\*(\d)", await club.shown(club.ola, "leaderboard", by="daily")) == [
        ("Kari", "1")
    ]
    await club.reset(player=club.kari)
    assert "Nobody" in await club.shown(club.ola, "leaderboard", by="daily")
    assert "has no results in" in await club.shown(club.kari, "stats")


@ON_BOTH_DATABASES
@pytest.mark.parametrize("moves", [3, None], ids=["during", "after"])
async def test_deleting_ones_data_gives_no_second_try_and_leaves_the_others_win_true(club, moves):
    await club.daily(club.kari)
    await (
        club.daily(club.ola, rerolls=2)
        if moves is None
        else club.bowl_card(club.ola, await club.daily_card(club.ola), moves)
    )
    await club.delete_data(club.ola)
    await club.export_and_import()
    assert "had your one try" in whispered(await club.command(club.ola, "daily"))
    assert str(club.ola.id) not in json.dumps(await club.games())
    await club.env.advance_time(DAY)
    assert "roll" in lit(await club.daily_card(club.ola))
    assert ("Kari" in await club.shown(club.ingrid, "leaderboard", by="daily")) == (moves is None)
    assert not any(game["barred"] for game in await club.games())
    await club.delete_data(club.kari)
    assert len(await club.games()) == 1


async def test_a_card_that_has_been_reset_says_so_and_is_off_the_days_board(club):
    await club.daily(club.kari)
    await club.daily(club.ola, rerolls=2)
    await club.reset(player=club.kari)
    assert text_of(await club.daily_card(club.kari)).startswith("A manager has reset this result")
    assert "Kari" not in text_of(club.messages[0])


@ON_BOTH_DATABASES
async def test_a_day_belongs_to_its_own_dates_month_whenever_its_cards_finish(club):
    await club.env.advance_time(31 * DAY - 60)
    await club.daily(club.ola, rerolls=2)
    late = await club.bowl_card(club.kari, await club.daily_card(club.kari), moves=1)
    await club.env.advance_time(600)
    await club.bowl_card(club.kari, late)
    await club.env.advance_time(1)
    assert "Kari" in await club.shown(club.ingrid, "leaderboard", by="daily", period="last_month")
    assert "Kari" not in await club.shown(club.ingrid, "leaderboard", by="daily", period="month")


async def test_a_streak_that_forgives_a_day_is_not_called_days_in_a_row(club):
    for _ in range(3):
        await club.daily_at_once(club.kari, seed=1)
        await club.env.advance_time(2 * DAY)
    for text in (text_of(await club.daily(club.kari)), await club.shown(club.kari, "stats")):
        assert ("Streak: 4 days played" in text, "in a row" in text) == (True, False)


async def test_after_a_move_west_the_card_and_stats_have_one_streak_and_the_answer_says_from_when(club):
    await club.command(club.manager, "settings", time_zone="Pacific/Kiritimati")
    for wait in (11 * 3600, DAY, DAY):
        await club.env.advance_time(wait)
        await club.daily_at_once(club.kari, seed=1)
    ((ends_at,),) = await club.database.reader.fetch("SELECT max(ends_at) FROM rounds")
    saved = whispered(await club.command(club.manager, "settings", time_zone="Pacific/Pago_Pago"))
    assert f"new time zone from <t:{int(ends_at)}:" in saved
    for text in (text_of(await club.daily_card(club.kari)), await club.shown(club.kari, "stats")):
        assert "Streak: 3 days" in text


async def test_the_question_before_a_reset_says_what_goes(club):
    await club.daily(club.kari)
    asked = whispered(await club.command(club.manager, "reset"))
    assert ("streaks go too" in asked, "no new try" in asked) == (True, True)


async def test_board_names_the_daily_game_before_anyone_has_finished_it(club):
    await club.daily_card(club.kari)
    assert "/bowl daily" in whispered(await club.command(club.ola, "board"))


@pytest.mark.parametrize("command", ["away", "leave"])
async def test_someone_with_a_card_here_is_pointed_to_the_table_that_waits_elsewhere(club, command):
    await club.begin()
    table, club.channel = club.channel, club.guild.create_text_channel("elsewhere")
    await club.daily_card(club.kari)
    assert str(table.id) in whispered(await club.command(club.kari, command))
