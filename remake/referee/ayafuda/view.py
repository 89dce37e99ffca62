"""The view of an Ayafuda match: everything that one seat knows about it."""

from typing import Literal

from msgspec import UNSET, UnsetType

from remake.ayafuda import Card, Color, Move, Refusal, Score, Start
from remake.ayafuda.events import SEATS
from remake.ayafuda.rulings import LAPS
from remake.ayafuda.view import Sighting
from remake.events import Ready
from remake.nicknames import PlayerName
from remake.referee.ayafuda.commands import Offer
from remake.referee.ayafuda.events import Hands, SeenScore
from remake.referee.messages import Participant, TableView

Phase = Literal["gathering", "playing", "scored", "ended"]


class MatchView(TableView, frozen=True, kw_only=True, tag="ayafuda"):
    phase: Phase
    players: tuple[Participant, ...]
    totals: tuple[int, ...]
    scores: tuple[Score, ...] = ()  # one for each finished round
    laps: int = LAPS
    level: str | None = None  # the level of a shared table's computer players
    turn_seconds: int | float | None = None  # a shared table's time limit, or 0 for none
    seconds: float | None = None  # the full length of the current countdown
    deals_passed: int = 0  # how often the deal had passed on before this round
    turn: int | None = None
    hand: tuple[Card, ...] = ()  # a card that was just drawn comes last
    drawn: Card | None = None
    hand_sizes: tuple[int, ...] = ()
    field: Card | None = None
    discards: tuple[Card, ...] = ()  # the last few cards under the field card, the top one last
    color: Color | None = None
    blank: bool | None = None
    owed: int | None = None
    direction: int | None = None
    dealer: int | None = None
    pile: int | None = None
    moves_made: int = 0  # the plays and draws of this round
    last_moves: tuple[Sighting, ...] = ()
    score: SeenScore | None = None  # from a round's end to the next deal
    moves: tuple[Offer | Ready, ...] = ()  # the commands that this seat may send now
    refusals: tuple[str | None, ...] = ()  # for each card in the hand, on this seat's turn
    hands: Hands | None = None  # only in a replay with all hands open
    stood_in: int | UnsetType = UNSET  # the turns that a computer took for this seat's person

    @property
    def names(self) -> list[PlayerName]:
        """The players' names in seat order. An empty seat has an empty name."""
        named = {each.player: each.label for each in self.players}
        return [named.get(seat, PlayerName("")) for seat in range(SEATS)]

    @property
    def offers(self) -> dict[Move, Offer]:
        """The command to send for each move that this seat may make now."""
        return {each.move: each for each in self.moves if not isinstance(each, Ready)}

    def refusal(self, card: Card) -> Refusal | None:
        """Return why this seat may not play a card of its hand on this turn, or None if it may."""
        name = self.refusals[self.hand.index(card)]
        return Refusal[name.upper()] if name else None


def recorded_players(start: Start) -> tuple[Participant, ...]:
    """Return a record's players. If it lists no levels, all but its owner count as computers."""
    levels = start.levels if isinstance(start.levels, list) else []
    people = [seat for seat, level in enumerate(levels) if level == "person"]
    if not levels:
        people = [start.you or 0]
    return tuple(
        Participant(player=seat, name=name, computer=seat not in people)
        for seat, name in enumerate(start.players)
    )
