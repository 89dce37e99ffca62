"""A reason in words. It needs no font, so the command line can say it too."""

from collections.abc import Callable, Sequence

from remake.ai.coach.reasons import Reason


def sentence(reason: Reason, strings: Callable[..., str], names: Sequence[str]) -> str:
    """`strings` is a language's `Strings` or `Words`, and `names` are as they should be shown."""
    return strings(
        f"why.{reason.why}",
        name=None if reason.seat is None else names[reason.seat],
        n=reason.n,
        color=reason.color and strings(f"why.{reason.color.name.lower()}"),
        points=reason.points,
    )
