import json
import re

from bot.model.table import DAY
from tests.club import ON_BOTH_DATABASES, lit, text_of, whispered


async def test_empty_states_say_how_to_begin(club):
    assert "`/bowl start` opens" in await club.shown(club.kari, "stats")
    assert "pick **Fifty** under `game`" in await club.shown(club.kari, "leaderboard", game="fifty")
    assert "Spare" in whispered(await club.command(club.kari, "rules"))
    assert "2 or a 5" in whispered(await club.command(club.kari, "rules", game="drop_dead"))


async def test_stats_and_leaderboards_follow_the_games_played(club):
    await club.play()
    await club.env.advance_time(8 * DAY)
    await club.play()
    assert "Nobody" in await club.shown(club.kari, "leaderboard", by="average")
    await club.play()
    mine = [game["players"][0] for game in await club.games()]
    totals, wins = [player["total"] for player in mine], sum(player["winner"] for player in mine)
    average, accuracy = f"{sum(totals) / 3:.1f}", f"{sum(player['points_lost'] for player in mine) / 3:.1f}"
    stats = await club.command(club.ola, "stats", player=club.kari)
    assert f"3 games, {wins} win" in text_of(stats.response)
    assert f"Average {average} · high game {max(totals)}" in text_of(stats.response)
    assert f"Points lost a game: {accuracy}, over 3 games" in text_of(stats.response)
    assert f"{', '.join(map(str, totals))}. Best play averages 79.4" in stats.response.attachments[0].description
    for by, score in (("wins", wins), ("average", average), ("accuracy", accuracy), ("high_game", max(totals))):
        assert f"Kari 👈 · **{score}** (3 games)" in await club.shown(club.kari, "leaderboard", by=by)
    assert "(2 games)" in await club.shown(club.kari, "leaderboard", period="7_days")
    assert "Ingrid is not on this list" in await club.shown(club.ingrid, "leaderboard", period="30_days")


async def test_computers_are_on_no_leaderboard_but_stats_keep_the_record_against_each(club):
    await club.command(club.kari, "start", computer="champion")
    await club.finish()
    won = (await club.game())["players"][0]["winner"]
    assert f"Champion: won {won:d}, lost {not won:d}" in await club.shown(club.kari, "stats")
    assert re.findall(r"\*\*\d\.\*\* (\w+)", await club.shown(club.ola, "leaderboard", by="practice")) == ["Kari"]


async def test_a_hinted_game_stays_off_the_practice_leaderboard(club):
    await club.begin(club.kari)
    await club.press("roll")
    await club.press("hint")
    await club.finish()
    assert "Nobody" in await club.shown(club.kari, "leaderboard", by="practice")


async def test_a_name_is_text_and_outlasts_its_owners_leaving_the_server(club):
    rogue = club.member("@everyone **x'); --")
    await club.play(rogue, club.ola)
    club.guild.remove_member(rogue)
    await club.restart()
    leaderboard = await club.shown(club.ola, "leaderboard", by="high_game")
    assert r"\@everyone \*\*x'\); --" in leaderboard
    assert str(rogue.id) not in leaderboard
    bodies = [request.json.get("data", request.json) for request in club.env.http_requests if "/call" in request.path]
    assert all(body["allowed_mentions"]["parse"] == [] for body in bodies if body)


async def test_best_plays_average_follows_the_extra_throw(club):
    await club.play(club.kari, extra_throw=True)
    assert "Best play averages 80.0" in (await club.command(club.kari, "stats")).response.attachments[0].description


