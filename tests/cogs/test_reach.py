"""Each thing that the bot does unasked, beside each way for a table to be out of reach, and a wrong clock."""

import copy
import re
from contextlib import asynccontextmanager
from datetime import timedelta
from types import SimpleNamespace

import discord
import pytest

from bot.discord_io import time
from bot.model.table import DAY
from bot.rounds import removing
from tests.club import ON_BOTH_DATABASES, labels, lit, text_of, whispered

HOUR = 3600


@asynccontextmanager
async def down(club):
    await club.env.bot.close()
    yield
    await club.restart(after=0)


@asynccontextmanager
async def cut_off(club):
    await club.dispatch("shard_disconnect", 0)
    yield
    await club.dispatch("shard_resumed", 0)


@asynccontextmanager
async def unavailable(club):
    guild = club.env.bot.get_guild(club.guild.id)
    guild.unavailable = True
    await club.dispatch("guild_unavailable", guild)
    yield
    guild.unavailable = False
    await club.dispatch("guild_available", guild)


@asynccontextmanager
async def removed(club):
    state, guild = club.env.bot._connection, club.env.bot.get_guild(club.guild.id)
    state._remove_guild(guild)
    club.env.inject_error("*", "/channels/*", status=404, code=10003, times=None)
    await club.dispatch("guild_remove", guild)
    yield
    club.env.backend.faults.clear()
    state._add_guild(guild)
    await club.dispatch("guild_join", guild)


@asynccontextmanager
async def locked(club):
    """In silence."""
    metadata = club.env.backend.get_channel(club.channel.id).thread_metadata
    metadata.locked = True
    for method in ("POST", "PATCH"):
        club.env.inject_error(method, "/channels/*", status=403, code=160005, times=None)
    yield
    metadata.locked = False
    club.env.backend.faults.clear()


EVERY_TROUBLE = pytest.mark.parametrize("trouble", [down, cut_off, unavailable, removed, locked])


async def ranked(club, turn_time):
    await club.enter_thread()
    await club.begin(turn_time=turn_time)
    await club.frames(2)


async def as_it_stands(club):
    """Its status, and how many moves the bot has made."""
    game = await club.game()
    return game["status"], sum(move[3] for move in game["moves"] or ())


def last_calls(club):
    return [(text, people) for text, people in club.pings if "⏳" in text]


@EVERY_TROUBLE
async def test_no_turn_runs_out_until_its_player_has_had_two_minutes_again(club, trouble):
    await ranked(club, 60)
    async with trouble(club):
        await club.env.advance_time(900)
    await club.env.advance_time(115)
    assert await as_it_stands(club) == ("playing", 0)
    await club.env.advance_time(130)
    assert club.up is club.ola


@pytest.mark.parametrize("is_announced", [True, False])
async def test_a_lock_that_ends_just_before_the_deadline_leaves_two_minutes(club, is_announced):
    await ranked(club, 60)
    told = [SimpleNamespace(thread_id=club.channel.id, data={"thread_metadata": {"locked": each}}) for each in (1, 0)]
    if is_announced:
        await club.env.advance_time(31)  # So that no reminder meets it.
        await club.dispatch("raw_thread_update", told[0])
    async with locked(club):
        await club.env.advance_time(25 if is_announced else 56)
    if is_announced:
        await club.dispatch("raw_thread_update", told[1])
    await club.env.advance_time(115)
    assert await as_it_stands(club) == ("playing", 0)


@EVERY_TROUBLE
@pytest.mark.parametrize("has_begun", [False, True], ids=["lobby", "one player left"])
async def test_no_idle_table_closes_until_two_minutes_after_it_is_back(club, trouble, has_begun):
    if has_begun:
        await ranked(club, 180)
        await club.command(club.ola, "away")
    else:
        await club.enter_thread()
        await club.lobby()
    before = await as_it_stands(club)
    await club.env.advance_time(DAY - 100)
    async with trouble(club):
        await club.env.advance_time(600)
    await club.env.advance_time(115)
    assert await as_it_stands(club) == before
    await club.env.advance_time(200)
    assert (await club.game())["status"] == ("finished" if has_begun else "closed")


