"""These helpers set up rounds by hand, and put a simulated person at the controls."""

from collections import Counter
from itertools import count, islice
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

from remake.ai import play_match
from remake.ai.simulation import Ratio, seat_players
from remake.app.abilities import Abilities
from remake.app.app import App
from remake.app.autopilot import click, press
from remake.app.erzhang.room import OwnRoom
from remake.app.export.pictures import snapshot
from remake.app.live_game import Layer, LiveGame
from remake.app.together.shared_game import SharedGame
from remake.ayafuda import DECK, Card, Color, Deal, Draw, Keep, Play, Round, Start
from remake.scenes.ayafuda.layout import BOTTOM, slots
from remake.storage import encode
from remake.toolbox.input import Input

ROOT = Path(__file__).parent.parent
GOLDEN = ROOT / "tests" / "golden"
START = Start(1, "ayafuda", ("You", "Matsu", "Ume", "Take"))


def cards(codes):
    return tuple(map(Card.parse, codes.split()))


def deal(*hands, field="R7", dealer=0):
    """Hands that are given short, or not at all, are filled with numbers that do not fit."""
    given = [cards(hand) for hand in (*hands, "", "", "", "")[:4]]
    spare = Counter(DECK) - Counter(card for hand in (*given, cards(field)) for card in hand)
    filler = (c for c in spare.elements() if c.is_number and c.code[0] != "R" and c.code[1] != "7")
    full = tuple((*hand, *islice(filler, max(7 - len(hand), 0))) for hand in given)
    return Deal(dealer, full, Card.parse(field))


def position(*hands, field="R7", dealer=0, pile=None):
    """Make a round in which the hands hold just these cards, and the pile `pile` if given."""
    round = Round(deal(field=field, dealer=dealer))
    for seat, hand in enumerate(hands):
        round.pile += round.hands[seat]
        round.hands[seat] = list(cards(hand))
    for card in cards(" ".join(hands)):
        holder = next(h for h in (round.pile, *round.hands[len(hands) :]) if card in h)
        holder.remove(card)
    round.pile = sorted(round.pile if pile is None else cards(pile))
    return round


def play(seat, card, color=None):
    return Play(seat, Card.parse(card), color and Color(color))


def draw(seat, codes=""):
    return Draw(seat, cards(codes))


def after(game, *events):
    for event in events:
        game.push(event)
    return game


def write(path, *events, start=START):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"".join(map(encode, (start, *events))))
    return path


def match_events(seed, levels=("greedy",) * 4):
    return list(play_match(seat_players(levels, seed, 0), seed))


def turns(events):
    return [event for event in events if isinstance(event, Play | Draw | Keep)]


class OnLoopback(Abilities):
    """These abilities listen on and dial only loopback, whatever address a test types."""

    def __init__(self):
        super().__init__()
        self.listen_at = "127.0.0.1", 0
        self.ports = None  # if given, no others are dialled

    def dial(self, url):
        place = urlsplit(url)
        if place.hostname == "127.0.0.1" and (self.ports is None or place.port in self.ports()):
            return super().dial(url)
        return SimpleNamespace(closed=True, why=None, send=len, receive=list, close=bool)


class MadeByHand(LiveGame):
    layer = Layer.PLACE


class Person:
    """This drives the app as the window does, on a clock that gains a millisecond at each look."""

    def __init__(self, folder, seed=1, **flags):
        self.folder, self._sittings = Path(folder), count()
        flags = {"lang": "en", "opponents": "greedy"} | flags
        self.app = App(self.folder, flags, seed, count(0, 0.001).__next__, OnLoopback())
        self.desktop, self.sounds = self.app.desktop, self.app.services.sounds
        self.desktop.show(self.app.scene)  # closes the title window
        self.app.ayafuda.welcomed = True
        self.app.ayafuda.coach.ahead.tasks = list  # rating every match would slow the tests

    @property
    def table(self):
        """The scene of the match played alone, on the screen or parked."""
        match = self.app.ayafuda.match
        return match and match.scene

    @property
    def own_room(self):
        return self.app.navigator.find(OwnRoom)

    @property
    def room_table(self):
        return self.own_room and self.own_room.scene

    @property
    def shared(self):
        return self.app.navigator.find(SharedGame)

    @property
    def round(self):
        return self.match.round

    @property
    def match(self):
        return self.app.ayafuda.match.referee.match

    @property
    def record(self):
        return self.app.ayafuda.match.record

    @property
    def room(self):
        return self.own_room.referee.room

    @property
    def dialog(self):
        return self.desktop.dialog

    def sit_at(self, *events, start=START):
        path = self.folder / f"match-{next(self._sittings)}.jsonl"
        self.app.ayafuda.resume(write(path, *events, start=start))
        self.wait(1)
        return self

    def show(self, scene):
        """Put a scene that a test has built on the screen."""
        self.app.navigator.play(MadeByHand(scene))

    def look_again(self):
        """Redraw the table after a test has changed the round without the referee."""
        self.record.game = self.match.copy()
        self.table.animation.reset(self.app.ayafuda.match.referee.view(self.record.you))

    def do(self, inputs):
        for input in inputs:
            self.app.update(input)
            self.app.think()

    def wait(self, ticks):
        self.do([Input()] * ticks)

    def until(self, condition, ticks=20_000):
        for _ in range(ticks):
            if condition():
                return
            self.wait(1)
        raise AssertionError("it never happened")

    def settle(self):
        self.until(lambda: self.table.animation.at_rest)

    def click(self, point):
        self.do(click(point))

    def click_in(self, rect):
        """Click a rectangle that is given relative to the front window."""
        self.click(rect.moved(*self.desktop.windows[-1].rect[:2]).center)

    def click_card(self, code):
        self.click(self.card_point(code))

    def card_point(self, code):
        hand = self.app.scene.controls.hand
        slot = slots(BOTTOM, len(hand), True)[hand.index(Card.parse(code))]
        return slot.x + 8, slot.y + 10

    def press(self, label):
        window = self.desktop.windows[-1]
        self.do(press(window, [button.label for button in window.buttons].index(label)))

    def key(self, *keys, command=False):
        for key in keys:
            self.do([Input(key=key, command=command)])
            self.wait(9)  # a button flashes before it acts

    def choose(self, label):
        """Choose a menu item with plain clicks."""
        self.screen()
        bar, text = self.desktop.menu_bar, self.app.services.words.strings.get(label, label)
        route = bar.route_to(text) or bar.route_to(f"{text}…")
        assert route, text
        for point in route:
            self.click(point)
        self.until(lambda: bar.open is None)

    def screen(self):
        self.desktop.stale = True
        self.app.draw()
        return self.desktop.screen.pixels.copy()

    def picture(self):
        self.desktop.stale = True
        return snapshot(self.app.services)


def ratio(amounts, counts):
    running = Ratio()
    for sample in zip(amounts, counts, strict=True):
        running.add(*sample)
    return running.figure
