"""Dice that follow from a game's seed: a crash cannot reroll them, and anyone can check them afterwards."""

import hashlib
import hmac
from collections.abc import Callable

SEED_BYTES = 32
FACES = range(1, 7)

Dice = Callable[[int, int, int, int], int]
"""Gives the face for a seat, frame, throw and die, each counted from 0."""


def seeded(seed: bytes) -> Dice:
    def face(seat: int, frame: int, throw: int, die: int) -> int:
        digest = hmac.digest(seed, b"%d:%d:%d:%d" % (seat, frame, throw, die), "sha256")
        return 1 + int.from_bytes(digest, "big") % 6

    return face


def fingerprint(seed: bytes) -> str:
    """Commit to a seed without giving it away."""
    return hashlib.sha256(seed).hexdigest()
