import json
import re

import pytest

from bot.model.table import DAY
from bot.store import rounds
from tests.club import ON_BOTH_DATABASES, lit, text_of, whispered


def standings(club):
    return club.with_button("enter", "party")[-1]


async def by_name(club):
    return {game["players"][0]["name"]: game["players"][0] for game in await club.games() if game["round_id"]}


@ON_BOTH_DATABASES
async def test_a_party_plays_across_a_restart_and_a_move_of_house_and_counts_as_a_ranked_game(club):
    await club.command(club.kari, "party", minutes=5)
    await club.lobby()  # The channel still has room for its table.
    cards = {who: await club.enter(who) for who in (club.kari, club.ola, club.ingrid, club.manager)}
    half = await club.bowl_card(club.ola, cards[club.ola], moves=5)
    assert "**Kari** has started a party" in standings(club).content
    assert "One try, and everyone sees your total" in text_of(cards[club.kari])
    assert "so far" not in text_of(half)
    assert "hint" not in lit(half)
    await club.restart()
    done = await club.bowl_card(club.kari, cards[club.kari])
    assert text_of(done).endswith("🎉 Nobody else has finished yet.")
    assert "has no results in" in await club.shown(club.kari, "stats")
    await club.export_and_import()
    again = await club.enter(club.ola)
    assert lit(again) == lit(half)
    assert f"Best so far: **{(await by_name(club))['Kari']['total']}**" in text_of(again)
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
    assert f"Ola · **{players['Ola']['total']}** · 🤖" in text_of(standings(club))
    place = 1 + sum(player["total"] > players["Ola"]["total"] for player in players.values())
    mine = whispered(await club.ola.click(standings(club), label="My result"))
    assert f"The bot finished the game.\n🎉 You came number **{place}** of 3." in mine
    assert "not bowling" in whispered(await club.moderator.click(standings(club), label="My result"))
    await club.ola.click(standings(club), label="Another party")
    assert "enter" in lit(standings(club))
    assert len({game["seed"] for game in await club.games()}) == 5


async def test_the_host_or_a_moderator_ends_it_and_is_asked_first_if_anyone_is_bowling(club):
    await club.command(club.kari, "party")
    await club.bowl_card(club.ola, await club.enter(club.ola), moves=1)
    await club.enter(club.ingrid)
    assert "Only whoever started" in whispered(await club.ola.click(standings(club), label="End"))
    asked = await club.moderator.click(standings(club), label="End")
    assert "The bot finishes for Ola.\n🚪 Dropped, with no throw yet: Ingrid." in whispered(asked)
    assert "enter" in lit(standings(club))
    await club.moderator.click(asked.response, label="End now")
    assert "Practice" in text_of(standings(club))
    assert not (await by_name(club))["Ola"]["result"]["ranked"]
    assert club.pings == []
    await club.command(club.kari, "party")
    await club.kari.click(standings(club), label="End")
    assert "nobody bowled" in standings(club).content


@ON_BOTH_DATABASES
async def test_after_an_outage_it_has_two_minutes_left_and_then_tells_its_winner_once(club):
    await club.command(club.kari, "party", minutes=5)
    cards = {who: await club.bowl_card(who, await club.enter(who), moves=1) for who in (club.kari, club.ola)}
    await club.restart(after=DAY)
    await club.env.advance_time(115)
    assert "roll" in lit(await club.bowl_card(club.kari, cards[club.kari], moves=1))
    await club.env.advance_time(10)
    winner = next(who for who in cards if who.user.global_name in standings(club).content)
    await club.restart()
    await club.env.advance_time(100)
    ((text, people),) = club.pings
    assert people == {winner.id}
    assert f"🤖 The bot finished the game. [See the standings](<{standings(club).jump_url}>)" in text
    assert lit(standings(club))["party"].endswith(":5")


@pytest.mark.parametrize("named", ["none", "ten"])
async def test_with_no_minutes_named_it_ends_two_minutes_after_two_have_bowled_and_nobody_is_bowling(club, named):
    await club.command(club.kari, "party", **({"minutes": 10} if named == "ten" else {}))
    await club.bowl_card(club.kari, await club.enter(club.kari))
    await club.env.advance_time(130)
    await club.bowl_card(club.ola, await club.enter(club.ola))
    assert ("unless someone joins" in text_of(standings(club))) == (named == "none")
    await club.env.advance_time(100)
    card = await club.enter(club.ingrid)
    await club.env.advance_time(130)
    await club.bowl_card(club.ingrid, card)
    await club.env.advance_time(115)
    assert "enter" in lit(standings(club))
    await club.env.advance_time(10)
    assert ("enter" in lit(standings(club))) == (named != "none")
    await club.env.advance_time(120)
    assert lit(standings(club))["party"].endswith(":0" if named == "none" else ":10")


