"""A shared room for tests, with the server's referee, a manual clock and no network."""

from remake.erzhang import Area
from remake.erzhang.commands import PlaceBet
from remake.events import Ready, RefusedError
from remake.referee.erzhang.shared import RoomState, SharedRoom, StoredBelongings
from remake.referee.messages import FreshView, Refused, Update, to_json
from remake.referee.seat import ManualClock
from remake.referee.shared_table import Newcomer, TableSettings
from remake.scenes.erzhang.scene import RoomScene
from remake.toolbox.input import TICKS

ME = "Zoë"


class Evening:
    """A shared room whose people are addressed by name, and which `ME` joins last.

    It also serves as the seat that the table on screen talks to.
    """

    can_wait = False

    def __init__(self, person, *others, coins=500_000, computers=0, before=lambda evening: None):
        self.person, self.clock, self._coins = person, ManualClock(), coins
        state = RoomState(computers=computers)
        self.session = SharedRoom(state, [], lambda _: None, self.clock, TableSettings())
        self.delayed, self._news, self._listening = False, [], False
        for name in others:
            self.admit(name)
        before(self)
        self.admit(ME)
        self.session.take_events(ME)
        self.first_view, self._listening = self.session.view(ME), True
        self.table = RoomScene(person.app.services, self)
        person.show(self.table)
        person.wait(1)

    def admit(self, name, portrait=None):
        self.session.admit(Newcomer(name, name, portrait, to_json(StoredBelongings(self._coins))))

    def player_number(self, name):
        return self.session.state.members[name].player

    def do(self, name, *commands):
        for command in commands:
            self.session.send(name, command)

    def stake(self, name, area=Area.TIAN, amount=700):
        self.do(name, PlaceBet(area, amount))

    def elapse(self, seconds):
        """Advance the room's clock without ticking the window, which later gets one update."""
        for _ in range(round(seconds * 4)):
            self.clock.now += 0.25
            self.session.tick()

    def throw(self):
        """Make everybody ready, and advance until the dice are thrown."""
        for name in self.session.people:
            if not self.session.view(name).waiting and self.session.view(name).phase == "betting":
                self.do(name, Ready())
        while not self.session.view(self.session.people[0]).showing:
            self.elapse(0.25)
            if self._listening:
                self.person.wait(1)

    def drop(self):
        self.session.drop(ME)
        self.session.tick()
        self._listening = False

    def reconnect(self):
        self.session.connect(ME)
        self.session.take_events(ME)
        self._listening = True
        self._news.append(Update((FreshView(),), self.session.view(ME)))
        self.person.wait(1)

    def restart(self):
        lines, purses = (
            [line for _, line in self.session.pending.lines],
            self.session.pending.belongings,
        )
        self.session = SharedRoom(
            self.session.state, lines, purses.get, self.clock, TableSettings()
        )
        self.reconnect()

    @property
    def now(self):
        return self.clock.now

    def send(self, command):
        try:
            self.session.send(ME, command)
        except RefusedError as refusal:
            self._news.append(Refused(refusal.why))

    def news(self):
        self._collect()
        news, self._news = ([], self._news) if self.delayed else (self._news, [])
        return news

    def pass_time(self, seconds):
        self.clock.now += 1 / TICKS
        self.session.tick()

    def tasks(self):
        return []

    def _collect(self):
        if self._listening and (events := self.session.take_events(ME)):
            self._news.append(Update(tuple(events), self.session.view(ME)))
