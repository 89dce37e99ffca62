import os
import random

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import settings

from tests.support import Person

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def pictures(tmp_path_factory, monkeypatch):
    """Redirect the user's pictures folder to a temporary one."""
    folder = tmp_path_factory.mktemp("home") / "Pictures"
    monkeypatch.setattr("remake.app.export.pictures.user_pictures_path", lambda: folder)
    return folder


@pytest.fixture(autouse=True)
def seeded_chance(request, monkeypatch):
    """Seed what `secrets` and `SystemRandom` give, so that a test has the same luck in each run."""
    monkeypatch.setattr(random, "_urandom", random.Random(request.node.name).randbytes)


@pytest.fixture
def person(tmp_path):
    """Make a person who plays with original behaviour on."""
    return Person(tmp_path)


@pytest.fixture
def helped(tmp_path):
    """Make a person who plays with original behaviour off."""
    return Person(tmp_path, original=False)
