"""Events acted out. Each script is a generator that changes the picture and yields every tick."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from remake.ayafuda import Card, Deal, Draw, Glyph, Keep, Match, Play
from remake.ayafuda.events import SEATS, MatchEvent
from remake.ayafuda.round import HAND_SIZE
from remake.scenes.ayafuda.layout import FIELD, PERSON, PILE, slots
from remake.scenes.ayafuda.picture import Callout, Flight, Picture
from remake.scenes.ayafuda.pieces import Face
from remake.scenes.services import Services
from remake.toolbox.geometry import Rect

Script = Iterator[None]

FLY, FLIP, DEAL_GAP, CALLOUT = 14, 12, 3, 36  # ticks
HURRIED = 8
SPEEDS = {"slow": 0.6, "normal": 1.0, "fast": 2.0}


class Animation:
    def __init__(self, services: Services, match: Match) -> None:
        self.all_hands = False
        self._services = services
        self._ticks = 0
        self.reset(match)

    def reset(self, match: Match) -> None:
        self.picture = Picture.of(match)
        self._script: Script | None = None
        self._laid: Card | None = None  # on the field, but not played until its colour is named
        self._owed_steps = 0.0
        self._hurried = False

    @property
    def at_rest(self) -> bool:
        return self._script is None

    @property
    def speed(self) -> float:
        return SPEEDS[self._services.settings.speed] if self._services.behaviour.sets_speed else 1

    def face_up(self, seat: int) -> bool:
        return seat == PERSON or self.all_hands or self.picture.winner is not None

    def hurry(self) -> None:
        self._hurried = not self.at_rest

    def tick(self, pace: float = 1) -> bool:
        """Whether the picture changed. A slow machine takes several steps at once, less often."""
        if self._script is None:
            return False
        self._ticks += 1
        self._owed_steps += pace * self.speed * (HURRIED if self._hurried else 1)
        if self._ticks % self._services.machine.ticks_a_step:
            return False
        while self._script and self._owed_steps >= 1:
            self._owed_steps -= 1
            if next(self._script, True):
                self._script, self._owed_steps, self._hurried = None, 0, False
        return True

    def perform(self, event: MatchEvent, match: Match, place: int | None = None) -> None:
        """Act out an event that the match has just taken. `place` is the clicked card's."""
        self._script = self._perform(event, Picture.of(match), place)

    def lay_down(self, card: Card, place: int | None, then: Callable[[], None]) -> None:
        """The person's four-colour card goes to the field before a colour is chosen."""

        def script() -> Script:
            yield from self._to_field(PERSON, card, place)
            self._laid = card
            then()

        self._script = script()

    def take_back(self, place: int | None, match: Match) -> None:
        def script(card: Card, resting: Picture) -> Script:
            self.picture.top = resting.top
            if place is None:
                yield from self._fly(Flight(FIELD, PILE, card, card))
            else:
                yield from self._to_hand(PERSON, card, FIELD, card, place)
            self._settle(resting)

        assert self._laid
        self._script = script(self._laid, Picture.of(match))

    def _perform(self, event: MatchEvent, after: Picture, place: int | None) -> Script:
        match event:
            case Deal():
                yield from self._deal(event, after)
            case Play():
                yield from self._play(event, after, place)
            case Draw():
                yield from self._draw(event, after)
            case Keep() if card := self.picture.turned:
                self.picture.turned = None
                yield from self._to_hand(PERSON, card, PILE, card)
        self._settle(after)

    def _settle(self, after: Picture) -> None:
        """Come to rest, leaving the person's cards in the order in which they lie."""
        shown = self.picture.hands[PERSON]
        if sorted(shown) == sorted(after.hands[PERSON]):
            after.hands[PERSON] = shown
        self.picture, self._laid = after, None

    def _deal(self, deal: Deal, after: Picture) -> Script:
        table = self.picture = Picture(
            totals=after.totals, dealer=deal.dealer, deals_passed=after.deals_passed
        )
        order = [((deal.dealer + n) % SEATS, n // SEATS) for n in range(SEATS * HAND_SIZE)]
        for tick in range(len(order) * DEAL_GAP + FLY):
            table.flights = []
            for number, (seat, place) in enumerate(order):
                age, card = tick - number * DEAL_GAP, deal.hands[seat][place]
                if age == 0 and number % 2 == 0:
                    self._services.sound("deal")
                if age == FLY:
                    table.hands[seat].append(card)
                    table.pile -= 1
                elif 0 <= age < FLY:
                    goal = self._slot(seat, place, place + 1)
                    table.flights.append(
                        Flight(PILE, goal, None, self._side(seat, card), age / FLY)
                    )
            yield
        yield from self._fly(Flight(PILE, FIELD, None, deal.field))
        self._services.sound("play")

    def _play(self, play: Play, after: Picture, place: int | None) -> Script:
        card, table = play.card, self.picture
        if not self._laid:
            yield from self._to_field(play.seat, card, place)
        following = (play.seat + after.direction) % SEATS
        table.direction, table.last_moves = after.direction, after.last_moves
        if after.winner is not None:
            self.picture = replace(after, hands=table.hands)
            yield from self._call(Callout(play.seat, "勝", "callout.out"), self._fanfare(play))
        elif card.glyph is Glyph.SKIP:
            yield from self._call(Callout(following, "跳", "callout.skip"), "skip")
        elif card.glyph is Glyph.REVERSE:
            yield from self._call(Callout(None, "逆", "callout.reverse"), "reverse")
        elif card.glyph is Glyph.GIFT:
            yield from self._call(Callout(following, "贈", "callout.gift", after.owed), "gift")
        if play.color:
            self._services.sound("color")
            yield from self._turn_field(play.color, wait=0 if self._laid else FLIP)

    @staticmethod
    def _fanfare(play: Play) -> str:
        return "win" if play.seat == PERSON else "lose"

    def _draw(self, draw: Draw, after: Picture) -> Script:
        table = self.picture
        if after.turned:
            self._services.sound("flip")
            yield from self._fly(Flight(PILE, PILE, None, after.turned), FLIP)
            return
        if not draw.cards:
            yield from self._call(Callout(draw.seat, "", "callout.pass"), "draw")
        elif table.owed:
            table.callout = Callout(draw.seat, "贈", "callout.take", len(draw.cards))
        ticks = FLY if len(draw.cards) == 1 else max(FLY - len(draw.cards), 5)
        for card in draw.cards:
            table.pile = table.pile - 1 if table.pile else after.pile
            yield from self._to_hand(draw.seat, card, PILE, None, ticks=ticks)
        if after.top != table.top and after.top is not None:
            yield from self._turn_field(after.top)

    def _to_field(self, seat: int, card: Card, place: int | None) -> Script:
        table, hand = self.picture, self.picture.hands[seat]
        if table.turned:
            table.turned = None
            yield from self._fly(Flight(PILE, FIELD, card, card))
        else:
            if place is None:
                # Where a hidden card lies would show how long it has been held.
                place = hand.index(card) if self.face_up(seat) else len(hand) // 2
            table.gap = seat, place
            start = self._slot(seat, place, len(hand))
            yield from self._fly(Flight(start, FIELD, self._side(seat, card), card))
            del hand[place]
        table.top, table.gap = card, None
        self._services.sound("play")

    def _to_hand(
        self,
        seat: int,
        card: Card,
        start: Rect,
        side: Face | None,
        place: int | None = None,
        ticks: int = FLY,
    ) -> Script:
        hand = self.picture.hands[seat]
        place = len(hand) if place is None else place
        hand.insert(place, card)
        self.picture.gap = seat, place
        self._services.sound("draw")
        goal = self._slot(seat, place, len(hand))
        yield from self._fly(Flight(start, goal, side, self._side(seat, card)), ticks)
        self.picture.gap = None

    def _turn_field(self, to: Face, wait: int = 0) -> Script:
        yield from [None] * wait
        before, self.picture.top = self.picture.top, None
        yield from self._fly(Flight(FIELD, FIELD, before, to), FLIP)
        self.picture.top = to

    def _fly(self, flight: Flight, ticks: int = FLY) -> Script:
        for tick in range(1, ticks + 1):
            self.picture.flights = [flight._replace(part=tick / ticks)]
            yield
        self.picture.flights = []

    def _call(self, callout: Callout, sound: str) -> Script:
        self._services.sound(sound)
        self.picture.callout = callout
        yield from [None] * CALLOUT
        self.picture.callout = None

    def _slot(self, seat: int, place: int, count: int) -> Rect:
        return slots(seat, count, self.face_up(seat))[place]

    def _side(self, seat: int, card: Card) -> Card | None:
        return card if self.face_up(seat) else None
