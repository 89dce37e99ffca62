"""Tests of people joining, leaving and reconnecting at a shared Ayafuda table."""

import time

from tests.net.conftest import WAITS
from tests.net.support import Client, ended, play, play_to_turn, scored, verified


def test_people_gather_and_the_host_chooses_and_begins(server):
    host, guest = server.table("ayafuda", "阿明", "Bo")
    defaults = {"phase": "gathering", "level": "expert", "laps": 2, "turn_seconds": 45, "host": 0}
    assert guest.view.items() >= (defaults | {"you": 1, "hand": [], "turn": None}).items()
    assert (guest.why("begin"), guest.why("options", laps=1)) == ("not_host", "not_host")
    host.do("options", laps=1, level="greedy", turn_seconds=0)
    guest.until(laps=1, level="greedy", turn_seconds=0)
    host.do("begin")
    view = guest.until(phase="playing")
    assert [(each["name"], each["computer"]) for each in view["players"]] == [
        ("阿明", False),
        ("Bo", False),
        ("Matsu", True),
        ("Ume", True),
    ]
    assert (view["seconds_left"], host.why("begin"), host.why("hint")) == (
        None,
        "not_now",
        "malformed",
    )


def test_a_finished_match_gives_a_valid_record_and_allows_a_rematch(server, tmp_path):
    host, guest = server.match("A", "B", laps=1)
    assert guest.why("record") == "not_now"
    totals = play([host, guest], ended)["totals"]
    lines = guest.record()
    assert lines[0].items() >= {"format": 2, "laps": 1, "you": 1}.items()
    record = verified(lines, tmp_path)
    assert (record.game.finished, record.game.totals, record.auto) == (True, totals, set())

    def offers(person):
        views = (each["view"] for each in person.heard if "view" in each)
        return {move["at"] for view in views for move in view["moves"] if "at" in move}

    before, host.heard = offers(host), []
    host.do("begin")
    assert (host.view["round"], host.view["totals"]) == (1, [0] * 4)
    play([host, guest], scored)
    assert offers(host) and offers(host).isdisjoint(before)
    guest.do("leave")
    assert guest.record(table=host.table.lower()) == lines  # not the match under way
    assert Client(server, "C").why("record", table=host.table) == "no_table"


def test_someone_who_reconnects_has_their_seat_and_can_still_move(server):
    people = server.match("A", "B")
    mover, other = play_to_turn(people), people[1]
    hand = mover.view["hand"]
    other.drop()
    mover.event("away", player=1)
    assert mover.player(1)["away"]
    mover.drop()
    time.sleep(2 * WAITS["stand_in_after"])  # with nobody connected, the table stands still
    assert mover.connect().welcome["table"] == other.table
    assert (mover.view["hand"], mover.player(0)["away"]) == (hand, False)
    mover.do(**mover.view["moves"][0])


def test_a_double_click_acts_once(server):
    mover = play_to_turn(server.match("A"))
    move = mover.view["moves"][0]
    mover.do(**move)
    assert mover.say(id=mover.id, **move)["why"] == "repeated"
    assert mover.why(**move) == "stale"


def test_a_computer_moves_for_whoever_runs_out_of_time_and_gives_the_seat_back(server):
    began = time.monotonic()
    (slow,) = server.match("A", turn_seconds=0.25)
    assert 0 < slow.until(lambda view: view["moves"])["seconds_left"] <= 0.25
    slow.until(lambda _: [each for each in slow.events if each.get("auto")])
    assert time.monotonic() - began > 0.2 and not slow.player(0)["away"]
    slow.event("away", player=0)
    slow.do("ping")  # a browser tab sends pings unattended
    assert slow.player(0)["away"]
    slow.do("say", phrase="sorry")
    assert not slow.player(0)["away"] and slow.events_like("back", player=0)


def test_a_stand_in_waits_before_it_takes_over_and_stops_when_they_are_back(server):
    people = server.match("A", "B", turn_seconds=0)
    gone, other = play_to_turn(people), people[1]
    began = time.monotonic()
    gone.drop()
    other.until(lambda _: [each for each in other.events if each.get("auto")])
    assert time.monotonic() - began >= WAITS["stand_in_after"] - 0.02
    gone.connect()
    play_to_turn(people)
    time.sleep(2 * WAITS["stand_in_after"])
    gone.do(**gone.view["moves"][0])


