from remake.ayafuda import Score
from remake.scenes.ayafuda.layout import PILE
from remake.storage import read_record
from remake.toolbox.input import Input
from tests.support import GOLDEN, cards, deal, draw, play
from tests.tours import pages

HAND = "R9 RS G0 GR B2 YD WC"
MATCH = GOLDEN / "match-random.jsonl"


def period(person):
    person.sit_at(deal(HAND, "G1 R2"))
    yield "table"
    yield from pages(person, "help")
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


def helpful(person):
    person.app.services.choose(original=False)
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


def replays(person):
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


WALKS = period, helpful, replays
