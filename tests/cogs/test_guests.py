import json

import pytest

from tests.club import ON_BOTH_DATABASES, labels, lit, text_of, whispered


async def family(club, **options):
    await club.lobby(club.kari, **options)
    for name in ("Emma", "Noah"):
        await club.add_guest(club.kari, name)
    await club.press("join", club.ola)


async def names(club):
    return [player["name"] for player in (await club.game())["players"]]


@ON_BOTH_DATABASES
async def test_an_owner_presses_for_their_guests_who_have_no_record_and_follow_into_a_rematch(club):
    await family(club)
    assert "**2.** Emma (guest of Kari)\n**3.** Noah (guest of Kari)\n**4.** Ola" in club.text
    await club.press("begin", club.kari)
    await club.frames(1)
    assert club.board.content == f"{club.kari.mention}, Emma throws"
    assert "Emma is throwing" in whispered(await club.press("roll", club.ola))
    await club.env.advance_time(61)
    assert f"{club.kari.mention}, time for Emma" in club.messages[-1].content
    await club.export_and_import()
    await club.finish()
    assert (await club.results()).keys() == {"Kari", "Ola"}
    assert "Emma" not in await club.shown(club.ola, "leaderboard")
    last = club.board
    await club.press("rematch", club.ola)
    await club.kari.click(last, label="Rematch")
    assert await names(club) == ["Ola", "Kari", "Emma", "Noah"]


async def test_a_person_and_their_guest_play_practice_with_no_clock_or_hints(club):
    await club.lobby(club.kari)
    await club.add_guest(club.kari, "Emma")
    await club.press("begin", club.kari)
    await club.press("roll")
    assert "hint" not in lit(club.board)
    assert "Time is up" not in club.text
    await club.finish()
    assert [ranked for ranked, _ in (await club.results()).values()] == [False]


async def test_an_owner_removes_their_own_guest_and_guests_leave_a_lobby_with_them(club):
    await family(club)
    assert "no such guest" in whispered(await club.press("unguest", club.ola))
    await club.kari.click((await club.press("unguest", club.kari)).response, label="Emma")
    assert await names(club) == ["Kari", "Noah", "Ola"]
    await club.press("unguest", club.kari)
    assert await names(club) == ["Kari", "Ola"]
    await club.add_guest(club.kari, "Emma")
    await club.press("leave", club.kari)
    assert await names(club) == ["Ola"]


async def test_adding_a_guest_seats_the_owner_too_and_needs_room_for_both(club):
    await family(club)
    await club.add_guest(club.ola, "Lea")
    assert "seats are taken" in whispered(await club.press("guest", club.ingrid))
    await club.press("unguest", club.ola)
    await club.add_guest(club.ingrid, "Liv")
    assert (await names(club))[-2:] == ["Ingrid", "Liv"]


@pytest.mark.parametrize("name", ["   ", "\u3164", "\u202e"])
async def test_a_guest_needs_a_name_that_shows(club, name):
    await club.lobby(club.kari)
    assert "type a nickname" in whispered(await club.add_guest(club.kari, name))


async def test_a_guests_name_is_text(club):
    await club.lobby(club.kari)
    await club.add_guest(club.kari, "@everyone")
    await club.press("begin", club.kari)
    await club.frames(1)
    assert r"\@everyone throws" in club.board.content


async def test_guests_follow_their_owner_away_and_out(club):
    await family(club)
    await club.press("begin", club.kari)
    await club.frames(4)
    await club.command(club.kari, "away")
    assert club.up is club.ola
    await club.leave(club.kari)
    assert [player["forfeited"] for player in (await club.game())["players"]] == [True, True, True, False]


@ON_BOTH_DATABASES
async def test_guests_are_in_their_owners_download_and_deletion(club):
    for _ in range(2):
        if club.messages:
            await club.finish()
        await family(club, game="drop_dead")
        await club.press("begin", club.kari)
    assert [guest["name"] for guest in json.loads(await club.download(club.kari))[0]["guests"]] == ["Emma", "Noah"]
    assert "Emma" not in await club.download(club.ola)
    await club.delete_data(club.kari)
    await club.export_and_import()
    for trace in ("Emma", "Noah", str(club.kari.id)):
        assert trace not in json.dumps(await club.games())
    assert not await club.database.reader.fetch("SELECT * FROM other_wins")
    await club.finish()
    assert "Ex-player (left)" in club.text


async def offered(club, who):
    """What the form is filled in with, in a new lobby."""
    club.channel = club.guild.create_text_channel("next")
    await club.lobby(who)
    return (await club.press("guest", who)).modal["components"][0]["component"].get("value")


