import os
from contextlib import chdir

import pytest
import pyxel


@pytest.fixture(scope="session")
def headless_pyxel():
    """Start pyxel without a window, once: a second `init` would panic."""
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    with chdir(os.curdir):
        pyxel.init(16, 16, fps=1000, headless=True)
