"""A client's side of the protocol. It has no socket or thread: it is given a way to dial."""

import json
import random
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

import msgspec
from msgspec.structs import replace

from remake.net.messages import (
    PROTOCOL,
    Answer,
    AskRecord,
    Bye,
    Hello,
    JoinTable,
    LeaveTable,
    Ok,
    Ping,
    PutOut,
    RefusedAnswer,
    TableUpdate,
    Welcome,
)
from remake.referee.ayafuda import events as ayafuda
from remake.referee.ayafuda.view import MatchView
from remake.referee.erzhang import events as erzhang
from remake.referee.erzhang.view import RoomView
from remake.referee.messages import Afresh, Message, Update, from_builtins, from_json, to_json

State = Literal["connecting", "connected", "reconnecting", "failed"]

# In seconds.
PING_AFTER = 5
PATIENCE = 10  # for any word from the server, while an answer is due
FIRST_RETRY, LONGEST_RETRY = 0.2, 5
SLOW_DOWN = 0.1


class Transport(Protocol):
    """One WebSocket, from the moment of dialling. No call waits or raises."""

    @property
    def closed(self) -> bool:
        """For good, whether or not it ever opened."""

    def send(self, text: str) -> None:
        """What is sent before it opens goes out when it does."""

    def receive(self) -> list[str]:
        """What has come since the last call."""

    def close(self) -> None: ...


@dataclass(eq=False)
class Request:
    """A command, and in time its answer."""

    command: Message
    done: bool = False
    why: str | None = None  # if it was refused
    id: int | None = None  # while it is in flight
    lines: list[bytes] = field(default_factory=list)

    @property
    def record(self) -> bytes:
        """What `fetch_record` has fetched, as a file holds it."""
        return b"".join(line + b"\n" for line in self.lines)


