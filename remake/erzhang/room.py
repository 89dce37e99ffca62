"""Run the rounds of an Erzhang room: take commands, follow a given clock, and produce events."""

from collections.abc import Callable, Iterable, Sequence
from random import Random

from msgspec.structs import replace

from remake.erzhang.bets import BANK_MINIMUM, NEWCOMER_COINS, Area, Bet, Stakes
from remake.erzhang.cards import DECK, Card
from remake.erzhang.commands import (
    PRICES,
    Apply,
    BankLost,
    BetPlaced,
    BetTakenBack,
    BuyItem,
    Clear,
    Command,
    Double,
    Notice,
    Phase,
    PlaceBet,
    Repeat,
    StartAgain,
    Stay,
    TakeBackBet,
    Throw,
    Withdraw,
    Yield,
)
from remake.erzhang.events import Coins, Round, SessionEvent, Shuffle, Start
from remake.erzhang.session import Session
from remake.events import Ready, RefusedError, RuleError, require

HOUSE_THROWS_AFTER = 1.0  # seconds
ROUNDS_BEFORE_ASKING = 2  # after these, a banker is asked each round whether to keep the bank

News = SessionEvent | Notice


class Room:
    """A live Erzhang room. Players call `send`, and `tick` returns what has happened.

    A round is settled when the dice are thrown. The showing phase only displays the result, so
    nothing that happens during it can change who wins.
    """

    pace = 1.0  # multiplies the pauses of the house and of the computer players

    def __init__(self, start: Start, clock: Callable[[], float], seed: object) -> None:
        self.session = Session(start)
        self.present: set[int] = set()  # the players who take part in this round
        self.queue: list[int] = []
        self.banker: int | None = None
        self.rounds_banked = 0
        self.ready: set[int] = set()
        self.stakes = Stakes(self.coins, None)
        self.phase = Phase.BETTING
        self.items: dict[int, list[str]] = {}  # what each player who has entered has bought
        self.seconds = self.phase.seconds  # the full length of the current phase
        self._is_open = False
        self._clock = clock
        self._deadline = clock() + self.seconds
        self._random = Random(f"{seed}/deck")
        self._deck: list[Card] = []
        self._last_bets: dict[int, list[Bet]] = {}
        self._news: list[News] = []

    @property
    def coins(self) -> list[int]:
        return self.session.totals

    @property
    def seconds_left(self) -> float:
        return max(self._deadline - self._clock(), 0)

    @property
    def showing(self) -> Round | None:
        return self.session.last if self.phase is Phase.SHOWING else None

    def owns(self, player: int, item: str) -> bool:
        return PRICES.get(item) == 0 or item in self.items.get(player, ())

    def can_repeat(self, player: int) -> bool:
        return player in self._last_bets

    def enter(self, player: int, items: Iterable[str] = ()) -> None:
        """Seat a player from the next round on, with the items that they bought before."""
        self.session.coins_of(player)
        self.items.setdefault(player, list(items))

    def carry_on(self, events: Iterable[SessionEvent]) -> None:
        """Replay an interrupted session's events, and keep its undealt cards. Call `open` next."""
        for event in events:
            self.session.push(event)
            if isinstance(event, Round):
                self._remember_bets(event.bets)
        left = [card for card in DECK if card not in self.session.dealt]
        self._deck = self._random.sample(left, len(left))

    def restore_bank(self, banker: int | None, banked: int, queue: Iterable[int]) -> None:
        """Restore the banker, their count of rounds and the queue, which no event records."""
        self.banker = banker if banker is not None and self.coins[banker] else None
        self.rounds_banked, self.queue = banked, list(queue)

    def open(self) -> None:
        """Begin the first round, with the players who have entered."""
        if self._is_open:
            raise RuleError("the room is open already")
        self._is_open = True
        self._begin_round()

    def tick(self) -> list[News]:
        """End the phase if its time is up. Return the events and notices since the last call."""
        if self._is_open and not self.seconds_left:
            match self.phase:
                case Phase.BETTING:
                    self._close_betting()
                case Phase.THROWING:
                    self._throw()
                case Phase.SHOWING:
                    self._after_showing()
                case Phase.YIELDING:
                    self._remove_banker("yielded")
        news, self._news = self._news, []
        return news

    def send(self, player: int, command: Command) -> None:
        """Carry out a command, or raise `RefusedError` and change nothing."""
        require(player in self.items, "waiting")
        match command:
            case PlaceBet(area=area, amount=amount):
                self._stake(player, [Bet(player, area, amount)])
            case Repeat():
                self._stake(player, self._last_bets.get(player, []))
            case Double():
                self._require_bets(player)
                self._stake(player, self.stakes.summed(player))
            case TakeBackBet(area=area):
                self._take_back(self._require_bets(player, area)[-1:])
            case Clear():
                self._take_back(self._require_bets(player))
            case Ready():
                self._be_ready(player)
            case Apply():
                self._apply(player)
            case Withdraw():
                require(player in self.queue, "not_queued")
                self.queue.remove(player)
            case Throw() | Yield() | Stay():
                self._as_banker(player, command)
            case BuyItem(item=item):
                self._buy(player, item)
            case StartAgain():
                require(self.coins[player] == 0, "not_broke")
                require(self.phase is Phase.BETTING, "closed")
                self._record(Coins(player, NEWCOMER_COINS, "start again"))
            case _:
                raise RefusedError("malformed", f"{command!r} is no command")

    def _require_betting(self, player: int) -> None:
        require(player in self.present, "waiting")
        require(self.phase is Phase.BETTING and self.seconds_left > 0, "closed")

    def _stake(self, player: int, bets: list[Bet]) -> None:
        self._require_betting(player)
        self.stakes.check(player, sum(bet.amount for bet in bets))
        self.ready.discard(player)
        for bet in bets:
            self.stakes.add(bet)
            self._news.append(BetPlaced(bet.player, bet.area, bet.amount))

    def _require_bets(self, player: int, area: Area | None = None) -> list[Bet]:
        self._require_betting(player)
        own = [bet for bet in self.stakes.bets if bet.player == player and area in (None, bet.area)]
        require(own, "no_bet")
        return own

    def _take_back(self, bets: list[Bet]) -> None:
        for bet in reversed(bets):
            self.ready.discard(bet.player)
            self.stakes.remove(bet)
            self._news.append(BetTakenBack(bet.player, bet.area, bet.amount))

    def _be_ready(self, player: int) -> None:
        self._require_betting(player)
        self.ready.add(player)
        if self.ready >= self.present:
            self._close_betting()

    def _apply(self, player: int) -> None:
        require(player != self.banker and player not in self.queue, "applied")
        require(self.coins[player] - self._unrevealed_payout(player) >= BANK_MINIMUM, "too_poor")
        self.queue.append(player)

    def _unrevealed_payout(self, player: int) -> int:
        """Return the player's gain or loss in the round being shown, or 0 in another phase.

        Checks on coins subtract it, so that a refusal does not give the result away early.
        """
        return self.showing.payouts[player] if self.showing else 0

    def _as_banker(self, player: int, command: Throw | Yield | Stay) -> None:
        phase = Phase.THROWING if isinstance(command, Throw) else Phase.YIELDING
        require(player == self.banker and self.phase is phase, "not_now")
        if isinstance(command, Throw):
            self._throw()
        elif isinstance(command, Yield):
            self._remove_banker("yielded")
        else:
            self._begin_round()

    def _buy(self, player: int, item: str) -> None:
        require(item in PRICES, "no_item")
        require(not self.owns(player, item), "owned")
        # The bets are limited by the banker's coins, so the banker may not spend any.
        require(player != self.banker, "banker_shopping")
        require(not (self.showing and player in self.showing.players), "showing")
        require(PRICES[item] <= self.coins[player] - self.stakes.of(player), "coins")
        self._record(Coins(player, -PRICES[item], "shop", item))
        self.items[player].append(item)

    def _begin_round(self) -> None:
        self.present.update(self.items)
        while self.banker is None and (applicant := self._next_applicant()) is not None:
            self.queue.remove(applicant)
            if self.coins[applicant] >= BANK_MINIMUM:
                self.banker, self.rounds_banked = applicant, 0
            else:
                self._news.append(BankLost(applicant, "too_poor"))
        if not self._deck:
            self._deck = self._random.sample(DECK, len(DECK))
            self._record(Shuffle())
        self.stakes, self.ready = Stakes(self.coins, self.banker), set()
        self._begin(Phase.BETTING)

    def _next_applicant(self) -> int | None:
        return self.queue[0] if self.queue else None

    def _close_betting(self) -> None:
        self._begin(Phase.THROWING, HOUSE_THROWS_AFTER * self.pace if self.banker is None else None)

    def _throw(self) -> None:
        dice = self._random.randint(1, 6), self._random.randint(1, 6)
        stacks = tuple((self._deck.pop(), self._deck.pop()) for _ in range(4))
        bets = self.stakes.bets
        round = Round(self.banker, tuple(bets), dice, stacks, ())
        self._record(replace(round, deltas=self.session.due(round)))
        self._remember_bets(bets)
        self.stakes = Stakes(self.coins, self.banker)
        self.rounds_banked += 1
        self._begin(Phase.SHOWING)

    def _remember_bets(self, bets: Sequence[Bet]) -> None:
        for player in {bet.player for bet in bets}:
            self._last_bets[player] = [bet for bet in bets if bet.player == player]

    def _after_showing(self) -> None:
        if self.banker is not None and self.coins[self.banker] == 0:
            self._remove_banker("broke")
        elif self.banker is not None and self.rounds_banked >= ROUNDS_BEFORE_ASKING:
            self._begin(Phase.YIELDING)
        else:
            self._begin_round()

    def _remove_banker(self, why: str) -> None:
        assert self.banker is not None
        self._news.append(BankLost(self.banker, why))
        self.banker = None
        self._begin_round()

    def _begin(self, phase: Phase, seconds: float | None = None) -> None:
        self.phase = phase
        self.seconds = phase.seconds if seconds is None else seconds
        self._deadline = self._clock() + self.seconds
        self._news.append(phase)

    def _record(self, event: SessionEvent) -> None:
        self.session.push(event)
        self._news.append(event)
