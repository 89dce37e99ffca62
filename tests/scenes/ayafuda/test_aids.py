"""These tests check the aids that the table shows when original behaviour is off."""

from itertools import combinations

import numpy as np
import pytest

from remake.app.autopilot import greedy_move
from remake.ayafuda import CARDS, DRAW, KEEP, Card, Color, Draw
from remake.ayafuda.cards import COLORS
from remake.scenes import behaviour
from remake.scenes.ayafuda.color_dialog import ColorDialog
from remake.scenes.ayafuda.layout import AT_A_TABLE, BOTTOM, NOTE, PILE
from remake.scenes.ayafuda.painting import draw_table
from remake.scenes.ayafuda.pieces import CARD_PALETTES, LARGE, SMALL, face, shaded
from remake.scenes.ayafuda.plates import Faces
from remake.scenes.behaviour import ORIGINAL
from remake.storage import read_record
from remake.toolbox.canvas import Canvas
from remake.toolbox.input import Input
from remake.toolbox.palette import CREAM, RGB
from tests.scenes.ayafuda.sharing import Sharing
from tests.support import Person, cards, deal, draw, play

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
    monkeypatch.setattr(behaviour, "ORIGINAL", ORIGINAL._replace(**{aid: True}))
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
    helped.key("f10", "right", "right", "down", "down", "right", "up", "return")  # By Worth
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


NOTHING_FITS = "G0 GR B2 B3 Y4 Y5 YD"


@pytest.mark.parametrize(
    ("original", "hand", "draws"),
    [(False, NOTHING_FITS, True), (False, "R9", False), (True, NOTHING_FITS, False)],
)
def test_only_a_forced_draw_is_made_by_itself_and_only_with_help(tmp_path, original, hand, draws):
    person = Person(tmp_path, original=original).sit_at(deal(hand))
    person.wait(30)
    assert len(person.record.events) == 1  # the pause can be seen
    person.wait(30)
    assert [type(event) for event in person.record.events[1:]] == [Draw] * draws
    assert not read_record(person.record.path).helped


def test_the_table_is_redrawn_in_the_frame_of_a_forced_draw(helped):
    helped.sit_at(deal(NOTHING_FITS))
    while len(helped.record.events) == 1:
        helped.screen()
        helped.wait(1)
    assert helped.desktop.stale


def test_a_card_drawn_by_itself_that_fits_waits_for_the_person(helped):
    helped.sit_at(deal(NOTHING_FITS)).round.pile[:] = cards("R1 R1")
    helped.wait(400)
    assert (helped.round.turn, helped.round.drawn) == (0, Card.parse("R1"))


def test_nothing_is_drawn_by_itself_at_a_shared_table(helped):
    sharing = Sharing(helped)
    controls = sharing.table.controls
    while True:
        helped.until(lambda: controls.to_move)
        if [*controls.to_move.offers] == [DRAW]:
            break
        sharing.table.choose(next(iter(controls.to_move.offers)), None)
    before = sharing.table.view.moves_made
    helped.wait(200)
    assert sharing.table.view.moves_made == before


@pytest.mark.parametrize(
    ("events", "why"),
    [
        ([deal("R9 G0")], "That card is not red, and not a 漆 7."),
        ([deal("B9 G0", "", "", "WC", dealer=3), play(3, "WC", "B")], "That card is not blue, the"),
        (GIFT_PENDING, "Not now: only a one-colour 贈"),
    ],
)
def test_a_card_that_does_not_fit_says_why_on_the_pad_and_aloud(helped, events, why):
    helped.sit_at(*events).click_card("G0")
    assert helped.desktop.pad().lines[-1].startswith(why)
    assert helped.desktop.news[-1].startswith(why)
    helped.key("b", command=True)
    helped.click_card("G0")
    assert helped.desktop.pad().lines[-1] == "That card does not fit."


def test_last_moves_shows_the_colour_on_which_somebody_drew(helped):
    helped.sit_at(deal("B9", dealer=3, field="B7"), draw(3, "Y9"))
    x, y, w, _ = AT_A_TABLE.last_moves
    row = helped.screen()[y + 20 : y + 36, x : x + w]
    assert [color for color in Color if CARD_PALETTES[color].body in row] == [Color.BLUE]
