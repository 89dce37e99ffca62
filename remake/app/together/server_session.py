"""A session with one server keeps the connection, stores the token and fetches the records."""

import math
import time
from collections.abc import Callable, Generator
from pathlib import Path

from msgspec.structs import replace

from remake.net.client import PATIENCE, Connection, Request, Transport
from remake.net.messages import CreateTable, JoinTable, LeaveTable
from remake.referee.messages import Message
from remake.scenes.services import Services
from remake.storage.server_tokens import Identity, ServerTokens

MOST_UNFETCHED = 8  # records that are remembered as still to be fetched

# An attempt is stepped once a tick. It returns the key of why it failed, or None if it succeeded.
Attempt = Generator[None, None, str | None]


class ServerSession:
    def __init__(
        self,
        services: Services,
        tokens: ServerTokens,
        identity: Identity,
        dial: Callable[[], Transport],
    ) -> None:
        self.identity = identity
        portrait = services.settings.portrait
        self.connection = Connection(dial, identity.name, portrait, identity.token)
        self.records: dict[str, Path] = {}  # the latest that was fetched, by the table's code
        self._services, self._tokens = services, tokens
        self._fetching: dict[str, Request] = {}
        self._leaving: Request | None = None
        self._closes_at = math.inf

    @property
    def closed(self) -> bool:
        return self.connection.state == "failed"

    @property
    def fetching(self) -> bool:
        return bool(self._fetching)

    def tick(self) -> None:
        connection = self.connection
        connection.poll()
        if connection.state == "connected":
            self._store(token=connection.token, table=None if self._leaving else connection.table)
        for table, request in list(self._fetching.items()):
            if request.done:
                del self._fetching[table]
                self._receive_record(table, request)
        finished = self._leaving and self._leaving.done and not self._fetching
        if finished or connection.clock() > self._closes_at:
            connection.close()

    def wait_for_welcome(self) -> Attempt:
        """Wait for the server's welcome, and for the view of any table that we still sit at."""
        connection = self.connection
        while connection.state != "connected" or (connection.table and not connection.view):
            if self.closed:
                return connection.why
            yield
        self._fetch_unfetched()
        return None

    def sit(self, command: JoinTable | CreateTable) -> Attempt:
        """Leave the table where the person still sits, if any, and join or create another."""
        if self.connection.table:
            yield from self._ask(LeaveTable())
        if why := (yield from self._ask(command)):
            return why
        self._store(name=command.name or self.identity.name)
        return (yield from self.wait_for_welcome())

    def leave(self) -> None:
        """Give up the seat, fetch what there is of the record, and then close the connection."""
        self._leaving = self.connection.send(LeaveTable())
        self._closes_at = self.connection.clock() + PATIENCE
        self._fetch_unfetched()
        if not self.closed:  # otherwise the seat is kept, for another window or another day
            self._store(table=None)

    def fetch_record(self, table: str) -> None:
        if table not in self._fetching:
            self._fetching[table] = self.connection.fetch_record(table)

    def _fetch_unfetched(self) -> None:
        for table in self.identity.owed:
            self.fetch_record(table)

    def _ask(self, command: Message) -> Attempt:
        request = self.connection.send(command)
        while not request.done:
            yield
        return request.why

    def _store(self, **changes: object) -> None:
        """Change fields of the person's identity at this server, and write it to `tables.json`."""
        new = replace(self.identity, **changes)
        if new.table and new.table not in new.owed:
            new = replace(new, owed=(new.table, *new.owed)[:MOST_UNFETCHED])
        if new != self.identity and new.token:
            old_token, self.identity = self.identity.token, replace(new, seen=time.time())
            self._tokens.keep(self.identity, old_token)

    def _receive_record(self, table: str, request: Request) -> None:
        # A match that has not ended has no record yet, and is asked for again on the next visit.
        settled = request.why == "no_table" or (not request.why and self._save(table, request))
        if settled and table != self.identity.table:
            self._store(owed=tuple(each for each in self.identity.owed if each != table))

    def _save(self, table: str, request: Request) -> bool:
        try:
            if path := self._services.library.save_shared(request.record):
                self.records[table] = path
        except OSError as error:
            self._services.report_save_failure(error)
            return False
        return True
