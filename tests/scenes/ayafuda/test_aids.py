"""These tests check the aids that the table shows when original behaviour is off."""

from itertools import combinations

import numpy as np
import pytest

from remake.app.bench.autopilot import greedy_move
from remake.ayafuda import CARDS, KEEP, Card, Color
from remake.ayafuda.cards import COLORS
from remake.scenes import services
from remake.scenes.ayafuda.color_dialog import ColorDialog
from remake.scenes.ayafuda.faces import Faces
from remake.scenes.ayafuda.layout import BOTTOM, NOTE, PILE
from remake.scenes.ayafuda.painting import draw_table
from remake.scenes.ayafuda.pieces import LARGE, SMALL, face, shaded
from remake.scenes.behaviour import ORIGINAL
from remake.storage import read_record
from remake.toolbox.canvas import Canvas
from remake.toolbox.input import Input
from remake.toolbox.palette import CREAM, RGB
from tests.support import Person, cards, deal, play

GIFT_PENDING = deal("R9 RS G0 GR B2 YD WC", "", "", "RD", dealer=3), play(3, "RD")


def test_with_original_behaviour_no_aid_is_on_the_screen(tmp_path):
    """An aid that was showing when original behaviour was turned on must disappear too."""
    person = Person(tmp_path, original=False, talk=False).sit_at(*GIFT_PENDING)
    person.key("h", "right")
    person.until(lambda: person.table.controls.hint)
    person.key("b", command=True)
    person.key("h", "right", "d")
    point = person.card_point("G0")
    person.do([Input(point)])

    plain = Canvas(640, 480, person.app.services.words)
    draw_table(plain, person.table.animation.picture, ORIGINAL, Faces())
    rows, columns = np.nonzero(person.screen()[25:475] != plain.pixels[25:475])
    assert person.round.owed == 2
    assert abs(rows + 25 - point[1]).max() < 16  # nothing but the pointer
    assert abs(columns - point[0]).max() < 16


@pytest.mark.parametrize(
    "aid", ["corner_marks", "playable_stand_out", "balloons", "figures", "last_moves", "prompts"]
)
def test_each_aid_changes_the_screen(person, monkeypatch, aid):
    person.sit_at(*GIFT_PENDING).do([Input(person.card_point("G0"))])
    before = person.screen()
    monkeypatch.setattr(services, "ORIGINAL", ORIGINAL._replace(**{aid: True}))
    assert (person.screen() != before).sum() > 100


def ink_in_grey(pixels):
    """Return which pixels stand out from the card's background when it is seen in greyscale."""
    grey = RGB[pixels] @ [0.299, 0.587, 0.114]
    return abs(grey - grey[0, 0]) > 60


@pytest.mark.parametrize("dimming", [lambda sprite: sprite, shaded])
def test_in_greyscale_every_card_differs_in_the_corner_that_a_crowded_hand_shows(dimming):
    corners = {
        ink_in_grey(dimming(face(c, LARGE, True)).pixels[4:29, 4:16]).tobytes() for c in CARDS
    }
    assert len(corners) == len(CARDS)


@pytest.mark.parametrize("size", [LARGE, SMALL])
def test_in_greyscale_the_blank_cards_differ(size):
    inks = [ink_in_grey(face(color, size, True).pixels[8:-15, 6:-6]) for color in Color]
    assert all((a != b).sum() > 25 for a, b in combinations(inks, 2))


def test_a_hint_is_the_experts_move(helped):
    helped.sit_at(*GIFT_PENDING).choose("menu.hint")
    helped.until(lambda: helped.table.controls.hint)
    assert helped.table.controls.hint.card == Card.parse("YD")
    reason = helped.screen()[NOTE.y - 30 : NOTE.y, NOTE.x : NOTE.right]
    assert (reason == CREAM).mean() > 0.6


@pytest.mark.parametrize(
    ("order", "hand"),
    [
        ("color", "R9 RS G0 GR B2 YD WC"),
        ("glyph", "G0 B2 R9 GR RS YD WC"),
        ("worth", "G0 B2 R9 RS GR YD WC"),
    ],
)
def test_the_hand_stays_sorted(helped, order, hand):
    helped.sit_at(deal("WC B2 YD RS G0 R9 GR")).choose(f"sorted.{order}")
    helped.wait(1)
    assert helped.table.controls.hand == list(cards(hand))
    helped.click(PILE.center)
    helped.settle()
    shown = helped.table.controls.hand
    assert [card for card in cards(hand) if card in shown] == list(
        dict.fromkeys(c for c in shown if c in cards(hand))
    )


def test_space_makes_no_move_and_keys_play_while_the_score_sheet_is_open(helped):
    helped.sit_at(deal("R9")).key("space", "space", "space")
    assert helped.round.turn == BOTTOM
    helped.choose("menu.score")
    helped.key("tab", "return")
    assert helped.round.field == Card.parse("R9")


def test_a_whole_match_can_be_played_by_keyboard_alone(helped):
    helped.app.ayafuda.start()
    helped.key("f10", *["right"] * 5, "up", "return")  # Table, Keep Sorted by Worth
    helped.wait(20)
    assert helped.app.services.settings.keep_sorted == "worth"
    helped.app.services.choose(speed="fast")
    table, color = helped.table, None
    while table.view.phase != "ended":
        helped.until(lambda: helped.dialog or table.controls.to_move or table.view.phase == "ended")
        if isinstance(helped.dialog, ColorDialog):
            helped.key(str(COLORS.index(color) + 1))
        elif helped.dialog:
            helped.key("return")
        elif view := table.controls.to_move:
            move = greedy_move(view)
            color = move.color
            if move.card is None:
                helped.key("k" if move == KEEP else "d")
                continue
            if not view.drawn:
                helped.key(*["right"] * (table.controls.hand.index(move.card) + 1))
            helped.key("return")
    assert read_record(helped.record.path).game.finished
    assert "beep" not in helped.sounds


def test_a_balloon_comes_up_under_a_pointer_that_moved_while_a_dialog_was_open(helped):
    point = helped.sit_at(deal("R9")).card_point("R9")
    helped.choose("menu.about")
    for input in Input(point, key="return"), *[Input(point)] * 12:
        helped.do([input])
        helped.app.draw()
    assert (helped.desktop.screen.pixels.copy() == helped.screen()).all()


def test_a_hints_reason_is_not_hidden_by_a_temporary_note(helped):
    def note_pixels():
        helped.until(lambda: helped.table.controls.hint)
        return helped.screen()[NOTE.y - 100 : NOTE.y, NOTE.x : NOTE.right]

    helped.sit_at(*GIFT_PENDING).choose("menu.hint")
    reason = note_pixels()
    helped.table.show_note("Something else")
    assert (note_pixels() == reason).all()
