"""The regulars: the computer players who bet in the Erzhang room. They see no hidden card."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import NamedTuple

from remake.erzhang import DOORS, Area, Phase, Room, Start, chip_buttons
from remake.erzhang.bets import BANK_MINIMUM
from remake.erzhang.commands import Apply, Command, PlaceBet, StartAgain, Stay, Throw, Yield
from remake.erzhang.events import SessionEvent
from remake.events import Ready, RefusedError


class Habit(NamedTuple):
    """The name, starting coins and betting style of one of Erzhang's computer players."""

    name: str
    coins: int
    areas: str  # the rule by which it picks an area to bet on: see `Regular._areas`
    chips: slice  # the chip buttons that it uses
    bets: tuple[int, int]  # the fewest and the most bets that it makes in a round
    seconds: tuple[float, float]  # the earliest and the latest time of a bet, after betting opens
    bank_chance: float  # the chance that it keeps the bank; it applies for it half as often


HABITS = (
    Habit("阿松", 486_200, "doors", slice(2, 5), (2, 5), (1, 12), 0.5),
    Habit("阿竹", 231_000, "streak", slice(2, 6), (2, 4), (2, 20), 0.3),
    Habit("阿梅", 318_950, "overdue", slice(1, 5), (1, 5), (4, 26), 0.15),
    Habit("阿兰", 49_300, "corners", slice(0, 4), (2, 6), (1, 24), 0.1),
    Habit("阿菊", 12_115, "crowd", slice(3, 6), (2, 4), (18, 28), 0.1),
    Habit("老陈", 96_400, "anywhere", slice(0, 6), (3, 8), (0.5, 28), 0.2),
)


class TableFacts(NamedTuple):
    """What an Erzhang computer player knows about the room when it decides what to do."""

    coins: int
    banking: bool
    results: tuple[dict[Area, bool], ...]
    busiest: Area


class Regular:
    """One of Erzhang's computer players. It bets at random, within the limits of its `Habit`."""

    def __init__(self, habit: Habit, seed: object) -> None:
        self.habit = habit
        self._random = Random(f"{seed}/{habit.name}")

    def plan(self, phase: Phase, facts: TableFacts) -> list[tuple[float, Command | None]]:
        """Return the commands that this player will send in the phase, each with its delay.

        Delays are in seconds. None stands for a bet, whose area and chip are chosen when it is due.
        """
        random, habit = self._random, self.habit
        if phase is Phase.BETTING:
            plan: list[tuple[float, Command | None]] = []
            if not facts.coins:
                plan.append((0, StartAgain()))
            if not facts.banking:
                if facts.coins >= BANK_MINIMUM and random.random() < habit.bank_chance / 2:
                    plan.append((random.uniform(*habit.seconds), Apply()))
                count = random.randint(*habit.bets)
                plan += [(random.uniform(*habit.seconds), None) for _ in range(count)]
            plan.sort(key=lambda step: step[0])
            return [*plan, (plan[-1][0] if plan else 0, Ready())]
        if facts.banking and phase is Phase.THROWING:
            return [(random.uniform(0.8, 2), Throw())]
        if facts.banking and phase is Phase.YIELDING:
            answer = Stay() if random.random() < habit.bank_chance else Yield()
            return [(random.uniform(0.8, 2), answer)]
        return []

    def bet(self, facts: TableFacts) -> PlaceBet:
        buttons = chip_buttons(facts.coins)
        chip = self._random.choice(buttons[self.habit.chips] or buttons)
        return PlaceBet(self._random.choice(self._areas(facts) or DOORS), chip)

    def _areas(self, facts: TableFacts) -> list[Area]:
        last = facts.results[-1] if facts.results else {}
        return {
            "doors": list(DOORS),
            "streak": [door for door, won in last.items() if won],
            "overdue": [door for door, won in last.items() if not won],
            "corners": [area for area in Area if area not in DOORS],
            "crowd": [facts.busiest],
            "anywhere": list(Area),
        }[self.habit.areas]


class Crowd:
    """Runs all the computer players of an Erzhang room, sending their commands when due."""

    def __init__(self, room: Room, seed: object, habits: Mapping[int, Habit]) -> None:
        self._room, self._seed = room, seed
        self._regulars = {player: Regular(habit, seed) for player, habit in habits.items()}
        self._due: list[tuple[float, int, Command | None]] = []
        for player in self._regulars:
            room.enter(player)

    def add(self, player: int, habit: Habit) -> None:
        self._regulars[player] = Regular(habit, f"{self._seed}/{player}")
        self._room.enter(player)
        self._plan(self._room.phase, [player])

    def remove(self, player: int) -> None:
        del self._regulars[player]
        self._due = [step for step in self._due if step[1] != player]

    def hear(self, news: object) -> None:
        """Have every computer player plan its commands, if `news` is the start of a new phase."""
        if isinstance(news, Phase):
            self._due = []
            self._plan(news, self._regulars)

    def _plan(self, phase: Phase, players: Iterable[int]) -> None:
        self._due += (
            (phase.seconds - seconds * self._room.pace, player, command)
            for player in players
            for seconds, command in self._regulars[player].plan(phase, self._facts(player))
        )
        self._due.sort(key=lambda step: -step[0])

    @property
    def acts_at(self) -> float:
        """The seconds that will be left of the phase when a computer player next acts, or 0."""
        return max(self._due[0][0], 0) if self._due else 0

    def act(self, at_once: bool = False) -> None:
        """Send the room the commands that are due. With `at_once`, send all that are planned."""
        while self._due and (at_once or self._due[0][0] >= self._room.seconds_left):
            _, player, command = self._due.pop(0)
            with suppress(RefusedError):  # the room refuses a bet that the bank cannot cover
                self._room.send(player, command or self._regulars[player].bet(self._facts(player)))

    def _facts(self, player: int) -> TableFacts:
        room = self._room
        busiest = max(Area, key=room.stakes.on)
        return TableFacts(room.coins[player], player == room.banker, room.session.results, busiest)


def play_session(start: Start, rounds: int, seed: object) -> Iterator[SessionEvent]:
    """Yield the events of an Erzhang session among computer players, on a simulated clock."""
    now = 0.0
    room = Room(start, lambda: now, seed)
    crowd = Crowd(room, seed, dict(enumerate(HABITS)))
    room.open()
    while room.session.rounds < rounds:
        now += 1
        crowd.act()
        for news in room.tick():
            crowd.hear(news)
            if isinstance(news, SessionEvent):
                yield news
