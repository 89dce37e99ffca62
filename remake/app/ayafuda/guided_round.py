"""The guided round is a fixed deal against scripted opponents. It is not recorded."""

from collections.abc import Callable, Iterator

from remake.app.ayafuda.new_records import OPPONENTS
from remake.ayafuda import DRAW, Card, Deal, Draw, Move, Round, Shuffler, View
from remake.ayafuda.events import Turn
from remake.referee.ayafuda.commands import Begin
from remake.referee.ayafuda.referee import MatchReferee, Occupant, Pace
from remake.referee.ayafuda.view import MatchView
from remake.referee.messages import Message, Ready
from remake.referee.seat import LocalSeat, ManualClock
from remake.scenes.services import Services

_HANDS = (
    "R3 G5 BD B8 YS B2 WC",
    "R9 G1 R0 G2 G4 Y3 Y0",
    "R5 R1 R8 B4 Y7 B6 G8",
    "Y5 R6 RD Y4 Y9 B9 G7",
)
_FIELD = "R7"
# Seat 1 is given a 陸 of each colour, so the round comes back to blue whichever is named.
_DRAWS = ("R4", "R6 G6 B6 Y6", "G9", "Y1", "G3")
# On each turn an opponent plays the first of these cards that fits, or draws if none does.
_PLAYS = (
    ("R9", "G1", "R0", "", "R6 G6 B6 Y6", ""),
    ("R5", "R1", "R8", "B4", "Y7", "B6", ""),
    ("Y5", "R6", "RD", "Y4", "Y9", "", "B9"),
)


def _cards(codes: str) -> tuple[Card, ...]:
    return tuple(map(Card.parse, codes.split()))


class _StackedDeck(Shuffler):
    def deal(self, number: int, dealer: int | None = None) -> Deal:
        return Deal(0, tuple(map(_cards, _HANDS)), Card.parse(_FIELD))

    def event(self, round: Round, number: int, move: Move) -> Turn:
        if move != DRAW:
            return super().event(round, number, move)
        draws = sum(seen.card is None for seen in round.history)
        return Draw(round.turn, _cards(_DRAWS[draws]))


class _ScriptedPlayer:
    def think(self, view: View) -> Iterator[Move]:
        turn = sum(seen.seat == view.seat for seen in view.history)
        plays = map(Move.play, _cards(_PLAYS[view.seat - 1][turn]))
        yield next((move for move in plays if move in view.moves), DRAW)


class GuidedSeat(LocalSeat[MatchView]):
    def __init__(self, services: Services, over: Callable[[], None]) -> None:
        """`over` is called when the person asks for the next deal, since there is only one."""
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