@ON_BOTH_DATABASES
async def test_stats_have_the_last_five_games_and_the_askers_record_against_another(club):
    for _ in range(6):
        await club.play(game="drop_dead")
        await club.env.advance_time(1)
    totals = [[player["total"] for player in game["players"]] for game in await club.games()]
    ahead, behind = sum(ola > kari for kari, ola in totals), sum(ola < kari for kari, ola in totals)
    stats = await club.shown(club.ola, "stats", player=club.kari, game="drop_dead")
    assert f"**Ola against Kari**\nAt a table: ahead {ahead}, behind {behind}, level {6 - ahead - behind}" in stats
    latest = [(str(kari), "won" if kari >= ola else "lost") for kari, ola in reversed(totals[1:])]
    assert re.findall(r"<t:\d+:d> · \*\*(\d+)\*\* · (\w+)", stats) == latest
    assert " against " not in await club.shown(club.kari, "stats", game="drop_dead")


async def test_a_leaderboard_has_the_askers_name_of_today_and_menus_that_keep_each_others_choice(club):
    await club.play()
    club.env.backend.get_user(club.kari.id).global_name = "Karianne"
    asked = (await club.command(club.kari, "leaderboard")).response
    assert "Karianne 👈" in text_of(asked)
    assert "Ola 👈" in whispered(await club.ola.select(asked, ["high_game"], custom_id=lit(asked)["ranking"]))
    assert text_of(club.latest(asked)) == text_of(asked)
    await club.kari.select(asked, ["high_game"], custom_id=lit(asked)["ranking"])
    await club.kari.select(asked, ["month"], custom_id=lit(club.latest(asked))["period"])
    assert "**High game** · This month" in text_of(club.latest(asked))
    assert "Ola is not on this list" in whispered(await club.press("leaderboard", club.ola))


async def test_accuracy_says_which_games_count_for_it(club):
    assert "no move by the bot" in await club.shown(club.kari, "leaderboard", by="accuracy")


@ON_BOTH_DATABASES
async def test_months_are_calendar_months_in_the_servers_time_zone_and_last_month_has_a_champion(club):
    await club.command(club.manager, "settings", time_zone="oslo")
    await club.env.advance_time(31 * DAY - 3700)  # To 23:58 on 31 January in Oslo.
    await club.begin(game="drop_dead")
    await club.leave(club.ola)
    await club.finish()
    assert "Kari" in await club.shown(club.ingrid, "leaderboard", game="drop_dead", period="month")
    await club.env.advance_time(200)
    assert "Kari" not in await club.shown(club.ingrid, "leaderboard", game="drop_dead", period="month")
    assert "Kari · **1** (1 game)" in await club.shown(club.ola, "leaderboard", game="drop_dead", period="last_month")
    assert "Ola" not in await club.shown(club.ingrid, "leaderboard", game="drop_dead", period="last_month")
    assert "Most wins last month: **Kari**" in await club.shown(club.ingrid, "leaderboard", game="drop_dead")


@ON_BOTH_DATABASES
async def test_a_manager_resets_one_player_or_everyone_and_later_games_count(club):
    async def listed():
        stats = [await club.shown(who, "stats", game="drop_dead") for who in (club.kari, club.ola)]
        return re.findall(r"### (\w+)", "".join(stats))

    await club.play(game="drop_dead")
    assert "Manage Server" in whispered(await club.command(club.moderator, "reset"))
    await club.manager.click((await club.command(club.manager, "reset")).response, label="Cancel")
    await club.reset(player=club.kari)
    await club.export_and_import()
    assert await listed() == ["Ola"]
    assert "has no results in" in await club.shown(club.kari, "stats", game="drop_dead")
    assert json.loads(await club.download(club.kari))[0]["result"]["reset"]
    await club.reset()
    assert await listed() == []
    assert "Nobody" in await club.shown(club.kari, "leaderboard", game="drop_dead")
    await club.play(game="drop_dead")
    assert sorted(await listed()) == ["Kari", "Ola"]
    assert len(await club.games()) == 2


async def test_a_reset_of_nothing_and_an_empty_last_month_say_what_is_true(club):
    asked = await club.command(club.manager, "reset", player=club.ola)
    assert "no results to take off" in whispered(await club.manager.click(asked.response, label="Yes, reset"))
    shown = await club.shown(club.kari, "leaderboard", period="last_month")
    assert "Nobody made this list last month." in shown
    assert "/bowl start" not in shown
