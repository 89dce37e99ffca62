"""What the commands, events and views of both games have in common. All of it is plain JSON."""

from functools import cache
from operator import attrgetter
from typing import Any, Generic, Literal, TypeVar, get_args

import msgspec

T = TypeVar("T")
Phrase = Literal[
    "hello", "thanks", "well_played", "oops", "hurry", "again", "bye", "sorry", "lucky", "wait"
]
PHRASES: tuple[Phrase, ...] = get_args(Phrase)


class Message(msgspec.Struct, frozen=True, tag_field="type", omit_defaults=True):
    """A command, or an event that no record holds in this form."""


class Ready(Message, frozen=True, tag="ready"):
    """In Ayafuda, for the next deal. In Erzhang, for the dice."""

    at: int | None = None


class Say(Message, frozen=True, tag="say"):
    phrase: Phrase


class Lock(Message, frozen=True, tag="lock"):
    locked: bool


class Remove(Message, frozen=True, tag="remove"):
    player: int


class Back(Message, frozen=True, tag="back"):
    """It does nothing but what every command does: take one's seat back."""


SharedCommand = Say | Lock | Remove | Back


class NewPhase(Message, frozen=True, tag="phase"):
    phase: str


class IsReady(Message, frozen=True, tag="ready"):
    player: int
    ready: bool


class Introduced(Message, frozen=True, tag="introduced"):
    """A player has a new nickname or portrait. The view has them."""

    player: int


class Arrived(Message, frozen=True, tag="arrived"):
    player: int
    name: str


class Left(Message, frozen=True, tag="left"):
    player: int
    name: str


class Away(Message, frozen=True, tag="away"):
    player: int


class IsBack(Message, frozen=True, tag="back"):
    player: int


class Said(Message, frozen=True, tag="say"):
    player: int
    phrase: str


class NewHost(Message, frozen=True, tag="host"):
    player: int


class Locked(Message, frozen=True, tag="lock"):
    locked: bool


class Afresh(Message, frozen=True, tag="afresh"):
    """No event leads to this view: it is the first at a table, or the first after a drop."""


SharedEvent = Arrived | Left | Away | IsBack | Said | NewHost | Locked | Afresh


class Participant(msgspec.Struct, frozen=True, kw_only=True):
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
    watchers: tuple[Participant, ...] = ()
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
    return _decoder(kind).decode(text)


def from_builtins(value: object, kind: Any) -> Any:
    """`from_json`, for what has been parsed already."""
    return from_json(to_json(value), kind)


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, dec_hook=_card)


def _card(kind: Any, code: object) -> object:
    if not isinstance(code, str):
        raise TypeError("Expected a card's code as a string")
    return kind.parse(code)


_ENCODER = msgspec.json.Encoder(enc_hook=attrgetter("code"))
