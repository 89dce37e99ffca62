"""Tests of starting, stopping and killing the server, and of a full disk."""

import json
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from remake import __version__
from remake.ai import players
from remake.cli import main
from remake.net.server.ledger import FILE, Ledger
from remake.referee.ayafuda.commands import Begin
from remake.referee.factory import new_state, open_table
from remake.referee.shared_table import Newcomer, TableSettings
from tests.net.support import (
    ROOT,
    UNLIMITED,
    Client,
    play,
    play_to_turn,
    room_with_banker,
    settle,
    verified,
)
from tests.support import GOLDEN

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals")


def lasting_part(view):
    """Return the part of a view that survives a restart, without countdowns or who is away."""
    names = [(each["name"], each.get("coins")) for each in view["players"]]
    return view | {"seconds_left": None, "players": names}


def test_the_server_prints_its_address_reports_its_health_and_logs_its_tables(default_server):
    assert (
        default_server.first_line == f"Serving tables at http://127.0.0.1:{default_server.port}/\n"
    )
    assert "--host 0.0.0.0" in default_server.process.stdout.readline()
    assert sorted(path.name for path in default_server.folder.iterdir()) == ["server", "site"]
    before = default_server.health()
    assert (before["version"], before["protocol"], before["disk_full"]) == (__version__, 1, False)
    host, guest = default_server.table("ayafuda", "A", "B")
    after = default_server.health()
    assert (after["tables"] - before["tables"], after["people"] - before["people"]) == (1, 2)
    assert after["connections"] >= 2
    host.do("leave")
    guest.do("leave")
    Client(default_server).say(type="hello", protocol=1, name="A", token="a secret")
    default_server.logged("connection from 127.0.0.1 refused: token")
    assert [line[20:] for line in default_server.log if host.table in line] == [
        f"table {host.table} opened: ayafuda\n",
        f"table {host.table} closed: everybody has left\n",
    ]
    assert "a secret" not in "".join(default_server.log)


def test_the_server_imports_neither_pyxel_nor_pillow():
    code = "import sys, remake.cli.serve; assert not {'pyxel', 'PIL'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


@posix
def test_a_signal_stops_the_server_at_once_with_nothing_lost(own_server):
    server = own_server("--pace", 0)
    mover = play_to_turn(server.match("A", "B"))
    (gambler,) = server.room("C")
    gambler.do("stake", area="di", amount=9)
    before = lasting_part(mover.view)
    for number in signal.SIGINT, signal.SIGTERM:
        with socket.create_connection(("127.0.0.1", server.port)):  # this client stays silent
            server.process.send_signal(number)
            assert server.process.wait(2) == 0
        assert "Traceback" not in server.kill()
        server.start()
        assert lasting_part(mover.connect().view) == before
        assert (gambler.connect().coins, gambler.view["bets"]) == (150_000, [])


def test_tables_and_coins_survive_a_kill(own_server, tmp_path):
    server = own_server(pace=0, gathering=0, **UNLIMITED)
    players = server.match("A", "B", laps=1)
    players[0].do("lock", locked=True)
    play(players, lambda view: view["moves_made"] > 9 and view["moves"])
    host, banker, next_banker = room = room_with_banker(server, "C", "D", "E", rich=2)
    host.do("buy", item="cloth_green")
    next_banker.do("apply")
    host.do("regulars", computers=1)
    host.do("stake", area="di", amount=500)
    before = [lasting_part(person.catch_up()) for person in (players[0], host)]

    server.restart()
    ids = [person.id for person in (*players, *room)]
    assert [person.connect().id for person in (*players, *room)] == ids
    assert lasting_part(players[0].view) == before[0]
    assert players[0].view["seconds_left"] > 40
    players[0].do(**players[0].view["moves"][0])
    view = host.catch_up()
    assert (view["banker"], view["queue"][0]) == (banker.you, next_banker.you)
    assert (view["items"], view["stacks_left"]) == (["cloth_green"], 16)
    assert lasting_part(view)["players"] == before[1]["players"]
    assert {bet["player"] for bet in view["bets"]} <= {3}  # the regular has bet anew
    assert verified(host.record(), tmp_path).game.totals[0] == host.coins == 148_000


def test_a_full_disk_refuses_commands_and_loses_none(own_server, tmp_path):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs Linux")
    server = own_server(pace=0, gathering=0, **UNLIMITED)
    mover = play_to_turn(server.match("A"))
    (gambler,) = server.room("B")
    gambler.do("stake", area="di", amount=7)
    before, usual = lasting_part(mover.view), resource.getrlimit(resource.RLIMIT_FSIZE)

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
    assert gambler.why("ready") == mover.why(**mover.view["moves"][0]) == "disk_full"
    assert (gambler.events_like("round"), gambler.coins) == ([], 150_000)
    assert gambler.view["bets"] == [{"player": 0, "area": "di", "amount": 7}]
    assert Client(server).say(type="hello", protocol=1, name="C")["why"] == "full"
    assert server.get("/health")[0] == 503
    assert lasting_part(mover.connect().view) == before

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
    server.logged("there is room again")
    mover.do(**mover.view["moves"][0])
    assert settle(gambler)["deltas"] in ([7], [-7])
    assert verified(gambler.record(), tmp_path).game.totals == [gambler.coins]


