import pytest

from tests.net.support import UNLIMITED, Server
from tests.support import Person


@pytest.fixture(scope="session")
def running(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"), pace=0, gathering=0, **UNLIMITED)
    yield server
    assert "Traceback" not in server.kill()


@pytest.fixture
def people(tmp_path):
    """Return a function that makes a person, by default with a data folder of their own."""
    made = []

    def person(called, folder=None, **flags):
        flags = {"name": called, "speed": "fast"} | flags
        flags = {name: value for name, value in flags.items() if value is not None}
        made.append(Person(folder or tmp_path / str(len(made)), **flags))
        made[-1].app.together.come_back()
        return made[-1]

    yield person
    for each in made:
        each.app.close()
