"""Plays both games through network faults and `kill -9`, and then audits the stored results.

Run it with `python -m tests.net.chaos SECONDS SEED`. The simulated people use the game's own
client. The seed chooses their moves and the faults, but not the server's cards or the timing.
"""

import json
import sys
import tempfile
import time
from collections import Counter, deque
from random import Random

from remake.erzhang import Area
from remake.erzhang import commands as room
from remake.erzhang.bets import BANK_MINIMUM
from remake.events import Ready
from remake.net.client import Connection
from remake.net.protocol import CreateTable, JoinTable, LeaveTable
from remake.net.socket_transport import SocketTransport
from remake.referee.ayafuda.commands import Begin
from remake.referee.messages import SetRegulars, to_json
from tests.net.audit import AcceptedCommand, audit, stored
from tests.net.support import PATIENCE, Server

LONGEST_DELAY = 0.3
GARBAGE = "", "{", "[]", "\0", '{"id":-1}', '{"id":0,"type":"leave"}', b"\xff", "x" * 5000


class FaultyTransport:
    """A transport that delays, repeats and garbles frames, and drops the connection."""

    why = peer = None

    def __init__(self, run, received):
        self.run, self.received, self.cut = run, received, False
        self.socket, self.up, self.down = SocketTransport(run.server.url), deque(), deque()

    @property
    def closed(self):
        return self.cut or (self.socket.closed and not self.down)

    def send(self, text):
        frames = [text]
        if '"hello"' not in text:
            if self.run.fault("resends", 0.05):
                frames.append(text)
            if self.run.fault("garbage", 0.03):
                frames.append(self.run.random.choice(GARBAGE))
        self.up += map(self.delayed, frames)

    def receive(self):
        self.down += map(self.delayed, self.socket.receive())
        for frame in self.due_frames(self.up):
            self.socket.send(frame)
        texts = list(self.due_frames(self.down))
        self.received += texts
        return texts

    def close(self):
        self.socket.close()

    def delayed(self, frame):
        delay = self.run.random.uniform(0, LONGEST_DELAY) if self.run.fault("delays", 0.02) else 0
        return time.monotonic() + delay, frame

    def due_frames(self, frames):
        while frames and frames[0][0] <= time.monotonic() and not self.cut:
            self.cut = self.run.fault("drops", 0.003)
            if not self.cut:
                yield frames.popleft()[1]


class Person:
    """A simulated person, who sends one command at a time."""

    def __init__(self, run, name, party):
        self.run, self.name, self.party, self.received = run, name, party, []
        self.connection = Connection(lambda: FaultyTransport(run, self.received), name)
        self.request, self.action, self.records = None, None, {}

    def __str__(self):
        link = self.connection
        return f"{self.name} {link.state} at {link.table}: {self.request} {link.view}"

    def step(self):
        self.connection.poll()
        self.connection.updates()
        assert self.connection.state != "failed", self.connection.why
        if self.request and self.request.done:
            self.run.counts[f"refused: {self.request.why}" if self.request.why else "ok"] += 1
            if not self.request.why:
                self.run.accepted.append(self.action._replace(answered_in=self.run.kills))
            if self.request.lines:
                self.records[self.action.table] = self.request.record
            self.request = None
        view, table = self.connection.view, self.connection.table
        if self.request or self.run.paused or (table and not view):
            return
        if command := self.choose_at_table(view) if view else self.choose_table():
            self.request = command if hasattr(command, "done") else self.connection.send(command)
            sent = json.loads(to_json(self.request.command))
            self.action = AcceptedCommand(self.name, table, view, sent, self.run.kills)


class MatchPlayer(Person):
    """Plays Ayafuda. A party's first person creates each table, and its fifth watches."""

    def choose_table(self):
        if self is self.party[0]:
            return CreateTable("ayafuda", laps=1, turn_seconds=1)
        table = self.party[0].connection.table
        return JoinTable(table) if table and table not in self.records else None

    def choose_at_table(self, view):
        table = self.connection.table
        if view.phase == "gathering":
            return Begin() if view.you == view.host and len(view.players) > 1 else None
        if view.phase == "ended":
            if view.you is not None and table not in self.records:
                return self.connection.fetch_record()
            self.records.setdefault(table, None)
            return LeaveTable()
        if view.moves and self.run.random.random() < 0.1:
            return self.run.random.choice(view.moves)
        return view.moves[0] if view.moves else None


