import os
import subprocess
import tarfile
from pathlib import Path

import pytest

from remake.web.site import is_built
from tests.shells.page.browsing import DESK, HURRY, Visitor, chromium, static_host


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Build the site, unless AYAFUDA_SITE names a folder that already holds this version."""
    from remake.web.build import build

    folder = Path(os.environ.get("AYAFUDA_SITE") or tmp_path_factory.mktemp("www") / "games")
    if not is_built(folder):
        assert list(build(folder))[-1].part == 1
    return folder


@pytest.fixture(scope="module")  # while Playwright runs, no other test could use asyncio
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def address(site):
    with static_host(site) as address:
        yield address


@pytest.fixture
def visitor(browser, tmp_path):
    """Return a function that makes a visitor with a browser profile of their own."""
    contexts = []

    def visitor(device=DESK, script=HURRY, **options):
        contexts.append(browser.new_context(**{"locale": "en-GB"} | device | options))
        contexts[-1].add_init_script(script)
        return Visitor(contexts[-1], "has_touch" in device)

    yield visitor
    for number, context in enumerate(contexts):
        for tab in context.pages:  # to look at, after a failure
            tab.screenshot(path=tmp_path / f"visitor-{number}.png", scale="css")
        context.close()


@pytest.fixture(scope="session")
def axe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("axe")
    subprocess.run(["npm", "pack", "--silent", "axe-core@4.14.1"], cwd=folder, check=True)
    with tarfile.open(next(folder.glob("*.tgz"))) as package:
        return package.extractfile("package/axe.min.js").read().decode()
