import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import settings

from tests.support import Person

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def person(tmp_path):
    """With original behaviour on."""
    return Person(tmp_path)


@pytest.fixture
def helped(tmp_path):
    """With original behaviour off."""
    return Person(tmp_path, original=False)
