"""Tests that hidden cards and tokens reach nobody who may not see them."""

import json
import time
from base64 import urlsafe_b64decode
from random import SystemRandom

from remake.referee.factory import new_state, open_table
from remake.referee.shared_table import Newcomer, TableSettings
from tests.net.conftest import WAITS
from tests.net.secrecy import check_secrecy
from tests.net.support import Client, ended, play, play_to_turn, settle, verified


def test_no_message_holds_a_card_that_its_reader_may_not_see(server, tmp_path):
    *seated, watcher = server.match(*"ABCDE", laps=1)
    draw_one_that_fits(*seated)
    seated[0].do(**seated[0].view["moves"][-1])
    play(seated, ended)
    lines = seated[0].record()
    record = verified(lines, tmp_path)
    assert "seed" not in lines[0] and [line for line in lines if line["type"] == "keep"]
    for person in *seated, watcher:
        person.until(ended)
        updates = [each for each in person.heard if each["type"] == "update"]
        assert check_secrecy(updates, record) > 100
    assert watcher.why("record") == "not_now"


def draw_one_that_fits(drawer, other, *more):
    """Play until `drawer` draws a playable card, and return `other`'s view from before that."""
    for _ in range(200):
        play_to_turn([drawer, other, *more])
        other.do("say", phrase="hurry")
        drawer.ask(**drawer.view["moves"][-1])
        if drawer.view["drawn"]:
            return other.view
    raise AssertionError("no card fits")


def test_the_others_hear_nothing_of_a_drawn_card_until_it_is_kept(server):
    drawer, other = server.match("A", "B")
    before, other.events = draw_one_that_fits(drawer, other), []
    other.catch_up()
    assert other.view is before
    other.do("say", phrase="hurry")
    assert other.view | {"seconds_left": 0} == before | {"seconds_left": 0}
    assert other.view["seconds_left"] < before["seconds_left"]
    drawer.do(**drawer.view["moves"][-1])
    assert drawer.events_like("keep", seat=0)
    assert other.event("draw", seat=0) == {"type": "draw", "seat": 0, "count": 1}
    assert not other.events_like("keep")


def test_the_extra_time_after_a_draw_is_hidden_from_the_others(server):
    drawer, other = server.match("A", "B", turn_seconds=0.3)
    draw_one_that_fits(drawer, other)
    began, drawer.events = time.monotonic(), []
    assert drawer.view["seconds_left"] > 0.3
    other.do("say", phrase="hurry")
    assert (other.view["seconds_left"] or 0) <= 0.3
    drawer.until(lambda _: [each for each in drawer.events if each.get("auto")])
    assert time.monotonic() - began > WAITS["drawn_card_time"] / 2


def test_shuffles_and_dice_use_the_systems_randomness(monkeypatch):
    def opened(game):
        table = open_table(new_state({"game": game}), [], None, time.monotonic, TableSettings())
        table.admit(Newcomer(1, "A", None, None))
        return table

    assert type(opened("erzhang")._room._random) is SystemRandom
    monkeypatch.setattr("secrets.token_hex", lambda size: f"{8 * size} bits")
    assert opened("ayafuda")._referee._shuffler.seed == "256 bits"


def test_no_message_holds_a_rooms_cards_before_the_throw(server):
    one, two = server.room("A", "B", computers=2)
    before = json.dumps([one.heard, one.record()])
    cards = [card for stack in settle(one, two)["stacks"] for card in stack]
    assert not [word for word in (*cards, "seed") if f'"{word}"' in before]


def test_a_token_is_long_and_is_never_stored_logged_or_shown(server):
    host, guest = server.room("A", "B")
    settle(host, guest)
    assert len(urlsafe_b64decode(host.token)) >= 16
    Client(server).say(type="hello", protocol=2, name="A", token=host.token)
    stored = b"".join(path.read_bytes() for path in (server.folder / "server").glob("*.sqlite*l"))
    assert host.table.encode() in stored and host.token.encode() not in stored
    public = json.dumps([guest.heard, host.record(), server.log])
    assert host.token not in public
    assert host.table not in server.get("/health")[1] + server.get("/")[1]
