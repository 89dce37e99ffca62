"""Tests that a person stays the same under another nickname, in another seat and after leaving."""

from pathlib import PureWindowsPath

import pytest

from remake.net.server.ledger import read_only_uri
from tests.net.support import Client, play, play_to_turn, verified


@pytest.mark.parametrize("game", ["ayafuda", "erzhang"])
def test_a_new_nickname_reaches_the_table_by_command_or_by_hello(server, game):
    host, guest = server.table(game, "Ann", "Bo", computers=0)
    guest.do("introduce", name="Cy", portrait="owl")
    assert host.event("introduced") == {"type": "introduced", "player": 1}
    assert (host.player(1)["name"], host.player(1)["portrait"]) == ("Cy", "owl")
    assert [guest.why("introduce", name=each) for each in ("ANN", "", "CY")] == [
        "name_taken",
        "name",
        None,
    ]
    for name, shown in ("Di", "Di"), ("Ann", "Di"):
        again = Client(server, name, guest.token)
        assert (again.you, again.player(1)["name"]) == (1, shown)


def test_a_taken_name_comes_with_its_holder_and_a_free_one(server):
    long = "MAXIMILIAN WEBER"
    host, _, absent = server.table("ayafuda", "Ann", "Ann 2", long)
    absent.drop()
    host.event("away")
    newcomer = Client(server, "ann")
    answer = newcomer.ask("join", table=host.table)
    holder = {"name": "Ann", "computer": False, "away": False}
    assert (answer["why"], answer["holder"], answer["free"]) == ("name_taken", holder, "ann 3")
    answer = newcomer.ask("join", table=host.table, name=long)
    assert answer["holder"]["away"]
    newcomer.do("join", table=host.table, name=answer["free"])


def test_removing_a_person_who_has_left_spares_the_newcomer_in_their_seat(server):
    host, guest = server.table("ayafuda", "Ann", "Bo")
    meant = host.player(1)["person"]
    guest.do("leave")
    (newcomer := Client(server, "Bo")).do("join", table=host.table)
    host.do("remove", player=1, person=meant)
    assert newcomer.why("say", phrase="hello") is None
    assert guest.why("join", table=host.table, name="Cy") == "removed"
    assert host.why("remove", player=1, person=host.player(0)["person"]) == "illegal"


def test_a_trial_gives_the_answer_that_joining_would_and_changes_nothing(server):
    (person,), (other,) = server.room("Ann"), server.room("Bo")
    own, trial = person.table, {"table": other.table, "trial": True}
    assert person.why("join", **trial) is person.why("create", game="ayafuda", trial=True) is None
    assert person.why("join", **trial, name="Bo") == "name_taken"
    other.do("lock", locked=True)
    assert person.why("join", **trial) == "locked"
    person.do("stake", area="di", amount=1)
    assert person.why("join", **trial) == "staked"
    assert (person.table, other.events_like("arrived", name="Ann")) == (own, [])


def test_those_who_sat_in_an_abandoned_match_can_fetch_its_record(server, tmp_path):
    host, guest = server.match("Ann", "Bo")
    code = host.table
    (watcher := Client(server, "Cy")).do("join", table=code)
    assert (watcher.you, watcher.view["watcher"]) == (None, 4)
    play_to_turn([guest, host])
    guest.do("leave")
    assert guest.why("record", table=code) == "not_now"  # it would show the others' cards
    host.do("leave")
    watcher.do("leave")
    for seat, person in enumerate([host, guest]):
        record = verified(person.record(table=code), tmp_path)
        assert (record.you, record.game.rounds, record.game.finished) == (seat, 1, False)
    assert watcher.why("record", table=code) == "no_table"


def test_a_person_is_told_how_many_turns_were_taken_for_them_until_they_move(server):
    ann, bo = server.match("Ann", "Bo")
    ann.do("leave")
    play([bo], lambda view: len(bo.events_like("play", auto=True)) > 0)
    ann.do("join", table=bo.table)
    assert ann.view["stood_in"] >= 1 and "stood_in" not in bo.view
    play_to_turn([ann, bo]).do(**ann.view["moves"][0])
    assert "stood_in" not in ann.view


@pytest.mark.parametrize(
    ("path", "uri"),
    [(r"\\nas\my games\l", "file:////nas/my%20games/l"), (r"C:\a?b", "file:///C:/a%3Fb")],
)
def test_a_windows_path_is_opened_with_no_host_in_its_uri(path, uri):
    assert read_only_uri(PureWindowsPath(path)) == f"{uri}?mode=ro"
