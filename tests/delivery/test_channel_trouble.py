import gc
import json
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.model.table import DAY
from tests.club import lit, new_bot, text_of, whispered

CALLBACK = "/interactions/*/callback"


async def test_a_buried_board_moves_down_at_the_next_change_of_turn(club):
    await club.begin()
    first = club.board.id
    await club.chat(7)
    await club.frames(1)
    await club.chat(1)
    await club.press("roll")
    assert club.board.id == first
    await club.press("stay")
    assert club.messages[-1] == club.board
    assert first not in [message.id for message in club.messages]
    moved = club.board.id
    await club.frames(1)
    assert club.board.id == moved


async def test_a_buried_board_that_cannot_move_or_is_closed_is_still_kept_up_to_date(club):
    await club.begin()
    await club.chat(8)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await club.env.advance_time(181)
    assert club.up is club.ola
    await club.chat(8)
    await club.command(club.moderator, "stop")
    assert "was stopped" in club.text


async def test_bowl_board_moves_it_at_once(club):
    await club.begin()
    await club.chat(1)
    await club.command(club.ingrid, "board")
    assert [bool(message.embeds) for message in club.messages] == [False, True]


async def test_a_deleted_board_is_posted_again(club):
    await club.begin()
    await club.press("roll")
    before = club.text
    await club.moderator.delete(club.board)
    assert club.text == before


async def test_an_old_copy_of_the_board_cannot_double_a_move(club):
    await club.begin()
    old = club.board
    club.env.inject_error("DELETE", "/channels/*", status=503, times=None)
    await club.command(club.kari, "board")
    await club.press("roll")
    await club.kari.click(old, custom_id=lit(old)["roll"])
    assert len((await club.game())["moves"]) == 1
    assert club.board.jump_url in club.messages[0].content
    assert lit(club.messages[0]) == {}


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (500, 0), (503, 0), (429, 0)])
async def test_after_a_failed_reply_the_move_stands_and_the_board_catches_up(club, status, code):
    await club.begin()
    club.env.inject_error("POST", CALLBACK, status=status, code=code)
    await club.press("roll")
    assert ("stay" in club.moves, len((await club.game())["moves"])) == (True, 1)


async def test_a_board_that_could_not_catch_up_is_redrawn_by_its_old_button(club):
    await club.begin()
    club.env.inject_error("POST", CALLBACK, status=404, code=10062)
    club.env.inject_error("PATCH", "/channels/*", status=400, code=50035)
    await club.press("roll")
    assert club.moves == ["roll"]
    await club.press("roll")
    assert ("stay" in club.moves, len((await club.game())["moves"])) == (True, 1)


async def test_a_lobby_whose_reply_failed_is_posted_through_the_channel(club):
    club.env.inject_error("POST", CALLBACK, status=404, code=10062)
    await club.begin()
    assert club.up is club.kari


async def test_a_game_whose_channel_turns_out_to_be_lost_is_closed(club):
    await club.begin()
    club.env.inject_error("*", "/channels/*", status=404, code=10003, times=None)
    await club.env.advance_time(61)
    assert (await club.game())["closure"] == "unreachable"


@pytest.mark.parametrize("what", ["channel", "thread", "thread's channel"])
async def test_even_a_ranked_game_closes_unrecorded_with_its_channel(club, what):
    parent = club.channel
    if "thread" in what:
        await club.enter_thread()
    await club.begin()
    await club.frames(2)
    await club.happen(club.env.backend.delete_channel, (club.channel if what == "thread" else parent).id)
    assert ((await club.game())["closure"], await club.results()) == ("unreachable", {})


async def test_a_server_that_removed_the_bot_is_purged_after_thirty_days_and_the_log_says_so(club, caplog):
    caplog.set_level("INFO")
    await club.play(game="drop_dead")
    await club.happen(club.env.backend.remove_guild, club.guild.id)
    await club.env.advance_time(29 * DAY)
    assert len(await club.games()) == 1
    assert "Its games are kept for 30 days" in caplog.text
    await club.env.advance_time(3 * DAY)
    assert await club.games() == []
    assert "are purged" in caplog.text


