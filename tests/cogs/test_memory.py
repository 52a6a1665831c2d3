"""The tally and a person's progress. tests/store/test_tally.py holds the tally equal to the games."""

import re
from collections import Counter

from bot.model.table import DAY
from tests.club import ON_BOTH_DATABASES, whispered


def tally(club):
    line = re.search("📊 Wins so far: (.*)", club.text)
    return line and {name: int(wins) for name, wins in re.findall(r"(\w+) (\d+)", line[1])}


async def household(club, guests, *others, **options):
    await club.lobby(club.kari, *others, **options)
    await club.add_guest(club.kari, guests)
    await club.press("begin", club.kari)
    await club.finish()


async def wins(club):
    return Counter(
        seat["name"].capitalize() for game in await club.games() for seat in game["players"] if seat["winner"]
    )


@ON_BOTH_DATABASES
async def test_the_last_board_counts_wins_once_two_have_met_before_and_a_reset_takes_them_out(club):
    await household(club, "åse")
    assert tally(club) is None
    await club.export_and_import()
    await household(club, "Åse", club.ola)
    won = await wins(club)
    assert tally(club) == {name: won[name] for name in ("Kari", "Åse", "Ola")}
    await household(club, "Åse", game="drop_dead")
    assert tally(club) is None
    await club.reset(player=club.kari)
    await household(club, "Åse")
    assert tally(club) is None


async def test_a_game_with_no_picture_gets_its_tally_too(club):
    for _ in range(2):
        await household(club, "Emma", game="drop_dead")
    assert Counter(tally(club)) == await wins(club)


async def test_a_game_with_a_hint_counts_neither_for_accuracy_nor_against_a_computer(club):
    for _ in range(2):
        await club.command(club.kari, "start", computer="champion")
        await club.press("roll")
        await club.press("hint")
        await club.finish()
    assert tally(club) is None
    assert "with a hint: this one does not count" in club.text
    stats = await club.shown(club.kari, "stats")
    assert "Accuracy" not in stats
    assert "Champion" not in stats


@ON_BOTH_DATABASES
async def test_stats_compare_two_people_on_their_daily_games(club):
    for day in range(4):
        await club.daily(club.kari)
        if day < 3:
            await club.daily(club.ola, rerolls=2 * (day == 0))
        await club.env.advance_time(DAY)
    seats = [game["players"][0] for game in await club.games()]
    hers, his = ([seat["points_lost"] for seat in seats if seat["name"] == name] for name in ("Kari", "Ola"))
    stats = await club.shown(club.ola, "stats", player=club.kari)
    assert "Same days: ahead 0, behind 1, level 2" in stats
    assert f"Points lost a game: {sum(his) / 3:.1f} against {sum(hers) / 4:.1f}" in stats
    assert "daily game · <t:" in whispered(await club.command(club.kari, "review"))
