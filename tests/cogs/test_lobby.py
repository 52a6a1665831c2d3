import discord
import pytest

from tests.club import ON_BOTH_DATABASES, all_buttons, lit, text_of, whispered


async def test_the_lobby_seats_people_in_joining_order(club):
    await club.lobby(club.kari)
    assert "Play alone" in [button.label for button in all_buttons(club.board)]
    await club.press("join", club.ingrid)
    await club.press("join", club.ola)
    assert "**1.** Kari (host)\n**2.** Ingrid\n**3.** Ola" in club.text
    assert "already have a seat" in whispered(await club.press("join", club.ola))
    assert "no seat" in whispered(await club.press("leave", club.moderator))


async def test_the_next_person_becomes_host_and_the_last_one_out_closes_the_lobby(club):
    await club.lobby()
    await club.press("leave", club.kari)
    assert "**1.** Ola (host)" in club.text
    await club.press("leave", club.ola)
    assert "Everyone has left" in club.text
    assert lit(club.board) == {}
    assert not (await club.command(club.ingrid, "start")).ephemeral


async def test_another_player_may_begin_only_once_the_host_has_walked_away(club):
    await club.lobby()
    assert "The host, Kari, begins" in whispered(await club.press("begin", club.ola))
    await club.env.advance_time(121)
    await club.press("begin", club.ola)
    assert club.moves == ["roll"]


async def test_the_host_adds_a_computer_of_a_chosen_level_and_removes_it(club):
    await club.lobby()
    assert "Only the host" in whispered(await club.press("computer", club.ola))
    for level in ("Champion", "Beginner"):
        await club.press("computer", club.kari)
        assert "Which computer?" in club.text
        await club.kari.click(club.board, label=level)
    await club.press("join", club.ingrid)
    assert "**3.** Ingrid · **4.** 🤖 Champion · **5.** 🤖 Beginner" in club.text
    await club.press("dismiss", club.kari)
    assert [player["computer"] for player in (await club.game())["players"]] == [None, None, None, "champion"]


async def test_a_rematch_keeps_options_and_computers_and_seats_only_those_who_press_it(club):
    await club.lobby(club.kari, club.ola, club.ingrid, extra_throw=True, turn_time=600)
    await club.press("computer", club.kari)
    await club.kari.click(club.board, label="Regular")
    await club.press("begin", club.kari)
    await club.finish()
    last = club.board
    await club.press("rematch", club.ola)
    assert "You have a seat" in whispered(await club.kari.click(last, label="Rematch"))
    assert "**1.** Ola (host)\n**2.** Kari\n**3.** 🤖 Regular\n" in club.text
    first, second = await club.games()
    assert (second["status"], second["extra_throw"], second["turn_time"]) == ("lobby", True, 600)
    assert second["seed"] != first["seed"]
    assert "wins with" in text_of(club.messages[0])


async def test_one_persons_rematch_just_starts(club):
    await club.command(club.kari, "start", computer="beginner")
    await club.finish()
    await club.press("rematch", club.kari)
    assert (club.up, club.moves) == (club.kari, ["roll"])


async def test_an_old_rematch_button_does_not_join_an_unrelated_lobby(club):
    await club.play(game="drop_dead")
    last = club.board
    await club.lobby(club.ingrid)
    assert "already has a game" in whispered(await club.kari.click(last, label="Rematch"))


async def test_the_question_of_which_computer_stays_until_the_host_answers_or_cancels(club):
    await club.lobby(club.kari)
    await club.press("computer", club.kari)
    await club.press("join", club.ola)
    assert "Which computer?" in club.text
    assert "Only the host" in whispered(await club.press("cancel", club.ola))
    await club.press("cancel", club.kari)
    assert "Which computer?" not in club.text


async def test_joining_a_quiet_lobby_pings_its_host_once(club):
    await club.lobby(club.kari, club.ola)
    assert len(club.messages) == 1
    for late in (club.ingrid, club.manager):
        await club.env.advance_time(121)
        await club.press("join", late)
    _, ping = club.messages
    assert ping.content.startswith(f"🎳 {club.kari.mention}, someone joined")
    await club.press("begin", club.kari)
    assert len(club.messages) == 1


