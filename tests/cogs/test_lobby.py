from tests.club import all_buttons, lit, text_of, whispered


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
    assert ("Everyone has left" in club.text, lit(club.board)) == (True, {})
    assert not (await club.command(club.ingrid, "start")).ephemeral


async def test_a_guest_may_begin_only_once_the_host_has_walked_away(club):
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
    assert "**3.** Ingrid\n**4.** 🤖 Champion\n**5.** 🤖 Beginner" in club.text
    await club.press("dismiss", club.kari)
    assert [player["computer"] for player in (await club.game())["players"]] == [None, None, None, "champion"]


async def test_a_busy_channel_links_to_its_board_and_a_thread_is_a_channel_of_its_own(club):
    await club.begin()
    refusal = whispered(await club.command(club.ingrid, "start"))
    assert club.board.jump_url in refusal
    assert "thread" in refusal
    await club.enter_thread()
    await club.begin(club.ingrid, club.ola)
    assert [game["status"] for game in await club.games()] == ["playing", "playing"]


async def test_a_rematch_keeps_options_and_computers_and_seats_only_those_who_press_it(club):
    await club.lobby(club.kari, club.ola, club.ingrid, extra_throw=True, turn_time=600)
    await club.press("computer", club.kari)
    await club.kari.click(club.board, label="Regular")
    await club.press("begin", club.kari)
    await club.finish()
    last = club.board
    await club.press("rematch", club.ola)
    assert "in the rematch" in whispered(await club.kari.click(last, label="Rematch"))
    assert "**1.** Ola (host)\n**2.** Kari\n**3.** 🤖 Regular\n" in club.text
    first, second = await club.games()
    assert (second["status"], second["extra_throw"], second["turn_time"]) == ("lobby", True, 600)
    assert second["seed"] != first["seed"]
    assert "final score" in text_of(club.messages[0])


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
