"""These tests check that a table knows only its seat, and that any seat can be at the bottom."""

import gc
import types
from itertools import islice

import pytest
from msgspec.structs import replace

from remake import ayafuda, erzhang
from remake.ai import LEVELS
from remake.app.app import App
from remake.app.autopilot import at_the_table
from remake.app.launcher import Launcher
from remake.referee.seat import LocalSeat
from remake.storage import read_record
from remake.storage.recorder import Recorder
from remake.storage.wallet import Wallet
from tests.support import GOLDEN, START, Person, deal, write

MATCH = GOLDEN / "match-random.jsonl"


def test_a_whole_match_can_be_played_by_mouse_from_seat_2(person):
    person.sit_at(start=replace(START, you=2, seed=3))
    person.app.services.choose(original=False, speed="fast")
    person.do(islice(at_the_table(person.app, person.table), 100_000))
    record = read_record(person.record.path)
    assert (record.game.finished, person.table.view.you) == (True, 2)
    assert person.table.controls.hand == record.game.round.hands[2]
    assert "beep" not in person.sounds


def test_the_table_looks_the_same_from_any_seat(tmp_path):
    def screen(seat):
        def rotated(things):
            return tuple(things[(place - seat) % 4] for place in range(4))

        opening = deal("R9 RS WC")
        start = replace(START, players=rotated(START.players), you=seat)
        opening = replace(opening, dealer=seat, hands=rotated(opening.hands))
        return Person(tmp_path / str(seat), original=False).sit_at(opening, start=start).screen()

    assert len({screen(seat).tobytes() for seat in range(4)}) == 1


@pytest.mark.parametrize("game", ["ayafuda", "erzhang"])
def test_a_live_scene_holds_a_seat_and_no_game(person, game):
    person.app.games.launchers[game].start()
    person.wait(600)
    not_followed = LocalSeat, type, types.ModuleType, types.FunctionType, App, Launcher
    held, todo = {}, [person.app.scene]
    while todo:
        thing = todo.pop()
        if id(thing) not in held and not isinstance(thing, not_followed):
            held[id(thing)] = thing
            # Partials are skipped: the app's Review callback is one, and it may hold the game.
            todo += gc.get_referents(thing) if not hasattr(thing, "keywords") else []
    games = ayafuda.Match, ayafuda.Round, ayafuda.Shuffler, erzhang.Room, erzhang.Session
    assert len(held) > 100
    assert not [thing for thing in held.values() if isinstance(thing, (*games, Recorder, Wallet))]


def test_the_viewer_puts_any_seat_at_the_bottom(person):
    record = read_record(MATCH)
    replay = person.app.games.replay(record, 1).replay
    person.choose(record.start.players[2])
    assert replay.animation.picture.own_hand == list(record.events[0].hands[2])
    assert replay.animation.picture.hands[0] == [None] * 7


def test_play_from_here_takes_the_seat_at_the_bottom(person):
    record = read_record(MATCH)
    person.app.games.replay(record, 1, seat=3)
    person.key("p")
    assert person.table.controls.hand == list(record.events[0].hands[3])
    assert (read_record(person.record.path).you, person.table.view.names[3].text) == (
        3,
        record.start.players[0],
    )


@pytest.mark.parametrize(
    ("look", "helped"),
    [
        (lambda viewer: viewer.replay.jump(1), set()),
        (lambda viewer: viewer.replay.toggle_hands(), {"looked"}),
        (lambda viewer: viewer.sit_in(1), {"looked"}),
    ],
)
def test_viewing_hidden_hands_marks_the_match_as_helped_even_in_a_copy(person, look, helped):
    person.sit_at(deal("R9"))
    look(person.app.games.replay(read_record(write(person.folder / "copy.jsonl", deal("R9")))))
    person.app.navigator.go_back()
    person.click_card("R9")
    assert read_record(person.record.path).helped == helped


def test_a_level_with_no_translation_can_still_be_played(person, monkeypatch):
    monkeypatch.setitem(LEVELS, "sly", LEVELS["greedy"])
    person.app.ayafuda.new_match()
    person.choose("menu.statistics")
    person.screen()
    person.app.services.choose(opponents="sly")
    person.choose("menu.new_match")
    person.screen()
    person.key("return")
    assert person.record.start.levels[1:] == ["sly"] * 3