@ON_BOTH_DATABASES
async def test_a_day_before_an_idle_week_ends_all_its_players_get_one_ping_in_place_of_the_reminder(club):
    await club.begin(turn_time=0)
    await club.frames(2)
    ends_at = int(club.env.now().timestamp()) + 7 * DAY
    await club.env.advance_time(6 * DAY + 1)
    await club.export_and_import()
    await club.env.advance_time(HOUR)
    ((text, people),) = last_calls(club)
    assert (people, f"<t:{ends_at}:f>" in text, "unless **Kari** throws" in text) == ({club.kari.id, club.ola.id}, 1, 1)
    assert [each.content for each in club.told(club.kari)] == [text]
    await club.move()
    assert club.told(club.ola) == []
    await club.env.advance_time(2 * DAY)
    assert await as_it_stands(club) == ("playing", 0)


@EVERY_TROUBLE
@pytest.mark.parametrize("was_called", [False, True])
async def test_a_week_that_runs_out_meanwhile_gets_its_ping_and_its_day_on_return(club, trouble, was_called):
    await ranked(club, 0)
    await club.env.advance_time(7 * DAY - 100 if was_called else 6 * DAY - 100)
    async with trouble(club):
        await club.env.advance_time(600 if was_called else DAY + 600)
    await club.env.advance_time(DAY - 10)
    assert (await as_it_stands(club), len(last_calls(club))) == (("playing", 0), 1 + was_called)
    await club.env.advance_time(2 * HOUR)
    assert (await club.results()).keys() == {"Kari", "Ola"}


async def test_that_day_comes_once_between_moves(club):
    await ranked(club, 0)
    for days in (8, 2):
        await club.restart(after=days * DAY)
        await club.env.advance_time(125)
    assert ((await club.game())["status"], len(last_calls(club))) == ("finished", 1)


async def test_one_accounts_slow_game_gets_the_day_and_no_ping(club):
    await club.command(club.kari, "start", computer="regular", turn_time=0)
    await club.restart(after=8 * DAY)
    await club.env.advance_time(DAY - 10)
    assert (await as_it_stands(club), club.pings) == (("playing", 0), [])
    await club.env.advance_time(20)
    assert (await club.game())["closure"] == "idle"


@EVERY_TROUBLE
async def test_a_party_waits_until_it_is_back_within_reach(club, trouble):
    await club.enter_thread()
    await club.command(club.kari, "party", minutes=5)
    await club.bowl_card(club.kari, await club.enter(club.kari), moves=1)
    async with trouble(club):
        await club.env.advance_time(900)
    await club.env.advance_time(115)
    assert await as_it_stands(club) == ("playing", 0)
    await club.env.advance_time(80)  # A lock that ends in silence is found at the next look.
    assert (await club.game())["status"] == "finished"


async def test_a_table_that_is_locked_with_no_move_for_thirty_days_closes_unrecorded(club):
    await ranked(club, 60)
    async with locked(club):
        await club.restart(after=30 * DAY - HOUR)
        await club.env.advance_time(600)
        assert await as_it_stands(club) == ("playing", 0)
        await club.env.advance_time(2 * HOUR)
    assert ((await club.game())["closure"], await club.results()) == ("unreachable", {})


async def test_a_start_through_a_persons_own_install_closes_the_table_of_a_bot_that_was_removed(club):
    await club.begin(turn_time=0)
    await club.frames(2)
    async with removed(club):
        await club.command(club.ingrid, "start")
    old, new = await club.games()
    assert (old["closure"], [seat["result"] for seat in old["players"]], new["home"]) == (
        "unreachable",
        [None] * 2,
        "visited",
    )


async def test_nothing_is_purged_while_the_list_of_servers_may_be_out_of_date(club):
    await club.play(game="drop_dead")
    async with removed(club):
        await club.env.advance_time(29 * DAY)
        await club.dispatch("shard_disconnect", 0)
        await club.env.advance_time(2 * DAY)
    assert len(await club.games()) == 1


