"""With the first seed, and by taking each first throw, Kari bowls 58 at a table or on a card, and Ola 48 beside her."""

import pytest

from bot.model.results import Result
from bot.model.table import DAY, Options, Seat, Status, Table
from bot.store import rows
from tests.club import ON_BOTH_DATABASES, text_of


async def earlier(club, who, *totals, ranked=True):
    for total in totals:
        game_id = club.env.bot.parts.hall.new_id()
        table = Table(game_id, club.guild.id, 1, bytes(32), Options(), (Seat(who.id, "Then"),), 0, 0, Status.FINISHED)
        result = Result(0, who.id, ranked, total, False, 0, 0, None, {})
        await club.database.write(rows.insert_recorded([(table, [result])]))


def cheers(message):
    return [line for line in text_of(message).splitlines() if "🏅" in line]


@ON_BOTH_DATABASES
@pytest.mark.parametrize(
    ("karis", "olas", "ingrids", "said"),
    [
        ([1, 2], [], [], None),
        ([1, 2, 58], [], [], None),
        ([1, 2, 57], [], [58], "Best game yet for Kari!"),
        ([1, 2, 57], [], [57], "The best game ever bowled here, by Kari!"),
        ([1, 2, 3], [1, 2, 3], [99], "Best game yet for Kari and Ola!"),
        ([1, 2, 3], [1, 2, 3], [], "The best game ever bowled here, by Kari! Best yet for Ola, too."),
        ([], [1, 2, 3], [], "Best game yet for Ola!"),
    ],
)
async def test_the_last_board_cheers_in_one_line_after_three_earlier_games(club, karis, olas, ingrids, said):
    for who, totals in ((club.kari, karis), (club.ola, olas), (club.ingrid, ingrids)):
        await earlier(club, who, *totals)
    await earlier(club, club.kari, 3, 200, ranked=False)
    await club.play()
    assert cheers(club.board) == ([f"🏅 {said}"] if said else [])


async def test_a_daily_card_is_cheered_and_stays_so_when_it_has_been_beaten(club):
    await earlier(club, club.kari, 1, 2, 3)
    said = cheers(await club.daily(club.kari, rerolls=2))
    await club.env.advance_time(60)
    await club.daily(club.ola)
    await club.restart()
    assert cheers(await club.daily_card(club.kari)) == said == ["🏅 The best game ever bowled here, by Kari!"]


@pytest.mark.parametrize("has_rival", [False, True])
async def test_a_partys_card_is_cheered_if_it_is_going_to_count(club, has_rival):
    await earlier(club, club.kari, 1, 2, 3)
    await earlier(club, club.ola, 1, 2, 3)
    await club.command(club.kari, "party")
    await club.bowl_card(club.ola, await club.enter(club.ola), moves=int(has_rival))
    assert bool(cheers(await club.bowl_card(club.kari, await club.enter(club.kari)))) == has_rival
    await club.env.advance_time(DAY)
    assert cheers((await club.ola.click(club.with_button("result")[0], label="My result")).response) == []


async def test_practice_is_not_cheered(club):
    await earlier(club, club.kari, 1, 2, 3)
    await club.play(club.kari)
    assert cheers(club.board) == []


@pytest.mark.parametrize("order", [1, -1])
async def test_only_the_best_so_far_at_a_party_is_the_best_ever(club, order):
    for who in (club.kari, club.ola):
        await earlier(club, who, 1, 2, 3)
    await club.command(club.kari, "party", minutes=10)
    cards = [(who, await club.enter(who)) for who in (club.kari, club.ola)][::order]
    for who, card in cards:
        await club.bowl_card(who, card, moves=1)
    _, second = [text_of(await club.bowl_card(who, card)) for who, card in cards]
    assert ("ever bowled" in second, "🏅" in second) == ("Number **1**" in second, True)
