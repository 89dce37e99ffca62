"""The browser's `Image` and `Font` against pyxel's."""

import random
import re

import numpy as np
import pytest
import pyxel

from remake import RESOURCES
from remake.toolbox import stand_ins
from tests.support import ROOT

W, H = 61, 47
FONTS = sorted((RESOURCES / "fonts").glob("*.bdf"))


def pixels(image):
    return np.frombuffer(image.data_ptr(), np.uint8)


def numbers(luck, count, least=-12, most=70):
    return [luck.randint(least, most) for _ in range(count)]


CALLS = {
    "cls": lambda luck: [7],
    "pset": lambda luck: [*numbers(luck, 2), 7],
    "rect": lambda luck: [*numbers(luck, 4), 7],
    "rectb": lambda luck: [*numbers(luck, 4), 7],
    "line": lambda luck: [*numbers(luck, 4, *luck.choice([(20, 26), (-12, 70), (-300, 400)])), 7],
    "circ": lambda luck: [*numbers(luck, 2), luck.randint(0, 45), 7],
    "tri": lambda luck: [*numbers(luck, 6, *luck.choice([(20, 26), (-12, 70), (-300, 400)])), 7],
    "blt": lambda luck: [
        *numbers(luck, 2),
        "sprite",
        *numbers(luck, 2, -4, 20),
        *numbers(luck, 2, 0, 40),
        *luck.choice([[], [2]]),
    ],
    "text": lambda luck: [
        *numbers(luck, 2),
        "".join(luck.choices("Áj 彩札,\n\U0001f600", k=luck.randint(0, 6))),
        7,
        "font",
    ],
}
SETTINGS = {
    "camera": lambda luck: numbers(luck, 2, -9, 9),
    "clip": lambda luck: numbers(luck, 4),
    "dither": lambda luck: [luck.choice([0, 0.5, luck.randint(0, 16) / 16, luck.random()])],
}


def drawn(module, call, cases):
    sprite, luck = module.Image(30, 20), random.Random(call)
    pixels(sprite)[:] = np.random.default_rng(0).integers(1, 4, 600)
    things = {"sprite": sprite, "font": module.Font(str(FONTS[0])) if call == "text" else None}
    for _ in range(cases):
        image, made = module.Image(W, H), []
        for name in [*luck.sample(list(SETTINGS), luck.randint(0, 3)), call]:
            made.append((name, (SETTINGS | CALLS)[name](luck)))
            getattr(image, name)(*(things.get(value, value) for value in made[-1][1]))
        yield made, pixels(image).tobytes()


@pytest.mark.parametrize("call", CALLS)
def test_each_call_draws_what_pyxel_does(call):
    inked = 0
    for (made, ours), (_, theirs) in zip(
        *(drawn(each, call, 600) for each in (stand_ins, pyxel)), strict=True
    ):
        same = ours == theirs
        assert same, made
        inked += any(ours)
    assert inked > 50


@pytest.mark.parametrize("path", FONTS, ids=lambda path: path.stem)
def test_the_fonts_are_measured_and_written_alike(path):
    codes = re.findall(r"ENCODING (\d+)", path.read_text("utf-8"))
    text = "".join(chr(int(code)) for code in codes[:400] + codes[400::23]) + "\n\t\U0001f600"
    results = []
    for module in stand_ins, pyxel:
        font, image = module.Font(str(path)), module.Image(12 * len(text), 24)
        image.text(3, 5, text, 7, font)
        results.append(([*map(font.text_width, [*text, text])], hash(pixels(image).tobytes())))
    assert results[0] == results[1]


def test_the_program_makes_no_other_call():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "remake").rglob("*.py"))
    assert set(re.findall(r"\.image\.(\w+)\(", source)) == {*CALLS, *SETTINGS, "data_ptr"}
    assert set(re.findall(r"(?:\.font|system_face\(\))\.(\w+)\(", source)) == {"text_width"}
