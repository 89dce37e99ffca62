"""The protocol: who is calling, and each command's checks in their order. It has no socket."""

import secrets
import sqlite3
from contextlib import suppress
from functools import partial
from ipaddress import ip_address
from typing import Annotated, Any

import msgspec

from remake import __version__
from remake.events import RefusedError, require
from remake.net.messages import (
    PROTOCOL,
    AskRecord,
    Bye,
    CreateTable,
    Hello,
    JoinTable,
    LeaveTable,
    Ok,
    Ping,
    Portrait,
    PutOut,
    RefusedAnswer,
    Welcome,
)
from remake.net.server.ledger import Ledger, Person
from remake.net.server.limits import Bucket, Limits, Tally
from remake.net.server.logs import log
from remake.net.server.open_tables import OpenTables
from remake.net.server.served_table import Caller, ServedTable, Wire
from remake.nicknames import nickname
from remake.referee.factory import TableCommand
from remake.referee.messages import from_builtins, from_json, to_json
from remake.referee.pending_writes import Guest, Terms

Command = CreateTable | JoinTable | LeaveTable | Ping | AskRecord | TableCommand


class _Numbered(msgspec.Struct):
    id: Annotated[int, msgspec.Meta(ge=-(2**63), le=2**63 - 1)]


class _Typed(msgspec.Struct):
    type: str


