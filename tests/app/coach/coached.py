"""These helpers drive the coach's windows and the daily deal in tests."""

import math
from datetime import date

from remake.ayafuda import DRAW, KEEP
from remake.ayafuda.cards import COLORS
from remake.scenes.ayafuda.layout import BOTTOM, FIELD, PILE, TRAYS
from remake.scenes.coach.puzzle import Verdict
from remake.storage import read_record
from remake.storage.daily_results import FirstTry
from tests.support import GOLDEN, write

TODAY = date(2026, 12, 26)
MATCH = GOLDEN / "match-random.jsonl"


def own_record(person, events, name="own"):
    """Store the first events of a randomly played match among the person's records."""
    path = person.app.services.library.folder("ayafuda") / f"{name}.jsonl"
    return read_record(write(path, *read_record(MATCH).events[:events]))


def finish(person):
    """Run the front window's work to its end, and return the window."""
    window = person.desktop.windows[-1]
    for _ in window.work or ():
        pass
    person.wait(20)
    return window


def make(person, move):
    """Make a move with the mouse, at whichever table is on the screen."""
    table = person.app.scene
    person.wait(25)
    if move == KEEP:
        person.click(TRAYS[BOTTOM].center)
    elif move == DRAW or table.view.drawn:
        person.click((PILE if move == DRAW else FIELD).center)
    else:
        person.click_card(move.card.code)
    if move.color:
        person.until(lambda: person.dialog)
        person.key(str(COLORS.index(move.color) + 1))


def play_out(person, move):
    make(person, move)
    person.until(lambda: isinstance(person.dialog, Verdict))
    return person.dialog


def to_the_end(person, choose=lambda view: view.moves[0]):
    """Play the live match to its end through its seat, which is far quicker than by mouse."""
    match = person.app.ayafuda.match
    while not match.record.game.finished:
        view = match.referee.view(match.record.you)
        if view.offers:
            match.seat.send(view.offers[choose(match.referee.match.round.view(view.you))])
        elif view.moves:
            match.seat.send(view.moves[0])
        for task in match.seat.tasks():
            task.work(deadline=math.inf)
        match.seat.pass_time(1)
    return match.record


def first_try(person, day, total, record=None, **facts):
    source = (record.path.name, record.identity) if record else ("gone.jsonl", "")
    first = FirstTry(*source, total, 1 if total and total > 100 else 3, **facts)
    person.app.services.daily_results.notes.put(str(day), first)
