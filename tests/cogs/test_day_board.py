"""SimCord's clock starts on Thursday 1 January, at midnight."""

import re

import discord
import pytest

from bot.model.table import DAY
from tests.club import ON_BOTH_DATABASES, labels, text_of, whispered


async def a_day_that_kari_wins(club):
    await club.daily(club.kari)
    await club.daily(club.ola, rerolls=2)
    return [game["players"][0]["total"] for game in await club.games()][-2:]


@ON_BOTH_DATABASES
async def test_the_first_finish_posts_it_later_ones_edit_it_and_the_next_one_crowns_its_winner_once(club):
    here, elsewhere = club.channel, club.guild.create_text_channel("elsewhere")
    club.channel = elsewhere
    await club.daily_card(club.kari)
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
    assert text_of(club.messages[1]).startswith(f"👑 Thursday: Kari wins with {best}. Ola {worse}\n")
    crown = club.messages[2]
    assert crown.content == f"👑 Thursday: {club.kari.mention} wins with {best}."
    assert " · 🔥 2" in text_of(club.messages[1])
    await club.chat(8)
    await club.daily(club.manager)
    assert club.messages[-1].content.startswith("👑 Thursday: Kari wins")
    assert len(club.with_button("daily")) == 2
    assert club.told(club.kari) == [crown]
    assert [people for _, people in club.pings] == [{club.kari.id}]


async def test_a_board_that_was_up_before_the_last_day_was_settled_stays_and_the_crown_follows(club):
    await club.env.advance_time(DAY - 60)
    await a_day_that_kari_wins(club)
    await club.command(club.ingrid, "daily")
    await club.env.advance_time(120)
    await club.daily(club.ola)
    early = club.messages[-1]
    assert club.pings == []
    await club.env.advance_time(3600)
    assert club.latest(early).content.startswith("👑 Thursday: Kari wins")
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
    assert re.search(r"\*\*13\.\*\* Ola .* 👈", text_of(club.messages[0]))
    assert "Share" not in labels(club.latest(done))
    assert "… and 2 more" in text_of(club.messages[0])
    await club.export_and_import()
    assert "Share" not in labels((await club.command(club.ola, "daily")).response)
    await club.env.advance_time(DAY)
    await club.daily(club.ola)
    ((text, people),) = club.pings
    assert len(people) == 10
    assert "and 2 more share the win" in text


async def test_an_earlier_days_card_shares_one_dated_line(club):
    await club.daily(club.kari)
    club.channel = club.guild.create_text_channel("elsewhere")
    done = await club.daily_card(club.kari)
    await club.env.advance_time(DAY)
    shared = await club.kari.click(done, label="Share")
    assert text_of(shared.followups[0]).endswith("in the daily game of Thursday 1 January.")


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
        assert ("🗓️ Most days won last month: Kari (1)" in club.messages[-1].content) == is_first
        await club.env.advance_time(DAY)


@ON_BOTH_DATABASES
async def test_each_winner_is_crowned_where_they_finished_even_after_a_restart_and_a_refusal(club):
    lanes = [club.channel, *(club.guild.create_text_channel(name) for name in ("second", "third"))]
    await club.daily(club.kari)
    await club.daily_card(club.ola)
    club.channel = lanes[1]
    await club.daily(club.ola)
    await club.env.advance_time(DAY + 1)
    await club.restart()
    club.env.inject_error("POST", f"/channels/{lanes[0].id}/messages", status=503)
    club.channel = lanes[2]
    await club.daily(club.ingrid)
    await club.env.advance_time(20)
    for lane, who, other in ((lanes[0], club.kari, club.ola), (lanes[1], club.ola, club.kari)):
        club.channel = lane
        (crown,) = club.told(who)
        assert f"{who.mention} and 1 more share the win" in crown.content
        assert f"<#{lanes[2].id}>" in crown.content
        assert club.told(other) == []


@pytest.mark.parametrize("why", ["long ago", "reset", "deleted"])
async def test_no_crown_comes_for_a_day_that_is_long_past_or_a_winner_who_is_gone(club, why):
    await a_day_that_kari_wins(club)
    await club.env.advance_time((4 if why == "long ago" else 1) * DAY + 10)
    if why == "reset":
        await club.reset(player=club.kari)
    if why == "deleted":
        await club.delete_data(club.kari)
    await club.env.advance_time(1)
    assert bool(await club.database.reader.fetch("SELECT * FROM outbox")) == (why == "reset")
    await club.daily(club.ingrid)
    assert ("Kari wins" in club.messages[-1].content, club.pings) == (why == "long ago", [])
    await club.env.advance_time(3 * DAY)
    assert await club.database.reader.fetch("SELECT * FROM outbox") == []


