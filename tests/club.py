"""The real bot and a real database on SimCord, with a server of people to play as."""

import io
import json
from datetime import UTC, date, datetime
from functools import partial
from itertools import count

import discord
import pytest
from simcord.results import to_discord_message

from benchmarks.loopback.payloads import PRIVATE, SILENT
from bot.client import BowlingBot
from bot.discord_io.time import Time
from bot.games.game import Move
from bot.model.shards import Shards
from bot.model.table import Seat
from bot.model.where import Where
from bot.rounds import daily
from bot.store import rounds
from bot.store.export import files
from bot.store.servers import ServerSettings
from bot.strategy.tips import by_the_rules
from bot.tables import turns
from bot.tables.hall import GameRef

MOVES = ("roll", "hold1", "hold2", "stay", "run")
BOARD_ACTIONS = {"begin", "sheet", "rematch"}
TABLES = ("games", "rounds", "servers", "outbox", "deletions", "unclaimed_wins")
ON_BOTH_DATABASES = pytest.mark.on_both_databases


def new_bot(database, first_seed=1):
    """Its first game has the seed that the dice tests know: seat 0 begins 5-6, 1-6, 1-1."""
    bot = BowlingBot(database, Shards(count=1), Time(), (number.to_bytes(32) for number in count(first_seed)).__next__)
    # SimCord would sit this out after every click. tests/process has the real one.
    for display in bot.displays:
        display.gap = 0
    return bot


def text_of(message):
    """All that a reader sees of a message, buttons aside."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
    return "\n".join(filter(None, parts)).replace("\u00a0", " ")


def whispered(result):
    """The text of a private answer."""
    assert result.response.ephemeral
    return text_of(result.response)


def labels(message):
    return [button.label for button in all_buttons(message) if not button.disabled]


def all_buttons(message):
    message = getattr(message, "message", message)
    return [button for row in message.components for button in row.children]


def lit(message):
    """The ids of the enabled buttons, by action."""
    return {button.custom_id.split(":")[1]: button.custom_id for button in all_buttons(message) if not button.disabled}


def bowled_out(card, now):
    """Makes a card's moves as its player, by the three rules."""
    while card.up is not None:
        move = by_the_rules(card.game, 0)[1] if card.game.sides[0].unfinished else Move.ROLL
        card = turns.move(card, now, card.seats[0].user_id, card.step, move)
    return card


