"""Turns whatever keeps the bot from Discord into one line for the host, with the cause and the cure."""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord
from discord.gateway import ReconnectWebSocket

from bot.config import GET_A_TOKEN
from bot.discord_io.errors import FAILURES, cause_of, seconds_banned

_UNAUTHORISED = 401
_BAD_TOKEN = 4004
_BAD_SHARDS = (4010, 4011)
# OpenSSL's reasons for refusing a certificate.
_NOT_YET_VALID, _EXPIRED, _UNKNOWN_ISSUER = 9, 10, 20


class NoDiscord(Exception):
    """Its text is that line."""


class TokenRejected(NoDiscord):
    def __init__(self) -> None:
        super().__init__(f"Discord rejected DISCORD_TOKEN. {GET_A_TOKEN}")


class Unreachable(NoDiscord):
    """Trying again may help."""


class Banned(NoDiscord):
    """Trying again too soon can make it last longer."""

    def __init__(self, cause: str, seconds: float) -> None:
        super().__init__(f"{cause}. That lasts {seconds // 60 + 1:.0f} more minutes, which the bot waits out.")
        self.seconds = seconds


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise TokenRejected from None
    except discord.ConnectionClosed as error:
        if error.code == _BAD_TOKEN:
            raise TokenRejected from None
        cure = "Check SHARD_COUNT and SHARD_IDS." if error.code in _BAD_SHARDS else GET_A_TOKEN
        raise NoDiscord(f"Discord closed the connection with code {error.code}. {cure}") from None
    except LookupError as error:
        raise NoDiscord(f"Discord sent what discord.py cannot read ({error!r}). Upgrade the bot.") from None
    except discord.GatewayNotFound as error:
        raise _of_a_request(error.__cause__ or error) from None
    except (*FAILURES, ReconnectWebSocket) as error:
        raise _of_a_request(error) from None


def _of_a_request(error: BaseException) -> NoDiscord:
    if isinstance(error, discord.HTTPException) and error.status == _UNAUTHORISED:
        return TokenRejected()
    if seconds := seconds_banned(error):
        return Banned(cause_of(error), seconds)
    cause = error.certificate_error if isinstance(error, aiohttp.ClientConnectorCertificateError) else None
    reason = cause.verify_code if isinstance(cause, ssl.SSLCertVerificationError) else None
    if reason == _UNKNOWN_ISSUER:
        return NoDiscord(
            "This Python does not trust Discord's certificate, so it probably has no root certificates. On macOS, "
            "run Install Certificates.command in its folder under Applications. On Linux, install ca-certificates."
        )
    if reason in (_NOT_YET_VALID, _EXPIRED):  # A machine that has just booted may yet set it.
        return Unreachable(
            f"Discord's certificate is not valid on {discord.utils.utcnow().date()}, which is today by this machine's "
            "clock. Set the clock."
        )
    return Unreachable(f"Discord cannot be reached ({cause_of(error)}). Check the network, and discordstatus.com.")