class Connection:
    """To one server, through any number of drops. Everything happens in `poll`."""

    def __init__(
        self,
        dial: Callable[[], Transport],
        name: str,
        portrait: str | None = None,
        token: str | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.state: State = "connecting"
        self.why: str | None = None  # it failed
        self.server_version: str | None = None  # of a server that speaks another protocol
        self.token = token
        self.table: str | None = None
        self.view: MatchView | RoomView | None = None
        self.view_came = 0.0
        self.left: str | None = None  # why we were put out of the last table
        self.clock = clock
        self._dial, self._name, self._portrait = dial, name, portrait
        self._updates: list[tuple[float, Update[Any]]] = []
        self._requests: deque[Request] = deque()  # only the first is ever in flight
        self._last_id = 0
        self._afresh = True
        self._retry_after = FIRST_RETRY
        self._not_before = 0.0  # the next dialling, or the next command
        self._quiet_since = 0.0
        self._transport: Transport | None = None
        self._connect()

    def send(self, command: Message) -> Request:
        """It is carried out once or refused, whatever drops in between."""
        request = Request(command)
        if self.state == "failed":
            request.done, request.why = True, self.why
        else:
            self._requests.append(request)
            self._send_next()
        return request

    def fetch_record(self, table: str | None = None) -> Request:
        """Page by page, with other commands going between the pages."""
        return self.send(AskRecord(table or self.table))

    def updates(self) -> list[Update[Any]]:
        """Those that have come since the last call. Their waits have run on meanwhile."""
        updates, self._updates = self._updates, []
        return [replace(update, view=self.aged(update.view, came)) for came, update in updates]

    def aged(self, view: Any, came: float) -> Any:
        if view.seconds_left is None:
            return view
        return replace(view, seconds_left=max(view.seconds_left - (self.clock() - came), 0))

    def poll(self) -> None:
        transport = self._transport
        if transport is None:
            if self.state != "failed" and self.clock() >= self._not_before:
                self._connect()
            return
        closed = transport.closed  # asked first, so that its last words are not missed
        for text in transport.receive():
            self._quiet_since = self.clock()
            with suppress(msgspec.DecodeError):  # a later server may have more to say
                self._hear(from_json(text, Answer))
            if transport is not self._transport:
                return
        quiet = self.clock() - self._quiet_since
        waiting = self.state != "connected" or self._in_flight
        if closed or (waiting and quiet > PATIENCE):
            self._dropped()
        elif not waiting and not self._requests and quiet > PING_AFTER:
            self.send(Ping())
        else:
            self._send_next()

    def close(self) -> None:
        """The seat is kept, as after any drop."""
        self._fail("closed")

    @property
    def _in_flight(self) -> Request | None:
        return self._requests[0] if self._requests and self._requests[0].id else None

    def _connect(self) -> None:
        self._transport, self._quiet_since = self._dial(), self.clock()
        hello = Hello(PROTOCOL, self._name, self.token, self._portrait)
        self._transport.send(to_json(hello).decode())

    def _hang_up(self) -> None:
        if self._transport:
            self._transport.close()
        self._transport = None

    def _dropped(self) -> None:
        if self.state == "connecting":
            self._fail("nobody_there")
            return
        self._hang_up()
        self.state = "reconnecting"
        # At random, so that a server that comes back is not met by everybody at once.
        self._not_before = self.clock() + self._retry_after * random.uniform(0.5, 1)
        self._retry_after = min(2 * self._retry_after, LONGEST_RETRY)

    def _fail(self, why: str) -> None:
        self._hang_up()
        self.state, self.why = "failed", why
        while self._requests:
            self._finish(why)

    def _send_next(self) -> None:
        idle = self._requests and not self._in_flight and self.clock() >= self._not_before
        if idle and self.state == "connected":
            self._last_id = self._requests[0].id = self._last_id + 1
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
            self._get_up(None)

    def _get_up(self, why: str | None) -> None:
        self.table, self.view, self.left, self._afresh = None, None, why, True

    def _hear(self, answer: Answer) -> None:
        request = self._in_flight
        match answer:
            case Welcome():
                self._welcomed(answer)
            case TableUpdate():
                self._updated(answer)
            case PutOut(why):
                self._get_up(why)
            case Bye(why):
                self._fail(why)
            case RefusedAnswer() if self.state != "connected":
                self._turned_away(answer)
            case Ok() if request and answer.id == request.id:
                self._carried_out(request, answer)
            case RefusedAnswer() if request and answer.id == request.id:
                guessing = isinstance(request.command, JoinTable)  # that limit lasts a minute
                if answer.why == "too_fast" and not guessing:
                    request.id, self._not_before = None, self.clock() + SLOW_DOWN
                else:
                    self._finish(answer.why)

    def _welcomed(self, welcome: Welcome) -> None:
        self.state, self.token, self._afresh = "connected", welcome.token, True
        self._retry_after, self._not_before = FIRST_RETRY, 0
        self._last_id = max(self._last_id, welcome.last_id)
        if self.table and welcome.table != self.table:
            self._get_up(welcome.left or "closed")
        for each in self._requests:
            if isinstance(each.command, AskRecord):  # a room's record may have grown meanwhile
                each.command, each.id, each.lines = AskRecord(each.command.table), None, []
        if request := self._in_flight:
            if (request.id or 0) > welcome.last_id:
                self._transmit(request)
            else:
                self._finish()
        self.table = welcome.table

    def _turned_away(self, refusal: RefusedAnswer) -> None:
        if refusal.why == "token" and self.token:  # the server has begun again from nothing
            self.token = None
            self._hang_up()
        elif refusal.why == "full" and self.state == "reconnecting":
            self._dropped()
        else:
            self.server_version = refusal.version
            self._fail(refusal.why)

    def _carried_out(self, request: Request, ok: Ok) -> None:
        request.lines += map(bytes, ok.lines or ())
        if ok.next is not None and isinstance(request.command, AskRecord):
            request.command, request.id = replace(request.command, first=ok.next), None
            self._requests.rotate(-1)
        else:
            self._finish()

    def _updated(self, update: TableUpdate) -> None:
        view = from_builtins(update.view, MatchView | RoomView)
        kinds = ayafuda.SeenEvent if isinstance(view, MatchView) else erzhang.SeenEvent
        events = []
        for event in () if self._afresh else update.events:
            with suppress(msgspec.ValidationError):  # of a kind that is new to us
                events.append(from_builtins(event, kinds))
        if self._afresh:
            self._updates.clear()
        self.table, self.left, self._afresh = update.table, None, False
        self.view, self.view_came = view, self.clock()
        self._updates.append((self.view_came, Update(tuple(events or [Afresh()]), view)))
