import pytest

from tests.club import lit, text_of, whispered


async def stats(club, who):
    return text_of((await club.command(who, "stats")).response)


async def test_leaving_is_a_loss_on_the_points_so_far_and_the_other_plays_on(club):
    await club.begin()
    await club.frames(2)
    assert "You have left" in whispered(await club.command(club.kari, "leave"))
    assert "Kari left the game" in club.text
    await club.finish()
    kari, ola = (await club.game())["players"]
    assert (kari["total"], kari["forfeited"], len(ola["frames"]), ola["winner"]) == (5, True, 10, True)
    assert "**Ranked:** 1 game, 0 wins\nWins in a row: 0 now, 0 at best\nAverage 5.0" in await stats(club, club.kari)
    assert "Accuracy:" not in await stats(club, club.kari)
    assert "Accuracy:" in await stats(club, club.ola)


async def test_a_second_account_that_leaves_at_once_and_solo_games_move_no_leaderboard(club):
    await club.begin()
    await club.command(club.ola, "leave")
    await club.finish()
    await club.play(club.kari)
    assert "Nobody" in text_of((await club.command(club.kari, "leaderboard")).response)
    assert "no finished game" in await stats(club, club.ola)
    assert "**Practice:** 2 games" in await stats(club, club.kari)


async def test_a_game_that_every_person_has_left_is_closed_unrecorded(club):
    await club.command(club.kari, "start", computer="regular")
    await club.frames(2)
    await club.command(club.kari, "leave")
    assert (await club.game())["status"] == "closed"
    assert "no finished game" in await stats(club, club.kari)


async def test_the_host_kicks_in_a_lobby_and_a_moderator_at_any_time(club):
    await club.lobby(club.kari, club.ola, club.ingrid, club.manager)
    assert "Only a moderator" in whispered(await club.command(club.ola, "kick", player=club.ingrid))
    assert "Boss is out" in whispered(await club.command(club.kari, "kick", player=club.manager))
    assert "Boss" not in club.text
    await club.press("begin", club.kari)
    assert "Only a moderator" in whispered(await club.command(club.kari, "kick", player=club.ola))
    assert "not in this game" in whispered(await club.command(club.moderator, "kick", player=club.manager))
    await club.command(club.moderator, "kick", player=club.kari)
    assert club.up is club.ola


@pytest.mark.parametrize("who", ["moderator", "manager"])
async def test_only_a_moderator_stops_a_game_between_people(club, who):
    await club.begin()
    assert "Only a moderator" in whispered(await club.command(club.kari, "stop"))
    await club.command(getattr(club, who), "stop")
    assert ("was stopped" in club.text, club.moves) == (True, [])
    assert (await club.game())["seed"] in whispered(await club.press("review", club.ola))


async def test_the_host_stops_a_lobby_or_a_practice_game(club):
    await club.lobby()
    assert "Only a moderator" in whispered(await club.command(club.ola, "stop"))
    await club.command(club.kari, "stop")
    assert lit(club.board) == {}
    await club.command(club.kari, "start", computer="champion")
    await club.command(club.kari, "stop")
    assert [game["status"] for game in await club.games()] == ["closed", "closed"]


@pytest.mark.parametrize("command", ["leave", "stop", "board"])
async def test_commands_without_a_game_say_how_to_open_one(club, command):
    assert "`/bowl start` opens one" in whispered(await club.command(club.moderator, command))
