"""What holds for every ping. test_every_order.py has the orders in which things can go wrong."""

import pytest

from bot.model.table import DAY
from tests.club import ON_BOTH_DATABASES

MESSAGES = "/channels/*/messages"


async def reminder(club, trouble):
    await club.begin(turn_time=DAY)
    trouble()
    await club.env.advance_time(60.5)


async def takeover(club, trouble):
    await club.begin(club.kari, club.ola, club.ingrid, turn_time=60)
    await club.env.advance_time(59)
    trouble()
    await club.env.advance_time(1.5)


async def call(club, trouble):
    await club.lobby(club.kari)
    await club.env.advance_time(121)
    trouble()
    await club.press("join", club.ola)


async def last_word(club, trouble):
    await club.begin(turn_time=DAY)
    trouble()
    await club.command(club.moderator, "stop")


async def partys_last_word(club, trouble):
    await club.command(club.ola, "party")
    for who in (club.kari, club.ola):
        await club.bowl_card(who, await club.enter(who), moves=None if who is club.kari else 1)
    await club.database.write([("UPDATE games SET card_total = 300 WHERE status = 'finished'", ())])
    trouble()
    await club.leave(club.ola)
    await club.ola.click(club.with_button("end")[0], label="End")


EVERY_PING = pytest.mark.parametrize("cause", [reminder, takeover, call, last_word, partys_last_word])


def tries(club):
    posts = (each.json for each in club.env.http_requests if each.method == "POST" and each.path.endswith("messages"))
    return [post for post in posts if club.kari.mention in post["content"]]


@EVERY_PING
@ON_BOTH_DATABASES
async def test_one_that_is_refused_is_sent_after_a_restart_and_every_try_has_the_same_nonce(club, cause):
    await cause(club, lambda: club.env.inject_error("POST", MESSAGES, status=503, times=None))
    club.env.backend.faults.clear()
    await club.restart()
    await club.env.advance_time(16)
    assert len(club.told(club.kari)) == 1
    first, second = tries(club)[-2:]
    assert first == second
    assert (len(first["nonce"]) <= 25, first["enforce_nonce"]) == (True, True)
    await club.restart()
    await club.env.advance_time(16)
    assert tries(club)[-1] is second


@EVERY_PING
async def test_one_that_is_refused_is_tried_again_within_half_a_minute(club, cause):
    await cause(club, lambda: club.env.inject_error("POST", MESSAGES, status=503, times=2))
    await club.env.advance_time(20)
    assert len(club.told(club.kari)) == 1


async def test_a_reminder_goes_though_its_first_deletion_fails(club):
    await reminder(club, lambda: club.env.inject_error("DELETE", "/channels/*", status=503, times=None))
    await club.frames(1)
    assert len(club.told(club.kari)) == 1
    club.env.backend.faults.clear()
    await club.env.advance_time(11)
    assert club.told(club.kari) == []
    assert (await club.game())["reminder_id"] is None


@pytest.mark.parametrize("presses", [1, 2], ids=["they have thrown", "their turn is over"])
async def test_a_reminder_that_is_owed_is_not_sent_to_someone_who_has_come(club, presses):
    await reminder(club, lambda: club.env.inject_error("POST", MESSAGES, status=503))
    for _ in range(presses):
        await club.move()
    await club.env.advance_time(20)
    assert club.told(club.kari) == []
    assert await club.database.reader.fetch("SELECT * FROM outbox") == []


@pytest.mark.parametrize("is_sent", [True, False])
@ON_BOTH_DATABASES
async def test_a_reminder_goes_through_export_and_import_once(club, is_sent):
    await reminder(club, lambda: is_sent or club.env.inject_error("POST", MESSAGES, status=503, times=None))
    club.env.backend.faults.clear()
    await club.export_and_import()
    await club.env.advance_time(16)
    assert len(club.told(club.kari)) == 1
    await club.frames(1)
    assert club.told(club.kari) == []


@pytest.mark.parametrize("cause", [reminder, takeover, last_word, partys_last_word])
async def test_a_deletion_takes_a_persons_owed_pings_with_it(club, cause):
    await cause(club, lambda: club.env.inject_error("POST", MESSAGES, status=503, times=None))
    await club.delete_data(club.kari)
    club.env.backend.faults.clear()
    await club.env.advance_time(20)
    assert club.told(club.kari) == []


async def test_a_ping_waits_for_the_board_that_it_leads_to(club):
    await club.begin(turn_time=DAY)
    club.env.inject_error("PATCH", "/channels/*", status=503, times=None)
    club.env.inject_error("POST", "/interactions/*", status=503, times=2)
    await club.press("roll")
    await club.env.advance_time(100)
    assert club.told(club.kari) == []
    club.env.backend.faults.clear()
    await club.env.advance_time(31)
    assert club.board.jump_url in club.told(club.kari)[0].content


async def test_a_move_in_a_brisk_game_costs_one_request_and_one_commit(club):
    await club.begin()
    before = len(club.env.http_requests), club.database._commits
    await club.frames(2)
    assert (len(club.env.http_requests), club.database._commits) == (before[0] + 4, before[1] + 4)


async def test_a_reminder_that_a_moderator_has_deleted_ends_without_a_warning(club, caplog):
    await reminder(club, lambda: None)
    await club.moderator.delete(club.told(club.kari)[0])
    await club.frames(1)
    assert [record.getMessage() for record in caplog.records if record.levelname == "WARNING"] == []
    assert await club.database.reader.fetch("SELECT name FROM outbox") == []


async def test_a_reminder_and_the_turn_that_ends_it_cost_no_commit_that_only_copies(club):
    await club.begin(turn_time=DAY)
    before = club.database._commits
    await club.env.advance_time(61)
    await club.frames(1)
    # The reminder falls due, is tried and is sent. Two moves follow, and then it is deleted.
    assert (club.database._commits - before, club.told(club.kari)) == (6, [])


async def test_a_ping_that_has_been_owed_for_three_days_is_not_sent(club):
    await last_word(club, lambda: club.env.inject_error("POST", MESSAGES, status=503, times=None))
    club.env.backend.faults.clear()
    await club.restart(after=3 * DAY)
    await club.env.advance_time(20)
    assert (club.told(club.kari), await club.leftovers()) == ([], [])


async def test_a_reminder_whose_link_can_no_longer_be_mended_still_goes_in_its_time(club):
    await club.begin(turn_time=0)
    await club.env.advance_time(61)
    await club.env.advance_time(3 * DAY)
    club.env.inject_error("PATCH", f"/channels/*/{club.told(club.kari)[0].id}", status=503, times=None)
    await club.command(club.kari, "board")
    await club.frames(1)
    assert club.told(club.kari) == []


async def test_a_board_that_was_deleted_while_the_bot_was_down_is_back_before_a_ping_links_to_it(club):
    await club.begin(turn_time=DAY)
    await club.env.advance_time(17 * 3600)
    elsewhere = club.guild.create_text_channel("other")
    await club.ingrid.slash(elsewhere, "bowl start")  # So the slow table is not among the last to have been played.
    club.env.bot.parts.keeper.stop()
    await club.moderator.delete(club.board)
    await club.restart(after=3600)
    await club.env.advance_time(20)
    assert club.board.jump_url in tries(club)[-1]["content"]
