"""The base classes and errors that the rules of both games share."""

from collections.abc import Mapping
from typing import Annotated, Any, Protocol, Self, TypeVar

import msgspec

AnyCard = TypeVar("AnyCard")
Name = Annotated[str, msgspec.Meta(max_length=40)]
Amount = Annotated[int, msgspec.Meta(ge=-(10**15), le=10**15)]


class RuleError(ValueError):
    """An event or a command breaks the rules of the game."""


class RefusedError(RuleError):
    """A command was refused. `why` is a short key, used to look up the text that players read."""

    def __init__(self, why: str, message: str) -> None:
        super().__init__(message)
        self.why = why


def require(condition: object, why: str) -> None:
    """Raise `RefusedError` with the key `why` unless the condition is true."""
    if not condition:
        raise RefusedError(why, why.replace("_", " "))


class Event(msgspec.Struct, frozen=True, tag_field="type", tag=str.lower, omit_defaults=True):
    """Something that happened in a game. Each event is one line of a record."""


class Message(msgspec.Struct, frozen=True, tag_field="type", omit_defaults=True):
    """The base of commands and of the events that are sent to players but never recorded."""


class Ready(Message, frozen=True, tag="ready"):
    """Says that a player is ready for the next deal in Ayafuda, or for the dice in Erzhang."""

    at: int | None = None


class _Ownership(Event, frozen=True, kw_only=True):
    """The fields that say whose copy of a record this is. They come last in the first line."""

    you: Any = None  # the number of the player whose copy of the record this is
    shared: Any = None  # at a shared table: a random name that all copies of the record have
    owner: Any = None  # the nickname of the person whose copy this is, if seats changed hands


class Opening(_Ownership, frozen=True, tag="start"):
    """A record's first line. Other programs may write anything in its optional fields."""

    format: int
    game: str
    players: tuple[Name, ...]
    date: Any = None
    seed: Any = None
    version: Any = None


class Game(Protocol):
    """The state of a game, which changes only when an event is pushed into it."""

    @property
    def totals(self) -> list[int]: ...

    @property
    def rounds(self) -> int:
        """Return the number of rounds that have begun."""

    @property
    def finished(self) -> bool: ...

    def push(self, event: Any) -> None:
        """Apply the event, or raise `RuleError` and change nothing."""

    def copy(self) -> Self: ...


def card_with_code(code: str, cards: Mapping[str, AnyCard]) -> AnyCard:
    if code.upper() not in cards:
        raise RuleError(f"there is no card {code[:12]!r}")
    return cards[code.upper()]
