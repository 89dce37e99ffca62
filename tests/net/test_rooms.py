"""Tests of people joining, leaving and reconnecting in a shared Erzhang room."""

import time

from tests.net.support import Client, room_with_banker, settle, verified


def test_a_newcomer_joins_the_current_round_only_if_no_person_has_bet(server, tmp_path):
    host, early = server.room("A", "B", computers=2)
    assert (early.you, early.view["waiting"], early.coins) == (3, False, 150_000)
    for amount in 100, 50:
        host.do("stake", area="tian", amount=amount)
    late = Client(server, "C")
    late.do("join", table=host.table)
    assert late.view["waiting"] and late.why("stake", area="di", amount=1) == "waiting"
    line = settle(host, early)
    assert {"player": 0, "area": "tian", "amount": 150} in line["bets"]
    assert not late.until(round=2)["waiting"]
    assert late.why("stake", area="di", amount=1, at=1) == "stale"
    record = verified(late.record(), tmp_path)
    assert (record.start.format, record.you, record.game.totals[0]) == (2, 4, host.coins)


def test_the_regulars_finish_at_once_when_the_people_are_ready(own_server):
    (host,) = own_server(pace=1).room("A", computers=6)
    host.do("ready")
    assert host.view["phase"] == "throwing"
    assert {bet["player"] for bet in host.view["bets"]} == {1, 2, 3, 4, 5, 6}


def test_a_change_of_bets_takes_ready_back(server):
    one, two = server.room("A", "B")
    one.do("ready")
    one.do("stake", area="shun-di", amount=5)
    two.do("ready")
    assert (two.view["round"], two.player(0)["ready"]) == (1, False)


def test_the_banker_counts_as_ready_and_throws(server):
    host, banker = room_with_banker(server, "A", "B")
    host.do("stake", area="di", amount=10)
    host.do("ready")
    assert host.view["phase"] == "throwing" and host.why("throw") == "not_now"
    banker.do("throw")
    assert host.event("round", banker=1)["deltas"] in ([10, -10], [-10, 10])


def test_a_leavers_stakes_stand_and_keep_them_out_of_other_rooms(server, tmp_path):
    (elsewhere,), (host, leaver) = server.room("E"), server.room("A", "B")
    leaver.do("stake", area="tian", amount=150_000)
    leaver.do("leave")
    assert leaver.why("join", table=elsewhere.table) == "staked"
    assert leaver.why("create", game="erzhang") == "staked"
    won = settle(host)["deltas"][1]
    assert abs(won) == 150_000 and host.player(1) is None
    lines = leaver.record(table=host.table)
    assert [line["type"] for line in lines[-2:]] == ["round", "leave"]
    leaver.do("join", table=elsewhere.table)
    assert leaver.coins == 150_000 + won
    leaver.do("leave")
    leaver.do("join", table=host.table)
    assert leaver.you == 2 == verified(leaver.record(), tmp_path).you


def test_a_dropped_player_is_not_waited_for_and_a_dropped_banker_loses_the_bank(server):
    host, banker, dropper = room_with_banker(server, "A", "B", "C")
    dropper.do("stake", area="shun", amount=7)
    host.do("ready")
    banker.drop()
    dropper.drop()
    assert abs(host.event("round", banker=1)["deltas"][2]) == 7
    assert host.event("bank_lost", player=1)["why"] == "away"
    assert host.until(phase="betting")["banker"] is None


def test_a_banker_who_leaves_still_covers_the_open_bets(server, tmp_path):
    host, banker = room_with_banker(server, "A", "B")
    host.do("stake", area="di", amount=10)
    banker.do("leave")
    assert banker.why("create", game="erzhang") == "staked"
    assert settle(host)["banker"] == 1
    assert verified(host.record(), tmp_path).game.players == (0,)


def test_with_nobody_connected_a_round_with_stakes_is_settled_and_no_other(server):
    (host,) = server.room("A")
    host.do("stake", area="tian", amount=1000)
    host.drop()
    time.sleep(0.5)
    host.connect()
    assert (abs(host.coins - 150_000), len(host.view["results"])) == (1000, 1)
    assert host.view["seconds_left"] > 29.6


def test_coins_and_items_go_from_room_to_room_and_a_closed_rooms_record_is_kept(server, tmp_path):
    (host,) = server.room("A", computers=1)
    host.do("buy", item="cloth_green")
    host.do("use", item="cloth_green")
    assert host.why("buy", item="cloth_green") == "owned"
    host.do("stake", area="di", amount=500)
    host.do("leave")
    record = verified(host.record(table=host.table), tmp_path)
    assert record.game.rounds == 1
    host.do("create", game="erzhang")
    assert host.coins == record.game.totals[0] in (147_500, 148_500)
    assert (host.view["items"], host.view["cloth"]) == (["cloth_green"], "cloth_green")
    assert len(host.view["players"]) == 4


def test_the_host_can_change_the_number_of_regulars(server, tmp_path):
    def names(view):
        return [each["name"] for each in view["players"] if each["computer"]]

    host, namesake = server.room("A", "阿梅", computers=2)
    assert namesake.why("regulars", computers=0) == "not_host"
    host.do("regulars", computers=1)
    assert (names(host.view), host.view["regulars"]) == (["阿松"], 1)
    assert {bet["player"] for bet in host.view["bets"]} <= {1}
    host.do("regulars", computers=3)
    assert names(host.view) == ["阿松", "阿竹", "阿兰"]
    assert {bet["player"] for bet in settle(host, namesake)["bets"]} == {1, 4, 5}
    assert verified(host.record(), tmp_path).game.players == (0, 1, 3, 4, 5)


def test_a_visit_is_listed_when_its_room_closes_for_want_of_people(own_server, tmp_path):
    server = own_server(pace=0, close_idle_after=0.05)
    (ann,) = server.room("Ann")
    ann.do("stake", area="di", amount=5)
    assert (ann.why("coins"), ann.do("records")["numbers"]) == ("staked", [])
    ann.drop()
    server.logged("nobody has come")
    (number,) = ann.connect().do("records")["numbers"]
    totals = verified(ann.record(number=number), tmp_path).game.totals
    assert totals == [ann.do("coins")["coins"]] != [150_000]
    assert Client(server, "Bo").why("record", number=number) == "no_table"
