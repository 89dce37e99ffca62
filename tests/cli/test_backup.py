import json
import shutil

from tests.storage.histories import TODAY
from tests.support import GOLDEN

TOTALS = json.loads((GOLDEN / "histories/totals.json").read_text())["2.0"]


def test_a_history_moves_by_the_command_line(run, tmp_path, monkeypatch):
    monkeypatch.setattr("remake.cli.progress.today", lambda: TODAY)
    shutil.copytree(GOLDEN / "histories/2.0", tmp_path / "data")
    said = "saved.zip: backed up 6 games. Keep it as private as a password.\n"
    assert run("backup", "saved.zip") == (0, said, "")
    said = "Restored 6 games, the deals of 3 days, 2 marks of help and your coins.\n"
    assert run("restore", "saved.zip", "--data-dir", "new") == (0, said, "")
    assert run("restore", "saved.zip", "--data-dir", "new")[1].startswith("Nothing came in")
    assert json.loads(run("stats", "--json", "--data-dir", "new")[1]) == TOTALS
    assert "places: 0, 0, 1, 1\n" in run("stats")[1]


def test_a_newcomer_has_totals_too_and_asking_for_them_writes_nothing(run, tmp_path):
    totals = json.loads(run("stats", "--json")[1])
    assert (totals["matches"], totals["coins"], totals["go_on"]) == (0, 150_000, None)
    assert not list(tmp_path.iterdir())


def test_a_refusal_is_one_line_that_names_the_file(run, tmp_path):
    (tmp_path / "cut.zip").write_bytes(b"PK\3\4")
    for name, cause in ("cut.zip", "is damaged or cut off"), ("none.zip", "no such file"):
        status, out, error = run("restore", name)
        assert (status, out, error.count("\n")) == (1, "", 1)
        assert error.startswith(f"{name}: {cause}")