@ON_BOTH_DATABASES
async def test_one_form_seats_several_and_next_time_it_is_filled_in_with_those_who_are_not_yet_seated(club):
    await club.lobby(club.kari)
    await club.add_guest(club.kari, " Emma ,Noah,, Liv ")
    assert await names(club) == ["Kari", "Emma", "Noah", "Liv"]
    assert "No clock while one phone plays" in club.text
    await club.export_and_import()
    assert await offered(club, club.ola) is None
    assert await offered(club, club.kari) == "Emma, Noah, Liv"
    await club.add_guest(club.kari, "NOAH")
    forms = [(await club.press("guest", club.kari)).modal for _ in range(2)]
    assert forms[0]["components"][0]["component"]["value"] == "Emma, Liv"
    assert forms[0]["custom_id"] != forms[1]["custom_id"]
    me = club.kari.user
    lobby = (await me.slash("bowl start")).response
    assert "value" not in (await me.click(lobby, label="Add guest")).modal["components"][0]["component"]


async def test_a_guest_who_is_not_seated_is_named_with_the_reason(club):
    await family(club)
    (told,) = (await club.add_guest(club.kari, "emma, Liv, Liv, Per, Siv")).followups
    assert told.ephemeral
    assert "already have a guest called emma and Liv" in told.content
    assert "no room for Siv" in told.content
    await club.kari.click((await club.press("unguest", club.kari)).response, label="Per")
    assert "32 characters at most" in whispered(await club.add_guest(club.kari, "x" * 33))


@pytest.mark.parametrize("how", ["join", "late", "guest"])
async def test_guests_come_into_a_rematch_however_their_owner_joins(club, how):
    await family(club)
    await club.press("begin", club.kari)
    await club.finish()
    await club.press("rematch", club.ola)
    if how == "late":
        await club.press("join", club.ingrid)
        await club.press("begin", club.ola)
    await (club.add_guest(club.kari, "Liv") if how == "guest" else club.press("join", club.kari))
    assert {"Kari", "Emma", "Noah"} <= set(await names(club))


async def test_who_may_not_write_may_not_add_a_guest_or_bring_one(club):
    await family(club, game="drop_dead")
    form = await club.press("guest", club.kari)
    await club.press("begin", club.kari)
    await club.finish()
    await club.mute(club.kari)
    await club.press("rematch", club.kari)
    assert "permission to write" in whispered(await club.press("guest", club.kari))
    assert "permission to write" in whispered(await club.kari.submit_modal(form, {"name": "Rude"}))
    assert await names(club) == ["Kari"]


@pytest.mark.parametrize("who", ["kari", "moderator"])
async def test_the_host_and_moderators_pick_anyones_guest_to_remove(club, who):
    await family(club)
    await club.add_guest(club.ola, "Rude, Liv")
    asked = await club.press("unguest", getattr(club, who))
    assert labels(asked.response) == ["Emma", "Noah", "Rude", "Liv"]
    await getattr(club, who).click(asked.response, label="Rude")
    assert "Rude" not in club.text
    assert await names(club) == ["Kari", "Emma", "Noah", "Ola", "Liv"]


@ON_BOTH_DATABASES
@pytest.mark.parametrize("how", ["kick", "stop", "kick in the lobby"])
async def test_after_a_moderator_has_stepped_in_a_guest_has_no_name_and_is_not_offered_again(club, how):
    await family(club, game="drop_dead")
    await club.press("begin", club.kari)
    await club.finish()
    earlier, lane = club.board, club.channel
    await family(club)
    if how != "kick in the lobby":
        await club.press("begin", club.kari)
    await club.command(club.moderator, how[:4], **({} if how == "stop" else {"player": club.kari}))
    assert "Emma" not in club.text + json.dumps(await club.game())
    if how == "kick":
        assert "Guest 2" in whispered(await club.press("sheet", club.ola))
    await club.export_and_import()
    await club.command(club.moderator, "stop")
    await club.kari.click(earlier, label="Rematch")
    assert "Emma" not in text_of(lane.history()[-1])
    assert await offered(club, club.kari) is None


async def test_a_hosts_own_stop_changes_no_name(club):
    await club.lobby(club.moderator, club.kari)
    await club.add_guest(club.kari, "Emma")
    await club.command(club.moderator, "stop")
    assert await offered(club, club.kari) == "Emma"


@pytest.mark.parametrize("typed", ["EMMA OG ÅSE", "Emma,og Åse.", "Emma + Åse", "Emma+Åse", "Emma, And Åse"])
async def test_two_guests_are_two_however_they_are_typed(club, typed):
    await club.lobby(club.kari)
    await club.add_guest(club.kari, typed)
    assert [name.title() for name in await names(club)] == ["Kari", "Emma", "Åse"]


@pytest.mark.parametrize("typed", ["Ole K.", "Roger Andersen", "Ogden", "C++"])
async def test_one_guest_is_not_parted(club, typed):
    await club.lobby(club.kari)
    await club.add_guest(club.kari, typed)
    assert await names(club) == ["Kari", typed]


@pytest.mark.parametrize("how", ["rematch", "join"])
async def test_a_rematch_says_which_guests_it_has_no_room_for(club, how):
    await family(club)
    await club.press("begin", club.kari)
    await club.finish()
    last = club.board
    await club.press("rematch", club.ola)
    await club.add_guest(club.ola, "A, B, C")
    pressed = await (club.press("join", club.kari) if how == "join" else club.kari.click(last, label="Rematch"))
    assert "no room for Noah" in pressed.followups[0].content