@ON_BOTH_DATABASES
async def test_a_hosts_second_start_brings_back_their_lobby_with_the_options_now_given(club):
    await club.lobby(club.kari, club.ola, turn_time=600, extra_throw=True)
    await club.add_guest(club.kari, "Emma")
    await club.press("computer", club.kari)
    await club.kari.click(club.board, label="Champion")
    assert "You are already in" in whispered(await club.command(club.ola, "start"))
    await club.command(club.kari, "start")
    assert all(each in club.text for each in ("Ola", "Emma", "Champion", "10 minutes", "Extra throw"))
    await club.command(club.kari, "start", game="fifty")
    await club.restart()
    (game,) = await club.games()
    assert (game["kind"], game["turn_time"], game["extra_throw"]) == ("fifty", 600, False)
    assert ([seat["computer"] for seat in game["players"]], len(club.messages)) == ([None, None, None, "champion"], 1)


async def test_with_a_computer_it_starts_at_once_and_a_repeat_brings_the_game_back_until_someone_has_moved(club):
    await club.lobby(club.kari)
    for _ in range(2):
        await club.command(club.kari, "start", computer="regular")
    assert [game["status"] for game in await club.games()] == ["closed", "playing"]
    assert club.with_button("roll") == club.messages[-1:]
    await club.move()
    assert (await club.command(club.kari, "start", computer="regular")).ephemeral


async def test_a_repeated_start_brings_back_a_table_that_has_begun_and_has_no_move(club):
    await club.begin()
    assert not (await club.command(club.kari, "start")).ephemeral
    assert (len(await club.games()), len(club.messages), club.moves) == (1, 1, ["roll"])


async def test_a_second_rematch_press_much_later_joins_whoever_is_waiting(club):
    await club.play(game="drop_dead")
    last = club.board
    await club.press("rematch", club.kari)
    await club.env.advance_time(700)
    await club.ola.click(last, label="Rematch")
    assert "**1.** Kari (host)\n**2.** Ola" in club.text


async def test_an_onlookers_rematch_of_a_game_alone_leaves_room_for_its_player(club):
    await club.play(club.kari, game="drop_dead")
    last = club.board
    await club.press("rematch", club.ola)
    await club.kari.click(last, label="Rematch")
    assert "**1.** Ola (host)\n**2.** Kari" in club.text


@ON_BOTH_DATABASES
async def test_a_latecomer_sits_before_the_computer_while_someone_has_frame_one_to_bowl(club):
    await club.lobby()
    await club.press("computer", club.kari)
    await club.kari.click(club.board, label="Regular")
    await club.press("begin", club.kari)
    await club.frames(1)
    await club.press("roll")
    assert "You are in this game" in whispered(await club.press("join", club.kari))
    await club.press("join", club.ingrid)
    await club.restart()
    assert (club.up, "stay" in club.moves) == (club.ola, True)
    await club.frames(1)
    await club.finish()
    players = (await club.game())["players"]
    assert [(player["name"], len(player["frames"])) for player in players] == [
        ("Kari", 10),
        ("Ola", 10),
        ("Ingrid", 10),
        ("", 10),
    ]


async def test_join_goes_after_frame_one_and_is_never_there_alone_or_in_games_of_luck(club):
    await club.begin()
    await club.frames(2)
    assert "join" not in lit(club.board)
    for players, game in (([club.kari], "bowling"), ([club.kari, club.ola], "fifty")):
        await club.command(club.moderator, "stop")
        await club.begin(*players, game=game)
        assert "join" not in lit(club.board)


async def test_a_busy_channel_offers_a_public_thread_with_the_askers_options(club):
    await club.begin()
    busy = await club.command(club.ingrid, "start", turn_time=0, extra_throw=True)
    assert club.board.jump_url in whispered(busy)
    await club.ingrid.click(busy.response, label="Play in a thread")
    (club.channel,) = club.channel.threads
    assert club.env.backend.get_channel(club.channel.id).type == discord.ChannelType.public_thread.value
    assert club.latest(busy.response).content == f"Your game is in <#{club.channel.id}>."
    assert "Ingrid (host)" in club.text
    assert "⏱️ No clock" in club.text
    assert "Extra throw" in club.text
    await club.press("begin", club.ingrid)
    assert [game["status"] for game in await club.games()] == ["playing", "playing"]


@pytest.mark.parametrize("where", ["thread", "no permission"])
async def test_where_no_thread_can_be_made_a_busy_channel_gives_advice(club, where):
    if where == "thread":
        await club.enter_thread()
    else:
        barred = {club.guild.me: discord.PermissionOverwrite(create_public_threads=False)}
        club.channel = club.guild.create_text_channel("strict", overwrites=barred)
    await club.begin()
    await club.frames(2)
    busy = await club.command(club.ingrid, "start")
    assert "another channel or a thread" in whispered(busy)
    assert lit(busy.response) == {}


