"""Today's Deal is the same for everybody, and only the first try counts."""

import shutil
from datetime import date, timedelta, timezone

import pytest
from msgspec.structs import replace

from remake.ai import decide
from remake.ai.coach import review
from remake.ai.expert.search import Search
from remake.ai.players import daily_player
from remake.cli.arguments import parse
from remake.scenes.amounts import signed
from remake.scenes.daily.calendar import cells
from remake.scenes.daily.daily_window import DailyWindow
from remake.storage import read_record
from remake.toolbox.pad import Table
from tests.app.coach.coached import TODAY, finish, first_try, make, to_the_end
from tests.support import GOLDEN, Person


@pytest.fixture(autouse=True)
def hasty_coach(monkeypatch):
    monkeypatch.setattr(review, "PLAYOUTS", 60)


def at_the_deal(folder, day=None, **flags):
    person = Person(folder, **flags)
    person.app.ayafuda.daily.today = lambda: TODAY
    person.app.ayafuda.daily.open(day)
    return person


def first(person):
    person.app.services.library.scan()
    return person.app.services.daily_results.get(TODAY)


def move_once(person):
    person.until(lambda: (view := person.table.controls.to_move) and len(view.moves) > 1)
    made = len(person.record.events)
    make(person, person.round.view(0).moves[0])
    person.until(lambda: len(person.record.events) > made)


def test_the_deal_is_the_same_whatever_the_settings_and_after_a_break(tmp_path, monkeypatch):
    monkeypatch.setattr(Search, "run", pytest.fail)  # how far a search gets depends on the machine
    one = to_the_end(at_the_deal(tmp_path / "a"))
    flags = {"machine": "iici", "opponents": "random", "name": "Ann", "laps": 2, "seed": 9}
    broken_off = at_the_deal(tmp_path / "b", **flags)
    broken_off.until(lambda: broken_off.table.controls.to_move)
    broken_off.app.close()
    resumed = at_the_deal(tmp_path / "b", opponents="casual")
    other = read_record(to_the_end(resumed).path)
    assert resumed.app.services.library.records() == [other.path]
    assert (other.events, other.start.laps, other.start.daily) == (one.events, 1, "2026-12-26")
    assert at_the_deal(tmp_path / "a", TODAY + timedelta(1)).record.events[0] != one.events[0]


def test_who_plays_as_the_expert_does_draws_level_with_it(tmp_path):
    person = at_the_deal(tmp_path)
    total = to_the_end(person, lambda view: decide(daily_player(), view)).game.totals[0]
    person.app.ayafuda.daily.show()
    window = finish(person)
    assert (first(person).total, first(person).expert, window.streak) == (total, total, 1)
    assert window.tries == {TODAY: first(person)}
    person.key("return")  # which must not begin a second try
    assert person.desktop.front.review.loss_per_round == first(person).loss_per_round is not None
    assert person.desktop.front.review.play == first(person).play


def test_the_days_result_and_its_review_give_the_same_luck(tmp_path):
    person = at_the_deal(tmp_path)
    to_the_end(person)
    person.app.ayafuda.daily.show()
    finish(person)
    (said,) = (line for line in person.desktop.pad().lines if "Luck" in line)
    person.press("button.review")
    assert said.endswith(f"came to {signed(finish(person).review.luck)}.")


def test_a_days_result_is_copied_or_shared_as_plain_text(person):
    person.app.ayafuda.daily.today = lambda: TODAY
    for back in 0, 1:
        first_try(person, TODAY - timedelta(back), 212, expert=-20, loss_per_round=0.5, play=-4)
    person.choose("menu.daily")
    finish(person)
    person.press("shared_day.copy")
    text = person.desktop.clipboard.paste()
    assert text.splitlines() == [
        "Ayafuda 彩札, the deal of 26 December 2026",
        "1st, with +212",
        "A master scored -20",
        "Grade A+",
        "2 days in a row",
    ]
    shared = []
    person.desktop.share = shared.append
    person.wait(1)
    person.press("shared_day.share")
    assert shared == [text]


def test_the_list_of_records_names_a_daily_deal(tmp_path):
    person = at_the_deal(tmp_path)
    person.choose("menu.open")
    person.wait(30)
    table = next(row for row in person.desktop.pad().rows if isinstance(row, Table))
    assert [row[1] for row in table.rows] == ["Today's Deal", "Ayafuda"]


def test_the_first_try_counts_even_when_its_record_is_deleted(tmp_path):
    person = at_the_deal(tmp_path)
    record, result = to_the_end(person), first(person)
    person.app.ayafuda.daily.play(TODAY)
    again = to_the_end(person, lambda view: view.moves[-1])
    assert again.events[0] == record.events[0]
    assert again.game.totals[0] != result.total
    person.app.ayafuda.coach.statistics()
    window = finish(person)
    assert (person.app.services.settings.laps, window.laps) == (2, 1)  # the length last played
    assert [match.score for match in window.statistics.best(1, 10)] == [result.total]
    person.app.close()
    record.path.unlink()
    later = at_the_deal(tmp_path)
    assert isinstance(later.desktop.front, DailyWindow)
    assert first(later) == result
    assert [each.enabled for each in finish(later).buttons if each.label == "button.review"] == [
        False
    ]


def test_starting_afresh_by_deleting_an_unfinished_try_is_help(tmp_path):
    person = at_the_deal(tmp_path)
    person.app.close()
    person.record.path.unlink()
    later = at_the_deal(tmp_path)
    to_the_end(later)
    assert first(later).helped


