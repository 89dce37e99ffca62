"""The Ayafuda table, as one seat knows it."""

from typing import Literal

from remake.ayafuda import Card, Color, Move, Refusal, Score, Start
from remake.ayafuda.events import SEATS
from remake.ayafuda.rulings import LAPS
from remake.ayafuda.view import Sighting
from remake.referee.ayafuda.commands import Offer
from remake.referee.ayafuda.events import Hands, SeenScore
from remake.referee.messages import Participant, Ready, TableView

Phase = Literal["gathering", "playing", "scored", "ended"]


class MatchView(TableView, frozen=True, kw_only=True, tag="ayafuda"):
    phase: Phase
    players: tuple[Participant, ...]
    totals: tuple[int, ...]
    scores: tuple[Score, ...] = ()  # of the rounds so far
    laps: int = LAPS
    level: str | None = None  # of a shared table's computer players
    turn_seconds: int | float | None = None  # at a shared table; 0 for no limit
    seconds: float | None = None  # the whole length of the wait now running
    deals_passed: int = 0  # before this round
    turn: int | None = None
    hand: tuple[Card, ...] = ()  # with a drawn card as its last
    drawn: Card | None = None
    hand_sizes: tuple[int, ...] = ()
    field: Card | None = None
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
    refusals: tuple[str | None, ...] = ()  # while there are moves: see `refusal`
    hands: Hands | None = None  # only in a replay with all hands open

    @property
    def names(self) -> list[str]:
        """By seat. An empty one has none."""
        named = {each.player: each.name for each in self.players}
        return [named.get(seat, "") for seat in range(SEATS)]

    @property
    def offers(self) -> dict[Move, Offer]:
        return {each.move: each for each in self.moves if not isinstance(each, Ready)}

    def refusal(self, card: Card) -> Refusal | None:
        """On this seat's turn: why it cannot play this card of its own, if it cannot."""
        name = self.refusals[self.hand.index(card)]
        return Refusal[name.upper()] if name else None


def recorded_players(start: Start) -> tuple[Participant, ...]:
    """A record that does not say who sat where was played by its own seat alone."""
    levels = start.levels if isinstance(start.levels, list) else []
    people = [seat for seat, level in enumerate(levels) if level == "person"]
    people = people if levels else [start.you or 0]
    return tuple(
        Participant(player=seat, name=name, computer=seat not in people)
        for seat, name in enumerate(start.players)
    )
