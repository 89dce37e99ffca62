"""Tests of the updates that hold only what has changed in a room."""

import json
import random
from collections import Counter

from remake.erzhang import Area
from remake.net.changes import with_changes
from remake.net.client import Connection
from remake.net.server.served_table import Stopwatch
from remake.referee.messages import to_json
from tests.net.support import Client
from tests.net.test_any_message import Guest, in_a_server


class Line(Guest):
    """Joins the game's own client to a dispatcher, and checks its view after every update."""

    closed = False

    def __init__(self, dispatcher, name, forms):
        self.dispatcher, self.forms, self.waiting = dispatcher, forms, []
        self.connection = Connection(lambda: self, name, clock=lambda: 0)
        super().__init__(dispatcher, self.hello)

    def send(self, text):
        self.hello = json.loads(text)

    def receive(self):
        texts, self.waiting = self.waiting, []
        return texts

    def send_now(self, *texts):
        super().send_now(*texts)
        self.waiting += texts
        self.connection.poll()
        if (message := json.loads(texts[0]))["type"] == "update":
            whole = self.table.shared.view(self.caller.person)  # as any other client is sent it
            assert self.connection._json_view == json.loads(to_json(whole))
            assert to_json(self.connection.view) == to_json(whole)
            self.forms.update(list(message.get("changes", ["whole"])))


def test_changes_give_the_same_view_as_whole_updates_do(monkeypatch, caplog):
    monkeypatch.setattr(Stopwatch, "run", lambda *_: None)  # only the test moves the clocks
    forms, luck = Counter(), random.Random(1)

    def test(dispatcher, ledger):
        host, *guests = people = [Line(dispatcher, name, forms) for name in "ABC"]
        host.why("create", game="erzhang", computers=2)
        table = host.table
        for _ in range(300):
            kind = luck.choice(["stake"] * 4 + ["take_back", "clear", "ready", "join", "join"])
            keys = {"area": luck.choice(list(Area)), "amount": 10, "table": table.code}
            assert luck.choice(people).why(kind, **keys) != "failed"
            if luck.random() < 0.05:
                luck.choice(guests).why("leave")
            table.clock._before += luck.random()
            dispatcher.tables.tick(table)
            table._send_batch()

    in_a_server(test)
    assert caplog.text == ""
    assert forms.keys() >= {"whole", "bets", "players", "showing", "results", "phase"}
    assert forms["bets"] > 10 * forms["whole"]


def test_only_a_client_that_asks_gets_changes_and_they_are_as_the_docs_say(server):
    (host,), guest = server.room("A"), Client(server)
    guest.say(type="hello", protocol=1, name="B", changes=True)
    first = guest.say(type="join", id=1, table=host.table) and guest.view
    for id, area in enumerate(["di", "tian"], 2):
        guest.socket.send(json.dumps({"type": "stake", "id": id, "area": area, "amount": 5}))
    di, tian = ({"player": 1, "area": area, "amount": 5} for area in ("di", "tian"))
    updates = [json.loads(guest.socket.recv(20)) for _ in range(4)][::2]
    assert [each["changes"]["bets"] for each in updates] == [[di], {"length": 2, "1": tian}]
    assert not any("view" in each or "players" in each["changes"] for each in updates)
    view = with_changes(with_changes(first, updates[0]["changes"]), updates[1]["changes"])
    assert host.until(bets=[di, tian])["players"] == view["players"]
    assert all(
        each.keys() == {"type", "table", "events", "view"}
        for each in host.heard
        if each["type"] == "update"
    )