@pytest.fixture
def machine(club, monkeypatch):
    """Its `error` is how far its clock is from Discord's."""

    async def date(client):
        return club.env.now().timestamp() + machine.slept

    machine = SimpleNamespace(error=0, slept=0)
    wrong = SimpleNamespace(utcnow=lambda: discord.utils.utcnow() + timedelta(seconds=machine.error))
    monkeypatch.setattr(time, "date_of_an_answer", date)
    monkeypatch.setattr(time, "discord", SimpleNamespace(utils=wrong))
    return machine


@pytest.mark.parametrize("is_from_the_start", [True, False])
@pytest.mark.parametrize("error", [400 * DAY, 2 * HOUR, -400 * DAY])
async def test_a_wrong_clock_runs_nothing_out_settles_nothing_and_purges_nothing(
    club, machine, error, is_from_the_start
):
    await club.kari.user.slash("bowl start", computer="regular")
    await club.bowl_card(club.ingrid, (await club.command(club.ingrid, "daily")).response, moves=1)
    await club.command(club.ola, "party", minutes=60)
    await club.bowl_card(club.ola, await club.enter(club.ola), moves=1)
    await club.begin(turn_time=600)
    await club.move()
    before = [(game["status"], game["moves"]) for game in await club.games()]
    machine.error = error * is_from_the_start
    await club.restart()
    machine.error = error
    await club.env.advance_time(500)
    await club.command(club.ingrid, "daily")
    assert [(game["status"], game["moves"]) for game in await club.games()] == before
    machine.error = 0
    await club.frames(1)
    assert (await club.game())["deadline"] == pytest.approx(club.env.now().timestamp() + 600, abs=2)


async def test_a_machine_that_has_slept_through_a_deadline_counts_that_as_an_outage(club, machine):
    await club.restart()
    await club.begin(turn_time=DAY)
    machine.slept = machine.error = 2 * DAY  # The monotonic clock stands still in sleep.
    await club.dispatch("shard_resumed", 0)
    await club.env.advance_time(5 * HOUR)
    assert await as_it_stands(club) == ("playing", 0)
    await club.env.advance_time(2 * HOUR)
    assert club.up is club.ola


async def test_a_machine_that_has_slept_through_midnight_settles_the_day_as_it_wakes(club, machine):
    await club.restart()
    for who in (club.kari, club.ola):
        await club.daily_at_once(who, seed=1)
    machine.slept = machine.error = DAY + HOUR
    await club.dispatch("shard_resumed", 0)
    await club.env.advance_time(1)
    assert len(club.last_words) == 1


async def test_a_table_that_closes_in_an_archived_thread_has_a_board_that_says_so(club):
    await club.enter_thread()
    await club.begin(turn_time=0)
    club.env.inject_error("PATCH", f"/channels/*/{club.board.id}", status=400, code=50083, times=None)
    await club.env.advance_time(7 * DAY + 1)
    board, last_word = club.messages
    assert ("stood idle" in board.content, board.jump_url in last_word.content) == (True, True)


async def test_a_restart_leaves_an_archived_thread_alone(club):
    await club.enter_thread()
    await club.begin(turn_time=0)
    await club.env.advance_time(2 * DAY)
    before = [each.id for each in club.messages]
    club.env.inject_error("PATCH", "/channels/*", status=400, code=50083, times=None)
    await club.restart()
    await club.env.advance_time(60)
    assert [each.id for each in club.messages] == before


async def test_a_thread_that_the_bot_makes_is_archived_only_after_a_week(club):
    await club.begin()
    busy = (await club.command(club.ingrid, "start")).response
    await club.ingrid.click(busy, custom_id=lit(busy)["thread"])
    assert club.env.backend.get_channel(club.channel.threads[-1].id).thread_metadata.auto_archive_duration == 10080


def from_when(club, result):
    """In minutes from now, by a private answer's last time."""
    return round((int(re.findall(r"<t:(\d+)", whispered(result))[-1]) - club.env.now().timestamp()) / 60)


