"""Runs an Erzhang room: takes people's commands, lets the computer players bet, and records."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from remake.ai.budget import Task
from remake.ai.regulars import Crowd, Habit
from remake.erzhang import Phase, Room
from remake.erzhang.commands import PRICES, Command, Use
from remake.erzhang.events import SessionEvent
from remake.events import require
from remake.nicknames import YOU
from remake.referee.erzhang.events import InUse, NewQueue, SeenEvent
from remake.referee.erzhang.view import Looks, RoomView, room_view
from remake.referee.messages import Introduced, IsReady, NewPhase, Update
from remake.referee.seat import Inboxes


class RoomReferee:
    def __init__(
        self,
        room: Room,
        regulars: Mapping[int, Habit],
        seed: object,
        record: Callable[[SessionEvent], None],
        save_looks: Callable[[int, Looks], None],
    ) -> None:
        """Set up a room that passes each event to `record` before any player gets it."""
        self.room = room
        self.portraits: dict[int, str | None] = {}
        self._unnamed: int | None = None  # the person in a room played alone may have no nickname
        self.crowd = Crowd(self.room, seed, regulars)
        self._regulars = regulars
        self._record, self._save_looks = record, save_looks
        self._looks: dict[int, Looks] = {}
        self.inboxes = Inboxes[int, SeenEvent]()  # by player
        self._told_ready: set[int] = set()
        self._told_queue: tuple[int, ...] = ()

    def enter(self, player: int, items: Iterable[str], looks: Looks) -> None:
        """Seat a person, who takes part from the next round."""
        self.room.enter(player, items)
        self._looks[player] = looks
        self.inboxes.open(player)

    def forget(self, player: int) -> None:
        del self._looks[player], self.inboxes[player]
        self.portraits.pop(player, None)

    def introduce(self, player: int, name: str | None, portrait: str | None) -> None:
        """Change a player's nickname (None if they have none) and portrait, and tell everybody."""
        self.room.session.names[player], self.portraits[player] = name or YOU, portrait
        self._unnamed = None if name else player
        self.inboxes.tell_all(Introduced(player))

    def open(self) -> None:
        self.room.open()
        self.publish_events()

    def send(self, player: int, command: Command) -> None:
        """Carry out a command, or raise `RefusedError` and change nothing."""
        require(player in self.inboxes, "not_now")
        require(command.at in (None, self._round), "stale")
        if isinstance(command, Use):
            self._use(player, command.item)
        else:
            self.room.send(player, command)
            self.publish_events()

    def tick(self) -> None:
        self.publish_events()
        self.crowd.act()
        self.publish_events()

    def tasks(self) -> list[Task[Any]]:
        return []  # Erzhang's computer players need no thinking time

    def common_view(self, away: Collection[int] = (), **fields: Any) -> RoomView:
        """Return the part of the view that is the same for every player."""
        room = self.room
        return room_view(
            room.session,
            None,
            self._regulars,
            room.ready if room.phase is Phase.BETTING else (),
            self.portraits,
            away,
            room.items.keys() - room.present,
            self._unnamed,
            round=self._round,
            phase=room.phase.name.lower(),
            seconds=room.seconds,
            banker=room.banker,
            rounds_banked=0 if room.banker is None else room.rounds_banked,
            queue=tuple(room.queue),
            bets=tuple(room.stakes.summed()),
            showing=room.showing,
            **fields,
        )

    def view(self, player: int, common: RoomView | None = None) -> RoomView:
        room, looks = self.room, self._looks[player]
        return replace(
            common or self.common_view(),
            you=player,
            rounds_played=room.session.played[player],
            seconds_left=room.seconds_left,
            headroom=room.stakes.headroom(player),
            waiting=player not in room.present,
            can_repeat=room.can_repeat(player),
            items=tuple(room.items[player]),
            back=looks.back,
            cloth=looks.cloth,
        )

    def update(self, player: int) -> Update[RoomView] | None:
        events = self.inboxes.take(player)
        return Update(tuple(events), self.view(player)) if events else None

    @property
    def _round(self) -> int:
        settled = self.room.session.rounds
        return settled + 1 if self.room.phase in (Phase.BETTING, Phase.THROWING) else settled

    def _use(self, player: int, item: str) -> None:
        require(item in PRICES, "no_item")
        require(self.room.owns(player, item), "not_owned")
        self._looks[player] = self._looks[player]._replace(**{item.partition("_")[0]: item})
        self._save_looks(player, self._looks[player])
        self.inboxes[player].append(InUse(item))

    def publish_events(self) -> None:
        """Record what has happened in the room, and put it in every player's inbox."""
        room = self.room
        events: list[SeenEvent] = []
        for news in room.tick():
            self.crowd.hear(news)
            if isinstance(news, SessionEvent):
                self._record(news)
            events.append(NewPhase(news.name.lower()) if isinstance(news, Phase) else news)
        if room.ready != self._told_ready:
            # The start of betting already tells the players that nobody is ready.
            if room.phase is Phase.BETTING and NewPhase("betting") not in events:
                changed = sorted(room.ready ^ self._told_ready)
                events += [IsReady(player, player in room.ready) for player in changed]
            self._told_ready = set(room.ready)
        if tuple(room.queue) != self._told_queue:
            self._told_queue = tuple(room.queue)
            events.append(NewQueue(self._told_queue))
        self.inboxes.tell_all(*events)
