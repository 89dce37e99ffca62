"""Refuse what is no card, seat, move or event at all, before it can change anything."""

from collections.abc import Sequence
from numbers import Integral
from reprlib import repr as brief

from remake.events import RuleError


class MalformedError(RuleError, TypeError, KeyError, IndexError, AttributeError):
    """A value of the wrong kind. It is also each error that version 1.0 raised for one."""

    __str__ = ValueError.__str__  # `KeyError` would put the message in quotes


def malformed(value: object, wanted: str) -> MalformedError:
    return MalformedError(f"{brief(value)} is not {wanted}")


def is_whole(value: object) -> bool:
    """NumPy's integers count. `True` and the cards, which Python takes for integers, do not."""
    return type(value) is int if isinstance(value, int) else isinstance(value, Integral)


def is_row(values: object, length: int | None = None) -> bool:
    return (
        isinstance(values, tuple | list | Sequence)
        and not isinstance(values, str)
        and length in (None, len(values))
    )
