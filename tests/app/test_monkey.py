import pytest

from tests.monkey import run_monkey


@pytest.mark.parametrize("seed", range(2))
def test_random_input_breaks_nothing(tmp_path, seed):
    assert any(record.events for record in run_monkey(tmp_path, 4_000, seed))
