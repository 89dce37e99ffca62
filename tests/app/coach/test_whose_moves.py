"""A review rates one person's moves, though others may have had their seat."""

import pytest
from msgspec.structs import replace

from remake.ai.coach import review
from remake.app.ayafuda import new_records
from remake.app.coach.drills import Drills
from remake.storage import read_record
from remake.storage.reports import Mistake, Report
from tests.app.coach.coached import MATCH, finish, own_record
from tests.support import GOLDEN, Person

# Bo takes seat 2 from a person called Ann.
SERVED = (GOLDEN / "format-2-served-match.jsonl").read_bytes()
SERVED = SERVED.replace(b'"Matsu"', b'"Ann"', 1).replace(b'"greedy"', b'"person"', 1)


@pytest.fixture(autouse=True)
def no_search(monkeypatch):
    monkeypatch.setattr(review, "PLAYOUTS", 0)


def saved(person, owner=None):
    return read_record(person.app.services.library.save_shared(SERVED, owner))


@pytest.mark.parametrize(
    ("owner", "nickname", "rated"),
    [("Ann", "Bo", "Ann"), ("Bo", "Ann", "Bo"), (None, "Ann", "Ann"), (None, "Cy", "Bo")],
)
def test_of_two_people_at_one_seat_only_the_reader_is_rated(tmp_path, owner, nickname, rated):
    person = Person(tmp_path, name=nickname)
    record = saved(person, owner)
    person.app.ayafuda.coach.review(record, 2)
    result, (change,) = finish(person).review, record.seatings
    assert {each.position < change for each in result.ratings} == {rated == "Ann"}
    anns = record.branch(record.start, change).game.totals[2]
    assert result.play + result.luck == (anns if rated == "Ann" else record.game.totals[2] - anns)
    assert person.app.ayafuda.coach.reviews.reports.get(record.path.stem).person == rated


def test_a_copy_keeps_its_owner_and_its_identity_when_it_is_fetched_again(tmp_path):
    person = Person(tmp_path / "a")
    first, again = saved(person, "Ann"), saved(person, "Renamed")
    assert (again.start.owner, first.identity) == ("Ann", saved(Person(tmp_path / "b")).identity)


def test_an_old_report_that_rated_both_people_is_made_again_before_any_drill(person):
    record, reviews = saved(person, "Bo"), person.app.ayafuda.coach.reviews
    anns = Mistake(1, "draw", 50, 5)
    reviews.reports.put(
        record.path.stem, Report(record.identity, len(record.events), True, 99, (anns,))
    )
    drills = Drills(person.app.services, reviews)
    for _ in drills.gather():
        assert anns not in drills.mistakes.values()
    report = reviews.reports.get(record.path.stem)
    assert (report.person, anns in report.mistakes, report.loss_per_round < 99) == (
        "Bo",
        False,
        True,
    )


def test_the_moves_that_play_from_here_copied_are_not_rated_even_after_take_back(person):
    source = read_record(MATCH)
    record = new_records.played_from(person.app.services, source, 1, 40, 0)
    for event in source.events[40:80]:
        record.add(event)
    assert record.unrated(1) == new_records.taken_back(record, 70, 0).unrated(1) == set(range(40))
    assert new_records.taken_back(source, 70, 0).unrated(0) == set()
    record.start = replace(record.start, branched={"events": 10**18})
    assert record.unrated(1) == set(range(80))


def test_a_record_that_is_deleted_during_its_review_gets_no_report(person):
    record = own_record(person, 60)
    person.app.ayafuda.coach.review(record, 0)
    person.app.services.library.delete(record.path)
    assert finish(person).review.ratings
    assert person.app.ayafuda.coach.reviews.reports.names() == []
