import json

from tests.club import text_of


async def press_in_privacy(club, who, *labels):
    result = await club.command(who, "privacy")
    assert result.ephemeral
    menu = result.response
    for label in labels:
        result = await who.click(menu, label=label)
    return result


async def test_the_download_has_my_games_and_nothing_of_other_players_or_future_dice(club):
    await club.play(game="fifty")
    await club.begin()
    await club.frames(2)
    reply = (await press_in_privacy(club, club.kari, "Download my data")).response
    assert reply.ephemeral
    text, stored = (await reply.attachments[0].read()).decode(), await club.games()
    assert [game["frames"] for game in json.loads(text)] == [game["players"][0]["frames"] for game in stored]
    assert json.loads(text)[1]["moves"] == [{"move": "roll", "by_clock": False}, {"move": "stay", "by_clock": False}]
    for secret in ("Ola", str(club.ola.id), *(game["seed"] for game in stored)):
        assert secret not in text


async def test_nothing_is_deleted_without_the_confirmation(club):
    await club.play(game="drop_dead")
    await press_in_privacy(club, club.kari, "Delete…", "No, keep my data")
    assert (await club.game())["players"][0]["name"] == "Kari"


async def test_deleting_reaches_every_server_forfeits_open_games_and_leaves_others_results_whole(club):
    await club.play(club.kari)
    await club.play()
    before = text_of((await club.command(club.ola, "stats")).response)
    elsewhere = club.env.create_guild()
    await elsewhere.add_member(club.kari.user).slash(elsewhere.create_text_channel("far"), "bowl start")
    await club.begin()
    await club.frames(2)

    done = await press_in_privacy(club, club.kari, "Delete…", "Yes, delete")

    assert "is deleted" in done.response.content
    assert (club.up, "Former player left" in club.text) == (club.ola, True)
    assert text_of((await club.command(club.ola, "stats")).response) == before
    await club.finish()
    everything = json.dumps(await club.games())
    assert ("Kari" in everything, str(club.kari.id) in everything) == (False, False)
    assert sorted(game["status"] for game in await club.games()) == ["closed", "finished", "finished"]
    assert "**Ranked:** 2 games" in text_of((await club.command(club.ola, "stats")).response)
    assert "Nothing is stored" in (await press_in_privacy(club, club.kari, "Download my data")).response.content


async def test_deleting_in_a_game_alone_closes_its_board_and_leaves_nothing(club):
    await club.command(club.kari, "start", computer="regular")
    await press_in_privacy(club, club.kari, "Delete…", "Yes, delete")
    assert ("Everyone has left" in club.text, club.moves, await club.games()) == (True, [], [])
    assert "That game is over" in (await club.press("review", club.ola)).response.content
