"""These tests choose the menu items that every game has."""

import os
import shutil

import numpy as np
import pytest
from PIL import Image

from remake.ai import LEVELS
from remake.storage import read_record
from remake.toolbox.input import Input
from remake.toolbox.words import LANGUAGES, words_in
from tests.support import GOLDEN, Person, deal, play

MATCH = GOLDEN / "match-random.jsonl"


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
    assert "being played" in person.dialog.text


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
