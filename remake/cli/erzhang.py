"""The `erzhang` command opens the Wenzhou Erzhang room."""

from argparse import Namespace

from remake.cli.play import in_window, make_app


def run(arguments: Namespace) -> int:
    app = make_app(arguments)
    return in_window(app, app.games.erzhang.enter)
