"""Holds the server's open tables. A change is stored before players hear of it, or else undone."""

import asyncio
import secrets
import sqlite3
from collections.abc import Callable
from contextlib import suppress

from remake.events import RefusedError
from remake.net.protocol import CODE_CHARACTERS, CODE_LENGTH, Ok, TakenOffTable
from remake.net.server.ledger import Ledger
from remake.net.server.limits import Limits
from remake.net.server.logs import log, log_crash
from remake.net.server.served_table import Caller, ServedTable, Stopwatch
from remake.referee.factory import State, new_state, open_table
from remake.referee.messages import from_json, to_json
from remake.referee.pending_writes import PendingWrites
from remake.referee.shared_table import TableSettings

RETRY = 1.0  # seconds before a failed step or a full disk is tried again


class OpenTables:
    def __init__(self, ledger: Ledger, limits: Limits, settings: TableSettings) -> None:
        """Load the open tables from the ledger, without writing to it or starting their clocks."""
        self.halted = False  # True while the disk is full, and once the server is stopping
        self._ledger, self._limits, self._settings = ledger, limits, settings
        self._disk_timer: asyncio.TimerHandle | None = None
        self.by_code = {code: self._load(code) for code in ledger.open_codes()}
        self.by_person = {p: table for table in self.by_code.values() for p in table.shared.people}
        self._left_coins_at: dict[int, str] = {}

    def resume(self) -> None:
        self.halted = False
        for table in list(self.by_code.values()):
            self.tick(table)

    def halt(self) -> None:
        self.halted = True
        if self._disk_timer:
            self._disk_timer.cancel()
        for table in self.by_code.values():
            table.halt()

    def new(self, options: dict[str, object]) -> ServedTable:
        """Create a table with an unused code. It is not stored until `step` is called on it."""
        while True:
            code = "".join(secrets.choice(CODE_CHARACTERS) for _ in range(CODE_LENGTH))
            if not self._ledger.has_code(code):
                return self._build(code, new_state(options), [])

    def is_staked(self, person: int, other_than: ServedTable | None = None) -> bool:
        """Return True if the person has coins at stake, even in a room that they have left."""
        if (own := self.by_person.get(person)) and own.shared.has_stake(person):
            return True
        other = self.by_code.get(self._left_coins_at.get(person, ""))
        return bool(other and other is not other_than and other.shared.holds_coins_of(person))

    def tick(self, table: ServedTable) -> None:
        if self.halted:
            table.send_updates()
            return
        with suppress(RefusedError):  # the step has been undone, and will be tried again
            self.step(table, table.shared.tick)

    def attach(self, caller: Caller) -> None:
        """Connect a person to the table at which they have a seat, if any, and send its view."""
        if table := self.by_person.get(caller.person):
            table.callers[caller.person] = caller
            table.shared.connect(caller.person)
            caller.channel.send_now(table.update_for(caller))
            self.tick(table)

    def step(
        self,
        table: ServedTable,
        act: Callable[[], None],
        caller: Caller | None = None,
        id: int = 0,
        also_store: Callable[[], None] | None = None,
    ) -> None:
        """Run `act` on a table, store its changes in one transaction, and then tell the players.

        Raises `RefusedError` if the table refuses it or the changes cannot be stored.
        """
        shared = table.shared
        try:
            act()
            if closes := shared.pending.state_changed and not shared.people:
                shared.release_records()
            writes, shared.pending = shared.pending, PendingWrites()
            with self._ledger.transaction():
                self._ledger.store_writes(table.code, writes)
                if writes.state_changed:
                    self._ledger.store_state(table.code, None if closes else to_json(shared.state))
                for person in writes.removed:
                    self._ledger.store_put_out(
                        person, None if person in table.callers else "removed"
                    )
                if caller:
                    self._ledger.store_last_id(caller.person, id)
                if also_store:
                    also_store()
        except RefusedError:
            raise
        except Exception as error:
            raise self.recover(error, table) from None
        shared.stored()
        if writes.state_changed:
            self._update_membership(table, writes, caller)
        if caller:
            if caller.person in table.callers and shared.has_news(caller.person):
                caller.channel.send_now(table.update_for(caller), to_json(Ok(id)))
            else:
                caller.channel.send_now(to_json(Ok(id)))
        if closes:
            self._close(table, "everybody has left")
        else:
            table.send_updates()
            table.set_timer(self._on_timer)

    def recover(self, error: Exception, table: ServedTable | None = None) -> RefusedError:
        """Log an error, restore the table from the ledger, and return the refusal to send."""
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

    def _build(self, code: str, state: State, lines: list[bytes]) -> ServedTable:
        clock = Stopwatch()
        shared = open_table(state, lines, self._ledger.belongings, clock, self._settings)
        return ServedTable(code, shared, clock, self._limits)

    def _load(self, code: str) -> ServedTable:
        state, lines = self._ledger.table(code)
        return self._build(code, from_json(state, State), lines)

    def _undo(self, table: ServedTable) -> None:
        table.halt()
        stored = self._load(table.code)
        stored.shared.inherit(table.shared)
        table.shared, table.clock = stored.shared, stored.clock
        for person in table.callers:
            table.shared.connect(person)
        for person, caller in table.callers.items():
            table.shared.take_events(person)  # discarded, since nobody was really away
            caller.channel.send_now(table.update_for(caller))
        if not self.halted:
            table.set_timer(self._on_timer, at_least=RETRY)

    def _try_disk_later(self) -> None:
        self._disk_timer = asyncio.get_running_loop().call_later(RETRY, self._try_disk)

    def _try_disk(self) -> None:
        if self._ledger.has_room():
            log.info("there is room again")
            self.resume()
        else:
            self._try_disk_later()

    def _update_membership(
        self, table: ServedTable, writes: PendingWrites, caller: Caller | None
    ) -> None:
        if table.code not in self.by_code:
            self.by_code[table.code] = table
            log.info("table %s opened: %s", table.code, table.shared.game)
        if caller and caller.person in table.shared.people:
            self.by_person[caller.person], table.callers[caller.person] = table, caller
        for person in writes.left:
            self._take_off_table(table, person, "removed" if person in writes.removed else None)

    def _take_off_table(self, table: ServedTable, person: int, why: str | None) -> None:
        del self.by_person[person]
        if table.shared.holds_coins_of(person):
            self._left_coins_at[person] = table.code
        if caller := table.callers.pop(person, None):
            caller.room_view = None
            if why:
                caller.channel.send_now(to_json(TakenOffTable(why)))

    def _on_timer(self, table: ServedTable) -> None:
        """Tick a table whose timer has run out, or close it if nobody is connected."""
        if table.callers:
            self.tick(table)
            return
        table.shared.release_records()
        try:
            with self._ledger.transaction():
                self._ledger.store_writes(table.code, table.shared.pending)
                self._ledger.store_state(table.code, None)
                for person in table.shared.people:
                    self._ledger.store_put_out(person, "closed")
        except sqlite3.Error as error:
            self.recover(error, table)
            return
        for person in table.shared.people:
            del self.by_person[person]
        self._close(table, "nobody has come for a day")

    def _close(self, table: ServedTable, why: str) -> None:
        table.halt()
        del self.by_code[table.code]
        self._left_coins_at = {p: at for p, at in self._left_coins_at.items() if at != table.code}
        log.info("table %s closed: %s", table.code, why)