def test_the_first_try_goes_on_through_a_take_back_and_says_so(tmp_path):
    person = at_the_deal(tmp_path, original=False)
    move_once(person)
    person.app.ayafuda.take_back()
    person.app.close()
    later = at_the_deal(tmp_path)
    assert later.record.path == person.record.path
    assert to_the_end(later).game.totals[0] == first(later).total
    assert first(later).helped


@pytest.mark.parametrize(
    ("days_back", "length"),
    [((), 0), ((0,), 1), ((1, 2), 2), ((0, 1, 3), 2), ((2, 3), 0), ((-1, 0), 1), (range(40), 40)],
)
def test_a_streak_counts_finished_days_in_a_row(person, days_back, length):
    for back in days_back:
        first_try(person, TODAY - timedelta(back), 0)
    assert person.app.services.daily_results.streak(TODAY) == length


def test_the_calendar_offers_past_days_and_none_to_come(person):
    person.app.ayafuda.daily.today = lambda: TODAY
    first_try(person, TODAY - timedelta(1), None)  # begun, which is not enough for a streak
    person.choose("menu.daily")
    window = finish(person)
    assert window.streak == 0
    person.key("right", "down", "pagedown")
    person.click_in(cells(person.app.services.words, TODAY)[date(2026, 12, 31)])
    assert window.day == TODAY
    person.key("pageup")
    person.click_in(cells(person.app.services.words, window.day)[date(2026, 11, 3)])
    person.key("return")
    assert person.record.start.daily == "2026-11-03"


def test_a_window_left_open_past_midnight_offers_the_new_day_and_says_when(person):
    daily, days = person.app.ayafuda.daily, [TODAY]
    daily.today, daily.zone = lambda: days[-1], timezone(-timedelta(hours=3, minutes=30))
    first_try(person, TODAY - timedelta(1), 5)
    daily.show()
    window = finish(person)
    said = ["1 day in a row", "Today's deal is waiting.", "Next deal at 20:30, your time"]
    assert person.desktop.pad().lines[-3:] == said
    days.append(TODAY + timedelta(1))
    person.wait(5)
    assert (window.day, window.streak) == (days[-1], 0)
    person.click_in(next(b.rect for b in window.buttons if b.keys == ("left",)))
    days.append(TODAY + timedelta(2))
    person.wait(5)
    assert window.day == TODAY  # a day that the person picked stays
    person.key("down", "return")
    assert person.record.start.daily == "2026-12-28"


def test_an_old_result_keeps_its_grade_and_gains_what_its_mistakes_cost(tmp_path):
    folder = shutil.copytree(GOLDEN / "data-2.0", tmp_path / "data", copy_function=shutil.copyfile)
    person = Person(folder)
    old = first(person)
    person.app.ayafuda.daily.show(TODAY)
    finish(person)
    assert {"Grade F", "You (4th) -768", "A master -592"} <= {*person.desktop.pad().lines}
    assert (replace(first(person), play=None), first(person).play < 0) == (old, True)


@pytest.mark.parametrize("day", [date.min, date.max])
def test_the_calendar_stops_at_its_first_and_last_month(person, day):
    person.app.ayafuda.daily.show(day)
    person.key(*(("left", "pageup") if day == date.min else ("right", "pagedown")))
    person.screen()
    assert person.desktop.front.day == day


def test_the_option_takes_a_date_or_none():
    assert parse(["--daily", "--mute"]).daily is None
    assert parse(["--daily", "1994-07-09"]).daily == date(1994, 7, 9)


@pytest.mark.parametrize("words", ["2026-02-30", "20261226", "today", "2026-12-26 erzhang"])
def test_a_daily_option_that_is_no_date_is_bad_usage(words, capsys):
    with pytest.raises(SystemExit, match="2"):
        parse(["--daily", *words.split()])
    assert "--daily" in capsys.readouterr().err


@pytest.mark.parametrize("resumed", [False, True])
def test_the_first_try_counts_though_its_note_is_deleted_in_play(tmp_path, resumed):
    person = at_the_deal(tmp_path)
    if resumed:
        person.app.close()
        person = Person(tmp_path)
        person.app.ayafuda.start()
    shutil.rmtree(tmp_path / "daily")
    total = to_the_end(person).game.totals[0]
    assert first(Person(tmp_path)).total == total


def test_a_result_that_could_not_be_saved_catches_up_on_leaving(tmp_path):
    (tmp_path / "daily").touch()
    person = at_the_deal(tmp_path)
    total = to_the_end(person).game.totals[0]
    (tmp_path / "daily").unlink()
    person.app.close()
    assert first(Person(tmp_path)).total == total


@pytest.mark.parametrize("note", [b"", b'{"format":1,"record":"x","identity":"y"}'])
def test_a_day_whose_file_is_damaged_is_counted_from_its_record(tmp_path, note):
    total = to_the_end(at_the_deal(tmp_path), lambda view: view.moves[-1]).game.totals[0]
    (tmp_path / "daily" / f"{TODAY}.json").write_bytes(note)
    later = Person(tmp_path)
    later.app.ayafuda.daily.play(TODAY)
    assert to_the_end(later).game.totals[0] != total
    assert (first(later).total, later.app.services.daily_results.streak(TODAY)) == (total, 1)


@pytest.mark.parametrize(("finishes", "restarts"), [(True, True), (True, False), (False, False)])
def test_a_days_deal_does_not_displace_the_match_that_was_left(tmp_path, finishes, restarts):
    person = Person(tmp_path)
    person.app.ayafuda.new_match()
    left = person.record.path
    person.app.ayafuda.daily.play(TODAY)
    if finishes:
        to_the_end(person)
    if restarts:
        person.app.close()
        person = Person(tmp_path, seed=50)
    person.app.navigator.show_title()
    person.key("return")
    assert person.record.path == left
