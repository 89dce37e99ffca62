"""`Replay` puts the record viewer on the screen, in front of any game that is being played."""

from remake.app.live_game import Layer, LiveGame, RecordedMoment
from remake.scenes.services import Services
from remake.scenes.viewer import Viewer
from remake.storage import Record


class Replay(LiveGame):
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
