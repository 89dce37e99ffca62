"""The statistics leave out a match that was played with help, and count its copies once."""

import json

import pytest
from msgspec.structs import replace

from remake.ayafuda import places
from remake.storage import encode, read_record
from remake.storage.library import Library
from remake.storage.recorder import Recorder
from remake.storage.statistics import Statistics
from remake.storage.summaries import Summary
from tests.support import GOLDEN

MATCH = read_record(GOLDEN / "match-random.jsonl")
TEXT = MATCH.path.read_bytes()


@pytest.fixture
def library(tmp_path):
    library = Library(tmp_path)
    library.folder("ayafuda").mkdir(parents=True)
    return library


def begun(library, events=30):
    record = MATCH.branch(MATCH.start, events)
    return Recorder.copy(library.folder("ayafuda"), record, pytest.fail), record


def counted(library):
    statistics = Statistics(library)
    list(statistics.run())
    return statistics.overall.matches


def test_marks_of_help_are_written_once_and_survive_a_copy_and_a_branch(library, tmp_path):
    recorder, _ = begun(library, 1)
    for reason in "hint", "looked", "hint":
        recorder.mark(reason)
    recorder.append(*MATCH.events[1:4])
    lines = recorder.path.read_bytes().splitlines(True)
    assert lines[2] == encode(MATCH.events[1])[:-2] + b',"helped":"hint"}\n'
    assert [json.loads(line).get("helped") for line in lines[3:]] == ["looked", None]
    record = read_record(recorder.path)
    record.auto.add(1)
    for source, auto in (record, {1}), (record.branch(record.start, 1), set()):
        Recorder.copy(tmp_path, source, pytest.fail).append(MATCH.events[len(source.events)])
        copy = read_record(source.path)
        assert (copy.path.parent, copy.helped, copy.auto) == (tmp_path, {"hint", "looked"}, auto)


@pytest.mark.parametrize("line", [0, 1, 400, -1])
def test_a_mark_of_help_on_any_line_keeps_the_match_out_of_the_statistics(library, line):
    lines = TEXT.splitlines()
    lines[line] = lines[line][:-1] + b',"helped":"hint"}'
    (library.folder("ayafuda") / "a.jsonl").write_bytes(b"\n".join(lines))
    assert counted(library) == 0


def test_seeing_hidden_cards_in_a_copy_marks_the_match_being_played(library, tmp_path):
    recorder, record = begun(library)
    library.mark_if_helped(record, recorder)
    assert not record.helped
    (tmp_path / "copy").write_bytes(recorder.path.read_bytes().replace(b"\n", b" \r\n"))
    Library(tmp_path).note_cards_seen(read_record(tmp_path / "copy"))
    library.mark_if_helped(record, recorder)
    recorder.append(MATCH.events[30])
    assert record.helped == read_record(recorder.path).helped == {"looked"}


def test_seeing_hidden_cards_counts_as_help_even_if_no_line_is_marked(library):
    recorder, record = begun(library)
    library.note_cards_seen(record)
    recorder.append(*MATCH.events[30:])
    assert (read_record(recorder.path).game.finished, counted(library)) == (True, 0)


def test_seeing_hidden_cards_after_the_end_is_not_help(library, tmp_path):
    path = library.folder("ayafuda") / "a.jsonl"
    path.write_bytes(TEXT)
    library.note_cards_seen(MATCH)
    assert not (tmp_path / "looked").exists()
    library.note_cards_seen(MATCH.branch(MATCH.start, 30))
    assert counted(library) == 1


def test_a_note_of_seen_cards_that_cannot_be_saved_still_applies_in_this_run(library, tmp_path):
    (tmp_path / "looked").touch()
    recorder, record = begun(library)
    library.note_cards_seen(record)
    library.mark_if_helped(record, recorder)
    assert record.helped == {"looked"}


def test_a_match_counts_once_and_the_same_seed_played_again_is_another(library):
    folder = library.folder("ayafuda")
    (folder / "a.jsonl").write_bytes(TEXT)
    (folder / "a copy.jsonl").write_bytes(TEXT.replace(b",", b", "))
    (folder / "begun.jsonl").write_bytes(TEXT[:3000])
    assert counted(library) == 1
    Recorder.create(folder, [replace(MATCH.start, date="later"), *MATCH.events], pytest.fail)
    assert counted(library) == 2


@pytest.mark.parametrize(("written", "you"), [(2, 2), (4, 0), (-1, 0), ("2", 0), (True, 0)])
def test_a_summary_is_from_the_side_of_whoever_owns_the_copy(tmp_path, written, you):
    levels = ["greedy", "greedy", "person", "greedy"]
    start = replace(MATCH.start, you=written, levels=levels)
    summary = Summary.of(
        read_record(Recorder.create(tmp_path, [start, *MATCH.events], pytest.fail).path)
    )
    totals = MATCH.game.totals
    assert (summary.score, summary.place) == (totals[you], places(totals)[you])
    assert summary.best_round == max(score.deltas[you] for score in MATCH.game.scores)
    assert summary.level == ("greedy" if you == 2 else None)
