"""These tests host and join from the menus, with a real server on loopback."""

import json
import sys
import time

import numpy as np
import pytest

from remake.app.autopilot import at_the_table
from remake.ayafuda.rulings import LAPS
from remake.erzhang import Area
from remake.erzhang.commands import PlaceBet
from remake.events import Ready
from remake.net.links import Link
from remake.net.sealing import hint
from remake.net.socket_transport import SocketTransport
from remake.scenes.ayafuda.results import FinalStandings
from remake.scenes.coach.review_window import ReviewWindow
from remake.scenes.dialogs.nickname import NicknameDialog
from remake.scenes.title import TitleScene
from remake.scenes.together.join_dialog import JoinDialog
from remake.scenes.together.lobby import qr_code
from remake.scenes.together.notices import MatchBegan, failure_message
from remake.storage import read_record
from remake.storage.library import DEMO
from remake.storage.server_tokens import Identity
from remake.storage.wallet import Wallet
from remake.toolbox.input import Input
from remake.toolbox.palette import BLACK
from remake.toolbox.strings import LANGUAGES
from remake.toolbox.words import words_in
from tests.app.together.support import (
    hosting,
    idle,
    join_by_typing,
    link_to,
    meanwhile,
    names,
    needs_sockets,
    play_along,
    said,
    seated,
)
from tests.net.support import Client, Server, ended
from tests.net.test_client import FakeTransport
from tests.support import deal

pytestmark = needs_sockets


def test_a_host_opens_a_table_sets_its_length_and_begins_when_a_friend_has_joined(people):
    host, friend = both = people("Ann"), people("阿明", lang="zh")
    host.choose("menu.host")
    assert "local network" in host.dialog.text
    host.key("return")
    meanwhile(lambda: host.shared, host)
    visit, lobby = host.shared, host.shared.lobby
    port = host.app.together.hosting.server.port
    join_by_typing(friend, f" 127.0.0.1 : {port} ", f"{visit.code[:3]} {visit.code[3:]}".lower())
    meanwhile(lambda: friend.shared and names(visit) == ["Ann", "阿明"], *both)
    friend.wait(30)
    assert friend.desktop.front is friend.shared.lobby

    assert visit.view.laps == LAPS
    host.click_in(lobby.options["laps"].arrows[0].rect)
    meanwhile(lambda: friend.shared.view.laps == 1, *both)
    friend.key("return")
    assert visit.view.phase == "gathering"
    host.key("return")
    meanwhile(lambda: not (host.desktop.windows or friend.desktop.windows), *both)
    meanwhile(lambda: host.app.scene.view.hand and friend.app.scene.view.hand, *both)
    assert [each.app.scene.view.you for each in both] == [0, 1]


def test_a_whole_match_ends_with_a_record_and_a_review_from_ones_own_seat(people, running):
    (host,) = running.table("ayafuda", "Ann", laps=1, level="greedy")
    person = people("Bo")
    visit = seated(person, link_to(running, host.table))
    host.do("begin")
    host.do("leave")
    meanwhile(lambda: not person.desktop.windows, person)
    person.screen()
    labels = [item.label for menu in person.desktop.menu_bar.menus for item in menu.items if item]
    assert "Hint" not in labels
    end = time.monotonic() + 100
    for input in at_the_table(person.app, visit.scene):
        person.do([input])
        assert time.monotonic() < end
    meanwhile(person.app.services.library.records, person)
    (path,) = person.app.services.library.records()
    record = read_record(path)
    assert (record.you, record.game.finished) == (1, True)
    assert tuple(record.game.totals) == visit.view.totals
    while not isinstance(person.dialog, FinalStandings):
        person.key("return")
        assert time.monotonic() < end
    person.wait(300)
    person.press("button.review")
    meanwhile(lambda: isinstance(person.desktop.front, ReviewWindow), person)
    assert person.desktop.front.review.seat == 1


