"""Holds what people were told in a chaos run against what the server has stored."""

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


class Deed(NamedTuple):
    """A command that was acknowledged, between two lives of the server or within one."""

    name: str
    table: str
    view: Any
    command: dict
    sent_in: int
    answered_in: int = 0


class Stored(NamedTuple):
    records: dict  # their lines, by table
    rounds: Counter  # of each room
    purses: dict  # by name


def stored(folder):
    """From a copy, so that the next server finds the files as the last one left them."""
    records = defaultdict(list)
    with tempfile.TemporaryDirectory() as copy:
        for path in Path(folder, "server").glob("ledger.*"):
            shutil.copy(path, copy)
        with closing(sqlite3.connect(Path(copy, "ledger.sqlite"))) as db:
            for code, line in db.execute("SELECT code, line FROM lines ORDER BY part, number"):
                records[code].append(line)
            purses = dict(db.execute("SELECT name, purse FROM people"))
    rounds = {code: sum('"type":"round"' in each for each in records[code]) for code in records}
    return Stored(records, Counter(rounds), purses)


def audit(deeds, people, ledgers, folder):
    checked, coins, bought = Counter(), Counter(), defaultdict(list)
    updates, done = defaultdict(lambda: defaultdict(list)), defaultdict(list)
    for person in people:
        for text in person.heard:
            if table := re.match(r'{"type":"update","table":"(\w+)"', text):
                updates[table[1]][person.name].append(text)
    for deed in deeds:
        done[deed.table].append(deed)
        if deed.command["type"] == "buy":
            bought[deed.name].append(deed.command["item"])

    for table, texts in ledgers[-1].records.items():
        lines = [json.loads(text) for text in texts]
        record = verified([lines[0] | {"format": 2}, *lines[1:]], folder)
        checked["records verified"] += 1
        if record.start.game == "ayafuda":
            checked["moves matched"] += check_moves(done[table], lines)
            for heard in updates[table].values():
                checked["updates checked"] += check_secrecy(map(json.loads, heard), record)
        else:
            rounds = [line for line in lines if line["type"] == "round"]
            lives = [ledger.rounds[table] for ledger in ledgers]
            checked["stakes matched"] += check_stakes(done[table], record, rounds, lives)
            for heard in updates[table].values():
                checked["updates checked"] += check_room_secrecy(heard, rounds)
            brought = [*record.start.coins, *(e["coins"] for e in lines if e["type"] == "join")]
            for player, name in enumerate(record.names()):
                coins[name] += record.game.totals[player] - brought[player]
            checked["rounds thrown"] += len(rounds)
            checked["rounds that a person banked"] += sum(
                each["banker"] is not None and record.names()[each["banker"]].isascii()
                for each in rounds
            )

    for person in people:
        purse = json.loads(ledgers[-1].purses[person.name] or '{"coins":150000,"items":[]}')
        assert purse["coins"] == 150_000 + coins[person.name], person.name
        assert purse["items"] == bought[person.name], person.name
        for table, fetched in person.records.items():
            if fetched:
                assert fetched.decode().splitlines()[1:] == ledgers[-1].records[table][1:]
                assert verified(map(json.loads, fetched.splitlines()), folder).game.finished
                checked["records fetched"] += 1
    return checked


def check_moves(deeds, lines):
    """The moves that were acknowledged are the people's moves in the record, each in its place."""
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
            moves += kind != "keep"
    acknowledged = [
        (view.round, view.moves_made, view.you, command["type"], command.get("card"))
        for _, _, view, command, *_ in deeds
        if command["type"] in ("play", "draw", "keep")
    ]
    assert Counter(acknowledged) == Counter(recorded)
    return len(recorded)


def check_stakes(deeds, record, rounds, lives):
    """Each is in its round once, unless the server died before the throw and so returned it."""
    least, most, matched = Counter(), Counter(), 0
    for deed in deeds:
        if deed.command["type"] == "stake" and (number := deed.command["at"]) <= len(rounds):
            thrown_in = next(life for life, reached in enumerate(lives) if reached >= number)
            place, amount = (number, deed.view.you, deed.command["area"]), deed.command["amount"]
            least[place] += amount * (deed.sent_in == thrown_in)
            most[place] += amount * (deed.sent_in <= thrown_in <= deed.answered_in)
            matched += deed.sent_in == thrown_in
    names, recorded = record.names(), Counter()
    for number, round in enumerate(rounds, 1):
        for bet in round["bets"]:
            if names[bet["player"]].isascii():  # no regular's
                recorded[number, bet["player"], bet["area"]] += bet["amount"]
    assert least <= recorded <= most, (least - recorded, recorded - most)
    return matched


def check_room_secrecy(texts, rounds):
    """Cards are in nothing but rounds that have been thrown, and stored."""
    known = {json.dumps(round) for round in rounds}
    for text in texts:
        update = json.loads(text)
        thrown = [event for event in update["events"] if event["type"] == "round"]
        thrown += filter(None, [update["view"]["showing"]])
        assert known.issuperset(map(json.dumps, thrown)), update
        assert len(ROOM_CARD.findall(text)) == 8 * len(thrown), update
    return len(texts)