@ON_BOTH_DATABASES
async def test_a_game_against_the_computer_in_a_busy_channel_is_private_and_comes_back_when_asked_for(club):
    await club.begin()
    shared = club.text
    opened = await club.command(club.ingrid, "start", computer="regular")
    assert opened.ephemeral
    before = text_of(await club.bowl_card(club.ingrid, opened.response, moves=3))
    await club.export_and_import()
    again = (await club.command(club.ingrid, "start", computer="regular")).response
    assert text_of(again) == before
    assert "hint" in lit(again)
    assert list(map(text_of, (await club.command(club.ingrid, "board")).followups)) == [before]
    last = await club.bowl_card(club.ingrid, again)
    assert await club.results() == {"Ingrid": (False, (await club.game())["players"][0]["winner"])}
    assert (await club.ingrid.click(last, label="Rematch")).ephemeral
    await club.ingrid.click((await club.leave(club.ingrid)).response, label="Your private game")
    assert sorted(game["status"] for game in await club.games()) == ["closed", "finished", "playing"]
    assert [text_of(message) for message in club.messages] == [shared]


async def test_a_private_game_comes_back_in_a_channel_that_is_free_again_and_is_replaced_only_on_a_yes(club):
    async def start(computer):
        return (await club.command(club.ingrid, "start", computer=computer)).response

    await club.begin()
    before = text_of(await club.bowl_card(club.ingrid, await start("regular"), moves=3))
    asked = await start("champion")
    await club.ingrid.click(asked, label="Carry on")
    assert text_of(club.latest(asked)) == before
    asked = await start("champion")
    await club.ingrid.click(asked, label="Start the new one")
    before = text_of(await club.bowl_card(club.ingrid, asked, moves=3))
    assert "Cham" in before
    await club.command(club.moderator, "stop")
    assert text_of(await start("champion")) == before
    assert [game["status"] for game in await club.games()] == ["closed", "closed", "playing"]


async def test_a_double_tap_on_add_computer_lands_on_a_button_that_is_not_lit(club):
    await club.lobby()
    rows = [[button.label for button in row.children] for row in club.board.components]
    await club.press("computer", club.kari)
    assert len(club.board.components) == len(rows)
    again = club.board.components[1].children[rows[1].index("Add computer")]
    assert (again.label, again.disabled) == ("Add computer", True)


async def test_a_newcomer_who_starts_a_game_beside_a_lobby_is_offered_a_seat(club):
    await club.lobby()
    offer = (await club.command(club.ingrid, "start")).response
    await club.ingrid.click(offer, label="Join")
    assert ("You have a seat" in club.latest(offer).content, "**3.** Ingrid" in club.text) == (True, True)


@ON_BOTH_DATABASES
async def test_the_host_changes_the_game_the_clock_and_the_extra_throw_by_touch(club):
    async def change(kind, turn_time, extra_throw):
        form = await club.press("options", club.kari)
        chosen = {"kind": [kind], "turn_time": [turn_time], "extra_throw": [extra_throw]}
        return [each.content for each in (await club.kari.submit_modal(form, chosen)).followups]

    await club.lobby()
    await club.press("computer", club.kari)
    await club.kari.click(club.board, label="Champion")
    assert "Only the host" in whispered(await club.press("options", club.ola))
    assert ("xtra throw" in club.text, "fingerprint" in club.text) == (False, False)
    assert await change("fifty", "0", "0") == await change("bowling", "86400", "1") == []
    assert all(each in club.text for each in ("1 day a turn", "Extra throw", "Champion"))
    assert await change("fifty", "0", "1") == ["Only Terningbowling has an extra throw, so it is now off."]
    assert ("Extra throw" in club.text, "Champion" in club.text) == (False, False)
    late = await club.press("options", club.kari)
    await club.export_and_import()
    await club.press("begin", club.kari)
    refused = await club.kari.submit_modal(late, {"kind": ["bowling"], "turn_time": ["60"], "extra_throw": ["0"]})
    game = await club.game()
    assert (game["kind"], game["turn_time"], game["extra_throw"]) == ("fifty", 0, False)
    assert game["players"][-1]["computer"] == "regular"
    assert "it has begun" in whispered(refused)


async def test_a_second_tap_where_a_computers_level_was_changes_nothing(club):
    await club.lobby()
    await club.press("computer", club.kari)
    await club.kari.click(club.board, label="Regular")
    assert [button.label for button in club.board.components[-1].children] == ["Change game", "How to play"]
