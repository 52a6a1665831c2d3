"""One protocol keeps a board, a party's standings and a day's board on the screen, so each test takes all three."""

import asyncio
import time
from fnmatch import fnmatch

import pytest
from simcord.backend.errors import BackendError
from simcord.http import router

from benchmarks.loopback.payloads import NO_EMBEDS, SILENT
from bot.discord_io.reply import Reply
from bot.discord_io.route import Route
from bot.model.pings import Ping
from bot.model.shards import Shards
from bot.model.table import DAY, Presence, Seat
from bot.model.where import Where
from bot.rounds import daily
from bot.store import outbox, rounds
from bot.store.db.driver import NotSaved
from bot.store.servers import ServerSettings
from bot.tables import seating, turns
from bot.tables.hall import GameRef, Hall
from bot.ui.screen import Screen
from tests.club import lit, new_bot, text_of, whispered

CALLBACK, MESSAGES = "/interactions/*/callback", "/channels/*/messages"


class Kept:
    """`change` is answered with something else than the message. `press` is on the message, and `ask` posts it."""

    def __init__(self, club):
        self.club = club

    @property
    def copies(self):
        return self.club.with_button(self.button)

    @property
    def copy(self):
        (only,) = self.copies
        return only

    def newcomer(self):
        return self.club.member(f"New{len(self.club.people)}x")

    async def is_newest(self):
        """The last to come is shown, or counted among those who are not."""
        names = [game["players"][0]["name"] for game in await self.club.games() if self.is_listed(game)]
        shown = sum(name in text_of(self.copy) for name in names)
        return shown == len(names) or f"and {len(names) - shown} more" in text_of(self.copy)


class Board(Kept):
    button = "sheet"

    async def open(self):
        self.idle = [self.newcomer() for _ in range(5)]
        await self.club.begin(self.club.kari, *self.idle, turn_time=0)

    async def change(self):
        if self.idle:
            await self.club.leave(self.idle.pop())

    async def press(self):
        return await self.club.kari.click(self.copies[-1], custom_id=lit(self.copies[-1])["roll"])

    async def ask(self):
        return await self.club.command(self.club.kari, "board")

    async def is_newest(self):
        return lit(self.copy)["roll"].split(":")[3] == str(len((await self.club.game())["moves"]))


class Standings(Kept):
    button = "enter"

    async def open(self):
        await self.club.command(self.club.kari, "party", minutes=60)
        self.card = await self.club.enter(self.club.kari)

    async def change(self):
        await self.club.kari.click(self.card, custom_id=lit(self.club.latest(self.card))["roll"])

    async def press(self):
        return await self.newcomer().click(self.copies[-1], label="Bowl")

    async def ask(self):
        return await self.club.command(self.club.kari, "board")

    def is_listed(self, game):
        return True

    async def is_newest(self):
        (kari,) = (await self.club.games())[0]["players"]
        return f"Kari · **{kari['total']}**" in text_of(self.copy) and await super().is_newest()


class Day(Kept):
    button = "daily"

    async def open(self):
        await self.change()

    async def change(self):
        self.who = self.newcomer()
        self.card = await self.club.daily(self.who)

    async def press(self):
        return await self.club.kari.click(self.copies[-1], label="Play today's game")

    async def ask(self):
        """Share is offered in another channel, and on cards of earlier releases. Here it is put on the card."""
        card = self.club.env.backend.get_message(self.card.channel.id, self.card.id)
        review = card.components[0]["components"][0]
        review["custom_id"] = review["custom_id"].replace("review", "share")
        return await self.who.click(self.club.latest(self.card), custom_id=review["custom_id"])

    def is_listed(self, game):
        return game["status"] == "finished"


class Faults:
    """Beside SimCord's refusals: a request that Discord carries out, and whose answer is lost."""

    def __init__(self, monkeypatch):
        self.lost, dispatch = [], router.dispatch

        def losing(backend, method, path, **more):
            answer = dispatch(backend, method, path, **more)
            if pattern := next((each for each in self.lost if fnmatch(f"{method} {path}", each)), None):
                self.lost.remove(pattern)
                raise BackendError(502, 0, "Bad Gateway")
            return answer

        monkeypatch.setattr(router, "dispatch", losing)


@pytest.fixture
def faults(monkeypatch):
    return Faults(monkeypatch)


@pytest.fixture(params=[Board, Standings, Day])
async def kept(request, club):
    kept = request.param(club)
    await kept.open()
    return kept


async def changed(kept):
    """With Standings, a frame takes three presses at most."""
    for _ in range(3 if isinstance(kept, Standings) else 1):
        await kept.change()


