"""The client's side of the protocol. It is given its transport, so it also runs in a browser."""

import json
import random
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypeVar

import msgspec
from msgspec.structs import replace

from remake.events import Message
from remake.net.changes import with_changes
from remake.net.keyring import Keyring
from remake.net.protocol import (
    PROTOCOL,
    Answer,
    AskRecord,
    Bye,
    Challenge,
    Hello,
    Inquiry,
    JoinTable,
    KnownAgain,
    LeaveTable,
    Ok,
    Ping,
    RefusedAnswer,
    Stopping,
    TableUpdate,
    TakenOffTable,
    Welcome,
)
from remake.referee.ayafuda import events as ayafuda
from remake.referee.ayafuda.view import MatchView
from remake.referee.erzhang import events as erzhang
from remake.referee.erzhang.view import RoomView
from remake.referee.messages import FreshView, TableView, Update, from_builtins, from_json, to_json

State = Literal["connecting", "connected", "reconnecting", "failed"]
View = TypeVar("View", bound=TableView)

# These times are in seconds.
PING_AFTER = 5
PATIENCE = 10  # how long the server may stay silent while an answer is due
SHORT_PATIENCE = 3  # for the first connection, and when checking that one still works
FIRST_RETRY, LONGEST_RETRY = 0.2, 5
SLOW_DOWN = 0.1  # the wait before resending a command that was refused as too fast
FIRST_DIALS = 3  # attempts at a first connection, since Safari often drops its first local one
LONGEST_FRAME = 1  # a longer gap between two polls is this device's delay, and not the server's


class Transport(Protocol):
    """One WebSocket connection, whose methods never block or raise."""

    why: str | None  # the key of the reason why it failed to open, if that is known
    peer: str | None  # the IP address and port that it reached, in the form of `Link.server`

    @property
    def closed(self) -> bool:
        """True once the connection has ended or has failed to open."""

    def send(self, text: str) -> None:
        """Send a text frame, or queue it if the connection is not open yet."""

    def receive(self) -> list[str]:
        """Return the frames that have arrived since the last call."""

    def close(self) -> None: ...


@dataclass(eq=False)
class Request:
    """A command for the server, which also holds the answer once that has arrived."""

    command: Message
    done: bool = False
    why: str | None = None  # the reason, if the command was refused
    id: int | None = None  # set once the command has been sent
    lines: list[bytes] = field(default_factory=list)
    answer: Ok | RefusedAnswer | None = None  # None if the connection dropped before it came

    @property
    def record(self) -> bytes:
        """The record that `Connection.fetch_record` fetched, as the bytes of a record file."""
        return b"".join(line + b"\n" for line in self.lines)


