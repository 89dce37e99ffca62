import os
from pathlib import Path

import pytest

from remake.web.site import is_built
from tests.web.browsing import DESK, Visitor, chromium, static_host


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Built anew, unless AYAFUDA_SITE names a folder that already holds this very program."""
    from remake.web.build import build

    folder = Path(os.environ.get("AYAFUDA_SITE") or tmp_path_factory.mktemp("www") / "games")
    if not is_built(folder):
        assert list(build(folder))[-1].part == 1
    return folder


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def address(site):
    with static_host(site) as address:
        yield address


@pytest.fixture
def visitor(browser):
    """Makes somebody with a browser profile of their own."""
    contexts = []

    def visitor(device=DESK, **options):
        contexts.append(browser.new_context(**{"locale": "en-GB"} | device | options))
        return Visitor(contexts[-1], "has_touch" in device)

    yield visitor
    for context in contexts:
        context.close()
