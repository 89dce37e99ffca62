from datetime import timedelta, timezone

from remake.ai import play_match
from remake.ai.simulation import seat_players
from remake.ayafuda import Start
from remake.storage import read_record
from remake.storage.reports import Report
from tests.app.coach.coached import TODAY, finish, first_try, own_record, play_out
from tests.support import START, write
from tests.tours.ayafuda import LONGEST


def lessons(person):
    person.choose("menu.drills")
    finish(person)
    yield "drills-none"
    record = own_record(person, 130)
    person.app.ayafuda.coach.review(record, 0)
    person.wait(40)
    yield "review-begun"
    window = finish(person)
    yield "review"
    person.key("t")
    yield "try-again"
    play_out(person, window.mistake.played)
    yield "try-again-wrong"
    person.key("return")
    play_out(person, window.mistake.best)
    yield "try-again-right"
    person.key("escape", "s")
    yield "mistake"
    replay = person.app.scene.replay
    close = next(rating for rating in replay.ratings() if 0 < rating.loss <= rating.margin)
    best = next(rating for rating in replay.ratings() if rating.played == rating.best)
    for name, rating in ("close-call", close), ("best-move", best):
        replay.seek(rating.position - 1)
        person.key("right")
        person.until(lambda: replay.at_rest)
        yield name
    person.choose("menu.drills")
    finish(person)
    yield "drills"
    person.key("return")
    yield "drill"
    play_out(person, person.app.scene.puzzle.mistake.best)
    yield "drill-right"


def standing(person):
    person.choose("menu.statistics")
    finish(person)
    person.press("best.title")
    yield "best-scores-none"
    services, losses = person.app.services, (27, 21.5, 24, 14, 16.5, 9.3, 6)
    for seed, loss in enumerate(losses):
        levels = ["person", *[("greedy", "casual", "expert")[seed % 3]] * 3]
        names = (("You", LONGEST[0], "Ann")[seed % 3], *START.players[1:])
        start = Start(2, "ayafuda", names, f"2026-12-{10 + seed}T20:00", levels=levels, laps=1)
        events = play_match(seat_players(("greedy", *["random"] * 3), seed, 0), seed, 1)
        path = write(services.library.folder("ayafuda") / f"{seed}.jsonl", *events, start=start)
        report = Report(read_record(path).identity, 0, True, loss, ())
        person.app.ayafuda.coach.reviews.reports.put(path.stem, report)
    person.choose("menu.statistics")
    finish(person)
    yield "grades"
    person.press("best.title")
    yield "best-scores"


def daily(person):
    person.app.ayafuda.daily.today = lambda: TODAY
    person.app.ayafuda.daily.zone = timezone(timedelta(hours=8))
    for back, total in (1, 212), (2, -64), (3, 480), (6, 35), (7, None), (12, 90):
        first_try(person, TODAY - timedelta(back), total, expert=120, loss_per_round=7.4, play=-44)
    person.app.navigator.show_title()
    person.app.services.choose(machine="iici")
    yield "title-streak"
    person.app.services.choose(machine="modern")
    person.choose("menu.daily")
    finish(person)
    yield "daily"
    person.key("left")
    finish(person)
    yield "daily-result"
    first_try(person, TODAY - timedelta(2), 328, expert=120, loss_per_round=48.2, play=-241)
    person.key("left")
    finish(person)
    yield "daily-lucky"
    record = own_record(person, 130)
    first_try(person, TODAY - timedelta(3), 480, record, expert=120)
    person.key("left")
    person.wait(40)
    yield "daily-grading"
    person.key("down", "return")
    yield "daily-table"


WALKS = lessons, standing, daily