@pytest.mark.parametrize(
    ("permission", "name"),
    [
        ("view_channel", "View Channel"),
        ("send_messages", "Send Messages"),
        ("embed_links", "Embed Links"),
        ("attach_files", "Attach Files"),
    ],
)
async def test_the_host_is_told_of_a_missing_permission_and_clicks_still_play(club, permission, name):
    barred = {club.guild.me: discord.PermissionOverwrite(**{permission: False})}
    club.channel = club.guild.create_text_channel("strict", overwrites=barred)
    (warning,) = (await club.command(club.kari, "start", computer="regular")).followups
    assert (warning.ephemeral, name in warning.content) == (True, True)
    await club.finish()
    assert (await club.game())["status"] == "finished"


def sabotage(club, sql):
    with closing(sqlite3.connect(club.database.name)) as other:
        other.executescript(sql)


@pytest.mark.logs_errors
async def test_with_a_full_disk_a_move_is_refused_whole_and_play_goes_on_afterwards(club, caplog, request):
    gc.disable()  # A collection at the right moment would hide a lock that the failed save left behind.
    request.addfinalizer(gc.enable)
    await club.begin(club.kari)
    await club.frames(9)
    await club.press("roll")
    # The winning move writes a result too. This makes that last write need more pages than the file may have.
    sabotage(club, "CREATE TABLE fat (x); CREATE TRIGGER grow AFTER INSERT ON results BEGIN "
                   "INSERT INTO fat VALUES (zeroblob(1000000)); END")  # fmt: skip
    await club.database.writer.fetch("PRAGMA max_page_count = 100")
    before = await club.game()
    assert "not saved" in whispered(await club.press("stay"))
    assert await club.game() == before
    assert f"Game {before['id']} was not saved" in caplog.text
    assert "disk is full" in caplog.text
    await club.press("stay")
    assert (await club.game())["status"] == "finished"


@pytest.mark.logs_errors
async def test_the_clock_outlives_a_database_failure_and_takes_no_turn_for_it(club):
    await club.begin()
    await club.press("roll")
    sabotage(club, "ALTER TABLE games RENAME TO away")
    await club.env.advance_time(400)
    sabotage(club, "ALTER TABLE away RENAME TO games")
    await club.env.advance_time(80)
    assert club.up is club.kari
    await club.env.advance_time(60)
    assert club.up is club.ola


async def test_restarts_list_the_commands_once_and_upload_no_emoji_twice(club):
    await club.restart()
    await club.restart()
    names = [emoji.name for emoji in club.env.backend.application_emojis.values()]
    assert len(names) == len(set(names)) == 8
    commands = "help start party daily board away leave kick stop stats leaderboard rules review settings reset privacy"
    assert sorted(club.kari.available_commands(club.channel)) == sorted(f"bowl {name}" for name in commands.split())


async def test_dice_are_plain_characters_until_their_emojis_can_be_had(club):
    club.env.inject_error("GET", "/applications/*/emojis", status=503)
    club.env.inject_error("PUT", "/applications/*/commands", status=400, code=30034)
    await club.env.restart_bot(new_bot(club.database))
    await club.begin()
    await club.press("roll")
    assert "[5] [6]" in text_of(club.board)
    await club.env.advance_time(11)
    await club.press("roll")
    assert "<:die_1:" in club.text


async def test_a_failed_upload_leaves_the_sheet_as_text(club):
    await club.begin(club.kari)
    await club.frames(9)
    await club.press("roll")
    club.env.inject_error("PATCH", "/webhooks/*", status=413, code=40005)
    await club.press("stay")
    assert f"Kari scored {(await club.game())['players'][0]['total']}!" in club.text
    assert "1 2 3 4 5 6 7 8 9 10" in club.text
    assert club.board.attachments == []


async def test_a_channel_that_refuses_the_bot_is_reached_through_the_last_press(club):
    await club.begin(turn_time=60)
    club.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await club.env.advance_time(31)
    assert "your turn in" in club.messages[-1].content
    await club.env.advance_time(30)
    assert club.up is club.ola
    assert ["took over" in message.content for message in club.messages] == [False, True]
    assert (await club.press("roll")).followups == []


@pytest.mark.parametrize("where", ["thread", "channel", "channel without Send Messages"])
async def test_whoever_misses_something_once_the_last_press_is_too_old_is_told_the_cure(club, where):
    cure = {"thread": "Mention me here", "channel": "check that I may view it"}.get(where, "I lack Send Messages")
    if where == "thread":
        await club.enter_thread()
    elif where != "channel":
        barred = {club.guild.me: discord.PermissionOverwrite(send_messages=False)}
        club.channel = club.guild.create_text_channel("strict", overwrites=barred)
    await club.begin(turn_time=DAY)
    club.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await club.env.advance_time(DAY + 1)
    assert club.up is club.kari
    (told,) = (await club.press("roll")).followups
    assert told.ephemeral
    assert cure in told.content
    assert club.up is club.ola
    assert (await club.press("roll")).followups == []


