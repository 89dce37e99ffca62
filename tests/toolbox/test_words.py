import re

import pytest

from remake.toolbox import numpy_raster
from remake.toolbox import words as words_module
from remake.toolbox.canvas import Canvas
from remake.toolbox.palette import BLACK
from remake.toolbox.strings import LANGUAGES
from remake.toolbox.words import LINE, Words, bold_latin_font, words_in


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
    assert [char for char in text if not words.font.text_width(char)] == []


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
    assert words_in("en").wrap("a red 贈, and", 48) == ["a red", "贈, and"]
    assert words_in("en").wrap("x" * 12, 36) == ["x" * 6] * 2


@pytest.mark.parametrize("width", range(150, 400, 12))
def test_no_japanese_paragraph_ends_with_a_lone_syllable(width):
    words = words_in("ja")
    for paragraph in words("about.text").split("\n\n"):
        lines = words.wrap(paragraph, width)
        assert "".join(lines).replace(" ", "") == paragraph.replace(" ", "").replace("\n", "")
        assert len(lines[-1]) > 2 and max(map(words.width, lines)) <= width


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


def test_every_unified_ideograph_and_hangul_syllable_has_a_glyph():
    codes = *range(0x3400, 0x4DB6), *range(0x4E00, 0x9FCC), *range(0xAC00, 0xD7A4)
    text = "".join(map(chr, codes)) + "﨑﨔ㅋ"
    runs = words_in("zh").runs(text)
    assert [char for font, run in runs for char in run if font.text_width(char) != 12] == []


@pytest.mark.parametrize("bold", [False, True])
def test_a_rare_character_is_drawn_between_its_neighbours_and_on_their_line(bold):
    step = words_in("en").width("国", bold)
    assert words_in("en").width("国﨑한", bold) == 3 * step
    line = ink("国﨑国", bold)
    assert (line[:, step : 2 * step] == ink("﨑", bold)[:, :step]).all()
    assert (line[:, 2 * step : 3 * step] == line[:, :step]).all()
    assert set(ink("﨑", bold).nonzero()[0]) == set(ink("国", bold).nonzero()[0])


def test_joiners_draw_nothing_and_split_letters_are_put_together():
    names = "Ann\u200da 葛\U000e0100城 Zoe\u0308 \u1112\u1161\u11ab \ufa19"
    assert words_in("en").legible(names) == "Anna 葛城 Zoë 한 \u795e"


@pytest.fixture
def opened(monkeypatch):
    """Note each block that is opened, and fail to open one of them, as a page may."""

    def font(path):
        names.append(path[-6:])
        if path.endswith("d5.bdf"):
            raise OSError("offline")
        return numpy_raster.Font(path)

    names = []
    assert words_in("en").font
    monkeypatch.setattr(words_module, "Font", font)
    words_module._block.cache_clear()
    yield names
    words_module._block.cache_clear()


def test_a_block_is_opened_once_when_needed_and_gives_boxes_if_that_fails(opened):
    words = Words("en")
    assert (words.legible("Zoë 渡邊 温州 😀"), opened) == ("Zoë 渡邊 温州 □", [])
    assert (words.legible("髙髛한할"), opened) == ("髙髛□□", ["9a.bdf", "d5.bdf"])
