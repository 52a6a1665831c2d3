import gc
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.rules.table import DAY
from tests.club import lit, new_bot, text_of, whispered

CALLBACK = "/interactions/*/callback"


async def chat(club, count):
    for _ in range(count):
        await club.ingrid.send(club.channel, "hello")


async def test_a_buried_board_moves_down_at_the_next_change_of_turn(club):
    await club.begin()
    first = club.board.id
    await chat(club, 7)
    await club.frames(1)
    await chat(club, 1)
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
    await chat(club, 8)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await club.env.advance_time(181)
    assert club.up is club.ola
    await chat(club, 8)
    await club.command(club.moderator, "stop")
    assert "was stopped" in club.text


async def test_bowl_board_moves_it_at_once(club):
    await club.begin()
    await chat(club, 1)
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
    club.env.inject_error("DELETE", "/channels/*", status=503)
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
    club.env.inject_error("PATCH", "/channels/*", status=403, code=50001)
    await club.press("roll")
    assert club.moves == ["roll"]
    await club.press("roll")
    assert ("stay" in club.moves, len((await club.game())["moves"])) == (True, 1)


async def test_a_lobby_whose_reply_failed_is_posted_through_the_channel(club):
    club.env.inject_error("POST", CALLBACK, status=404, code=10062)
    await club.begin()
    assert club.up is club.kari


async def test_a_failed_upload_loses_nothing(club):
    await club.begin(club.kari)
    await club.frames(9)
    await club.press("roll")
    club.env.inject_error("POST", CALLBACK, status=413, code=40005)
    assert (await club.press("stay")).acknowledged
    assert f"Kari scored {(await club.game())['players'][0]['total']}!" in club.text
    assert (club.board.attachments, club.board.embeds[0].image.url) == ([], None)


@pytest.mark.parametrize("code", [50083, 30046, 10008], ids=["archived", "edited too often", "gone"])
async def test_a_board_that_can_no_longer_be_edited_is_posted_anew(club, code):
    await club.begin()
    first = club.board.id
    club.env.inject_error("PATCH", f"/channels/*/{first}", status=400, code=code, times=None)
    await club.env.advance_time(181)
    assert (club.board.id > first, club.up) == (True, club.ola)


@pytest.mark.parametrize("code", [10003, 160005], ids=["channel gone", "thread locked"])
async def test_a_game_whose_channel_turns_out_to_be_lost_is_closed(club, code):
    await club.begin()
    club.env.inject_error("*", "/channels/*", status=403, code=code, times=None)
    await club.env.advance_time(31)
    assert (await club.game())["closure"] == "unreachable"


@pytest.mark.parametrize("what", ["channel", "thread", "thread's channel", "server"])
async def test_games_close_with_their_channel_or_server(club, what):
    parent = club.channel
    if "thread" in what:
        await club.enter_thread()
    await club.begin()
    if what == "server":
        await club.happen(club.env.backend.remove_guild, club.guild.id)
    else:
        await club.happen(club.env.backend.delete_channel, (club.channel if what == "thread" else parent).id)
    assert (await club.game())["status"] == "closed"


async def test_a_server_that_removed_the_bot_is_purged_after_thirty_days(club):
    await club.play(game="drop_dead")
    await club.happen(club.env.backend.remove_guild, club.guild.id)
    await club.env.advance_time(29 * DAY)
    assert len(await club.games()) == 1
    await club.env.advance_time(3 * DAY)
    assert await club.games() == []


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


async def test_a_permission_that_stopped_the_clocks_message_is_named_on_the_next_click(club):
    barred = {club.guild.me: discord.PermissionOverwrite(send_messages=False)}
    club.channel = club.guild.create_text_channel("strict", overwrites=barred)
    await club.begin()
    await club.env.advance_time(31)
    assert "Send Messages" in (await club.press("roll")).followups[0].content
    assert (await club.press("stay")).followups == []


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


@pytest.mark.logs_errors
async def test_an_unforeseen_error_gets_a_private_answer_and_a_log_line_with_the_game(club, caplog):
    await club.begin()
    game_id = (await club.game())["id"]
    sabotage(club, "UPDATE games SET moves = 'nonsense'")
    await club.restart()
    assert "Something went wrong" in whispered(await club.press("roll"))
    assert f"game {game_id} failed" in caplog.text


async def test_restarts_list_the_commands_once_and_upload_no_emoji_twice(club):
    await club.restart()
    await club.restart()
    names = [emoji.name for emoji in club.env.backend.application_emojis.values()]
    assert len(names) == len(set(names)) == 8
    commands = "start board leave kick stop stats leaderboard rules review settings privacy"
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
