"""The protocol's messages about connections and tables. The games' own are in `remake.referee`."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Raw

from remake.referee.ayafuda.commands import Laps, Level, Seconds
from remake.referee.erzhang.commands import Regulars
from remake.referee.messages import Message

PROTOCOL = 1
PORT = 1994
CODE_LENGTH = 6
CODE_CHARACTERS = "234679ACDEFHJKMNPQRTVWXY"  # no two of them look alike

Portrait = Annotated[str, Meta(pattern=r"^[a-z0-9_]{1,24}\Z")]


class Hello(Message, frozen=True, tag="hello"):
    """A client's first message.

    Its fields accept any value, so that each can have its own refusal.
    """

    protocol: Any = None
    name: Any = None
    token: Any = None
    portrait: Any = None


class CreateTable(Message, frozen=True, tag="create"):
    game: Literal["ayafuda", "erzhang"]
    name: str | None = None
    portrait: Portrait | None = None
    computers: Regulars | None = None
    level: Level | None = None
    laps: Laps | None = None
    turn_seconds: Seconds | None = None


class JoinTable(Message, frozen=True, tag="join"):
    table: str
    name: str | None = None
    portrait: Portrait | None = None


class LeaveTable(Message, frozen=True, tag="leave"):
    pass


class Ping(Message, frozen=True, tag="ping"):
    pass


class AskRecord(Message, frozen=True, tag="record"):
    """Asks for one page of a table's record, beginning at the line numbered `first`."""

    table: str | None = None
    first: Annotated[int, Meta(ge=0, le=2**53)] | None = msgspec.field(default=None, name="from")


class Welcome(Message, frozen=True, tag="welcome"):
    token: str
    last_id: int
    table: str | None
    left: str | None = None  # why the person lost their table while they were away


class Ok(Message, frozen=True, tag="ok"):
    id: int
    lines: list[Raw] | None = None
    next: int | None = None


class RefusedAnswer(Message, frozen=True, tag="refused", kw_only=True):
    id: int | None = None
    why: str
    protocol: int | None = None
    version: str | None = None


class TableUpdate(Message, frozen=True, tag="update"):
    table: str
    events: list[Any]
    view: Any


class Bye(Message, frozen=True, tag="bye"):
    """Tells a client that the server is closing its connection and that it should not reconnect."""

    why: str


class TakenOffTable(Message, frozen=True, tag="left"):
    """Tells a person that they are no longer at their table."""

    why: str  # "removed" or "closed"


Answer = Welcome | Ok | RefusedAnswer | TableUpdate | Bye | TakenOffTable
