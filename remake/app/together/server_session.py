"""`ServerSession` keeps a connection to one server, saves its login token and fetches records."""

import math
import time
from collections.abc import Callable, Generator
from pathlib import Path

from msgspec.structs import replace

from remake.net.client import PATIENCE, Connection, Request, Transport
from remake.net.keyring import Key, Keyring
from remake.net.messages import CreateTable, JoinTable, LeaveTable, Ok, RefusedAnswer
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
        server: str,
        dial: Callable[[], Transport],
        in_use: Callable[[str], bool],
    ) -> None:
        """Connect to `server`. `in_use(token)` says whether another session is using a token."""
        settings = services.settings
        self.server = server
        self._stored = {
            each.token: each for each in tokens.identities(server, settings.name) if each.token
        }
        last = tokens.identity_for(server, settings.name)
        self._newcomer = Identity(server, settings.name or (last.name if last else ""))
        self.identity = self._newcomer  # until the server has said who the person is
        keys = [
            Key(token, each.server == server, each.seals) for token, each in self._stored.items()
        ]
        self.connection = Connection(
            dial, self.identity.name, settings.portrait, keyring=Keyring(keys, server, in_use)
        )
        self.records: dict[str, Path] = {}  # the latest that was fetched, by the table's code
        self.refusal: RefusedAnswer | None = None  # why the last request was refused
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
            self._follow_connection()
        for table, request in list(self._fetching.items()):
            if request.done:
                del self._fetching[table]
                self._receive_record(table, request)
        finished = self._leaving and self._leaving.done and not self._fetching
        if finished or connection.clock() > self._closes_at:
            connection.close()

    def wait_for_welcome(self) -> Attempt:
        """Wait until connected and, if the person still has a seat, until its view arrives."""
        connection = self.connection
        while connection.state != "connected" or (connection.table and not connection.view):
            if self.closed:
                return connection.why
            yield
        self._fetch_unfetched()
        return None

    def try_seat(self, command: JoinTable | CreateTable) -> Attempt:
        """Ask whether the person could have this seat, without giving up the one that they have."""
        why = yield from self._ask(replace(self._named(command), trial=True))
        return None if why == "seated" else why  # an older server checks only the code

    def sit(self, command: JoinTable | CreateTable) -> Attempt:
        """Join or create a table, after leaving any other where the person still sits."""
        if self.connection.table:
            if why := (yield from self.try_seat(command)):
                return why
            yield from self._ask(LeaveTable())
        why = yield from self._ask(self._named(command))
        return why or (yield from self.wait_for_welcome())

    def leave(self) -> None:
        """Give up the seat, fetch what there is of the record, and then close the connection."""
        self._leaving = self.connection.send(LeaveTable())
        self._closes_at = self.connection.clock() + PATIENCE
        self._fetch_unfetched()
        if not self.closed:  # otherwise the seat is kept, for another window or another day
            self.store(table=None)

    def fetch_record(self, table: str) -> None:
        if table not in self._fetching:
            self._fetching[table] = self.connection.fetch_record(table)

    def store(self, **changes: object) -> None:
        """Change fields of the person's identity at this server, and write it to `tables.json`."""
        new = replace(self.identity, **changes)
        if new.table and new.table not in new.owed:
            new = replace(new, owed=(new.table, *new.owed)[:MOST_UNFETCHED])
        if new != self.identity and new.token:
            self.identity = replace(new, seen=time.time())
            self._tokens.keep(self.identity)

    def _follow_connection(self) -> None:
        key, name = self.connection.keyring.key, self._services.settings.name
        if key is None:
            return
        if key.token != self.identity.token:
            known = self._stored.get(key.token)
            self.identity = known or replace(self._newcomer, token=key.token)
            if not known or name not in (None, known.name):
                self.identity = replace(self.identity, flag=self._tokens.flag)
            self.store(seen=time.time())
        self.store(
            name=name or self.identity.name,
            table=None if self._leaving else self.connection.table,
            reached_at=self.server,
            seals=key.seals,
        )

    def _fetch_unfetched(self) -> None:
        for table in self.identity.owed:
            self.fetch_record(table)

    def _named(self, command: JoinTable | CreateTable) -> JoinTable | CreateTable:
        settings = self._services.settings
        return replace(
            command, name=settings.name or self.identity.name, portrait=settings.portrait
        )

    def _ask(self, command: Message) -> Attempt:
        request = self.connection.send(command)
        while not request.done:
            yield
        self.refusal = request.answer if isinstance(request.answer, RefusedAnswer) else None
        return request.why

    def _receive_record(self, table: str, request: Request) -> None:
        # A match that has not ended has no record yet, and is asked for again on the next visit.
        settled = request.why == "no_table" or (not request.why and self._save(table, request))
        unfinished = isinstance(request.answer, Ok) and request.answer.unfinished
        if settled and not unfinished and table != self.identity.table:
            self.store(owed=tuple(each for each in self.identity.owed if each != table))

    def _save(self, table: str, request: Request) -> bool:
        try:
            if path := self._services.library.save_shared(request.record, self.identity.name):
                self.records[table] = path
        except OSError as error:
            self._services.report_save_failure(error)
            return False
        return True
