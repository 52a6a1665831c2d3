"""What the board says of a game is what goes on the record."""

import asyncio
import json

import pytest

from bot.model.table import Seat
from bot.model.where import Where
from bot.rounds import daily, removing
from bot.store import deletions, stats
from bot.store.servers import ServerSettings
from bot.tables import seating, turns
from tests.club import ON_BOTH_DATABASES, labels, lit, text_of, whispered
from tests.tables.venue import PEOPLE


@ON_BOTH_DATABASES
async def test_a_no_show_cannot_win_and_is_told_so_in_time(club):
    await club.begin(club.kari, club.ola, club.ingrid)
    assert "before your third frame" in whispered(await club.command(club.ingrid, "away"))
    await club.frames(4)
    assert "No longer counts" not in club.text
    await club.frames(2)
    assert "No longer counts: Ingrid" in club.text
    await club.press("back", club.ingrid)
    assert "does not count for you" in whispered(await club.command(club.ingrid, "away"))
    await club.finish()
    await club.export_and_import()
    *played, absent = (await club.game())["players"]
    best = max(played, key=lambda seat: seat["total"])
    assert (absent["winner"], absent["result"]) == (True, None)
    assert await club.results() == {seat["name"]: (True, seat is best) for seat in played}
    assert club.board.content == f"🏆 {best['name']} wins with {best['total']}!"
    assert f"**3.** Ingrid (does not count) · **{absent['total']}** 🤖" in club.text


async def test_nor_can_a_guest_for_whom_nobody_has_moved(club):
    await club.lobby()
    await club.add_guest(club.ola, "Emma")
    await club.press("begin", club.kari)
    await club.command(club.ola, "away")
    await club.finish()
    kari, ola, emma = (await club.game())["players"]
    assert min(ola["total"], emma["total"]) > kari["total"]
    assert (club.board.content.startswith("🏆 Kari wins"), kari["result"]["won"]) == (True, True)
    assert await club.database.reader.fetch("SELECT * FROM other_wins") == []


async def test_with_no_others_the_top_total_is_named_and_nobody_has_a_win(club):
    await club.begin()
    await club.command(club.ola, "away")
    await club.frames(3)
    await club.press("back", club.ola)
    await club.leave(club.kari)
    await club.finish()
    assert club.board.content.startswith("🏆 Ola wins")
    assert ("on nobody's record" in club.text, await club.results()) == (True, {"Kari": (False, False)})


async def test_a_winner_for_whom_the_bot_has_bowled_is_marked(club):
    await club.begin()
    await club.frames(2)
    await club.command(club.ola, "away")
    await club.finish()
    assert club.board.content.endswith("🤖 The bot played for Ola.")
    assert [line.endswith("🤖") for line in club.board.embeds[0].description.splitlines()[:2]] == [True, False]


@pytest.mark.parametrize(("frames", "said"), [(2, "It counts as a loss."), (1, "a loss if anyone else plays on")])
async def test_leaving_asks_first_where_it_is_a_loss_and_then_says_so(club, frames, said):
    await club.begin(turn_time=0)
    await club.frames(frames)
    before = (await club.game())["moves"]
    asked = await club.command(club.kari, "leave")
    assert ("is a loss" in whispered(asked), (await club.game())["moves"]) == (True, before)
    assert said in whispered(await club.kari.click(asked.response, label="Yes, leave"))
    await club.env.advance_time(61)
    assert len(club.told(club.ola)) == 1
    await club.finish()
    assert (await club.results())["Kari"] == (True, False)
    review = whispered(await club.press("review", club.kari))
    assert "no mistakes" not in review


async def test_leaving_before_a_first_throw_asks_nothing(club):
    await club.begin()
    assert whispered(await club.command(club.kari, "leave")) == "You have left the Terningbowling table."


async def test_a_review_does_not_praise_a_game_that_was_left(club):
    await club.begin()
    await club.press("roll")
    await club.leave(club.kari)
    await club.finish()
    assert "you left before the end" in whispered(await club.press("review", club.kari))


async def test_a_game_stays_practice_when_someone_who_moved_only_for_their_guest_deletes_their_data(venue):
    table = await venue.apply(await venue.lobby(), seating.add_guests, PEOPLE[1], ["Emma"])
    table = await venue.apply(table, seating.begin, 1)
    for by_clock in (False, True, False):  # The host, the guest's owner and the guest.
        table = await venue.apply(table, lambda it, now, by=by_clock: turns.play_turn(it, turns.STAND_IN, by))
    await removing.forget(venue.hall, 2)
    await venue.finish(await venue.new_hall().by_id(table.id))
    assert list(map(tuple, await venue.database.reader.fetch("SELECT user_id, ranked FROM results"))) == [(1, 0)]


@pytest.mark.parametrize("command", ["kick", "stop", "start"])
async def test_whoever_wants_past_a_silent_player_is_offered_the_bot(club, command):
    await club.begin(turn_time=0)
    await club.frames(2)
    options = {"player": club.kari} if command == "kick" else {}
    early = await club.command(club.ola, command, **options)
    assert ("try again" in whispered(early), "cover" in lit(early.response)) == (True, False)
    await club.env.advance_time(301)
    await club.ola.click((await club.command(club.ola, command, **options)).response, label="Let the bot play")
    assert club.up is club.ola


async def test_a_place_at_a_full_party_is_free_when_someone_leaves_before_throwing(club, monkeypatch):
    monkeypatch.setattr("bot.rounds.party.MAX_CARDS", 2)
    await club.command(club.kari, "party")
    for who in (club.kari, club.ola):
        await club.enter(who)
    assert "is full" in text_of(await club.enter(club.ingrid))
    await club.leave(club.ola)
    assert "Roll" in labels(await club.enter(club.ingrid))


