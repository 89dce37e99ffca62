"""The `resume` command continues an unfinished match, without showing the title screen."""

from argparse import Namespace

from remake.cli.output import CommandError, warn_if_cut
from remake.cli.play import in_window, make_app


def run(arguments: Namespace) -> int:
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
