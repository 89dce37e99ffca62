"""Save Picture and Save Film write their file, and then say where it is or why it failed."""

from collections.abc import Generator, Mapping
from pathlib import Path

from msgspec.structs import asdict

from remake.app.abilities import Abilities
from remake.app.launcher import Launcher
from remake.app.navigator import Navigator
from remake.scenes.dialogs.progress import ProgressDialog
from remake.scenes.services import Services
from remake.scenes.viewer import Viewer
from remake.storage.files import cause


def save_picture(services: Services, abilities: Abilities) -> None:
    try:
        if path := abilities.save_picture(services):
            services.tell("save.done", **name_and_folder(services, path))
    except OSError as error:
        services.notify("save.failed", cause=cause(error))


def save_film(navigator: Navigator, launchers: Mapping[str, Launcher]) -> None:
    """Save the current round as a GIF, by replaying it on a hidden screen."""
    services, menus = navigator.services, navigator.services.desktop.menu_bar.menus
    with navigator.reporting_errors():
        record, position, seat, all_hands = navigator.current.recorded_moment()
        unseen = Services(services.data_folder, asdict(services.settings), lambda: menus)
        source = launchers[record.start.game].replay_source(unseen, record, seat)
        viewer = Viewer(unseen, source, position, close=lambda: None)
        if all_hands:
            source.toggle_hands()
        unseen.desktop.show(viewer)
        number = max(source.timeline.round_at(position), 1)
        text = services.words("save.filming", n=number)
        services.open(ProgressDialog(services.words, text, _film(services, unseen, viewer, number)))


def _film(services: Services, unseen: Services, viewer: Viewer, round: int) -> Generator[float]:
    from remake.app.export.pictures import film_round, fresh_name  # browsers lack Pillow

    try:
        path = fresh_name(".gif")
        yield from film_round(unseen, viewer, round, path)
    except OSError as error:
        services.notify("save.failed", cause=cause(error))
    else:
        services.tell("save.done", **name_and_folder(services, path))


def name_and_folder(services: Services, path: Path) -> dict[str, str]:
    """Return the values for a sentence that says where a file is."""
    legible = services.words.legible
    return {"name": legible(path.name), "folder": legible(str(path.parent))}
