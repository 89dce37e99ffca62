"""The rules for players' names: which are allowed, which look alike, and which are translated."""

import json
import re
import unicodedata
from functools import cache, lru_cache
from itertools import accumulate
from operator import eq
from typing import NamedTuple

from remake import RESOURCES
from remake.events import RefusedError

JOINERS = "\u200c\u200d\u2060"  # the non-joiner, the joiner and the word joiner
# The grapheme joiner and the variation selectors only modify the character before them.
_SHAPELESS = re.compile(f"[{JOINERS}\u034f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
YOU = "You"  # the name in records and views of a person who has chosen no nickname
WIDEST = 16  # in columns, which is room for eight hanzi
LONGEST = 40  # in characters, as in a record, since combining accents take no column
SHOWN = 96  # the pixels that the narrowest list of players has for a name
_INVISIBLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}  # Unicode categories
# The East Asian scripts, the full-width forms and the emoji. They are listed here because a page
# and its server must agree, and libraries and versions of Unicode differ about widths.
_WIDE = (
    (0x1100, 0x115F),
    (0x2E80, 0xA4CF),
    (0xAC00, 0xD7A3),
    (0xF900, 0xFAFF),
    (0xFE30, 0xFE6F),
    (0xFF01, 0xFF60),
    (0xFFE0, 0xFFE6),
    (0x1F300, 0x1F3FA),
    (0x1F400, 0x1FAFF),
    (0x20000, 0x3FFFF),
)


class PlayerName(NamedTuple):
    """A player's name. A `built_in` name is translated on screen, and a chosen one never is."""

    text: str
    built_in: bool = False


def fits(text: str) -> bool:
    """Return True if the text is short enough for a nickname and has no control characters."""
    visible = not any(unicodedata.category(char) in _INVISIBLE for char in as_drawn(text))
    return visible and len(text) <= LONGEST and _columns(text) <= WIDEST


def nickname(text: str) -> str:
    """Return the text as a nickname, with its ends trimmed, or raise `RefusedError` if invalid."""
    name = text.strip(" \u3000" + JOINERS)
    if not (fits(name) and as_drawn(name).strip() and _columns(name) > 0):
        raise RefusedError(
            "name", f"a nickname is 1 to {WIDEST} letters or 8 hanzi, with no control characters"
        )
    return name


def look_alike(one: str, other: str) -> bool:
    """Return True if two names could be mistaken for each other, and so cannot share a table."""
    return any(map(eq, _forms(one), _forms(other)))


def as_drawn(text: str) -> str:
    """Return the text with its joiners left out, and its accents combined with their letters."""
    return unicodedata.normalize("NFC", _SHAPELESS.sub("", text))


class _Lettering(NamedTuple):
    """Facts about the fonts, saved by `rebuild_fonts.py` so that a server need not load them."""

    missing: re.Pattern[str]  # matches a character that is drawn as a box
    twins: dict[int, str]  # maps all the characters of one shape to the first of them
    widths: dict[str, int]  # has each character that is not 12 pixels wide


@cache
def _lettering() -> _Lettering:
    noted = json.loads((RESOURCES / "fonts" / "look-alikes.json").read_bytes())
    return _Lettering(
        re.compile(f"[^{noted['drawn']}]"),
        {ord(char): group[0] for group in noted["twins"] for char in group},
        {char: int(width) for width, chars in noted["widths"].items() for char in chars},
    )


@lru_cache(1024)
def _forms(name: str) -> tuple[str, ...]:
    """Return the three forms in which names are compared: case-folded, as drawn, and cut short."""
    lettering, name = _lettering(), as_drawn(name)
    spelling = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    whole = lettering.missing.sub("□", name)
    shapes = [text.translate(lettering.twins) for text in (whole, _shortened(whole))]
    return tuple(" ".join(form.split()) for form in (spelling, *shapes))


def _shortened(name: str) -> str:
    ellipsis, *widths = (_lettering().widths.get(char, 12) for char in "…" + name)
    if sum(widths) <= SHOWN:
        return name
    return name[: sum(end + ellipsis <= SHOWN for end in accumulate(widths))] + "…"


def _columns(text: str) -> int:
    """Count two columns for a wide character, none for an accent or a vowel sign, and else one."""
    codes = (ord(char) for char in as_drawn(text) if not unicodedata.category(char).startswith("M"))
    return sum(1 + any(first <= code <= last for first, last in _WIDE) for code in codes)
