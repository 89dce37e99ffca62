"""Sentences about shared tables."""

import random

from remake import __version__
from remake.toolbox.words import Words


def failure(words: Words, why: str, version: str | None = None) -> str:
    """A plain sentence, also for a reason that only a later server knows."""
    if f"failure.{why}" in words.strings:
        theirs = words.legible(str(version or "?")[:20])
        return words(f"failure.{why}", theirs=theirs, ours=__version__)
    known = words.strings.get(f"refused.{why}")
    return known or words("failure.unknown", why=words.legible(why[:40]))


def suggested_name(words: Words) -> str:
    """So that Return is enough to sit down."""
    return words("nickname.suggested", n=random.randrange(10, 100))
