import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from remake.ayafuda import Keep, Score
from remake.scenes.viewer import Timeline
from remake.storage import RecordError, encode, read_record
from remake.storage.recorder import Recorder
from tests.support import GOLDEN, START, after, deal, draw, play, write

MATCH = (GOLDEN / "match-random.jsonl").read_bytes()
SESSION = (GOLDEN / "erzhang-session.jsonl").read_bytes()
MATCH_OR_SESSION = st.sampled_from(
    [MATCH[: MATCH.index(b"\n", 6000) + 1], SESSION[: SESSION.index(b"\n", 6000) + 1]]
)

GIFTS = deal("RD WD WC B1", "GD R1", "BD")
SKIPS = "RS RS YS YS BS BS "


def skipping_to_the_last_card(last):
    events = [
        deal(SKIPS + last, "B2 GR R9 Y8 WC R0 G0", "B1 B3 B4 B5 B6 B7 B8", "Y1 Y2 Y3 Y4 Y5 Y6 RD")
    ]
    drawn = iter("G1 G2 G3 G4 G5 G6 G7 G8 G9 Y7 Y9 R1".split())  # noqa: SIM905
    for skip in SKIPS.split():
        events += [play(0, skip), draw(2, next(drawn)), draw(3, next(drawn))]
    return events


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("records") / "記録 1.jsonl"

    def read(data):
        path.write_bytes(data)
        return read_record(path)

    return read


@pytest.mark.parametrize(
    ("events", "turn"),
    [
        ([GIFTS, draw(0, "R8"), Keep(0), play(1, "R1")], 2),
        (
            [
                GIFTS,
                play(0, "RD"),
                play(1, "GD"),
                play(2, "BD"),
                draw(3, "R4 R8 R5 R6 Y1 Y2"),
                play(0, "B1"),
            ],
            1,
        ),
        ([*skipping_to_the_last_card("BR"), draw(0, "B9"), play(0, "B9"), play(1, "B2")], 2),
    ],
)
def test_a_small_valid_record_leads_to_the_right_turn(tmp_path, events, turn):
    assert read_record(write(tmp_path / "r.jsonl", *events)).game.round.turn == turn


def test_a_dealer_who_wins_is_paid_double(tmp_path):
    events = [*skipping_to_the_last_card("B9"), play(0, "B9"), Score(0, (936, -234, -376, -326))]
    assert read_record(write(tmp_path / "r.jsonl", *events)).game.totals == [936, -234, -376, -326]


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        ([GIFTS, play(0, "RD"), draw(1, "Y1 Y2"), play(2, "BD")], "blank card"),
        ([GIFTS, play(0, "WC", "G"), play(1, "R1")], "blank card"),
        ([GIFTS, play(0, "RD"), draw(1, "Y1")], "must take 2"),
        ([GIFTS, draw(0, "R8"), draw(0, "R9")], "one draw"),
        ([*skipping_to_the_last_card("BR"), play(0, "BR")], "last card"),
        ([deal("R1 R1", "R1")], "too many copies of R1"),
        ([deal("R1 R1 R2 R2 R3 R3 R4 R4")], "8 cards"),
        ([deal("R1 R1"), draw(0, "R1")], "not in the pile"),
    ],
)
def test_a_record_that_breaks_a_rule_is_refused_at_that_line(tmp_path, events, cause):
    with pytest.raises(RecordError, match=rf"r\.jsonl:{len(events) + 1}: .*{cause}"):
        read_record(write(tmp_path / "r.jsonl", *events))


def respaced(data):
    lines = (dict(reversed(json.loads(line).items())) | {"note": [1]} for line in data.splitlines())
    return "\n\n".join(f"  {json.dumps(line)} " for line in lines).encode()