@ON_BOTH_DATABASES
@EVERY_TROUBLE
async def test_a_start_leaves_a_game_ten_minutes_after_it_is_back_and_says_so(club, trouble):
    await ranked(club, 180)
    await club.command(club.ola, "away")
    async with trouble(club):
        await club.env.advance_time(900)
        if trouble is locked:
            await club.command(club.moderator, "start")
    before = await club.games()
    assert from_when(club, await club.command(club.ingrid, "start")) == 10
    await club.env.advance_time(590)
    assert (await club.command(club.ingrid, "start")).ephemeral
    assert [(game["status"], game["moves"]) for game in await club.games()] == [("playing", before[0]["moves"])]
    await club.env.advance_time(15)
    assert not (await club.command(club.ingrid, "start")).ephemeral


@pytest.mark.parametrize("has_begun", [False, True], ids=["another's lobby", "their own game"])
async def test_a_lobby_and_a_persons_own_game_give_way_at_once(club, has_begun):
    await (club.begin(club.ingrid) if has_begun else club.lobby())
    await club.frames(has_begun)
    await club.restart(after=900)
    assert not (await club.command(club.ingrid, "start")).ephemeral


@pytest.mark.parametrize(("turn_time", "minutes"), [(0, 10), (DAY, 360)])
@pytest.mark.parametrize(("language", "said"), [("en", "Try again then"), ("no", "Prøv igjen da")])
async def test_a_slow_table_is_not_finished_before_its_turn_has_had_what_it_is_owed(
    club, turn_time, minutes, language, said
):
    await club.command(club.manager, "settings", language=language)
    await ranked(club, turn_time)
    await club.env.advance_time(DAY + 10)
    offer = (await club.command(club.up, "start")).response
    asker, before = club.up, await as_it_stands(club)
    await club.restart(after=2 * DAY)
    await club.env.advance_time(5)
    for refused in (await asker.click(offer, custom_id=lit(offer)["finish"]), await club.command(asker, "start")):
        assert (said in whispered(refused), from_when(club, refused)) == (True, minutes)
        assert "finish" not in lit(refused.response)
    assert await as_it_stands(club) == before
    await club.env.advance_time(minutes * 60)
    await asker.click(offer, custom_id=lit(offer)["finish"])
    assert (await club.games())[0]["status"] == "finished"


async def test_the_bot_is_not_let_play_for_someone_until_two_minutes_after_an_outage(club):
    await ranked(club, 0)
    await club.env.advance_time(400)
    offer = (await club.press("roll", club.ola)).response
    await club.restart(after=HOUR)
    for refused in (await club.ola.click(offer, label="Let the bot play"), await club.press("roll", club.ola)):
        assert (from_when(club, refused), labels(refused.response)) == (2, [])
    assert await as_it_stands(club) == ("playing", 0)
    await club.env.advance_time(121)
    await club.ola.click(offer, label="Let the bot play")
    assert club.up is club.ola


async def test_a_party_is_not_ended_over_someone_until_two_minutes_after_an_outage(club):
    await club.command(club.kari, "party", minutes=60)
    await club.bowl_card(club.ola, await club.enter(club.ola), moves=1)
    await club.restart(after=900)
    question = (await club.kari.click(club.with_button("end")[-1], label="End")).response
    assert from_when(club, await club.kari.click(question, label="End now")) == 2
    assert await as_it_stands(club) == ("playing", 0)
    await club.env.advance_time(121)
    await club.kari.click(question, label="End now")
    assert (await club.game())["status"] == "finished"


async def test_a_party_whose_thread_is_deleted_ranks_those_who_had_finished_and_makes_up_nothing(club):
    await club.enter_thread()
    await club.command(club.kari, "party", minutes=5)
    for who, moves in ((club.kari, None), (club.ola, None), (club.ingrid, 3)):
        await club.bowl_card(who, await club.enter(who), moves)
    club.env.inject_error("*", "/channels/*", status=404, code=10003, times=None)
    await club.env.advance_time(400)
    results = [game["players"][0]["result"] for game in await club.games()]
    assert [result and result["ranked"] for result in results] == [True, True, None]


@ON_BOTH_DATABASES
async def test_a_days_turn_gets_six_hours_once_and_then_half_an_hour(club):
    await club.begin(turn_time=DAY)
    for minutes in (360, 30):
        await club.restart(after=2 * DAY)
        await club.env.advance_time(20)
        assert (await club.game())["deadline"] - club.env.now().timestamp() == pytest.approx(minutes * 60, abs=30)
        await club.export_and_import()
    await club.env.advance_time(HOUR)
    assert club.up is club.ola


