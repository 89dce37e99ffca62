"""Checks what the clients of a chaos run were told against what the server stored."""

import json
import re
import shutil
import sqlite3
import tempfile
from collections import Counter, defaultdict
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from tests.net.secrecy import check_secrecy
from tests.net.support import verified

ROOM_CARD = re.compile(r'"([SHDC](\d+|[JQ])|JK)"')


class AcceptedCommand(NamedTuple):
    """An acknowledged command, with the runs of the server in which it was sent and answered."""

    name: str
    table: str
    view: Any
    command: dict
    sent_in: int
    answered_in: int = 0


class Stored(NamedTuple):
    """What the server's database held at one moment."""

    records: dict  # each table's lines
    rounds: Counter  # how many each room has thrown
    belongings: dict  # each person's coins and items, by name


def stored(folder):
    """Read the database from a copy, so that the next server finds the files unchanged."""
    records = defaultdict(list)
    with tempfile.TemporaryDirectory() as copy:
        for path in Path(folder, "server").glob("ledger.*"):
            shutil.copy(path, copy)
        with closing(sqlite3.connect(Path(copy, "ledger.sqlite"))) as db:
            for code, line in db.execute("SELECT code, line FROM lines ORDER BY part, number"):
                records[code].append(line)
            belongings = dict(db.execute("SELECT name, purse FROM people"))
    rounds = {code: sum('"type":"round"' in each for each in records[code]) for code in records}
    return Stored(records, Counter(rounds), belongings)


def audit(accepted, people, ledgers, folder):
    """Assert that the records, coins and updates agree, and return counts of what was checked."""
    checked, coins, bought = Counter(), Counter(), defaultdict(list)
    updates, done = defaultdict(lambda: defaultdict(list)), defaultdict(list)
    for person in people:
        for text in person.received:
            if table := re.match(r'{"type":"update","table":"(\w+)"', text):
                updates[table[1]][person.name].append(text)
    for action in accepted:
        done[action.table].append(action)
        if action.command["type"] == "buy":
            bought[action.name].append(action.command["item"])

    for table, texts in ledgers[-1].records.items():
        lines = [json.loads(text) for text in texts]
        record = verified([lines[0] | {"format": 2}, *lines[1:]], folder)
        checked["records verified"] += 1
        if record.start.game == "ayafuda":
            checked["moves matched"] += check_moves(done[table], lines)
            for received in updates[table].values():
                checked["updates checked"] += check_secrecy(map(json.loads, received), record)
        else:
            rounds = [line for line in lines if line["type"] == "round"]
            rounds_by_run = [ledger.rounds[table] for ledger in ledgers]
            checked["stakes matched"] += check_stakes(done[table], record, rounds, rounds_by_run)
            for received in updates[table].values():
                checked["updates checked"] += check_room_secrecy(received, rounds)
            brought = [*record.start.coins, *(e["coins"] for e in lines if e["type"] == "join")]
            for player, name in enumerate(record.names()):
                coins[name] += record.game.totals[player] - brought[player]
            checked["rounds thrown"] += len(rounds)
            checked["rounds that a person banked"] += sum(
                each["banker"] is not None and record.names()[each["banker"]].isascii()
                for each in rounds
            )

    for person in people:
        own = json.loads(ledgers[-1].belongings[person.name] or '{"coins":150000,"items":[]}')
        assert own["coins"] == 150_000 + coins[person.name], person.name
        assert own["items"] == bought[person.name], person.name
        for table, fetched in person.records.items():
            if fetched:
                assert fetched.decode().splitlines()[1:] == ledgers[-1].records[table][1:]
                assert verified(map(json.loads, fetched.splitlines()), folder).game.finished
                checked["records fetched"] += 1
    return checked


def check_moves(accepted, lines):
    """Assert that the acknowledged moves are exactly the people's moves in the record."""
    recorded, levels, round, moves = [], list(lines[0]["levels"]), 0, 0
    for before, line in pairwise(lines):
        kind = line["type"]
        if kind == "seat":
            levels[line["seat"]] = line["level"]
        elif kind == "deal":
            round, moves = round + 1, 0
        elif kind in ("play", "draw", "keep"):
            four = kind == "draw" and before.get("card") == "WD"
            if levels[line["seat"]] == "person" and not (four or line.get("auto")):
                recorded.append((round, moves, line["seat"], kind, line.get("card")))
            if kind != "keep":
                moves += 1
    acknowledged = [
        (view.round, view.moves_made, view.you, command["type"], command.get("card"))
        for _, _, view, command, *_ in accepted
        if command["type"] in ("play", "draw", "keep")
    ]
    assert Counter(acknowledged) == Counter(recorded)
    return len(recorded)


def check_stakes(accepted, record, rounds, rounds_by_run):
    """Assert that each acknowledged stake is in its round once, unless a kill returned it."""
    least, most, matched = Counter(), Counter(), 0
    for action in accepted:
        if action.command["type"] == "stake" and (number := action.command["at"]) <= len(rounds):
            thrown_in = next(run for run, reached in enumerate(rounds_by_run) if reached >= number)
            place, amount = (
                (number, action.view.you, action.command["area"]),
                action.command["amount"],
            )
            if action.sent_in == thrown_in:
                least[place] += amount
                matched += 1
            if action.sent_in <= thrown_in <= action.answered_in:
                most[place] += amount
    names, recorded = record.names(), Counter()
    for number, round in enumerate(rounds, 1):
        for bet in round["bets"]:
            if names[bet["player"]].isascii():  # the regulars have Chinese names
                recorded[number, bet["player"], bet["area"]] += bet["amount"]
    assert least <= recorded <= most, (least - recorded, recorded - most)
    return matched


def check_room_secrecy(texts, rounds):
    """Assert that a room's updates show cards only in rounds that were thrown and stored."""
    known = {json.dumps(round) for round in rounds}
    for text in texts:
        update = json.loads(text)
        thrown = [event for event in update["events"] if event["type"] == "round"]
        thrown += filter(None, [(update.get("view") or update["changes"]).get("showing")])
        assert known.issuperset(map(json.dumps, thrown)), update
        assert len(ROOM_CARD.findall(text)) == 8 * len(thrown), update
    return len(texts)
