"""Lets the server's owner say that a newcomer is an earlier guest who has lost their token.

The question goes only to the window that started the server, so no client can answer it.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from remake.events import RefusedError
from remake.net.hosting import Question
from remake.net.protocol import KnownAgain
from remake.net.server.ledger import Ledger
from remake.net.server.logs import log
from remake.net.server.open_tables import OpenTables
from remake.net.server.served_table import Caller, ServedTable
from remake.nicknames import look_alike
from remake.referee.erzhang.shared import decode_belongings, joined_belongings
from remake.referee.messages import to_json

RETRY = 0.25  # seconds between attempts to merge two people, while either has coins at stake
AskOwner = Callable[[list[Question]], None]  # is given all the open questions when they change


class ReturningGuests:
    def __init__(
        self,
        ledger: Ledger,
        tables: OpenTables,
        callers: dict[int, Caller],
        ask_owner: AskOwner | None,
    ) -> None:
        self._ledger, self._tables, self._callers = ledger, tables, callers
        self._ask_owner = ask_owner
        self._newcomers: set[int] = set()  # those whose tokens were issued since the server started
        self._questions: dict[int, Question] = {}  # by newcomer
        self._answered: set[tuple[int, int]] = set()  # pairs of a newcomer and an earlier guest

    def note_newcomer(self, person: int) -> None:
        if self._ask_owner:
            self._newcomers.add(person)

    def note_connection(self, person: int) -> None:
        """Withdraw any question about a guest who has come back with their own token."""
        self._withdraw(lambda question: question.earlier == person)

    def note_name(self, person: int, name: str, table: ServedTable) -> None:
        """If a newcomer gives the nickname of an absent guest, ask the owner about them."""
        if person not in self._newcomers:
            return
        here = {p: member.name for p, member in table.shared.state.members.items() if p < person}
        names = self._ledger.earlier_guests(person) | here
        namesakes = (p for p in names if look_alike(name, names[p]))
        earlier = max(namesakes, key=lambda p: (p in here, names[p] == name, p), default=None)
        if earlier and earlier not in self._callers and (person, earlier) not in self._answered:
            coins = decode_belongings(self._ledger.belongings(earlier)).coins
            self._show(self._questions | {person: Question(person, earlier, names[earlier], coins)})

    def is_asking_about(self, person: int) -> bool:
        return person in self._questions

    def answer(self, question: Question, same_person: bool) -> None:
        asked = self._questions.get(question.newcomer)
        if asked and asked.earlier == question.earlier:
            self._answered.add((question.newcomer, question.earlier))
            self._withdraw(lambda each: each is asked)
            if same_person:
                self._newcomers.remove(question.newcomer)
                self.note_connection(question.earlier)
                self._store_due_merge(question.newcomer, question.earlier)
                self._merge_when_settled(question.newcomer, question.earlier)

    def resume(self) -> None:
        """Go on with the merges that were still waiting when the server last stopped."""
        for pair in self._ledger.due_merges():
            self._merge_when_settled(*pair)

    def _withdraw(self, is_over: Callable[[Question], bool]) -> None:
        self._show({p: each for p, each in self._questions.items() if not is_over(each)})

    def _show(self, questions: dict[int, Question]) -> None:
        if self._ask_owner and questions != self._questions:
            self._questions = questions
            self._ask_owner(list(questions.values()))

    def _store_due_merge(self, newcomer: int, earlier: int | None) -> None:
        with suppress(sqlite3.Error), self._ledger.transaction():  # only a restart needs it
            self._ledger.store_due_merge(newcomer, earlier)

    def _merge_when_settled(self, newcomer: int, earlier: int) -> None:
        pair = newcomer, earlier
        if earlier in self._callers or self._ledger.was_merged(*pair):
            self._store_due_merge(newcomer, None)
            return
        if not (self._tables.halted or any(map(self._coins_are_in_play, pair))):
            with suppress(RefusedError):  # if nothing could be stored, it is tried again
                self._merge(*pair)
        asyncio.get_running_loop().call_later(RETRY, self._merge_when_settled, *pair)

    def _coins_are_in_play(self, person: int) -> bool:
        table = self._tables.by_person.get(person)
        return self._tables.is_staked(person) or bool(table and table.shared.is_banker(person))

    def _merge(self, newcomer: int, earlier: int) -> None:
        """Make the two people one. They keep the earlier seat, unless they now sit elsewhere."""
        tables, name = self._tables, self._ledger.nickname(earlier)
        sits_elsewhere = tables.by_person.get(newcomer) not in (None, tables.by_person.get(earlier))
        kept, dropped = (newcomer, earlier) if sits_elsewhere else (earlier, newcomer)
        if table := tables.by_person.get(dropped):
            tables.step(table, partial(table.shared.dismiss, dropped))
        belongings = joined_belongings(*map(self._ledger.belongings, (earlier, newcomer)))
        store = partial(self._ledger.merge_people, newcomer, earlier, kept, belongings)
        if table := tables.by_person.get(kept):
            give = partial(table.shared.replace_belongings, kept, belongings)
            tables.step(table, give, also_store=store)
        else:
            try:
                with self._ledger.transaction():
                    store()
            except sqlite3.Error as error:
                raise tables.recover(error) from None
        log.info("a newcomer is known again")
        if caller := self._callers.pop(newcomer, None):
            caller.person, caller.copy, self._callers[kept] = kept, None, caller
            caller.channel.send_now(to_json(KnownAgain(name, table.code if table else None)))
            tables.attach(caller)