@pytest.mark.parametrize("data", [MATCH, SESSION], ids=["match", "session"])
@pytest.mark.parametrize(
    "saved",
    [
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: data.rstrip(),
        lambda data: re.sub(rb'"[A-Z0-9]{1,3}"', lambda code: code[0].lower(), data),
        respaced,
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, data, saved):
    record = read(saved(data))
    assert (record.events, record.cut_line) == (read(data).events, None)


def test_optional_keys_may_hold_anything(read):
    start = encode(START)[:-2] + b',"date":7,"seed":{},"levels":"x","version":[]}\n'
    assert read(start).start.players == START.players


HEAD = encode(START) + encode(GIFTS)


@pytest.mark.parametrize(
    ("data", "line", "cause"),
    [
        (b"", 1, "empty"),
        (b"\x89PNG\r\n\x1a\n", 1, "not UTF-8"),
        *((HEAD.decode().encode(f"utf-16{end}"), 1, "is UTF-16") for end in ("", "le", "be")),
        (encode(GIFTS), 1, "must begin"),
        (HEAD.replace(b'"format":1', b'"format":3'), 1, "format 3 is newer"),
        (HEAD.replace(b'"format":1', b'"format":true'), 1, "format"),
        (HEAD.replace(b"ayafuda", b"go"), 1, "ayafuda or erzhang"),
        (HEAD.replace(b"You", b"x" * 41), 1, "length <= 40"),
        (HEAD.replace(b'"You",', b""), 1, "length"),
        (HEAD + b'{"type":"shuffle"}', 3, "one of deal.*not 'shuffle'"),
        (HEAD + HEAD, 3, "second record"),
        (HEAD.rstrip() + HEAD, 2, "second record"),
        (HEAD + b"\xef\xbb\xbf" + HEAD, 3, "second record"),
        (json.dumps(json.loads(encode(START)), indent=2).encode(), 1, "pretty-printed"),
        (b"[" + encode(START).strip() + b"]", 1, "JSON array"),
        (encode(START)[:30], 1, "first line was cut off"),
        (HEAD + b'{"type":"keep","seat":0\n', 3, "left open"),
        # A whole last line with a typing error, and no newline.
        (HEAD + b'{"type":"play","seat":0 "card":"B1"}', 3, "malformed"),
        (HEAD + b'{"type":"play","seat":0,"card":"B1",}', 3, "malformed"),
        (HEAD + b'{"type":"play","seat":0,"card":"B1}', 3, "left open"),
        (HEAD + b'{"type":"play","seat":0,"card":"\xff"}', 3, "not UTF-8"),
        (HEAD + b"play B1", 3, "malformed"),
        (HEAD + b"[" * 60_000 + b"\n", 3, "nested"),
        (HEAD + b'{"type":"keep","seat":' + b"9" * 5000 + b"}\n", 3, "range|<= 3"),
        (HEAD + b'{"type":"keep","seat":1e999}\n', 3, "range"),
        (HEAD + b'{"type":"keep","seat":"0"}\n', 3, "Expected `int`"),
        (HEAD + b'{"type":"keep","seat":false}', 3, "Expected `int`"),
        (HEAD + b'{"type":"play","seat":0,"card":5}\n', 3, "card"),
        (HEAD + b'{"type":"play","seat":0,"card":"\\u001b[2J"}\n', 3, r"no card '\\x1b"),
        (HEAD + b"\n\n" + b" " * 70_000 + b"\n", 5, "64 KB"),
        (SESSION.replace(b'"coins":[', b'"coins":[1,'), 1, "6 players"),
        (SESSION.replace(b'"deltas":[', b'"deltas":[0,'), 3, "wrong deltas"),
        (SESSION.replace(b'"banker":null', b'"banker":4'), 3, "too few coins"),
        (SESSION.replace(b'"player":3', b'"player":9'), 3, "no player 9"),
        (SESSION.replace(b'"amount":', b'"amount":99999'), 3, "more than they have"),
        (SESSION.replace(b'{"type":"shuffle"}\n', b""), 6, "must be shuffled"),
        (b"".join(SESSION.splitlines(True)[n] for n in (0, 1, 2, 2)), 4, "already been dealt"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_a_malformed_record_is_refused_with_its_line_and_cause(read, data, line, cause):
    with pytest.raises(RecordError, match=cause) as caught:
        read(data)
    assert caught.value.line == line


@pytest.mark.parametrize(
    "tail",
    [b"\0" * 500, b'{"type":"pl\0\0\0', b'{"deltas":[5,-', b'{"n":"\xe9\x98', b'{"b":[{"a":1}'],
)
def test_a_last_line_that_a_crash_cut_short_is_dropped(read, tail):
    record = read(HEAD + tail)
    assert (record.events, record.cut_line, record.cut_bytes) == ([GIFTS], 3, len(tail))


def test_a_missing_file_a_folder_and_a_huge_file_are_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(64 * 2**20 + 1)
    for name, cause in ("missing", "no such file"), (".", "folder"), ("huge", "64 MB"):
        with pytest.raises(RecordError, match=cause):
            read_record(tmp_path / name)


@settings(max_examples=150)
@given(MATCH_OR_SESSION, st.integers(0, 6000))
def test_a_record_cut_at_any_byte_can_be_read_and_continued(read, data, cut):
    whole = read(data)
    complete = data[: cut + 1].count(b"\n")
    if not complete:
        with pytest.raises(RecordError, match=":1: "):
            read(data[:cut])
        return
    record = read(data[:cut])
    assert record.events == whole.events[: complete - 1]
    assert record.cut_line == (None if b"\n" in data[cut - 1 : cut + 1] else complete + 1)
    recorder, _ = Recorder.reopen(record.path, pytest.fail)
    recorder.append(*whole.events[complete - 1 :])
    recorder.close()
    assert record.path.read_bytes() == data


@settings(max_examples=300)
@given(
    MATCH_OR_SESSION,
    st.integers(0, 5900),
    st.integers(0, 30),
    st.binary(max_size=3) | st.sampled_from([b"0", b"7", b"R", b'"', b"-"]),
)
def test_a_damaged_record_is_valid_or_refused_at_its_first_bad_line(read, data, at, gone, put):
    damaged = data[:at] + put + data[at + gone :]
    try:
        read(damaged)
    except RecordError as error:
        assert error.line > data[:at].count(b"\n")
        lines = damaged.splitlines(keepends=True)
        if before := b"".join(lines[: error.line - 1]).strip():
            read(before)
        with pytest.raises(RecordError, match=f":{error.line}: "):
            read(b"".join(lines[: error.line]))


def test_the_timeline_finds_the_state_that_straight_play_reaches(read):
    record = read(MATCH)
    timeline = Timeline(record)
    for position in (timeline.end, 1, 200, 63, 64, 65, 128):
        found, played = timeline.game_at(position), after(record.begin(), *record.events[:position])
        assert (found.totals, vars(found.round)) == (played.totals, vars(played.round))
