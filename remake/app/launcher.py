"""Each game has a launcher, through which the rest of the app plays it and replays its records."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import ClassVar

from remake.app.live_game import Layer, LiveGame, RecordedMoment
from remake.app.navigator import Navigator
from remake.app.together.shared_game import SharedGame, TableConnection
from remake.scenes.services import Services
from remake.scenes.viewer import ReplaySource, Viewer
from remake.storage import Record


class Launcher(ABC):
    lettering: ClassVar[tuple[str, str]]  # the brush style and the text of the game's title

    def __init__(self, navigator: Navigator, seeds: Iterator[int]) -> None:
        self.navigator, self.services, self.seeds = navigator, navigator.services, seeds

    @abstractmethod
    def start(self) -> None:
        """Start or resume this game for one player. Show any failure in an alert."""

    @abstractmethod
    def shared_game(self, table: TableConnection) -> SharedGame:
        """Make the live game for a person whom a server has seated at a table."""

    @abstractmethod
    def replay_source(self, services: Services, record: Record, seat: int) -> ReplaySource:
        """Make what the viewer needs to show a record of this game from a seat."""

    def replay(
        self,
        record: Record,
        position: int = 0,
        seat: int | None = None,
        close: Callable[[], None] | None = None,
    ) -> Viewer:
        """Open a record in the viewer, from the record's own seat unless another is given.

        Its Close button calls `close`, or else goes back to the game before.
        """
        source = self.replay_source(self.services, record, record.you if seat is None else seat)
        viewer = Viewer(self.services, source, position, close or self.navigator.go_back)
        self.navigator.play(Replay(viewer, close))
        return viewer


class Replay(LiveGame):
    """A live game that shows a record in the viewer."""

    layer = Layer.REPLAY
    scene: Viewer

    @property
    def has_record(self) -> bool:
        return bool(self.scene.replay.timeline.round_starts)

    def recorded_moment(self) -> RecordedMoment:
        shown = self.scene.replay
        return RecordedMoment(shown.timeline.record, shown.position, shown.seat, shown.all_hands)


def warn_if_cut(services: Services, record: Record) -> None:
    """Tell the person if a crash cut off the record's last line."""
    if record.cut_line:
        services.notify("notice.cut", line=record.cut_line)
