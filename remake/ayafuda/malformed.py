"""The error for an argument that is not a card, seat, move or event, and helpers to detect one."""

from collections.abc import Sequence
from numbers import Integral
from reprlib import repr as brief
from typing import TypeGuard

from remake.events import RuleError


class MalformedError(RuleError, TypeError, KeyError, IndexError, AttributeError):
    """An argument to the rules is of the wrong kind.

    It has all these base classes so that code which caught version 1.0's errors still works.
    """

    __str__ = ValueError.__str__  # `KeyError` would put the message in quotes


def malformed(value: object, wanted: str) -> MalformedError:
    return MalformedError(f"{brief(value)} is not {wanted}")


def is_whole(value: object) -> TypeGuard[int]:
    """Return True for a Python or NumPy integer, but not for a `bool` or a `Card`."""
    return type(value) is int if isinstance(value, int) else isinstance(value, Integral)


def is_sequence(values: object, length: int | None = None) -> TypeGuard[Sequence[object]]:
    return (
        isinstance(values, tuple | list | Sequence)
        and not isinstance(values, str)
        and length in (None, len(values))
    )
