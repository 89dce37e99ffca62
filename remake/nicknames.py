"""These are the rules for players' names: which are allowed, and which are translated."""

import unicodedata
from typing import NamedTuple

from remake.events import RefusedError

YOU = "You"  # the name in records and views of a person who has chosen no nickname
WIDEST = 16  # in columns, which is room for eight hanzi
LONGEST = 40  # in characters, as in a record, since combining accents take no column
_INVISIBLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}  # Unicode categories


class PlayerName(NamedTuple):
    """A name that the game gave is translated on screen. One that a person chose never is."""

    text: str
    built_in: bool = False


def fits(text: str) -> bool:
    """Return True if the text is short enough for a nickname and has no invisible characters."""
    visible = not any(unicodedata.category(char) in _INVISIBLE for char in text)
    return visible and len(text) <= LONGEST and _columns(text) <= WIDEST


def nickname(text: str) -> str:
    """Return the text stripped of outer spaces, or raise `RefusedError` if it is no nickname."""
    name = text.strip(" \u3000")
    if not (fits(name) and name.strip() and _columns(name) > 0):
        raise RefusedError(
            "name", f"a nickname is 1 to {WIDEST} letters or 8 hanzi, with no control characters"
        )
    return name


def _columns(text: str) -> int:
    from wcwidth import wcswidth  # imported late, since every command would wait for its tables

    return int(wcswidth(text))
