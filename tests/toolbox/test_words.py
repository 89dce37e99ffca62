import re

import pytest

from remake.toolbox.canvas import Canvas
from remake.toolbox.palette import BLACK
from remake.toolbox.words import LANGUAGES, LINE, bold_latin_font, words_in


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_every_string_with_the_same_placeholders(language):
    def placeholders(words):
        strings = words.strings.items()
        return {k: set(re.findall(r"{\w+", s)) for k, s in strings if not k.endswith("_one")}

    assert placeholders(words_in(language)) == placeholders(words_in("en"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_font_has_every_character(language):
    words = words_in(language)
    names = "".join(words_in(other)("language.name") for other in LANGUAGES)
    text = "".join(words.strings.values()).replace("\n", "") + names + "⌘親庄顺×–…±□"
    assert words.legible(text) == text


def test_only_built_in_names_are_translated_and_missing_glyphs_become_boxes():
    words = words_in("ja")
    assert words.name(("Ume", False)) == "Ume"
    assert [words.name((name, True)) for name in ("Ume", "{n} Zoë", "渡邊", "a\x1b😀")] == [
        "梅",
        "{n} Zoë",
        "渡邊",
        "a□□",
    ]


def test_lines_break_at_words_and_never_before_a_full_stop():
    assert words_in("en").wrap("one two three", 48) == ["one two", "three"]
    assert words_in("ja").wrap("あいうえ。お", 48) == ["あいう", "え。お"]
    assert words_in("en").wrap("x" * 12, 36) == ["x" * 6] * 2


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_nickname_in_any_script_shows_in_any_language(language):
    names = "温州瓯江 渡邊さくら Łukasz Dvořák İpek Œuvre Győző"
    assert words_in(language).legible(names) == names


def test_the_bold_font_has_the_accents_and_signs():
    letters = [chr(code) for code in range(0xC0, 0x100)] + list("ŁłŒœŠšŽžČčŘřĘęŐőİığ×−±–—‘’“”…")
    assert [char for char in letters if not bold_latin_font().text_width(char)] == []


def ink(text, bold, language="en"):
    canvas = Canvas(40, LINE, words_in(language))
    canvas.text(0, 0, text, bold=bold)
    return canvas.pixels == BLACK


@pytest.mark.parametrize("bold", [False, True])
@pytest.mark.parametrize("language", LANGUAGES)
def test_an_ellipsis_stands_on_the_baseline(language, bold):
    assert ink("…", bold, language).nonzero()[0].max() == ink("E", bold).nonzero()[0].max()


def test_bold_kanji_are_heavier_and_no_two_strokes_run_together():
    def strokes(pixels):
        return (pixels[:, :-1] & ~pixels[:, 1:]).sum()

    plain, bold = ink("贈", False), ink("贈", True)
    assert bold.sum() > 1.2 * plain.sum()
    assert strokes(bold) == strokes(plain)