def test_a_rooms_record_is_kept_on_leaving_and_its_coins_stay_on_the_server(people, running):
    person = people("Bo")
    join_by_typing(person, f"127.0.0.1:{running.port}")
    assert "six letters" in said(person)
    person.key("return")
    person.press("button.new_table")
    person.key("down", "return")
    meanwhile(lambda: person.shared, person)
    visit = person.shared
    person.wait(30)
    person.key("return")  # from the lobby to the table
    visit.scene.send(PlaceBet(Area.DI, 500))
    visit.scene.send(Ready())
    meanwhile(lambda: visit.view.round == 2, person)
    coins = visit.view.bettor(visit.view.you).coins
    person.choose("menu.leave_table")
    person.key("return")
    meanwhile(person.app.services.library.records, person)
    record = read_record(person.app.services.library.records()[0])
    assert record.game.totals[record.you] == coins != 150_000
    assert Wallet(person.folder, pytest.fail).now.coins == 150_000
    (other,) = running.room("Cy")
    again = seated(person, link_to(running, other.table))
    assert again.view.bettor(again.view.you).coins == coins


def test_a_restart_comes_back_to_the_seat_but_leaving_does_not(people, running):
    (host,) = running.table("ayafuda", "Ann")
    person = people("Bo")
    seated(person, link_to(running, host.table))
    person.app.close()
    later = people(None, person.folder)
    meanwhile(lambda: later.shared, later)
    assert (later.shared.view.you, names(later.shared)) == (1, ["Ann", "Bo"])
    later.wait(30)
    later.press("button.leave")
    meanwhile(lambda: len(host.catch_up()["players"]) == 1, later)
    last = people(None, person.folder)
    last.wait(5)
    assert (isinstance(last.app.scene, TitleScene), last.app.together._sessions) == (True, [])
    last.choose("menu.join")
    assert last.dialog.address.text == str(link_to(running, host.table))


def test_two_names_at_one_machine_are_two_people_and_one_name_takes_over(people, running):
    (host,) = running.table("ayafuda", "Ann")
    link, first = link_to(running, host.table), people("Bo")
    seated(first, link)
    assert people("Bo", first.folder).app.together._attempts == []
    assert names(seated(people("Cy", first.folder), link)) == ["Ann", "Bo", "Cy"]
    assert seated(people("Bo", first.folder), link).view.you == 1
    assert ("another window" in said(first), first.shared) == (True, None)
    assert [each["away"] for each in host.catch_up()["players"]] == [False] * 3


def test_a_nickname_is_asked_for_and_asked_for_again_if_it_is_taken(people, running):
    (host,) = running.table("ayafuda", "Ann")
    person = people(None)
    person.app.together.join(link_to(running, host.table))
    assert person.dialog.name.selected.startswith("Guest")
    person.do([Input(text="ＡＮＮ")])
    person.key("return")
    meanwhile(lambda: isinstance(person.dialog, NicknameDialog), person)
    assert "“Ann” is at that table" in person.dialog.prompt
    person.key("return")
    meanwhile(lambda: person.shared, person)
    assert names(person.shared) == ["Ann", "ＡＮＮ 2"]


def test_a_new_nickname_keeps_the_seat_and_the_order_of_the_hand(people, running):
    (host,) = running.table("ayafuda", "Ann")
    person = people(None)
    person.app.services.choose(name="Bo")
    visit = seated(person, link_to(running, host.table))
    host.do("begin")
    meanwhile(lambda: visit.scene.view.hand and visit.scene.animation.at_rest, person)
    visit.scene.controls.sort()
    person.app.services.choose(name="Cy")
    meanwhile(lambda: names(visit) == ["Ann", "Cy"], person)
    person.wait(2)
    person.app.close()
    person.app.services.choose(name="Di")  # while the table cannot be told
    later = people(None, person.folder)
    meanwhile(lambda: later.shared and names(later.shared) == ["Ann", "Di"], later)
    scene = later.shared.scene
    assert later.shared.view.you == 1
    assert scene.controls.sorted_by_player
    meanwhile(lambda: scene.controls.hand == sorted(scene.view.hand), later)


