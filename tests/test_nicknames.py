from itertools import combinations

import pytest

from remake import nicknames
from remake.events import RefusedError
from remake.nicknames import fits, look_alike, nickname
from remake.scenes.ayafuda.layout import PLATES
from remake.scenes.erzhang.panels import NAME_WIDTH
from remake.toolbox.words import words_in

ALIKE = [
    ("Anna", "ANNA"),
    ("Anna", "Ａｎｎａ"),
    ("Вера", "вера"),
    ("Anna", "\u0410nna"),
    ("Anna", "\u0391nn\u0430"),
    ("Zoë", "Zoe\u0308"),
    ("Zoë", "Z\u043e\u0451"),
    ("Anna", "An\u200dna"),
    ("An\u200cna", "Ann\u2060a"),
    ("葛城", "葛\U000e0100城"),
    ("Ann Lee", "Ann  Lee"),
    ("\u0410nn Lee", "Ann\u3000Lee"),
    ("小😀", "小😺"),
    ("小😀", "小□"),
    ("علي", "عمر"),
    ("\u3164", "\u2800"),
    ("タロー", "夕口一"),
    ("小晚", "小晩"),
    ("MAXIMILIAN WEBER", "MAXIMILIAN WEBB"),
]
DIFFERENT = "小黃 小吳 小喆 小玥 小賴 小髙 小高 小﨑 小崎 小😀 小😀😀 김민준 이서연 Ali All Zoe Zoë"
DIFFERENT += " Вера Нина Νίκος Player1 Playerl 江心屿上的老茶客 江心屿上的老茶人"


@pytest.mark.parametrize(("one", "other"), ALIKE, ids=ascii)
def test_names_that_could_be_mistaken_for_each_other(one, other):
    assert look_alike(one, other)
    assert look_alike(other, one)


def test_names_that_can_be_told_apart():
    assert [pair for pair in combinations(DIFFERENT.split(), 2) if look_alike(*pair)] == []


@pytest.mark.parametrize("language", ["ja", "zh"])
def test_the_notes_about_the_fonts_agree_with_the_fonts(language):
    words, noted = words_in(language), nicknames._lettering()
    for char in map(chr, [*range(0x20, 0x600), *range(0x600, 0x10000, 23)]):
        if nicknames.as_drawn(char) == char and char.isprintable():
            assert bool(noted.missing.match(char)) == (words.width(char) == 0), ascii(char)
            assert noted.widths.get(char, 12) >= words.width(char), ascii(char)


def test_names_are_compared_as_the_narrowest_list_shortens_them():
    assert min(NAME_WIDTH, *(plate.name.w for plate in PLATES)) == nicknames.SHOWN
    for name in "W" * 16, "Wi" * 8, "MAXIMILIAN WEBER", "彩" * 8, "Ж" * 10:
        assert nicknames._shortened(name) == words_in("en").shorten(name, NAME_WIDTH)


def test_joiners_are_kept_inside_a_name_and_make_no_room_for_more_letters():
    assert nickname("\u200d علی\u200cرضا \u200c") == "علی\u200cرضا"
    assert fits("\u200d".join("a" * 16))
    assert not fits("\u200d".join("a" * 17))


@pytest.mark.parametrize("text", ["\u200d", "\u200d\xa0\u200d", "a\u202eb", "a\u200bb", "a\nb"])
def test_a_name_that_is_blank_or_has_a_control_character_is_refused(text):
    with pytest.raises(RefusedError):
        nickname(text)


@pytest.mark.parametrize(
    ("name", "columns"),
    [("किरणकुमारीदेवीसिंहजी", 11), ("Zoe\u0308", 3), ("彩ふだ", 6), ("김Ａｱ", 5), ("😀\U0001fae9", 4)],
    ids=ascii,
)
def test_a_name_has_the_same_width_in_every_python(name, columns):
    assert fits(name + "a" * (16 - columns))
    assert not fits(name + "a" * (17 - columns))
