"""The whole program but its window: input in, a screen out, one tick at a time."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from remake.ai.budget import FrameBudget, Task
from remake.ai.coach.review import Rating, Review
from remake.app.menus import menus
from remake.scenes.ayafuda.layout import PERSON
from remake.scenes.ayafuda.live_match import LiveMatch
from remake.scenes.ayafuda.replay import MatchReplay
from remake.scenes.ayafuda.review_window import ReviewWindow
from remake.scenes.ayafuda.table import MatchTable
from remake.scenes.erzhang.replay import SessionReplay
from remake.scenes.erzhang.table import RoomTable
from remake.scenes.erzhang.visit import Visit
from remake.scenes.open_dialog import OpenDialog
from remake.scenes.services import Scene, Services
from remake.scenes.viewer import Replay, Viewer
from remake.storage import Record, RecordError, read_record
from remake.storage.files import cause
from remake.toolbox.input import Input


class App:
    def __init__(
        self,
        data_folder: Path,
        flags: dict[str, Any],
        seed: int | None = None,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        self.services = Services(data_folder, flags, lambda: menus(self))
        self.desktop = self.services.desktop
        self.budget = FrameBudget(clock)
        self.scene = Scene()
        self.quitting = False
        self._seed = seed
        # A live game waits behind the viewer, and a match behind the room too.
        self.table: MatchTable | None = None
        self.room: RoomTable | None = None
        self._reviewed: tuple[Record, ReviewWindow] | None = None

    # Each frame.

    def update(self, input: Input) -> None:
        self.budget.begin()
        if input.dropped and isinstance(self.desktop.dialog, OpenDialog | None):
            self.open_record(Path(input.dropped))
        self.desktop.update(input)
        self.services.post_notices()

    def draw(self) -> bool:
        """Whether the screen changed."""
        return self.desktop.draw()

    def think(self) -> None:
        """Once a drawn frame: what is left of it goes to the scene, or else to a window."""
        dialog = self.desktop.dialog  # whatever is under one stands still
        tasks, windows = ([], [dialog]) if dialog else (self.scene.tasks(), self.desktop.windows)
        chores = {window: Task(window.work) for window in windows if window.work}
        self.budget.spend([*tasks, *reversed(chores.values())], self.services.machine.frame_seconds)
        for window, chore in chores.items():
            if chore.done:
                window.work = None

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
        self._sit_down(LiveMatch.new(self.services, self._next_seed()))

    def resume(self, path: Path) -> None:
        if self.table and self.table.live.record.path == path:
            self._show(self.table)
            return
        live = LiveMatch.resume(self.services, path, self._next_seed())
        self._sit_down(live)
        self._warn_if_cut(live.record)

    def play_from(self, record: Record, position: int) -> None:
        self._sit_down(LiveMatch.branch(self.services, record, position, self._next_seed()))

    def enter_room(self) -> None:
        self.room = self.room or RoomTable(self.services, Visit(self.services, self._next_seed()))
        self._show(self.room)

    def replay(self, record: Record, position: int = 0) -> Viewer:
        replays: dict[str, Callable[[Record], Replay]] = {
            "ayafuda": self._match_replay,
            "erzhang": partial(SessionReplay, self.services),
        }
        viewer = Viewer(self.services, replays[record.start.game](record), position)
        self._show(viewer)
        return viewer

    def review(self, record: Record) -> None:
        """The same record's review comes back as it was left."""
        if not self._reviewed or self._reviewed[0] is not record:
            review = Review(record.events, PERSON)
            show, play_from = partial(self.replay, record), partial(self.play_from, record)
            self._reviewed = record, ReviewWindow(review, record.start.players, show, play_from)
        self.services.open(self._reviewed[1])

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
        for scene in self.table, self.room:
            if scene:
                scene.close()

    def _warn_if_cut(self, record: Record) -> None:
        if record.cut_line:
            self.services.notify("notice.cut", line=record.cut_line)

    def _match_replay(self, record: Record) -> Replay:
        play_from, review = partial(self.play_from, record), partial(self.review, record)
        return MatchReplay(self.services, record, play_from, review, partial(self._ratings, record))

    def _ratings(self, record: Record) -> list[Rating]:
        if self._reviewed and self._reviewed[0] is record:
            return self._reviewed[1].review.ratings
        return []

    def _sit_down(self, live: LiveMatch) -> None:
        if self.table:
            self.table.close()
        self.table = MatchTable(
            self.services, live, self.new_match, partial(self.review, live.record)
        )
        self._show(self.table)

    def _show(self, scene: Scene) -> None:
        if scene is self.table and self.room:
            self.room.close()
            self.room = None
        self.scene = scene
        self.desktop.show(scene)

    def _next_seed(self) -> int:
        """A given seed is the first game's; later games count on from it."""
        if self._seed is None:
            return secrets.randbelow(10**9)
        self._seed += 1
        return self._seed - 1
