"""SimCord's clock starts on Thursday 1 January, at midnight."""

import discord

from bot.rules.table import DAY
from tests.club import ON_BOTH_DATABASES, labels, text_of, whispered


async def a_day_that_kari_wins(club):
    await club.daily(club.kari)
    await club.daily(club.ola, rerolls=2)
    return [game["players"][0]["total"] for game in await club.games()][-2:]


@ON_BOTH_DATABASES
async def test_the_first_finish_posts_it_later_ones_edit_it_and_the_next_one_crowns_its_winner_once(club):
    here, elsewhere = club.channel, club.guild.create_text_channel("elsewhere")
    club.channel = elsewhere
    await club.command(club.kari, "daily")
    assert club.messages == []
    club.channel = here
    await club.daily(club.kari)
    await club.export_and_import()
    club.channel = elsewhere
    await club.daily(club.ola, rerolls=2)
    assert club.messages == []
    club.channel = here
    best, worse = (game["players"][0]["total"] for game in await club.games())
    (board,) = club.messages
    assert f"Daily game · Thursday 1 January\n**1.** Kari · **{best}**\n**2.** Ola · **{worse}**\nEnds at" in text_of(
        board
    )
    await club.env.advance_time(2 * DAY)
    await club.daily(club.ola)
    await club.restart()
    await club.daily(club.ingrid)
    assert "Ends at" not in text_of(club.messages[0])
    assert text_of(club.messages[1]).startswith(f"👑 Thursday: {club.kari.mention} wins with {best}. Ola {worse}\n")
    assert " · 🔥 2" in text_of(club.messages[1])
    await club.chat(8)
    await club.daily(club.manager)
    assert club.messages[-1].content.startswith("👑 Thursday: Kari wins")
    assert len(club.with_button("daily")) == 2
    assert [people for _, people in club.pings] == [{club.kari.id}]


async def test_a_board_that_was_up_before_the_last_day_was_settled_is_posted_anew_with_the_ping(club):
    await club.env.advance_time(DAY - 60)
    await a_day_that_kari_wins(club)
    await club.command(club.ingrid, "daily")
    await club.env.advance_time(120)
    await club.daily(club.ola)
    early = club.messages[-1]
    assert club.pings == []
    await club.env.advance_time(3600)
    assert early.id not in [message.id for message in club.messages]
    assert [people for _, people in club.pings] == [{club.kari.id}]


async def test_share_moves_it_once_for_each_card_with_the_sharers_line_and_a_tie_mentions_ten(club):
    crowd = [club.member(f"Twin{number}") for number in range(12)]
    for who in crowd:
        await club.daily(who)
    first, club.channel = club.channel, club.guild.create_text_channel("elsewhere")
    done = await club.daily(club.ola, rerolls=2)
    await club.ola.click(done, label="Share")
    assert not [message for message in first.history() if not message.flags.ephemeral]
    assert "**1.** Twin9" in text_of(club.messages[0])
    assert "**13.** Ola" in text_of(club.messages[0])
    assert "… and 2 more" in text_of(club.messages[0])
    await club.export_and_import()
    assert "already shared" in whispered(await club.ola.click(done, label="Share"))
    assert "Share" not in labels((await club.command(club.ola, "daily")).response)
    await club.env.advance_time(DAY)
    await club.daily(club.ola)
    ((text, people),) = club.pings
    assert len(people) == 10
    assert "and 2 more share the win" in text


async def test_an_earlier_days_card_shares_one_dated_line(club):
    done = await club.daily(club.kari)
    await club.env.advance_time(DAY)
    shared = await club.kari.click(done, label="Share")
    assert text_of(shared.response).endswith("in the daily game of Thursday 1 January.")


@ON_BOTH_DATABASES
async def test_a_months_first_board_names_who_won_most_days_and_the_leaderboard_opens_on_them(club):
    await a_day_that_kari_wins(club)
    assert "**Wins**" in await club.shown(club.ola, "leaderboard")
    await club.env.advance_time(DAY)
    assert "**Daily games won**" in await club.shown(club.ola, "leaderboard")
    await club.play()
    assert "**Wins**" in await club.shown(club.ola, "leaderboard")
    await club.env.advance_time(32 * DAY)
    for is_first in (True, False):
        await club.daily(club.ola)
        assert club.messages[-1].content.startswith("👑 Thursday 1 January: ")
        assert ("🏅 Most days won last month: Kari (1)" in club.messages[-1].content) == is_first
        await club.env.advance_time(DAY)


async def test_in_a_private_thread_it_mentions_nobody_and_the_ping_waits_until_it_moves_out(club):
    await a_day_that_kari_wins(club)
    await club.env.advance_time(DAY)
    lane = club.channel
    await club.enter_thread(type=discord.ChannelType.private_thread.value)
    await club.daily(club.kari)
    assert club.messages[-1].content.startswith("👑 Thursday: Kari wins")
    assert club.pings == []
    club.channel = lane
    await club.ola.click(await club.daily(club.ola), label="Share")
    assert [people for _, people in club.pings] == [{club.kari.id}]


async def test_where_it_cannot_be_edited_a_finish_posts_a_copy_in_its_own_channel_once_in_five_minutes(club):
    await club.daily(club.kari)
    club.env.inject_error("PATCH", f"/channels/{club.channel.id}/*", status=400, code=50083, times=None)
    club.channel = club.guild.create_text_channel("elsewhere")
    await club.daily(club.ola)
    assert club.messages == []
    await club.env.advance_time(301)
    (board,) = club.messages
    assert "Ola" in text_of(board)


async def test_it_is_in_the_servers_language_whoever_asks_first(club):
    await club.command(club.manager, "settings", language="no")
    await a_day_that_kari_wins(club)
    await club.env.advance_time(DAY)
    await club.daily(club.ola)
    assert text_of(club.messages[-1]).startswith(f"👑 Torsdag: {club.kari.mention} vant med")
    assert "Dagens spill · fredag 2. januar" in text_of(club.messages[-1])
