"""What the room shows at one moment. Live play and replay both draw from this alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from remake.erzhang import DOORS, Area, Bet, Round, Session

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
    names: Sequence[str]
    session: Session
    banker: int | None
    bets: Sequence[Bet]
    round: Round | None = None  # being shown; the session has settled it already
    seconds: float = 0.0  # into the showing
    queue: Sequence[int] = ()
    bet_ages: Sequence[float] = ()  # of the last few bets, which are still in the air
    back: str = "back_waves"
    cloth: str = "cloth_blue"
    chips_stay: bool = False  # a replay rests on the result, with the bets still to be seen

    def reached(self, moment: float) -> bool:
        return self.round is not None and self.seconds >= moment

    @property
    def coins(self) -> list[int]:
        """Without giving the result away."""
        totals = self.session.totals
        if self.round is None or self.reached(PAID):
            return totals
        return [coins - delta for coins, delta in zip(totals, self.round.deltas, strict=True)]

    @property
    def results(self) -> Sequence[dict[Area, bool]]:
        hidden = self.round is not None and not self.reached(VERDICT)
        return self.session.results[: -1 if hidden else None]