@pytest.fixture
def start_error(tmp_path, capsys, monkeypatch):
    """A function that runs a server which must fail to start, and returns its error line."""
    monkeypatch.setattr("remake.net.server.serving.warm_up", lambda: pytest.fail("it starts"))

    def run(*arguments, folder=tmp_path):
        assert main(["serve", "--port", "0", "--data-dir", *map(str, (folder, *arguments))]) == 1
        out, error = capsys.readouterr()
        assert out == "" and error.count("\n") == 1
        return error

    return run


def test_a_folder_or_a_port_in_use_is_reported(default_server, start_error, tmp_path):
    assert "another server is running on this folder" in start_error(folder=default_server.folder)
    assert f"port {default_server.port} is in use" in start_error("--port", default_server.port)
    assert not (tmp_path / "server" / FILE).exists()
    Client(default_server, "A").do("ping")


def test_bad_options_are_reported(start_error, tmp_path):
    assert "no such folder" in start_error("--site", tmp_path / "none")
    assert "--behind takes an address" in start_error("--behind", "ftp://cards.example")


def sql(script):
    def spoil(path):
        with closing(sqlite3.connect(path)) as db:
            db.executescript(script)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.write_bytes(b"no database" * 999), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:6000]), "damaged"),
        (sql("INSERT INTO tables VALUES ('AAAAAA', '{')"), "damaged"),
        (sql("DROP TABLE people"), "damaged"),
        (sql("PRAGMA user_version = 0"), "some other program's"),
        (sql("PRAGMA user_version = 2"), "newer version"),
    ],
)
def test_an_unusable_database_is_reported_and_left_unchanged(start_error, tmp_path, spoil, words):
    path = tmp_path / "server" / FILE
    path.parent.mkdir()
    Ledger(path).close()
    spoil(path)
    before = path.read_bytes()
    assert words in start_error()
    assert path.read_bytes() == before


def test_a_step_at_a_table_is_one_turn_and_no_search(monkeypatch):
    """A search would make every other table wait for this table's computer player."""
    slices, think = [], players.ExpertPlayer.think

    def counted(player, view):
        slices.append(0)
        for move in think(player, view):
            slices[-1] += 1
            yield move

    monkeypatch.setattr(players.ExpertPlayer, "think", counted)
    state = new_state({"game": "ayafuda", "turn_seconds": 1e-9})
    table = open_table(state, [], None, iter(range(10**6)).__next__, TableSettings(pace=0))
    table.admit(Newcomer(1, "A", None, None))
    table.send(1, Begin())
    while table.view(1).phase == "playing":
        table.pending.lines.clear()
        table.tick()
        assert len({json.loads(line).get("seat") for _, line in table.pending.lines} - {None}) == 1
    assert set(slices) == {1}


def test_the_golden_ledger_opens_whole(own_server, tmp_path):
    """The sample was stored by a release, so it must never be rewritten."""
    (tmp_path / "server").mkdir()
    shutil.copy(GOLDEN / "ledger-1.sqlite", tmp_path / "server" / FILE)
    server = own_server(pace=1)
    for token, told in json.loads((GOLDEN / "ledger-1.json").read_text("utf-8")).items():
        person = Client(server, told["name"], token)
        assert (person.id, person.table) == (told["last_id"], told["table"])
        assert person.view.items() >= told["view"].items()
        assert person.player(person.you).items() >= told["player"].items()
        lines = [json.loads(line) for line in (GOLDEN / told["record"]).read_bytes().splitlines()]
        assert person.record()[: len(lines)] == lines


def test_a_released_ledger_lists_its_finished_matches_and_visits(tmp_path):
    shutil.copy(GOLDEN / "ledger-1.sqlite", tmp_path / FILE)
    with closing(Ledger(tmp_path / FILE)) as ledger:
        ledger.upgrade()
        listed = {
            person: [ledger.numbered_copy(person, n)[:4] for n in ledger.copy_numbers(person, 0)]
            for person in (3, 4, 5, 6)
        }
        assert ledger.numbered_copy(4, *ledger.copy_numbers(3, 0)) is None
    # Persons 4 and 5 are still in the room F7TX74, which person 6 has left.
    assert listed == {
        3: [("7KWWMV", 1, 2, 233)],
        4: [],
        5: [("MJHFEF", 0, 0, 3)],
        6: [("F7TX74", 0, 2, 10)],
    }


def test_garbage_is_collected_once_it_has_grown():
    code = """if True:
        import asyncio, sys
        from remake.net.server import serving
        async def main():
            serving.GARBAGE_EVERY = 0
            serving.collect_only_after_growth()
            start = sys.getallocatedblocks()
            for share, stays in (0.1, True), (0.3, False):  # each list is two blocks
                for _ in range(int(share * start)):
                    cycle = []
                    cycle.append(cycle)
                await asyncio.sleep(0.01)
                assert (sys.getallocatedblocks() > 1.1 * start) == stays
        asyncio.run(main())"""
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
