import re

import pytest

from remake.toolbox.words import LANGUAGES, words_in


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_every_string_with_the_same_blanks(language):
    def blanks(words):
        strings = words.strings.items()
        return {k: set(re.findall(r"{\w+", s)) for k, s in strings if not k.endswith("_one")}

    assert blanks(words_in(language)) == blanks(words_in("en"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_font_has_every_character(language):
    words = words_in(language)
    names = "".join(words_in(other)("language.name") for other in LANGUAGES)
    text = "".join(words.strings.values()).replace("\n", "") + names + "⌘親庄顺×–…±□"
    assert words.legible(text) == text


def test_other_peoples_names_stay_text():
    words = words_in("ja")
    assert [words.name(name) for name in ("Ume", "{n} Zoë", "渡邊", "a\x1b😀")] == [
        "梅",
        "{n} Zoë",
        "渡邊",
        "a□□",
    ]


def test_lines_break_at_words_and_never_before_a_full_stop():
    assert words_in("en").wrap("one two three", 48) == ["one two", "three"]
    assert words_in("ja").wrap("あいうえ。お", 48) == ["あいう", "え。お"]
    assert words_in("en").wrap("x" * 12, 36) == ["x" * 6] * 2
