"""SimCord's clock starts on Thursday 1 January, at midnight."""

import re

import discord
import pytest

from bot.model.table import DAY
from tests.club import ON_BOTH_DATABASES, labels, lit, text_of, whispered


async def a_day_that_kari_wins(club):
    await club.daily(club.kari)
    await club.daily(club.ola, rerolls=2)
    return [game["players"][0]["total"] for game in await club.games()][-2:]


@ON_BOTH_DATABASES
async def test_the_first_finish_posts_it_later_ones_edit_it_and_it_keeps_its_list_once_it_is_settled(club):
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
    settled, last_word, today = club.messages
    assert f"**1.** Kari · **{best}** · 👑\n**2.** Ola · **{worse}**" in text_of(settled)
    assert ("Ends at" in text_of(settled), "daily" in lit(settled)) == (False, True)
    assert club.last_words == [last_word]
    assert ("👑" in text_of(today), "🗓️ January: Kari 1" in text_of(today)) == (False, True)
    await club.chat(8)
    await club.daily(club.manager)
    assert "Boss" in text_of(club.messages[-1])
    assert len(club.with_button("daily")) == 3


async def test_a_board_that_was_up_before_the_last_day_was_settled_gains_that_day_in_its_race(club):
    await club.env.advance_time(DAY - 60)
    await a_day_that_kari_wins(club)
    await club.bowl_card(club.ingrid, await club.daily_card(club.ingrid), moves=1)
    await club.env.advance_time(120)
    await club.daily(club.ola)
    early = club.messages[-1]
    assert ("🗓️" in early.content, club.last_words) == (False, [])
    await club.env.advance_time(3600)
    assert ("🗓️ January: Kari 1" in text_of(club.latest(early)), len(club.last_words)) == (True, 1)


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
    (last_word,) = club.last_words
    assert last_word.content.count("<@") == 10
    assert "and 2 more share the win" in last_word.content


async def test_an_earlier_days_card_shares_one_dated_line(club):
    await club.daily(club.kari)
    club.channel = club.guild.create_text_channel("elsewhere")
    done = await club.daily_card(club.kari)
    await club.env.advance_time(DAY)
    shared = await club.kari.click(done, label="Share")
    assert text_of(shared.followups[0]).endswith("in the daily game of Thursday 1 January.")


@ON_BOTH_DATABASES
async def test_the_leaderboard_opens_on_days_won_where_that_is_what_people_play(club):
    await a_day_that_kari_wins(club)
    assert "**Wins**" in await club.shown(club.ola, "leaderboard")
    await club.env.advance_time(DAY)
    assert "**Daily games won**" in await club.shown(club.ola, "leaderboard")
    await club.play()
    assert "**Wins**" in await club.shown(club.ola, "leaderboard")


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
    assert text_of(club.messages[-2]).startswith(f"👑 Torsdag: {club.kari.mention} vant med")
    assert "Dagens spill · fredag 2. januar" in text_of(club.messages[-1])


async def test_it_changes_to_a_language_that_is_chosen_and_a_later_one_keeps_that_of_the_day_before(club):
    await a_day_that_kari_wins(club)
    await club.command(club.manager, "settings", language="no")
    assert club.messages[-1].embeds[0].title.startswith("Dagens spill")
    await club.command(club.manager, "settings", language="auto")
    await club.env.advance_time(DAY)
    await club.daily(club.kari)
    assert club.last_words[0].content.startswith("👑 Torsdag")
    assert club.messages[-1].embeds[0].title.startswith("Dagens spill")


async def test_it_says_that_a_win_takes_two_before_and_after_and_so_do_the_rules(club):
    assert "takes two" in whispered(await club.command(club.kari, "rules"))
    await club.daily(club.kari)
    assert "if at least two finish" in club.messages[0].content
    await club.env.advance_time(DAY)
    assert [message.content for message in club.messages] == ["📅 This day has no winner: that takes two players."]


async def test_its_key_explains_just_the_marks_that_it_shows(club):
    def key():
        return re.findall("[🏅⭐🔥]", club.with_button("daily")[-1].embeds[0].footer.text or "")

    await club.daily(club.kari)
    assert key() == []
    await club.daily_at_once(club.ola, seed=2)
    assert (key(), re.findall(r"(\w+) · \S+ · ⭐", text_of(club.messages[-1]))) == (["⭐"], ["Ola"])
    await club.env.advance_time(DAY)
    await club.daily(club.kari)
    assert key() == ["🔥"]


@ON_BOTH_DATABASES
async def test_the_medal_is_on_a_leader_whose_own_card_said_the_best_game_ever(club):
    def with_medal():
        board = club.with_button("daily")[-1]
        names = re.findall(r"(\w+) · \S+ · 🏅", text_of(board))
        assert ("🏅 best game ever" in text_of(board)) == bool(names)
        return names

    for _ in range(4):
        for who in (club.kari, club.ola, club.ingrid):
            await club.daily_at_once(who, seed=2)
        assert with_medal() == []
        await club.env.advance_time(DAY)
    for who, seed, leader in ((club.kari, 1, "Kari"), (club.ola, 1, "Kari"), (club.ingrid, 3, "Ingrid")):
        await club.env.advance_time(1)
        await club.daily_at_once(who, seed)
        assert ("The best game ever" in text_of(await club.daily_card(who))) == (who is not club.ola)
        assert with_medal() == [leader]
    await club.env.advance_time(DAY)
    await club.daily_at_once(club.kari, seed=3)
    assert with_medal() == []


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
