"""The server's SQLite database of people, tables and records. Write only inside `transaction`."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing
from pathlib import Path, PurePath
from typing import NamedTuple

import msgspec

from remake.events import require
from remake.net.sealing import token_hash
from remake.referee.pending_writes import PendingWrites, RecordReader
from remake.storage.formats import NEWEST_FORMAT

FILE = "ledger.sqlite"
VERSION = 1
PAGE_LINES, PAGE_BYTES = 500, 32_000
MOST_LISTED = 100  # copies in one answer
_TRIAL_SIZE = 256 * 1024  # bytes
_CHECKED_SIZE = 8_000_000  # bytes; reading all of a larger file would slow every start
_SCHEMA = f"""
BEGIN;
CREATE TABLE people (
    person INTEGER PRIMARY KEY,
    token_hash BLOB NOT NULL UNIQUE,
    name TEXT NOT NULL,
    last_id INTEGER NOT NULL DEFAULT 0,
    purse TEXT,  -- JSON: coins and items
    put_out TEXT  -- why they lost their table, until they have been told
);
CREATE TABLE tables (
    code TEXT PRIMARY KEY,
    state TEXT  -- JSON; NULL once it has closed
);
CREATE TABLE lines (
    code TEXT, part INTEGER, number INTEGER, format INTEGER NOT NULL, line TEXT NOT NULL,
    PRIMARY KEY (code, part, number)
) WITHOUT ROWID;
CREATE TABLE readers (  -- who may fetch which record
    code TEXT, person INTEGER, part INTEGER, player INTEGER NOT NULL,
    PRIMARY KEY (code, person, part)
) WITHOUT ROWID;
CREATE TABLE trial (filler BLOB);  -- written to test whether the disk has room again
PRAGMA user_version = {VERSION};
COMMIT;
"""
# Each addition is keyed by a table that it creates. Older versions can still use a ledger that has
# them, so they need no new `VERSION`.
_ADDITIONS = {
    "closings": """
CREATE INDEX open_tables ON tables (code) WHERE state IS NOT NULL;
CREATE TABLE closings (code TEXT PRIMARY KEY, at INTEGER NOT NULL) WITHOUT ROWID;  -- in Unix time
CREATE INDEX oldest_closings ON closings (at);
INSERT INTO closings SELECT code, strftime('%s') FROM tables WHERE state IS NULL;
CREATE TRIGGER note_closing AFTER INSERT ON tables WHEN new.state IS NULL BEGIN
    REPLACE INTO closings VALUES (new.code, strftime('%s'));
END;
""",
    "copies": """
CREATE TABLE copies (  -- each person's finished matches and visits, numbered as they ended
    number INTEGER PRIMARY KEY, person INTEGER NOT NULL,
    code TEXT NOT NULL, part INTEGER NOT NULL, player INTEGER NOT NULL, length INTEGER NOT NULL,
    UNIQUE (code, part, player, person)
);
CREATE INDEX copies_by_person ON copies (person);
INSERT INTO copies SELECT * FROM (
    SELECT NULL, person, code, part, player, (
        SELECT CASE WHEN part > 0 OR state IS NULL THEN coalesce(left_at, total) ELSE left_at END
        FROM (
            SELECT count(*) AS total, min(CASE line
                WHEN '{"type":"leave","player":' || player || '}' THEN number + 1 END) AS left_at
            FROM lines WHERE lines.code = readers.code AND lines.part = readers.part
        )
    ) AS length
    FROM readers JOIN tables USING (code)
) WHERE length;
ALTER TABLE people ADD COLUMN seated_as TEXT;  -- their nickname at their latest table
ALTER TABLE people ADD COLUMN same_as INTEGER;  -- the person with whom they are still to be merged
ALTER TABLE people ADD COLUMN became INTEGER;  -- the person with whom they were merged
UPDATE people SET seated_as = name
    WHERE purse IS NOT NULL OR person IN (SELECT person FROM readers);
