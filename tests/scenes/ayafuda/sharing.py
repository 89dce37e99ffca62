"""This helper runs a shared Ayafuda table in the test's process, with no server or real clock."""

from itertools import islice

from remake.app.autopilot import greedy_move
from remake.ayafuda import Shuffler
from remake.events import Ready, RefusedError
from remake.referee.ayafuda.commands import Begin
from remake.referee.ayafuda.events import SeenEvent
from remake.referee.ayafuda.seating import MatchState
from remake.referee.ayafuda.shared import SharedMatch
from remake.referee.messages import Refused, Update, from_builtins
from remake.referee.shared_table import Newcomer, TableSettings
from remake.scenes.ayafuda.scene import MatchScene
from remake.toolbox.input import TICKS

NAMES = ("阿明", "Ann", "Bo", "Cy", "Di")


class SeededMatch(SharedMatch):
    """A shared match that always deals the same cards."""

    def _open(self, laps, events=()):
        super()._open(laps, events)
        self._referee._shuffler = Shuffler(5)


class Sharing:
    """The seat of the person numbered `you` at a shared table, which is put on the screen.

    The clock advances by one tick each time the scene asks the seat for updates.
    """

    can_wait = False

    def __init__(self, person, people=2, you=1, begin=True, **options):
        self.now, self.you, self.sent, self.cut_off, self.pending = 0.0, you, [], False, []
        self.others_play = True
        state = MatchState(level="greedy", laps=1, **options)
        self.match = SeededMatch(state, [], lambda: self.now, TableSettings())
        for number in range(people):
            self.match.admit(Newcomer(number, NAMES[number], None, None))
        self.match.take_events(you)
        self.first_view = self.match.view(you)
        self.table = MatchScene(person.app.services, self, lambda: None)
        person.desktop.show(self.table)
        if begin:
            self.match.send(0, Begin())

    @property
    def view(self):
        return self.match.view(self.you)

    @property
    def round(self):
        return self.match._referee.match.round

    def send(self, command):
        self.sent.append(command)
        try:
            self.match.send(self.you, command)
        except RefusedError as refusal:
            self.pending.append(Refused(refusal.why))

    def another_moves(self):
        """Let one of the other people make a move, if any of them has one to make."""
        views = (
            (other, self.match.view(other)) for other in self.match.people if other != self.you
        )
        for other, view in islice(((other, view) for other, view in views if view.moves), 1):
            self.match.send(other, view.offers[greedy_move(view)] if view.offers else Ready())

    def news(self):
        self.now += 1 / TICKS
        self.match.tick()
        if self.others_play and self.table.animation.at_rest:
            self.another_moves()
        if events := self.match.take_events(self.you):
            seen = tuple(from_builtins(event, SeenEvent) for event in events)
            self.pending.append(Update(seen, self.view))
        if self.cut_off:
            return []
        news, self.pending = self.pending, []
        return news

    def pass_time(self, seconds):
        pass

    def tasks(self):
        return []
