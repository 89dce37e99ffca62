"""File ▸ Save Picture and Save Film."""

from collections.abc import Generator
from pathlib import Path

from msgspec.structs import asdict

from remake.app.navigator import Navigator
from remake.scenes.dialogs.progress import ProgressDialog
from remake.scenes.services import Services
from remake.scenes.viewer import Viewer
from remake.storage import Record, read_record
from remake.storage.files import cause


def save_picture(app: Navigator) -> None:
    services = app.services
    try:
        path = app.abilities.save_picture(app.desktop)
    except OSError as error:
        _say_why_not(services, error)
    else:
        if path:
            _say_where(services, path)


def can_film(app: Navigator) -> bool:
    if isinstance(app.scene, Viewer):
        return bool(app.scene.replay.timeline.round_starts)
    if app.own_room and app.scene is app.room:
        return bool(app.own_room.referee.room.session.rounds)
    return app.scene is app.table


def save_film(app: Navigator) -> None:
    """Of the round on the table, played again on a screen of its own."""
    from remake.app.export.pictures import filming, fresh_name  # a page has no Pillow

    services, menus = app.services, app.desktop.menu_bar.menus
    own_services = Services(services.data_folder, asdict(services.settings), lambda: menus)
    studio = Navigator(own_services, None, app.abilities)
    if isinstance(app.scene, Viewer):
        shown = app.scene.replay
        viewer = studio.replay(shown.timeline.record, shown.position, shown.seat)
        if shown.all_hands:
            viewer.replay.toggle_hands()
    elif record := _live_record(app):
        viewer = studio.replay(record, len(record.events))
    else:
        return
    viewer.shows_controls = False
    timeline = viewer.replay.timeline
    number = max(timeline.round_at(viewer.replay.position), 1)
    first, last = viewer.round_span(number)
    viewer.jump(first)

    def work() -> Generator[float]:
        try:
            path = fresh_name(".gif")
            yield from filming(studio.desktop, viewer, last, path)
        except OSError as error:
            _say_why_not(services, error)
        else:
            _say_where(services, path)

    services.open(ProgressDialog(services.words, services.words("save.filming", n=number), work()))


def _live_record(app: Navigator) -> Record | None:
    if app.own_room and app.scene is app.room:
        with app.alerting():
            return read_record(app.own_room.recorder.path)
        return None
    return app.own_match.record if app.own_match else None


def _say_where(services: Services, path: Path) -> None:
    legible = services.words.legible
    services.tell("save.done", name=legible(path.name), folder=legible(str(path.parent)))


def _say_why_not(services: Services, error: OSError) -> None:
    services.notify("save.failed", cause=cause(error))
