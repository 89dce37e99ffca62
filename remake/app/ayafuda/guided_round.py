"""The guided round is the tutorial: a fixed deal against scripted opponents, never recorded."""

from collections.abc import Callable, Iterator

from remake.app.ayafuda.new_records import OPPONENTS
from remake.ayafuda import DRAW, KEEP, Card, Color, Deal, Draw, Move, Round, Shuffler, View
from remake.ayafuda.events import Turn
from remake.events import Message, Ready
from remake.referee.ayafuda.commands import Begin
from remake.referee.ayafuda.referee import MatchReferee, Occupant, Pace
from remake.referee.ayafuda.view import MatchView
from remake.referee.seat import LocalSeat, ManualClock
from remake.scenes.services import Services

# Each opponent plays the first card of its hand that fits, except that it keeps the last one.
# If none fits, it plays an eight (捌) that it has drawn, or else draws.
_HANDS = (
    "B3 G5 RD G2 Y8 R8 WD",
    "B9 G1 G7 Y3 R0 R1 R2",
    "B1 G6 B4 R9 G4 Y6 Y9",
    "B5 B6 BD WC G8 Y4 R4",
)
_FIELD = "B7"
# ? is the colour that the person has named, so that their last card fits whichever it was.
_DRAWS = ("BS", "Y7 R7 G0 B2", "Y5 R5 GR B0", "?8", "G9")


def _cards(codes: str) -> tuple[Card, ...]:
    return tuple(map(Card.parse, codes.split()))


class _StackedDeck(Shuffler):
    def deal(self, number: int, dealer: int | None = None) -> Deal:
        return Deal(0, tuple(map(_cards, _HANDS)), Card.parse(_FIELD))

    def event(self, round: Round, number: int, move: Move) -> Turn:
        if move != DRAW:
            return super().event(round, number, move)
        draws = sum(seen.card is None for seen in round.history)
        return Draw(round.turn, _cards(_DRAWS[draws].replace("?", round.color)))


class _ScriptedPlayer:
    def think(self, view: View) -> Iterator[Move]:
        cards = (*_cards(_HANDS[view.seat])[:-1], *_cards("R8 G8 B8 Y8"))
        plays = (Move.play(card, None if card.color else Color.GREEN) for card in cards)
        yield next(move for move in (*plays, DRAW, KEEP) if move in view.moves)


class GuidedSeat(LocalSeat[MatchView]):
    def __init__(self, services: Services, over: Callable[[], None]) -> None:
        """Set up the tutorial's only deal. `over` is called if the person asks for another."""
        settings, clock, self._over = services.settings, ManualClock(), over
        occupants = [
            Occupant(settings.name, portrait=settings.portrait),
            *(Occupant(name, _ScriptedPlayer()) for name in OPPONENTS),
        ]
        pace = Pace(services.machine.pause, services.machine.allowance)
        referee = MatchReferee(occupants, _StackedDeck(0), clock, lambda: pace, lambda event: None)
        super().__init__(referee, 0, clock)
        self.send(Begin())

    def send(self, command: Message) -> None:
        if isinstance(command, Ready):
            self._over()
        else:
            super().send(command)
