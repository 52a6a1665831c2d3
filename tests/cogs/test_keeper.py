"""One protocol keeps a board, a party's standings and a day's board on the screen, so each test takes all three."""

import random
from fnmatch import fnmatch

import pytest
from simcord.backend.errors import BackendError
from simcord.http import router

from benchmarks.loopback.payloads import NO_EMBEDS, SILENT
from tests.club import lit, text_of, whispered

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
            await self.club.command(self.idle.pop(), "leave")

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
        return await self.who.click(self.card, label="Share")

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


async def test_in_an_archived_thread_a_new_copy_takes_over(kept, club):
    first = kept.copy.id
    await club.env.advance_time(301)
    club.env.inject_error("PATCH", f"/channels/*/{first}", status=400, code=50083, times=None)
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
    assert kept.copy.id == asked.response.id
    assert all(message.ephemeral and message.embeds for message in asked.followups)  # A card may come with it.


async def test_a_repost_that_arrived_and_was_not_confirmed_leaves_one_copy(kept, club, faults):
    faults.lost.append(f"POST {MESSAGES}")
    await club.moderator.delete(kept.copy)
    await club.env.advance_time(31)
    assert await kept.is_newest()


async def test_a_word_filter_gets_it_without_names_and_whoever_asked_is_told(kept, club):
    club.env.inject_error("POST", CALLBACK, status=400, code=200000)
    assert "word filter" in whispered(await kept.ask())
    assert "Play" in kept.copy.embeds[0].description
    await changed(kept)
    assert not any(person.user.global_name in text_of(kept.copy) for person in club.people)


async def test_an_edit_that_a_word_filter_refuses_is_made_without_names(kept, club):
    club.env.inject_error("PATCH", f"{MESSAGES}/*", status=400, code=200000)
    await changed(kept)
    assert not any(person.user.global_name in text_of(kept.copy) for person in club.people)


async def test_what_was_saved_and_never_shown_appears_after_a_restart(kept, club):
    club.env.bot._parts.shared.stop()
    await changed(kept)
    assert not await kept.is_newest()
    await club.restart()
    await club.env.advance_time(16)
    assert await kept.is_newest()


@pytest.mark.parametrize("seed", range(4))
async def test_after_any_mix_of_trouble_there_is_one_copy_it_is_the_newest_and_few_were_posted(
    kept, club, faults, seed
):
    """A walk at random. Each step is one that can cost a post or two, and no other request may."""
    chance = random.Random(seed)

    async def refuse():
        method, path = chance.choice([("PATCH", "/channels/*"), ("POST", MESSAGES), ("*", "/webhooks/*")])
        status, code = chance.choice([(503, 0), (429, 30046), (403, 50001), (401, 50027)])
        club.env.inject_error(method, path, status=status, code=code, times=chance.randint(1, 3))

    async def lose():
        faults.lost.append(chance.choice([f"POST {CALLBACK}", f"POST {MESSAGES}", "PATCH /channels/*"]))

    async def refuse_a_press():
        if kept.copies:
            club.env.inject_error("POST", CALLBACK, status=chance.choice([404, 503]), code=10062)
            await kept.press()

    async def press():
        if kept.copies:
            await kept.press()

    async def delete():
        if kept.copies:
            await club.moderator.delete(chance.choice(kept.copies))

    async def ask():
        await kept.change()
        await kept.ask()

    async def wait():
        await club.env.advance_time(chance.choice([2, 40, 400]))  # A few of these outlast a token.

    steps = [
        kept.change,
        press,
        ask,
        delete,
        delete,
        refuse,
        lose,
        refuse_a_press,
        wait,
        club.restart,
        lambda: club.chat(8),
    ]
    walk = chance.choices(steps, k=20)
    for step in walk:
        await step()
    club.env.backend.faults.clear()
    faults.lost.clear()
    await ask()
    await club.env.advance_time(31)
    assert await kept.is_newest()
    assert len(requests(club, "POST", MESSAGES)) + len(requests(club, "POST", "/webhooks/*")) <= len(walk)
    assert club.pings == []
