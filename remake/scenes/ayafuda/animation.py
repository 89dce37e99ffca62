"""This module animates a match's events by changing the table's `Picture` a step at a time."""

from collections.abc import Callable, Iterator

from remake.ayafuda import Card, Glyph, Keep, Play
from remake.ayafuda.cards import GIFT_OF_FOUR
from remake.ayafuda.events import SEATS
from remake.ayafuda.rulings import HAND_SIZE, ONE_COLOR_PENALTY
from remake.referee.ayafuda.events import SeenDeal, SeenDraw, SeenScore
from remake.referee.ayafuda.view import MatchView
from remake.referee.messages import Update
from remake.scenes.ayafuda.layout import FIELD, PILE
from remake.scenes.ayafuda.narration import narrate
from remake.scenes.ayafuda.picture import Callout, Effect, Flight, Picture
from remake.scenes.ayafuda.pieces import Face
from remake.scenes.services import Services
from remake.toolbox.geometry import Rect

Script = Iterator[None]  # a generator that changes the picture and yields after each step

# These durations are in ticks.
FLY, FLIP, DEAL_GAP, CALLOUT = 14, 12, 3, 36
BANNER, GOING_OUT, OWN_WIN, PAYING = 54, 56, 90, 44
HURRIED = 8  # how many times faster an animation runs after a click
SPEEDS = {"slow": 0.6, "normal": 1.0, "fast": 2.0}


def moves_cards(update: Update[MatchView]) -> bool:
    animated = SeenDeal | Play | SeenDraw | Keep | SeenScore
    return any(isinstance(event, animated) for event in update.events)


