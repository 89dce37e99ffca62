"""Two people whose names look alike cannot share a table, unless a release already let them."""

import json
import shutil

import pytest

from remake.net.server.ledger import FILE
from tests.net.support import Client
from tests.support import GOLDEN


@pytest.mark.parametrize("game", ["ayafuda", "erzhang"])
def test_a_name_that_looks_like_another_is_taken(server, game):
    host, _ = server.table(game, "An\u200dna", "小😀")
    assert host.player(host.you)["name"] == "An\u200dna"
    for name, why in ("\u0410nna", "name_taken"), ("小😺", "name_taken"), ("小黃", None):
        assert Client(server, name).why("join", table=host.table) == why


def test_people_whom_a_release_seated_with_such_names_keep_their_seats(own_server, tmp_path):
    """The sample was stored by a release, so it must never be rewritten."""
    (tmp_path / "server").mkdir()
    shutil.copy(GOLDEN / "ledger-look-alikes.sqlite", tmp_path / "server" / FILE)
    server = own_server(pace=1)
    for token, told in json.loads((GOLDEN / "ledger-look-alikes.json").read_bytes()).items():
        person = Client(server, told["name"], token)
        name = person.player(person.you)["name"]
        assert {"name": name, "table": person.table, "you": person.you} == told
