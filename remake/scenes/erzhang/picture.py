"""Holds the state of the Erzhang room on screen, from which live play and replays are drawn."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from remake.erzhang import DOORS, Area, Bet, Round, Shuffle, rank
from remake.erzhang.bets import summed
from remake.erzhang.commands import PRICES, BetPlaced, BetTakenBack
from remake.erzhang.hands import KINDS, reason
from remake.referee.erzhang.view import Bettor, Looks, RoomView
from remake.scenes.erzhang.layout import PLAYERS, QUEUE, SPEAKERS
from remake.scenes.erzhang.pieces import BRASS, BROWN, PALE_GOLD, TAN
from remake.scenes.erzhang.piles import Piles
from remake.scenes.erzhang.timing import (
    CALLS,
    DEAL_AT,
    DEAL_GAP,
    PAID,
    PAY_AT,
    REVEAL_TAKES,
    SHUFFLE_TAKES,
    SPEECH_TAKES,
    VERDICT,
)
from remake.scenes.portraits import portrait_for
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.input import Input
from remake.toolbox.words import Words

_ROW_HEIGHT, _BAR_WIDTH = 14, 6
DICE_BEFORE_FIRST_THROW = 3, 5

# The kinds of hand that are celebrated: the two highest, and the pairs.
TOP_KINDS = KINDS[: KINDS.index("heaven")]
PAIRS = KINDS[len(TOP_KINDS) : KINDS.index("heaven_kong")]


class PlayerList:
    def __init__(self, rect: Rect) -> None:
        self.rect = rect
        self.bar = Rect(rect.right - _BAR_WIDTH, rect.y, _BAR_WIDTH, rect.h)
        self.players: Sequence[int] = ()
        self.top = 0
        self._page = rect.h // _ROW_HEIGHT
        self._dragging_bar = False
        self._drag_origin: int | None = None  # where a drag would show the list from its top

    @property
    def scrolls(self) -> bool:
        return len(self.players) > self._page

    def fill(self, players: Sequence[int]) -> None:
        self.players = players
        self._scroll_to(self.top)

    def __iter__(self) -> Iterator[tuple[int, Rect]]:
        """Yield each visible player with the rect of their row."""
        x, y, width, _ = self.rect
        if self.scrolls:
            width -= _BAR_WIDTH
        for row, player in enumerate(self.players[self.top : self.top + self._page]):
            yield player, Rect(x, y + _ROW_HEIGHT * row, width, _ROW_HEIGHT)

    def handle(self, input: Input, by_keys: bool = False) -> bool:
        """Scroll by drag, wheel or page keys, and return True if the input was used."""
        if input.pressed:
            self._dragging_bar = self.scrolls and self.bar.inset(-3, 0).holds(input.pointer)
            held = self.scrolls and self.rect.holds(input.pointer)
            self._drag_origin = input.pointer[1] + _ROW_HEIGHT * self.top if held else None
        elif not input.down:
            self._dragging_bar, self._drag_origin = False, None
        if self._dragging_bar:
            part = (input.pointer[1] - self.bar.y) / self.bar.h
            self._scroll_to(round(part * len(self.players) - self._page / 2))
        elif self._drag_origin is not None:
            self._scroll_to(round((self._drag_origin - input.pointer[1]) / _ROW_HEIGHT))
        elif input.wheel and self.rect.holds(input.pointer):
            self._scroll_to(self.top - input.wheel)
        elif by_keys and input.plain_key in ("pageup", "pagedown"):
            self._scroll_to(self.top + self._page * (1 if input.key == "pagedown" else -1))
        else:
            return False
        return True

    def _scroll_to(self, top: int) -> None:
        self.top = max(min(top, len(self.players) - self._page), 0)

    def draw_bar(self, canvas: Canvas) -> None:
        if not self.scrolls:
            return
        bar, count = self.bar, len(self.players)
        height = max(bar.h * self._page // count, 10)
        y = bar.y + (bar.h - height) * self.top // (count - self._page)
        canvas.fill(bar, TAN)
        canvas.box(thumb := Rect(bar.x, y, _BAR_WIDTH, height), BRASS, BROWN, 2)
        canvas.fill(thumb.inset(1)._replace(w=1), PALE_GOLD)


class ShownRound:
    """Holds a round that is being animated, with its hands, outcomes and payouts computed once."""

    def __init__(self, round: Round) -> None:
        self.round, self.hands, self.payouts = round, round.hands, round.payouts
        self.players = round.players
        self.kinds = {side: rank(hand).kind for side, hand in self.hands.items()}
        self.outcomes = {area: area.outcome(round.won) for area in Area}

    def tie_breaker(self, area: Area) -> str:
        """Return what decided a door whose hand was as high as the banker's, or else ""."""
        why = reason(self.hands[area], self.hands[None]) if area in DOORS else "height"
        return "" if why == "height" else why

    def cues(self, you: int | None) -> list[tuple[float, str]]:
        """Return the round's sounds, each with its time in seconds from the throw."""
        cues = [(0.0, "dice"), *((DEAL_AT + DEAL_GAP * stack, "deal") for stack in range(4))]
        for side, moment in CALLS.items():
            kind = self.kinds[side]
            call = "fanfare" if kind in TOP_KINDS else "drum" if kind in PAIRS else "call"
            cues += [(moment - REVEAL_TAKES, "flip"), (moment, call)]
        if you is not None and self.payouts[you]:
            cues.append((VERDICT, "win" if self.payouts[you] > 0 else "lose"))
        if self.round.bets:
            cues.append((PAY_AT, "coins"))
        return cues


