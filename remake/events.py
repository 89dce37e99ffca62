"""What the events of both games have in common."""

from collections.abc import Mapping
from typing import Annotated, Any, Protocol, Self, TypeVar

import msgspec

FORMAT = 1

AnyCard = TypeVar("AnyCard")
Name = Annotated[str, msgspec.Meta(max_length=40)]
Amount = Annotated[int, msgspec.Meta(ge=-(10**15), le=10**15)]


class RuleError(ValueError):
    """An event or a command that is well formed, but against the rules."""


class RefusedError(RuleError):
    """A command that will not be carried out. `why` is a key for the strings."""

    def __init__(self, why: str, message: str) -> None:
        super().__init__(message)
        self.why = why


def require(condition: object, why: str) -> None:
    if not condition:
        raise RefusedError(why, why.replace("_", " "))


class Event(msgspec.Struct, frozen=True, tag_field="type", tag=str.lower, omit_defaults=True):
    """One line of a record."""


class _Owned(Event, frozen=True, kw_only=True):
    """By keyword only, so that the other fields of a `start` keep their places."""

    you: Any = None  # the player whose copy this is
    shared: Any = None  # at a shared table: a random name that all copies of the record have


class Opening(_Owned, frozen=True, tag="start"):
    """A record's first line. Other writers may put anything under the optional keys."""

    format: int
    game: str
    players: tuple[Name, ...]
    date: Any = None
    seed: Any = None
    version: Any = None


class Game(Protocol):
    """A game in progress, which is nothing but the events pushed into it."""

    @property
    def totals(self) -> list[int]: ...

    @property
    def rounds(self) -> int:
        """How many rounds have begun."""

    @property
    def finished(self) -> bool: ...

    def push(self, event: Any) -> None:
        """Apply the event, or raise `RuleError` and change nothing."""

    def copy(self) -> Self: ...


def card_with_code(code: str, cards: Mapping[str, AnyCard]) -> AnyCard:
    if code.upper() not in cards:
        raise ValueError(f"there is no card {code[:12]!r}")
    return cards[code.upper()]
