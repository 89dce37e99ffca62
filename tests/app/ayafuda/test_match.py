"""These tests cover short matches, hints, Take Back and Same Deals Again."""

import json

import pytest
from msgspec.structs import replace

from remake.ayafuda import Deal
from remake.cli.arguments import parse
from remake.cli.play import make_app
from remake.storage import read_record
from remake.storage.statistics import Statistics
from tests.app.coach.coached import to_the_end
from tests.support import GOLDEN, START, Person, deal, draw, play, write

HAND = "B2 R9 WC G0 RS YD GR"


def lines(record):
    return [json.loads(line) for line in record.path.read_text("utf-8").splitlines()]


def hands(record):
    return [(event.hands, event.field) for event in record.events if isinstance(event, Deal)]


def test_a_short_match_by_the_dialog_is_remembered_and_by_the_flag_is_not(person):
    person.choose("menu.new_match")
    person.press("laps.1")
    person.key("return")
    later = Person(person.folder)
    later.app.ayafuda.new_match()
    record = read_record(to_the_end(later).path)
    assert (record.start.format, record.start.laps, record.game.deals_passed) == (2, 1, 4)
    app = make_app(parse(["--laps", "2", "--data-dir", str(person.folder)]))
    app.ayafuda.new_match()
    assert lines(app.ayafuda.match.record)[0].keys().isdisjoint({"laps", "daily"})
    assert Person(person.folder).app.services.settings.laps == 1


@pytest.mark.parametrize("quits_first", [False, True])
def test_a_hint_marks_the_next_line(helped, quits_first):
    helped.sit_at(deal(HAND)).key("h")
    if quits_first:
        helped.app.close()
        path, helped = helped.record.path, Person(helped.folder)
        helped.app.ayafuda.resume(path)
    helped.click_card("R9")
    assert [line.get("helped") for line in lines(helped.record)] == [None, None, "hint"]


def test_take_back_goes_on_in_a_new_record_from_before_the_last_choice(helped):
    helped.sit_at(deal(HAND), start=replace(START, seed=3)).choose("menu.sort")
    helped.wait(20)
    before, source = helped.table.controls.hand, helped.record
    helped.click_card("R9")
    helped.until(lambda: len(source.events) > 3)
    kept = source.path.read_bytes()
    helped.key("z", command=True)
    record = read_record(helped.record.path)
    assert (helped.table.controls.hand, record.events) == (before, source.events[:1])
    assert (record.helped, record.start.seed) == ({"take_back"}, 3)
    assert record.start.branched == {"from": source.path.name, "events": 1, "take_back": True}
    assert source.path.read_bytes().startswith(kept)
    helped.key("z", command=True)  # there is nothing more to take back
    assert helped.record.path == record.path
    helped.app.ayafuda.resume(source.path)
    assert helped.record.helped


def test_what_take_back_left_behind_is_not_offered_unless_it_is_played_on(helped):
    library = helped.app.services.library
    helped.app.ayafuda.resume(
        write(library.folder("ayafuda") / "old.jsonl", deal(HAND), play(0, "R9"))
    )
    old = helped.record.path
    helped.app.ayafuda.take_back()
    assert (library.last_match(), library.unfinished()) == (None, None)  # for a second window
    assert library.was_taken_back(library.index.look_at(old))
    helped.app.close()
    assert library.unfinished() == helped.record.path
    library.delete(helped.record.path)
    assert (library.last_match(), library.unfinished()) == (None, None)
    helped.app.ayafuda.resume(old)
    helped.until(lambda: len(helped.record.events) > 2)
    helped.app.close()
    assert (library.last_match(), library.unfinished()) == (old, old)


def test_take_back_passes_over_forced_moves(helped):
    opening = deal("R9 G1 G2 G3 G4 G5 G6", "R1", "R2", "R3 R8")
    turn = play(0, "R9"), play(1, "R1"), play(2, "R2"), play(3, "R8"), draw(0, "Y7")
    assert helped.sit_at(opening, *turn).app.ayafuda.match.last_choice == 1


def test_original_behaviour_has_no_take_back(person):
    source = person.sit_at(deal(HAND), play(0, "R9")).record
    person.key("z", command=True)
    assert person.record is source


def test_the_same_deals_again_are_left_out_of_the_statistics(tmp_path):
    person = Person(tmp_path, laps=1)
    person.app.ayafuda.new_match()
    source = to_the_end(person)
    person.app.services.choose(laps=2, opponents="random")
    person.app.games.replay(source)
    person.choose("menu.same_deals")
    again = to_the_end(person)
    assert (again.path != source.path, again.events) == (True, source.events)
    assert again.start.branched == {"from": source.path.name, "events": 0}
    statistics = Statistics(person.app.services.library)
    list(statistics.run())
    assert [entry.name for entry, _ in statistics.counted] == [source.path.name]


def test_a_record_with_no_seed_is_dealt_again_too_even_after_a_break(person):
    source = read_record(GOLDEN / "format-2-short-match.jsonl")
    source.start = replace(source.start, seed=None)
    person.app.ayafuda.same_deals(source)
    person.app.close()
    later = Person(person.folder, seed=77)
    later.app.ayafuda.start()
    again = read_record(to_the_end(later).path)
    assert (again.you, again.events[0]) == (source.you, source.events[0])
    assert hands(again)[:4] == hands(source)[:4]


@pytest.mark.parametrize("deals", [7, ["deal"], [{"type": "keep", "seat": 0}], [{"type": "deal"}]])
def test_nonsense_among_the_listed_deals_is_passed_over(person, deals):
    person.sit_at(start=replace(START, branched={"deals": deals}, daily=["no"]))
    assert len(hands(person.record)) == 1


def test_a_stored_nickname_that_no_record_could_hold_is_passed_over(tmp_path):
    (tmp_path / "settings.json").write_text(json.dumps({"name": "x" * 41, "volume": 2}))
    person = Person(tmp_path)
    person.app.ayafuda.new_match()
    assert read_record(person.record.path).start.players[0] == "You"
    assert person.app.services.settings.volume == 2


def test_a_hand_is_still_sorted_after_another_match_was(person):
    dealt = person.sit_at(deal(HAND)).table.controls.hand
    person.choose("menu.sort")
    person.wait(20)
    hand, path = person.table.controls.hand, person.record.path
    person.sit_at(deal("Y1 R1")).choose("menu.sort")
    person.wait(20)
    person.app.ayafuda.resume(path)
    person.wait(1)
    assert person.table.controls.hand == hand != dealt
