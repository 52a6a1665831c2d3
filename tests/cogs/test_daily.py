import json
import re

import pytest

from bot.model.table import DAY
from tests.club import ON_BOTH_DATABASES, labels, lit, text_of, whispered
from tests.records import REFERENCE_SEED


async def card(club, who):
    asked = await club.command(who, "daily")
    assert asked.ephemeral
    return asked.response


async def play(club, who):
    return await club.bowl_card(who, await card(club, who))


async def play_worse(club, who):
    """Rerolls the first 5 6 until it is 1 1, and otherwise plays the same."""
    mine = await card(club, who)
    for _ in range(3):
        await who.click(mine, custom_id=lit(club.latest(mine))["roll"])
    return await club.bowl_card(who, mine)


@ON_BOTH_DATABASES
async def test_a_day_has_the_same_dice_and_one_try_for_all_and_a_winner_once_it_is_over(club):
    half = await club.bowl_card(club.kari, await card(club, club.kari), moves=5)
    assert "hint" not in lit(half)
    await club.restart()
    club.channel = club.guild.create_text_channel("elsewhere")
    assert text_of(await card(club, club.kari)) == text_of(half)
    await play_worse(club, club.ola)
    await club.export_and_import()
    done = await play(club, club.kari)
    kari, ola = (game["players"][0] for game in await club.games())
    assert [frame[0] for frame in kari["frames"]] == [frame[0] for frame in ola["frames"]]
    assert labels(await card(club, club.kari)) == labels(done) == ["Share", "Review", "Sheet"]
    assert f"You scored **{kari['total']}**" in done.content
    assert "The Champion got **75** on these dice.\n🔥 1 day in a row" in text_of(done)
    assert f"**1.** Kari · **{kari['total']}**\n**2.** Ola · **{ola['total']}**" in text_of(done)
    assert len(club.messages) == 1
    assert "Nobody" in await club.shown(club.ola, "leaderboard", by="daily")
    await club.env.advance_time(DAY)
    assert "**1.** Kari · **1** (1 game)" in await club.shown(club.ola, "leaderboard", by="daily")
    assert "Nobody" in await club.shown(club.ola, "leaderboard", by="high_game")
    await play(club, club.ola)
    assert "**Daily game:** played 2, won 0\nDays in a row: 2" in await club.shown(club.ola, "stats")
    await club.env.advance_time(DAY)
    assert "Ola 👈 · **0** (1 game)" in await club.shown(club.ola, "leaderboard", by="daily")


async def test_nothing_gives_away_the_dice_until_the_last_card_has_had_its_hour(club):
    done = await play(club, club.kari)
    (shared,) = (await club.kari.click(done, label="Share")).followups
    assert not shared.ephemeral
    numbers = re.findall(r"\d+", re.sub(r"<t:.*?>", "", shared.embeds[0].description))
    assert numbers == ["1", str((await club.game())["players"][0]["total"])]
    assert "roll" in lit((await club.ola.click(shared, label="Play today's game")).response)
    await club.env.advance_time(DAY + 3500)
    assert "Others can still play" in whispered(await club.kari.click(done, label="Review"))
    await club.command(club.kari, "review")
    await club.kari.click(done, label="Sheet")
    assert REFERENCE_SEED.hex() not in await club.download(club.kari)
    assert REFERENCE_SEED.hex() not in str([request.json for request in club.env.http_requests])
    await club.env.advance_time(101)
    assert REFERENCE_SEED.hex() in whispered(await club.command(club.kari, "review"))


async def test_a_card_under_way_at_midnight_has_another_hour_and_then_does_not_count(club):
    await club.env.advance_time(DAY - 60)
    mine, late = [await club.bowl_card(who, await card(club, who), moves=2) for who in (club.kari, club.ola)]
    await club.restart(after=1800)
    assert lit(await card(club, club.kari)) == lit(mine)
    assert "has a new game" in text_of(await play(club, club.kari))
    await card(club, club.kari)
    await club.env.advance_time(1900)
    assert "does not count" in text_of(await club.bowl_card(club.ola, late, moves=1))
    first, second, next_day = await club.games()
    assert [first["status"], second["status"]] == ["finished", "closed"]
    assert first["seed"] == second["seed"] != next_day["seed"]
    assert "Nobody" in await club.shown(club.ola, "leaderboard", by="daily")


@ON_BOTH_DATABASES
async def test_a_day_won_stays_won_when_the_loser_deletes_their_data_and_goes_with_a_reset(club):
    await play(club, club.kari)
    await play_worse(club, club.ola)
    await club.env.advance_time(DAY + 1)
    assert json.loads(await club.download(club.ola))[0]["mode"] == "daily"
    await club.delete_data(club.ola)
    assert re.findall(r"\.\*\* (\w+) · \*\*(\d)", await club.shown(club.ola, "leaderboard", by="daily")) == [
        ("Kari", "1")
    ]
    await club.reset(player=club.kari)
    assert "Nobody" in await club.shown(club.ola, "leaderboard", by="daily")
    assert "no results that count" in await club.shown(club.kari, "stats")


@ON_BOTH_DATABASES
@pytest.mark.parametrize("moves", [3, None], ids=["during", "after"])
async def test_deleting_ones_data_gives_no_second_try_and_leaves_the_others_win_true(club, moves):
    await play(club, club.kari)
    await (
        club.daily(club.ola, rerolls=2)
        if moves is None
        else club.bowl_card(club.ola, await card(club, club.ola), moves)
    )
    await club.delete_data(club.ola)
    await club.export_and_import()
    assert "had your one try" in whispered(await club.command(club.ola, "daily"))
    assert str(club.ola.id) not in json.dumps(await club.games())
    await club.env.advance_time(DAY)
    assert "roll" in lit(await card(club, club.ola))
    assert ("Kari" in await club.shown(club.ingrid, "leaderboard", by="daily")) == (moves is None)
    assert not any(game["barred"] for game in await club.games())
    await club.delete_data(club.kari)
    assert len(await club.games()) == 1


async def test_a_card_that_has_been_reset_says_so_and_is_off_the_days_board(club):
    await play(club, club.kari)
    await play_worse(club, club.ola)
    await club.reset(player=club.kari)
    assert text_of(await card(club, club.kari)).startswith("A manager has reset this result")
    assert "Kari" not in text_of(club.messages[0])


@ON_BOTH_DATABASES
async def test_a_day_belongs_to_its_own_dates_month_whenever_its_cards_finish(club):
    await club.env.advance_time(31 * DAY - 60)
    await play_worse(club, club.ola)
    late = await card(club, club.kari)
    await club.env.advance_time(600)
    await club.bowl_card(club.kari, late)
    assert "Kari" in await club.shown(club.ingrid, "leaderboard", by="daily", period="last_month")
    assert "Kari" not in await club.shown(club.ingrid, "leaderboard", by="daily", period="month")
