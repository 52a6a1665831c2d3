"""Screens that a newcomer could take the wrong way."""

import re

import pytest

from bot.model.table import DAY
from tests.club import ON_BOTH_DATABASES, all_buttons, labels, lit, text_of, whispered


async def test_each_card_says_which_it_is(club):
    await club.command(club.kari, "party")
    assert "🎉 Party · frame 1" in text_of(await club.enter(club.kari))
    assert "📅 Daily game · frame 1" in whispered(await club.command(club.kari, "daily"))


@pytest.mark.parametrize("between", [", ", " og ", " and ", " & ", "; "])
async def test_guests_are_told_apart_as_people_type_them(club, between):
    await club.lobby(club.kari)
    await club.add_guest(club.kari, between.join(["Emma", "Sandy", "Torgog"]))
    assert [each["name"] for each in (await club.game())["players"]] == ["Kari", "Emma", "Sandy", "Torgog"]


@ON_BOTH_DATABASES
@pytest.mark.parametrize(("one", "other"), [("Pål", "Pa\u030al"), ("Bo", "B\u200do"), ("Ida", "İda")])
async def test_a_guest_is_one_person_however_the_name_is_encoded_and_is_stored_as_typed(club, one, other):
    for typed in ([one, other], [other]):
        await club.lobby(club.kari, game="fifty")
        for name in typed:
            await club.add_guest(club.kari, name)
        await club.press("begin", club.kari)
        await club.finish()
    assert [[each["name"] for each in game["players"][1:]] for game in await club.games()] == [[one], [other]]
    (tally,) = [line for line in club.text.splitlines() if line.startswith("📊")]
    assert sum(int(part.split()[-1]) for part in tally.split("·")) == 2


@pytest.mark.parametrize("others", [1, 2])
async def test_a_kick_takes_away_the_guest_names_of_someone_who_has_left(club, others):
    await club.lobby(*(club.kari, club.ingrid)[:others], club.ola)
    await club.add_guest(club.ola, "Rude")
    await club.press("begin", club.kari)
    await club.frames(5)
    await club.leave(club.ola)
    assert "Rude" in club.text
    await club.command(club.moderator, "kick", player=club.ola)
    assert "Rude" not in club.text + str(await club.games())


@ON_BOTH_DATABASES
async def test_someone_who_leaves_a_party_can_come_back_until_they_have_thrown_and_may_still_win(club):
    await club.command(club.ola, "party")
    await club.enter(club.ola)
    await club.enter(club.kari)
    await club.leave(club.kari)
    card = await club.enter(club.kari)
    assert "roll" in lit(card)
    await club.bowl_card(club.kari, card, moves=1)
    assert "can still win" in whispered(await club.leave(club.kari))
    assert "roll" not in lit(await club.enter(club.kari))


async def test_leaving_with_only_a_daily_card_beside_other_peoples_table_tells_of_the_card(club):
    await club.begin()
    await club.command(club.ingrid, "daily")
    assert "waits" in whispered(await club.leave(club.ingrid))


async def test_a_second_try_is_told_which_game_it_was_and_when_the_next_begins(club):
    await club.daily(club.kari)
    await club.delete_data(club.kari)
    assert "today's game. The next begins at <t:" in whispered(await club.command(club.kari, "daily"))


@ON_BOTH_DATABASES
async def test_after_a_reset_of_everyone_no_deleted_person_leads_the_day(club):
    for who in (club.kari, club.ola):
        await club.daily(who)
    await club.delete_data(club.kari)
    assert "Ex-player" in text_of(club.with_button("daily")[-1])
    await club.reset()
    await club.daily(club.ingrid, rerolls=2)
    assert "Ex-player" not in text_of(club.with_button("daily")[-1])


async def test_each_list_says_what_it_counts_and_has_only_its_own_champion(club):
    await club.play()
    await club.daily(club.kari)
    await club.daily(club.ola, rerolls=2)
    await club.env.advance_time(32 * DAY)
    shown = {by: await club.shown(club.kari, "leaderboard", by=by) for by in ("wins", "daily", "average", "accuracy")}
    assert [by for by, text in shown.items() if "Most wins last month" in text] == ["wins"]
    assert [by for by, text in shown.items() if "Most days won last month" in text] == ["daily"]
    assert [by for by, text in shown.items() if "Daily games count" in text] == ["average", "accuracy"]


async def test_top_ten_is_not_offered_to_a_family_on_one_phone(club):
    await club.lobby(club.kari, game="fifty")
    await club.add_guest(club.kari, "Emma")
    await club.press("begin", club.kari)
    await club.finish()
    assert "leaderboard" not in lit(club.board)
    await club.play(game="fifty")
    assert "leaderboard" in lit(club.board)


async def test_a_lone_hosts_lobby_names_its_button(club):
    await club.lobby(club.kari)
    assert "Play alone" in labels(club.board)
    assert ("**Play alone**" in club.text, "Begin" in club.text) == (True, False)


async def test_a_private_game_says_that_it_is_one(club):
    await club.begin()
    assert "🔒 Private game · frame 1" in whispered(await club.command(club.ingrid, "start", computer="regular"))


