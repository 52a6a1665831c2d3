"""The tokens of recent interactions. Each can write where the bot itself may not, for 15 minutes. None is stored."""

import time
from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

import discord

_GOOD_FOR = 15 * 60 - 10


class Token(NamedTuple):
    secret: str
    expires_at: float
    is_only_way: bool
    """The bot is known to have no access to the channel, so asking would only count against it."""
    follow_up: int | None = None
    """The message that it can edit, unless that is the interaction's own answer."""


class Tokens:
    def __init__(self) -> None:
        self._by_channel: OrderedDict[int, Token] = OrderedDict()
        self._by_message: OrderedDict[int, Token] = OrderedDict()
        self._listeners: list[Callable[[int], None]] = []

    def listen(self, listener: Callable[[int], None]) -> None:
        """Add a listener, which is given the channel of each new token."""
        self._listeners.append(listener)

    def note(self, interaction: discord.Interaction, is_only_way: bool) -> Token:
        """Keep the token of an interaction that has just been answered."""
        token = Token(interaction.token, time.monotonic() + _GOOD_FOR, is_only_way)
        _put(self._by_channel, interaction.channel_id or 0, token)
        for listener in self._listeners:
            listener(interaction.channel_id or 0)
        return token

    def note_message(self, message_id: int, token: Token) -> None:
        _put(self._by_message, message_id, token)

    def drop(self, token: Token) -> None:
        for tokens in (self._by_channel, self._by_message):
            tokens.update(
                {key: each._replace(expires_at=0) for key, each in tokens.items() if each.secret == token.secret}
            )

    def for_channel(self, channel_id: int) -> Token | None:
        return _get(self._by_channel, channel_id)

    def for_message(self, message_id: int) -> Token | None:
        return _get(self._by_message, message_id)


def _put(tokens: OrderedDict[int, Token], key: int, token: Token) -> None:
    while tokens and next(iter(tokens.values())).expires_at <= time.monotonic():
        tokens.popitem(last=False)
    tokens[key] = token
    tokens.move_to_end(key)


def _get(tokens: OrderedDict[int, Token], key: int) -> Token | None:
    token = tokens.get(key)
    return token if token and time.monotonic() < token.expires_at else None
