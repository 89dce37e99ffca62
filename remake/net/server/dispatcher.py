"""Identifies each client, and checks and carries out its commands."""

import secrets
import sqlite3
from contextlib import suppress
from functools import partial
from ipaddress import ip_address
from typing import Annotated, Any

import msgspec
from msgspec.structs import asdict, replace

from remake import __version__
from remake.events import RefusedError, require
from remake.net.protocol import (
    PROTOCOL,
    AskCoins,
    AskRecord,
    Bye,
    Challenge,
    CreateTable,
    Hello,
    Inquiry,
    JoinTable,
    LeaveTable,
    ListRecords,
    Ok,
    Ping,
    RefusedAnswer,
    TakenOffTable,
    Welcome,
)
from remake.net.sealing import Exchange, new_nonce
from remake.net.server.ledger import Ledger, Person
from remake.net.server.limits import AddressQuota, Limits, TokenBucket
from remake.net.server.logs import log
from remake.net.server.open_tables import OpenTables
from remake.net.server.returning import AskOwner, ReturningGuests
from remake.net.server.served_table import Caller, Channel, ServedTable
from remake.nicknames import nickname
from remake.referee.erzhang.shared import decode_belongings
from remake.referee.factory import TableCommand
from remake.referee.messages import Introduce, Portrait, from_builtins, from_json, to_json
from remake.referee.shared_table import NameTakenError, Newcomer, TableSettings

Command = CreateTable | JoinTable | LeaveTable | Ping | Inquiry | TableCommand


class _Numbered(msgspec.Struct):
    id: Annotated[int, msgspec.Meta(ge=-(2**63), le=2**63 - 1)]


class _Typed(msgspec.Struct):
    type: str


