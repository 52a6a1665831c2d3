"""The few routes and gateway events that the bot uses, with Discord's three-second limit and failures to order."""

import asyncio
import json
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import formatdate
from typing import Any, NamedTuple, Self

from aiohttp import WSMsgType, web

from benchmarks.loopback import payloads
from benchmarks.loopback.payloads import PRIVATE, THINKING, Json, new_id

TOKEN = "loopback.only.token"
ANSWER_WITHIN = 3


class Trouble(NamedTuple):
    """Befalls the next request that matches, as `PATCH /path upload`: a delay, then a failure if it has a status."""

    pattern: str
    status: int = 0
    code: int = 0
    delay: float = 0
    page: str = ""
    """Sent in place of JSON, as Discord's edge does."""
    is_taken: bool = False
    """The request is carried out, and only its answer is lost."""
    banned_for: int = 0
    """The edge turns the machine's address away for so many seconds, and says so in JSON."""


@dataclass
class Ask:
    """An interaction. Its kind is the callback's type, or 0 if it went unanswered."""

    channel: Json
    pressed: Json | None
    user_id: str = ""
    sent: float = field(default_factory=time.perf_counter)
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    seconds: float = 0
    kind: int = 0
    replies: list[Json] = field(default_factory=list)
    has_expired: bool = False


class _Failure(Exception):
    """Carries an HTTP status and Discord's error code."""


