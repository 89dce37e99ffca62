"""The open tables. Each step at one is committed before anybody hears of it, or else undone."""

import asyncio
import secrets
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from remake.events import RefusedError
from remake.net.messages import CODE_CHARACTERS, CODE_LENGTH, Ok, PutOut
from remake.net.server.ledger import Ledger
from remake.net.server.limits import Limits
from remake.net.server.logs import log, log_crash
from remake.net.server.served_table import Caller, ServedTable, Stopwatch
from remake.referee.factory import State, new_state, open_table, stored_state
from remake.referee.messages import to_json
from remake.referee.pending_writes import PendingWrites, Terms

RETRY = 1.0  # seconds, after a step has failed


class OpenTables:
    def __init__(self, ledger: Ledger, limits: Limits, terms: Terms) -> None:
        """Only reads the ledger."""
        self.halted = False  # while the disk is full, and once the server stops
        self._ledger, self._limits, self._terms = ledger, limits, terms
        self._trial: asyncio.TimerHandle | None = None
        self.by_code = {code: self._stored(code) for code in ledger.open_codes()}
        self.by_person = {p: table for table in self.by_code.values() for p in table.referee.people}
        self._left_coins_at: dict[int, str] = {}

    def go_on(self) -> None:
        self.halted = False
        for table in list(self.by_code.values()):
            self.tick(table)

    def halt(self) -> None:
        self.halted = True
        if self._trial:
            self._trial.cancel()
        for table in self.by_code.values():
            table.halt()

    def new(self, options: dict[str, Any]) -> ServedTable:
        """It is open from its first step."""
        while True:
            code = "".join(secrets.choice(CODE_CHARACTERS) for _ in range(CODE_LENGTH))
            if not self._ledger.has_code(code):
                return self._table(code, new_state(options), [])

    def is_staked_elsewhere(self, person: int, table: ServedTable) -> bool:
        other = self.by_code.get(self._left_coins_at.get(person, ""))
        return bool(other and other is not table and other.referee.holds_coins_of(person))

    def tick(self, table: ServedTable) -> None:
        if self.halted:
            table.tell_all()
            return
        with suppress(RefusedError):  # it has been undone, and will be tried again
            self.step(table, table.referee.tick)

    def step(
        self, table: ServedTable, act: Callable[[], None], caller: Caller | None = None, id: int = 0
    ) -> None:
        """Raises `RefusedError`, from the referee or because the step could not be stored."""
        referee = table.referee
        try:
            act()
            books, referee.books = referee.books, PendingWrites()
            closes = books.changed and not referee.people
            with self._ledger.transaction():
                self._ledger.keep_books(table.code, books)
                if books.changed:
                    self._ledger.keep_state(table.code, None if closes else to_json(referee.state))
                for person in books.removed:
                    self._ledger.put_out(person, None if person in table.callers else "removed")
                if caller:
                    self._ledger.carried_out(caller.person, id)
        except RefusedError:
            raise
        except Exception as error:
            raise self.failed(error, table) from None
        referee.stored()
        if books.changed:
            self._note_comings_and_goings(table, books, caller)
        if caller:
            told = caller.person in table.callers and referee.has_news(caller.person)
            caller.wire.put(*([table.update_for(caller.person)] if told else ()), to_json(Ok(id)))
        if closes:
            self._close(table, "everybody has left")
        else:
            table.tell_all()
            table.wake(self._ring)

    def failed(self, error: Exception, table: ServedTable | None = None) -> RefusedError:
        """Put the table back as the ledger has it. Gives the refusal for whoever asked."""
        on_disk = isinstance(error, sqlite3.Error)
        if on_disk and not self.halted:
            log.error("cannot write (%s): all tables wait until there is room", error)
            self.halt()
            self._try_disk_later()
        elif not on_disk:
            log_crash("a table", error)
        if table and table.code in self.by_code:
            self._undo(table)
        return RefusedError("disk_full" if on_disk else "failed", "it could not be stored")

    def _table(self, code: str, state: State, lines: list[bytes]) -> ServedTable:
        clock = Stopwatch()
        referee = open_table(state, lines, self._ledger.purse, clock, self._terms)
        return ServedTable(code, referee, clock, self._limits)

    def _stored(self, code: str) -> ServedTable:
        state, lines = self._ledger.table(code)
        return self._table(code, stored_state(state), lines)

    def _undo(self, table: ServedTable) -> None:
        table.halt()
        stored = self._stored(table.code)
        stored.referee.inherit(table.referee)
        table.referee, table.clock = stored.referee, stored.clock
        for person in table.callers:
            table.referee.connect(person)
        for person, caller in table.callers.items():
            table.referee.heard(person)  # nobody was really away
            caller.wire.put(table.update_for(person))
        if not self.halted:
            table.wake(self._ring, at_least=RETRY)

    def _try_disk_later(self) -> None:
        self._trial = asyncio.get_running_loop().call_later(RETRY, self._try_disk)

    def _try_disk(self) -> None:
        if self._ledger.has_room():
            log.info("there is room again")
            self.go_on()
        else:
            self._try_disk_later()

    def _note_comings_and_goings(
        self, table: ServedTable, books: PendingWrites, caller: Caller | None
    ) -> None:
        if table.code not in self.by_code:
            self.by_code[table.code] = table
            log.info("table %s opened: %s", table.code, table.referee.game)
        if caller and caller.person in table.referee.people:
            self.by_person[caller.person], table.callers[caller.person] = table, caller
        elif caller:
            self._get_up(table, caller.person)
        for person in books.removed:
            self._get_up(table, person, "removed")

    def _get_up(self, table: ServedTable, person: int, why: str | None = None) -> None:
        del self.by_person[person]
        if table.referee.holds_coins_of(person):
            self._left_coins_at[person] = table.code
        if (caller := table.callers.pop(person, None)) and why:
            caller.wire.put(to_json(PutOut(why)))

    def _ring(self, table: ServedTable) -> None:
        if table.callers:
            self.tick(table)
            return
        try:
            with self._ledger.transaction():
                self._ledger.keep_state(table.code, None)
                for person in table.referee.people:
                    self._ledger.put_out(person, "closed")
        except sqlite3.Error as error:
            self.failed(error)
            return
        for person in table.referee.people:
            del self.by_person[person]
        self._close(table, "nobody has come for a day")

    def _close(self, table: ServedTable, why: str) -> None:
        table.halt()
        del self.by_code[table.code]
        log.info("table %s closed: %s", table.code, why)