def test_the_present_table_is_given_up_only_for_a_seat_that_can_be_had(people, running):
    (first,), (second,) = running.table("ayafuda", "Ann"), running.table("ayafuda", "Cy")
    person = people("Bo")
    person.app.abilities.dial = SocketTransport  # which may dial localhost too
    visit = seated(person, link_to(running, first.table))
    second.do("lock", locked=True)
    other_address = Link(f"http://localhost:{running.port}/", second.table)
    for link, sentence in (link_to(running, "AAAAAA"), "no table"), (other_address, "locked"):
        person.app.together.join(link)
        assert sentence in said(person)
        person.key("return")
        assert (person.shared, visit.session.connection.table) == (visit, first.table)
    second.do("lock", locked=False)
    person.app.together.join(other_address)
    meanwhile(lambda: person.shared not in (None, visit), person)
    assert first.event("left")["name"] == "Bo"
    assert len(person.app.together.tokens.now.passes) == 1


def test_a_table_that_has_lost_its_address_is_found_again_at_another(people, running):
    (host,), person = running.table("ayafuda", "Ann"), people("Bo")
    visit = seated(person, link_to(running, host.table))
    visit.session.connection._transport.close()
    person.app.abilities.ports = list  # from now on, the first address does not answer
    meanwhile(lambda: visit.scene.notice, person)
    person.app.abilities.dial = SocketTransport
    person.app.together.join(Link(f"http://localhost:{running.port}/", host.table))
    meanwhile(lambda: person.shared not in (None, visit), person)
    assert (person.shared.view.you, host.catch_up() and host.events_like("left")) == (1, [])


def test_the_lobby_shows_phrases_removes_who_was_chosen_and_begins_once(people, running):
    host = people("Ann")
    host.app.together.join(link_to(running))
    host.key("return")
    meanwhile(lambda: host.shared, host)
    visit, chosen, newcomer = host.shared, Client(running, "Bo"), Client(running, "Cy")
    chosen.do("join", table=visit.code)
    chosen.do("say", phrase="hello")
    meanwhile(lambda: visit.lobby._phrase_lines(words_in("en")) == "Bo: Hello!", host)
    host.wait(30)
    host.key("down")
    host.press("lobby.remove")
    chosen.do("leave")
    newcomer.do("join", table=visit.code)
    host.wait(30)
    host.press("lobby.remove_now")
    for _ in range(2):
        visit.lobby._begin_or_close()
    meanwhile(lambda: visit.view.phase == "playing" and not visit._unanswered, host)
    assert (names(visit), host.dialog) == (["Ann", "Cy"], None)


@pytest.mark.parametrize(
    ("address", "code", "sentence"),
    [
        ("http://", "", "not a link"),
        ("127.0.0.1:{port}", "KQ7M2X", "no table with that code"),
        ("http://", "http://127.0.0.1:{port}/#KQ7M2X", "no table with that code"),
        ("127.0.0.1:{port}/#KQ7", "", "six letters"),
        ("192.0.2.1/#KQ7M2X", "", "Could not reach"),  # which the tests' shell never dials
    ],
)
def test_a_failure_is_a_sentence_over_the_dialog_and_the_match_waits(
    people, running, address, code, sentence
):
    person = people("Bo").sit_at(deal())
    join_by_typing(person, *(each.format(port=running.port) for each in (address, code)))
    assert sentence in said(person)
    person.key("return")
    assert (type(person.dialog), person.app.scene) == (JoinDialog, person.table)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_refusal_of_the_protocol_has_a_sentence(language):
    words = words_in(language)
    keys = """too_fast malformed repeated no_table stale not_now seated staked not_host locked
    removed full illegal owned protocol replaced closed disk_full port_in_use folder_in_use
    certificate not_https unknown_host not_a_server behind_proxy no_network local_network"""
    for why in keys.split():
        assert failure_message(words, why) != words("failure.unknown", why=why)
    assert "{new}" in failure_message(words, "{new}")


def test_the_host_locks_removes_and_speaks_from_the_menus(people, running):
    host, friend = both = people("Ann"), people("Bo")
    host.app.together.join(link_to(running))
    host.key("return")
    meanwhile(lambda: host.shared, host)
    visit, link = host.shared, host.shared.links[0]
    seated(friend, link)
    watcher = Client(running, "Cy")
    watcher.do("join", table=link.code)
    host.choose("phrase.thanks")
    meanwhile(lambda: watcher.catch_up() and watcher.events_like("say", phrase="thanks"), host)
    host.press("lobby.copy")
    assert host.desktop.clipboard.paste() == str(link)
    host.press("lobby.lock")
    meanwhile(lambda: visit.view.locked, host)
    host.key("down")
    host.press("lobby.remove")
    host.wait(30)
    host.press("lobby.remove_now")
    meanwhile(lambda: not friend.shared, *both)
    assert "removed you" in said(friend)
    late = people("Di")
    late.app.together.join(link)
    assert "locked" in said(late)