async def test_buried_standings_move_once_in_five_minutes_and_other_minutes_are_told_that_a_party_is_on(club):
    await club.command(club.kari, "party", minutes=30)
    assert "already on here" in whispered(await club.command(club.ola, "party", minutes=5))
    await club.chat(8)
    assert club.messages[0] == standings(club)
    await club.env.advance_time(301)
    await club.chat(1)
    assert club.messages[-1] == standings(club)
    assert len(await club.database.reader.fetch("SELECT * FROM rounds")) == 1


@ON_BOTH_DATABASES
async def test_a_party_goes_through_reset_and_privacy(club):
    await club.command(club.kari, "party")
    for who in (club.kari, club.ola, club.ingrid, club.moderator):
        await club.bowl_card(who, await club.enter(who), moves=3 if who is club.kari else None)
    assert [each.get("mode", each["kind"]) for each in json.loads(await club.download(club.kari))] == ["party", "party"]
    await club.delete_data(club.kari)
    assert "Kari" not in text_of(standings(club))
    assert await club.is_unknown(club.kari)
    await club.export_and_import()
    assert "had your one try" in whispered(await club.kari.click(standings(club), label="Bowl"))
    await club.reset(player=club.ingrid)
    await club.delete_data(club.ingrid)
    players = await by_name(club)
    cheat = max(("Ola", "Mod"), key=lambda name: players[name]["total"])
    cheater, other = sorted((club.ola, club.moderator), key=lambda who: who.user.global_name != cheat)
    await club.reset(player=cheater)
    assert "has reset this result" in text_of(await club.enter(cheater))
    await club.env.advance_time(600)
    assert sorted(re.findall(r"\.\*\* ([\w-]+)", text_of(standings(club)))) == ["Ex-player", other.user.global_name]
    assert (await by_name(club))[other.user.global_name]["result"]["ranked"]
    assert cheat not in await club.shown(club.manager, "leaderboard", by="high_game")
    assert not any(game["barred"] for game in await club.games())


@ON_BOTH_DATABASES
async def test_the_standings_and_the_leaderboard_name_the_same_winner_after_a_reset(club):
    await club.command(club.kari, "party")
    for who in (club.kari, club.ola, club.ingrid):
        await club.bowl_card(who, await club.enter(who))
    players = await by_name(club)
    cheat, second, _ = sorted(players, key=lambda name: -players[name]["total"])
    await club.reset(player=next(who for who in club.people if who.user.global_name == cheat))
    await club.env.advance_time(600)
    assert f"{second} wins" in standings(club).content
    assert re.findall(r"\.\*\* (\w+)", await club.shown(club.manager, "leaderboard")) == [second]


async def test_the_best_so_far_is_right_though_a_card_finishes_while_it_is_being_read(club, monkeypatch):
    await club.command(club.kari, "party")
    karis, read = await club.enter(club.kari), rounds.finishers
    await club.bowl_card(club.kari, karis, moves=1)
    (party,) = await rounds.unsettled(club.database)

    async def overtaken(*args):
        monkeypatch.undo()
        found = await read(*args)
        await club.env.bot.parts.parties.leave(party, club.kari.id)
        return found

    club.env.bot.parts.cards._known.clear()
    monkeypatch.setattr(rounds, "finishers", overtaken)
    olas = await club.bowl_card(club.ola, await club.enter(club.ola), moves=1)
    assert f"Best so far: **{(await club.games())[0]['players'][0]['total']}**" in text_of(olas)


async def test_the_best_so_far_is_read_once_and_again_when_a_card_finishes(club, monkeypatch):
    await club.command(club.kari, "party")
    karis, olas = await club.enter(club.kari), await club.enter(club.ola)
    with monkeypatch.context() as patch:
        patch.setattr(rounds, "finishers", None)
        await club.bowl_card(club.ola, olas, moves=2)
    await club.bowl_card(club.kari, karis)
    best = (await club.games())[0]["players"][0]["total"]
    assert f"Best so far: **{best}**" in text_of(await club.bowl_card(club.ola, olas, moves=1))
