"""The commands that play in a window: the default one, `resume`, `erzhang` and `join`."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial

from remake.app.app import App
from remake.cli.output import CommandError, complain, data_folder, warn_if_cut
from remake.events import RefusedError
from remake.net.links import parse_link
from remake.shells.window.window import NoDisplayError, WindowShell, require_display
from remake.storage.settings import Settings


def make_app(arguments: Namespace) -> App:
    settings = Settings.__struct_fields__
    flags = {name: value for name, value in vars(arguments).items() if name in settings}
    app = App(data_folder(arguments), flags, getattr(arguments, "seed", None))
    preferences = app.services.preferences  # warn here too, since no window may be opened
    if preferences.damaged:
        complain(
            f"{preferences.damaged}: warning: these settings are set aside: {preferences.cause}"
        )
    for key, fault in preferences.rejected.items():
        complain(f'{preferences.path}: warning: "{key}" is dropped: {fault}')
    return app


def need_display() -> None:
    try:
        require_display()
    except NoDisplayError as error:
        raise CommandError(error) from None


def in_window(app: App, begin: Callable[[], object]) -> int:
    need_display()
    begin()
    try:
        window = WindowShell(app.services.settings.scale)
    except NoDisplayError as error:
        raise CommandError(error) from None
    window.run(app)
    return 0


def run_play(arguments: Namespace) -> int:
    app = make_app(arguments)
    if "daily" in arguments:
        return in_window(app, partial(app.ayafuda.daily.open, arguments.daily))
    # A person who gives a seed wants a new match from it, not their unfinished one.
    return in_window(app, app.ayafuda.new_match if "seed" in arguments else app.together.come_back)


def run_resume(arguments: Namespace) -> int:
    app = make_app(arguments)
    path = arguments.file or app.services.library.unfinished()
    if path is None:
        raise CommandError(
            f"there is no unfinished match in {app.services.library.folder('ayafuda')}"
        )
    record = app.ayafuda.resume(path)
    warn_if_cut(record, path)
    if record.game.finished:
        raise CommandError(f"{path}: this match is finished; `replay` shows it")
    return in_window(app, lambda: None)


def run_erzhang(arguments: Namespace) -> int:
    app = make_app(arguments)
    return in_window(app, app.games.erzhang.enter)


def run_join(arguments: Namespace) -> int:
    try:
        link = parse_link(arguments.link)
    except RefusedError as error:
        raise CommandError(error) from None
    app = make_app(arguments)
    return in_window(app, lambda: app.together.join(link))
