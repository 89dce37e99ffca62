"""These tests choose the menu items that every game has."""

import json
import os
import shutil

import numpy as np
import pytest
from PIL import Image

from remake.ai import LEVELS
from remake.cli import main
from remake.cli.arguments import parse
from remake.cli.play import make_app
from remake.scenes.erzhang.how_to_play import how_to_play as erzhang_rules
from remake.storage import read_record
from remake.toolbox.input import Input
from remake.toolbox.strings import LANGUAGES
from remake.toolbox.words import words_in
from tests.support import GOLDEN, Person, deal, play, write

MATCH = GOLDEN / "match-random.jsonl"
HAND_ROWS = slice(380, 470)


def labels(person, title):
    person.screen()
    (menu,) = (menu for menu in person.desktop.menu_bar.menus if menu.title == title)
    return [item.label for item in menu.items if item]


def test_the_menus_are_short_and_keep_every_shortcut(person):
    person.sit_at(deal())
    assert labels(person, "File") == [
        "New Match…",
        "Open…",
        "Close",
        "Back Up…",
        "Restore…",
        "Quit",
    ]
    assert ", ".join(labels(person, "Settings")) == (
        "All As in 1994, Original Behaviour, Machine, Monitor, Nickname and Portrait…, "
        "Corner Numerals, Opponents Talk, Animation, Volume, Mute, Language, Full Screen"
    )
    assert len(labels(person, "Extras")) == 8
    assert [key for key in "nolqdjgbufst/" if not person.desktop.menu_bar.has_shortcut(key)] == []


def test_all_as_in_1994_sets_three_things_and_gives_back_the_speed_and_colours(helped):
    def chosen():
        settings = helped.app.services.settings
        return settings.original, settings.machine, settings.monitor

    helped.choose("menu.all_1994")
    assert chosen() == (True, "iici", "1994")
    helped.choose("menu.all_1994")
    assert chosen() == (True, "modern", "modern")


def test_the_help_menu_has_the_rules_of_the_game_on_the_screen(person):
    person.app.games.erzhang.start()
    person.screen()
    bar = person.desktop.menu_bar
    person.click(bar.title_rect(-2).center)
    person.click(bar.item_rects(-2)[2].center)
    person.wait(20)
    assert person.desktop.front.pages[0].key == erzhang_rules().pages[0].key


def test_new_match_changes_nothing_until_begin_and_stores_only_what_was_changed(person):
    def stored():
        return json.loads((person.folder / "settings.json").read_text())

    person.app.services.choose(volume=3)
    before = stored()
    for last_key in "escape", "return":
        assert (stored(), person.table) == (before, None)
        person.key("n", command=True)
        person.press("laps.1")
        person.key(last_key)
    assert stored() == before | {"laps": 1}  # the level came from a flag
    assert person.record.start.levels[1:] == ["greedy"] * 3
    person.key("n", command=True)
    person.key("down", "return")
    assert (person.record.start.laps, person.record.start.levels[1]) == (1, "casual")


@pytest.mark.parametrize(
    ("options", "marks", "hides"),
    [
        ("", False, True),
        ("--no-original", True, False),
        ("--numerals", True, True),
        ("--no-original --no-numerals", False, False),
    ],
)
def test_numerals_follow_original_behaviour_until_they_are_chosen(tmp_path, options, marks, hides):
    behaviour = make_app(parse([*options.split(), "--data-dir", str(tmp_path)])).services.behaviour
    assert (behaviour.corner_marks, behaviour.dialog_hides_hand) == (marks, hides)


def test_numerals_that_were_chosen_stay_when_original_behaviour_changes(person):
    plain = person.sit_at(deal()).screen()
    person.choose("menu.numerals")
    assert (person.screen()[HAND_ROWS] != plain[HAND_ROWS]).any()
    person.key("b", "b", command=True)
    assert Person(person.folder).app.services.behaviour.corner_marks


