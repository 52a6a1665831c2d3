import json

from tests.club import ON_BOTH_DATABASES, text_of


async def test_the_download_has_my_games_and_nothing_of_other_players_or_future_dice(club):
    await club.play(game="fifty")
    await club.begin()
    await club.frames(2)
    text, stored = await club.download(club.kari), await club.games()
    assert [game["frames"] for game in json.loads(text)] == [game["players"][0]["frames"] for game in stored]
    assert json.loads(text)[1]["moves"] == [{"move": "roll", "by_clock": False}, {"move": "stay", "by_clock": False}]
    for secret in ("Ola", str(club.ola.id), *(game["seed"] for game in stored)):
        assert secret not in text


async def test_nothing_is_deleted_without_the_confirmation(club):
    await club.play(game="drop_dead")
    await club.privacy(club.kari, "Delete…", "No, keep my data")
    assert (await club.game())["players"][0]["name"] == "Kari"


@ON_BOTH_DATABASES
async def test_deleting_reaches_every_server_forfeits_open_games_and_leaves_others_results_whole(club):
    await club.play(club.kari)
    await club.play()
    before = text_of((await club.command(club.ola, "stats")).response)
    elsewhere = club.env.create_guild()
    await elsewhere.add_member(club.kari.user).slash(elsewhere.create_text_channel("far"), "bowl start")
    await club.begin()
    await club.frames(2)

    done = await club.privacy(club.kari, "Delete…", "Yes, delete")

    assert "is deleted" in done.response.content
    assert club.up is club.ola
    assert "Ex-player left" in club.text
    assert text_of((await club.command(club.ola, "stats")).response) == before
    await club.finish()
    everything = json.dumps(await club.games())
    assert "Kari" not in everything
    assert str(club.kari.id) not in everything
    assert not await club.database.reader.fetch("SELECT * FROM results WHERE user_id = $1", club.kari.id)
    assert "Kari" not in await club.shown(club.ola, "leaderboard")
    assert sorted(game["status"] for game in await club.games()) == ["finished", "finished"]
    assert "**Ranked:** 2 games" in text_of((await club.command(club.ola, "stats")).response)
    assert await club.is_unknown(club.kari)


async def test_deleting_in_a_game_alone_closes_its_board_and_leaves_nothing(club):
    await club.command(club.kari, "start", computer="regular")
    await club.privacy(club.kari, "Delete…", "Yes, delete")
    assert ("left unfinished" in club.text, club.moves, await club.games()) == (True, [], [])
    assert "I cannot find this game" in (await club.press("review", club.ola)).response.content
