import pytest

from tests.net.support import PROXY, UNLIMITED, Server

WAITS = {"pace": 0, "stand_in": 0.3, "next_deal": 1.0, "new_host": 0.6, "drawer": 0.6}


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    knobs = WAITS | UNLIMITED | {"gathering": 0, "standing_still": 1.5, "behind": PROXY}
    server = Server(tmp_path_factory.mktemp("shared"), **knobs)
    yield server
    assert "Traceback" not in server.kill()


@pytest.fixture
def server(shared_server):
    """With short waits, and no limit on commands."""
    yield shared_server
    shared_server.hang_up()


@pytest.fixture(scope="session")
def real_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("real")
    (folder / "site" / "art").mkdir(parents=True)
    server = Server(folder, "--site", folder / "site", "--pace", 0.05)
    yield server
    assert "Traceback" not in server.kill()


@pytest.fixture
def real(real_server):
    """`run.py serve`, with the waits and limits of the docs."""
    yield real_server
    real_server.hang_up()


@pytest.fixture
def own_server(tmp_path):
    """Starts a server that a test may kill."""
    started = []

    def start(*arguments, **knobs):
        started.append(Server(tmp_path, *arguments, **knobs))
        return started[-1]

    yield start
    for server in started:
        assert "Traceback" not in server.kill()