class Dispatcher:
    def __init__(
        self,
        ledger: Ledger,
        limits: Limits,
        settings: TableSettings,
        ask_owner: AskOwner | None = None,
    ) -> None:
        self.tables = OpenTables(ledger, limits, settings)
        self.callers: dict[int, Caller] = {}
        self.returning = ReturningGuests(ledger, self.tables, self.callers, ask_owner)
        self._ledger, self._limits = ledger, limits
        self._wrong_codes = AddressQuota(*limits.wrong_codes)
        self._new_tokens = AddressQuota(*limits.new_tokens)

    def challenge(self, channel: Channel, frame: str | bytes) -> Exchange | None:
        """If the client's hello lists a known token's hash, send it a `Challenge`.

        Return what is needed to decrypt the token in its second hello, or None if nothing was sent.
        """
        hello: Hello | None = _decode(frame, Hello)
        if hello and hello.nonce:
            for hint in hello.hints:
                if key := self._ledger.token_hash_from(bytes.fromhex(hint)):
                    nonce, address = new_nonce(), channel.own_address
                    exchange = Exchange(key, hello.nonce, nonce, address)
                    channel.send_now(to_json(Challenge(hint, nonce, address, exchange.proof)))
                    return exchange
        return None

    def greet(
        self, channel: Channel, frame: str | bytes, exchange: Exchange | None = None
    ) -> Caller | None:
        """Answer a connection's first message, and return the new `Caller`, or None if refused."""
        hello: Hello | None = _decode(frame, Hello) if _decode(frame, _Typed) else None
        try:
            if hello is None:
                raise RefusedError("malformed", "the first frame is not a hello")
            require(type(hello.protocol) is int and hello.protocol == PROTOCOL, "protocol")
            if hello.sealed is not None:
                hello = replace(hello, token=_unsealed(hello.sealed, exchange))
            token, known, name = self._identify(hello, channel.address)
        except RefusedError as refusal:
            numbered = _decode(frame, _Numbered)
            answer = RefusedAnswer(id=numbered and numbered.id, why=refusal.why)
            if refusal.why == "protocol":
                answer = replace(answer, protocol=PROTOCOL, version=__version__)
            channel.send_now(to_json(answer))
            log.info("connection from %s refused: %s", channel.address, refusal.why)
            return None
        bucket = TokenBucket(self._limits.commands_a_second, self._limits.burst)
        caller = Caller(channel, known.person, name, _portrait(hello), known.last_id, bucket)
        caller.takes_changes = hello.changes is True
        if old := self.callers.get(caller.person):
            old.channel.send_now(to_json(Bye("replaced")))
            old.channel.disconnect()
        self.callers[caller.person] = caller
        self.returning.note_connection(caller.person)
        table = self.tables.by_person.get(caller.person)
        code, left = (table.code, None) if table else (None, known.put_out)
        told = None if hello.sealed else token
        channel.send_now(to_json(Welcome(told, known.last_id, code, left, bool(hello.nonce))))
        if table:
            if name != known.name and not self.tables.halted:
                introduce = partial(table.shared.introduce, caller.person, name, caller.portrait)
                with suppress(RefusedError):  # if the name is taken, the table keeps the old one
                    self.tables.step(table, introduce)
            self.tables.attach(caller)
        elif known.put_out:
            channel.send_now(to_json(TakenOffTable(known.put_out)))
        return caller

    def drop(self, caller: Caller) -> None:
        """Forget a client whose connection has closed, and mark them as away at their table."""
        if self.callers.get(caller.person) is caller:
            del self.callers[caller.person]
            if table := self.tables.by_person.get(caller.person):
                del table.callers[caller.person]
                table.shared.drop(caller.person)
                self.tables.tick(table)

    def handle(self, caller: Caller, frame: str | bytes) -> bool:
        """Answer one command, and return True if it was carried out."""
        if self.callers.get(caller.person) is not caller:
            return False  # a newer connection has replaced this one
        numbered, command = _decode(frame, _Numbered), _decode(frame, Command)
        try:
            require(caller.bucket.take(), "too_fast")
            if isinstance(command, JoinTable):
                require(not self._wrong_codes.is_used_up(caller.channel.address), "too_fast")
            require(numbered and command is not None, "malformed")
            require(numbered.id > caller.last_id, "repeated")
            require(not self.tables.halted, "disk_full")
            self._carry_out(caller, command, numbered.id)
        except Exception as error:
            refusal = error if isinstance(error, RefusedError) else self.tables.recover(error)
            answer = RefusedAnswer(id=numbered and numbered.id, why=refusal.why)
            if isinstance(refusal, NameTakenError):
                asked = self.returning.is_asking_about(caller.person)
                answer = replace(answer, holder=refusal.holder, free=refusal.free, asked=asked)
            caller.channel.send_now(to_json(answer))
            return False
        caller.last_id = numbered.id
        return True

    def _identify(self, hello: Hello, address: str) -> tuple[str, Person, str]:
        """Return the client's token, stored `Person` and nickname. A new person is first stored."""
        token = hello.token if isinstance(hello.token, str) else ""
        known = self._ledger.person(token) if token else None
        require(known or hello.token is None, "token")
        given = known.name if known and hello.name is None else hello.name
        name = nickname(given if isinstance(given, str) else "")
        takes_over = known and known.person in self.callers
        require(takes_over or len(self.callers) < self._limits.connections, "full")
        if known:
            # A full disk must not keep a returning person from their table.
            with suppress(sqlite3.Error), self._ledger.transaction():
                if name != known.name:
                    self._ledger.rename(known.person, name)
                if known.put_out:
                    self._ledger.store_put_out(known.person, None)
            return token, known, name
        require(not (self._new_tokens.is_used_up(address) or self.tables.halted), "full")
        token = secrets.token_urlsafe(24)
        try:
            with self._ledger.transaction():
                known = self._ledger.add_person(token, name)
        except sqlite3.Error as error:
            self.tables.recover(error)
            raise RefusedError("full", "the disk is full") from None
        self.returning.note_newcomer(known.person)
        if not ip_address(address).is_loopback:
            self._new_tokens.count(address)
        return token, known, name

    def _carry_out(self, caller: Caller, command: Command, id: int) -> None:
        table = self.tables.by_person.get(caller.person)
        if isinstance(command, CreateTable | JoinTable):
            self._create_or_join(caller, command, id)
        elif isinstance(command, Ping):
            self._acknowledge(caller, Ok(id))
        elif isinstance(command, AskRecord):
            self._acknowledge(caller, self._record_page(caller, command, table, id))
        elif isinstance(command, ListRecords):
            numbers = self._ledger.copy_numbers(caller.person, command.after)
            self._acknowledge(caller, Ok(id, numbers=numbers))
        elif isinstance(command, AskCoins):
            require(not self.tables.is_staked(caller.person), "staked")
            coins = decode_belongings(self._ledger.belongings(caller.person)).coins
            self._acknowledge(caller, Ok(id, coins=coins))
        elif table is None:
            raise RefusedError("no_table", "they are at no table")
        elif isinstance(command, LeaveTable):
            self.tables.step(table, partial(table.shared.dismiss, caller.person), caller, id)
        else:
            if isinstance(command, Introduce):
                self.returning.note_name(caller.person, nickname(command.name), table)
            self.tables.step(table, partial(table.shared.send, caller.person, command), caller, id)

    def _create_or_join(self, caller: Caller, command: CreateTable | JoinTable, id: int) -> None:
        if isinstance(command, CreateTable):
            table = self.tables.new(asdict(command))
        elif found := self.tables.by_code.get(command.table.upper()):
            table = found
        else:
            self._wrong_codes.count(caller.channel.address)
            raise RefusedError("no_table", "no table has that code")
        person = caller.person
        own = self.tables.by_person.get(person)
        require(not own or (command.trial and own is not table), "seated")
        staked = table.shared.takes_coins and self.tables.is_staked(person, other_than=table)
        require(not staked, "staked")
        name = caller.name if command.name is None else command.name
        self.returning.note_name(person, name, table)
        portrait = command.portrait or caller.portrait
        newcomer = Newcomer(person, name, portrait, self._ledger.belongings(person))
        if command.trial:
            table.shared.check_admission(newcomer)
            self._acknowledge(caller, Ok(id))
        else:
            self.tables.step(table, partial(table.shared.admit, newcomer), caller, id)

    def _record_page(
        self, caller: Caller, asked: AskRecord, table: ServedTable | None, id: int
    ) -> Ok:
        first, unfinished = asked.first or 0, False
        if asked.number is not None:
            copy, why = self._ledger.numbered_copy(caller.person, asked.number), "no_table"
        else:
            own_code = table.code if table else None
            code = (asked.table or own_code or "").upper()
            if not (first and caller.copy and caller.copy.code == code):
                caller.copy = self._ledger.copy_for(caller.person, code)
            still_open = self.tables.by_code.get(code)
            unfinished = bool(still_open and still_open.shared.awaits_record(caller.person))
            copy, why = caller.copy, "not_now" if unfinished or code == own_code else "no_table"
        if copy is None:  # a stranger learns nothing of whether the table exists
            raise RefusedError(why, "no record")
        lines = self._ledger.page(copy, first)
        following = first + len(lines) if first + len(lines) < copy.length else None
        return Ok(id, list(map(msgspec.Raw, lines)), following, unfinished)

    def _acknowledge(self, caller: Caller, ok: Ok) -> None:
        try:
            with self._ledger.transaction():
                self._ledger.store_last_id(caller.person, ok.id)
        except sqlite3.Error as error:
            raise self.tables.recover(error) from None
        caller.channel.send_now(to_json(ok))


def _decode(frame: str | bytes, kind: object) -> Any:
    """Decode a text frame as the type `kind`, or return None if it is binary or malformed."""
    try:
        return from_json(frame, kind) if isinstance(frame, str) else None
    except (msgspec.DecodeError, RecursionError):
        return None


def _unsealed(sealed: str, exchange: Exchange | None) -> str:
    with suppress(ValueError):
        if exchange:
            return exchange.unseal(sealed)
    raise RefusedError("token", "the token was not sealed for this connection")


def _portrait(hello: Hello) -> str | None:
    try:
        portrait: str = from_builtins(hello.portrait, Portrait)
    except (msgspec.DecodeError, RecursionError):
        return None
    return portrait
