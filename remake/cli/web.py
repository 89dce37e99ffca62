"""The `web` command, which builds the browser version."""

from argparse import Namespace

from remake.cli.output import CommandError
from remake.web.build import build
from remake.web.site import default_site
from remake.web.tools import BuildError


def run_web(arguments: Namespace) -> int:
    site = arguments.out or default_site()
    try:
        for step in build(site):
            print(f"{step.part:4.0%} {step.doing}", flush=True)
    except BuildError as error:
        raise CommandError(error) from None
    print(f"wrote {site}")
    return 0