def test_a_host_who_quits_is_told_and_hosting_again_brings_the_table_back(people):
    host, friend = people("Ann"), people("Bo")
    host.choose("menu.host")
    host.key("return")
    meanwhile(lambda: host.shared, host)
    link, port = host.shared.links[0], host.app.together.hosting.server.port
    visit = seated(friend, link)
    host.key("q", command=True)
    assert ("stops for everybody" in said(host), host.app.quitting.done) == (True, False)
    host.key("return")
    assert host.app.quitting.done
    host.app.close()
    meanwhile(lambda: visit.session.connection.state == "reconnecting", friend)
    assert visit.scene.notice == "The host has quit. Waiting…"
    assert "the game is saved" in friend.desktop.front.text
    host.app.together.hosting.server._supervisor.join()

    later = people("Ann", host.folder)
    later.app.abilities.listen_at = "127.0.0.1", port
    later.choose("menu.host")
    later.key("return")
    meanwhile(lambda: later.shared and not visit.scene.notice, later, friend)
    assert (later.shared.code, names(later.shared)) == (link.code, ["Ann", "Bo"])
    assert friend.desktop.windows == [visit.lobby]


def test_if_the_windows_own_server_stops_the_table_can_be_brought_back(people):
    host = people("Ann")
    host.choose("menu.host")
    host.key("return")
    meanwhile(lambda: host.shared, host)
    code = host.shared.code
    host.app.together.hosting.server.stop()
    assert "has stopped" in said(host)
    host.key("return")
    host.choose("menu.host")
    host.key("return")
    meanwhile(lambda: host.shared, host)
    assert host.shared.code == code


def test_a_shared_table_goes_on_behind_a_replay_and_leaving_asks_first(people, running):
    (host,) = running.table("ayafuda", "Ann")
    person = people("Bo")
    visit = seated(person, link_to(running, host.table))
    person.choose("menu.open")
    person.key("return")
    host.do("begin")
    meanwhile(lambda: visit.view.phase == "playing", person)
    person.key("l", command=True)
    meanwhile(lambda: visit.scene.view.hand, person)
    person.choose("menu.new_match")
    assert "takes over your cards" in said(person)
    person.key("return")
    assert (person.shared, person.app.scene) == (None, person.table)
    meanwhile(lambda: host.catch_up() and host.events_like("left"), person)


def test_the_token_file_is_private_and_a_newer_one_is_left_alone(people, running):
    (host,) = running.table("ayafuda", "Ann")
    person = people("Bo")
    seated(person, link_to(running, host.table))
    path = person.folder / "tables.json"
    assert json.loads(path.read_text())["passes"][0]["table"] == host.table
    assert sys.platform == "win32" or path.stat().st_mode & 0o77 == 0
    path.write_text('{"format": 2}')
    seated(people("Cy", person.folder), link_to(running, host.table))
    assert path.read_text() == '{"format": 2}'


def test_the_qr_code_is_the_links_with_a_white_border():
    import segno

    link = "http://192.168.1.20:1994/#KQ7M2X"
    dots = qr_code(link).pixels[::4, ::4] == BLACK
    assert (dots == np.pad(np.array(segno.make_qr(link, error="L").matrix, bool), 4)).all()