async def test_the_choices_look_alike(club):
    await club.begin()
    await club.press("roll")
    assert {button.style.name for button in all_buttons(club.board) if not button.disabled} == {"secondary"}


async def test_whoever_has_played_only_another_game_is_pointed_to_it(club):
    await club.play(game="fifty")
    assert club.board.embeds[0].title == "Fifty"
    for command in ("stats", "leaderboard"):
        assert "More in **Fifty**" in await club.shown(club.kari, command)
    assert "There are results" not in await club.shown(club.ingrid, "stats")
    assert "with someone" in await club.shown(club.kari, "leaderboard")


async def test_commands_in_mid_card_answer_for_the_card(club):
    await club.begin()
    await club.command(club.ingrid, "party")
    card = await club.bowl_card(club.ingrid, await club.enter(club.ingrid), moves=1)
    assert "nobody waits for you at a party" in whispered(await club.command(club.ingrid, "away"))
    assert list(map(lit, (await club.command(club.ingrid, "party")).followups)) == [lit(card)]
    await club.command(club.ingrid, "start", computer="regular")
    here, club.channel = club.channel, club.guild.create_text_channel("elsewhere")
    listed = whispered(await club.command(club.ingrid, "board"))
    assert ("at a party" in listed, "private game" in listed, listed.count(f"<#{here.id}>")) == (True, True, 2)
    await club.command(club.manager, "party")
    assert "not bowling in this party" in whispered(await club.command(club.manager, "away"))


async def test_a_name_that_the_score_has_as_a_number_has_a_key(club):
    await club.begin(club.kari, club.member("龍"))
    assert "`#2` 龍" in club.text


async def test_the_rules_of_another_game_say_how_to_start_that_one_and_help_knows_of_empty_boards(club):
    assert "**Fifty** under `game`" in whispered(await club.command(club.kari, "rules", game="fifty"))
    assert "link previews" in (await club.command(club.kari, "help")).response.content


async def test_a_screen_reader_gets_the_last_boards_picture_in_words(club):
    await club.play()
    sent = [request.json for request in club.env.http_requests if "attachment://" in str(request.json)][-1]
    assert sent["embeds"][0]["image"]["description"] == sent["attachments"][0]["description"] != ""


async def test_the_rules_say_what_a_throw_scores_and_whether_the_extra_throw_is_on_here(club):
    async def is_on(asked):
        text = whispered(await asked)
        assert all(each in text for each in ("sum of both dice", "pins", "(X)", "(/)", "house rule", "/bowl settings"))
        return "is **on** here" in text

    assert not await is_on(club.command(club.kari, "rules"))
    await club.command(club.manager, "settings", extra_throw=True)
    assert await is_on(club.command(club.kari, "rules"))
    await club.lobby(extra_throw=False)
    assert not await is_on(club.press("rules", club.ola))
    assert not await is_on(club.command(club.kari, "rules"))


@pytest.mark.parametrize("game", ["fifty", "drop_dead", "sevens_out"])
@pytest.mark.parametrize("has_guest", [False, True])
async def test_a_double_tap_on_the_winning_roll_posts_nothing(club, game, has_guest):
    await club.lobby(club.kari, game=game)
    await (club.add_guest(club.kari, "Emma") if has_guest else club.press("join", club.ola))
    await club.press("begin", club.kari)
    under_a_finger = len(club.moves)
    await club.finish()
    for action in list(lit(club.board))[:under_a_finger]:
        assert (await club.press(action, club.kari)).ephemeral


async def test_a_days_clock_has_its_day_and_a_short_one_has_not(club):
    for seconds, styles in ((86400, "dtR"), (180, "tR")):
        await club.begin(turn_time=seconds)
        assert "".join(re.findall(r"<t:\d+:(\w)>", club.text)) == styles
        await club.command(club.moderator, "stop")


async def test_stats_point_to_other_games_and_leave_out_a_streak_of_none(club):
    await club.play()
    assert "Fifty" not in await club.shown(club.kari, "stats")
    await club.play(game="fifty")
    winner, loser = [await club.shown(who, "stats") for who in (club.kari, club.ola)]
    assert ("More in **Fifty**" in winner, "Wins in a row" in winner, "Wins in a row" in loser) == (True, True, False)


async def test_a_question_over_one_game_does_not_ask_which(club):
    await club.begin()
    await club.daily_card(club.kari)
    assert whispered(await club.command(club.kari, "leave")).startswith("Do you want to leave this one?")


async def test_after_a_guests_win_top_ten_says_that_nobody_has_one(club):
    await club.lobby(game="drop_dead")
    await club.add_guest(club.kari, "Emma, Noah, Liv, Per")
    await club.press("begin", club.kari)
    await club.finish()
    assert not any(each["winner"] for each in (await club.game())["players"] if each["user_id"])
    text = whispered(await club.press("leaderboard", club.ola))
    assert ("Nobody has a win here yet" in text, "/bowl start" in text) == (True, False)
