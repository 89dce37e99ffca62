"""Error messages and suggested nicknames for shared tables."""

import random

from remake import __version__
from remake.toolbox.words import Words


def failure_message(words: Words, why: str, version: str | None = None) -> str:
    """Return the sentence that explains an error code, even one from a newer server."""
    if f"failure.{why}" in words.strings:
        theirs = words.legible(str(version or "?")[:20])
        return words(f"failure.{why}", theirs=theirs, ours=__version__)
    known = words.strings.get(f"refused.{why}")
    return known or words("failure.unknown", why=words.legible(why[:40]))


def suggested_name(words: Words) -> str:
    """Return a random guest name, so that the person can join without typing one."""
    return words("nickname.suggested", n=random.randrange(10, 100))