class Club:
    def __init__(self, env, database):
        self.env, self.database = env, database
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("lane")
        self.people = []
        self.kari, self.ola, self.ingrid = map(self.member, ("Kari", "Ola", "Ingrid"))
        self.moderator = self.member("Mod", manage_messages=True)
        self.manager = self.member("Boss", manage_guild=True)

    def member(self, name, **permissions):
        roles = [self.guild.create_role(name, permissions=discord.Permissions(**permissions))] if permissions else []
        user = self.env.create_user(f"user{len(self.people)}", global_name=name)
        self.people.append(self.guild.add_member(user, roles=roles))
        return self.people[-1]

    @property
    def messages(self):
        return [message for message in self.channel.history() if not message.flags.ephemeral]

    @property
    def board(self):
        return [
            message
            for message in self.messages
            if BOARD_ACTIONS & lit(message).keys() or "It counts for nobody" in text_of(message)
        ][-1]

    @property
    def text(self):
        return text_of(self.board)

    @property
    def up(self):
        content = self.board.content
        (player,) = [person for person in self.people if person.mention in content]
        return player

    @property
    def moves(self):
        return [action for action in lit(self.board) if action in MOVES]

    async def command(self, who, name, **options):
        return await who.slash(self.channel, f"bowl {name}", **options)

    async def press(self, action, who=None):
        board = self.board
        return await (who or self.up).click(board, custom_id=lit(board)[action])

    async def leave(self, who):
        """Says yes if it asks."""
        result = await self.command(who, "leave")
        is_asked = "Yes, leave" in labels(result.response)
        return await who.click(result.response, label="Yes, leave") if is_asked else result

    async def lobby(self, *players, **options):
        host, *guests = players or (self.kari, self.ola)
        await self.command(host, "start", **options)
        for guest in guests:
            await self.press("join", guest)
        return host

    async def begin(self, *players, **options):
        await self.press("begin", await self.lobby(*players, **options))

    async def move(self):
        """Rolls, and takes the first throw."""
        moves = self.moves
        return await self.press(next(move for move in ("stay", "run", "roll") if move in moves))

    async def frames(self, count):
        for _ in range(count):
            await self.move()
            if "stay" in self.moves:
                await self.move()

    async def finish(self):
        while self.moves:
            await self.move()

    async def play(self, *players, **options):
        await self.begin(*players, **options)
        await self.finish()

    async def restart(self, after=1):
        """`after` is how many seconds the bot stays down."""
        await self.env.bot.close()
        await self.env.advance_time(after)
        await self.env.restart_bot(new_bot(self.database, first_seed=100))

    async def happen(self, event, *args):
        """Something that Discord does, such as deleting a channel."""
        event(*args)
        await self.env.settle()

    async def dispatch(self, event, *args):
        """A gateway event that SimCord has no way to cause."""
        for listener in self.env.bot.extra_events[f"on_{event}"]:
            with self.env._bot_scope():
                await listener(*args)

    async def enter_thread(self, **how):
        await self.happen(partial(self.env.backend.create_thread, **how), self.channel.id, "side", self.kari.id)
        self.channel = self.channel.threads[-1]

    async def games(self):
        lines = [json.loads(line) async for line in files.export(self.database)]
        return [line for line in lines if line["type"] == "game"]

    async def results(self):
        """Of the last game, by name: whether it is ranked, and whether it is a win."""
        players = (await self.game())["players"]
        return {each["name"]: (each["result"]["ranked"], each["result"]["won"]) for each in players if each["result"]}

    async def shown(self, who, command, **options):
        """The text of a public answer."""
        result = await self.command(who, command, **options)
        assert not result.ephemeral
        return text_of(result.response)

    async def seed_shown(self, who):
        """What "Check the dice" says, behind the last board's review."""
        return whispered(await who.click((await self.press("review", who)).response, label="Check the dice"))

    async def add_guest(self, owner, name):
        return await owner.submit_modal(await self.press("guest", owner), {"name": name})

    def latest(self, message):
        """A message as it stands now, also a private one."""
        message = getattr(message, "message", message)
        return to_discord_message(self.env, self.env.backend.get_message(message.channel.id, message.id))

    async def bowl_card(self, who, card, moves=None):
        """Plays a private board as `move` does, to its end or for so many moves, and returns it as it then stands."""
        for _ in count() if moves is None else range(moves):
            buttons = lit(self.latest(card))
            if "roll" not in buttons:
                break
            await who.click(card, custom_id=buttons.get("stay", buttons["roll"]))
        return self.latest(card)

    async def export_and_import(self):
        """Moves house: the bot stops, its database is exported, emptied and imported, and it starts again."""
        await self.env.bot.close()
        await self.env.advance_time(1)
        lines = [line async for line in files.export(self.database)]
        await self.database.write([(f"DELETE FROM {table}", ()) for table in TABLES])
        await files.import_file(self.database, io.BufferedReader(io.BytesIO("\n".join(lines).encode())))
        assert [line async for line in files.export(self.database)] == lines
        await self.env.restart_bot(new_bot(self.database, first_seed=200))

    async def privacy(self, who, *labels):
        """Presses these buttons of `/bowl privacy`."""
        result = await self.command(who, "privacy")
        assert result.ephemeral
        menu = result.response
        for label in labels:
            result = await who.click(menu, label=label)
        return result

    async def download(self, who):
        (reply,) = (await self.privacy(who, "Download my data")).followups
        assert reply.ephemeral
        return (await reply.attachments[1].read()).decode()

    async def is_unknown(self, who):
        """Whether a download says that nothing is stored, and has no file."""
        answer = (await self.privacy(who, "Download my data")).response
        return (answer.content, answer.attachments) == ("Nothing is stored about you.", [])

    async def delete_data(self, who):
        assert "is deleted" in (await self.privacy(who, "Delete…", "Yes, delete")).response.content

    async def reset(self, **options):
        await self.manager.click((await self.command(self.manager, "reset", **options)).response, label="Yes, reset")

    async def mute(self, who):
        """Takes away their right to write in the channel."""
        with self.env._bot_scope():
            channel = self.env.bot.get_channel(self.channel.id)
            await channel.set_permissions(await channel.guild.fetch_member(who.id), send_messages=False)

    def with_button(self, *actions):
        """The public messages that have any of these buttons lit."""
        return [message for message in self.messages if set(actions) & lit(message).keys()]

    async def enter(self, who):
        """Takes a card at the channel's party."""
        entered = await who.click(self.with_button("enter")[-1], label="Bowl")
        assert entered.ephemeral
        return entered.response

    async def daily_card(self, who):
        """Asks for today's game. A new card gets the first seed, so that a test can say who wins."""
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(self.env.bot.parts.hall, "_new_seed", lambda: (1).to_bytes(32))
            asked = await self.command(who, "daily")
        assert asked.ephemeral
        return asked.response

    async def daily(self, who, rerolls=0):
        """Plays today's game. Two rerolls make it three points worse."""
        card = await self.daily_card(who)
        for _ in range(rerolls and rerolls + 1):
            await who.click(card, custom_id=lit(self.latest(card))["roll"])
        return await self.bowl_card(who, card)

    async def daily_at_once(self, who, seed):
        """Quicker than `daily`: all of a card's moves in one change. Gives its day's date, and its total."""
        hall = self.env.bot.parts.hall
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(hall, "_new_seed", lambda: seed.to_bytes(32))
            await self.command(who, "daily")
        with self.env._bot_scope():
            card = await daily.card_for(
                hall, Where(self.guild.id, self.channel.id), ServerSettings(), Seat(who.id), "", ""
            )
            if card.is_open:
                card = await hall.apply(GameRef.of(card), bowled_out)
        await self.env.settle()
        return date.fromordinal((await rounds.by_id(self.database, card.round_id)).day), card.game.total(0)

    @property
    def today(self):
        return datetime.fromtimestamp(self.env.bot.parts.hall.now(), UTC).date()

    @property
    def last_words(self):
        """Those of days."""
        return [message for message in self.with_button("daily") if message.content.startswith("👑")]

    @property
    def pings(self):
        """Every new public message so far that has notified someone, as its text and their ids."""
        posts = (request.json for request in self.env.http_requests if request.method == "POST" and request.json)
        bodies = (post.get("data", {}) if "type" in post else post for post in posts if post.get("type") in (None, 4))
        loud = (body for body in bodies if not body.get("flags", 0) & (PRIVATE | SILENT))
        allowed = ((body.get("content"), body.get("allowed_mentions", {}).get("users")) for body in loud)
        return [(text, {user for user in users if f"<@{user}>" in text}) for text, users in allowed if users]

    def told(self, who):
        """The pings for this person that are in the channel now."""
        return [message for message in self.messages if who.mention in message.content and not message.components]

    async def leftovers(self):
        """All that is held or stored for the sake of showing things."""
        keeper, stored = self.env.bot.parts.keeper, await self.database.reader.fetch("SELECT * FROM outbox")
        held = (keeper._states, keeper._states._keys_in, keeper._timers._due)
        return [each for each in (stored, *held) if each]

    async def chat(self, count):
        for _ in range(count):
            await self.ingrid.send(self.channel, "hello")

    async def game(self):
        return (await self.games())[-1]
