from msgspec.structs import replace

from remake.ayafuda import Deal, Score, Start
from remake.referee.ayafuda.commands import Begin
from remake.referee.messages import Say
from remake.scenes.ayafuda.layout import PILE
from remake.scenes.ayafuda.picture import Effect
from remake.storage import read_record
from remake.toolbox.input import Input
from tests.scenes.ayafuda.sharing import Sharing
from tests.support import GOLDEN, START, cards, deal, draw, play
from tests.tours import pages

HAND = "R9 RS G0 GR B2 YD WC"
LONGEST = ("江心屿上的老茶客", "五马街小笼包大王", "Wilhelmina Moore", "今天手气特别好啊")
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
    person.key("space")
    yield "round-result"
    person.sit_at(*events)
    person.key("return", "space")
    yield "standings"
    person.press("button.close")
    person.choose("menu.score")
    yield "score-sheet"


def hold(person, *hands):
    for seat, hand in enumerate(hands):
        if hand:
            round = person.round
            round.pile = (round.pile + round.hands[seat])[len(cards(hand)) :]
            round.hands[seat] = list(cards(hand))
    person.look_again()


def in_the_midst_of(person, moment):
    def playing():
        callout = person.table.animation.picture.callout
        return callout and callout.effect is moment and callout.part > 0.5

    person.until(playing)


def round_won_by(person, winner, as_dealer=False):
    """Play the last move of a matching round from the recorded match, and wait for its result."""
    events = read_record(MATCH).events
    for place, event in enumerate(events):
        if isinstance(event, Deal):
            fitting = event.dealer == winner or not as_dealer
        elif isinstance(event, Score) and event.winner == winner and fitting:
            person.sit_at(*events[: place - 1])
            if winner == 0:
                person.click_card(events[place - 1].card.code)
            person.until(lambda: person.dialog)
            return person.dialog
    raise AssertionError("the match has no such round")


def quiet_moments(person):
    yield from (f"quiet-{name}" for name in moments(person))
    for card, moment in ("RS", Effect.SKIP), ("WC", Effect.NAMED):
        person.sit_at(deal(HAND, "", "", card, dealer=3))
        in_the_midst_of(person, moment)
        yield f"quiet-{moment}"


def festive_moments(person):
    person.app.services.choose(original=False)
    yield from moments(person)
    for name, level in ("festive-standings", "expert"), ("next-level", "greedy"):
        start = replace(START, levels=["person", *[level] * 3])
        person.sit_at(*read_record(MATCH).events, start=start)
        person.key("return", "space")
        yield name


def moments(person):
    person.sit_at(deal(HAND, "", "R1", dealer=2))
    hold(person, "", "R5 B1 Y3 G4 " * 5, "R1 B2")
    in_the_midst_of(person, Effect.LAST_CARD)
    yield "one-card"
    person.settle()
    yield "one-card-after"
    person.sit_at(deal(HAND, "", "GD", "RD", dealer=3), play(3, "RD"))
    person.click_card("YD")
    in_the_midst_of(person, Effect.GIFT)
    yield "gift-of-4"
    gifts = play(2, "RD"), play(3, "BD"), play(0, "YD")
    person.sit_at(deal(HAND, "GD", "RD", "BD", dealer=2), *gifts)
    in_the_midst_of(person, Effect.GIFT)
    yield "gift-of-8"
    in_the_midst_of(person, Effect.TAKE)
    yield "taking"
    for card, moment in ("WD", Effect.GIFT_OF_FOUR), ("RR", Effect.REVERSE), ("RD", Effect.GIFT):
        person.sit_at(deal(HAND, "", "", card, dealer=3))
        in_the_midst_of(person, moment)
        yield str(moment).replace("_", "-")

    round_won_by(person, 0, as_dealer=True)
    person.wait(60)
    yield "own-win"
    person.key("return")
    in_the_midst_of(person, Effect.STREAK)
    yield "streak"
    round_won_by(person, 1)
    person.wait(60)
    yield "loss"


def longest_names(person):
    start, events = Start(1, "ayafuda", LONGEST), read_record(MATCH).events
    person.app.services.choose(original=False)
    person.sit_at(*events[:44], start=start)
    yield "longest-names"
    person.sit_at(*events, start=start)
    person.key("space")
    yield "longest-names-result"
    person.key("return", "space")
    yield "longest-names-podium"
    person.press("button.close")
    person.choose("menu.score")
    yield "longest-names-score"


def shared(person):
    sharing = Sharing(person, people=3, begin=False, turn_seconds=20)
    person.wait(1)
    yield "shared-gathering"
    sharing.match.send(0, Begin())
    person.until(lambda: sharing.table.controls.to_move)
    sharing.match.drop(2)
    person.until(lambda: sharing.view.seconds_left < 8)
    sharing.match.send(0, Say("hurry"))
    sharing.table.notice = person.app.services.words("table.away")
    person.wait(1)
    yield "shared-table"
    sharing = Sharing(person, people=5, you=4)
    person.wait(130)
    sharing.others_play = False
    person.until(lambda: sharing.table.animation.at_rest)
    yield "shared-watching"


def helpful(person):
    person.app.services.choose(original=False)
    opening = deal(HAND, "G1 R2", "RD", "R3", dealer=1)
    person.sit_at(opening, play(1, "R2"), draw(2, "Y9"), play(3, "R3"))
    person.do([Input(person.card_point("GR"))])
    yield "helpful-table"
    person.click_card("GR")
    yield "misfit"
    person.key("h")
    person.until(lambda: person.table.controls.hint)
    yield "hint"
    person.click_card("WC")
    person.until(lambda: person.dialog)
    yield "helpful-color-dialog"
    person.key("escape")
    person.settle()
    person.click_card("RS")
    person.wait(24)
    yield "skip"
    person.sit_at(deal("G0 GR B2 B3 Y4 Y5 YD"))
    yield "forced-draw"
    person.sit_at(deal(HAND))
    person.round.hands[0] += person.round.pile[:-3] + list(cards("B1 B1"))
    del person.round.pile[:-3]
    person.look_again()
    yield "crowded-hand"
    person.click(PILE.center)


def replays(person):
    viewer = person.app.games.replay(read_record(MATCH), 44)
    viewer.replay.toggle_hands()
    yield "replay"


WALKS = period, quiet_moments, festive_moments, longest_names, shared, helpful, replays
