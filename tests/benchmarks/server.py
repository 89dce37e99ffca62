"""Measures `run.py serve` on one core under load from another, on Linux only.

KIND is `tables` for N tables of four people, `experts` for N tables of one person and three
experts, or `room` for one room of N people. An answer is timed from when its command was due, so
that a late sender cannot hide a delay.
"""

import argparse
import asyncio
import gc
import os
import random
import resource
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import msgspec

from remake.erzhang import Area
from remake.net.changes import with_changes
from tests.net.support import UPGRADE, Server

WARM_UP = 3  # seconds


class View(msgspec.Struct):
    """The keys of a view, or of its changes, that a person needs to play."""

    phase: str = msgspec.UNSET
    moves: list | dict = msgspec.UNSET
    waiting: bool = msgspec.UNSET


class Message(msgspec.Struct):
    type: str
    table: str | None = None
    view: View | None = None
    changes: View | None = None
    why: str | None = None


class Person(asyncio.Protocol):
    """A minimal WebSocket client, cheap enough for one core to run thousands of them."""

    decode = msgspec.json.Decoder(Message).decode
    asks_for_changes = True

    def __init__(self, name):
        self.name, self.id, self.view, self.table = name, 0, {}, None
        self.buffer, self.open, self.received = b"", False, 0
        self.answer = asyncio.get_running_loop().create_future()

    def connection_made(self, transport):
        self.transport = transport
        transport.write(UPGRADE)

    def data_received(self, data):
        self.received += len(data)
        data = self.buffer + data
        if not self.open and b"\r\n\r\n" in data:
            self.open, data = True, data.partition(b"\r\n\r\n")[2]
            hello = {"type": "hello", "protocol": 1, "name": self.name}
            self.write(hello | {"changes": self.asks_for_changes})
        while self.open and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
            if len(data) < end:
                break
            if data[0] == 0x89:
                self.transport.write(b"\x8a\x80\0\0\0\0")
            elif data[0] == 0x81:
                self.handle(self.decode(data[start:end]))
            data = data[end:]
        self.buffer = data

    def handle(self, message):
        if message.type == "update":
            changes = msgspec.to_builtins(message.view or message.changes)
            self.table, self.view = message.table, with_changes(self.view, changes)
        elif not self.answer.done():
            self.answer.set_result((message.why, time.monotonic()))

    def write(self, message):
        text = msgspec.json.encode(message)
        self.transport.write(bytes([0x81, 0x80 | len(text), 0, 0, 0, 0]) + text)

    def ask(self, **command):
        self.id, self.answer = self.id + 1, asyncio.get_running_loop().create_future()
        self.write(command | {"id": self.id})
        return self.answer


async def fill_table(port, size, **options):
    loop, people = asyncio.get_running_loop(), []
    for number in range(size):
        person = Person(f"person {number}")
        await loop.create_connection(lambda made=person: made, "127.0.0.1", port)
        await person.answer
        command = {"type": "join", "table": people[0].table} if people else options
        assert (await person.ask(**command))[0] is None
        people.append(person)
    return people


async def next_move(people):
    """Return the next person to move and their command, after starting a round if need be."""
    if people[0].view["phase"] in ("gathering", "ended"):
        await people[0].ask(type="begin")
    for person in people:
        if person.view["moves"] == [{"type": "ready"}]:
            await person.ask(type="ready")
    return next(((each, each.view["moves"][0]) for each in people if each.view["moves"]), None)


async def next_stake(people):
    (person,) = people
    if person.view["phase"] == "betting" and not person.view["waiting"]:
        return person, {"type": "stake", "area": random.choice(list(Area)), "amount": 10}
    return None


async def send_commands(choose, people, every, until, answers):
    due = time.monotonic() + random.uniform(0, every)
    while due < until:
        await asyncio.sleep(due - time.monotonic())
        if chosen := await choose(people):
            why, came = await chosen[0].ask(**chosen[1])
            answers.append((1000 * (came - due), why))
        due += every


def usage(pid):
    """Return a process's CPU time in seconds and its resident memory in kilobytes."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    ticks, pages = int(fields[11]) + int(fields[12]), int(fields[21])
    return ticks / os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGE_SIZE") / 1000


async def measure(server, kind, count, seconds):
    pid, answers = server.process.pid, []
    _, empty = usage(pid)
    if size := {"tables": 4, "experts": 1, "room": None}[kind]:
        groups = [
            await fill_table(server.port, size, type="create", game="ayafuda") for _ in range(count)
        ]
    else:
        room = await fill_table(server.port, count, type="create", game="erzhang")
        groups = [[person] for person in room]
    people = [person for group in groups for person in group]
    choose, every = (next_move, 1) if size else (next_stake, 0.5)
    until = time.monotonic() + WARM_UP + seconds
    load = asyncio.gather(*(send_commands(choose, each, every, until, answers) for each in groups))
    await asyncio.sleep(WARM_UP)
    answers.clear()
    (cpu_before, _), bytes_before = usage(pid), sum(person.received for person in people)
    await asyncio.wait_for(load, seconds + 30)
    cpu, resident = usage(pid)
    cpu, sent = cpu - cpu_before, sum(person.received for person in people) - bytes_before
    times, refused = [ms for ms, _ in answers], sum(why is not None for _, why in answers)
    print(
        f"{kind} {count}: {len(times)} commands in {seconds} s, {refused} refused\n"
        f"command to answer: median {median(times):.1f}, p99 {quantiles(times, n=100)[98]:.1f},"
        f" worst {max(times):.1f} ms\n"
        f"server CPU: {1000 * cpu / (len(times) - refused):.2f} ms a command, {cpu / seconds:.0%}\n"
        f"memory: {(resident - empty) / len(people):.1f} KB a person, over {empty / 1000:.0f} MB\n"
        f"sent to a person: {sent / len(people) / seconds / 1000:.1f} KB/s"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["tables", "experts", "room"], metavar="KIND")
    parser.add_argument("count", type=int, metavar="N")
    parser.add_argument("seconds", type=int, nargs="?", default=60)
    parser.add_argument("--whole", action="store_true", help="do not ask for changes only")
    asked = parser.parse_args()
    Person.asks_for_changes = not asked.whole
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    cores = sorted(os.sched_getaffinity(0))
    gc.disable()
    with tempfile.TemporaryDirectory() as folder:
        os.sched_setaffinity(0, cores[:1])
        server = Server(folder)
        os.sched_setaffinity(0, cores[-1:])
        try:
            asyncio.run(measure(server, asked.kind, asked.count, asked.seconds))
        finally:
            assert "Traceback" not in server.kill()