async def test_a_reset_with_nothing_to_take_off_takes_its_question_away(club):
    asked = (await club.command(club.manager, "reset")).response
    await club.manager.click(asked, label="Yes, reset")
    assert ("no results" in text_of(club.latest(asked)), labels(club.latest(asked))) == (True, [])


async def party_of_two(club, between=None):
    await club.command(club.kari, "party", minutes=5)
    for who in (club.kari, club.ola):
        await club.bowl_card(who, await club.enter(who))
    if between:
        await between
    await club.env.advance_time(301)


@ON_BOTH_DATABASES
async def test_a_party_is_ranked_as_it_was_played_though_one_of_its_two_is_reset(club):
    await party_of_two(club, club.reset(player=club.kari))
    assert (await club.results())["Ola"][0]
    assert "Practice" not in text_of(club.with_button("result")[0])


async def test_a_download_shows_the_record_and_counts_games(club):
    await party_of_two(club)
    for game in await club.games():
        (seat,) = game["players"]
        who = club.kari if seat["name"] == "Kari" else club.ola
        (reply,) = (await club.privacy(who, "Download my data")).followups
        card = json.loads(await reply.attachments[1].read())[0]
        assert (card["winner"], reply.content.endswith("1 game.")) == (seat["result"]["won"], True)
    assert sorted(game["players"][0]["result"]["won"] for game in await club.games()) == [False, True]


async def test_no_card_is_dealt_while_its_players_data_is_being_deleted(club, monkeypatch):
    erase, dealt, parts = deletions.erase, [], club.env.bot.parts

    async def with_a_request_meanwhile(*args):
        asking = daily.card_for(
            parts.hall, Where(club.guild.id, 1), ServerSettings(), Seat(club.kari.id, "Kari"), "en", "en"
        )
        dealt.extend(await asyncio.gather(asking, return_exceptions=True))
        await erase(*args)

    monkeypatch.setattr(deletions, "erase", with_a_request_meanwhile)
    await club.delete_data(club.kari)
    assert ([each.reason for each in dealt], await club.games()) == (["still_working"], [])
    assert "Roll" in labels((await club.command(club.kari, "daily")).response)


async def test_a_tablemate_who_goes_and_comes_does_not_restart_a_silent_players_five_minutes(club):
    await club.begin(club.kari, club.ola, club.ingrid, turn_time=0)
    since = int(club.env.now().timestamp())
    await club.env.advance_time(200)
    await club.command(club.ingrid, "away")
    await club.press("back", club.ingrid)
    await club.env.advance_time(101)
    offer = await club.press("roll", club.ola)
    assert (f"since <t:{since}:f>" in whispered(offer), labels(offer.response)) == (True, ["Let the bot play"])


async def test_someone_who_comes_back_too_late_is_told_why_and_the_last_board_says_that_it_was_practice(club):
    await club.begin(turn_time=0)
    await club.command(club.ola, "away")
    await club.frames(3)
    (told,) = (await club.press("back", club.ola)).followups
    assert (told.ephemeral, "did not throw in the first three frames" in told.content) == (True, True)
    await club.finish()
    assert ("Practice: fewer than two threw" in club.text, await club.results()) == (True, {"Kari": (False, True)})


@pytest.mark.parametrize("frames", [0, 1])
async def test_leaving_with_guests_asks_first_if_a_throw_would_be_lost(club, frames):
    await club.lobby(club.kari)
    await club.add_guest(club.kari, "Emma, Noah")
    await club.press("begin", club.kari)
    await club.frames(frames)
    said = whispered(await club.command(club.kari, "leave"))
    assert ("guests leave with you" in said, (await club.game())["status"]) == (
        frames,
        "playing" if frames else "closed",
    )


async def test_someone_whom_a_moderator_removed_gets_no_seat_in_the_rematch(club):
    await club.begin(club.kari, club.ola, club.ingrid)
    await club.command(club.moderator, "kick", player=club.ingrid)
    await club.finish()
    last = club.board
    assert "You were removed" in whispered(await club.ingrid.click(last, label="Rematch"))
    await club.kari.click(last, label="Rematch")
    for refused in (await club.ingrid.click(last, label="Rematch"), await club.press("join", club.ingrid)):
        assert "You were removed" in whispered(refused)


async def test_a_practice_game_with_a_hint_sets_no_average_and_no_high_game(club):
    for takes_a_hint in (True, False, True):
        await club.begin(club.kari)
        await club.press("roll")
        if takes_a_hint:
            await club.press("hint")
        await club.finish()
    total = (await club.games())[1]["players"][0]["total"]
    assert f"**Practice:** 1 game\nAverage {total}.0 · high game {total}" in await club.shown(club.kari, "stats")


async def test_days_won_are_listed_on_a_system_that_has_no_year_3058(club, monkeypatch):
    def day_at(when, zone):
        if when > 32_536_850_399:
            raise OSError(22, "Invalid argument")
        return real(when, zone)

    real = stats.day_at
    monkeypatch.setattr(stats, "day_at", day_at)
    assert "Daily games won" in await club.shown(club.kari, "leaderboard", by="daily", period="month")


@pytest.mark.logs_errors
async def test_a_handlers_own_os_error_gets_an_answer(club, monkeypatch):
    async def fails(*_):
        raise OSError(22, "Invalid argument")

    monkeypatch.setattr(stats, "leaderboard", fails)
    assert "went wrong" in whispered(await club.command(club.kari, "leaderboard"))
