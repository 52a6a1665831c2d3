import pytest

from bot.model.table import DAY
from tests.club import ON_BOTH_DATABASES, lit, text_of, whispered


async def stats(club, who):
    return text_of((await club.command(who, "stats")).response)


async def test_leaving_is_a_loss_on_the_points_so_far_and_the_other_plays_on(club):
    await club.begin()
    await club.frames(2)
    assert "You have left" in whispered(await club.leave(club.kari))
    assert "Kari left the game" in club.text
    await club.finish()
    kari, ola = (await club.game())["players"]
    assert (kari["total"], kari["forfeited"], len(ola["frames"]), ola["winner"]) == (5, True, 10, True)
    assert "**Ranked:** 1 game, 0 wins" in await stats(club, club.kari)
    assert "Average 5.0" in await stats(club, club.kari)
    assert "Accuracy:" not in await stats(club, club.kari)
    assert "over 1 game" in await stats(club, club.ola)


async def test_a_second_account_that_leaves_at_once_and_solo_games_move_no_leaderboard(club):
    await club.begin()
    await club.leave(club.ola)
    await club.finish()
    await club.play(club.kari)
    assert "Nobody" in text_of((await club.command(club.kari, "leaderboard")).response)
    assert "has no results in" in await stats(club, club.ola)
    assert "**Practice:** 2 games" in await stats(club, club.kari)


async def test_a_game_that_every_person_has_left_is_closed_unrecorded(club):
    await club.command(club.kari, "start", computer="regular")
    await club.frames(2)
    await club.leave(club.kari)
    assert (await club.game())["status"] == "closed"
    assert "has no results in" in await stats(club, club.kari)


async def test_the_host_kicks_in_a_lobby_and_a_moderator_at_any_time(club):
    await club.lobby(club.kari, club.ola, club.ingrid, club.manager)
    assert "Only a moderator" in whispered(await club.command(club.ola, "kick", player=club.ingrid))
    assert "Boss is removed from the Terningbowling table" in whispered(
        await club.command(club.kari, "kick", player=club.manager)
    )
    assert "Boss" not in club.text
    await club.export_and_import()
    assert "You were removed" in whispered(await club.press("join", club.manager))
    assert str(club.manager.id) not in str(await club.game())
    await club.press("begin", club.kari)
    assert "Only a moderator" in whispered(await club.command(club.kari, "kick", player=club.ola))
    assert "not in a game" in whispered(await club.command(club.moderator, "kick", player=club.manager))
    await club.command(club.moderator, "kick", player=club.kari)
    assert club.up is club.ola
    assert "A moderator removed Kari" in club.text
    assert "Kari (removed)" in whispered(await club.press("sheet"))


@pytest.mark.parametrize("who", ["moderator", "manager"])
async def test_only_a_moderator_stops_a_game_between_people(club, who):
    await club.begin()
    assert "Only a moderator" in whispered(await club.command(club.kari, "stop"))
    await club.command(getattr(club, who), "stop")
    assert "was stopped" in club.text
    assert club.moves == []
    assert (await club.game())["seed"] in await club.seed_shown(club.ola)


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


async def test_stopping_leaves_the_scores_on_the_board(club):
    await club.begin()
    await club.frames(2)
    await club.command(club.moderator, "stop")
    assert "Kari 5 · · · · · · · · ·  5" in club.text
    assert await club.results() == {}


@ON_BOTH_DATABASES
@pytest.mark.parametrize("ending", ["leaves", "gives way", "closes", "deletes their data"])
async def test_a_ranked_game_is_bowled_out_and_recorded_however_its_last_person_goes(club, ending):
    await club.begin()
    await club.frames(4)
    await club.leave(club.kari)
    assert "Only a moderator" in whispered(await club.command(club.ola, "stop"))
    if ending == "leaves":
        await club.leave(club.ola)
        assert "Ola wins" in club.board.content
    elif ending == "gives way":
        await club.env.advance_time(601)
        await club.command(club.kari, "start")
    elif ending == "closes":
        await club.env.advance_time(DAY + 1)
    else:
        await club.delete_data(club.ola)
    kari, ola = (await club.games())[0]["players"]
    assert (kari["result"]["ranked"], kari["result"]["won"]) == (True, False)
    assert (len(ola["frames"]), ola["winner"], ola["points_lost"]) == (10, True, None)
    assert ola["result"] is None if ending == "deletes their data" else ola["result"]["won"]


async def test_the_second_player_of_drop_dead_cannot_dodge_a_loss(club):
    await club.begin(game="drop_dead")
    await club.move()
    await club.leave(club.ola)
    assert await club.results() == {"Kari": (True, True), "Ola": (True, False)}


async def test_in_a_game_of_luck_it_does_not_matter_who_presses(club):
    await club.begin(game="fifty")
    await club.command(club.ola, "away")
    await club.finish()
    assert [ranked for ranked, _ in (await club.results()).values()] == [True, True]


async def test_a_roll_is_a_move_of_ones_own_and_a_no_show_has_no_record(club):
    await club.begin(club.kari, club.ola, club.ingrid)
    await club.frames(1)
    await club.press("roll")
    await club.env.advance_time(400)
    await club.finish()
    assert {name: ranked for name, (ranked, _) in (await club.results()).items()} == {"Kari": True, "Ola": True}
    assert "no move of your own" in whispered(await club.press("review", club.ingrid))


async def test_the_clocks_turns_do_not_make_a_game_ranked(club):
    await club.begin()
    await club.env.advance_time(181)
    await club.finish()
    assert [(name, ranked) for name, (ranked, _) in (await club.results()).items()] == [("Ola", False)]


async def test_a_finished_card_stands_when_its_player_leaves(club):
    await club.begin()
    await club.frames(19)
    await club.leave(club.kari)
    assert "out of this game" in whispered(await club.leave(club.kari))
    await club.restart()
    await club.finish()
    kari, ola = (await club.game())["players"]
    assert kari["total"] > ola["total"]
    assert await club.results() == {"Kari": (True, True), "Ola": (True, False)}


async def test_when_all_who_moved_have_left_the_last_to_go_still_ends_it_with_results(club):
    await club.begin(club.kari, club.ola, club.ingrid)
    await club.frames(2)
    for person in (club.kari, club.ola, club.ingrid):
        await club.leave(person)
    assert await club.results() == {"Kari": (True, False), "Ola": (True, False)}
