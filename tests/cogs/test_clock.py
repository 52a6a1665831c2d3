import re

import pytest

from bot.games import GAMES
from bot.model.table import DAY
from tests.club import text_of, whispered


def seconds_left(club):
    return int(re.search(r"<t:(\d+):R>", club.text)[1]) - club.env.now().timestamp()


def reminders(club):
    return [message for message in club.messages if "your turn in" in message.content]


async def test_an_idle_player_gets_one_ping_which_goes_when_their_turn_ends(club):
    await club.begin()
    assert seconds_left(club) == pytest.approx(180, abs=1)
    await club.env.advance_time(59)
    assert reminders(club) == []
    await club.env.advance_time(70)
    (reminder,) = reminders(club)
    assert club.board.jump_url in reminder.content
    assert club.env.http_requests[-1].json["allowed_mentions"] == {"parse": [], "users": [club.kari.id]}
    await club.press("roll")
    assert reminders(club) == [reminder]
    await club.press("stay")
    assert reminders(club) == []


async def test_a_player_who_rolls_and_stops_is_pinged_once_and_gets_no_more_time(club):
    await club.begin()
    await club.env.advance_time(20)
    await club.press("roll")
    await club.env.advance_time(59)
    assert reminders(club) == []
    await club.env.advance_time(2)
    await club.press("roll")
    await club.env.advance_time(69)
    assert [people for _, people in club.pings] == [{club.kari.id}]
    assert seconds_left(club) == pytest.approx(30, abs=1)


async def test_at_the_deadline_the_frame_is_finished_as_regular_would(club):
    await club.begin(turn_time=60)
    await club.press("roll")
    await club.env.advance_time(61)
    game = await club.game()
    assert game["players"][0]["frames"] == [[[5, 6], [5, 6], [5, 1]]]
    assert [by_clock for *_, by_clock in game["moves"]] == [False, True, True]
    assert club.up is club.ola
    assert "The bot plays for Kari" in club.text


async def test_a_game_with_a_frame_by_the_clock_has_no_accuracy(club):
    await club.begin()
    await club.env.advance_time(181)
    await club.finish()
    assert [player["points_lost"] is None for player in (await club.game())["players"]] == [True, False]


async def test_the_clock_edits_through_the_channel_long_after_any_token_has_expired(club):
    await club.begin(turn_time=86400)
    await club.env.advance_time(86401)
    assert club.up is club.ola


@pytest.mark.parametrize("down_for", [170, 5000])
async def test_nobody_loses_a_turn_to_an_outage_and_the_clock_runs_again(club, down_for):
    await club.begin()
    await club.press("roll")
    await club.restart(after=down_for)
    await club.env.advance_time(115)
    assert club.up is club.kari
    assert seconds_left(club) == pytest.approx(5, abs=1.5)
    await club.env.advance_time(10)
    assert club.up is club.ola


@pytest.mark.parametrize("options", [{}, {"computer": "regular"}], ids=["lobby", "practice"])
async def test_a_table_without_a_clock_gives_way_after_ten_idle_minutes(club, options):
    await club.command(club.kari, "start", **options)
    await club.env.advance_time(590)
    assert "already has a game" in whispered(await club.command(club.ola, "start"))
    await club.env.advance_time(11)
    await club.command(club.ola, "start")
    old, new = map(text_of, club.messages)
    assert "stood idle" in old
    assert "Ola (host)" in new


async def test_a_game_with_a_clock_never_gives_way(club):
    await club.begin(turn_time=86400)
    await club.env.advance_time(3600)
    assert "already has a game" in whispered(await club.command(club.ingrid, "start"))


@pytest.mark.parametrize("game", [kind for kind, rules in GAMES.items() if not rules.has_choices])
async def test_the_other_games_have_the_same_clock(club, game):
    await club.begin(game=game)
    await club.env.advance_time(181)
    assert (club.up, len((await club.game())["players"][0]["frames"])) == (club.ola, 1)


async def test_many_deadlines_together_keep_inside_discords_fifty_requests_a_second(club):
    for number in range(40):
        club.channel = club.guild.create_text_channel(f"lane-{number}")
        await club.begin(turn_time=60)
    await club.env.advance_time(59.9)
    in_each_second = []
    for _ in range(5):
        before = len(club.env.http_requests)
        await club.env.advance_time(1)
        in_each_second.append(len(club.env.http_requests) - before)
    assert max(in_each_second) <= 50
    assert all(game["moves"] for game in await club.games())


async def test_a_long_clock_pings_again_when_a_quarter_is_left_even_after_a_roll(club):
    await club.begin(turn_time=600)
    await club.env.advance_time(61)
    (first,) = reminders(club)
    await club.press("roll")
    await club.env.advance_time(385)
    assert reminders(club) == [first]
    await club.env.advance_time(5)
    (second,) = reminders(club)
    assert second.id > first.id
    assert re.search(r"<t:(\d+):t> \(<t:\1:R>\)", second.content)
    await club.env.advance_time(140)
    assert reminders(club) == [second]


async def test_a_reminder_follows_its_board_and_its_clock(club):
    await club.begin()
    await club.env.advance_time(61)
    await club.command(club.ola, "board")
    assert club.board.jump_url in reminders(club)[0].content
    await club.command(club.ola, "away")
    assert "Time is up" not in reminders(club)[0].content + club.text
    assert len(club.pings) == 1


async def test_a_game_with_one_person_left_has_no_clock_and_closes_after_an_idle_day(club):
    await club.begin()
    await club.leave(club.ola)
    assert "Time is up" not in club.text
    await club.env.advance_time(86390)
    assert (club.up, reminders(club)) == (club.kari, [])
    await club.env.advance_time(11)
    assert (await club.game())["closure"] == "idle"


async def test_an_idle_table_is_not_closed_before_its_players_have_had_the_bot_back(club):
    await club.begin(club.kari)
    await club.restart(after=2 * DAY)
    await club.env.advance_time(110)
    await club.press("roll")
    await club.env.advance_time(20)
    assert (await club.game())["status"] == "playing"


async def test_clocks_wait_while_the_gateway_is_down_and_the_log_says_so(club, caplog):
    caplog.set_level("INFO")
    await club.begin()
    await club.dispatch("shard_disconnect", 0)
    await club.env.advance_time(1000)
    await club.dispatch("shard_resumed", 0)
    await club.env.advance_time(115)
    assert club.up is club.kari
    await club.env.advance_time(10)
    assert club.up is club.ola
    assert caplog.text.count("Shard 0 is offline") == caplog.text.count("Shard 0 is back online") == 1


async def test_clocks_wait_while_the_api_fails_though_nothing_announced_it(club):
    await club.begin()
    await club.press("roll")
    club.env.inject_error("GET", "/users/@me", status=503, times=30)
    await club.env.advance_time(180 + 300 + 110)
    assert club.up is club.kari
    await club.env.advance_time(30)
    assert club.up is club.ola


async def test_one_failing_board_stops_no_other_clock(club):
    await club.begin()
    failing, club.channel = club.channel, club.guild.create_text_channel("other")
    await club.begin()
    club.env.inject_error("PATCH", f"/channels/{failing.id}/*", status=503, times=None)
    await club.env.advance_time(200)
    assert club.up is club.ola
    assert sum(r.method == "PATCH" and str(failing.id) in r.path for r in club.env.http_requests) == 3
