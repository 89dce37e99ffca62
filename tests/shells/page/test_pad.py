"""These tests use the pad as `pad.js` does, through its JSON, but without a browser."""

import json
from contextlib import closing
from itertools import count
from unittest.mock import Mock

import pytest

from remake.ayafuda import Score
from remake.erzhang import Area
from remake.scenes.amounts import signed
from remake.scenes.dialogs.nickname import NicknameDialog
from remake.shells.page.pad import SETTLE_TICKS, PagePad
from remake.storage import read_record
from remake.storage.library import DEMO
from remake.toolbox.buttons import Button
from remake.toolbox.controls import CheckBox
from remake.toolbox.geometry import Rect
from remake.toolbox.lists import ListBox
from remake.toolbox.pad import pad_words
from remake.toolbox.strings import LANGUAGES
from remake.toolbox.windows import Dialog
from remake.toolbox.words import words_in
from tests.support import Person, deal, play

HAND = "R3 G5 WC B7 YS"


class PadUser:
    def __init__(self, person):
        self.person, self._show = person, Mock()
        self.pad = PagePad(person.desktop, self._show, lambda: person.app.services.colors)
        self.pad.turn_on()
        self.wait(1)

    def wait(self, ticks):
        for _ in range(ticks):
            self.person.wait(1)
            self.pad.frame(1, self.person.desktop.stale)

    def until(self, condition):
        self.person.until(lambda: self.pad.frame(1, True) or condition())
        self.pad.invalidate()
        self.wait(1)

    @property
    def json(self):
        return self._show.call_args.args[0]

    def elements(self, element=None):
        _, attributes, content = element or json.loads(self.json)[1]
        inner = [] if isinstance(content, str) else [self.elements(each) for each in content]
        text = content if isinstance(content, str) else " ".join(each[0]["text"] for each in inner)
        return [attributes | {"text": text}, *(each for found in inner for each in found)]

    def having(self, attribute):
        return {each[attribute]: each for each in self.elements() if attribute in each}

    def named(self, name):
        keyed = (each for each in self.elements() if "." in each.get("key", ""))
        return next(each for each in keyed if each.get("aria-label", each["text"]) == name)

    def press(self, element):
        self.pad.press(element["key"])
        self.wait(1)

    def table(self):
        """Return the texts of the cells of each row of the pad's tables."""

        def rows(element):
            tag, _, content = element
            if tag == "tr":
                yield [self.elements(cell)[0]["text"] for cell in content]
            elif not isinstance(content, str):
                yield from (row for each in content for row in rows(each))

        return list(rows(json.loads(self.json)[1]))

    @property
    def header(self):
        return self.having("key")["header"]["text"]

    @property
    def shown(self):
        rows = next(each for each in self.elements() if each.get("class") == "rows")
        return f"{self.header} {rows['text']}"

    @property
    def said(self):
        return self.having("aria-live")["polite"]["text"]


@pytest.fixture
def person(tmp_path):
    person = Person(tmp_path)
    with closing(person.app):
        yield person


@pytest.fixture
def user(person):
    return PadUser(person.sit_at(deal(HAND)))


def test_a_card_is_played_and_every_move_is_told(user):
    user.press(user.having("data-card")["R3"])
    user.until(lambda: user.person.table.controls.to_move)
    assert user.person.record.events[1] == play(0, "R3")
    told = ["You played Red 参 3.", "Matsu ", "Ume ", "Take ", "Your turn."]
    rest = user.said
    for part in told:
        assert part in rest, user.said
        rest = rest.partition(part)[2]


@pytest.mark.parametrize(("original", "unfit"), [(True, set()), (False, {"G5", "YS"})])
def test_only_with_the_aids_does_it_tell_which_cards_fit(person, original, unfit):
    person.app.services.choose(original=original)
    user = PadUser(person.sit_at(deal(HAND)))
    cards = {code: user.having("data-card")[code] for code in HAND.split()}
    assert {code for code in cards if "aria-disabled" in cards[code]} == unfit
    assert {code for code in cards if "Not now" in cards[code]["aria-label"]} == unfit


