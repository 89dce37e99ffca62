"""The person at one server: their connection, the pass that gets them back in, their records."""

import math
import time
from collections.abc import Callable, Generator
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from remake.net.client import PATIENCE, Connection, Request, Transport
from remake.net.messages import CreateTable, JoinTable, LeaveTable
from remake.referee.messages import Message
from remake.scenes.services import Services
from remake.storage.files import write_atomically
from remake.storage.library import SHARED
from remake.storage.server_tokens import Identity, ServerTokens

MOST_OWED = 8

Errand = Generator[None, None, str | None]  # stepped once a tick; gives why it failed, if it did


class _Heading(msgspec.Struct):
    """What goes into a file's name, and so must be no more than this."""

    game: Literal["ayafuda", "erzhang"]
    shared: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{1,32}\Z")]
    you: int | None = None


class ServerSession:
    def __init__(
        self,
        services: Services,
        passes: ServerTokens,
        held: Identity,
        dial: Callable[[], Transport],
    ) -> None:
        self.held = held
        self.connection = Connection(dial, held.name, services.settings.portrait, held.token)
        self.records: dict[str, Path] = {}  # the latest that was fetched from each table
        self._services, self._passes = services, passes
        self._fetching: dict[str, Request] = {}
        self._leaving: Request | None = None
        self._hangs_up_at = math.inf

    @property
    def gone(self) -> bool:
        return self.connection.state == "failed"

    @property
    def fetching(self) -> bool:
        return bool(self._fetching)

    def tick(self) -> None:
        connection = self.connection
        connection.poll()
        if connection.state == "connected":
            self._note(token=connection.token, table=None if self._leaving else connection.table)
        for table, request in list(self._fetching.items()):
            if request.done:
                del self._fetching[table]
                self._take_record(table, request)
        if self._leaving and (
            (self._leaving.done and not self._fetching) or connection.clock() > self._hangs_up_at
        ):
            connection.close()

    def greet(self) -> Errand:
        """Until the server has welcomed us, and shown the table at which we still sit, if any."""
        connection = self.connection
        while connection.state != "connected" or (connection.table and not connection.view):
            if self.gone:
                return connection.why
            yield
        for table in self.held.owed:
            self.fetch_record(table)
        return None

    def sit(self, command: JoinTable | CreateTable) -> Errand:
        if self.connection.table:
            yield from self._ask(LeaveTable())
        why = yield from self._ask(command)
        if not why:
            self._note(name=command.name or self.held.name)
        return why or (yield from self.greet())

    def leave(self) -> None:
        """Get up, fetch what there is of the record, and hang up."""
        self._leaving = self.connection.send(LeaveTable())
        self._hangs_up_at = self.connection.clock() + PATIENCE
        for table in self.held.owed:
            self.fetch_record(table)
        if not self.gone:  # or else the seat is kept, for another window or another day
            self._note(table=None)

    def fetch_record(self, table: str) -> None:
        if table not in self._fetching:
            self._fetching[table] = self.connection.fetch_record(table)

    def _ask(self, command: Message) -> Errand:
        request = self.connection.send(command)
        while not request.done:
            yield
        return request.why

    def _note(self, **changes: object) -> None:
        held = replace(self.held, **changes)
        if held.table and held.table not in held.owed:
            held = replace(held, owed=(held.table, *held.owed)[:MOST_OWED])
        if held != self.held and held.token:
            before, self.held = self.held.token, replace(held, seen=time.time())
            self._passes.keep(self.held, before)

    def _take_record(self, table: str, request: Request) -> None:
        # A match that has not ended has no record yet, and is asked for again on the next visit.
        settled = request.why == "no_table" or (not request.why and self._save(table, request))
        if settled and table != self.held.table:
            self._note(owed=tuple(each for each in self.held.owed if each != table))

    def _save(self, table: str, request: Request) -> bool:
        """A room's record grows, and takes the place of its own shorter copy."""
        record = request.record
        try:
            start = msgspec.json.decode(record.partition(b"\n")[0], type=_Heading)
        except msgspec.DecodeError:
            return True
        if start.game == "erzhang" and b'"type":"round"' not in record:
            return True
        folder = self._services.library.folder(start.game)
        path = folder / f"{SHARED}{start.shared}-{start.you or 0}.jsonl"
        try:
            if not (path.exists() and path.stat().st_size == len(record)):
                write_atomically(path, record, durable=False)
        except OSError as error:
            self._services.complain(error)
            return False
        self.records[table] = path
        return True
