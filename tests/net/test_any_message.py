"""Sends every command, with fields missing, extra and out of range, to a table in every phase.

The dispatcher runs in this process, so that the tables' clocks can be moved on.
"""

import asyncio
import json
from itertools import count
from pathlib import Path
from typing import get_args

import msgspec.inspect as types
import pytest

from remake.net.protocol import Hello
from remake.net.server.dispatcher import Command, Dispatcher
from remake.net.server.ledger import Ledger
from remake.net.server.limits import Limits
from remake.referee.pending_writes import PendingWrites
from remake.referee.shared_table import TableSettings
from tests.net.support import UNLIMITED
from tests.net.test_docs import PAGE

ODD = None, True, -1, 2**63, 0.5, "", "\0", "\ud800", "九" * 300, [], {"a": 1}
TEXTS = {"card": "B2", "item": "back_gold", "level": "random", "table": "AAAAAA"}
DOCUMENTED = PAGE.partition("## Refusals")[2].partition("## Updates")[0]
PHASES = [
    (None, None),
    *(("ayafuda", phase) for phase in ("gathering", "playing", "scored", "ended")),
    *(("erzhang", phase) for phase in ("betting", "throwing", "showing", "yielding")),
]


def plausible(name, kind):
    """Return values of a field's own type, including those at its limits and just beyond them."""
    match kind:
        case types.UnionType():
            return [value for each in kind.types for value in plausible(name, each)]
        case types.LiteralType():
            return list(kind.values[:2])
        case types.EnumType():
            return [next(iter(kind.cls)).value]
        case types.IntType():
            return [1, 0, 3, *([kind.le, kind.le + 1] if kind.le else [])]
        case types.BoolType():
            return [True, False]
        case types.StrType() | types.CustomType() | types.AnyType():
            return [TEXTS.get(name, "owl")]
    return []


def variants(message):
    """Yield a message with each field in turn left out or changed, and with an unknown one."""
    info = types.type_info(message)
    values = {each.encode_name: plausible(each.encode_name, each.type) for each in info.fields}
    usual = {"type": info.tag}
    usual |= {
        each.encode_name: values[each.encode_name][0] for each in info.fields if each.required
    }
    for base in [usual | {"game": game} for game in values.get("game", ())] or [usual]:
        yield base | {"unknown": ODD}
        for name in values:
            yield {key: value for key, value in base.items() if key != name}
            yield from (base | {name: value} for value in (*values[name], *ODD))


class Guest:
    """A client and its channel in one."""

    address = "127.0.0.1"
    own_address = "http://127.0.0.1:1994/"

    def __init__(self, dispatcher, hello):
        self.dispatcher, self.heard, self.ids = dispatcher, [], count(1)
        frame = json.dumps({"type": "hello", "protocol": 1} | hello)
        self.caller = dispatcher.greet(self, frame, dispatcher.challenge(self, frame))

    def send_now(self, *texts):
        self.heard += (json.loads(text) for text in texts if b'"update"' not in text[:20])

    def disconnect(self):
        raise AssertionError("the connection was closed")

    def why(self, type, **keys):
        self.heard, id = [], next(self.ids)
        self.dispatcher.handle(self.caller, json.dumps({"type": type, "id": id, **keys}))
        (answer,) = self.heard
        assert answer.get("id") == id or "\\ud800" in json.dumps(keys)  # which is not valid JSON
        return answer.get("why")

    @property
    def table(self):
        return self.dispatcher.tables.by_person.get(self.caller.person)

    @property
    def phase(self):
        return self.table and self.table.shared.view(self.caller.person).phase


def host_in(dispatcher, ledger, game, phase):
    """Return the host of a new table in this phase, who in Erzhang has applied for the bank."""
    host = Guest(dispatcher, {"name": "Ann"})
    with ledger.transaction():
        ledger.store_writes("", PendingWrites(belongings={host.caller.person: b'{"coins":900000}'}))
    if game:
        assert host.why("create", game=game, level="random", laps=1, computers=1) is None
        if phase not in ("gathering", "betting"):
            assert host.why("begin" if game == "ayafuda" else "apply") is None
    while host.phase != phase:
        host.table.clock._before = max(host.table.shared.due, host.table.clock())
        dispatcher.tables.tick(host.table)
    return host


def in_a_server(test):
    async def run():
        ledger = Ledger(Path(":memory:"))
        limits = Limits(**UNLIMITED, wrong_codes=(10**6, 1))
        dispatcher = Dispatcher(ledger, limits, TableSettings())
        test(dispatcher, ledger)
        dispatcher.tables.halt()
        ledger.close()

    asyncio.run(run())


@pytest.mark.parametrize(("game", "phase"), PHASES)
def test_every_command_gets_one_named_answer_and_the_table_lives(game, phase, caplog):
    def test(dispatcher, ledger):
        host = host_in(dispatcher, ledger, game, phase)
        for command in get_args(Command):
            for fields in variants(command):
                why = host.why(**fields)
                assert why is None or (why != "failed" and f"`{why}`" in DOCUMENTED), fields
                assert why is None or host.phase == phase, fields
                if host.phase != phase:
                    host = host_in(dispatcher, ledger, game, phase)

    in_a_server(test)
    assert caplog.text == ""


def test_every_hello_is_welcomed_or_refused_by_name():
    def test(dispatcher, ledger):
        for fields in variants(Hello):
            (answer,) = Guest(dispatcher, {"name": "Ann", "nonce": "0" * 32} | fields).heard
            assert answer.get("why") in (None, "protocol", "token", "name", "malformed"), fields

    in_a_server(test)


def test_a_fault_in_the_server_is_answered_and_logged(monkeypatch, caplog):
    def test(dispatcher, ledger):
        host = host_in(dispatcher, ledger, "ayafuda", "playing")
        monkeypatch.setattr(dispatcher.tables, "new", lambda options: 1 / 0)
        assert (host.why("create", game="ayafuda"), host.phase) == ("failed", "playing")

    in_a_server(test)
    assert "ZeroDivisionError" in caplog.text