def requests(club, method, pattern="/channels/*"):
    return [each for each in club.env.http_requests if each.method == method and fnmatch(each.path, pattern)]


async def test_a_saved_change_reaches_it_with_no_press(kept):
    before = kept.copy
    await changed(kept)
    assert kept.copy.id == before.id
    assert text_of(kept.copy) != text_of(before)
    assert await kept.is_newest()


async def test_asking_for_it_leaves_one_copy_at_the_bottom(kept, club):
    await club.chat(1)
    await kept.ask()
    assert club.messages[-1] == kept.copy


async def test_buried_it_moves_down_in_silence(kept, club):
    await club.env.advance_time(301)
    await club.chat(8)
    await changed(kept)
    assert club.messages[-1] == kept.copy
    assert requests(club, "POST", MESSAGES)[-1].json["flags"] & SILENT


async def test_deleted_it_comes_back_three_times_until_a_player_acts(kept, club):
    for _ in range(4):
        await club.moderator.delete(kept.copy)
    await club.env.advance_time(100)
    assert kept.copies == []
    await changed(kept)
    await club.moderator.delete(kept.copy)
    assert await kept.is_newest()


async def test_an_embed_that_is_removed_comes_back_with_the_next_press(kept, club):
    club.env.backend.get_message(club.channel.id, kept.copy.id).flags |= NO_EMBEDS
    await kept.press()
    assert not kept.copy.flags.suppress_embeds


@pytest.mark.parametrize(("status", "code"), [(429, 30046), (400, 30046), (503, 0)])
async def test_an_edit_that_has_to_wait_is_made_later_on_the_same_message(kept, club, status, code):
    first = kept.copy.id
    club.env.inject_error("PATCH", "/channels/*", status=status, code=code, times=2)
    await changed(kept)
    await club.env.advance_time(31)
    assert kept.copy.id == first
    assert await kept.is_newest()


@pytest.mark.parametrize(("status", "code"), [(400, 50083), (403, 50005)], ids=["archived", "another application's"])
async def test_a_new_copy_takes_over_from_one_that_can_never_be_edited(kept, club, status, code):
    first = kept.copy.id
    await club.env.advance_time(301)
    club.env.inject_error("PATCH", f"/channels/*/{first}", status=status, code=code, times=None)
    await changed(kept)
    assert kept.copy.id > first
    assert await kept.is_newest()


@pytest.mark.parametrize("code", [50007, 50278])
async def test_a_refusal_that_lasts_is_not_tried_again(kept, club, code):
    await club.env.advance_time(1000)
    club.env.inject_error("*", "/channels/*", status=403, code=code, times=None)
    club.env.inject_error("*", "/webhooks/*", status=401, code=50027, times=None)
    await changed(kept)
    before = len(club.env.http_requests)
    await club.env.advance_time(700)
    assert len(club.env.http_requests) == before


@pytest.mark.parametrize("code", [50001, 50007, 50013, 50278])
async def test_where_the_channel_refuses_the_bot_a_recent_token_stands_in(kept, club, code):
    club.env.inject_error("*", "/channels/*", status=403, code=code, times=None)
    await club.env.advance_time(301)
    await changed(kept)
    assert any("/webhooks/" in request.path for request in club.env.http_requests)


async def test_copies_that_replace_one_whose_token_has_expired_are_not_counted_as_deletions(kept, club):
    club.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    for _ in range(4):
        await club.env.advance_time(14 * 60 + 55)
        await changed(kept)
    assert len(kept.copies) == 5
    kept.club.env.backend.faults.clear()
    for old in kept.copies[:-1]:
        await club.moderator.delete(old)
    assert await kept.is_newest()


async def test_an_answer_that_arrived_and_was_not_confirmed_is_not_sent_again(kept, club, faults):
    faults.lost.append(f"POST {CALLBACK}")
    asked = await kept.ask()
    await club.env.advance_time(31)
    assert [kept.copy.id] == [each.id for each in (asked.response, *asked.followups) if not each.ephemeral]


async def test_a_repost_that_arrived_and_was_not_confirmed_leaves_one_copy(kept, club, faults):
    faults.lost.append(f"POST {MESSAGES}")
    await club.moderator.delete(kept.copy)
    await club.env.advance_time(31)
    assert await kept.is_newest()


async def test_a_word_filter_gets_it_without_names_and_whoever_asked_is_told(kept, club):
    is_follow_up = isinstance(kept, Day)
    club.env.inject_error("POST", "/webhooks/*" if is_follow_up else CALLBACK, status=400, code=200000)
    asked = await kept.ask()
    assert "word filter" in (asked.followups[0].content if is_follow_up else whispered(asked))
    assert "Play" in kept.copy.embeds[0].description
    await changed(kept)
    assert not any(person.user.global_name in text_of(kept.copy) for person in club.people)


