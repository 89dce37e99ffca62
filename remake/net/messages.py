"""Protocol 1, but for what a table's referee takes and gives."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Raw

from remake.referee.ayafuda.commands import Laps, Level, Seconds
from remake.referee.erzhang.commands import Regulars
from remake.referee.messages import Message

PROTOCOL = 1
PORT = 1994
CODE_LENGTH = 6
CODE_CHARACTERS = "234679ACDEFHJKMNPQRTVWXY"  # no two that look alike

Portrait = Annotated[str, Meta(pattern=r"^[a-z0-9_]{1,24}\Z")]


class Hello(Message, frozen=True, tag="hello"):
    """Any value gets through, since each has a refusal of its own."""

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
    table: str | None = None
    first: Annotated[int, Meta(ge=0, le=2**53)] | None = msgspec.field(default=None, name="from")


class Welcome(Message, frozen=True, tag="welcome"):
    token: str
    last_id: int
    table: str | None
    left: str | None = None  # why they were put out of a table while they were away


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
    why: str


class PutOut(Message, frozen=True, tag="left"):
    why: str  # "removed" or "closed"


Answer = Welcome | Ok | RefusedAnswer | TableUpdate | Bye | PutOut