""",
}
# A copy's number is no less than the time in milliseconds, so that none is used twice even if the
# ledger is restored from a backup.
_NEXT_COPY = "max(1000 * strftime('%s'), (SELECT coalesce(max(number), 0) + 1 FROM copies))"


class NewerLedgerError(Exception):
    """The database was written by a newer version of the game."""


class Person(NamedTuple):
    person: int
    name: str
    last_id: int
    put_out: str | None


class RecordCopy(NamedTuple):
    """The record that one person is fetching, cut off at its length when the fetch began."""

    code: str
    part: int
    you: int
    length: int
    format: int


class Ledger:
    def __init__(self, path: Path) -> None:
        """Open or create the database.

        If it is unusable, raise `NewerLedgerError` or `sqlite3.Error` without writing to it.
        """
        is_new = not (path.exists() and _is_ledger(path))
        self._db = sqlite3.connect(path, timeout=0.1)
        # A commit has reached the operating system when it returns, so only a power cut loses it.
        self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
        if is_new:
            self._db.executescript(_SCHEMA)
            self.upgrade()

    def upgrade(self) -> None:
        """Add the parts that an older ledger lacks. Its closed tables count as closed just now."""
        for name, script in _ADDITIONS.items():
            if not self._db.execute("SELECT 1 FROM sqlite_master WHERE name=?", (name,)).fetchone():
                self._db.executescript(f"BEGIN; {script} COMMIT;")

    def close(self) -> None:
        self._db.close()

    def transaction(self) -> AbstractContextManager[object]:
        return self._db

    def has_room(self) -> bool:
        """Return True if a trial write shows that the disk has room."""
        try:
            self._db.execute("PRAGMA wal_checkpoint")  # lets SQLite reuse its log's space
            with self._db:
                self._db.execute("INSERT INTO trial VALUES (zeroblob(?))", (_TRIAL_SIZE,))
            with self._db:
                self._db.execute("DELETE FROM trial")
        except sqlite3.Error:
            return False
        return True

    def person(self, token: str) -> Person | None:
        query = "SELECT person, name, last_id, put_out FROM people WHERE token_hash = ?"
        row = self._db.execute(query, (token_hash(token),)).fetchone()
        return Person(*row) if row else None

    def token_hash_from(self, start: bytes) -> bytes | None:
        """Return the stored token hash that begins with `start`, or None if there is none."""
        query = "SELECT token_hash FROM people WHERE token_hash >= ? ORDER BY token_hash LIMIT 1"
        row = self._db.execute(query, (start,)).fetchone()
        return row[0] if row and row[0].startswith(start) else None

    def add_person(self, token: str, name: str) -> Person:
        query = "INSERT INTO people (token_hash, name) VALUES (?, ?)"
        added = self._db.execute(query, (token_hash(token), name))
        return Person(added.lastrowid or 0, name, last_id=0, put_out=None)

    def rename(self, person: int, name: str) -> None:
        self._db.execute("UPDATE people SET name = ? WHERE person = ?", (name, person))

    def store_last_id(self, person: int, id: int) -> None:
        self._db.execute("UPDATE people SET last_id = ? WHERE person = ?", (id, person))

    def store_put_out(self, person: int, why: str | None) -> None:
        """Store why a person lost their table while away, or None once they have been told."""
        self._db.execute("UPDATE people SET put_out = ? WHERE person = ?", (why, person))

    def belongings(self, person: int) -> bytes | None:
        query = "SELECT CAST(purse AS BLOB) FROM people WHERE person = ?"
        belongings: bytes | None = self._db.execute(query, (person,)).fetchone()[0]
        return belongings

    def nickname(self, person: int) -> str:
        query = "SELECT coalesce(seated_as, name) FROM people WHERE person = ?"
        name: str = self._db.execute(query, (person,)).fetchone()[0]
        return name

    def earlier_guests(self, person: int) -> dict[int, str]:
        """Return the nickname that each person who came before this one last used at a table."""
        query = "SELECT person, seated_as FROM people WHERE person < ? AND seated_as IS NOT NULL"
        return dict(self._db.execute(query, (person,)))

    def store_due_merge(self, newcomer: int, earlier: int | None) -> None:
        """Store whom the owner has recognised a newcomer as, or None once that is dealt with."""
        self._db.execute("UPDATE people SET same_as = ? WHERE person = ?", (earlier, newcomer))

    def due_merges(self) -> list[tuple[int, int]]:
        query = "SELECT person, same_as FROM people WHERE same_as IS NOT NULL"
        return self._db.execute(query).fetchall()

    def was_merged(self, one: int, other: int) -> bool:
        """Return True if either of two people has been replaced in a merge."""
        query = "SELECT 1 FROM people WHERE person IN (?, ?) AND became IS NOT NULL"
        return bool(self._db.execute(query, (one, other)).fetchone())

    def merge_people(self, newcomer: int, earlier: int, kept: int, belongings: bytes) -> None:
        """Make two people one, with the number `kept`, the newcomer's token and all the records."""
        query = "SELECT token_hash, name, last_id FROM people WHERE person = ?"
        login = self._db.execute(query, (newcomer,)).fetchone()
        both = {"kept": kept, "dropped": earlier if kept == newcomer else newcomer}
        for statement in (
            "UPDATE people SET became = :kept WHERE :dropped IN (person, became)",
            """UPDATE people SET token_hash = randomblob(32), purse = NULL, seated_as = NULL
                WHERE person = :dropped""",
            "UPDATE OR IGNORE readers SET person = :kept WHERE person = :dropped",
        ):
            self._db.execute(statement, both)
        self._db.execute(
            """UPDATE people SET token_hash = ?, name = ?, last_id = ?, purse = ?, put_out = NULL
            WHERE person = ?""",
            (*login, belongings.decode(), kept),
        )
        # The copies get new numbers, since the client asks only for those after its latest.
        query = "SELECT number FROM copies WHERE person IN (?, ?) ORDER BY number"
        for (number,) in self._db.execute(query, (earlier, newcomer)).fetchall():
            self._db.execute(
                f"UPDATE OR IGNORE copies SET number = {_NEXT_COPY}, person = ? WHERE number = ?",
                (kept, number),
            )

    def open_codes(self) -> list[str]:
        query = "SELECT code FROM tables WHERE state IS NOT NULL"
        return [code for (code,) in self._db.execute(query)]

    def has_code(self, code: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM tables WHERE code = ?", (code,)).fetchone())

    def table(self, code: str) -> tuple[bytes, list[bytes]]:
        """Return a game table's stored state and the lines of its latest record."""
        (state,) = self._db.execute("SELECT state FROM tables WHERE code = ?", (code,)).fetchone()
        query = """SELECT line FROM lines WHERE code = :code
            AND part = (SELECT max(part) FROM lines WHERE code = :code) ORDER BY number"""
        rows = self._db.execute(query, {"code": code})
        return state.encode(), [line.encode() for (line,) in rows]

    def store_state(self, code: str, state: bytes | None) -> None:
        """Store a game table's state as JSON, or None to mark the table as closed."""
        self._db.execute("REPLACE INTO tables VALUES (?, ?)", (code, state and state.decode()))

    def closed_before(self, moment: float) -> str | None:
        """Return the code of a table that closed before this Unix time, if there is one."""
        query = "SELECT code FROM closings WHERE at < ? LIMIT 1"
        row = self._db.execute(query, (int(moment),)).fetchone()
        return row[0] if row else None

    def remove_table(self, code: str) -> None:
        """Delete a closed game table and its records. Its players keep their coins and items."""
        for name in "lines", "readers", "copies", "tables", "closings":
            self._db.execute(f"DELETE FROM {name} WHERE code = ?", (code,))

    def store_writes(self, code: str, writes: PendingWrites) -> None:
        for part, line in writes.lines:
            self._db.execute(
                """INSERT INTO lines VALUES (:code, :part, (SELECT coalesce(max(number) + 1, 0)
                FROM lines WHERE code = :code AND part = :part), :format, :line)""",
                {"code": code, "part": part, "format": NEWEST_FORMAT, "line": line.decode()},
            )
        for reader in self._after_merges(writes.readers):
            self._db.execute(
                "REPLACE INTO readers VALUES (:code, :person, :part, :player)",
                {"code": code, **reader._asdict()},
            )
        for reader in self._after_merges(writes.copies):
            self._db.execute(
                f"""REPLACE INTO copies VALUES ({_NEXT_COPY}, :person, :code, :part, :player,
                (SELECT max(number) + 1 FROM lines WHERE code = :code AND part = :part))""",
                {"code": code, **reader._asdict()},
            )
        for person, name in writes.names.items():
            self._db.execute("UPDATE people SET seated_as = ? WHERE person = ?", (name, person))
        for person, belongings in writes.belongings.items():
            self._db.execute(
                "UPDATE people SET purse = ? WHERE person = ?", (belongings.decode(), person)
            )

    def _after_merges(self, readers: list[RecordReader]) -> Iterator[RecordReader]:
        """Yield each reader as the person they became. A match goes to them from one seat only."""
        people = {reader.person for reader in readers}
        for reader in readers:
            query = "SELECT became FROM people WHERE person = ?"
            (became,) = self._db.execute(query, (reader.person,)).fetchone()
            if not (reader.part and became in people):  # a room's record is part 0
                yield reader._replace(person=became or reader.person)

    def copy_for(self, person: int, code: str) -> RecordCopy | None:
        """Return the latest record of this table that the person may fetch, if there is one."""
        query = "SELECT part, player FROM readers WHERE code = ? AND person = ? ORDER BY part DESC"
        if not (row := self._db.execute(query, (code, person)).fetchone()):
            return None
        query = "SELECT count(*), max(format) FROM lines WHERE code = ? AND part = ?"
        return RecordCopy(code, *row, *self._db.execute(query, (code, row[0])).fetchone())

    def copy_numbers(self, person: int, after: int) -> list[int]:
        query = "SELECT number FROM copies WHERE person = ? AND number > ? ORDER BY number LIMIT ?"
        return [number for (number,) in self._db.execute(query, (person, after, MOST_LISTED))]

    def numbered_copy(self, person: int, number: int) -> RecordCopy | None:
        query = """SELECT code, part, player, length, (SELECT max(format) FROM lines
            WHERE code = copies.code AND part = copies.part AND number < length)
            FROM copies WHERE person = ? AND number = ?"""
        row = self._db.execute(query, (person, number)).fetchone()
        return RecordCopy(*row) if row else None

    def page(self, copy: RecordCopy, first: int) -> list[bytes]:
        query = """SELECT line FROM lines WHERE code = ? AND part = ? AND number >= ? AND number < ?
            ORDER BY number"""
        end, lines, size = min(first + PAGE_LINES, copy.length), [], 0
        with closing(self._db.execute(query, (copy.code, copy.part, first, end))) as rows:
            for (line,) in rows:
                lines.append(line.encode())
                size += len(lines[-1])
                if size > PAGE_BYTES:
                    break
        require(lines or first >= copy.length, "no_table")  # it was removed during the fetch
        if first == 0:
            start = msgspec.json.decode(lines[0]) | {"format": copy.format, "you": copy.you}
            lines[0] = msgspec.json.encode(start)
        return lines


def read_only_uri(path: PurePath) -> str:
    """Return the URI with which SQLite opens an absolute path read-only, even a UNC path."""
    return re.sub("^file://(?!/)", "file:////", path.as_uri()) + "?mode=ro"


def _is_ledger(path: Path) -> bool:
    """Return True for a usable server database and False for an empty one, or else raise.

    The file is opened read-only, so that an unusable one is left unchanged.
    """
    with closing(sqlite3.connect(read_only_uri(path.absolute()), uri=True)) as db:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise NewerLedgerError
        is_small = path.stat().st_size < _CHECKED_SIZE
        if is_small and db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it fails SQLite's check")
        tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
        if version < VERSION and tables:
            raise sqlite3.DatabaseError("it is some other program's")
        if version and not tables.issuperset(re.findall(r"CREATE TABLE (\w+)", _SCHEMA)):
            raise sqlite3.DatabaseError("a part of it is missing")
    return bool(version == VERSION)
