"""These tests play by gamepad alone. They inject its buttons and stick into a headless pyxel."""

import os
import sys
from functools import partial

import pytest
import pyxel

from remake.app.autopilot import greedy_move
from remake.ayafuda import Draw, Move, Score
from remake.erzhang import Area, Round
from remake.scenes.ayafuda.color_dialog import ColorDialog
from remake.scenes.ayafuda.layout import BOTTOM, card_at, slots
from remake.scenes.ayafuda.new_match import WelcomeDialog
from remake.scenes.ayafuda.pad import hand_row
from remake.scenes.ayafuda.scene import MatchScene
from remake.shells.window.gamepad import BUTTONS, FULL_TILT, Gamepad, jump, stops
from remake.toolbox.input import Input
from remake.toolbox.windows import Alert
from tests.opens import opened
from tests.shells.window.real_window import eventually, needs_xvfb
from tests.support import ROOT, Person, cards, deal, match_events, play, write
from tests.tour import screens, walks

pytestmark = pytest.mark.usefixtures("headless_pyxel")

MOUSE = 5, 475


def routes(desktop, start):
    """Return the shortest presses of the D-pad to each place that it can reach."""
    rects = [rect for _, rect in stops(desktop)]
    found, places = {start: []}, [start]
    for place in places:
        for direction in "up", "down", "left", "right":
            if (next_place := jump(place, direction, rects)) not in found:
                found[next_place] = [*found[place], direction]
                places.append(next_place)
    return found


class Holder:
    """Holds a gamepad in front of a `Person`'s app. The mouse lies still."""

    def __init__(self, person):
        self.person, self.desktop, self.gamepad = person, person.desktop, Gamepad()
        self.mouse = MOUSE
        self.tilt(0, 0)

    def wait(self, ticks):
        for _ in range(ticks):
            input = self.gamepad.add_to(Input(self.mouse), self.desktop)
            self.pointer = input.pointer
            self.person.do([input])

    def until(self, condition):
        for _ in range(20_000):
            if condition():
                return
            self.wait(1)
        raise AssertionError("it never happened")

    def tilt(self, x, y):
        pyxel.set_btnv(pyxel.GAMEPAD1_AXIS_LEFTX, int(x * FULL_TILT))
        pyxel.set_btnv(pyxel.GAMEPAD1_AXIS_LEFTY, int(y * FULL_TILT))
        self.wait(10)

    def press(self, *buttons):
        for button in buttons:
            for down in True, False:
                pyxel.set_btn(BUTTONS[button], down)
                self.wait(1)
                pyxel.flip()
            self.wait(20)  # a button flashes and a menu item blinks before it acts

    def click(self, name=None, **data):
        """Go to the control with this name or data, and press A."""
        goal = next(
            rect.center
            for each, rect in stops(self.desktop)
            if name in (None, each.name) and data.items() <= each.data.items()
        )
        self.press(*routes(self.desktop, self.pointer)[goal], "a")


@pytest.mark.parametrize("original", [True, False])
def test_a_round_of_ayafuda_is_played_from_the_title(tmp_path, original):
    write(tmp_path / "records/ayafuda/2026-01-01.jsonl", deal("WC WD B1 R1"))
    person = Person(tmp_path, original=original, speed="fast")
    person.app.navigator.show_title()
    holder = Holder(person)
    holder.press("a")
    controls = person.table.controls

    def is_over():
        return any(isinstance(event, Score) for event in person.record.events)

    holder.until(lambda: controls.to_move)
    while not is_over():
        view, before = controls.to_move, len(person.record.events)
        move = greedy_move(view)
        if not move.card:
            holder.press("x")
        elif view.drawn:
            holder.click(act="play")
        else:
            holder.click(card=move.card.code)
        if move.color:
            holder.until(lambda: isinstance(person.dialog, ColorDialog))
            holder.click(color=move.color.value)
        assert Move.of(person.record.events[before]) == move
        holder.until(lambda: controls.to_move or is_over())
    holder.until(lambda: person.dialog)
    holder.wait(60)
    holder.press("a")
    holder.until(lambda: person.match.rounds == 2)


@pytest.mark.parametrize("original", [True, False])
def test_a_round_of_erzhang_is_played_from_the_title(tmp_path, original):
    person = Person(tmp_path, original=original)
    person.app.navigator.show_title()
    holder = Holder(person)
    holder.press("up")
    holder.click(person.app.services.words("title.erzhang"))
    holder.press("later")
    assert person.desktop.front.page == 1  # the first visit begins with How to Play
    holder.press("b")
    holder.until(lambda: person.room_table.controls["ready"].enabled)
    holder.click(chip="500")
    holder.click(area="tian")
    holder.click(act="ready")
    holder.until(lambda: person.room_table.picture.verdict)
    *_, round = (e for e in person.own_room.recorded_moment().record.events if type(e) is Round)
    assert [(bet.area, bet.amount) for bet in round.bets if bet.player == 0] == [(Area.TIAN, 500)]


def test_the_first_presses_of_a_accept_the_title_and_the_welcome(person):
    person.app.ayafuda.welcomed = False
    person.app.navigator.show_title()
    holder = Holder(person)
    holder.press("a")
    assert isinstance(person.desktop.front, WelcomeDialog)
    holder.press("a")
    assert isinstance(person.app.scene, MatchScene)


