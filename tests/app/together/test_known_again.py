"""Tests that the person at the hosting computer can recognise a friend who has lost their token."""

from types import SimpleNamespace

import pytest

from remake.erzhang import Area
from remake.erzhang.commands import PRICES, PlaceBet
from remake.events import Ready
from remake.net.protocol import LeaveTable
from remake.referee.ayafuda.commands import Begin
from remake.scenes.dialogs.nickname import NicknameDialog
from remake.scenes.together.notices import SameFriend
from tests.app.together.support import (
    done,
    hosting,
    idle,
    link_to,
    meanwhile,
    names,
    needs_sockets,
    said,
    seated,
    summaries,
)
from tests.net.support import Client, verified

pytestmark = needs_sockets
ITEM = min(filter(PRICES.get, PRICES), key=PRICES.get)


@pytest.fixture
def host(people):
    return people("Ann")


def server_of(host):
    port = host.app.together.hosting.server.port
    return SimpleNamespace(port=port, url=f"ws://127.0.0.1:{port}/ws", clients=[])


def earlier_guest(server):
    """Return a guest who has bought an item and played a round in a room of their own."""
    bo = Client(server, "Bo")
    bo.do("create", game="erzhang", computers=0)
    bo.do("buy", item=ITEM)
    bo.do("stake", area="di", amount=700)
    bo.do("leave")
    bo.purse = bo.do("coins")["coins"]
    return bo


def question(host):
    meanwhile(lambda: isinstance(host.desktop.front, SameFriend), host)
    host.wait(60)
    return host.desktop.front.text


def still_works(client):
    again = Client(client.server)
    answer = again.say(type="hello", protocol=1, token=client.token)
    again.drop()
    return answer["type"] == "welcome"


@pytest.mark.parametrize("takes_free_name", [False, True])
def test_a_yes_gives_back_the_seat_and_records_and_ends_the_old_token(
    people, host, takes_free_name
):
    visit, friend = hosting(host, turn_seconds=0), people("Bo")
    bo = earlier_guest(server_of(host))
    bo.do("join", table=visit.code)
    done(host, Begin())
    bo.drop()
    meanwhile(lambda: visit.view.players[1].away, host)
    friend.app.together.join(visit.links[0])
    meanwhile(lambda: isinstance(friend.dialog, NicknameDialog), friend)
    assert "the host is being asked" in friend.dialog.prompt
    if takes_free_name:
        friend.key("return")
        meanwhile(lambda: friend.shared, friend)
    assert f"{bo.purse:,} coins" in question(host)
    host.key("return", "escape")  # which were meant for the table
    host.press("button.same_friend")
    assert "recognised you" in said(friend)
    idle(friend)
    meanwhile(lambda: not (visit.view.watchers or visit.view.players[1].away), host, friend)
    assert (friend.shared.view.you, names(visit)) == (1, ["Ann", "Bo"])
    assert (friend.app.services.settings.name, len(summaries(friend))) == ("Bo", 1)
    assert friend.shared.scene.view.hand and not still_works(bo)


def test_a_yes_in_a_room_waits_for_the_stakes_and_keeps_what_was_won_meanwhile(people, host):
    visit, friend = hosting(host, "erzhang", computers=0), people("Bo")
    (bo := earlier_guest(server_of(host))).drop()
    room = seated(friend, visit.links[0])
    done(friend, PlaceBet(Area.DI, 50), Ready())
    question(host)
    host.press("button.same_friend")
    done(host, Ready())
    assert "recognised you" in said(friend)
    friend.wait(2)
    coins = bo.purse + room.view.showing.payouts[room.view.you]
    assert (room.view.bettor(room.view.you).coins, room.view.items) == (coins, (ITEM,))
    assert (room.view.rounds_played, room.scene.summary.won) == (2, 0)
    friend.app.close()
    again = Client(bo.server, "Bo", room.session.identity.token)
    assert again.do("coins")["coins"] == coins
    assert verified(again.record(), friend.folder).game.totals[again.you] == coins
    again.drop()


def test_a_yes_that_waits_for_the_stakes_outlasts_a_restart(people, host):
    visit = hosting(host, "erzhang", computers=0)
    (bo := earlier_guest(server := server_of(host))).drop()
    friend = Client(server, "Bo")
    friend.do("join", table=visit.code)
    friend.do("stake", area="di", amount=50)
    question(host)
    host.press("button.same_friend")
    host.wait(30)
    host.app.close()
    while friend.read()["type"] != "stopping":  # leaving sooner would have the round settled
        pass
    friend.drop()
    hosting(host := people("Ann", host.folder), "erzhang")
    friend = Client(server_of(host), "Bo", friend.token)
    assert friend.do("coins")["coins"] == bo.purse
    friend.drop()