class Discord:
    def __init__(self, shards: int = 1) -> None:
        self.guild_ids = [str((10**9 * shards + shard) << 22) for shard in range(shards)]
        self.more_guild_ids: list[str] = []
        """Further servers of a bot with one shard."""
        self.channels: dict[str, Json] = {}
        self.messages: dict[str, Json] = {}
        self.commands: list[Json] = []
        self.emojis: list[Json] = []
        self.requests: list[str] = []
        self.troubles: list[Trouble] = []
        self.sockets: dict[int, web.WebSocketResponse] = {}
        self.seconds_ahead = 0.0
        self.token = TOKEN
        self.logins_left = 1000
        self.logins_reset_after = 0
        self.intents = 0
        self.presence: Json = {}
        self.application: Json = dict(payloads.APPLICATION)
        self.visited: set[str] = set()
        """Servers that the bot is no member of."""
        self.commands_only: set[str] = set()
        """Those among them that have installed its commands."""
        self.lacking: dict[str, str] = {}
        """A field to leave out of each event of a name, or of each answer to a method, such as `PUT`."""
        self.hides_replies = False
        """As for someone without Use External Apps."""
        self.api_is_up = self.gateway_is_up = True
        self.handshakes: list[str] = []
        """What befalls the next connections to the gateway: `refused`, `closed`, or `busy` for a wait to identify."""
        self.silent: list[web.WebSocketResponse] = []
        self._asks: dict[str, Ask] = {}
        self._by_nonce: dict[str, Json] = {}

    async def __aenter__(self) -> Self:
        application = web.Application()
        application.add_routes([web.get("/", self._gateway), web.route("*", "/api/{path:.*}", self._rest)])
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port: int = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    def channel(self, shard: int = 0) -> Json:
        made = payloads.channel(self.guild_ids[shard])
        return self.channels.setdefault(made["id"], made)

    def group_dm(self) -> Json:
        made = payloads.group_dm()
        return self.channels.setdefault(made["id"], made)

    def own_dm(self) -> Json:
        """Open a person's DM with the bot."""
        made: Json = payloads.group_dm() | {"type": 1}
        return self.channels.setdefault(made["id"], made)

    def said(self, channel: Json) -> list[Json]:
        return [message for message in self.messages.values() if message["channel_id"] == channel["id"]]

    def expire_tokens(self) -> None:
        for ask in self._asks.values():
            ask.has_expired = True

    async def command(self, channel: Json, who: Json, name: str, **options: str | int) -> Ask:
        types = {str: 3, int: 4, bool: 5}
        given = [{"name": key, "type": types[type(value)], "value": value} for key, value in options.items()]
        data = {"id": "1", "name": "bowl", "type": 1, "options": [{"name": name, "type": 1, "options": given}]}
        return await self._ask(Ask(channel, None), who, data)

    async def click(self, message: Json, who: Json, custom_id: str) -> Ask:
        ask = Ask(self.channels[message["channel_id"]], message)
        return await self._ask(ask, who, {"custom_id": custom_id, "component_type": 2})

    async def submit(self, channel: Json, message: Json | None, who: Json, custom_id: str, filled: str | Json) -> Ask:
        """Sends a form with its one text, or with a choice for each of its menus."""
        if isinstance(filled, str):
            fields = [{"type": 4, "custom_id": "name", "value": filled}]
        else:
            fields = [{"type": 3, "custom_id": name, "values": [value]} for name, value in filled.items()]
        labelled = [{"type": 18, "component": field} for field in fields]
        return await self._ask(Ask(channel, message), who, {"custom_id": custom_id, "components": labelled})

    async def emit(self, name: str, data: Json, socket: web.WebSocketResponse | None = None) -> None:
        told = {key: value for key, value in data.items() if key != self.lacking.get(name)}
        await (self.sockets[0] if socket is None else socket).send_json({"op": 0, "t": name, "s": 1, "d": told})

    async def _ask(self, ask: Ask, who: Json, data: Json) -> Ask:
        ask_id = new_id()
        self._asks[ask_id], ask.user_id = ask, who["id"]
        by_server = self._is_member(ask.channel) or ask.channel.get("guild_id") in self.commands_only
        event = payloads.interaction(ask_id, ask.channel, who, data, ask.pressed, by_server)
        with suppress(TimeoutError, ConnectionError, KeyError):
            async with asyncio.timeout(ANSWER_WITHIN):
                shard = self.guild_ids.index(ask.channel.get("guild_id", self.guild_ids[0]))
                await self.emit("INTERACTION_CREATE", event, self.sockets[shard])
                await ask.answered.wait()
        return ask

    def _is_member(self, channel: Json) -> bool:
        return "guild_id" in channel and channel["guild_id"] not in self.visited

    async def _gateway(self, request: web.Request) -> web.StreamResponse:
        fate = self.handshakes.pop(0) if self.handshakes else None
        if not self.gateway_is_up or fate == "refused":
            return web.Response(status=503)
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        if fate == "closed":
            await socket.close(code=1001)
            return socket
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
        async for frame in socket:
            match json.loads(frame.data) if frame.type is WSMsgType.TEXT and socket not in self.silent else None:
                case {"op": 1}:
                    await socket.send_json({"op": 11})
                case {"op": 2, "d": hello} if fate != "busy":
                    await self._identify(socket, hello)
                case {"op": 2 | 6}:
                    await socket.send_json({"op": 9, "d": False})
        return socket

    async def _identify(self, socket: web.WebSocketResponse, hello: Json) -> None:
        self.intents, self.presence, shard = hello["intents"], hello.get("presence", {}), hello["shard"]
        joined = [guild_id for guild_id in self.guild_ids[shard[0] :][:1] if guild_id not in self.visited]
        joined += self.more_guild_ids
        await self.emit("READY", payloads.ready(shard, joined, f"ws://127.0.0.1:{self.port}/"), socket)
        for guild_id in joined:
            channels = [channel for channel in self.channels.values() if channel.get("guild_id") == guild_id]
            await self.emit("GUILD_CREATE", payloads.guild(guild_id, channels), socket)
        self.sockets[shard[0]] = socket

    async def _rest(self, request: web.Request) -> web.Response:
        path = request.match_info["path"]
        self.requests.append(
            line := f"{request.method} /{path}{' upload' * request.content_type.startswith('multipart/')}"
        )
        if not self.api_is_up:
            return web.Response(status=503)
        if request.content_type.startswith("multipart/"):
            body = json.loads(str((await request.post())["payload_json"]))
        else:
            body = await request.json() if request.can_read_body else {}
        try:
            if trouble := next((trouble for trouble in self.troubles if re.search(trouble.pattern, line)), None):
                self.troubles.remove(trouble)
                await asyncio.sleep(trouble.delay)
                if trouble.is_taken:
                    self._route(request.method, path.split("/"), body)
                if trouble.banned_for:
                    ban = {"code": 0, "message": "You are being blocked from accessing our API temporarily."}
                    headers = {"Content-Type": "application/json", "Retry-After": str(trouble.banned_for)}
                    return web.Response(status=429, body=json.dumps(ban).encode(), headers=headers)
                if trouble.page:
                    return web.Response(status=trouble.status, text=trouble.page, content_type="text/html")
                if trouble.status:
                    raise _Failure(trouble.status, trouble.code)
            if path in ("users/@me", "gateway/bot") and request.headers["Authorization"] != f"Bot {self.token}":
                raise _Failure(401, 0)
            status, answer = 200, self._route(request.method, path.split("/"), body)
        except _Failure as failure:
            status, answer = failure.args[0], {"code": failure.args[1], "message": "No", "retry_after": 0.2}
        # discord.py takes a 429 without Via for a ban, and JSON only under this exact content type.
        headers = {"Content-Type": "application/json", "Via": "loopback"}
        headers["Date"] = formatdate(time.time() + self.seconds_ahead, usegmt=True)
        return web.Response(status=status, body=json.dumps(answer).encode(), headers=headers)

    def _route(self, method: str, path: list[str], body: Any) -> Any:
        match method, *path:
            case _, "channels", channel_id, *_ if channel_id in self.channels and not self._is_member(
                self.channels[channel_id]
            ):
                raise _Failure(403, 50001)
            case _, "channels", _, "messages", message_id if (
                self.messages.get(message_id, {}).get("flags", 0) & PRIVATE
            ):
                raise _Failure(404, 10008)
            case _, "webhooks", _, ask_id, *_ if self._asks[ask_id].has_expired:
                raise _Failure(401, 50027)
            case "POST", "interactions", ask_id, _, "callback":
                return self._callback(ask_id, body["type"], body.get("data", {}))
            case "POST", "webhooks", _, ask_id:
                self._asks[ask_id].replies.append(message := self._reply(self._asks[ask_id], body))
                return message
            case _, "webhooks", _, ask_id, "messages", "@original":
                return self._change(method, next((reply["id"] for reply in self._asks[ask_id].replies), ""), body)
            case "POST", "channels", channel_id, "messages":
                return self._post(channel_id, body)
            case (_, "channels", _, "messages", message_id) | (_, "webhooks", _, _, "messages", message_id):
                return self._change(method, message_id, body)
            case "GET", "applications", _, "commands":
                return self.commands
            case "PUT", "applications", _, "commands":
                if any(each["type"] == 4 for each in self.commands) and all(each["type"] != 4 for each in body):
                    raise _Failure(400, 50240)
                self.commands = [{"id": "1", "application_id": payloads.APPLICATION_ID, **each} for each in body]
                return [self._less(method, each) for each in self.commands]
            case "GET", "applications", _, "emojis":
                return {"items": self.emojis}
            case "POST", "applications", _, "emojis":
                self.emojis.append({"id": new_id(), "name": body["name"]})
                return self._less(method, self.emojis[-1])
            case "GET", "gateway", "bot":
                limit = {"remaining": self.logins_left, "reset_after": self.logins_reset_after * 1000}
                return {
                    "url": f"ws://127.0.0.1:{self.port}/",
                    "shards": len(self.guild_ids),
                    "session_start_limit": limit,
                }
            case "GET", "channels", channel_id:
                return self.channels[channel_id]
            case "GET", "users", "@me":
                return payloads.BOT
            case "GET", "oauth2", "applications", "@me":
                return self.application
        raise NotImplementedError(method, path)

    def _callback(self, ask_id: str, kind: int, data: Json) -> Json:
        ask = self._asks[ask_id]
        if ask.kind:
            raise _Failure(400, 40060)
        if (seconds := time.perf_counter() - ask.sent) > ANSWER_WITHIN:
            raise _Failure(404, 10062)
        if kind == 7 and (ask.pressed or {}).get("is_deleted"):
            raise _Failure(404, 10008)
        ask.kind, ask.seconds = kind, seconds
        message = _edited(ask.pressed, data) if ask.pressed and kind in (6, 7) else self._reply(ask, data)
        message["flags"] |= THINKING * (kind == 5)
        ask.replies.append(message)
        ask.answered.set()
        resource = {"resource": {"type": kind, "message": message}} if kind in (4, 7) else {}
        told = {"response_message_id": message["id"], "response_message_ephemeral": bool(message["flags"] & PRIVATE)}
        return {"interaction": {"id": ask_id, **told}, **resource}

    def _less(self, method: str, answer: Json) -> Json:
        return {key: value for key, value in answer.items() if key != self.lacking.get(method)}

    def _reply(self, ask: Ask, body: Json) -> Json:
        message = self._post(ask.channel["id"], body)
        message["installer"] = (ask.pressed or {}).get("installer", ask.user_id)
        message["flags"] |= PRIVATE * self.hides_replies
        return message

    def _post(self, channel_id: str, body: Json) -> Json:
        message = _edited(payloads.message(channel_id), body)
        if body.get("enforce_nonce"):
            message = self._by_nonce.setdefault(body["nonce"], message)
        return self.messages.setdefault(message["id"], message)

    def _change(self, method: str, message_id: str, body: Json) -> Json:
        if message_id not in self.messages:
            raise _Failure(404, 10008)
        if method == "DELETE":
            self.messages[message_id]["is_deleted"] = True
            return self.messages.pop(message_id)
        return self.messages[message_id] if method == "GET" else _edited(self.messages[message_id], body)


def _edited(message: Json, body: Json) -> Json:
    message.update({key: body[key] for key in ("content", "embeds", "components") if key in body})
    message["flags"] = (message | body)["flags"] & ~THINKING | message["flags"] & PRIVATE
    return message