def test_the_host_leaves_and_the_table_neither_waits_nor_ends(server, tmp_path):
    host, guest = server.match("A", "B", laps=1, turn_seconds=0)
    host.do("leave")
    assert guest.until(host=1) and guest.events_like("left", player=0)
    play([guest], lambda view: view["round"] == 2)
    host.do("join", table=guest.table)
    assert (host.you, host.view["host"], host.player(0)["computer"]) == (0, 1, False)
    play([guest, host], ended)
    record = verified(host.record(), tmp_path)
    assert {record.events[index].seat for index in record.auto} == {0}


def test_a_host_who_stays_away_is_followed_by_whoever_has_sat_longest(server):
    host, second, third = server.table("ayafuda", "A", "B", "C")
    began = time.monotonic()
    host.drop()
    third.until(host=1)
    assert time.monotonic() - began >= WAITS["new_host_after"] - 0.02
    assert (host.connect().view["host"], host.why("begin")) == (1, "not_host")
    second.do("begin")


def test_the_next_deal_waits_for_those_who_are_there_but_not_for_ever(server):
    one, two = server.match("A", "B")
    left = play([one, two], scored)["seconds_left"]
    began = time.monotonic()
    one.do("ready")
    one.until(round=2)
    assert time.monotonic() - began >= left / 2 > 0
    two.until(round=2)
    play([one, two], scored)
    two.drop()
    one.event("away", player=1)
    one.ask("ready")
    assert one.view["round"] == 3


def test_watchers_take_a_computers_seat_and_then_one_that_was_away(server, tmp_path):
    host, away, third = server.match("A", "B", "C", laps=1)
    first, second = Client(server, "W"), Client(server, "X")
    for watcher in first, second:
        watcher.do("join", table=host.table)
    assert (first.you, [each["player"] for each in second.view["watchers"]]) == (None, [4, 5])
    away.drop()
    play([host, third], lambda view: view["round"] == 2)
    assert (first.until(round=2)["you"], second.until(round=2)["you"]) == (3, None)
    play([host, third, first], lambda view: view["round"] == 3)
    assert second.until(round=3)["you"] == 1
    assert away.connect().you is None
    play([host, third, first, second], ended)
    lines = second.record()
    assert {"type": "seat", "seat": 1, "name": "X", "level": "person"} in lines
    assert verified(lines, tmp_path).names() == ["A", "X", "C", "W"]


def test_a_fifth_watches_until_a_seat_is_free(server):
    *seated, fifth = server.table("ayafuda", *"ABCDE")
    assert fifth.you is None
    seated[2].do("leave")
    assert fifth.until(you=2)["watchers"] == []


def test_only_the_host_can_lock_the_table_and_remove_people(server):
    host, guest, absent = server.match("A", "B", "C")
    stranger = Client(server, "D")
    assert (guest.why("lock", locked=True), guest.why("remove", player=0)) == ("not_host",) * 2
    assert [host.why("remove", player=each) for each in (0, 3, 9)] == ["illegal"] * 3
    host.do("lock", locked=True)
    assert guest.until(locked=True) and stranger.why("join", table=host.table) == "locked"
    host.do("lock", locked=False)
    absent.drop()
    host.event("away", player=2)
    host.do("remove", player=1)
    host.do("remove", player=2)
    assert guest.why("join", table=host.table) == "removed"
    assert absent.connect().welcome["table"] is None and absent.why("ready") == "no_table"
    for person in guest, absent:
        assert {"type": "left", "why": "removed"} in person.heard
    view = play([host], lambda view: view["round"] == 2)
    assert [each["name"] for each in view["players"]] == ["A", "Ume", "Take", "Matsu"]


def test_a_name_that_resembles_another_at_the_table_is_refused(server):
    (host,) = server.match("Ｓtraße")
    other = Client(server, " STRASSE ")
    assert other.why("join", table=host.table) == "name_taken"
    assert other.why("join", table=host.table, name="ｍａｔｓｕ") == "name_taken"
    other.do("join", table=host.table, name="<b>'%s\"")
    assert host.event("arrived", player=4)["name"] == "<b>'%s\""
    assert Client(server, "阿松").why("create", game="erzhang") == "name_taken"
    (namesake,) = server.match("ume")
    assert [each["name"] for each in namesake.view["players"]] == ["ume", "Matsu", "Take", "Kiku"]


def test_a_table_closes_when_all_have_left_or_nobody_comes(server):
    (leaver,), (dropper,) = server.match("A"), server.match("B")
    dropper.drop()
    leaver.do("leave")
    assert leaver.why("join", table=leaver.table) == "no_table"
    code = dropper.table
    server.logged(f"{code} closed")
    assert dropper.connect().welcome["table"] is None
    assert dropper.read() == {"type": "left", "why": "closed"}
    assert dropper.record(table=code)[1]["type"] == "deal"
    assert len([line for line in server.log if code in line]) == 2
