import pytest

from tests.monkey import rampage


@pytest.mark.parametrize("seed", range(2))
def test_a_short_rampage(tmp_path, seed):
    assert any(record.events for record in rampage(tmp_path, 4_000, seed))
