"""The `join` command opens the window at a shared table."""

from argparse import Namespace

from remake.cli.output import CommandError
from remake.cli.play import in_window, make_app
from remake.events import RefusedError
from remake.net.links import parse_link


def run(arguments: Namespace) -> int:
    try:
        link = parse_link(arguments.link)
    except RefusedError as error:
        raise CommandError(error) from None
    app = make_app(arguments)
    return in_window(app, lambda: app.together.join(link))
