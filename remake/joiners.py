"""Handles joiners: the invisible Unicode characters that some people's names contain."""

import re
import unicodedata

JOINERS = "\u200c\u200d\u2060"  # the non-joiner, the joiner and the word joiner
# The grapheme joiner and the variation selectors only modify the character before them.
_SHAPELESS = re.compile(f"[{JOINERS}\u034f\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def as_drawn(text: str) -> str:
    """Return the text with its joiners left out, and its accents combined with their letters."""
    return unicodedata.normalize("NFC", _SHAPELESS.sub("", text))
