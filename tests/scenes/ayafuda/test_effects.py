"""These tests check the table's effects, the result dialogs and Balloon Help."""

import itertools

import msgspec
import numpy as np
import pytest

from remake.ayafuda import Card, Color
from remake.scenes.ayafuda.art import art
from remake.scenes.ayafuda.layout import FIELD, PILE, PLATES, TRAYS, slots
from remake.scenes.ayafuda.picture import Effect
from remake.scenes.ayafuda.pieces import CARD_PALETTES
from remake.scenes.ayafuda.results import FinalStandings
from remake.storage import read_record
from remake.toolbox.canvas import Canvas
from remake.toolbox.input import Input
from remake.toolbox.palette import BLACK, CLEAR
from tests.support import Person, cards, deal, draw, play
from tests.tours.ayafuda import HAND, MATCH, hold, in_the_midst_of, round_won_by


def overlap(a, b):
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom


def times_shown(sprite, pixels):
    """Return how many times a sprite appears in a picture."""
    inked = np.argwhere(sprite.pixels != CLEAR)[::7]
    h, w = np.subtract(pixels.shape, sprite.pixels.shape)
    found = np.ones((h, w), bool)
    for y, x in inked:
        found &= pixels[y : y + h, x : x + w] == sprite.pixels[y, x]
    return found.sum()


@pytest.mark.parametrize("winner", range(4))
def test_the_result_covers_neither_the_winning_card_nor_any_hand(person, winner):
    outline = round_won_by(person, winner).outline
    assert not overlap(outline, FIELD)
    for side in set(range(4)) - {winner}:
        cards = [slot for count in range(1, 30) for slot in slots(side, count, True)]
        assert not any(overlap(outline, slot) for slot in cards)
    own = times_shown(art("scroll-own"), person.screen())
    assert (own, "win" in person.sounds, "lose" in person.sounds) == (
        (1, True, False) if winner == 0 else (0, False, True)
    )


@pytest.mark.parametrize(("machine", "pictures"), [("modern", 25), ("iici", 5)])
def test_the_results_points_count_up_and_a_click_ends_the_count(tmp_path, machine, pictures):
    watching, hurrying = (Person(tmp_path / name, machine=machine) for name in "ab")
    seen, result = set(), round_won_by(watching, 0)
    while result.part < 1:
        watching.wait(1)
        seen.add(watching.screen().tobytes())
    assert pictures < len(seen) < 2.5 * pictures
    round_won_by(hurrying, 0)
    hurrying.click(FIELD.center)
    hurrying.do([Input()])
    assert (hurrying.screen() == watching.screen()).all()


@pytest.mark.parametrize(
    ("totals", "firsts"), [((9, 5, -4, -10), 1), ((-7, 7, 7, -7), 2), ((0, 0, 0, 0), 4)]
)
def test_only_first_place_has_the_seal(person, totals, firsts):
    view = person.sit_at(*read_record(MATCH).events).table.view
    canvas = Canvas(640, 480, person.app.services.words)
    FinalStandings(person.app.services, msgspec.structs.replace(view, totals=totals)).draw(canvas)
    assert times_shown(art("victory-seal"), canvas.pixels) == firsts


def test_the_podium_is_read_out_from_first_place_to_last(person):
    view = msgspec.structs.replace(
        person.sit_at(*read_record(MATCH).events).table.view, totals=(-7, 2, 9, -4)
    )
    services = person.app.services
    table = FinalStandings(services, view).pad(services.words).rows[0]
    lines = [" ".join(row[:3]) for row in table.rows]
    assert lines == ["Ume 1st +9", "Matsu 2nd +2", "Take 3rd -4", "You 4th -7"]


@pytest.mark.parametrize("back", [0, 1])
def test_a_replays_result_and_podium_leave_its_controller_in_view(person, back):
    record = read_record(MATCH)
    replay = person.app.games.replay(record, len(record.events) - back).replay
    canvas = Canvas(640, 480, person.app.services.words)
    replay.draw_over_controls(canvas)
    assert (canvas.pixels[240:340, 150:490] != CLEAR).all()
    assert (canvas.pixels[replay.controller_rect.y :] == CLEAR).all()


def test_the_gift_burst_grows_with_each_gift_that_is_added(tmp_path):
    gifts, sizes = [play(1, "RD"), play(2, "GD"), play(3, "BD"), play(0, "YD")], []
    person = Person(tmp_path, original=False, talk=False)
    for count in range(1, 5):
        path = person.sit_at(deal("YD", "RD", "GD", "BD", dealer=1), *gifts[:count]).record.path
        viewer = person.app.games.replay(read_record(path), count)
        viewer.step()
        picture = viewer.replay.animation.picture
        person.until(lambda p=picture: p.callout and p.callout.part > 0.5)
        with_burst, picture.callout = person.screen(), None
        sizes.append((with_burst != person.screen()).sum())
    assert all(later > 1.15 * size for size, later in itertools.pairwise(sizes))


def test_a_click_hurries_the_last_card_banner(person):
    hold(person.sit_at(deal(HAND)), "R9 B2")
    person.click_card("R9")
    in_the_midst_of(person, Effect.LAST_CARD)
    person.click(TRAYS[1].center)
    person.wait(3)
    assert person.table.animation.at_rest


