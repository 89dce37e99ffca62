"""These tests check the Ayafuda table in a shared game, which never pauses for one person."""

import re
from itertools import islice, takewhile

import pytest
from msgspec.structs import replace

from remake.app.autopilot import at_the_table
from remake.ayafuda import Card
from remake.events import Ready
from remake.referee.ayafuda.commands import AskHint, Begin
from remake.referee.messages import Back, FreshView, Refused, Say, Update
from remake.scenes.ayafuda.color_dialog import ColorDialog
from remake.scenes.ayafuda.layout import BOTTOM, FIELD, NOTE, PILE, PLATES, slots
from remake.scenes.ayafuda.picture import Picture
from remake.scenes.ayafuda.results import FinalStandings, RoundResult
from remake.scenes.together.lobby import Lobby
from remake.toolbox.input import Input
from tests.scenes.ayafuda.sharing import Sharing
from tests.tours.together import LINKS


@pytest.fixture
def person(person):
    person.app.services.choose(speed="fast", talk=False)
    return person


def at_own_turn(person, **options):
    shared = Sharing(person, **options)
    person.until(lambda: shared.table.controls.to_move)
    return shared


def at_colour_dialog(person, **options):
    shared = at_own_turn(person, **options)
    shared.round.hands[shared.you][0] = Card.parse("WC")
    shared.table.animation.reset(shared.view)
    person.click(slots(BOTTOM, len(shared.view.hand), True)[0].center)
    person.until(lambda: person.dialog)
    return shared


def caught_up(shared):
    """Return True if the table is at rest and shows the referee's current hands and field card."""
    shown, current = shared.table.animation.picture, Picture.of(shared.view)
    hands = [sorted(hand, key=repr) for table in (shown, current) for hand in table.hands]
    return shared.table.animation.at_rest and hands[:4] == hands[4:] and shown.top == current.top


def pixels_in(person, rect):
    return person.screen()[rect.y : rect.bottom, rect.x : rect.right].tobytes()


def test_play_continues_under_an_open_menu_and_a_sound_announces_the_turn(person):
    shared = Sharing(person)
    person.wait(1)
    person.key("f10")
    person.until(lambda: shared.table.controls.to_move)
    assert person.desktop.menu_bar.open is not None
    assert person.sounds.count("turn") == 1


def test_a_shared_table_gives_no_hints(person):
    person.app.services.choose(original=False)
    shared = at_own_turn(person)
    person.key("h")
    person.key("i", command=True)
    assert AskHint() not in shared.sent


def test_the_clock_runs_on_the_plate_of_whoever_is_to_move(person):
    shared = at_own_turn(person, turn_seconds=20)
    views = []
    for _ in range(3):
        views.append((pixels_in(person, PLATES[0].marks), pixels_in(person, PLATES[3].marks)))
        person.wait(60)
    own, hosts = map(set, zip(*views, strict=True))
    assert (len(own), len(hosts), "tick" in person.sounds) == (3, 1, False)
    person.until(lambda: shared.view.seconds_left < 9)
    assert "tick" in person.sounds


def test_the_colour_dialog_stays_open_through_updates_that_move_no_card(person):
    shared = at_colour_dialog(person)
    before = pixels_in(person, FIELD)
    shared.match.send(0, Say("hurry"))
    shared.match.drop(0)
    shared.others_play = False
    person.wait(30)
    assert isinstance(person.dialog, ColorDialog)
    assert pixels_in(person, FIELD) == before
    person.press("color.blue")
    assert (shared.round.color, shared.round.blank) == ("B", True)
    person.until(lambda: caught_up(shared), 100)


def test_the_colour_dialog_closes_when_the_turns_time_runs_out(person):
    shared = at_colour_dialog(person, turn_seconds=10)
    person.until(lambda: not person.dialog, 700)
    shared.others_play = False
    person.until(lambda: caught_up(shared), 200)
    assert shared.sent == []


def test_a_refused_card_returns_to_the_hand_and_the_reason_is_shown(person):
    shared = at_colour_dialog(person)
    hand, note = shared.view.hand, NOTE._replace(y=NOTE.y - 20, h=20)
    before = pixels_in(person, note)
    shared.send = lambda command: shared.pending.extend(map(Refused, ("unheard_of", "not_now")))
    person.press("color.blue")
    person.wait(1)
    assert tuple(shared.table.controls.hand) == hand
    assert shared.table.controls.to_move
    assert pixels_in(person, note) != before
    person.wait(300)
    assert pixels_in(person, note) == before


