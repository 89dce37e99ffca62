"""Puts the coach's reason for a move into words, for the window and for the command line."""

from collections.abc import Callable, Sequence

from remake.ai.coach.reasons import Reason


def sentence(reason: Reason, strings: Callable[..., str], names: Sequence[str]) -> str:
    """Return the reason as a sentence in the language of `strings`, with these players' names."""
    return strings(
        f"why.{reason.why}",
        name=None if reason.seat is None else names[reason.seat],
        n=reason.n,
        color=reason.color and strings(f"why.{reason.color.name.lower()}"),
        points=reason.points,
    )
