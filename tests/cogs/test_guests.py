import json

import pytest

from tests.club import ON_BOTH_DATABASES, lit, whispered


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
    await club.env.advance_time(31)
    assert f"{club.kari.mention}, it is time for Emma" in club.messages[-1].content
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


async def test_only_the_owner_removes_a_guest_and_guests_leave_a_lobby_with_them(club):
    await family(club)
    assert "no guest" in whispered(await club.press("unguest", club.ola))
    await club.press("unguest", club.kari)
    assert await names(club) == ["Kari", "Emma", "Ola"]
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
    assert "type a name" in whispered(await club.add_guest(club.kari, name))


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
    await club.command(club.kari, "leave")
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
