"""Tests of `--keep-days`, and of a ledger that has grown large."""

import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from remake.cli import main
from remake.events import RefusedError
from remake.net.server import ledger as ledger_module
from remake.net.server.ledger import FILE, Ledger
from remake.net.server.serving import DAY
from tests.net.support import settle
from tests.support import GOLDEN


def test_old_tables_go_with_their_records_and_all_else_stays(own_server, tmp_path):
    server = own_server("--pace", 0, "--keep-days", 30)
    (old,), (recent,), (seated,) = (server.room(name) for name in "ABC")
    old.do("stake", area="di", amount=7)
    settle(old)
    coins, old_code, recent_code = old.coins, old.table, recent.table
    for person in old, recent:
        person.do("leave")
    server.kill()
    with closing(sqlite3.connect(tmp_path / "server" / FILE)) as db, db:
        for code, days in (old_code, 30.1), (recent_code, 29.9):
            db.execute("UPDATE closings SET at = at - ? WHERE code = ?", (days * DAY, code))

    server.start()
    server.logged(f"table {old_code} removed")
    assert old.connect().why("record", table=old_code) == "no_table"
    assert recent.connect().record(table=recent_code) and seated.connect().record()
    old.do("create", game="erzhang")
    assert old.coins == coins != 150_000
    with closing(sqlite3.connect(tmp_path / "server" / FILE)) as db:
        assert old_code not in "".join(db.iterdump())


@pytest.mark.parametrize("days", ["0", "-1", "nan", "soon"])
def test_the_days_must_be_above_zero(days, capsys):
    with pytest.raises(SystemExit):
        main(["serve", "--keep-days", days])
    assert "--keep-days" in capsys.readouterr().err


@pytest.fixture
def released(tmp_path):
    """The ledger of a release, which stored no times, and the code of a table closed in it."""
    shutil.copy(GOLDEN / "ledger-1.sqlite", tmp_path / FILE)
    with closing(Ledger(tmp_path / FILE)) as ledger:
        code = ledger.open_codes()[0]
        with ledger.transaction():
            ledger.store_state(code, None)
        yield ledger, code


def test_a_table_closed_by_a_release_counts_as_closed_at_the_upgrade(released):
    ledger, code = released
    still_open = set(ledger.open_codes())
    ledger.upgrade()
    assert ledger.closed_before(time.time() - 60) is None
    assert ledger.closed_before(time.time() + 60) == code
    assert set(ledger.open_codes()) == still_open


def test_a_fetch_ends_if_its_record_is_removed_meanwhile(released):
    ledger, code = released
    ledger.upgrade()
    with ledger.transaction():
        ledger.remove_table(code)
    with pytest.raises(RefusedError):
        ledger.page(ledger_module.RecordCopy(code, part=0, you=0, length=9, format=1), first=1)


def test_opening_a_large_ledger_does_not_visit_its_closed_tables(released, tmp_path, monkeypatch):
    def steps_to_open():
        steps.clear()
        with closing(Ledger(tmp_path / FILE)) as again:
            again.upgrade()
            again.open_codes()
        return len(steps)

    def counting(*arguments, **options):
        db = connect(*arguments, **options)
        db.set_progress_handler(lambda: steps.append(None), 10)
        return db

    (ledger, _), steps, connect = released, [], sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", counting)
    monkeypatch.setattr(ledger_module, "_CHECKED_SIZE", 0)
    ledger.upgrade()
    before = steps_to_open()
    with ledger.transaction():
        for number in range(500):
            ledger.store_state(str(number), None)
    assert steps_to_open() == before