def test_the_speed_setting_applies_with_original_behaviour(tmp_path):
    def ticks(speed):
        person, count = Person(tmp_path / speed, speed=speed).sit_at(deal(HAND)), 0
        person.click_card("RS")
        while not person.table.animation.at_rest:
            person.wait(1)
            count += 1
        return count

    assert ticks("fast") < 0.6 * ticks("normal") < 0.5 * ticks("slow")


def test_at_fast_a_card_drawn_and_played_takes_as_long_as_one_from_the_hand(tmp_path):
    def ticks(name, hand):
        person = Person(tmp_path / name, speed="fast").sit_at(deal("R9", "", "", hand, dealer=3))
        person.round.pile[:] = cards("R2 R2")
        counted = itertools.count()
        person.until(lambda: next(counted) and person.table.controls.to_move)
        return next(counted), person.round.field.code

    (drawing, drawn), (playing, held) = ticks("a", "G1"), ticks("b", "R1")
    assert (drawing, drawn, held) == (playing, "R2", "R1")


def test_the_score_opens_clear_of_the_field_the_pile_the_plates_and_the_hand(person):
    person.sit_at(deal(HAND)).choose("menu.score")
    outline = person.desktop.windows[-1].outline
    in_view = FIELD, PILE, TRAYS[0], *(plate.sheets[0] for plate in PLATES)
    assert not any(overlap(outline, rect) for rect in in_view)


@pytest.mark.parametrize("original", [True, False])
def test_balloon_help_explains_every_part_but_cards_only_without_original_behaviour(
    tmp_path, original
):
    person = Person(tmp_path, original=original)
    person.sit_at(deal(HAND, "", "", "RD", dealer=3), play(3, "RD"))
    words, table = person.app.services.words, person.table
    grid = [(x, y) for x in range(0, 640, 8) for y in range(20, 480, 8)]
    explanations = {table.explain(words, point) for point in grid}
    assert len(explanations) == (14 if original else 22)
    assert all(table.explain(words, p) for p in grid if any(t.holds(p) for t in TRAYS))
    point = person.card_point("GR")
    person.do([Input(point)])
    assert table.explain(words, point) == words("explain.own_hand") * original
    assert bool(table.controls.explained_card()) != original


@pytest.mark.parametrize("original", [True, False])
def test_gift_boxes_rays_and_talk_are_only_without_original_behaviour(tmp_path, original):
    person = Person(tmp_path, original=original).sit_at(deal(HAND, "", "", "RD", dealer=3))
    in_the_midst_of(person, Effect.GIFT)
    assert bool(times_shown(art("parcel"), person.screen())) != original
    round_won_by(person, 0)
    beside_the_card = np.s_[126:224, 150:260]
    assert (
        person.screen()[beside_the_card] == art("table").pixels[beside_the_card]
    ).all() == original
    assert person.app.services.behaviour.talk != original
    person.key("return")
    person.choose("menu.talk")
    person.key("b", command=True)
    assert person.app.services.behaviour.talk == original  # once chosen, it stays


@pytest.mark.parametrize(
    ("card", "effect", "flashing"),
    [("RS", Effect.SKIP, [0]), ("RD", Effect.GIFT, [0]), ("RR", Effect.REVERSE, [])],
)
def test_the_quiet_table_flashes_the_plate_of_the_player_concerned(person, card, effect, flashing):
    person.sit_at(deal(HAND, "", "", card, dealer=3))
    in_the_midst_of(person, effect)
    screen, corners = person.screen(), (plate.name for plate in PLATES)
    assert [
        side for side, (x, y, *_) in enumerate(corners) if screen[y, x - 1] == BLACK
    ] == flashing


def test_discards_lie_face_up_and_as_the_animation_left_them(person):
    opening = deal("Y2", "G7", "G2", "", dealer=1)
    person.sit_at(opening, play(1, "G7"), play(2, "G2"), draw(3, "Y9")).click_card("Y2")
    picture = person.table.animation.picture
    person.settle()
    heap = dict(enumerate(map(Card.parse, ("R7", "G7", "G2"))))
    assert picture.discards == person.table.animation.picture.discards == heap
    x, y, w, h = FIELD.inset(-24, -4)
    around = person.screen()[y : y + h, x : x + w]
    assert {color for color in Color if CARD_PALETTES[color].body in around} == {*Color} - {
        Color.BLUE
    }


def test_the_table_counts_every_round_even_when_the_dealer_stays(person):
    round_won_by(person, 0, as_dealer=True)
    before = person.table.animation.picture
    person.key("return")
    person.settle()
    after = person.table.animation.picture
    assert (after.round, after.deals_passed) == (before.round + 1, before.deals_passed)
    assert after.round == person.match.rounds


@pytest.mark.parametrize(
    ("level", "you", "offered"), [("greedy", 0, "casual"), ("random", 1, None), ("expert", 0, None)]
)
def test_a_first_place_is_offered_the_next_level(person, level, you, offered):
    record, levels = read_record(MATCH), [level] * 4
    levels[you] = "person"
    person.sit_at(
        *record.events, start=msgspec.structs.replace(record.start, levels=levels, you=you)
    )
    person.key("return", "space")
    assert ("score.next_level" in [each.label for each in person.dialog.buttons]) == bool(offered)
    if offered:
        person.press("score.next_level")
        assert (person.record.start.levels[1], person.app.services.level) == (offered, offered)
