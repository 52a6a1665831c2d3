import re

from bot.rules.table import DAY
from tests.club import text_of, whispered


async def shown(club, who, command, **options):
    result = await club.command(who, command, **options)
    assert not result.ephemeral
    return text_of(result.response)


async def test_empty_states_say_how_to_begin(club):
    assert "`/bowl start` opens" in await shown(club, club.kari, "stats")
    assert "`/bowl start game:fifty` opens" in await shown(club, club.kari, "leaderboard", game="fifty")
    assert "Spare" in whispered(await club.command(club.kari, "rules"))
    assert "2 or a 5" in whispered(await club.command(club.kari, "rules", game="drop_dead"))


async def test_stats_and_leaderboards_follow_the_games_played(club):
    await club.play()
    await club.env.advance_time(8 * DAY)
    await club.play()
    assert "Nobody" in await shown(club, club.kari, "leaderboard", by="average")
    await club.play()
    mine = [game["players"][0] for game in await club.games()]
    totals, wins = [player["total"] for player in mine], sum(player["winner"] for player in mine)
    average, accuracy = f"{sum(totals) / 3:.1f}", f"{sum(player['points_lost'] for player in mine) / 3:.1f}"
    stats = await club.command(club.ola, "stats", player=club.kari)
    assert f"3 games, {wins} win" in text_of(stats.response)
    assert f"Average {average} · high game {max(totals)}" in text_of(stats.response)
    assert f"Accuracy: {accuracy} points" in text_of(stats.response)
    assert f"{', '.join(map(str, totals))}. Best play expects 79.4" in stats.response.attachments[0].description
    for by, score in (("wins", wins), ("average", average), ("accuracy", accuracy), ("high_game", max(totals))):
        assert f"Kari 👈 · **{score}** (3 games)" in await shown(club, club.kari, "leaderboard", by=by)
    assert "(2 games)" in await shown(club, club.kari, "leaderboard", period="7_days")
    assert "You are not on this list" in await shown(club, club.ingrid, "leaderboard", period="30_days")


async def test_computers_are_on_no_leaderboard_but_stats_keep_the_record_against_each(club):
    await club.command(club.kari, "start", computer="champion")
    await club.finish()
    won = (await club.game())["players"][0]["winner"]
    assert f"Champion: won {won:d}, lost {not won:d}" in await shown(club, club.kari, "stats")
    assert re.findall(r"\*\*\d\.\*\* (\w+)", await shown(club, club.ola, "leaderboard", by="practice")) == ["Kari"]


async def test_a_hinted_game_stays_off_the_practice_leaderboard(club):
    await club.begin(club.kari)
    await club.press("roll")
    await club.press("hint")
    await club.finish()
    assert "Nobody" in await shown(club, club.kari, "leaderboard", by="practice")


async def test_a_name_is_text_and_outlasts_its_owners_leaving_the_server(club):
    rogue = club.member("@everyone **x'); --")
    await club.play(rogue, club.ola, game="drop_dead")
    club.guild.remove_member(rogue)
    await club.restart()
    leaderboard = await shown(club, club.ola, "leaderboard", game="drop_dead")
    assert r"\@everyone \*\*x'\); --" in leaderboard
    assert str(rogue.id) not in leaderboard
    bodies = [request.json.get("data", request.json) for request in club.env.http_requests if "/call" in request.path]
    assert all(body["allowed_mentions"] == {"parse": []} for body in bodies if body)
