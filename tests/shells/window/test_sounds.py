"""These tests check the sound samples, and that every sound in the source has one."""

import ast
import wave

import numpy as np
import pytest

from remake import RESOURCES
from resources.tools.rebuild_sounds import SOUNDS, samples
from tests.support import ROOT

FILES = {path.stem: path for path in (RESOURCES / "sounds").glob("*.wav")}


def heard(name):
    with wave.open(str(FILES[name])) as file:
        assert file.getparams()[:3] == (1, 1, 22050)
        return np.frombuffer(file.readframes(file.getnframes()), np.uint8) - 128.0


@pytest.mark.parametrize("name", sorted(FILES.keys() | SOUNDS.keys()))
def test_a_sample_is_the_scripts_and_has_no_clipping_click_or_offset(name):
    sound = heard(name)
    assert np.abs(sound + 128 - np.frombuffer(samples(name), np.uint8)).max() <= 1
    assert 30 <= np.abs(sound).max() <= 120
    assert abs(sound.mean()) < 0.1
    assert np.abs(sound[:10]).max() <= 1
    assert np.abs(sound[-100:]).max() <= 1
    sounding = np.flatnonzero(sound)
    assert sounding[0] < 220  # it is heard within 10 ms
    assert len(sound) - sounding[-1] < 660


def test_a_win_rises_and_a_loss_falls():
    def pitch(name, seconds):
        part = heard(name)[round(22050 * seconds) :][:2205]
        return 10 * np.abs(np.fft.rfft(part)).argmax()

    assert pitch("win", 0.9) > 1.2 * pitch("win", 0)
    assert pitch("lose", 0.9) < pitch("lose", 0) / 1.2
    assert pitch("win", 0.9) > 3 * pitch("lose", 0.9)


def names_in(node):
    """Return the string constants that an expression can evaluate to."""
    match node:
        case ast.Constant(str(name)):
            yield name
        case ast.IfExp(_, one, other):
            yield from (*names_in(one), *names_in(other))


def played_in(tree):
    """Find the names that the source passes to `sound(…)` or to a parameter called `sound`."""
    places = {"sound": 0}
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            parameters = [each.arg for each in node.args.args if each.arg != "self"]
            if "sound" in parameters:
                places[node.name] = parameters.index("sound")
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        place = places.get(getattr(call.func, "attr", getattr(call.func, "id", "")))
        given = [] if place is None else call.args[place : place + 1]
        for node in given + [each.value for each in call.keywords if each.arg == "sound"]:
            yield from names_in(node)


def test_every_sound_that_the_source_plays_has_a_file():
    sources = (path.read_text("utf-8") for path in (ROOT / "remake").rglob("*.py"))
    played = {name for text in sources if "sound" in text for name in played_in(ast.parse(text))}
    assert {"beep", "play", "chip"} <= played <= FILES.keys()