@pytest.mark.parametrize("original", [True, False])
def test_the_colour_dialog_hides_the_hand_from_the_pad_too(person, original):
    person.app.services.choose(original=original)
    user = PadUser(person.sit_at(deal(HAND)))
    user.press(user.having("data-card")["WC"])
    user.until(lambda: person.dialog)
    assert list(user.having("data-color")) == ["R", "G", "B", "Y"]
    assert ("Green 伍 5" in user.json) != original
    user.press(user.having("data-act")["facts"])
    assert "Matsu: 7 cards, score 0." in user.json
    assert "Green 伍 5" not in user.json
    user.press(user.named("Close"))
    user.press(user.having("data-color")["G"])
    assert person.record.events[1] == play(0, "WC", "G")


def test_a_press_on_a_control_that_has_gone_does_nothing(user):
    gone = [each for each in user.elements() if "." in each.get("key", "")]
    user.person.app.services.alert("Wait")
    for control in gone:
        user.press(control)
        assert user.named("OK")
    assert len(user.person.record.events) == 1


def test_a_press_on_a_disabled_control_does_nothing(user):
    user.person.choose("menu.how_to_play")
    user.until(lambda: True)
    before = user.json
    user.press(user.named("Back"))
    assert user.json == before


def test_a_submenu_is_reached_through_the_menus(user):
    user.press(user.having("data-act")["menus"])
    for name in "Settings", "Language", "日本語":
        user.press(user.named(name))
    assert user.person.app.services.settings.lang == "ja"
    assert user.having("data-act")["draw"]["text"] == "山から取る"


def test_a_field_takes_only_what_the_game_accepts(user):
    services = user.person.app.services
    services.open(NicknameDialog(services, lambda: None))
    user.until(lambda: True)
    user.pad.set_text(user.named("Nickname")["key"], "<b>阿明阿明阿明阿明")
    user.wait(1)
    assert user.named("Nickname")["value"] == "<b>阿明阿明阿明"
    user.press(user.having("data-default")[""])
    assert services.settings.name == "<b>阿明阿明阿明"


class Survey(Dialog):
    """A dialog that was written with no thought of the pad."""

    def __init__(self):
        super().__init__(Rect(100, 100, 300, 200))
        self.muted, self.chosen, self.count = False, [], 0
        self.list = ListBox(Rect(10, 30, 130, 34), 16, self._draw_row, self.chosen.append)
        self.list.count = 3
        mute = CheckBox(Rect(170, 30, 90, 20), "menu.mute", self._mute, checked=lambda: self.muted)
        self.buttons += mute, Button(Rect(200, 170, 80, 20), "button.ok", self.close, ("return",))

    def _mute(self):
        self.muted = True

    def _draw_row(self, canvas, row, rect):
        canvas.label(rect, f"Row {row}")

    def draw_content(self, canvas):
        canvas.text(170, 10, f"Right {self.count}")
        canvas.label(Rect(10, 10, 60, 15), "A heading that is cut short")
        self.list.draw(canvas)


def test_a_new_dialog_gets_its_pad_for_nothing(user):
    user.person.app.services.open(survey := Survey())
    user.until(lambda: True)
    rows = " ".join(user.having("key")["rows"]["text"].split())
    assert rows == "A heading that is cut short Row 0 Row 1 Earlier Later Right 0 Mute"
    for name in "Mute", "Later", "Row 2", "Row 2":
        user.press(user.named(name))
    assert (survey.chosen, user.named("Mute")["aria-checked"]) == ([2], "true")
    assert user.having("data-default")[""]["text"] == "OK"


