import numpy as np
import pytest
from PIL import Image

from remake.toolbox import art, sheets
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import BLACK, CLEAR, RED, WHITE


@pytest.fixture
def save(tmp_path, monkeypatch):
    def save(colors, **options):
        picture = Image.fromarray(np.array([[0, 1], [2, 0]], np.uint8))
        picture.putpalette(bytes.fromhex(colors))
        picture.save(tmp_path / f"{tmp_path.name}.png", **options)
        return tmp_path.name

    monkeypatch.setattr(art, "ART", tmp_path)
    return save


def test_a_sheet_is_converted_from_its_own_palette_to_ours(save):
    name = save("CC0000 000000 123456", transparency=2)
    assert sheets.sheet(name).pixels.tolist() == [[RED, BLACK], [CLEAR, RED]]
    assert sheets.cell(name, (1, 2), 1).pixels.tolist() == [[BLACK], [RED]]


def test_a_colour_outside_the_palette_is_named_in_the_error(save):
    with pytest.raises(ValueError, match="123456"):
        sheets.sheet(save("CC0000 000000 123456"))


def test_a_texture_continues_across_adjacent_rectangles(save):
    name, canvas = save("CC0000 000000 FFFFFF"), Canvas(7, 2)
    sheets.tile(canvas, name, Rect(0, 0, 3, 2))
    sheets.tile(canvas, name, Rect(3, 0, 3, 2))
    assert canvas.pixels.tolist() == [[RED, BLACK] * 3 + [CLEAR], [WHITE, RED] * 3 + [CLEAR]]