@pytest.mark.parametrize("hidden", ["channel", "thread"])
async def test_it_comes_to_a_finisher_who_cannot_see_it_once_in_five_minutes(club, hidden):
    def only_for(*people):
        overwrites = {who: discord.PermissionOverwrite(view_channel=True) for who in people}
        overwrites[club.guild.default_role] = discord.PermissionOverwrite(view_channel=False)
        return club.guild.create_text_channel("hidden", overwrites=overwrites)

    if hidden == "thread":
        await club.enter_thread(type=discord.ChannelType.private_thread.value)
    else:
        club.channel = only_for(club.kari)
    await club.daily(club.kari)
    for who, comes_at_once in ((club.ola, True), (club.ingrid, False)):
        club.channel = only_for(who)
        await club.daily(who)
        assert bool(club.messages) == comes_at_once
    await club.env.advance_time(301)
    assert all(name in text_of(club.messages[0]) for name in ("Kari", "Ola", "Ingrid"))


async def test_sharing_takes_permission_to_write(club):
    await club.daily(club.kari)
    club.channel = club.guild.create_text_channel("elsewhere")
    done = await club.daily_card(club.kari)
    await club.mute(club.kari)
    assert "permission to write" in whispered(await club.kari.click(done, label="Share"))
    assert (await club.game())["shared_at"] is None


async def test_the_bots_own_messages_bury_it(club):
    await club.daily(club.kari)
    await club.begin()
    for _ in range(7):
        await club.command(club.kari, "board")
    await club.daily(club.ola)
    assert club.with_button("daily") == [club.messages[-1]]


@ON_BOTH_DATABASES
async def test_a_board_that_is_owed_outlives_a_restart_and_goes_where_the_card_was_finished(club):
    await club.command(club.kari, "daily")
    club.channel = club.guild.create_text_channel("elsewhere")
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    club.env.inject_error("POST", "/webhooks/*", status=401, code=50027)
    club.env.bot.parts.keeper.stop()
    await club.daily(club.kari)
    await club.restart()
    await club.env.advance_time(16)
    await club.restart()
    await club.env.advance_time(16)
    assert "Kari" in text_of(club.messages[0])


async def test_a_board_that_has_been_owed_for_three_days_is_given_up(club):
    club.env.bot.parts.keeper.stop()
    await club.daily(club.kari)
    await club.restart(after=5 * DAY)
    await club.env.advance_time(60)
    assert (club.messages, await club.database.reader.fetch("SELECT * FROM outbox")) == ([], [])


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
    assert "Dagens spill · fredag 2. januar" in text_of(club.messages[-2])


async def test_a_later_one_keeps_the_language_of_the_day_before_unless_the_server_has_chosen(club):
    await club.command(club.manager, "settings", language="no")
    for language, title in (("auto", "Dagens spill"), ("en", "Dagens spill"), ("en", "Daily game")):
        await club.daily(club.kari)
        assert club.messages[-1].embeds[0].title.startswith(title)
        await club.command(club.manager, "settings", language=language)
        await club.env.advance_time(DAY)


@ON_BOTH_DATABASES
@pytest.mark.parametrize("restarts", [False, True])
async def test_it_names_its_winner_at_midnight_though_nobody_plays_the_next(club, restarts):
    best, _ = await a_day_that_kari_wins(club)
    if restarts:
        await club.restart(after=3600)
    await club.env.advance_time(DAY - 3600 * restarts + 10)
    assert ([message.content for message in club.messages], club.pings) == (
        [f"👑 Thursday: Kari wins with {best}."],
        [],
    )


async def test_a_winner_whose_finish_posts_the_next_board_gets_no_ping(club):
    await a_day_that_kari_wins(club)
    await club.env.advance_time(DAY + 10)
    await club.daily(club.kari)
    await club.env.advance_time(10)
    assert (club.messages[-1].content.startswith("👑 Thursday: Kari wins"), club.pings) == (True, [])


async def test_share_is_not_offered_where_the_board_already_shows_the_card(club):
    for who in (club.kari, club.ola):
        assert "Share" not in labels(await club.daily(who))
    club.channel = club.guild.create_text_channel("elsewhere")
    assert "Share" in labels(await club.daily_card(club.kari))


async def test_equal_names_keep_their_numbers_when_they_change_places(club):
    first, second = club.member("Per"), club.member("Per")
    await club.daily(first, rerolls=2)
    await club.daily(second)
    assert re.findall(r"Per \\\((\d)", text_of(club.messages[0])) == ["2", "1"]
