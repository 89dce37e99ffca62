"""What the commands, events and views of both games have in common. All of it is plain JSON."""

from typing import Any, Generic, TypeVar

import msgspec

T = TypeVar("T")


class Message(msgspec.Struct, frozen=True, tag_field="type", omit_defaults=True):
    """A command, or an event that no record holds in this form."""


class Ready(Message, frozen=True, tag="ready"):
    """In Ayafuda, for the next deal. In Erzhang, for the dice."""

    at: int | None = None


class NewPhase(Message, frozen=True, tag="phase"):
    phase: str


class IsReady(Message, frozen=True, tag="ready"):
    player: int
    ready: bool


class Introduced(Message, frozen=True, tag="introduced"):
    """A player has a new nickname or portrait. The view has them."""

    player: int


class Player(msgspec.Struct, frozen=True, kw_only=True):
    player: int
    name: str
    computer: bool
    away: bool = False
    ready: bool = False
    portrait: str | None = None


class TableView(msgspec.Struct, frozen=True, kw_only=True, tag_field="game"):
    """All that one seat knows: enough to draw the table. What does not apply is None or empty."""

    round: int
    you: int | None  # None for a watcher
    host: int | None = None
    locked: bool = False
    watchers: tuple[Player, ...] = ()
    seconds_left: float | None = None


class Update(msgspec.Struct, Generic[T], frozen=True):
    """The events since the last update, as this seat may see them, and the view after them."""

    events: tuple[Any, ...]
    view: T


class Refused(msgspec.Struct, frozen=True):
    why: str  # a key in the strings


def to_json(value: object) -> bytes:
    return _ENCODER.encode(value)


def from_json(text: bytes | str, kind: Any) -> Any:
    """Raises `msgspec.DecodeError` for anything but a value of this kind."""
    return msgspec.json.decode(text, type=kind, dec_hook=_card)


def _card(kind: Any, code: object) -> object:
    if not isinstance(code, str):
        raise TypeError("Expected a card's code as a string")
    return kind.parse(code)


_ENCODER = msgspec.json.Encoder(enc_hook=lambda card: card.code)