class Dispatcher:
    def __init__(self, ledger: Ledger, limits: Limits, terms: Terms) -> None:
        self.tables = OpenTables(ledger, limits, terms)
        self.callers: dict[int, Caller] = {}
        self._ledger, self._limits = ledger, limits
        self._wrong_codes, self._new_tokens = Tally(*limits.wrong_codes), Tally(*limits.new_tokens)

    def greet(self, wire: Wire, frame: str | bytes) -> Caller | None:
        """Answer the first frame. With None, the connection is to be closed."""
        hello: Any = _read(frame, Hello) if _read(frame, _Typed) else None
        try:
            require(hello, "malformed")
            require(type(hello.protocol) is int and hello.protocol == PROTOCOL, "protocol")
            token, known = self._identify(hello, wire.address)
        except RefusedError as refusal:
            ours: Any = {"protocol": PROTOCOL, "version": __version__}
            numbered, why = _read(frame, _Numbered), refusal.why
            id = numbered and numbered.id
            wire.put(to_json(RefusedAnswer(id=id, why=why, **ours if why == "protocol" else {})))
            log.info("connection from %s refused: %s", wire.address, why)
            return None
        bucket = Bucket(self._limits.commands_a_second, self._limits.burst)
        caller = Caller(wire, known.person, known.name, _portrait(hello), known.last_id, bucket)
        if old := self.callers.get(caller.person):
            old.wire.put(to_json(Bye("replaced")))
            old.wire.hang_up()
        self.callers[caller.person] = caller
        table = self.tables.by_person.get(caller.person)
        code, left = (table.code, None) if table else (None, known.put_out)
        wire.put(to_json(Welcome(token, known.last_id, code, left)))
        if table:
            table.callers[caller.person] = caller
            table.referee.connect(caller.person)
            wire.put(table.update_for(caller.person))
            self.tables.tick(table)
        elif known.put_out:
            wire.put(to_json(PutOut(known.put_out)))
        return caller

    def drop(self, caller: Caller) -> None:
        if self.callers.get(caller.person) is caller:
            del self.callers[caller.person]
            if table := self.tables.by_person.get(caller.person):
                del table.callers[caller.person]
                table.referee.drop(caller.person)
                self.tables.tick(table)

    def hear(self, caller: Caller, frame: str | bytes) -> bool:
        """Answer a command. Gives whether it was carried out."""
        if self.callers.get(caller.person) is not caller:
            return False  # it has been replaced, and is closing
        numbered, command = _read(frame, _Numbered), _read(frame, Command)
        try:
            require(caller.bucket.take(), "too_fast")
            guessing = isinstance(command, JoinTable) and self._wrong_codes.is_spent(
                caller.wire.address
            )
            require(not guessing, "too_fast")
            require(numbered and command is not None, "malformed")
            require(numbered.id > caller.last_id, "repeated")
            require(not self.tables.halted, "disk_full")
            self._carry_out(caller, command, numbered.id)
        except RefusedError as refusal:
            caller.wire.put(to_json(RefusedAnswer(id=numbered and numbered.id, why=refusal.why)))
            return False
        caller.last_id = numbered.id
        return True

    def _identify(self, hello: Hello, address: str) -> tuple[str, Person]:
        token, known = hello.token, None
        if token is not None:
            known = self._ledger.person(token) if isinstance(token, str) else None
            require(known, "token")
        name = known.name if known and hello.name is None else hello.name
        require(isinstance(name, str), "name")
        name = nickname(name)
        takes_over = known and known.person in self.callers
        require(takes_over or len(self.callers) < self._limits.connections, "full")
        if known:
            # A full disk must not keep them from their table.
            with suppress(sqlite3.Error), self._ledger.transaction():
                if name != known.name:
                    self._ledger.rename(known.person, name)
                if known.put_out:
                    self._ledger.put_out(known.person, None)
            return token, known._replace(name=name)
        require(not (self._new_tokens.is_spent(address) or self.tables.halted), "full")
        token = secrets.token_urlsafe(24)
        try:
            with self._ledger.transaction():
                known = self._ledger.add_person(token, name)
        except sqlite3.Error as error:
            self.tables.failed(error)
            raise RefusedError("full", "the disk is full") from None
        if not ip_address(address).is_loopback:
            self._new_tokens.count(address)
        return token, known

    def _carry_out(self, caller: Caller, command: Command, id: int) -> None:
        table = self.tables.by_person.get(caller.person)
        if isinstance(command, CreateTable | JoinTable):
            self._sit_down(caller, command, id)
        elif isinstance(command, Ping):
            self._answer(caller, Ok(id))
        elif isinstance(command, AskRecord):
            self._answer(caller, self._page(caller, command, table, id))
        elif table is None:
            raise RefusedError("no_table", "they are at no table")
        elif isinstance(command, LeaveTable):
            self.tables.step(table, partial(table.referee.dismiss, caller.person), caller, id)
        else:
            self.tables.step(table, partial(table.referee.send, caller.person, command), caller, id)

    def _sit_down(self, caller: Caller, command: CreateTable | JoinTable, id: int) -> None:
        if isinstance(command, CreateTable):
            table = self.tables.new(msgspec.structs.asdict(command))
        elif found := self.tables.by_code.get(command.table.upper()):
            table = found
        else:
            self._wrong_codes.count(caller.wire.address)
            raise RefusedError("no_table", "no table has that code")
        person = caller.person
        require(person not in self.tables.by_person, "seated")
        staked = table.referee.takes_coins and self.tables.is_staked_elsewhere(person, table)
        require(not staked, "staked")
        name = caller.name if command.name is None else command.name
        guest = Guest(person, name, command.portrait or caller.portrait, self._ledger.purse(person))
        self.tables.step(table, partial(table.referee.admit, guest), caller, id)

    def _page(self, caller: Caller, asked: AskRecord, at: ServedTable | None, id: int) -> Ok:
        code, first = (asked.table or "").upper() or (at.code if at else ""), asked.first or 0
        if not (first and caller.copy and caller.copy.code == code):
            caller.copy = self._ledger.copy_for(caller.person, code)
        if caller.copy is None:  # a stranger learns nothing of whether the table exists
            raise RefusedError("not_now" if at and at.code == code else "no_table", "no record")
        lines = self._ledger.page(caller.copy, first)
        more = first + len(lines) < caller.copy.length
        return Ok(id, list(map(msgspec.Raw, lines)), first + len(lines) if more else None)

    def _answer(self, caller: Caller, ok: Ok) -> None:
        try:
            with self._ledger.transaction():
                self._ledger.carried_out(caller.person, ok.id)
        except sqlite3.Error as error:
            raise self.tables.failed(error) from None
        caller.wire.put(to_json(ok))


def _read(frame: str | bytes, kind: Any) -> Any:
    """None for anything else, and for any binary frame."""
    try:
        return from_json(frame, kind) if isinstance(frame, str) else None
    except (msgspec.DecodeError, RecursionError):
        return None


def _portrait(hello: Hello) -> str | None:
    try:
        portrait: str = from_builtins(hello.portrait, Portrait)
    except (msgspec.DecodeError, RecursionError):
        return None
    return portrait
