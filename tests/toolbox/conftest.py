import pytest

from tests.toolbox.rig import Mac


@pytest.fixture
def mac():
    return Mac()
