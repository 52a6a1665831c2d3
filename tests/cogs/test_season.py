"""A day's last word, and a month's end. SimCord's clock starts on Thursday 1 January, at midnight."""

import io

import pytest

from bot.model.table import DAY
from bot.store import rounds
from bot.store.export import files
from tests.club import ON_BOTH_DATABASES, lit, text_of
from tests.cogs.test_going_back import go_back_to, saved

BEST, MIDDLE, WORST = 3, 1, 2
"""Seeds on which the three rules score 86, 75 and 58."""


async def a_day_won_by(club, *winners):
    for who in winners:
        await club.daily_at_once(who, BEST)
    await club.daily_at_once(club.moderator, WORST)


async def pass_midnight(club):
    await club.env.advance_time(DAY + 10 - club.env.bot.parts.hall.now() % DAY)


@ON_BOTH_DATABASES
async def test_one_silent_message_at_midnight_mentions_everyone_with_their_totals_where_the_board_is(club):
    await club.daily_at_once(club.ola, MIDDLE)
    board_is_in, club.channel = club.channel, club.guild.create_text_channel("elsewhere")
    await a_day_won_by(club, club.kari)
    await club.daily_card(club.ingrid)
    await pass_midnight(club)
    assert club.messages == []
    club.channel = board_is_in
    (told,) = club.last_words
    kari, ola, mod = (who.mention for who in (club.kari, club.ola, club.moderator))
    assert text_of(told) == f"👑 Thursday: {kari} wins with 86. {ola} 75 · {mod} 58\n🗓️ January: Kari 1"
    assert (told.flags.suppress_notifications, len(told.mentions), told.embeds, club.pings) == (True, 3, [], [])
    await club.restart(after=3600)
    await club.env.advance_time(60)
    assert "roll" in lit((await club.ingrid.click(told, label="Play today's game")).response)
    assert club.last_words == [told]
    assert await club.database.reader.fetch("SELECT * FROM outbox") == []


@ON_BOTH_DATABASES
@pytest.mark.parametrize(("down_for", "count"), [(3600, 1), (3 * DAY, 1), (4 * DAY + 60, 0)])
async def test_it_outlives_a_stop_and_a_refusal_unless_the_day_ended_over_three_days_ago(club, down_for, count):
    await a_day_won_by(club, club.kari)
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=503, times=count * 6)
    await club.restart(after=down_for)
    await pass_midnight(club) if down_for < DAY else await club.env.advance_time(5)
    assert "Kari · **1**" in await club.shown(club.ola, "leaderboard", by="daily")
    await club.restart()
    await club.env.advance_time(3600)
    assert len(club.last_words) == count
    assert await club.database.reader.fetch("SELECT * FROM outbox") == []


@ON_BOTH_DATABASES
@pytest.mark.parametrize("how", ["import", "restore"])
@pytest.mark.parametrize(("comes_in_after", "count"), [(3600, 1), (DAY + 3600, 0)])
async def test_a_day_that_was_over_when_it_came_in_has_none(club, how, comes_in_after, count):
    nothing = await saved(club)
    await a_day_won_by(club, club.kari)
    if how == "import":
        lines = await saved(club)
        await go_back_to(club, nothing)
        await club.env.bot.close()
        await files.import_file(club.database, io.BufferedReader(io.BytesIO("\n".join(lines).encode())))
    else:
        await club.env.bot.close()
        await rounds.note_restore(club.database)
    await club.restart(after=comes_in_after)
    await pass_midnight(club)
    assert len(club.last_words) == count
    assert "Kari · **1**" in await club.shown(club.ola, "leaderboard", by="daily")


@pytest.mark.parametrize(("gone", "named"), [(["kari"], ["ola", "moderator"]), (["kari", "ola"], [])])
async def test_it_leaves_out_whoever_has_deleted_their_data_and_crowns_nobody_in_their_place(club, gone, named):
    await a_day_won_by(club, club.kari, club.ola)
    for name in gone:
        await club.delete_data(getattr(club, name))
    await pass_midnight(club)
    assert [user.id for told in club.last_words for user in told.mentions] == [getattr(club, each).id for each in named]


@ON_BOTH_DATABASES
async def test_no_month_is_crowned_anywhere_while_a_card_keeps_its_last_day_open(club):
    await a_day_won_by(club, club.kari, club.ola)
    await club.env.advance_time(31 * DAY - 60)
    await club.daily(club.ingrid, rerolls=2)
    late = await club.bowl_card(club.ola, await club.daily_card(club.ola), moves=1)
    await club.env.advance_time(660)
    await club.daily(club.kari)
    board = club.messages[-1]
    assert "🗓️ January: Kari 1 · Ola 1" in text_of(board)
    assert "👑" not in await club.shown(club.kari, "leaderboard", by="daily")
    await club.bowl_card(club.ola, late)
    await club.env.advance_time(1)
    for message in (club.latest(board), club.last_words[-1]):
        assert text_of(message).count("🗓️ **Ola** (2 days) wins January!") == 1
    assert "👑 Most days won last month: **Ola**" in await club.shown(club.kari, "leaderboard", by="daily")


@ON_BOTH_DATABASES
@pytest.mark.parametrize("by", ["daily", "wins"])
async def test_when_last_months_winner_deletes_their_data_nobody_new_is_crowned(club, by):
    for winner in (club.kari, club.kari, club.ola):
        if by == "daily":
            await a_day_won_by(club, winner)
        else:
            await club.begin(winner, club.ingrid)
            await club.frames(2)
            await club.leave(club.ingrid)
            await club.finish()
        await club.env.advance_time(DAY)
    await club.env.advance_time(30 * DAY)
    assert "last month: **Kari**" in await club.shown(club.ola, "leaderboard", by=by)
    await club.delete_data(club.kari)
    await club.export_and_import()
    assert "👑" not in await club.shown(club.ola, "leaderboard", by=by)
    await a_day_won_by(club, club.ingrid)
    await pass_midnight(club)
    assert not any("wins January" in message.content for message in club.messages)


async def test_twelve_who_share_first_place_are_all_counted(club):
    await club.env.advance_time(30 * DAY)
    await a_day_won_by(club, *(club.member(f"Twin{number}") for number in range(12)))
    await pass_midnight(club)
    assert text_of(club.last_words[0]).endswith("and 2 more share the win in January!")
    listed = await club.shown(club.ola, "leaderboard", by="daily")
    assert ("… and 2 more in that place" in listed, listed.endswith("finished."), "and 9 more**" in listed) == (
        True,
    ) * 3


async def test_a_race_has_the_top_three_and_those_level_with_the_third_and_five_at_most(club):
    crowd = [club.member(name) for name in ("Al", "Bo", "Cy", "Di", "Ed", "Flo")]
    for winners, race in (
        (6, "Al 1 · Bo 1 · Cy 1 · Di 1 · Ed 1"),
        (4, "Al 2 · Bo 2 · Cy 2 · Di 2"),
        (3, "Al 3 · Bo 3 · Cy 3"),
    ):
        await a_day_won_by(club, *crowd[:winners])
        await pass_midnight(club)
        assert text_of(club.last_words[-1]).endswith(f"🗓️ January: {race}")
    first_board = club.messages[0]
    await club.restart()
    await club.kari.click(first_board, label="Play today's game")  # So that it is drawn again.
    assert club.latest(first_board).edited_at > first_board.edited_at
    assert "Al 1 ·" in text_of(club.latest(first_board))