@pytest.mark.parametrize("same_server", [True, False])
def test_a_code_is_checked_before_the_question_about_leaving(people, running, same_server):
    (ann,), person, shown = running.table("ayafuda", "Ann"), people("Bo"), []
    if same_server:
        server, code = running, running.table("ayafuda", "Cy")[0].table
    else:
        code = hosting(host := people("Cy")).code
        server = host.app.together.hosting.server
    person.app.abilities.show_link = shown.append
    visit = seated(person, link_to(running, ann.table))
    ann.do("begin")
    meanwhile(lambda: visit.view.phase == "playing", person)
    shown.clear()
    person.app.together.join(link_to(server, "AAAAAA"))
    assert shown == [str(visit.links[0])]  # so that a reload returns to the match
    assert "no table with that code" in said(person)
    person.key("return")
    for key in "escape", "return":
        assert (person.shared, person.dialog) == (visit, None)
        person.app.together.join(link_to(server, code))
        assert "Leave this shared table?" in said(person)
        person.key(key)
    meanwhile(lambda: person.shared not in (None, visit), person)
    assert person.shared.code == code


def test_a_code_that_no_table_has_is_taken_out_of_the_address_bar(people, running):
    person, shown = people("Bo"), []
    person.app.abilities.show_link = shown.append
    person.app.together.join(link_to(running, "AAAAAA"))
    assert (said(person)[:17], shown) == ("There is no table", [None])


def test_a_code_typed_in_the_address_bar_at_a_table_asks_for_no_nickname(people, running):
    (host,) = running.table("ayafuda", "Ann")
    seated(person := people("Bo"), link_to(running, host.table))
    person.app.together.join(link_to(running, "AAAAAA"), ask_name=True)
    assert said(person).startswith("There is no table")


def test_a_guest_who_watches_a_replay_is_called_back_for_each_new_match(people, running):
    (host,) = running.table("ayafuda", "Ann", laps=1, level="random", turn_seconds=0)
    person = people("Bo")
    visit = seated(person, link_to(running, host.table))
    for is_rematch in False, True:
        person.app.games.open_record(DEMO)
        host.do("begin")
        meanwhile(lambda: isinstance(person.desktop.front, MatchBegan), person)
        person.wait(30)
        person.key("return")
        assert person.app.scene is visit.scene
        if not is_rematch:
            play_along(host, person, until=ended)


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_rename_refused_for_a_full_disk_is_reported_once_and_sent_again(
    people, tmp_path, monkeypatch
):
    import resource

    monkeypatch.setattr("remake.app.together.shared_game.INTRODUCE_AGAIN", 0.01)
    server, person, any_size = (
        Server(tmp_path / "server", pace=0),
        people("Bo"),
        resource.RLIM_INFINITY,
    )
    try:
        visit = seated(person, link_to(server, server.table("ayafuda", "Ann")[0].table))
        idle(person)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, any_size))
        person.app.services.choose(name="Bobby")
        assert "cannot store your new nickname" in said(person)
        person.key("return")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (any_size, any_size))
        meanwhile(lambda: names(visit) == ["Ann", "Bobby"], person)
        assert person.dialog is None
    finally:
        server.kill()


def test_a_server_that_cannot_use_its_folder_names_the_cause(people):
    host = people("Ann")
    host.folder.mkdir(exist_ok=True)
    (host.folder / "server").touch()
    host.choose("menu.host")
    host.key("return")
    assert said(host).startswith(f"The server could not start.\n\n{host.folder / 'server'}: ")


def test_a_damaged_file_of_tokens_is_reported(people, tmp_path):
    (tmp_path / "tables.json").write_text("{")
    assert "take you for a new person" in said(people("Bo", tmp_path))


@pytest.mark.parametrize(
    ("server", "shown"),
    [
        ("https://a.example/", ["a"]),
        ("https://b.example/", ["moved"]),
        ("https://c.example/", []),
        ("http://192.168.1.9:1994/", ["home", "moved", "own"]),
    ],
)
def test_a_server_is_shown_only_the_hints_of_tokens_that_it_may_have_issued(people, server, shown):
    together, transports = people("Bo").app.together, []
    for identity in (
        Identity("https://a.example/", "Bo", "a"),
        Identity("http://192.168.1.5:1994/", "Bo", "home"),
        Identity("http://nas.local/", "Bo", "moved", also_at=("https://b.example/",)),
        Identity("own", "Bo", "own"),
    ):
        together.tokens.keep(identity)
    together._abilities.dial = lambda url: FakeTransport(transports)
    together._dial(server)
    (hello,) = transports[0].sent
    assert (set(hello.get("hints", ())), "token" in hello) == (set(map(hint, shown)), False)
