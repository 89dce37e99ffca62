"""A record that is open in the viewer covers the game being played until it is closed."""

from remake.app.live_game import Layer, LiveGame, MenuItems, RecordedMoment
from remake.app.navigator import Navigator
from remake.scenes.services import Services
from remake.scenes.viewer import Viewer
from remake.storage import Record
from remake.toolbox.menus import Item


class Replay(LiveGame):
    layer = Layer.REPLAY
    scene: Viewer

    def __init__(self, navigator: Navigator, viewer: Viewer) -> None:
        super().__init__(viewer)
        self._navigator = navigator

    def menu_items(self) -> MenuItems:
        label = self._navigator.services.words("menu.close_replay")
        return super().menu_items()._replace(close=Item(label, self._navigator.go_back, "l"))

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
