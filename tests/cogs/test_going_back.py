"""What is on the screen is newer than what is stored: after a restore, or a clock that was wrong."""

import io

import pytest

from bot.model.table import DAY
from bot.rounds import daily
from bot.rounds.cards import rank_again
from bot.store import rounds
from bot.store.export import files
from tests.club import ON_BOTH_DATABASES, lit, new_bot, text_of, whispered


async def saved(club):
    return [line async for line in files.export(club.database)]


async def go_back_to(club, lines):
    await club.env.bot.close()
    await club.env.advance_time(1)
    await club.database.write([(f"DELETE FROM {table}", ()) for table in ("games", "rounds", "outbox")])
    await files.import_file(club.database, io.BufferedReader(io.BytesIO("\n".join(lines).encode())))
    await club.env.restart_bot(new_bot(club.database, first_seed=200))


async def test_a_board_that_is_ahead_of_the_data_is_redrawn_and_its_press_is_no_move(club):
    await club.begin()
    lines, before, game = await saved(club), club.text, await club.game()
    await club.frames(2)
    await go_back_to(club, lines)
    await club.press("roll")
    assert (club.text, await club.game()) == (before, game)


async def test_a_copy_that_is_newer_than_the_data_makes_no_move_when_play_reaches_its_step(club):
    await club.begin()
    lines = await saved(club)
    await club.press("roll")
    await club.command(club.kari, "board")
    later = club.board
    await go_back_to(club, lines)
    await club.command(club.kari, "board")
    await club.press("roll")
    moves = (await club.game())["moves"]
    assert len(moves) == 1
    await club.kari.click(later, custom_id=lit(later)["stay"])
    assert (await club.game())["moves"] == moves
    assert [message.id for message in club.with_button("roll")] == [int((await club.game())["board_id"])]


async def test_a_press_on_a_party_that_is_gone_is_answered_in_private(club):
    lines = await saved(club)
    await club.command(club.kari, "party")
    await go_back_to(club, lines)
    before = text_of(club.messages[-1])
    assert "I cannot find this game" in whispered(await club.ola.click(club.messages[-1], label="Bowl"))
    assert list(map(text_of, club.with_button("enter"))) == [before]


@ON_BOTH_DATABASES
async def test_a_day_that_a_fast_clock_settled_goes_on_once_the_clock_is_right(club, monkeypatch):
    await club.daily(club.kari, rerolls=2)
    await club.bowl_card(club.ingrid, (await club.command(club.ingrid, "daily")).response, moves=2)
    hall = club.env.bot.parts.hall
    with monkeypatch.context() as patch:
        patch.setattr(hall, "now", lambda now=hall.now: now() + 3 * DAY)
        with club.env._bot_scope():
            await daily.settle_past(hall, await rounds.unsettled(club.database))
    assert await club.database.reader.fetch("SELECT 1 FROM rounds WHERE is_settled = 1")
    await club.daily(club.ola)
    assert "You scored" in text_of(await club.daily(club.ingrid))
    await club.env.advance_time(2 * DAY)
    assert "Ola · **1**" in await club.shown(club.kari, "leaderboard", by="daily")


@ON_BOTH_DATABASES
@pytest.mark.parametrize("is_settled", [False, True])
async def test_two_copies_of_a_day_become_one_and_the_stored_card_stays(club, is_settled):
    nothing = await saved(club)
    await club.daily(club.kari)
    await club.daily(club.ola, rerolls=2)
    theirs = await saved(club)
    await go_back_to(club, nothing)
    await club.daily(club.ola)
    (ours,) = await club.games()
    if is_settled:
        await club.env.advance_time(2 * DAY)
    await club.env.bot.close()
    outcome = await files.import_file(club.database, io.BufferedReader(io.BytesIO("\n".join(theirs).encode())))
    for day in outcome.unranked:
        await rank_again(club.database, day)
    await club.restart(after=2 * DAY)
    await club.env.advance_time(1)
    cards = {game["players"][0]["name"]: game for game in await club.games()}
    assert (len(await club.games()), cards["Ola"]["id"], cards["Kari"]["round_id"]) == (2, ours["id"], ours["round_id"])
    results = [game["players"][0]["result"] for game in cards.values()]
    totals = [game["players"][0]["total"] for game in cards.values()]
    assert [(each["ranked"], each["won"]) for each in results] == [(True, total == max(totals)) for total in totals]
