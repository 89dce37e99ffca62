"""The regulars of the Erzhang room. They know what a person at the table knows, and no card."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import NamedTuple

from remake.erzhang import DOORS, Area, Ask, Phase, RefusedError, Room, Stake, Start, chip_buttons
from remake.erzhang.bets import BANK_MINIMUM
from remake.erzhang.commands import Command
from remake.erzhang.events import SessionEvent


class Habit(NamedTuple):
    name: str
    coins: int
    fancy: str  # which areas: see `Regular._areas`
    chips: slice  # which of the chip buttons
    bets: tuple[int, int]  # how many a round
    seconds: tuple[float, float]  # when, within the betting
    ambition: float  # the chance of applying for the bank, and of keeping it


HABITS = (
    Habit("阿松", 486_200, "doors", slice(2, 5), (2, 5), (1, 12), 0.5),
    Habit("阿竹", 231_000, "streak", slice(2, 6), (2, 4), (2, 20), 0.3),
    Habit("阿梅", 318_950, "overdue", slice(1, 5), (1, 5), (4, 26), 0.15),
    Habit("阿兰", 49_300, "corners", slice(0, 4), (2, 6), (1, 24), 0.1),
    Habit("阿菊", 12_115, "crowd", slice(3, 6), (2, 4), (18, 28), 0.1),
    Habit("老陈", 96_400, "anywhere", slice(0, 6), (3, 8), (0.5, 28), 0.2),
)


class Gossip(NamedTuple):
    """All that a regular is told."""

    coins: int
    banking: bool
    results: tuple[dict[Area, bool], ...]
    busiest: Area


class Regular:
    def __init__(self, habit: Habit, seed: object) -> None:
        self.habit = habit
        self._random = Random(f"{seed}/{habit.name}")

    def plan(self, phase: Phase, gossip: Gossip) -> list[tuple[float, Command | None]]:
        """What to do in this phase, and after how many seconds. None is a bet, decided then."""
        random, habit = self._random, self.habit
        if phase is Phase.BETTING:
            plan: list[tuple[float, Command | None]] = []
            if not gossip.coins:
                plan.append((0, Ask.START_AGAIN))
            if not gossip.banking:
                if gossip.coins >= BANK_MINIMUM and random.random() < habit.ambition / 2:
                    plan.append((random.uniform(*habit.seconds), Ask.APPLY))
                count = random.randint(*habit.bets)
                plan += [(random.uniform(*habit.seconds), None) for _ in range(count)]
            plan.sort(key=lambda step: step[0])
            return [*plan, (plan[-1][0] if plan else 0, Ask.READY)]
        if gossip.banking and phase is Phase.THROWING:
            return [(random.uniform(0.8, 2), Ask.THROW)]
        if gossip.banking and phase is Phase.YIELDING:
            answer = Ask.STAY if random.random() < habit.ambition else Ask.YIELD
            return [(random.uniform(0.8, 2), answer)]
        return []

    def bet(self, gossip: Gossip) -> Stake:
        buttons = chip_buttons(gossip.coins)
        chip = self._random.choice(buttons[self.habit.chips] or buttons)
        return Stake(self._random.choice(self._areas(gossip) or DOORS), chip)

    def _areas(self, gossip: Gossip) -> list[Area]:
        last = gossip.results[-1] if gossip.results else {}
        return {
            "doors": list(DOORS),
            "streak": [door for door, won in last.items() if won],
            "overdue": [door for door, won in last.items() if not won],
            "corners": [area for area in Area if area not in DOORS],
            "crowd": [gossip.busiest],
            "anywhere": list(Area),
        }[self.habit.fancy]


class Crowd:
    """Sends the regulars' commands to a room as their moments come."""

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
        if isinstance(news, Phase):
            self._due = []
            self._plan(news, self._regulars)

    def _plan(self, phase: Phase, players: Iterable[int]) -> None:
        self._due += (
            (phase.seconds - seconds * self._room.pace, player, command)
            for player in players
            for seconds, command in self._regulars[player].plan(phase, self._gossip(player))
        )
        self._due.sort(key=lambda step: -step[0])

    @property
    def acts_at(self) -> float:
        """How many seconds will be left when there is next something to do."""
        return max(self._due[0][0], 0) if self._due else 0

    def act(self, at_once: bool = False) -> None:
        while self._due and (at_once or self._due[0][0] >= self._room.seconds_left):
            _, player, command = self._due.pop(0)
            with suppress(RefusedError):  # a full bank turns regulars away like anybody else
                self._room.send(player, command or self._regulars[player].bet(self._gossip(player)))

    def _gossip(self, player: int) -> Gossip:
        room = self._room
        busiest = max(Area, key=room.stakes.on)
        return Gossip(room.coins[player], player == room.banker, room.session.results, busiest)


def play_session(start: Start, rounds: int, seed: object) -> Iterator[SessionEvent]:
    """A room of regulars alone, on a clock that waits for nobody."""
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
