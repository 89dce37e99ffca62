"""The protocol's messages about connections and tables. The games' own are in `remake.referee`."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Raw

from remake.events import Message
from remake.referee.ayafuda.commands import Laps, Level, Seconds
from remake.referee.messages import NameHolder, Portrait, Regulars

PROTOCOL = 1
PORT = 1994
CODE_LENGTH = 6
CODE_CHARACTERS = "234679ACDEFHJKMNPQRTVWXY"  # no two of them look alike
MOST_HINTS = 64

Hint = Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]
Nonce = Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]
Count = Annotated[int, Meta(ge=0, le=2**53)]


class Hello(Message, frozen=True, tag="hello"):
    """A client's first message, which says who is connecting.

    Its first four fields accept any type, so that the server can say which of them is wrong.
    """

    protocol: Any = None
    name: Any = None
    token: Any = None
    portrait: Any = None
    nonce: Nonce | None = None  # sent by a client that can seal its token
    hints: Annotated[tuple[Hint, ...], Meta(max_length=MOST_HINTS)] = ()
    sealed: str | None = None  # the token, in the hello that answers a challenge
    changes: Any = None  # true asks for updates in the short form of `remake.net.changes`


class CreateTable(Message, frozen=True, tag="create"):
    game: Literal["ayafuda", "erzhang"]
    name: str | None = None
    portrait: Portrait | None = None
    computers: Regulars | None = None
    level: Level | None = None
    laps: Laps | None = None
    turn_seconds: Seconds | None = None
    trial: bool = False  # only asks whether this would work if the sender left their table


class JoinTable(Message, frozen=True, tag="join"):
    table: str
    name: str | None = None
    portrait: Portrait | None = None
    trial: bool = False  # as in `CreateTable`


class LeaveTable(Message, frozen=True, tag="leave"):
    pass


class Ping(Message, frozen=True, tag="ping"):
    pass


class AskRecord(Message, frozen=True, tag="record"):
    """Asks for one page of a table's record, beginning at the line numbered `first`."""

    table: str | None = None
    first: Count | None = msgspec.field(default=None, name="from")
    number: Count | None = None  # from `ListRecords`, in place of `table`


class ListRecords(Message, frozen=True, tag="records"):
    """Asks for the numbers of the sender's finished matches and visits, which rise as they end."""

    after: Count = 0


class AskCoins(Message, frozen=True, tag="coins"):
    """Asks for the sender's Erzhang coins. It is refused while any of them are at stake."""


class Challenge(Message, frozen=True, tag="challenge"):
    """The server's proof that it knows one of the tokens whose hashes the client's hello listed."""

    hint: Hint
    nonce: Nonce
    address: str
    proof: str


class Welcome(Message, frozen=True, tag="welcome"):
    token: str | None  # None if the client sent it sealed
    last_id: int
    table: str | None
    left: str | None = None  # why the person lost their table while they were away
    seals: bool = False  # True tells the client that it may send its token encrypted from now on


class Ok(Message, frozen=True, tag="ok"):
    id: int
    lines: list[Raw] | None = None
    next: int | None = None
    unfinished: bool = False  # a later match in which the person sat has no record yet
    numbers: list[Count] | None = None
    coins: int | None = None


class RefusedAnswer(Message, frozen=True, tag="refused", kw_only=True):
    id: int | None = None
    why: str
    protocol: int | None = None
    version: str | None = None
    holder: NameHolder | None = None  # who has the nickname that was refused
    free: str | None = None  # a similar nickname that nobody at the table has
    asked: bool = False  # the server's owner is being asked whether the sender is the holder


class TableUpdate(Message, frozen=True, tag="update"):
    """Carries a seat's new events, and its whole view or the changes since the last update."""

    table: str
    events: list[Any]
    view: Any = None
    changes: dict[str, Any] | None = None


class Bye(Message, frozen=True, tag="bye"):
    """Tells a client that the server is closing its connection and that it should not reconnect."""

    why: str


class TakenOffTable(Message, frozen=True, tag="left"):
    """Tells a person that they are no longer at their table."""

    why: str  # "removed" or "closed"


class KnownAgain(Message, frozen=True, tag="known"):
    """Tells a newcomer that the server's owner has recognised them as an earlier guest."""

    name: str
    table: str | None  # where they now sit; an update follows


class Stopping(Message, frozen=True, tag="stopping"):
    """Says that the server is being stopped on purpose. Its tables reopen when it next starts."""


Inquiry = AskRecord | ListRecords | AskCoins  # these change nothing, and so can be sent twice
Notice = TableUpdate | Bye | TakenOffTable | KnownAgain | Stopping
Answer = Challenge | Welcome | Ok | RefusedAnswer | Notice
