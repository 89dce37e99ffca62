"""`OwnMatch` is a match played alone. It owns the referee, the table's scene and the record."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from remake.ai.players import daily_player, opponent
from remake.app.ayafuda.new_records import ListedDeals, levels_of
from remake.app.live_game import Layer, LeavingCost, LiveGame, MenuItems, RecordedMoment
from remake.ayafuda import Deal, End, Round, Start
from remake.ayafuda.events import MatchEvent, Turn
from remake.events import Message
from remake.nicknames import YOU
from remake.referee.ayafuda.commands import AskHint, Begin
from remake.referee.ayafuda.referee import MatchReferee, Occupant, Pace
from remake.referee.ayafuda.view import MatchView
from remake.referee.seat import LocalSeat, ManualClock
from remake.scenes.ayafuda.results import NextLevel
from remake.scenes.ayafuda.scene import MatchScene
from remake.scenes.services import Services
from remake.storage import Record
from remake.storage.recorder import Recorder
from remake.toolbox.menus import Item
from remake.toolbox.windows import Choice


class MatchActions(NamedTuple):
    """A match's menu items and buttons call these to open another game or window."""

    review: Callable[[], None]
    take_back: Callable[[], None]
    same_deals: Callable[[], None]
    again: Choice  # the default button under the final standings
    harder: NextLevel | None  # offered there after a first place


class _HintNotingSeat(LocalSeat[MatchView]):
    def __init__(
        self, referee: MatchReferee, player: int, clock: ManualClock, on_hint: Callable[[], None]
    ) -> None:
        super().__init__(referee, player, clock)
        self._on_hint = on_hint

    def send(self, command: Message) -> None:
        if isinstance(command, AskHint):
            self._on_hint()
        super().send(command)


class OwnMatch(LiveGame):
    layer, name = Layer.MATCH, "ayafuda"
    scene: MatchScene

    def __init__(
        self,
        services: Services,
        record: Record,
        recorder: Recorder,
        seed: object,
        actions: MatchActions,
    ) -> None:
        start, clock = record.start, ManualClock()
        assert isinstance(start, Start)
        self.record, self.recorder, self.seed = record, recorder, seed
        self._services, self._actions = services, actions
        self._last_choice: tuple[int, int | None] = 0, None  # (event count, cached result)
        self._introduced: object = None
        services.library.mark_if_helped(record, recorder)
        self.referee = MatchReferee(
            _occupants(services, record, seed),
            ListedDeals(seed, start),
            clock,
            lambda: Pace(services.machine.pause, services.machine.allowance),
            self._save,
            record.events,
            start.laps,
        )
        self._introduce_person()
        note_hint = partial(services.library.note_hint, record)
        self.seat = _HintNotingSeat(self.referee, record.you, clock, note_hint)
        if not record.events:
            self.seat.send(Begin())
        super().__init__(
            MatchScene(services, self.seat, actions.review, actions.again, actions.harder)
        )
        self.scene.controls.remember_sorting(record.identity)

    @property
    def last_choice(self) -> int | None:
        """The position in the record of the person's latest unforced move in this round, if any."""
        events = self.record.events
        if self._last_choice[0] != len(events):
            playing = self.referee.match.in_play
            self._last_choice = len(events), _last_choice(self.record) if playing else None
        return self._last_choice[1]

    def menu_items(self) -> MenuItems:
        words, allowed = self._services.words, self._services.behaviour.take_back
        possible, ended = allowed and self.last_choice is not None, self.scene.view.phase == "ended"
        take_back = Item(words("menu.take_back"), self._actions.take_back, "z", enabled=possible)
        same_deals = Item(words("menu.same_deals"), self._actions.same_deals, enabled=ended)
        items = self.scene.game_items(take_back._replace(shown=allowed), same_deals)
        return MenuItems(items, self.scene.own_menus())

    @property
    def has_record(self) -> bool:
        return True

    def recorded_moment(self) -> RecordedMoment:
        return RecordedMoment.at_end_of(self.record)

    def leaving_cost(self) -> LeavingCost | None:
        return None if self.record.game.finished else LeavingCost("leave.match")

    def tick(self) -> None:
        self._introduce_person()

    def close(self) -> None:
        self._services.keep_trying(self.recorder.close)

    def _introduce_person(self) -> None:
        """Tell the referee the person's nickname and portrait, whenever they have changed."""
        settings, you = self._services.settings, self.record.you
        recorded = self.record.start.players[you]
        looks = settings.name or (None if recorded == YOU else recorded), settings.portrait
        if looks != self._introduced:
            self._introduced = looks
            self.referee.introduce(you, *looks)

    def _save(self, event: MatchEvent) -> None:
        self._services.library.mark_if_helped(self.record, self.recorder)
        self.record.add(event)
        self.recorder.append(event)
        self.record.path = self.recorder.path
        if isinstance(event, End):
            self._services.daily_results.note(self.record)


def _occupants(services: Services, record: Record, seed: object) -> list[Occupant]:
    assert isinstance(record.start, Start)
    occupants, levels = [], levels_of(services, record.start)
    for seat, (name, level) in enumerate(zip(record.start.players, levels, strict=True)):
        if seat == record.you:
            occupants.append(Occupant(name))
        elif record.day:
            occupants.append(Occupant(name, daily_player(name)))
        else:
            occupants.append(Occupant(name, opponent(level, name, f"{seed}/seat/{seat}")))
    return occupants


def _last_choice(record: Record) -> int | None:
    events, found = record.events, None
    dealt = next(place for place in reversed(range(len(events))) if isinstance(events[place], Deal))
    round = Round(events[dealt])
    for position, event in enumerate(events[dealt + 1 :], dealt + 1):
        assert isinstance(event, Turn)
        if event.seat == record.you and len(round.legal_moves()) > 1:
            found = position
        round.push(event)
    return found