def test_with_original_behaviour_every_card_is_a_stop_until_the_dialog_hides_them(person):
    holder = Holder(person.sit_at(deal("WC R1 B1 G2")))
    person.settle()
    holder.press(*routes(person.desktop, holder.pointer)[slots(BOTTOM, 7, True)[0].center])
    for place in range(1, 7):
        holder.press("right")
        assert card_at(holder.pointer, 7) == place
    holder.click(card="WC")
    holder.until(lambda: person.dialog)
    assert [[*each.data] for each, _ in stops(person.desktop)] == [["color"]] * 4
    holder.press("b")
    assert person.dialog


def test_after_a_cancelled_dialog_the_pointer_is_back_on_its_card(helped):
    holder = Holder(helped.sit_at(deal("R1 WC")))
    helped.settle()
    holder.click(card="WC")
    holder.until(lambda: helped.dialog)
    assert not any("card" in each.data for each, _ in stops(helped.desktop))
    holder.press("up", "b")
    assert (helped.dialog, card_at(holder.pointer, 7)) == (None, 1)


def test_a_window_that_is_opened_again_starts_on_its_default_button(person):
    holder = Holder(person.sit_at(deal("R1")))
    chosen = []
    choices = ((f"button.{name}", partial(chosen.append, name)) for name in ("later", "ok"))
    alert = Alert(person.app.services.words, "Now?", *choices)
    for buttons in ("left", "a"), ("a",):
        person.app.services.open(alert)
        holder.press(*buttons)
    assert chosen == ["later", "ok"]


@pytest.mark.parametrize("count", [1, 8, 22, 23, 51, 90])
def test_each_card_of_a_crowded_hand_is_hit_at_its_stop(person, count):
    services = person.app.services
    row = hand_row(services.words, services.behaviour, [*cards("R1")] * count)
    assert [card_at(each.rect.center, count) for each in row.parts] == [*range(count)]


def test_y_sorts_and_x_draws(person):
    holder = Holder(person.sit_at(deal("Y1 B1 G1")))
    person.settle()
    holder.press("y")
    assert person.table.controls.hand == sorted(person.round.hands[0])
    holder.press("x")
    assert isinstance(person.record.events[1], Draw)


def test_start_opens_the_menus_and_the_d_pad_chooses(person):
    holder, bar = Holder(person), person.desktop.menu_bar
    holder.press("start", "b")
    assert bar.open is None
    holder.press("start", "down")
    assert bar.panels[0].lit_item.label.startswith("New Match")
    holder.press("a")
    holder.press("a")
    assert person.match.rounds == 1


def test_the_shoulders_step_through_a_replay_and_page_through_a_list(person):
    moves = deal("R1"), play(0, "R1")
    for day in range(1, 30):
        path = write(person.folder / f"records/ayafuda/2026-01-{day:02}.jsonl", *moves)
    holder = Holder(person)
    person.choose("menu.open")
    holder.press("later")
    assert person.dialog.list.selected > 5
    holder.press("b")
    person.app.games.open_record(path)
    replay = person.app.scene.replay
    replay.jump(0)
    holder.press("later", "later", "earlier")
    assert replay.position == 1


def test_a_drifting_stick_leaves_the_pointer_to_the_mouse_and_a_tilted_one_takes_it(person):
    holder = Holder(person)
    holder.tilt(0.15, -0.15)
    assert holder.pointer == MOUSE
    holder.tilt(1, 0)
    assert holder.pointer == (MOUSE[0] + 90, MOUSE[1])
    holder.tilt(0, 1)
    assert holder.pointer[1] == 479
    holder.mouse = 300, 200
    holder.tilt(0.15, 0)
    assert holder.pointer == (300, 200)


@pytest.mark.parametrize("walk", walks(), ids=lambda walk: walk.__name__)
def test_the_d_pad_reaches_every_button_of_every_screen(walk, tmp_path):
    for name, person in screens(walk, tmp_path, "en"):
        window = person.desktop.front
        wanted = [rect for _, rect in stops(person.desktop)]
        if window:
            shown = (each for each in window.buttons if each.shown)
            wanted += [each.rect.moved(*window.rect[:2]) for each in shown]
        assert {rect.center for rect in wanted} <= {*routes(person.desktop, MOUSE)}, name


# This plugs a virtual gamepad into SDL, and presses its A twice a second.
PLUGGED_IN = """
import ctypes, runpy, pyxel
sdl, run = ctypes.CDLL(None), pyxel.run
sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
def run_with_gamepad(update, draw):
    pad = ctypes.c_void_p(sdl.SDL_JoystickOpen(sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)))
    def press_and_update():
        sdl.SDL_JoystickSetVirtualButton(pad, 0, pyxel.frame_count % 30 > 25)
        update()
    run(press_and_update, draw)
pyxel.run = run_with_gamepad
runpy.run_path("run.py", run_name="__main__")
"""


@needs_xvfb
def test_a_gamepad_that_sdl_reports_begins_a_match_in_a_real_window(tmp_path):
    write(tmp_path / "records/ayafuda/2026-01-01.jsonl", *match_events(1))
    environment = os.environ | {"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1"}
    with opened([sys.executable, "-c", PLUGGED_IN, "--data-dir", tmp_path], ROOT, environment):
        eventually(lambda: len([*tmp_path.glob("records/ayafuda/*.jsonl")]) == 2, 20)