def test_text_that_keeps_changing_is_read_out_only_when_it_stops(user):
    user.person.app.services.open(survey := Survey())
    for survey.count in range(1, 9):
        user.wait(SETTLE_TICKS // 2)
    user.wait(2 * SETTLE_TICKS)
    assert user.said.count("Right") == user.said.count("Right 8") == 1


def test_the_score_sheet_has_each_figure_under_its_name(person):
    person.app.games.open_record(DEMO)
    record, user = read_record(DEMO), PadUser(person)
    person.app.scene.replay.jump(len(record.events))
    person.choose("menu.score")
    user.until(lambda: True)
    headings, first, *_, totals, _ = user.table()
    deltas = next(event.deltas for event in record.events if isinstance(event, Score))
    assert headings[1:] == ["You", "Matsu", "Ume", "Take"]
    assert first == ["1", *map(signed, deltas)]
    assert totals == ["Total", *map(signed, record.game.totals)]


@pytest.mark.parametrize("original", [True, False])
def test_a_card_that_does_not_fit_says_so_and_leaves_the_last_move(person, original):
    person.app.services.choose(original=original)
    user = PadUser(person.sit_at(deal(HAND)))
    user.press(user.having("data-card")["R3"])
    user.until(lambda: person.table.controls.to_move)
    before, view = user.header, person.table.view
    user.press(user.having("data-card")[next(filter(view.refusal, view.hand)).code])
    assert "Matsu played" in before
    assert user.header == before
    assert ("That card does not fit." if original else "That card is not green") in user.shown


def test_a_hint_marks_its_card_and_gives_its_reason_once(person):
    person.app.services.choose(original=False)
    user = PadUser(person.sit_at(deal(HAND)))
    user.press(user.named("Hint"))
    user.until(lambda: person.table.controls.hint)
    user.wait(2 * SETTLE_TICKS)
    assert user.having("data-hint")[""]["data-card"] == person.table.controls.hint.card.code
    (reason,) = person.desktop.pad().lines
    assert user.shown.count(reason) == user.said.count(reason) == 1


def test_a_name_that_the_screen_has_no_glyph_for_is_whole_on_the_pad(person):
    person.app.services.choose(name="किरण")
    user = PadUser(person.sit_at(deal(HAND)))
    user.press(user.having("data-card")["R3"])
    user.until(lambda: person.table.controls.to_move)
    user.press(user.having("data-act")["facts"])
    assert "किरण" in user.shown
    assert "□" not in user.json


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_string_for_the_pad_replaces_one_that_exists(language):
    strings = words_in(language).strings
    replaced = {key.removeprefix("on_pad.") for key in strings if key.startswith("on_pad.")}
    assert replaced
    assert replaced <= strings.keys()


def test_the_help_and_the_lesson_speak_of_no_click_on_the_pad():
    strings = pad_words(words_in("en")).strings
    lessons = (key for key in strings if key.startswith(("help.", "guide.", "guide_round.")))
    assert [key for key in lessons if "click" in strings[key].lower()] == []


@pytest.fixture
def bettor(person):
    person.app.games.erzhang.seeds = count(1)
    person.app.games.erzhang.start()
    user, table = PadUser(person), person.room_table
    user.until(lambda: not table.view.waiting or user.press(user.having("data-act")["hurry"]))
    user.press(user.having("data-chip")["500"])
    user.press(user.having("data-area")["tian"])
    return user


def test_a_round_stays_readable_until_the_next_stake_and_never_passes_for_a_new_one(bettor):
    user, table = bettor, bettor.person.room_table
    user.press(user.having("data-act")["ready"])
    user.until(lambda: table.picture.shown)
    assert [row[1:3] for row in user.table()[1:]] == [["", ""]] * 4
    shown = table.picture.shown
    user.until(lambda: table.view.phase == "betting")
    rows = {row[0]: row[1:] for row in user.table()}
    assert list(rows) == ["Area", "Bank", "Shun", "Tian", "Di"]
    assert all(card.number in rows["Tian"][0] for card in shown.hands[Area.TIAN])
    assert rows["Tian"][2] == signed(shown.payouts[0])
    assert "Your result" not in user.shown
    user.press(user.having("data-area")["di"])
    assert user.table() == []


def test_a_screen_reader_hears_once_that_time_is_short_and_nothing_of_other_stakes(bettor):
    table, before = bettor.person.room_table, bettor.said
    bettor.until(lambda: table.countdown.seconds_left < 2)
    assert bettor.said.removeprefix(before).strip() == "10 seconds left."


def test_a_bet_in_the_room_is_placed_and_its_result_told(bettor):
    user, table = bettor, bettor.person.room_table
    assert "You have 500 on Tian." in user.said
    user.press(user.having("data-act")["ready"])
    user.until(lambda: table.picture.shown)
    assert "Your result" not in user.json
    user.press(user.having("data-act")["hurry"])
    user.until(lambda: table.picture.verdict)
    assert f"Your result is {table.picture.shown.payouts[0]:+}." in user.said


def test_the_guided_round_speaks_on_the_pad_and_objects_to_a_wrong_card(person):
    person.app.ayafuda.guided_round()
    user, table, words = PadUser(person), person.app.scene, pad_words(person.app.services.words)
    user.until(lambda: table.step)
    assert words(f"guide_round.{table.step.key}") in user.having("key")["rows"]["text"]
    unfit = next(card for card in table.controls.hand if table.view.refusal(card))
    user.press(user.having("data-card")[unfit.code])
    assert words("guide_round.no_fit_title") in user.having("key")["rows"]["text"]
    assert user.named("Skip Lesson")
