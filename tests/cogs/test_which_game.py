"""`board`, `leave`, `away`, `kick` and `stop`, with a table, a party and games of one's own."""

import pytest

from tests.club import ON_BOTH_DATABASES, labels, lit, text_of, whispered


async def everything(club, who):
    await club.begin(club.kari, club.ola, club.ingrid)
    await club.frames(3)
    await club.command(club.kari, "party")
    await club.bowl_card(who, await club.enter(who), moves=1)
    await club.command(who, "start", computer="regular")
    await club.command(who, "daily")


async def statuses(club):
    return {game["mode"]: game["status"] for game in await club.games()}


@pytest.mark.parametrize("what", ["party", "daily"])
@pytest.mark.parametrize("command", ["board", "leave", "away", "kick", "stop"])
async def test_none_says_that_there_is_no_game_while_one_is_open(club, what, command):
    options = {"player": club.ola} if command == "kick" else {}
    assert "no game" in whispered(await club.command(club.kari, command, **options))
    await club.command(club.kari, what)
    assert "no game" not in text_of((await club.command(club.kari, command, **options)).response)


async def test_board_brings_them_all(club):
    await everything(club, club.ola)
    await club.chat(1)
    brought = await club.command(club.ola, "board")
    assert [next(iter(lit(message)), None) for message in club.messages] == [None, "enter", "roll"]
    assert sum(message.ephemeral for message in brought.followups) == 3


async def test_leave_asks_which_and_each_answer_names_its_game(club):
    await everything(club, club.ola)
    choices = ["The Terningbowling table", "The party", "Your private game"]
    for left, told in (("The party", "the party. 🤖 The bot finished"), (choices[0], "table. It counts as a loss")):
        asked = await club.leave(club.ola)
        assert labels(asked.response) == [*choices, "Cancel"]
        assert "a ranked table is a loss" in whispered(asked)
        await club.ola.click(asked.response, label=left)
        assert told in text_of(club.latest(asked.response))
        choices.remove(left)
    assert await statuses(club) == {"table": "playing", "party": "finished", "private": "playing", "daily": "playing"}


async def test_stop_offers_only_what_the_asker_may_stop_and_away_means_the_table(club):
    await everything(club, club.ola)
    assert labels((await club.command(club.ola, "stop")).response) == ["Your private game", "Cancel"]
    assert "Only a moderator" in whispered(await club.command(club.kari, "stop"))
    assert "at the Terningbowling table" in whispered(await club.command(club.ola, "away"))
    asked = (await club.command(club.moderator, "stop")).response
    assert labels(asked) == ["The Terningbowling table", "The party", "Cancel"]
    await club.moderator.click(asked, label="The party")
    assert await statuses(club) == {"table": "playing", "party": "closed", "private": "playing", "daily": "playing"}


@ON_BOTH_DATABASES
async def test_a_moderators_stop_ends_a_party_unrecorded(club):
    await club.command(club.kari, "party")
    for who in (club.kari, club.ola):
        await club.bowl_card(who, await club.enter(who))
    assert "can press **End**" in whispered(await club.command(club.kari, "stop"))
    assert "You have stopped the party" in whispered(await club.command(club.moderator, "stop"))
    await club.export_and_import()
    assert [message.content for message in club.messages] == ["The party was stopped, and counts for nobody."]
    assert "has no results in" in await club.shown(club.kari, "stats")


@ON_BOTH_DATABASES
@pytest.mark.parametrize("moves", [1, None], ids=["under way", "finished"])
async def test_a_moderators_kick_takes_someone_off_the_table_and_the_party_for_good(club, moves):
    await club.begin(club.kari, club.ola, club.ingrid)
    await club.command(club.kari, "party")
    for who in (club.kari, club.ola, club.ingrid):
        await club.bowl_card(who, await club.enter(who), moves if who is club.ola else None)
    assert "Only a moderator" in whispered(await club.command(club.kari, "kick", player=club.ola))
    kicked = await club.command(club.moderator, "kick", player=club.ola)
    assert whispered(kicked) == "Ola is removed from the Terningbowling table and the party."
    await club.export_and_import()
    assert "has removed you" in text_of(await club.enter(club.ola))
    await club.kari.click(club.with_button("end")[0], label="End")
    assert "Ola" not in text_of(club.with_button("party")[0])
    assert "has no results in" in await club.shown(club.ola, "stats")
