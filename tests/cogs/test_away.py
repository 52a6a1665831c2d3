import pytest

from bot.model.table import DAY
from tests.club import ON_BOTH_DATABASES, lit, whispered


async def frames_played(club):
    return [len(player["frames"]) for player in (await club.game())["players"]]


@ON_BOTH_DATABASES
async def test_one_missed_turn_costs_one_wait_and_then_the_bot_bowls_until_they_are_back(club):
    await club.begin(club.kari, club.ola, club.ingrid)
    await club.frames(3)
    await club.env.advance_time(181)
    await club.frames(4)
    assert club.up is club.ola
    assert "💤 The bot plays for Kari." in club.text
    assert await frames_played(club) == [4, 3, 3]
    await club.export_and_import()
    await club.press("back", club.ingrid)
    assert "back" in lit(club.board)
    await club.press("back", club.kari)
    await club.frames(2)
    assert club.up is club.kari
    assert "back" not in lit(club.board)
    await club.finish()
    assert [ranked for ranked, _ in (await club.results()).values()] == [True] * 3
    assert not any(player["forfeited"] for player in (await club.game())["players"])


async def test_any_move_button_brings_someone_back_and_starts_the_clock_again(club):
    await club.begin()
    await club.press("roll")
    assert "The bot plays for you" in whispered(await club.command(club.kari, "away"))
    assert "Time is up" not in club.text
    await club.press("roll", club.kari)
    assert (club.up, club.moves) == (club.ola, ["roll"])
    assert "Time is up" in club.text
    assert "💤" not in club.text


async def test_the_last_person_present_has_no_clock_and_cannot_be_away(club):
    await club.begin()
    await club.env.advance_time(3600)
    assert "only one here" in whispered(await club.command(club.ola, "away"))
    assert await frames_played(club) == [1, 0]


async def test_with_the_day_clock_each_turn_gets_its_day_and_the_third_miss_in_a_row_makes_someone_away(club):
    await club.begin(turn_time=DAY)
    for _ in range(3):
        await club.env.advance_time(DAY - 5)
        assert club.up is club.kari
        await club.env.advance_time(6)
        told = club.text
        await club.frames(1)
    assert "The bot plays for Kari" in told
    assert club.up is club.ola


async def test_leaving_while_the_other_is_away_is_a_forfeit_and_the_bot_bowls_them_to_the_win(club):
    await club.begin()
    await club.frames(2)
    await club.command(club.kari, "away")
    await club.leave(club.ola)
    assert await club.results() == {"Kari": (True, True), "Ola": (True, False)}


@pytest.mark.parametrize(("who", "told"), [("kari", "has not begun"), ("ingrid", "not playing")])
async def test_away_needs_a_seat_in_a_game_that_has_begun(club, who, told):
    await club.lobby()
    assert told in whispered(await club.command(getattr(club, who), "away"))


def notices(club):
    return [message for message in club.messages if "the bot took over" in message.content]


@ON_BOTH_DATABASES
async def test_whoever_the_clock_makes_away_is_told_once_and_that_goes_when_they_are_back(club):
    await club.begin(club.kari, club.ola, club.ingrid, turn_time=60)
    await club.env.advance_time(61)
    await club.export_and_import()
    await club.command(club.ola, "board")
    await club.frames(2)
    (notice,) = notices(club)
    assert club.board.jump_url in notice.content
    assert [people for text, people in club.pings if "💤" in text] == [{club.kari.id}]
    await club.press("back", club.kari)
    await club.command(club.ingrid, "away")
    assert notices(club) == []


@ON_BOTH_DATABASES
async def test_with_no_clock_a_tablemate_can_have_the_bot_play_for_someone_who_is_silent_for_five_minutes(club):
    await club.begin(turn_time=0)
    await club.env.advance_time(290)
    began = int(club.env.now().timestamp()) - 290
    assert f"If they have not moved by <t:{began + 300}:t>" in whispered(await club.press("roll", club.ola))
    await club.env.advance_time(11)
    assert "not playing" in whispered(await club.press("roll", club.ingrid))
    early = (await club.press("roll", club.ola)).response
    assert f"has not moved since <t:{began}:f>" in early.content
    await club.press("roll")
    assert "moved on" in whispered(await club.ola.click(early, label="Let the bot play"))
    await club.restart(after=400)
    assert "not your turn" in whispered(await club.press("stay", club.ola))
    await club.env.advance_time(120)
    await club.ola.click((await club.press("stay", club.ola)).response, label="Let the bot play")
    assert club.up is club.ola
    assert [(text[0], people) for text, people in club.pings] == [("🎳", {club.kari.id}), ("💤", {club.kari.id})]
    assert len(notices(club)) == 1


@pytest.mark.parametrize(("frames", "is_ranked"), [(2, True), (3, False)])
async def test_who_has_made_no_move_by_the_end_of_frame_three_stays_a_no_show_and_may_still_play(
    club, frames, is_ranked
):
    await club.begin(club.ola, club.kari)
    await club.command(club.kari, "away")
    await club.frames(frames)
    await club.press("back", club.kari)
    await club.frames(1)
    assert club.up is club.kari
    await club.finish()
    assert ("Kari" in await club.results()) == is_ranked


@pytest.mark.parametrize(("command", "told"), [("leave", "Boss left the game"), ("kick", "A moderator removed Boss")])
async def test_a_crowded_table_with_someone_away_still_says_who_has_gone(club, command, told):
    await club.begin(club.kari, club.ola, club.ingrid, club.moderator, club.manager)
    await club.command(club.ola, "away")
    await (
        club.leave(club.manager) if command == "leave" else club.command(club.moderator, "kick", player=club.manager)
    )
    assert told in club.text
    assert "away: Ola" in club.text