class RoomPlayer(Person):
    """Plays Erzhang.

    A party's first two people each keep a room open, and the others move between the rooms.
    """

    def choose_table(self):
        if self in self.party[:2]:
            return CreateTable("erzhang", computers=2)
        table = self.run.random.choice(self.party[:2]).connection.table
        return JoinTable(table) if table and self.run.random.random() < 0.05 else None

    def choose_at_table(self, view):
        random, me, at = self.run.random, view.bettor(view.you), view.round
        if view.banker == view.you and view.phase in ("throwing", "yielding"):
            answer = random.choice([room.Stay, room.Yield])
            return room.Throw(at=at) if view.phase == "throwing" else answer(at=at)
        if view.phase != "betting" or view.waiting or me.ready:
            return None
        if not me.coins:
            return room.StartAgain(at=at)
        chance = random.random()
        if chance < 0.02:
            return SetRegulars(random.randrange(5)) if self in self.party[:2] else LeaveTable()
        if chance < 0.03:
            return room.BuyItem(random.choice(["cloth_green", "cloth_red", "back_lattice"]), at=at)
        if chance < 0.1 and me.coins >= BANK_MINIMUM:
            return room.Apply(at=at)
        if chance < 0.7:
            most = min(me.coins, 100_000) if chance > 0.6 else 1000
            return room.PlaceBet(random.choice(list(Area)), random.randint(1, most), at=at)
        return Ready(at)


class Run:
    def __init__(self, folder, seed):
        self.random, self.counts, self.paused = Random(seed), Counter(), True
        self.server = Server(
            folder,
            pace=0.01,
            stand_in_after=0.5,
            next_deal_after=1,
            drawn_card_time=0.5,
            new_host_after=1,
        )
        self.accepted, self.ledgers, self.people, self.log = [], [], [], ""
        for kind, size in (MatchPlayer, 2), (MatchPlayer, 5), (RoomPlayer, 5):
            party = []
            for _ in range(size):
                party.append(kind(self, f"p{len(self.people)}", party))
                self.people.append(party[-1])

    @property
    def kills(self):
        """How many times the server has been killed so far."""
        return len(self.ledgers)

    def fault(self, kind, chance):
        happens = not self.paused and self.random.random() < chance
        if happens:
            self.counts[kind] += 1
        return happens

    def until(self, done):
        end = time.monotonic() + 3 * PATIENCE
        while not done():
            assert time.monotonic() < end, "\n".join(["The run is stuck.", *map(str, self.people)])
            for person in self.people:
                person.step()
            time.sleep(self.random.uniform(0, 0.004))

    def settle(self):
        """Stop the faults until everybody is connected and every command is answered."""
        self.paused = True
        self.until(
            lambda: all(p.connection.state == "connected" and not p.request for p in self.people)
        )
        self.paused = False

    def play(self, commands):
        """Play `commands` more commands, ten to a timeout so that a slow machine can keep up."""
        goal = self.counts["ok"] + commands
        while (so_far := self.counts["ok"]) < goal:
            self.until(lambda: self.counts["ok"] >= min(so_far + 10, goal))

    def kill(self):
        self.log += self.server.kill()
        self.ledgers.append(stored(self.server.folder))
        for earlier in self.ledgers[:-1]:
            earlier.records.clear()  # only each room's count of rounds is needed


def chaos(folder, seed, seconds=0, kills=2, most_commands=400):
    """Do a chaos run and its audit, and return counts of the faults and of what was checked."""
    run, end = Run(folder, seed), time.monotonic() + seconds
    try:
        run.settle()
        while run.kills < kills or time.monotonic() < end:
            run.play(run.random.randint(most_commands // 4, most_commands))
            run.kill()
            run.server.port = 0  # another process may have been given the old one
            run.server.start()
        run.play(most_commands // 2)
        run.settle()
    finally:
        run.kill()
        for person in run.people:
            person.connection.close()
    assert "Traceback" not in run.log, run.log
    return (
        run.counts + audit(run.accepted, run.people, run.ledgers, folder) + Counter(kills=run.kills)
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        found = chaos(folder, int(sys.argv[2]), float(sys.argv[1]), most_commands=800)
    for name, count in sorted(found.items()):
        print(f"{count:8} {name}")
