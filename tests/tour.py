"""A walk through every screen. `python -m tests.tour FOLDER [LANGUAGE…]` saves them as PNGs."""

import shutil
import sys
import tempfile
from pathlib import Path

from remake.ayafuda import Score
from remake.erzhang import Area, Phase
from remake.referee.erzhang.commands import Apply, Stake
from remake.scenes.ayafuda.layout import PILE
from remake.storage import read_record
from remake.toolbox.input import Input
from tests.support import GOLDEN, Person, cards, deal, draw, play, write

HAND = "R9 RS G0 GR B2 YD WC"
MATCH = GOLDEN / "match-random.jsonl"


def tour(folder, lang):
    """Yields a name and the person, at each screen."""
    for walk in _period, _helpful, _records, _room:
        person = Person(folder / walk.__name__, lang=lang, original=walk is not _helpful)
        for name in walk(person):
            yield name, person
        person.app.close()


def _pages(person, name):
    person.choose("menu.how_to_play")
    for page in range(len(person.desktop.windows[-1].pages)):
        yield f"{name}-{page + 1}"
        person.key("right")
    person.key("escape")


def _period(person):
    person.sit_at(deal(HAND, "G1 R2"))
    yield "table"
    person.click(person.desktop.menu_bar.title_rect(3).center)
    yield "menu"
    person.key("escape")
    person.choose("menu.about")
    yield "about"
    person.key("return")
    yield from _pages(person, "help")
    person.click_card("WC")
    person.until(lambda: person.dialog)
    yield "color-dialog"
    events = read_record(MATCH).events
    person.sit_at(*events[: next(i for i, e in enumerate(events) if isinstance(e, Score)) + 1])
    yield "round-result"
    person.sit_at(*events)
    person.key("return")
    yield "standings"
    person.press("button.close")
    person.choose("menu.score")
    yield "score-sheet"


def _helpful(person):
    opening = deal(HAND, "G1 R2", "RD", "R3", dealer=1)
    person.sit_at(opening, play(1, "R2"), draw(2, "Y9"), play(3, "R3"))
    person.do([Input(person.card_point("GR"))])
    yield "helpful-table"
    person.click_card("WC")
    person.until(lambda: person.dialog)
    yield "helpful-color-dialog"
    person.key("escape")
    person.settle()
    person.click_card("RS")
    person.wait(24)
    yield "skip"
    person.sit_at(deal(HAND))
    person.round.hands[0] += person.round.pile[:-3] + list(cards("B1 B1"))
    del person.round.pile[:-3]
    person.look_again()
    yield "crowded-hand"
    person.click(PILE.center)


def _records(person):
    folder = person.app.services.library.folder("ayafuda")
    write(folder / "unfinished.jsonl", deal(HAND))
    person.app.start()
    yield "resume"
    person.key("return")
    shutil.copy(MATCH, folder)
    (folder / "broken.jsonl").write_text("oops\n")
    person.choose("menu.open")
    person.wait(200)
    yield "open"
    person.key("escape")
    person.choose("menu.statistics")
    person.wait(200)
    yield "statistics"
    viewer = person.app.replay(read_record(MATCH), 44)
    viewer.replay.toggle_hands()
    yield "replay"
    record = read_record(MATCH)
    del record.events[130:]
    person.app.review(record, 0)
    for _ in person.desktop.windows[-1].work:
        pass
    person.wait(1)
    yield "review"
    person.key("return")
    yield "mistake"
    replay = person.app.scene.replay
    close = next(rating for rating in replay.ratings() if 0 < rating.loss <= rating.margin)
    best = next(rating for rating in replay.ratings() if rating.played == rating.best)
    for name, rating in ("close-call", close), ("best-move", best):
        replay.seek(rating.position - 1)
        person.key("right")
        person.until(lambda: replay.at_rest)
        yield name
    person.app.replay(read_record(GOLDEN / "erzhang-session.jsonl"), 4)
    yield "erzhang-replay"
    person.choose("menu.other_games")
    yield "other-games"


def _room(person):
    person.folder.mkdir(parents=True, exist_ok=True)
    (person.folder / "wallet.json").write_text('{"format":1,"coins":640000}')
    person.app.enter_room()
    table = person.app.room
    room = person.room
    yield "erzhang-waiting"
    person.until(lambda: not table.view.waiting)
    for area in Area.TIAN, Area.DI, Area.SHUN_TIAN:
        table.send(Stake(area, 500))
    person.until(lambda: room.seconds_left < 5)
    yield "erzhang-betting"
    person.until(lambda: table.picture().reached(7.5))
    yield "erzhang-result"
    person.until(lambda: room.phase is Phase.BETTING)
    person.choose("shop.title")
    person.click(person.dialog.items["cloth_red"].rect.moved(*person.dialog.rect[:2]).center)
    yield "erzhang-shop"
    person.key("escape")
    yield from _pages(person, "erzhang-help")
    table.send(Apply())
    while not (room.banker == 0 and room.phase is Phase.YIELDING):
        person.key("space", "right")
    yield "erzhang-yield"


if __name__ == "__main__":
    out = Path(sys.argv[1])
    out.mkdir(parents=True, exist_ok=True)
    for lang in sys.argv[2:] or ("ja", "en", "zh"):
        with tempfile.TemporaryDirectory() as data:
            for name, person in tour(Path(data), lang):
                person.picture().save(out / f"{name}-{lang}.png", optimize=True)
