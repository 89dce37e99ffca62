import pytest
from msgspec.structs import replace

from remake.ayafuda import Score
from remake.erzhang import Round
from remake.storage import RecordError, encode, read_record
from remake.storage.formats import Seated
from remake.storage.recorder import Recorder
from remake.storage.summaries import Summary
from tests.support import GOLDEN, START, deal, write

MATCH, ROOM = GOLDEN / "format-2-short-match.jsonl", GOLDEN / "format-2-shared-room.jsonl"
SEAT = Seated(2, "阿明", "person")


def test_a_short_match_in_which_a_seat_changes_hands_is_read():
    record = read_record(MATCH)
    after_two = [n for n, event in enumerate(record.events, 1) if isinstance(event, Score)][1]
    assert (record.game.finished, record.game.deals_passed, record.you) == (True, 4, 1)
    assert [record.names(n)[2] for n in (after_two - 1, after_two, None)] == ["Ume", "阿明", "阿明"]
    summary = Summary.of(record)
    assert summary.names == (("Matsu", True), ("Hana", False), ("阿明", False), ("Take", True))
    assert summary.totals == (90, 137, 251, -478)
    assert (summary.name.text, summary.laps) == ("Hana", 1)
    assert record.lines[after_two] == record.lines[after_two - 1] + 2
    assert (record.helped, [record.events[n].seat for n in record.auto]) == ({"hint"}, [1])


def test_a_room_that_people_join_and_leave_is_read():
    record = read_record(ROOM)
    _, second, third = (event for event in record.events if isinstance(event, Round))
    assert (record.names(), record.you) == (["阿松", "Hana", "阿明"], 2)
    assert Summary.of(record).score == second.deltas[2] + third.deltas[1] != 0


@pytest.mark.parametrize("path", [MATCH, ROOM], ids=["match", "room"])
def test_a_copy_reads_as_its_source_does(tmp_path, path):
    source = read_record(path)
    copy = read_record(Recorder.copy(tmp_path, source, pytest.fail).path)
    assert (copy.path.parent, copy.start.format) == (tmp_path, 2)
    for part in "start", "events", "lines", "seatings", "auto", "helped":
        assert getattr(copy, part) == getattr(source, part)


def test_a_new_record_is_of_the_newest_format_and_a_branch_keeps_its_length(tmp_path):
    branch = read_record(MATCH).branch(START, 5)
    assert (START.format, branch.start.laps) == (1, 1)
    assert read_record(Recorder.copy(tmp_path, branch, pytest.fail).path).start.format == 2
    short = Recorder.create(tmp_path, [replace(START, laps=1)], pytest.fail)
    assert read_record(short.path).game.laps == 1


@pytest.mark.parametrize(
    ("path", "gone", "key"),
    [(MATCH, b"", "seat"), (MATCH, encode(SEAT), "laps"), (ROOM, b"", "join")],
)
def test_format_1_refuses_what_only_format_2_has(tmp_path, path, gone, key):
    text = path.read_bytes().replace(b'"format":2', b'"format":1')
    (tmp_path / "r").write_bytes(text.replace(gone, b""))
    with pytest.raises(RecordError, match=f'"{key}".* needs "format":2'):
        read_record(tmp_path / "r")


@pytest.mark.parametrize("laps", [b"1", b'"many"'])
def test_in_format_1_laps_is_still_a_key_that_is_ignored(tmp_path, laps):
    text = (GOLDEN / "match-random.jsonl").read_bytes()
    (tmp_path / "r").write_bytes(text.replace(b'"game"', b'"laps":%s,"game"' % laps))
    assert read_record(tmp_path / "r").game.finished


def test_a_seat_does_not_change_hands_in_a_round_or_after_the_end(tmp_path):
    with pytest.raises(RecordError, match=r":4: .*between rounds"):
        read_record(write(tmp_path / "r", SEAT, deal(), SEAT, start=replace(START, format=2)))
    (tmp_path / "r").write_bytes(MATCH.read_bytes() + encode(SEAT))
    with pytest.raises(RecordError, match="no match is being played"):
        read_record(tmp_path / "r")


def test_a_match_does_not_count_for_somebody_who_gave_up_their_seat(tmp_path):
    text = MATCH.read_bytes().replace(b',"helped":"hint"', b"")
    for seat, level in (2, "greedy"), (1, None):
        (tmp_path / "r").write_bytes(text.replace(encode(SEAT), encode(replace(SEAT, seat=seat))))
        assert Summary.of(read_record(tmp_path / "r")).level == level


def test_a_review_leaves_out_the_rounds_before_a_person_took_the_seat():
    record = read_record(GOLDEN / "format-2-served-match.jsonl")
    (sat_down,) = record.seatings
    assert record.unrated(2) == record.auto | set(range(sat_down))
    assert record.unrated(0) == record.unrated(3) == record.auto  # a person's and a computer's
