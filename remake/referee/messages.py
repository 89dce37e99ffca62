"""The commands, events and view fields that both games share, and their encoding as JSON."""

from functools import cache
from operator import attrgetter
from typing import Annotated, Any, Generic, Literal, TypeVar, get_args

import msgspec

from remake.ai.regulars import HABITS
from remake.events import Message
from remake.nicknames import PlayerName
from remake.storage.formats import parse_card

T = TypeVar("T")
Phrase = Literal[
    "hello", "thanks", "well_played", "oops", "hurry", "again", "bye", "sorry", "lucky", "wait"
]
PHRASES: tuple[Phrase, ...] = get_args(Phrase)
Regulars = Annotated[int, msgspec.Meta(ge=0, le=len(HABITS))]
Portrait = Annotated[str, msgspec.Meta(pattern=r"^[a-z0-9_]{1,24}\Z")]


class Say(Message, frozen=True, tag="say"):
    phrase: Phrase


class Lock(Message, frozen=True, tag="lock"):
    locked: bool


class Remove(Message, frozen=True, tag="remove"):
    player: int
    person: int | None = None  # if given, it says who is meant, since a seat may change hands


class Introduce(Message, frozen=True, tag="introduce"):
    """Changes the sender's nickname at their table, and their portrait if one is given."""

    name: str
    portrait: Portrait | None = None


class SetRegulars(Message, frozen=True, tag="regulars"):
    """The host's choice of how many regulars (computer players) sit in a shared Erzhang room."""

    computers: Regulars


class Back(Message, frozen=True, tag="back"):
    """Says that the sender is back after being away, so a computer stops moving for them."""


SharedCommand = Say | Lock | Remove | Introduce | Back


class NewPhase(Message, frozen=True, tag="phase"):
    phase: str


class IsReady(Message, frozen=True, tag="ready"):
    player: int
    ready: bool


class Introduced(Message, frozen=True, tag="introduced"):
    """Announces that a player has a new nickname or portrait, which the view holds."""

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


class FreshView(Message, frozen=True, tag="afresh"):
    """Marks the first view after joining or reconnecting, which has no events to animate."""


SharedEvent = Arrived | Left | Away | IsBack | Said | NewHost | Locked | FreshView


class Participant(msgspec.Struct, frozen=True, kw_only=True):
    """A player or a watcher, as everybody at the table sees them."""

    player: int
    name: str
    computer: bool
    away: bool = False
    ready: bool = False
    portrait: str | None = None
    unnamed: bool | msgspec.UnsetType = msgspec.UNSET  # has no nickname; never at a shared table
    person: int | msgspec.UnsetType = msgspec.UNSET  # the server's number for them, if a person

    @property
    def label(self) -> PlayerName:
        """The name to show, which is translated unless it is a nickname that a person chose."""
        return PlayerName(self.name, self.unnamed is True or (self.computer and not self.away))


class NameHolder(msgspec.Struct, frozen=True):
    """Describes the player who already has a nickname that somebody else has asked for."""

    name: str
    computer: bool = False
    away: bool = False


class TableView(msgspec.Struct, frozen=True, kw_only=True, tag_field="game"):
    """Everything that one seat knows about its table.

    A field that does not apply is None or empty.
    """

    round: int
    you: int | None  # None for a watcher
    host: int | None = None
    locked: bool = False
    watchers: tuple[Participant, ...] = ()
    seconds_left: float | None = None
    watcher: int | msgspec.UnsetType = msgspec.UNSET  # a watcher's own number

    @property
    def own_number(self) -> int | None:
        """The number of the player or the watcher whose view this is."""
        return self.you if self.watcher is msgspec.UNSET else self.watcher

    @property
    def is_host(self) -> bool:
        return self.host is not None and self.host == self.own_number


class Update(msgspec.Struct, Generic[T], frozen=True):
    """The events that a seat may see since its last update, and its view after them."""

    events: tuple[Any, ...]
    view: T


class Refused(msgspec.Struct, frozen=True):
    """Tells a seat that its command was refused."""

    why: str  # the key of the message in the translated strings


def to_json(value: object) -> bytes:
    return _ENCODER.encode(value)


def from_json(text: bytes | str, kind: Any) -> Any:
    """Decode JSON as the type `kind`, or raise `msgspec.DecodeError` if it is of another type."""
    return _decoder(kind).decode(text)


def from_builtins(value: object, kind: Any) -> Any:
    """Convert parsed JSON to the type `kind`, or raise `msgspec.DecodeError`."""
    return from_json(to_json(value), kind)


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, dec_hook=parse_card)


_ENCODER = msgspec.json.Encoder(enc_hook=attrgetter("code"))
