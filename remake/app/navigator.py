"""Which scene is up, and the ways from one to another."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from remake.ai.coach.review import Rating, Review
from remake.app.own_match import OwnMatch
from remake.app.own_room import OwnRoom
from remake.scenes.ayafuda.replay import MatchReplay
from remake.scenes.ayafuda.review_window import ReviewWindow
from remake.scenes.ayafuda.table import MatchTable
from remake.scenes.erzhang.replay import SessionReplay
from remake.scenes.erzhang.table import RoomTable
from remake.scenes.services import Scene, Services
from remake.scenes.viewer import ReplaySource, Viewer
from remake.storage import Record, RecordError, read_record
from remake.storage.files import cause


class Navigator:
    def __init__(self, services: Services, seed: int | None) -> None:
        self.services, self.desktop = services, services.desktop
        self.scene = Scene()
        self.quitting = False
        # A live game waits behind the viewer, and a match behind the room too.
        self.own_match: OwnMatch | None = None
        self.own_room: OwnRoom | None = None
        self.table: MatchTable | None = None
        self.room: RoomTable | None = None
        self._seed = seed
        self._reviewed: tuple[Record, ReviewWindow] | None = None

    # Going places. These raise `RecordError` or `OSError`, and then change nothing.

    def start(self) -> None:
        """Offer to go on with the match last played, if it is unfinished; or else begin one."""
        if self.table:
            self._show(self.table)
            return
        if path := self.services.library.last_match():
            with self.alerting():
                self.resume(path)
                choices = ("button.new_match", self.new_match), ("button.go_on", None)
                self.services.alert(self.services.words("notice.unfinished"), *choices)
        if not self.table:
            self.new_match()

    def new_match(self) -> None:
        self._sit_down(OwnMatch.new(self.services, self._next_seed()))

    def resume(self, path: Path) -> Record:
        if self.table and self.own_match and self.own_match.record.path == path:
            self._show(self.table)
            return self.own_match.record
        match = OwnMatch.resume(self.services, path, self._next_seed())
        self._sit_down(match)
        self._warn_if_cut(match.record)
        return match.record

    def play_from(self, record: Record, seat: int, position: int) -> None:
        self._sit_down(OwnMatch.branch(self.services, record, seat, position, self._next_seed()))

    def enter_room(self) -> None:
        if not self.room:
            self.own_room = OwnRoom(self.services, self._next_seed())
            self.room = RoomTable(self.services, self.own_room.seat)
        self._show(self.room)

    def replay(self, record: Record, position: int = 0, seat: int | None = None) -> Viewer:
        """From the record's own seat, unless another is given."""
        seat = record.you if seat is None else seat
        viewer = Viewer(self.services, self._replay_source(record, seat), position)
        self._show(viewer)
        return viewer

    def review(self, record: Record, seat: int) -> None:
        """The same seat's review comes back as it was left."""
        window = self._review_of(record, seat)
        if window is None:
            show, play_from = (
                partial(self.replay, record, seat=seat),
                partial(self.play_from, record, seat),
            )
            window = ReviewWindow(
                Review(record.events, seat), record.start.players, show, play_from
            )
            self._reviewed = record, window
        self.services.open(window)

    # From the menus, where a failure is an alert.

    def open_record(self, path: Path) -> None:
        with self.alerting():
            record = read_record(path)
            self.replay(record).playing = True
            self._warn_if_cut(record)

    def go_on_with(self, path: Path) -> None:
        with self.alerting():
            self.resume(path)

    def leave_viewer(self) -> None:
        with self.alerting():
            (self.enter_room if self.room else self.start)()

    @contextmanager
    def alerting(self) -> Iterator[None]:
        legible = self.services.words.legible
        try:
            yield
        except RecordError as error:
            where = error.path.name + (f":{error.line}" if error.line else "")
            self.services.notify(
                "notice.bad_record", where=legible(where), cause=legible(error.cause)
            )
        except OSError as error:
            self.services.notify("notice.no_wallet", cause=cause(error))

    def quit(self) -> None:
        self.quitting = True

    def close(self) -> None:
        for game in self.own_match, self.own_room:
            if game:
                game.close()

    def _warn_if_cut(self, record: Record) -> None:
        if record.cut_line:
            self.services.notify("notice.cut", line=record.cut_line)

    def _replay_source(self, record: Record, seat: int) -> ReplaySource:
        if record.start.game == "erzhang":
            return SessionReplay(self.services, record, seat)
        calls = partial(self.play_from, record), partial(self.review, record)
        return MatchReplay(self.services, record, seat, *calls, partial(self._ratings, record))

    def _review_of(self, record: Record, seat: int) -> ReviewWindow | None:
        reviewed, window = self._reviewed or (None, None)
        return window if window and reviewed is record and window.review.seat == seat else None

    def _ratings(self, record: Record, seat: int) -> list[Rating]:
        window = self._review_of(record, seat)
        return window.review.ratings if window else []

    def _sit_down(self, match: OwnMatch) -> None:
        if self.own_match:
            self.own_match.close()
        review = partial(self.review, match.record, match.record.you)
        self.own_match = match
        self.table = MatchTable(self.services, match.seat, self.new_match, review)
        self._show(self.table)

    def _show(self, scene: Scene) -> None:
        if scene is self.table and self.own_room:
            self.own_room.close()
            self.own_room = self.room = None
        self.scene = scene
        self.desktop.show(scene)

    def _next_seed(self) -> int:
        """A given seed is the first game's; later games count on from it."""
        if self._seed is None:
            return secrets.randbelow(10**9)
        self._seed += 1
        return self._seed - 1
