"""What the room shows at one moment. Live play and replay both draw from this alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from remake.erzhang import DOORS, Area, Bet, Round
from remake.erzhang.bets import summed
from remake.referee.erzhang.view import RoomView

# The showing of a round, in seconds from the throw.
DICE_STOP = 1.2
DEAL_AT, DEAL_GAP, DEAL_TAKES = 1.9, 0.35, 0.4
REVEALS: dict[Area | None, float] = dict(zip((*DOORS, None), (3.7, 4.6, 5.5, 6.6), strict=True))
REVEAL_TAKES = 0.3
VERDICT = 7.3
PAY_AT, PAY_TAKES = 8.2, 1.4
PAID = PAY_AT + PAY_TAKES

CUES = {
    0.0: "dice",
    **{DEAL_AT + DEAL_GAP * stack: "deal" for stack in range(4)},
    **dict.fromkeys(REVEALS.values(), "flip"),
    PAY_AT: "coins",
}
BET_FLIES = 0.3


@dataclass
class Picture:
    view: RoomView
    seconds: float = 0.0  # into the showing
    flying: Sequence[tuple[Bet, float]] = ()  # the last few bets, with their ages
    chips_stay: bool = False  # a replay rests on the result, with the bets still to be seen

    @property
    def round(self) -> Round | None:
        """Being shown. The view has settled it already."""
        return self.view.showing

    @property
    def bets(self) -> Sequence[Bet]:
        return summed(self.round.bets) if self.round else self.view.bets

    @property
    def names(self) -> dict[int, str]:
        return {each.player: each.name for each in self.view.players}

    def reached(self, moment: float) -> bool:
        return self.round is not None and self.seconds >= moment

    @property
    def coins(self) -> dict[int, int]:
        """Without giving the result away."""
        unpaid = self.round.payouts if self.round and not self.reached(PAID) else {}
        return {each.player: each.coins - unpaid.get(each.player, 0) for each in self.view.players}

    @property
    def own_coins(self) -> int:
        return 0 if self.view.you is None else self.coins[self.view.you]

    @property
    def results(self) -> Sequence[dict[Area, bool]]:
        hidden = self.round is not None and not self.reached(VERDICT)
        return self.view.results[-8:][: -1 if hidden else None]

    @property
    def rounds_played(self) -> int:
        unseen = self.round and self.view.you in self.round.players and not self.reached(VERDICT)
        return self.view.rounds_played - bool(unseen)
