from tests.net.chaos import chaos


def test_a_short_chaos_run_loses_nothing(tmp_path):
    found = chaos(tmp_path, seed=1, kills=2, most_commands=300)
    for kind in "delays", "resends", "garbage", "moves matched", "stakes matched", "rounds thrown":
        assert found[kind], found