class Animation:
    """Holds the `Picture` of what the table shows, and animates it from one view to the next."""

    def __init__(self, services: Services, view: MatchView) -> None:
        self.picked: int | None = None  # the index in the hand of the card that was clicked
        self._services = services
        self._ticks = 0
        self.reset(view)

    def reset(self, view: MatchView) -> None:
        self.view = view  # the view that was current when the last animation ended
        self.picture = Picture.of(view)
        self._script: Script | None = None
        # This card lies on the field, but is not played until its colour is named.
        self._laid_card: Card | None = None
        self._hand_before_laying: list[Card] = []
        self._steps_due = 0.0
        self._hurried = False
        self._moves = 1  # this many moves are being shown in the time that one takes

    @property
    def at_rest(self) -> bool:
        return self._script is None

    @property
    def speed(self) -> float:
        return SPEEDS[self._services.settings.speed]

    def hurry(self) -> None:
        self._hurried = not self.at_rest

    def tick(self, pace: float = 1) -> bool:
        """Advance the running animation, and return True if the picture changed.

        When the game imitates a slow machine, this takes several steps at once, but less often.
        """
        if self._script is None:
            return False
        self._ticks += 1
        self._steps_due += pace * self.speed * self._moves * (HURRIED if self._hurried else 1)
        if self._ticks % self._services.machine.ticks_a_step:
            return False
        while self._script and self._steps_due >= 1:
            self._steps_due -= 1
            if next(self._script, "ended") == "ended":
                self._script, self._steps_due, self._hurried, self._moves = None, 0, False, 1
        return True

    def perform(self, update: Update[MatchView]) -> None:
        """Start to animate an update's events. The animation ends at the update's view."""
        self._script = self._perform(update)
        match update.events:
            case SeenDraw(), Play(card=card) if card.is_number and self.speed > 1:
                self._moves = 2  # at Fast, a draw and its play take the time of one move

    def show(self, view: MatchView) -> None:
        """Stop any running animation, and show this view at once."""
        self.put_back()
        self._script, self._moves = None, 1
        self._settle(view)

    def refresh(self, view: MatchView) -> None:
        """Switch to a view in which no card has moved. A card that awaits its colour stays put."""
        if self._laid_card:
            self.view = view
        else:
            self._settle(view)

    def put_back(self) -> None:
        """Return the card that awaits its colour to the hand at once, because it was not played."""
        if self._laid_card:
            self.picture.hands[self.picture.bottom] = [*self._hand_before_laying]
            self._settle(self.view)

    def lay_down(self, card: Card, then: Callable[[], None]) -> None:
        """Move the player's card to the middle of the table ahead of its play, and call `then`."""

        def script() -> Script:
            yield from self._to_field(self.picture.bottom, card)
            self._laid_card = card
            then()

        self._hand_before_laying, self._script = self.picture.own_hand, script()

    def take_back(self, place: int | None) -> None:
        """Fly the card that awaits its colour back to `place` in the hand, or else to the pile."""

        def script(card: Card) -> Script:
            before = Picture.of(self.view)
            self.picture.top, self.picture.discards = before.top, before.discards
            if place is None:
                yield from self._fly(Flight(FIELD, PILE, card, card))
            else:
                yield from self._to_hand(self.picture.bottom, card, FIELD, card, place)
            self._settle(self.view)

        assert self._laid_card
        self._script = script(self._laid_card)

    def _perform(self, update: Update[MatchView]) -> Script:
        after = Picture.of(update.view)
        first = next(
            (each for each in update.events if isinstance(each, Play | SeenDraw | Keep)), None
        )
        if not (isinstance(first, Play) and first.card is self._laid_card):
            self.put_back()  # the time ran out, and a computer player made a different move
        for event in update.events:
            table = self.picture
            self._services.desktop.news += narrate(self._services.words, event, table, after)
            match event:
                case SeenDeal():
                    yield from self._deal(event, after)
                case Play():
                    yield from self._play(event, after)
                case SeenDraw():
                    yield from self._draw(event, after)
                case SeenScore():
                    yield from self._show_callout(
                        Callout(Effect.PAYING, event.winner), "coins", PAYING
                    )
                case Keep() if card := table.turned:
                    table.turned = None
                    yield from self._to_hand(event.seat, card, PILE, card)
        self._settle(update.view)

    def _settle(self, view: MatchView) -> None:
        """Set the picture from a view, but keep the order in which the player's cards lie."""
        shown, after = self.picture.own_hand, Picture.of(view)
        if shown and sorted(shown) == sorted(after.own_hand):
            after.hands[after.bottom] = list(shown)
        self.view, self.picture, self._laid_card = view, after, None

    def _deal(self, deal: SeenDeal, after: Picture) -> Script:
        table = self.picture = Picture(
            after.names, after.portraits, after.you, after.totals, after.characters
        )
        table.dealer, table.all_hands, table.streak = deal.dealer, after.all_hands, after.streak
        table.round, table.deals_passed, table.laps = after.round, after.deals_passed, after.laps
        if table.streak:
            again = Callout(Effect.STREAK, deal.dealer, table.streak + 1)
            yield from self._show_callout(again, "drum", BANNER)
        self._services.sound("shuffle")
        seen = dict(enumerate(deal.hands)) if deal.hands else {table.bottom: deal.hand}
        order = [((deal.dealer + n) % SEATS, n // SEATS) for n in range(SEATS * HAND_SIZE)]
        for tick in range(len(order) * DEAL_GAP + FLY):
            table.flights = []
            for number, (seat, place) in enumerate(order):
                age, card = tick - number * DEAL_GAP, seen[seat][place] if seen.get(seat) else None
                if age == 0 and number % 2 == 0:
                    self._services.sound("deal")
                if age == FLY:
                    table.hands[seat].append(card)
                    table.pile -= 1
                elif 0 <= age < FLY:
                    goal = table.slots(seat, place + 1)[place]
                    table.flights.append(Flight(PILE, goal, None, card, age / FLY))
            yield
        yield from self._fly(Flight(PILE, FIELD, None, deal.field))
        table.top = table.played = deal.field
        table.color, table.dealt = deal.field.color, True
        self._services.sound("play")

    def _play(self, play: Play, after: Picture) -> Script:
        card, table = play.card, self.picture
        if not self._laid_card:
            yield from self._to_field(play.seat, card)
        if card.glyph is Glyph.REVERSE:
            table.direction = -table.direction
        next_seat = (play.seat + table.direction) % SEATS
        table.color, table.last_moves = play.color or card.color, after.last_moves
        table.moods, table.remarks = after.moods, after.remarks
        if not table.hands[play.seat]:
            yield from self._go_out(play.seat, after)
        elif card.glyph is Glyph.SKIP:
            yield from self._show_callout(Callout(Effect.SKIP, next_seat), "skip")
        elif card.glyph is Glyph.REVERSE:
            yield from self._show_callout(Callout(Effect.REVERSE, play.seat), "reverse")
        elif card.glyph is Glyph.GIFT:
            gift = Effect.GIFT_OF_FOUR if card is GIFT_OF_FOUR else Effect.GIFT
            table.owed += card.gives
            if table.owed > ONE_COLOR_PENALTY:
                self._services.sound("drum")
            ticks = CALLOUT + 3 * min(table.owed - ONE_COLOR_PENALTY, 6)
            yield from self._show_callout(Callout(gift, next_seat, table.owed), "gift", ticks)
        if play.color:
            self._services.sound("color")
            yield from self._flip_field_card(play.color, wait=0 if self._laid_card else FLIP)
            if not (self._laid_card or self._services.behaviour.festive):
                yield from self._show_callout(Callout(Effect.NAMED, play.seat))
        if len(table.hands[play.seat]) == 1:
            yield from self._show_callout(Callout(Effect.LAST_CARD, play.seat), "clappers", BANNER)
        self._laid_card = None

    def _go_out(self, seat: int, after: Picture) -> Script:
        table = self.picture
        table.turn, table.winner = None, seat
        if after.winner == seat:  # otherwise this update already includes the next deal
            for other in set(range(SEATS)) - {table.you}:
                table.hands[other] = after.hands[other]
        self._services.sound("win" if seat == table.you else "lose")
        ticks = OWN_WIN if seat == table.you else GOING_OUT
        for tick in range(1, ticks + 1):
            table.going_out = tick / ticks
            yield

    def _draw(self, draw: SeenDraw, after: Picture) -> Script:
        table, taken = self.picture, draw.taken
        if after.turned and draw.seat == table.you:
            self._services.sound("flip")
            yield from self._fly(Flight(PILE, PILE, None, after.turned), FLIP)
            return
        if not taken:
            yield from self._show_callout(Callout(Effect.PASS, draw.seat), "draw")
        elif table.owed:
            table.callout = Callout(Effect.TAKE, draw.seat, len(taken))
            table.remarks = after.remarks
        ticks = FLY if len(taken) == 1 else max(FLY - len(taken), 5)
        for card in taken:
            table.pile = table.pile - 1 if table.pile else after.pile
            yield from self._to_hand(draw.seat, card, PILE, None, ticks=ticks)
        if table.owed and table.color and table.top != table.color:
            yield from self._flip_field_card(table.color)
        table.owed, table.callout = 0, None

    def _to_field(self, seat: int, card: Card) -> Script:
        table, hand = self.picture, self.picture.hands[seat]
        place, self.picked = self.picked, None
        if table.turned:
            table.turned = None
            yield from self._fly(Flight(PILE, FIELD, card, card))
        else:
            if place is None or hand[place : place + 1] != [card]:
                place = hand.index(card) if card in hand else len(hand) // 2
            table.gap = seat, place
            yield from self._fly(
                Flight(table.slots(seat, len(hand))[place], FIELD, hand[place], card)
            )
            del hand[place]
        if covered := table.played:
            table.discards = table.discards | {max(table.discards, default=-1) + 1: covered}
        table.top, table.played, table.gap = card, card, None
        self._services.sound("play")

    def _to_hand(
        self,
        seat: int,
        card: Card | None,
        start: Rect,
        side: Face | None,
        place: int | None = None,
        ticks: int = FLY,
    ) -> Script:
        table, hand = self.picture, self.picture.hands[seat]
        place = len(hand) if place is None else place
        hand.insert(place, card)
        table.gap = seat, place
        self._services.sound("draw")
        yield from self._fly(Flight(start, table.slots(seat, len(hand))[place], side, card), ticks)
        table.gap = None

    def _flip_field_card(self, to: Face, wait: int = 0) -> Script:
        for _ in range(wait):
            yield
        before, self.picture.top = self.picture.top, None
        yield from self._fly(Flight(FIELD, FIELD, before, to), FLIP)
        self.picture.top = to

    def _fly(self, flight: Flight, ticks: int = FLY) -> Script:
        for tick in range(1, ticks + 1):
            self.picture.flights = [flight._replace(part=tick / ticks)]
            yield
        self.picture.flights = []

    def _show_callout(self, callout: Callout, sound: str = "", ticks: int = CALLOUT) -> Script:
        if sound:
            self._services.sound(sound)
        for tick in range(1, ticks + 1):
            self.picture.callout = callout._replace(part=tick / ticks)
            yield
        self.picture.callout = None