async def test_a_turn_that_nobody_could_see_is_not_taken_and_gets_its_whole_time_once_it_shows(club):
    await club.begin(club.kari, club.ola, club.ingrid, turn_time=60)
    club.env.inject_error("PATCH", "/channels/*", status=503, times=12)
    await club.env.advance_time(250)
    assert [len(player["frames"]) for player in (await club.game())["players"]] == [1, 0, 0]
    await club.env.advance_time(125)
    assert club.up is club.ola
    assert "Time is up" in club.text
    await club.env.advance_time(60)
    assert club.up is club.ingrid


async def test_a_game_whose_every_board_is_deleted_stops_posting_and_pinging_and_closes_like_any_idle_one(club):
    await club.begin(club.kari, club.ola, club.ingrid, turn_time=DAY)
    await club.frames(3)
    for _ in range(3 * 24):
        for message in club.with_button("sheet"):
            await club.moderator.delete(message)
        await club.env.advance_time(3600)
    assert sum(request.method == "POST" and "/channels" in request.path for request in club.env.http_requests) <= 5
    await club.env.advance_time(5 * DAY)
    assert (await club.game())["status"] == "finished"
    assert ["🏆" in each.content and "](" not in each.content for each in club.messages] == [True]  # With no link.


@pytest.mark.parametrize("frames", [0, 9], ids=["in play", "the last move"])
async def test_a_move_that_was_saved_and_never_shown_appears_after_a_restart(club, frames):
    await club.begin(club.kari)
    await club.frames(frames)
    await club.press("roll")
    club.env.inject_error("POST", CALLBACK, status=404, code=10062)
    club.env.inject_error("PATCH", "/channels/*", status=503)
    club.env.bot.parts.keeper.stop()
    await club.press("stay")
    await club.restart()
    assert "stay" in club.moves
    await club.env.advance_time(91)
    assert "stay" not in club.moves
    assert await club.database.reader.fetch("SELECT * FROM outbox") == []


@pytest.mark.logs_errors
@pytest.mark.parametrize("damage", ["moves = 'nonsense'", "moves = '0:roll:77 '", "kind = 'chess'", "status = 'lobby'"])
@pytest.mark.parametrize("found_by", ["click", "start", "clock", "deletion"])
async def test_a_damaged_game_is_named_and_closed_and_blocks_nothing(club, caplog, damage, found_by):
    await club.begin()
    game_id = (await club.game())["id"]
    sabotage(club, f"UPDATE games SET {damage}, moved_at = 0")
    await club.restart()
    assert json.loads(await club.download(club.kari)) == [{"id": game_id, "damaged": True}]
    if found_by == "click":
        assert "cannot read that game" in whispered(await club.press("roll"))
    elif found_by == "clock":
        await club.env.advance_time(100)
        assert not club.env.bot.parts.hall.game_in(club.channel.id)
    elif found_by == "deletion":
        await club.delete_data(club.kari)
        assert await club.is_unknown(club.kari)
    assert not (await club.command(club.ingrid, "start")).ephemeral
    assert f"Game {game_id} is damaged" in caplog.text


@pytest.mark.logs_errors
async def test_a_write_that_breaks_a_constraint_is_logged_as_a_bug_with_its_game(club, caplog):
    await club.begin()
    sabotage(club, "CREATE TRIGGER no BEFORE UPDATE ON games BEGIN SELECT RAISE(ABORT, 'not so'); END")
    assert "Something went wrong" in whispered(await club.press("roll"))
    assert f"game {(await club.game())['id']} failed: BrokenConstraint('not so')" in caplog.text


async def test_a_press_on_a_game_that_the_database_lacks_is_answered_in_private_and_leaves_the_board(club):
    await club.begin()
    before = club.text, club.moves
    sabotage(club, "DELETE FROM games")
    assert whispered(await club.press("roll")).startswith("I cannot find this game.")
    assert (club.text, club.moves) == before


@pytest.mark.logs_errors
async def test_a_failed_read_does_not_claim_that_something_was_lost_and_help_still_works(club):
    sabotage(club, "ALTER TABLE servers RENAME TO away")
    assert whispered(await club.command(club.kari, "stats")).startswith("I cannot reach my database")
    assert "Everyone at once" in whispered(await club.command(club.kari, "help"))
