"""What a person may be called."""

import unicodedata

from remake.events import RefusedError

WIDEST = 16  # columns: eight hanzi
LONGEST = 40  # characters, as in a record; accents that combine take no column
_UNSEEN = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def fits(text: str) -> bool:
    """Whether a nickname could be, or begin with, this text."""
    from wcwidth import wcswidth

    seen = not any(unicodedata.category(char) in _UNSEEN for char in text)
    return seen and len(text) <= LONGEST and wcswidth(text) <= WIDEST


def nickname(text: str) -> str:
    """The text without the spaces round it. Raises `RefusedError` if it will not do."""
    from wcwidth import wcswidth

    name = text.strip(" \u3000")
    if not (fits(name) and name.strip() and wcswidth(name) > 0):
        raise RefusedError(
            "name", f"a nickname is 1 to {WIDEST} letters or 8 hanzi, with no control characters"
        )
    return name