def test_someone_who_is_away_comes_back_with_a_click(person):
    shared = Sharing(person, turn_seconds=1)
    person.until(lambda: shared.table.presence.own_away)
    person.click((600, 460))
    person.wait(1)
    assert (shared.sent, shared.table.presence.own_away) == ([Back()], False)
    assert re.fullmatch(r"A computer player took \d turns for you.", person.desktop.pad().lines[-1])


def test_a_clock_of_three_minutes_counts_down_from_its_start(person):
    at_own_turn(person, turn_seconds=180)
    before = pixels_in(person, PLATES[0].marks)
    person.wait(60)
    assert pixels_in(person, PLATES[0].marks) != before


def test_a_watcher_who_becomes_the_host_can_begin_the_rematch(person):
    shared, sent = Sharing(person, people=5, you=4), []
    for other in range(4):
        shared.match.dismiss(other)
    ended = replace(shared.view, phase="ended")
    person.app.services.open(Lobby(person.app.services, lambda: ended, LINKS, sent.append, bool))
    person.wait(30)
    person.key("return")
    assert (ended.you, sent) == (None, [Begin()])


def test_a_sorted_hand_keeps_its_order_when_the_table_skips_ahead(person):
    shared = at_own_turn(person)
    shared.table.controls.sort()
    person.wait(1)
    before = shared.table.controls.hand
    view = replace(shared.view, hand=(*shared.view.hand, Card.parse("R1")), refusals=())
    shared.pending.append(Update((FreshView(),), view))
    person.wait(1)
    assert shared.table.controls.hand == [*before, Card.parse("R1")] != list(view.hand)


@pytest.mark.parametrize(
    ("moves", "afresh", "ticks"),
    [(10, False, range(10, 60)), (20, False, [1]), (5, True, [1])],
)
def test_a_table_that_has_fallen_behind_speeds_up_or_skips_the_animations(
    person, moves, afresh, ticks
):
    shared = Sharing(person, people=5, you=4)
    shared.others_play = False
    person.wait(100)
    shared.cut_off = True
    person.until(lambda: len(shared.pending) >= moves or shared.another_moves())
    if afresh:
        shared.pending = [Update((FreshView(),), shared.view)]
    shared.cut_off, since = False, shared.now
    person.until(lambda: shared.table.view.moves_made == shared.view.moves_made)
    assert caught_up(shared)
    assert round((shared.now - since) * 60) in ticks


def test_phrases_of_players_and_watchers_show_even_with_talk_off(person, monkeypatch):
    shared = Sharing(person, people=5, begin=False)
    monkeypatch.setitem(person.app.services.words.strings, "phrase.hello", "Hello, all!")
    person.wait(1)
    for speaker in 0, 1, 4:
        before = person.screen()
        shared.match.send(speaker, Say("hello"))
        person.wait(1)
        assert (person.screen() != before).sum() > 1000


def test_the_result_closes_when_the_next_deal_comes(person):
    shared = Sharing(person, people=4)
    playing = at_the_table(person.app, shared.table)
    person.do(takewhile(lambda _: not isinstance(person.dialog, RoundResult), playing))
    assert isinstance(person.dialog, RoundResult)
    person.until(lambda: shared.table.view.round == 2)
    assert person.dialog is None
    assert Ready() not in shared.sent


def test_a_watcher_who_takes_a_seat_is_then_at_the_bottom(person):
    shared = Sharing(person, people=5, you=4)
    shared.match.dismiss(2)
    person.until(lambda: shared.table.controls.to_move)
    assert (shared.table.view.you, shared.table.animation.picture.bottom) == (2, 2)
    person.click(PILE.center)
    assert len(shared.sent) == 1


def test_a_whole_match_ends_on_the_podium_and_a_rematch_closes_it(person):
    shared = Sharing(person, people=4)
    person.do(islice(at_the_table(person.app, shared.table), 100_000))
    person.until(lambda: person.dialog)
    person.press("button.ok")
    person.wait(1)
    assert isinstance(person.dialog, FinalStandings)
    assert shared.sent.count(Ready()) == shared.view.round - 1
    assert "beep" not in person.sounds
    shared.match.send(0, Begin())
    person.do([Input()])
    assert person.dialog is None
