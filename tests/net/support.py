"""Runs a real server process for tests, with a client written from the protocol's page alone."""

import ctypes
import json
import re
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from socket import SHUT_RDWR
from threading import Thread

import pytest
from websockets.sync.client import connect

from remake.storage import read_record

ROOT = Path(__file__).parents[2]
WINE = sys.platform == "win32" and hasattr(ctypes.CDLL("ntdll"), "wine_get_version")
PATIENCE = 20  # seconds, on a machine that is busy with other tests
UNLIMITED = {"commands_a_second": 10**6, "burst": 10**6}
PROXY = "https://cards.example/"
UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
# Runs a script whose `secrets` are seeded, as those of a test's own process are.
SEEDED = """
import random, runpy, sys
_, seed, *sys.argv = sys.argv
random._urandom = random.Random(seed).randbytes
runpy.run_path(sys.argv[0], run_name="__main__")
"""


class Server:
    """A server process: `run.py serve` with `arguments`, or one whose settings are `overrides`."""

    def __init__(self, folder, *arguments, **overrides):
        if WINE:
            pytest.skip("now and then, closing a socket crashes Wine 8's wineserver")
        self.folder, self.port, self.clients = Path(folder), 0, []
        self._arguments, self._overrides = arguments, overrides
        self._starts = count()
        self.start()

    def start(self):
        if self._overrides:
            command = ["tests/net/serve.py", self.folder, self.port, json.dumps(self._overrides)]
        else:
            command = ["run.py", "serve", "--data-dir", self.folder, "--port", self.port]
        self.folder.mkdir(parents=True, exist_ok=True)
        seed = f"{self.folder.name}/{next(self._starts)}"
        self.process = subprocess.Popen(
            [sys.executable, "-c", SEEDED, seed, *map(str, [*command, *self._arguments])],
            cwd=ROOT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self.log = []
        self._reader = Thread(target=self.log.extend, args=[self.process.stderr], daemon=True)
        self._reader.start()
        self.first_line = self.process.stdout.readline()
        found = re.search(r"http://127\.0\.0\.1:(\d+)/", self.first_line)
        assert found, self.kill()
        self.port = int(found[1])
        self.url = f"ws://127.0.0.1:{self.port}/ws"

    def kill(self):
        """Kill the process as `kill -9` does, and return its log."""
        self.process.kill()
        self.process.wait()
        self._reader.join()
        for stream in self.process.stdin, self.process.stdout, self.process.stderr:
            stream.close()
        self.drop_clients()
        return "".join(self.log)

    def restart(self):
        self.kill()
        self.start()

    def drop_clients(self):
        while self.clients:
            self.clients.pop().drop()

    def get(self, path, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            return response.status, response.read().decode()
        finally:
            connection.close()

    def logged(self, words):
        """Wait until the server's log contains these words."""
        end = time.monotonic() + PATIENCE
        while words not in "".join(self.log):
            assert time.monotonic() < end, self.log
            time.sleep(0.02)

    def health(self):
        return json.loads(self.get("/health")[1])

    def table(self, game, *names, **options):
        """Return a client for each name, all at a new table that the first has created."""
        people = [Client(self, name) for name in names]
        people[0].do("create", game=game, **options)
        for person in people[1:]:
            person.do("join", table=people[0].table)
        for person in people:
            person.until(lambda view: len(_people(view)) == len(names))
        return people

    def match(self, *names, **options):
        people = self.table("ayafuda", *names, **{"level": "greedy", **options})
        people[0].do("begin")
        for person in people:
            person.until(phase="playing")
        return people

    def room(self, *names, computers=0):
        return self.table("erzhang", *names, computers=computers)


def _people(view):
    return [each for each in view["players"] + view["watchers"] if not each["computer"]]


class Client:
    def __init__(self, server, name=None, token=None, address=None, **options):
        """Connect, and say hello if there is a `name`. `address` is sent as X-Forwarded-For."""
        self.server, self.name, self.token = server, name, token
        self.heard, self.events, self.view, self.table, self.id = [], [], None, None, 0
        self._options = options | {"additional_headers": address and {"X-Forwarded-For": address}}
        self.connect()

    def connect(self):
        self._stack = ExitStack()
        options = {"proxy": None, "ping_interval": None, "max_queue": None, "close_timeout": 0}
        self.socket = self._stack.enter_context(connect(self.server.url, **options | self._options))
        self.server.clients.append(self)
        if self.name:
            token = {"token": self.token} if self.token else {}
            self.welcome = self.say(type="hello", protocol=1, name=self.name, **token)
            self.token, self.id = self.welcome["token"], self.welcome["last_id"]
            self.table = self.welcome["table"]
            if self.table:
                assert self.read()["type"] == "update"
        return self

    def drop(self):
        """Cut the connection without a closing handshake."""
        with suppress(OSError):
            self.socket.socket.shutdown(SHUT_RDWR)
        self._stack.close()

    def read(self, timeout=PATIENCE):
        message = json.loads(self.socket.recv(timeout))
        self.heard.append(message)
        if message["type"] == "update":
            self.table, self.view = message["table"], message["view"]
            self.events += message["events"]
        return message

    def read_waiting(self):
        """Read the messages that have already arrived, and return the latest view."""
        with suppress(TimeoutError):
            while True:
                self.read(0)
        return self.view

    def say(self, **message):
        self.socket.send(json.dumps(message))
        return self.answer()

    def answer(self):
        while (answer := self.read())["type"] not in ("welcome", "ok", "refused"):
            pass
        return answer

    def ask(self, type, **keys):
        self.id += 1
        answer = self.say(type=type, id=self.id, **keys)
        assert answer["id"] == self.id
        return answer

    def do(self, type, **keys):
        answer = self.ask(type, **keys)
        assert answer["type"] == "ok", answer
        return answer

    def why(self, type, **keys):
        """Send a command, and return why it was refused, or None if it was carried out."""
        return self.ask(type, **keys).get("why")

    def until(self, test=lambda view: True, **wanted):
        """Read until the view passes `test` and has the `wanted` values, and return it."""
        end = time.monotonic() + PATIENCE
        while not (self.view and self.view.items() >= wanted.items() and test(self.view)):
            self.read(end - time.monotonic())
        return self.view

    def event(self, type, **wanted):
        """Read until an event of this type with the `wanted` values has arrived, and return it."""
        self.until(lambda _: self.events_like(type, **wanted))
        return self.events_like(type, **wanted)[0]

    def events_like(self, type, **wanted):
        return [each for each in self.events if each.items() >= {"type": type, **wanted}.items()]

    def catch_up(self):
        """Wait for any updates that the server is batching, and return the latest view."""
        time.sleep(0.06)
        self.do("ping")
        return self.view

    @property
    def you(self):
        return self.view["you"]

    def player(self, number):
        everyone = self.view["players"] + self.view["watchers"]
        return next((each for each in everyone if each["player"] == number), None)

    @property
    def coins(self):
        return self.player(self.you)["coins"]

    def record(self, **keys):
        page = self.do("record", **keys)
        lines = page["lines"]
        while "next" in page:
            page = self.do("record", **keys, **{"from": page["next"]})
            lines += page["lines"]
        return lines


def verified(lines, folder):
    """Write the lines to a file and read it back as a record, which checks every move."""
    path = Path(folder) / "fetched.jsonl"
    path.write_text("".join(json.dumps(line) + "\n" for line in lines), "utf-8")
    return read_record(path)


def play(people, done, choose=lambda moves: moves[0]):
    """Let everybody make their first offered move until the first person's view is `done`."""
    first, end = people[0], time.monotonic() + 3 * PATIENCE
    while not done(first.read_waiting()):
        assert time.monotonic() < end
        mover = next((person for person in people if person.read_waiting()["moves"]), None)
        if mover and mover is not first and done(mover.view):
            first.do("ping")  # its update may still be on the way
        if not mover:
            time.sleep(0.001)
        elif not done(first.view):
            mover.ask(**choose(mover.view["moves"]))
    return first.view


def scored(view):
    return view["phase"] == "scored"


def ended(view):
    return view["phase"] == "ended"


def settle(*people):
    """Make everybody ready in a room that the house banks, and return the round's record line."""
    rounds = [len(person.events_like("round")) for person in people]
    number = people[0].view["round"]
    for person in people:
        person.do("ready")
    for person, before in zip(people, rounds, strict=True):
        person.until(lambda view: view["round"] > number)
        assert len(person.events_like("round")) > before
    return people[0].events_like("round")[rounds[0]]


def win_enough_to_bank(person):
    """Let a person stake everything in a room of their own until they can afford to bank."""
    person.do("create", game="erzhang", computers=0)
    for _ in range(100):
        if person.coins >= 200_000:
            person.do("leave")
            return person
        if not person.coins:
            person.do("start_again")
        person.do("stake", area="tian", amount=person.coins)
        settle(person)
    raise AssertionError("a hundred rounds lost in a row")


def play_to_turn(people):
    """Play until the first person is at the start of a turn, and return that person."""
    first = people[0]
    play(people, lambda view: view["phase"] == "playing" and view["moves"] and not view["drawn"])
    return first


def room_with_banker(server, *names, computers=0, rich=1):
    """Return the people of a new room, in which the second has just become the banker."""
    (host,) = server.room(names[0], computers=computers)
    others = [Client(server, name) for name in names[1:]]
    for person in others[:rich]:
        win_enough_to_bank(person)
    for person in others:
        person.events.clear()
        person.do("join", table=host.table)
    others[0].do("apply")
    settle(host, *others)
    assert host.view["banker"] == others[0].you
    return host, *others