@pytest.mark.parametrize("kind", ["--png", "--gif"])
def test_the_monitor_of_1994_lightens_the_palette_and_keeps_the_indices(tmp_path, kind):
    record, saved = write(tmp_path / "a.jsonl", deal()), {}
    for monitor in "modern", "1994":
        out = tmp_path / f"{monitor}.{kind[2:]}"
        options = [kind, str(out), "--monitor", monitor, "--data-dir", str(tmp_path)]
        assert main(["replay", str(record), *options]) == 0
        with Image.open(out) as picture:
            saved[monitor] = np.asarray(picture), picture.getpalette()
    assert (saved["modern"][0] == saved["1994"][0]).all()
    shown = dict(zip(saved["modern"][1], saved["1994"][1], strict=True))
    assert [shown[level] for level in (0, 0x33, 0x99, 0xFF)] == [0, 84, 179, 255]


def test_a_nickname_and_a_portrait_show_at_once_and_are_remembered(person):
    person.sit_at(deal()).choose("menu.nickname")
    person.do([Input(text="江心屿上的老茶客官")])
    person.click_in(person.dialog.buttons[3].rect)
    person.key("return")
    person.wait(2)
    you = person.table.view.players[0]
    assert (you.name, you.portrait) == ("江心屿上的老茶客", "fox")
    later = Person(person.folder)
    later.app.ayafuda.new_match()
    assert read_record(later.record.path).start.players[0] == "江心屿上的老茶客"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_levels_are_named_in_a_players_words(language):
    for level in LEVELS:
        assert level not in words_in(language)(f"opponents.{level}").lower()


def test_a_window_that_was_moved_opens_there_in_the_next_run(person):
    person.sit_at(deal()).choose("menu.statistics")
    x, y = person.desktop.front.rect[:2]
    grip, goal = (x + 100, y - 8), (x + 80, y + 7)
    person.do([Input(grip, True, True), Input(goal, down=True), Input(goal, released=True)])
    person.app.close()
    later = Person(person.folder)
    later.sit_at(deal()).choose("menu.statistics")
    assert later.desktop.front.rect[:2] == (x - 20, y + 15)


def test_save_picture_is_the_screen_without_the_pointer(person, pictures):
    screen = person.sit_at(deal("R1")).screen()
    person.choose("menu.save_picture")
    (path,) = pictures.iterdir()
    assert path.name in person.dialog.text
    with Image.open(path) as saved:
        assert (np.asarray(saved) == screen).all()


@pytest.mark.parametrize("stop", [False, True])
def test_save_film_shows_its_progress_and_can_be_stopped(person, pictures, stop):
    person.sit_at(deal("R1 R2", "R3", "R4", "R5"), *map(play, range(4), ("R1", "R3", "R4", "R5")))
    person.choose("menu.save_film")
    progress = person.dialog
    person.until(lambda: 0 < progress.part < 1)
    person.key(*["escape"] * stop)
    person.until(lambda: person.dialog is not progress)
    person.wait(1)
    if stop:
        assert (list(pictures.iterdir()), person.dialog) == ([], None)
    else:
        (path,) = pictures.iterdir()
        with Image.open(path) as film:
            assert (path.name in person.dialog.text, film.n_frames > 20) == (True, True)
    assert (person.app.scene, len(person.record.events)) == (person.table, 5)


@pytest.mark.parametrize("item", ["menu.save_picture", "menu.save_film"])
def test_a_picture_that_cannot_be_saved_says_why(person, pictures, item):
    pictures.write_text("in the way")
    person.sit_at(deal()).choose(item)
    person.wait(5)
    assert "could not be saved" in person.dialog.text


def test_open_deletes_a_record_after_asking_but_not_the_one_in_play(person):
    person.app.ayafuda.new_match()
    old = shutil.copy(MATCH, person.app.services.library.folder("ayafuda"))
    os.utime(old, (0, 0))
    person.choose("menu.open")
    person.wait(99)
    person.key("down", "delete", "return")
    assert len(person.app.services.library.records()) == 2
    person.key("delete")
    person.press("button.delete")
    assert person.app.services.library.records() == [person.record.path]
    person.key("up", "delete")
    person.press("button.delete")
    assert "still open" in person.dialog.text


def test_a_choice_that_could_not_be_saved_is_saved_on_leaving(person):
    (person.folder / "settings.json").mkdir()
    person.choose("menu.mute")
    (person.folder / "settings.json").rmdir()
    person.app.close()
    assert Person(person.folder).app.services.settings.mute


def test_open_says_where_the_records_are(person):
    person.choose("menu.open")
    person.press("button.folder")
    person.press("button.copy")
    assert person.desktop.clipboard.paste() == str(person.folder / "records")