async def test_an_edit_that_a_word_filter_refuses_is_made_without_names(kept, club):
    club.env.inject_error("PATCH", f"{MESSAGES}/*", status=400, code=200000)
    await changed(kept)
    assert not any(person.user.global_name in text_of(kept.copy) for person in club.people)


async def test_what_was_saved_and_never_shown_appears_after_a_restart(kept, club):
    club.env.bot.parts.keeper.stop()
    await changed(kept)
    assert not await kept.is_newest()
    await club.restart()
    await club.env.advance_time(16)
    assert await kept.is_newest()


async def test_deleted_once_it_comes_back_however_often_discord_fails_meanwhile(kept, club):
    club.env.inject_error("POST", MESSAGES, status=503, times=4)
    await club.moderator.delete(kept.copy)
    await club.env.advance_time(100)
    assert await kept.is_newest()


@pytest.mark.parametrize("restarts", [False, True])
async def test_an_old_copy_goes_though_its_first_deletion_fails(kept, club, restarts):
    club.env.inject_error("DELETE", "/channels/*", status=503, times=None)
    await kept.ask()
    assert len(kept.copies) == 2
    club.env.backend.faults.clear()
    if restarts:
        await club.restart()
    await club.env.advance_time(16)
    assert await kept.is_newest()


@pytest.mark.logs_errors
async def test_there_is_one_copy_though_the_database_is_away_while_it_is_posted_again(kept, club, monkeypatch):
    async def away(statements):
        raise NotSaved("It is away.")

    with monkeypatch.context() as patch:
        patch.setattr(club.database, "write", away)
        await club.moderator.delete(kept.copy)
    await club.env.advance_time(45)
    assert await kept.is_newest()
    assert len(requests(club, "POST", MESSAGES)) == 1 + isinstance(kept, Day)


async def test_a_copy_that_was_never_stored_is_put_right_by_a_press_on_it(kept, club):
    club.env.bot.parts.keeper.stop()
    await kept.ask()
    await club.restart()
    assert len(kept.copies) == 2
    await kept.press()
    assert await kept.is_newest()


async def test_a_token_whose_webhook_is_unknown_is_not_tried_again(club):
    await club.begin(turn_time=60)
    club.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    club.env.inject_error("*", "/webhooks/*", status=404, code=10015, times=None)
    await club.env.advance_time(200)
    assert len(requests(club, "POST", "/webhooks/*") + requests(club, "PATCH", "/webhooks/*")) == 1


@pytest.mark.parametrize("restarts", [False, True])
async def test_the_deletion_of_someone_elses_message_costs_no_read(kept, club, monkeypatch, restarts):
    if restarts:
        await club.restart()
    await club.chat(1)
    with monkeypatch.context() as patch:
        patch.setattr(club.database, "reader", None)
        await club.moderator.delete(club.messages[-1])
    await club.moderator.delete(kept.copy)
    assert await kept.is_newest()


async def test_an_answer_that_a_later_change_overtakes_is_not_taken_as_shown(club, monkeypatch):
    await club.begin(club.kari, club.ola, club.ingrid)
    hall, update = club.env.bot.parts.hall, Reply.update

    async def overtaken(reply, screen):
        monkeypatch.undo()
        await hall.apply(reply.ref, seating.leave, club.ingrid.id)
        await update(reply, screen)

    monkeypatch.setattr(Reply, "update", overtaken)
    await club.press("roll")
    assert "Ingrid left" in club.text


async def test_a_look_that_meets_the_last_moves_answer_on_its_way_costs_no_request(club, monkeypatch):
    await club.begin(game="drop_dead")
    await club.move()
    boards, update = club.env.bot.parts.boards, Reply.update
    keeper = club.env.bot.parts.keeper
    key, look, is_answering = int((await club.game())["id"]), boards.look, asyncio.Event()

    async def late_look(key):
        await club.env.external_wait(is_answering.wait(), reason="the last move")
        return await look(key)

    async def slow_update(reply, screen):
        monkeypatch.undo()
        is_answering.set()
        await keeper.settled(key)
        await update(reply, screen)

    monkeypatch.setattr(boards, "look", late_look)
    monkeypatch.setattr(Reply, "update", slow_update)
    with club.env._bot_scope():
        keeper.check(key)
    await club.env.settle()
    await club.move()
    assert ("🏆" in club.text, requests(club, "PATCH")) == (True, [])