def test_a_friend_who_had_two_seats_in_a_match_gets_only_the_record_of_their_own(host):
    visit = hosting(host, turn_seconds=0)
    bo = Client(server := server_of(host), "Bo")
    bo.do("join", table=visit.code)
    bo.drop()
    meanwhile(lambda: visit.view.players[1:] and visit.view.players[1].away, host)
    friend = Client(server, "Bo 2")
    assert friend.ask("join", table=visit.code, name="Bo")["asked"]
    friend.do("join", table=visit.code)
    done(host, Begin())
    question(host)
    host.press("button.same_friend")
    host.wait(30)
    while friend.read()["type"] != "known":
        pass
    done(host, LeaveTable())
    friend.do("leave")
    numbers = friend.do("records")["numbers"]
    assert [friend.record(number=number)[0]["you"] for number in numbers] == [1]
    friend.drop()


def test_clicks_that_were_meant_for_the_table_do_not_answer(person):
    answers = []
    person.app.services.open(SameFriend(person.app.services.words, "Bo", 1, answers.append))
    for _ in range(5):
        person.press("button.same_friend")
        person.wait(40)
    assert answers == []
    person.wait(30)
    person.press("button.same_friend")
    assert answers == [True]


def test_a_no_changes_nothing_and_is_not_asked_again(people, host):
    visit = hosting(host)
    (bo := earlier_guest(server := server_of(host))).drop()
    other = Client(server, "Bo")
    other.do("join", table=visit.code)  # nobody is held up by the question
    question(host)
    host.press("button.somebody_else")
    host.wait(30)
    other.do("introduce", name="Bo")
    done(host, Begin())
    host.wait(30)
    assert not host.desktop.windows
    assert (other.do("coins")["coins"], other.do("records")["numbers"]) == (150_000, [])
    assert still_works(bo)
    other.drop()


def test_nobody_is_asked_about_a_guest_who_is_connected_or_comes_back(people, host):
    visit = hosting(host)
    bo = earlier_guest(server := server_of(host))
    other = Client(server, "Bo")
    other.do("join", table=visit.code)
    meanwhile(lambda: len(visit.view.players) == 2, host)
    assert host.app.together.hosting.server.questions == []
    bo.drop()
    meanwhile(lambda: other.do("introduce", name="Bo") and question_is_open(host), host)
    bo.connect()
    meanwhile(lambda: not question_is_open(host), host)
    bo.drop()
    other.drop()


def question_is_open(host):
    return any(isinstance(window, SameFriend) for window in host.desktop.windows)


def test_the_host_of_a_table_on_somebody_elses_server_is_never_asked(people, host):
    hosting(host)
    (earlier_guest(server := server_of(host))).drop()
    guest = people("Cy")
    guest.app.together.join(link_to(server))
    guest.key("return")
    meanwhile(lambda: guest.shared, guest)
    (other := Client(server, "Bo")).do("join", table=guest.shared.code)
    meanwhile(lambda: question_is_open(host) and len(guest.shared.view.players) == 2, host, guest)
    assert guest.shared.view.is_host and not question_is_open(guest)
    other.drop()


def test_a_newcomer_keeps_their_new_seat_and_gets_all_the_earlier_records_as_new(host):
    visit = hosting(host)
    bo = earlier_guest(server := server_of(host))
    bo.do("create", game="ayafuda")
    bo.do("begin")
    bo.drop()
    again = Client(server, "Cy")
    again.do("create", game="erzhang")
    again.do("leave")
    (fetched,) = again.do("records")["numbers"]
    again.do("join", table=visit.code, name="BO")
    question(host)
    host.key("tab", "tab", "space")
    while (known := again.read())["type"] != "known":
        pass
    assert (known["name"], known["table"], again.read()["view"]["you"]) == ("Bo", visit.code, 1)
    numbers = again.do("records", after=fetched)["numbers"]
    games = [again.record(number=number)[0]["game"] for number in numbers]
    assert games == ["erzhang", "erzhang", "ayafuda"]  # the last ended when its table closed
    assert (again.do("coins")["coins"], still_works(bo)) == (bo.purse, False)
    again.drop()
