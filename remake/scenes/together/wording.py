"""Explains in a sentence why a shared table could not be reached, or refused a request."""

from remake import __version__
from remake.toolbox.words import Words


def failure_message(words: Words, why: str, version: str | None = None, cause: str = "") -> str:
    """Return the sentence that explains an error code, even one from a newer server."""
    if f"failure.{why}" in words.strings:
        theirs = words.legible(str(version or "?")[:20])
        return words(f"failure.{why}", theirs=theirs, ours=__version__, cause=words.legible(cause))
    known = words.strings.get(f"refused.{why}")
    return known or words("failure.unknown", why=words.legible(why[:40]))
