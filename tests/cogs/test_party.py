import json

from bot.rules.table import DAY
from tests.club import ON_BOTH_DATABASES, lit, text_of, whispered


def standings(club):
    return [message for message in club.messages if {"enter", "party"} & lit(message).keys()][-1]


async def enter(club, who):
    entered = await who.click(standings(club), label="Bowl")
    assert entered.ephemeral
    return entered.response


async def by_name(club):
    return {game["players"][0]["name"]: game["players"][0] for game in await club.games() if game["round_id"]}


@ON_BOTH_DATABASES
async def test_a_party_plays_across_a_restart_and_a_move_of_house_and_counts_as_a_ranked_game(club):
    await club.command(club.kari, "party", minutes=5)
    await club.lobby()  # The channel still has room for its table.
    cards = {who: await enter(club, who) for who in (club.kari, club.ola, club.ingrid, club.manager)}
    half = await club.bowl_card(club.ola, cards[club.ola], moves=5)
    assert "Party: number **1** of 4 so far" in text_of(half)
    assert "hint" not in lit(half)
    await club.restart()
    done = await club.bowl_card(club.kari, cards[club.kari])
    assert "You are number **1** of 4" in text_of(done)
    assert "no finished game" in await club.shown(club.kari, "stats")
    await club.export_and_import()
    again = await enter(club, club.ola)
    assert lit(again) == lit(half)
    await club.bowl_card(club.ingrid, cards[club.ingrid])
    assert "frame 3" in text_of(standings(club))
    await club.env.advance_time(300)
    players = await by_name(club)
    assert players.pop("Boss")["result"] is None
    best = max(players.values(), key=lambda player: player["total"])
    assert standings(club).content == f"🏆 {best['name']} wins with {best['total']}!"
    for player in players.values():
        assert len(player["frames"]) == 10
        assert player["result"] == {"counts_as": "bowling", "ranked": True, "won": player is best, "reset": False}
    assert "Parties among them: 1" in await club.shown(club.ola, "stats")
    assert f"**1.** {best['name']}" in await club.shown(club.manager, "leaderboard")
    assert "roll" not in lit(await club.bowl_card(club.ola, again, moves=1))
    await club.ola.click(standings(club), label="Another party")
    assert "enter" in lit(standings(club))
    assert len({game["seed"] for game in await club.games()}) == 5


async def test_the_host_or_a_moderator_ends_it_and_is_asked_first_if_anyone_is_bowling(club):
    await club.command(club.kari, "party")
    await club.bowl_card(club.ola, await enter(club, club.ola), moves=1)
    assert "Only whoever started" in whispered(await club.ola.click(standings(club), label="End"))
    asked = await club.moderator.click(standings(club), label="End")
    assert "1 person is still bowling" in whispered(asked)
    assert "enter" in lit(standings(club))
    await club.moderator.click(asked.response, label="End now")
    assert "Practice" in text_of(standings(club))
    assert [ranked for ranked, _ in (await club.results()).values()] == [False]
    await club.command(club.kari, "party")
    await club.kari.click(standings(club), label="End")
    assert "nobody bowled" in standings(club).content


async def test_it_ends_by_itself_after_an_outage(club):
    await club.command(club.kari, "party")
    for who in (club.kari, club.ola):
        await club.bowl_card(who, await enter(club, who), moves=1)
    await club.restart(after=DAY)
    await club.env.advance_time(1)
    assert "🏆" in standings(club).content


async def test_its_message_comes_back_when_deleted_buried_or_asked_for_but_not_for_ever(club):
    await club.command(club.kari, "party")
    await club.moderator.delete(standings(club))
    await club.env.advance_time(31)
    await club.chat(8)
    assert club.messages[-1] == standings(club)
    for _ in range(3):
        await club.moderator.delete(standings(club))
    assert len(club.messages) == 8
    for _ in range(2):
        await club.command(club.ola, "party")
    assert len(club.messages) == 9
    assert len(await club.database.reader.fetch("SELECT * FROM rounds")) == 1


async def test_standings_that_could_not_be_edited_catch_up(club):
    await club.command(club.kari, "party")
    club.env.inject_error("PATCH", "/channels/*", status=503)
    await enter(club, club.ola)
    assert "Ola" not in text_of(standings(club))
    await club.env.advance_time(31)
    assert "Ola" in text_of(standings(club))


@ON_BOTH_DATABASES
async def test_a_party_goes_through_reset_and_privacy(club):
    await club.command(club.kari, "party")
    for who in (club.kari, club.ola, club.ingrid, club.moderator):
        await club.bowl_card(who, await enter(club, who), moves=3 if who is club.kari else None)
    assert [each.get("mode", each["kind"]) for each in json.loads(await club.download(club.kari))] == ["party", "party"]
    await club.delete_data(club.kari)
    assert "Kari" not in text_of(standings(club))
    assert await club.download(club.kari) == "[\n\n]"
    players = await by_name(club)
    cheat, second, _ = sorted(players, key=lambda name: -players[name]["total"])
    await club.reset(player=next(who for who in club.people if who.user.global_name == cheat))
    await club.env.advance_time(600)
    assert f"{second} wins" in standings(club).content
    assert cheat not in await club.shown(club.manager, "leaderboard")
