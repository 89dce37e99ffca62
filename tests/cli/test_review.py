import json
import subprocess
import sys

import pytest

from tests.support import ROOT, deal, draw, play, write


@pytest.fixture
def blunder(tmp_path):
    """Write a record in which seat 3 takes six cards, though it could have played a 贈."""
    gifts = play(0, "RD"), play(1, "RD"), play(2, "BD")
    events = deal("RD", "RD", "BD", "GD"), *gifts, draw(3, "R1 R2 R3 R4 R5 R6")
    return write(tmp_path / "r", *events)


@pytest.mark.parametrize(("lang", "words"), [("en", "take 6"), ("ja", "6枚取"), ("zh", "摸6张")])
def test_a_mistake_comes_with_its_reason(run, blunder, lang, words):
    report = json.loads(run("review", blunder, "--seat", 3, "--lang", lang, "--json")[1])
    (decision,) = report["decisions"]
    assert words in decision["why"]
    assert (report["loss_per_round"], report["play"], report["luck"]) == (decision["loss"], 0, 0)
    table = run("review", blunder, "--seat", 3, "--lang", lang)[1]
    assert decision["why"] in table and f"Grade {report['grade']}:" in table


def test_a_move_that_a_computer_made_is_left_out(run, blunder):
    blunder.write_bytes(blunder.read_bytes().replace(b'"draw"', b'"draw","auto":true'))
    report = json.loads(run("review", blunder, "--seat", 3, "--json")[1])
    assert (report["decisions"], report["grade"]) == ([], None)


def test_review_runs_without_pyxel(blunder, tmp_path):
    script = (
        "import sys; sys.modules['pyxel'] = None; import remake.cli; sys.exit(remake.cli.main())"
    )
    words = ["review", blunder, "--seat", "3", "--lang", "en", "--data-dir", tmp_path]
    assert b"take 6" in subprocess.check_output([sys.executable, "-c", script, *words], cwd=ROOT)
