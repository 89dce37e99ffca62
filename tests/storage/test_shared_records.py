import os

import pytest

from remake.storage.library import Library
from tests.support import GOLDEN

MATCH = (GOLDEN / "format-2-served-match.jsonl").read_bytes()
ROOM = (GOLDEN / "format-2-served-room.jsonl").read_bytes()


def test_a_servers_record_is_named_after_its_table_and_seat(tmp_path):
    path = Library(tmp_path).save_shared(MATCH)
    assert path == tmp_path / "records/ayafuda/shared-ce5dc9bfb0e8f415-2.jsonl"
    assert path.read_bytes() == MATCH


def test_an_abandoned_match_is_kept_but_is_not_offered_for_resuming(tmp_path):
    library = Library(tmp_path)
    path = library.save_shared(b"".join(MATCH.splitlines(keepends=True)[:9]))
    assert (library.records(), library.unfinished(), library.last_match()) == ([path], None, None)


def test_a_longer_copy_replaces_a_rooms_record_and_an_equal_one_leaves_it_alone(tmp_path):
    library = Library(tmp_path)
    path = library.save_shared(b"".join(ROOM.splitlines(keepends=True)[:5]))
    assert (library.save_shared(ROOM), path.read_bytes()) == (path, ROOM)
    os.utime(path, (1, 1))
    assert (library.save_shared(ROOM), path.stat().st_mtime) == (path, 1)


@pytest.mark.parametrize(
    "text",
    [b"", b"{}", MATCH.replace(b"ce5dc9", b"../"), ROOM.partition(b'{"type":"round"')[0]],
    ids=["empty", "no start", "unsafe name", "no round"],
)
def test_nothing_is_stored_of_a_record_that_is_malformed_or_has_no_round(tmp_path, text):
    assert Library(tmp_path).save_shared(text) is None
    assert not list(tmp_path.iterdir())


def test_a_folder_that_cannot_be_written_raises(tmp_path):
    (tmp_path / "records").touch()
    with pytest.raises((NotADirectoryError, FileExistsError)):  # the second on Windows
        Library(tmp_path).save_shared(MATCH)