class Connection:
    """A connection to one server that reconnects after a drop, as long as `poll` is called."""

    def __init__(
        self,
        open_transport: Callable[[], Transport],
        name: str,
        portrait: str | None = None,
        clock: Callable[[], float] = time.monotonic,
        keyring: Keyring | None = None,
    ) -> None:
        """Start connecting. If the server knows no token in `keyring`, it issues a new one."""
        self.state: State = "connecting"
        self.why: str | None = None  # the reason, if the connection has failed
        self.server_version: str | None = None  # set if the server speaks another protocol
        self.keyring = keyring or Keyring()
        self.table: str | None = None
        self.view: MatchView | RoomView | None = None
        self.view_arrived_at = 0.0
        self.left: str | None = None  # why the server took us off the last table
        self.welcomes = 0  # how often it has connected or reconnected
        self.server_stopped = False  # True if the server said that it was stopping on purpose
        self.known_as: str | None = None  # our earlier nickname, once the host has recognised us
        self.clock = clock
        self._open_transport = open_transport
        self._hello = Hello(PROTOCOL, name, portrait=portrait, changes=True)
        self._json_view: dict[str, Any] = {}  # what the next update's changes apply to
        self._updates: list[tuple[float, Update[Any]]] = []
        self._requests: deque[Request] = deque()  # only the first is ever in flight
        self._last_id = 0
        self._afresh = True  # the next update is the first since joining or reconnecting
        self._retry_after = FIRST_RETRY
        self._not_before = 0.0  # the earliest time for the next reconnection or command
        self._quiet_since = self._polled_at = 0.0
        self._patience = SHORT_PATIENCE
        self._dials_left = FIRST_DIALS
        self._transport: Transport | None = None
        self._connect()

    @property
    def token(self) -> str | None:
        return self.keyring.key.token if self.keyring.key else None

    def send(self, command: Message) -> Request:
        """Queue a command, which the server carries out at most once even after a reconnection."""
        request = Request(command)
        if self.state == "failed":
            request.done, request.why = True, self.why
        else:
            self._requests.append(request)
            self._send_next()
        return request

    def fetch_record(self, table: str | None = None, number: int | None = None) -> Request:
        """Request a record in pages, between which other commands can be sent."""
        return self.send(AskRecord(table, number=number))

    def updates(self) -> list[Update[Any]]:
        """Return the updates since the last call, with their countdowns brought up to date."""
        updates, self._updates = self._updates, []
        return [
            replace(update, view=self.with_time_left(update.view, arrived_at))
            for arrived_at, update in updates
        ]

    def with_time_left(self, view: View, arrived_at: float) -> View:
        """Return the view with its countdown reduced by the time since it arrived."""
        if view.seconds_left is None:
            return view
        return replace(view, seconds_left=max(view.seconds_left - (self.clock() - arrived_at), 0))

    def poll(self) -> None:
        """Handle the server's messages, send the next command, and ping or reconnect when due."""
        transport, stalled = self._transport, self.clock() - self._polled_at - LONGEST_FRAME
        self._polled_at = self.clock()
        if self.state == "connecting" and stalled > 0:
            self._quiet_since += stalled
        if transport is None:
            if self.state != "failed" and self.clock() >= self._not_before:
                self._connect()
            return
        closed = transport.closed  # read first, so that the last frames are not missed
        for text in transport.receive():
            self._quiet_since, self._patience = self.clock(), PATIENCE
            with suppress(msgspec.DecodeError):  # a newer server may send unknown messages
                self._handle(from_json(text, Answer))
            if transport is not self._transport:
                return
        quiet = self.clock() - self._quiet_since
        waiting = self.state != "connected" or self._in_flight
        if closed or (waiting and quiet > self._patience):
            unanswered = self.state == "connecting" and not closed and quiet > PATIENCE
            self._on_drop("nobody_there" if unanswered else transport.why)
        elif not waiting and not self._requests and quiet > PING_AFTER:
            self.send(Ping())
        else:
            self._send_next()

    def check_line(self) -> None:
        """Find out soon whether the connection still works, as after the device has slept."""
        self._not_before = 0
        if self.state == "connected":
            self._quiet_since, self._patience = self.clock(), SHORT_PATIENCE
            if not self._requests:
                self.send(Ping())

    def close(self) -> None:
        """Close the connection for good. The server keeps the person's seat, as after a drop."""
        self._fail("closed")

    @property
    def _in_flight(self) -> Request | None:
        return self._requests[0] if self._requests and self._requests[0].id else None

    def _connect(self) -> None:
        self._transport = self._open_transport()
        self._quiet_since = self._polled_at = self.clock()
        self._transport.send(to_json(self.keyring.first_hello(self._hello)).decode())

    def _close_transport(self) -> None:
        if self._transport:
            self._transport.close()
        self._transport = None

    def _on_drop(self, why: str | None = None) -> None:
        self._close_transport()
        if self.state == "connecting":
            self._dials_left -= 1
            if why or not self._dials_left:
                self._fail(why or "nobody_there")
                return
        else:
            self.state = "reconnecting"
        self._patience = PATIENCE
        # The wait is random, so that clients do not all reach a restarted server at once.
        self._not_before = self.clock() + self._retry_after * random.uniform(0.5, 1)
        self._retry_after = min(2 * self._retry_after, LONGEST_RETRY)

    def _fail(self, why: str) -> None:
        self._close_transport()
        self.state, self.why = "failed", why
        while self._requests:
            self._finish(why)

    def _send_next(self) -> None:
        idle = self._requests and not self._in_flight and self.clock() >= self._not_before
        if idle and self.state == "connected":
            self._last_id += 1
            self._requests[0].id = self._last_id
            self._transmit(self._requests[0])

    def _transmit(self, request: Request) -> None:
        assert self._transport
        fields = json.loads(to_json(request.command)) | {"id": request.id}
        self._transport.send(to_json(fields).decode())
        self._quiet_since = self.clock()

    def _finish(self, why: str | None = None) -> None:
        request = self._requests.popleft()
        request.done, request.why = True, why
        if isinstance(request.command, LeaveTable) and not why:
            self._forget_table(None)

    def _forget_table(self, why: str | None) -> None:
        self.table, self.view, self.left, self._afresh = None, None, why, True

    def _handle(self, answer: Answer) -> None:
        request = self._in_flight
        match answer:
            case Challenge() if self.state != "connected":
                self._on_challenge(answer)
            case Welcome():
                self._on_welcome(answer)
            case TableUpdate():
                self._on_update(answer)
            case TakenOffTable(why):
                self._forget_table(why)
            case KnownAgain(name, table):
                self._forget_table(None)
                self.known_as, self.table = name, table
            case Stopping():
                self.server_stopped = True
            case Bye(why):
                self._fail(why)
            case RefusedAnswer() if self.state != "connected":
                self._on_hello_refused(answer)
            case Ok() if request and answer.id == request.id:
                request.answer = answer
                self._on_ok(request, answer)
            case RefusedAnswer() if request and answer.id == request.id:
                # A join is not retried, since the limit on wrong codes lasts a minute.
                joining = isinstance(request.command, JoinTable)
                if answer.why == "too_fast" and not joining:
                    request.id, self._not_before = None, self.clock() + SLOW_DOWN
                else:
                    request.answer = answer
                    self._finish(answer.why)

    def _on_challenge(self, challenge: Challenge) -> None:
        assert self._transport
        hello = self.keyring.second_hello(self._hello, challenge, self._transport.peer)
        if self.state == "connecting" and self.token and self.keyring.in_use(self.token):
            self._fail("in_use")  # answering would end this program's other connection
        else:
            self._transport.send(to_json(hello).decode())

    def _on_welcome(self, welcome: Welcome) -> None:
        self.keyring.accept(welcome)
        self.state, self._afresh = "connected", True
        self.welcomes, self.server_stopped = self.welcomes + 1, False
        self._retry_after, self._not_before = FIRST_RETRY, 0
        self._last_id = max(self._last_id, welcome.last_id)
        if self.table and welcome.table != self.table:
            self._forget_table(welcome.left or "closed")
        for each in self._requests:
            if isinstance(each.command, Inquiry):  # its answer may have been lost
                each.id, each.lines = None, []
            if isinstance(each.command, AskRecord):  # a room's record may have grown meanwhile
                each.command = replace(each.command, first=None)
        if request := self._in_flight:
            if (request.id or 0) > welcome.last_id:
                self._transmit(request)
            else:
                self._finish()
        self.table = welcome.table

    def _on_hello_refused(self, refusal: RefusedAnswer) -> None:
        if refusal.why == "full" and self.state == "reconnecting":
            self._on_drop()
        else:
            self.server_version = refusal.version
            self._fail(refusal.why)

    def _on_ok(self, request: Request, ok: Ok) -> None:
        request.lines += map(bytes, ok.lines or ())
        if ok.next is not None and isinstance(request.command, AskRecord):
            request.command, request.id = replace(request.command, first=ok.next), None
            self._requests.rotate(-1)
        else:
            self._finish()

    def _on_update(self, update: TableUpdate) -> None:
        self._json_view = update.view or with_changes(self._json_view, update.changes or {})
        view = from_builtins(self._json_view, MatchView | RoomView)
        kinds = ayafuda.SeenEvent if isinstance(view, MatchView) else erzhang.SeenEvent
        events = []
        if self._afresh:
            self._updates.clear()
        else:
            for event in update.events:
                with suppress(msgspec.ValidationError):  # a newer server may send unknown events
                    events.append(from_builtins(event, kinds))
        self.table, self.left, self._afresh = update.table, None, False
        self.view, self.view_arrived_at = view, self.clock()
        self._updates.append((self.view_arrived_at, Update(tuple(events or [FreshView()]), view)))