class Speech(NamedTuple):
    text: str
    ends: float
    place: int | None = None  # an index into `SPEAKERS`, or None to speak from a name plate


class Picture:
    """Holds a view of the room, and the state of its animations, speech balloons and lists."""

    def __init__(self, view: RoomView) -> None:
        self.is_own_seat = True  # False while a replay shows somebody else's seat
        self.uses_touch = False
        self.now = 0.0  # in seconds; it times flying chips, shuffles and speech balloons
        self.seconds = 0.0  # since the throw of the round that is being shown
        self.shown: ShownRound | None = None
        self.shuffle_began = -SHUFFLE_TAKES
        self.dice = DICE_BEFORE_FIRST_THROW  # the numbers of the latest throw
        self.speeches: dict[int, Speech] = {}
        self._news = Speech("", 0)
        self.players: dict[int, Bettor] = {}
        self.piles = Piles()
        self.player_rows, self.queue_rows = PlayerList(PLAYERS), PlayerList(QUEUE)
        self.follow(view)

    def follow(self, view: RoomView, events: Iterable[object] = ()) -> None:
        """Take on a new view, and start the animations for the events that led to it."""
        self.view, earlier = _with_known_looks(view), self.players
        self.players = {each.player: each for each in view.players}
        self.piles.regulars = {each.player for each in view.players if each.computer}
        for event in events:
            match event:
                case BetPlaced(player, area, amount):
                    self.piles.add(Bet(player, area, amount), self.now)
                case BetTakenBack(player, area, amount):
                    self.piles.take_back(Bet(player, area, amount))
                case Shuffle():
                    self.shuffle_began = self.now
        if view.showing is None:
            self.shown = None
        elif not self.shown or self.shown.round != view.showing:
            self.shown, self.dice, self.seconds = ShownRound(view.showing), view.showing.dice, 0
            payouts = self.shown.payouts
            earlier = {p: replace(who, coins=who.coins + payouts[p]) for p, who in earlier.items()}
        # A player who has left stays listed until their last round has been shown.
        names, rejoined = {each.name for each in view.players}, set()
        for gone in earlier.keys() - self.players.keys():
            if self.shown and gone in self.shown.players:
                self.players[gone] = replace(earlier[gone], away=True)
                if earlier[gone].name in names:  # they came back under a new number
                    rejoined.add(gone)
        bets = view.showing.bets if view.showing else view.bets
        self.piles.sync_with(bets)
        self.stakes, self.own_stakes = Counter[Area](), Counter[Area]()
        for bet in summed(bets):
            self.stakes[bet.area] += bet.amount
            if bet.player == view.you:
                self.own_stakes[bet.area] += bet.amount
        self.player_rows.fill(sorted(self.players.keys() - rejoined, key=self._place_in_list))
        self.queue_rows.fill([player for player in view.queue if player in self.players])

    def _place_in_list(self, player: int) -> tuple[bool, bool, bool, int]:
        """Return a sort key that lists the banker, the person, other people, then computers."""
        return player != self.banker, player != self.view.you, self.players[player].computer, player

    @property
    def banker(self) -> int | None:
        return self.shown.round.banker if self.shown else self.view.banker

    def say(self, player: int, text: str) -> None:
        """Show a speech balloon for a player, replacing the oldest if there is no free place."""
        self.speeches, place = self.speaking, None
        self.speeches.pop(player, None)
        if player not in (self.view.you, self.banker):
            taken = {each.place: p for p, each in self.speeches.items() if each.place is not None}
            free = [place for place in range(len(SPEAKERS)) if place not in taken]
            if free:
                place = free[0]
            else:
                oldest_speaker = next(iter(taken.values()))
                place = self.speeches.pop(oldest_speaker).place
        self.speeches[player] = Speech(text, self.now + SPEECH_TAKES, place)

    @property
    def speaking(self) -> dict[int, Speech]:
        """Return the speech balloons that are showing now, by player."""
        speeches = self.speeches.items()
        return {p: each for p, each in speeches if self.now < each.ends and p in self.players}

    def show_news(self, news: str) -> None:
        """Show a message, such as who has arrived, above the player list for a few seconds."""
        self._news = Speech(news, self.now + SPEECH_TAKES)

    @property
    def news(self) -> str:
        return self._news.text if self.now < self._news.ends else ""

    @property
    def shuffling(self) -> float | None:
        """Return the shuffle animation's progress from 0 to 1, or None if there is none."""
        part = (self.now - self.shuffle_began) / SHUFFLE_TAKES
        return part if part < 1 and not self.shown else None

    def reached(self, moment: float) -> bool:
        """Return True if a round is being shown and its animation has got to `moment`."""
        return self.shown is not None and self.seconds >= moment

    def name(self, words: Words, player: int | None) -> str:
        if player is None:
            return words("room.house")
        known = self.players.get(player)
        return words.name(known.label) if known else words("room.gone")

    def portrait(self, player: int) -> str:
        return portrait_for(self.players[player].name, self.players[player].portrait)

    # The view already includes the result of the round that is being shown. The methods below
    # leave that result out until the animation has revealed it.

    def coins(self, player: int) -> int:
        unpaid = self.shown.payouts[player] if self.shown and not self.reached(PAID) else 0
        return self.players[player].coins - unpaid

    @property
    def verdict(self) -> ShownRound | None:
        """Return the round being shown once its result is on screen, and otherwise None."""
        return self.shown if self.reached(VERDICT) else None

    @property
    def rounds_played(self) -> int:
        view, shown = self.view, self.shown
        if shown and not self.verdict and view.you in shown.players:
            return view.rounds_played - 1
        return view.rounds_played

    @property
    def results(self) -> tuple[dict[Area, bool], ...]:
        if self.shown and not self.verdict:
            return self.view.results[:-1]
        return self.view.results


def _with_known_looks(view: RoomView) -> RoomView:
    """Replace a card back or a cloth that this version does not know with the default one."""
    free = {
        kind: item
        for kind, item in Looks()._asdict().items()
        if not (getattr(view, kind) in PRICES and getattr(view, kind).startswith(kind))
    }
    return replace(view, **free) if free else view
