import pytest

from tests.net.support import PROXY, UNLIMITED, Server

WAITS = {
    "pace": 0,
    "stand_in_after": 0.3,
    "next_deal_after": 1.0,
    "new_host_after": 0.6,
    "drawn_card_time": 0.6,
}


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    overrides = WAITS | UNLIMITED | {"gathering": 0, "close_idle_after": 1.5, "behind": PROXY}
    server = Server(tmp_path_factory.mktemp("shared"), **overrides)
    yield server
    assert "Traceback" not in server.kill()


@pytest.fixture
def server(shared_server):
    """A server shared between tests, with short waits and no limit on the rate of commands."""
    yield shared_server
    shared_server.drop_clients()


@pytest.fixture(scope="session")
def shared_default_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("real")
    (folder / "site" / "art").mkdir(parents=True)
    server = Server(folder, "--site", folder / "site", "--pace", 0.05)
    yield server
    assert "Traceback" not in server.kill()


@pytest.fixture
def default_server(shared_default_server):
    """A shared `run.py serve`, with the documented waits and limits."""
    yield shared_default_server
    shared_default_server.drop_clients()


@pytest.fixture
def own_server(tmp_path):
    """A function that starts a server for this test alone, which the test may kill."""
    started = []

    def start(*arguments, **overrides):
        started.append(Server(tmp_path, *arguments, **overrides))
        return started[-1]

    yield start
    for server in started:
        assert "Traceback" not in server.kill()