def refuse_every_board(club):
    for method in ("POST", "PATCH"):
        club.env.inject_error(method, "/channels/*", status=403, code=50001, times=None)


@pytest.mark.parametrize("stop", ["restart", "export_and_import"])
async def test_a_board_that_never_arrived_has_still_not_arrived_after_a_restart(club, stop):
    await club.begin(club.kari, club.ola, club.ingrid, turn_time=DAY)
    await club.frames(3)
    await club.env.advance_time(HOUR)
    refuse_every_board(club)
    await club.env.advance_time(DAY)
    before = await as_it_stands(club)
    await getattr(club, stop)()
    await club.env.advance_time(3 * DAY)
    assert (await as_it_stands(club), before[1] > 0, (await club.game())["deadline"]) == (before, True, None)


async def hide(club, is_hidden):
    with club.env._bot_scope():
        channel = club.env.bot.get_channel(club.channel.id)
        me = channel.guild.me
        for role in (*me.roles, channel.guild.default_role):
            role._permissions &= ~discord.Permissions(administrator=True).value
        before = copy.copy(channel)
        denied = {"id": me.id, "type": 1, "allow": 0, "deny": discord.Permissions(view_channel=is_hidden).value}
        channel._fill_overwrites({"permission_overwrites": [denied]})
        channel.guild.owner_id = 0
    await club.dispatch("guild_channel_update", before, channel)


@ON_BOTH_DATABASES
@pytest.mark.parametrize("is_back", [False, True])
async def test_an_idle_table_that_the_bot_may_not_view_closes_unrecorded(club, is_back):
    await club.begin(turn_time=0)
    await club.frames(2)
    await hide(club, True)
    await club.env.advance_time(7 * DAY - 30)
    if is_back:
        await hide(club, False)
    await club.env.advance_time(100)
    assert (await club.game())["status"] == ("playing" if is_back else "closed")
    await club.env.advance_time(100)
    assert len(await club.results()) == 2 * is_back


async def test_a_server_that_arrives_in_an_outage_has_its_time_from_when_that_ends(club):
    await ranked(club, 60)
    guild = club.env.bot.get_guild(club.guild.id)
    guild.unavailable = True
    await club.dispatch("shard_ready", 0)
    await club.env.advance_time(900)
    guild.unavailable = False
    await club.dispatch("guild_available", guild)
    await club.env.advance_time(115)
    assert await as_it_stands(club) == ("playing", 0)


@pytest.mark.parametrize("days", [0, 10])
async def test_a_ping_that_turns_untrue_while_the_bot_is_out_of_the_server_goes_when_it_is_back(club, days):
    await club.begin(turn_time=0)
    await club.env.advance_time(100)
    assert len(club.told(club.kari)) == 1
    async with removed(club):
        await club.env.advance_time(1000)
        await club.kari.user.slash("bowl help")
        with club.env._bot_scope():
            await removing.forget(club.env.bot.parts.hall, club.kari.id)
        await club.env.advance_time(1 + days * DAY)
    await club.env.advance_time(5)
    assert club.told(club.kari) == []


async def test_a_table_in_a_thread_that_went_with_its_forum_is_closed_when_it_is_next_listed(club):
    main = club.channel
    await ranked(club, 0)
    gone, club.channel = club.channel, main
    club.env.bot.get_guild(club.guild.id)._threads.clear()  # As for one that is archived.
    assert "Your turn" in text_of((await club.command(club.kari, "board")).response)
    club.env.inject_error("*", f"/channels/{gone.id}*", status=404, code=10003, times=None)
    assert "no game" in whispered(await club.command(club.kari, "board"))
    assert (await club.game())["closure"] == "unreachable"


async def test_a_board_that_was_posted_as_the_bot_was_killed_is_believed_whatever_the_machines_clock(club, machine):
    machine.error = -400 * DAY
    await club.restart()
    assert club.env.bot.parts.boards._started_at == pytest.approx(club.env.now().timestamp(), abs=60)