@pytest.mark.parametrize("players", [1, 2])
async def test_a_last_board_that_waits_names_and_pings_nobody_who_deletes_their_data_meanwhile(club, players):
    await club.begin(*(club.kari, club.ola)[:players], turn_time=0)
    await club.frames(2)
    club.env.inject_error("*", "/channels/*", status=503, times=None)
    await club.command(club.moderator, "stop")
    await club.delete_data(club.kari)
    club.env.backend.faults.clear()
    await club.env.advance_time(31)
    assert len(club.messages) == players
    assert "roll" not in lit(club.board)
    assert not any("Kari" in text_of(each) or club.kari.mention in each.content for each in club.messages)
    assert await club.leftovers() == []


async def test_nothing_is_left_of_a_double_tap_on_the_last_move_or_of_a_day_that_nobody_finishes(club):
    await club.command(club.ola, "daily")
    await club.begin(club.kari)
    await club.frames(9)
    await club.press("roll")
    before = club.env.backend.get_message(club.channel.id, club.board.id).components
    last = lit(club.board)["stay"]
    await club.press("stay")
    club.env.backend.get_message(club.channel.id, club.board.id).components = before
    await club.kari.click(club.board, custom_id=last)
    await club.env.advance_time(2 * DAY + 10)
    assert await club.leftovers() == []


@pytest.mark.logs_errors
async def test_a_listener_that_raises_is_logged_and_the_move_is_answered(club):
    await club.begin()
    hall, heard = club.env.bot.parts.hall, []
    hall.listen(lambda news: 1 / 0)
    hall.listen(heard.append)
    assert not (await club.press("roll")).ephemeral
    assert ("stay" in club.moves, len(heard)) == (True, 1)


async def test_a_midnight_that_many_servers_share_keeps_inside_discords_fifty_requests_a_second(club, monkeypatch):
    async def play(venue_hall, where):
        card = await daily.card_for(venue_hall, where, ServerSettings(), Seat(club.kari.id, "Kari"), "en", "en")
        await venue_hall.apply(
            GameRef.of(card),
            lambda table, now: turns.carry_on(turns.with_presence(table, club.kari.id, Presence.AWAY), now),
        )
        await rounds.adopt_board(club.database, card.round_id, where.channel_id, 1)

    hall = Hall(club.database, club.env.bot.parts.hall.now, Shards())
    for number in range(1, 13):
        await play(hall, Where(number, number))
    await club.database.write([("DELETE FROM outbox", ())])
    edits, edit = [], Route.edit
    monkeypatch.setattr(Route, "edit", lambda *args: edits.append(time.monotonic()) or edit(*args))
    await club.restart(after=DAY + 3601)
    await club.env.advance_time(5)
    assert len(edits) == len(requests(club, "PATCH")) == 12
    assert edits[-1] - edits[0] > 1


async def test_all_requests_through_channels_share_one_pace(club):
    routes, sent = club.env.bot.parts.routes, []
    where = Where(club.guild.id, club.channel.id)

    async def send():
        await routes.to(where).send(Screen("x"))
        sent.append(time.monotonic())

    with club.env._bot_scope():
        sending = [asyncio.create_task(send()) for _ in range(56)]
    await club.env.advance_time(2)
    await asyncio.gather(*sending)
    assert sent[50] - sent[0] > 1


async def test_the_copy_that_is_stored_is_never_deleted_as_an_old_one(club):
    """Old copies are noted before the new one is stored, and the bot can be killed in between."""
    await club.begin()
    board, game_id = club.board, int((await club.game())["id"])
    await outbox.add(club.database, [Ping.stale_copy(game_id, club.channel.id, board.id, club.env.now().timestamp())])
    await club.restart()
    await club.env.advance_time(16)
    assert (club.board.id, await outbox.pings(club.database, game_id)) == (board.id, [])


@pytest.mark.parametrize("action", ["join", "guest", "computer"])
async def test_a_stray_copy_of_an_ended_games_lobby_loses_its_buttons_at_a_press(club, action):
    await club.lobby(club.kari)
    await club.env.advance_time(1)
    club.env.bot.parts.keeper.stop()
    await club.command(club.kari, "board")
    stray = club.board
    await club.restart()
    await club.command(club.kari, "stop")
    assert "is over" in whispered(await club.ola.click(stray, custom_id=lit(stray)[action]))
    assert (club.with_button("join"), len(club.messages), await club.leftovers()) == ([], 1, [])


async def test_nothing_is_held_of_another_shards_game_that_a_deletion_has_changed(club):
    await club.begin(club.kari, club.ola, club.ingrid)
    await club.env.bot.close()
    bot = new_bot(club.database)
    bot.parts.hall.shards = Shards(2, (1 - (club.guild.id >> 22) % 2,))
    await club.env.restart_bot(bot)
    await club.delete_data(club.kari)
    assert (club.up, await club.leftovers()) == (club.ola, [])
