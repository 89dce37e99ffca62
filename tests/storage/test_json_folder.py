import pytest

from remake.storage.daily_results import FirstTry
from remake.storage.json_file import JsonFolder

TRY = FirstTry("a.jsonl", "abc", total=-12)


def test_a_stored_value_is_there_in_the_next_run(tmp_path):
    JsonFolder(tmp_path, FirstTry, pytest.fail).put("day", TRY)
    later = JsonFolder(tmp_path, FirstTry, pytest.fail)
    assert (later.names(), later.get("day"), later.get("night")) == (["day"], TRY, None)


@pytest.mark.parametrize(
    "text", [b"", b"[]", b'{"record":1}', b"\xff\xfe", b"[" * 100_000], ids=len
)
def test_a_damaged_file_is_set_aside(tmp_path, text):
    (tmp_path / "day.json").write_bytes(text)
    files = JsonFolder(tmp_path, FirstTry, pytest.fail)
    assert files.get("day") is None
    files.put("day", TRY)
    assert (files.names(), (tmp_path / "day.json.damaged-1").read_bytes()) == (["day"], text)


@pytest.mark.parametrize("folder", ["", "day.json/in"])
def test_a_newer_file_or_no_folder_is_reported_and_the_value_stays_in_memory(tmp_path, folder):
    (tmp_path / "day.json").write_text('{"format":2}')
    complaints = []
    files = JsonFolder(tmp_path / folder, FirstTry, complaints.append)
    files.put("day", TRY)
    assert (files.get("day"), files.names(), len(complaints)) == (TRY, ["day"], 1)
    assert (tmp_path / "day.json").read_text() == '{"format":2}'
