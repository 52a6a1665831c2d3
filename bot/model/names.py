"""Whether two names are the same. A name is always stored and shown as it was typed."""

import unicodedata

_BLANK = "\u115f\u1160\u2800\u3164\uffa0"
"""Letters and signs that draw nothing."""


def folded(name: str) -> str:
    """Fold away a name's case, its spaces, what cannot be seen, and how its letters are encoded."""
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    seen = (
        each for each in letters if not each.isspace() and each not in _BLANK and unicodedata.category(each) != "Cf"
    )
    return "".join(seen).replace("i\u0307", "i")  # Folding leaves the dot of a capital İ behind.
