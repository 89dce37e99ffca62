"""A test room of fifty people with very long names and amounts, seen from one seat."""

from random import Random

from msgspec.structs import replace

from remake.erzhang import Area, Phase, Room, Start
from remake.erzhang.bets import CHIPS
from remake.erzhang.commands import Apply, PlaceBet
from remake.events import Ready
from remake.referee.erzhang.referee import RoomReferee
from remake.referee.erzhang.view import Looks
from remake.referee.messages import Update
from remake.referee.seat import LocalSeat, ManualClock
from remake.scenes.erzhang.scene import RoomScene

PEOPLE, YOU, BANKER = 50, 17, 3
NAMES = (
    "江心屿上的老茶客",
    "五马街小笼包大王",
    "今天手气特别好啊",
    "雁荡山下一棵青松",
    "Alexandra Wilson",
)


class TableConnection(LocalSeat):
    """A local seat that, like a remote one, cannot pause the game."""

    can_wait = False

    def deliver(self, news):
        self._news.append(news)


class FullRoom:
    """A room of fifty in which player 3 is the banker and the first betting has just begun."""

    def __init__(self, person, seed=1):
        self.person, self._random = person, Random(seed)
        names = tuple(NAMES[(player + 2) % len(NAMES)] for player in range(PEOPLE))
        coins = tuple(899_999_999 - 7_654_321 * player for player in range(PEOPLE))
        start = Start(1, "erzhang", names, coins=coins, played=(99_998,) * PEOPLE)
        self.clock = ManualClock()
        self.room = Room(start, self.clock, seed)
        self.referee = RoomReferee(self.room, {}, seed, lambda _: None, lambda *_: None)
        for player in range(PEOPLE):
            self.referee.enter(player, (), Looks())
        for player in BANKER, *range(20, 32):
            self.referee.send(player, Apply())
        self.referee.open()
        self.table = RoomScene(person.app.services, TableConnection(self.referee, YOU, self.clock))
        self.table.countdown.catches_up = False
        person.show(self.table)

    def bet(self, chips):
        """Place this many random bets, and make a third of the bettors ready."""
        random, bettors = self._random, [player for player in range(PEOPLE) if player != BANKER]
        for number in range(chips):
            stake = PlaceBet(random.choice(list(Area)), random.choice(CHIPS[-6:]))
            self.referee.send(bettors[number % len(bettors)], stake)
        for player in bettors[::3]:
            self.referee.send(player, Ready())
        self.person.wait(45)

    def deliver(self, *events, away=(), **fields):
        """Give the table an update with these events and view fields, as a server could."""
        view = self.referee.view(YOU)
        players = tuple(replace(each, away=each.player in away) for each in view.players)
        self.table.seat.deliver(Update(events, replace(view, **{"players": players} | fields)))
        self.person.wait(1)

    def skip(self, seconds):
        self.clock.now += seconds
        self.person.wait(1)

    def show(self, moment):
        """Advance the room to `moment` seconds after the dice are thrown."""
        while self.room.phase is not Phase.SHOWING:
            self.skip(self.room.seconds_left)
        self.skip(moment - self.table.picture.seconds)
