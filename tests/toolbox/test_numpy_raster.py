"""Checks that the browser's `Image` and `Font` draw the same pixels as pyxel's."""

import random
import re

import numpy as np
import pytest
import pyxel

from remake import RESOURCES
from remake.toolbox import numpy_raster
from tests.support import ROOT

W, H = 61, 47
FONTS = sorted((RESOURCES / "fonts").glob("*.bdf"))
FONTS += [RESOURCES / "fonts" / "blocks" / f"{name}.bdf" for name in ("01", "9a", "d5", "fa")]


def pixels(image):
    return np.frombuffer(image.data_ptr(), np.uint8)


def numbers(rng, count, least=-12, most=70):
    return [rng.randint(least, most) for _ in range(count)]


CALLS = {
    "cls": lambda rng: [7],
    "pset": lambda rng: [*numbers(rng, 2), 7],
    "rect": lambda rng: [*numbers(rng, 4), 7],
    "rectb": lambda rng: [*numbers(rng, 4), 7],
    "line": lambda rng: [*numbers(rng, 4, *rng.choice([(20, 26), (-12, 70), (-300, 400)])), 7],
    "circ": lambda rng: [*numbers(rng, 2), rng.randint(0, 45), 7],
    "tri": lambda rng: [*numbers(rng, 6, *rng.choice([(20, 26), (-12, 70), (-300, 400)])), 7],
    "blt": lambda rng: [
        *numbers(rng, 2),
        "sprite",
        *numbers(rng, 2, -4, 20),
        *numbers(rng, 2, 0, 40),
        *rng.choice([[], [2]]),
    ],
    "text": lambda rng: [
        *numbers(rng, 2),
        "".join(rng.choices("Áj 彩札,\n\U0001f600", k=rng.randint(0, 6))),
        7,
        "font",
    ],
}
SETTINGS = {
    "camera": lambda rng: numbers(rng, 2, -9, 9),
    "clip": lambda rng: numbers(rng, 4),
    "dither": lambda rng: [rng.choice([0, 0.5, rng.randint(0, 16) / 16, rng.random()])],
}


def drawn(module, call, cases):
    sprite, rng = module.Image(30, 20), random.Random(call)
    pixels(sprite)[:] = np.random.default_rng(0).integers(1, 4, 600)
    things = {"sprite": sprite, "font": module.Font(str(FONTS[0])) if call == "text" else None}
    for _ in range(cases):
        image, calls = module.Image(W, H), []
        for name in [*rng.sample(list(SETTINGS), rng.randint(0, 3)), call]:
            calls.append((name, (SETTINGS | CALLS)[name](rng)))
            getattr(image, name)(*(things.get(value, value) for value in calls[-1][1]))
        yield calls, pixels(image).tobytes()


@pytest.mark.parametrize("call", CALLS)
def test_each_call_draws_what_pyxel_does(call):
    inked = 0
    for (calls, ours), (_, theirs) in zip(
        *(drawn(each, call, 600) for each in (numpy_raster, pyxel)), strict=True
    ):
        same = ours == theirs
        assert same, calls
        inked += any(ours)
    assert inked > 50


@pytest.mark.parametrize("path", FONTS, ids=lambda path: path.stem)
def test_each_font_is_measured_and_drawn_as_pyxel_does_it(path):
    codes = re.findall(r"ENCODING (\d+)", path.read_text("utf-8"))
    text = "".join(chr(int(code)) for code in codes[:400] + codes[400::23]) + "\n\t\U0001f600"
    results = []
    for module in numpy_raster, pyxel:
        font, image = module.Font(str(path)), module.Image(12 * len(text), 24)
        image.text(3, 5, text, 7, font)
        results.append(([*map(font.text_width, [*text, text])], hash(pixels(image).tobytes())))
    assert results[0] == results[1]


def test_the_program_uses_only_the_calls_that_are_compared_here():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "remake").rglob("*.py"))
    assert set(re.findall(r"\.image\.(\w+)\(", source)) == {*CALLS, *SETTINGS, "data_ptr"}
    assert set(re.findall(r"(?:\.font|bold_latin_font\(\))\.(\w+)\(", source)) == {"text_width"}
