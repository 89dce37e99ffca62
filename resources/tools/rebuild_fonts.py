"""Rebuilds `fonts/` and the brush lettering in `art/` from the upstream fonts.

docs/contributor/architecture.md has the command.
"""

import json
import re
import sys
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from io import BytesIO
from itertools import groupby, product
from pathlib import Path
from typing import NamedTuple

from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

RESOURCES = Path(__file__).resolve().parents[1]
TEXT_FONTS = {
    "ayafuda-jp": "fusion-pixel-12px-proportional-jp-latin",
    "ayafuda-sc": "fusion-pixel-12px-proportional-sc-latin",
}
ASCENT, DESCENT, CAPITALS = 11, 3, 9
CELL, PEN = (32, 32), (8, 20)  # where a glyph is drawn, and the left end of its baseline
LATIN = [chr(code) for code in (*range(0x20, 0x7F), *range(0xA0, 0x180))]
# WenQuanYi has these blocks of 256 codes to itself, since its licence differs from Fusion Pixel's.
IDEOGRAPH_BLOCKS = {*range(0x34, 0xA0), 0xFA}
# The characters of each group differ by a few pixels at most. Exact twins are found by comparison.
NEAR_TWINS = """
    AАΑ BВΒ CС EЕΕ HНΗ IΙ KКΚ MМΜ NΝ OОΟ PРΡ TТΤ XХΧ YУΥ ZΖ 3З ËЁ ГΓ ЛΛ ПΠ ФΦ
    aаα cс eе oоο pрρ uυ vν xхχ yуγ ëё ıι кκĸ пπ тτ фφ µμ ßβ ÐĐ ÛǙ '‘’′ -‐–− ・·
    一ー―—─ 口ロ□ 力カ 工エ 二ニ 夕タ 卜ト 八ハ へヘ べベ ぺペ 〇○◯ 䄚褿
"""

ACUTE, CEDILLA, OGONEK = "\u0301", "\u0327", "\u0328"
MARKS = {  # each accent's pixels, in the plain font and in the bold one
    "\N{COMBINING GRAVE ACCENT}": ("#.. .#.", "##.. .##."),
    ACUTE: ("..# .#.", "..## .##."),
    "\N{COMBINING CIRCUMFLEX ACCENT}": (".#. #.#", ".##. #..#"),
    "\N{COMBINING TILDE}": (".##.# #.##.", ".###.# #.###."),
    "\N{COMBINING MACRON}": ("###", "####"),
    "\N{COMBINING BREVE}": ("#...# .###.", "#....# .####."),
    "\N{COMBINING DOT ABOVE}": ("#", "##"),
    "\N{COMBINING DIAERESIS}": ("#.#", "##..##"),
    "\N{COMBINING RING ABOVE}": (".#. #.# .#.", ".##. #..# .##."),
    "\N{COMBINING DOUBLE ACUTE ACCENT}": (".#..# #..#.", ".##.## ##.##."),
    "\N{COMBINING CARON}": ("#.# .#.", "#..# .##."),
    CEDILLA: (".#. ..# ##.", ".##. ..## ###."),
    OGONEK: (".#. #.. .##", ".##. ##.. .###"),
}


class Glyph(NamedTuple):
    cell: Image.Image
    advance: int


def load(packages: Path, name: str) -> tuple[bytes, set[str]]:
    """Return an upstream font as TrueType data, and the set of characters that it has."""
    font = TTFont(next(packages.rglob(f"{name}-400-normal.woff")))
    font.flavor, data = None, BytesIO()
    font.save(data)
    return data.getvalue(), set(map(chr, font.getBestCmap()))


def wanted_characters() -> set[str]:
    """Return the characters to include: our strings', and Latin, JIS X 0208 and GB 2312."""
    chars = {*LATIN, *"⌘▶◀—•„"}
    for path in (RESOURCES / "strings").glob("*/*.toml"):
        chars |= set(path.read_text("utf-8"))
    for encoding, row, cell in product(("euc_jp", "gb2312"), range(0xA1, 0xFF), range(0xA1, 0xFF)):
        with suppress(UnicodeDecodeError):
            chars.add(bytes([row, cell]).decode(encoding))
    return chars


def rendered(data: bytes, chars: set[str]) -> dict[str, Glyph]:
    font, glyphs = ImageFont.truetype(BytesIO(data), 12), {}
    for char in chars:
        cell = Image.new("1", CELL)
        ImageDraw.Draw(cell).text(PEN, char, 1, font, anchor="ls")
        glyphs[char] = Glyph(cell, round(font.getlength(char)))
    return glyphs


def with_pixels(cell: Image.Image, x: int, y: int, rows: Sequence[str]) -> Image.Image:
    cell = cell.copy()
    for down, row in enumerate(rows):
        for across, mark in enumerate(row):
            if mark == "#":
                cell.putpixel((x + across, y + down), 1)
    return cell


def read_text_glyphs(name: str) -> dict[str, Glyph]:
    """Return the glyphs that are drawn as rows of characters in `fonts/NAME.txt`."""
    glyphs = {}
    for block in (RESOURCES / "fonts" / f"{name}.txt").read_text("utf-8").split("\n\n")[1:]:
        for char, *rows in zip(*map(str.split, block.splitlines()), strict=True):
            cell = with_pixels(Image.new("1", CELL), PEN[0], PEN[1] - CAPITALS, rows)
            glyphs[char] = Glyph(cell, len(rows[0]))
    return glyphs


def with_accents(glyphs: dict[str, Glyph], bold: bool) -> dict[str, Glyph]:
    """Add the accented Latin letters that a font lacks, by combining a letter and an accent."""
    made, weight = {}, 1 if bold else 0
    for char in LATIN:
        letter, *marks = list(unicodedata.normalize("NFD", char))
        if len(marks) != 1 or marks[0] not in MARKS:
            continue
        rows, below = MARKS[marks[0]][weight].split(), marks[0] in (CEDILLA, OGONEK)
        if char == "ģ":  # its tail leaves no room below
            rows, below = MARKS[ACUTE][weight].split(), False
        cell, advance = glyphs["ı" if letter == "i" and not below else letter]
        left, top, right, bottom = cell.getbbox() or (0, 0, 0, 0)
        x = right - len(rows[0]) if marks[0] == OGONEK else (left + right - len(rows[0]) + 1) // 2
        made[char] = Glyph(
            with_pixels(cell, x, bottom if below else top - 1 - len(rows), rows), advance
        )
    return made | glyphs


def rare_glyphs(packages: Path) -> dict[str, Glyph]:
    """Return WenQuanYi's ideographs, and Fusion Pixel's other letters, which are mostly Hangul."""
    ideographs = {chr(block << 8 | low) for block in IDEOGRAPH_BLOCKS for low in range(256)}
    data, available = load(packages, TEXT_FONTS["ayafuda-jp"])
    glyphs = rendered(next(packages.rglob("wenquanyi_9pt.pcf")).read_bytes(), ideographs)
    glyphs |= rendered(data, available - ideographs)
    return {
        char: glyph
        for char, glyph in glyphs.items()
        if char.isalpha() and unicodedata.is_normalized("NFC", char) and glyph.cell.getbbox()
    }


def twins(fonts: Iterable[dict[str, Glyph]]) -> list[str]:
    """Return the groups of characters that have the same shape in any of the fonts."""
    groups = [set(group) for group in NEAR_TWINS.split()]
    for glyphs in fonts:
        by_shape = defaultdict(set)
        for char, (cell, _) in glyphs.items():
            left, _, right, _ = cell.getbbox() or (0, 0, 0, 0)
            by_shape[cell.crop((left, 0, right, CELL[1])).tobytes()].add(char)
        groups += [group for group in by_shape.values() if len(group) > 1]
    merged: dict[str, set[str]] = {}
    for group in groups:
        whole = group.union(*(merged.get(char, ()) for char in group))
        merged |= dict.fromkeys(whole, whole)
    return sorted({"".join(sorted(group)) for group in merged.values()})


def save_look_alikes(plain: list[dict[str, Glyph]], bold: dict[str, Glyph]) -> None:
    """Save what `remake/nicknames.py` must know to compare names without the fonts."""
    drawn, ranges, widths = (
        sorted(set.intersection(*map(set, plain))),
        "",
        defaultdict[int, str](str),
    )
    for _, run in groupby(enumerate(drawn), lambda each: ord(each[1]) - each[0]):
        first, *rest = (re.escape(char) for _, char in run)
        ranges += f"{first}-{rest[-1]}" if rest else first
    for char in drawn:
        if (width := max(glyphs[char].advance for glyphs in plain)) != 12:
            widths[width] += char
    noted = {"drawn": ranges, "widths": widths, "twins": twins([*plain, bold])}
    text = json.dumps(noted, ensure_ascii=False, indent=0, sort_keys=True)
    (RESOURCES / "fonts" / "look-alikes.json").write_text(text + "\n", "utf-8", newline="\n")


def save(name: str, glyphs: dict[str, Glyph]) -> None:
    lines = [
        "STARTFONT 2.1",
        f"FONT {name}",
        "SIZE 12 75 75",
        f"FONTBOUNDINGBOX 12 {ASCENT + DESCENT} 0 {-DESCENT}",
        f"CHARS {len(glyphs)}",
    ]
    x, y = PEN
    for char, (cell, advance) in sorted(glyphs.items()):
        left, top, right, bottom = box = cell.getbbox() or (x, y - 1, x + 1, y)
        lines += [
            f"STARTCHAR {ord(char):X}",
            f"ENCODING {ord(char)}",
            f"DWIDTH {advance} 0",
            f"BBX {right - left} {bottom - top} {left - x} {y - bottom}",
            "BITMAP",
            cell.crop(box).tobytes().hex("\n", (right - left + 7) // 8).upper(),
            "ENDCHAR",
        ]
    text = "\n".join([*lines, "ENDFONT", ""])
    (RESOURCES / "fonts" / f"{name}.bdf").write_text(text, "ascii", newline="\n")


def strip(data: bytes, size: int, glyphs: str) -> Image.Image:
    """Return a row of glyphs, each centred in its own square cell, in four levels of grey."""
    font = ImageFont.truetype(BytesIO(data), size * 4)
    side = (size + 4) * 4
    sheet = Image.new("L", (side * len(glyphs), side))
    for place, glyph in enumerate(glyphs):
        cell = Image.new("L", (side * 2, side * 2))
        ImageDraw.Draw(cell).text((side, side), glyph, 255, font, anchor="mm", stroke_width=1)
        ink = cell.crop(cell.getbbox())
        sheet.paste(ink, (place * side + (side - ink.width) // 2, (side - ink.height) // 2))
    return sheet.reduce(4).point(lambda grey: round(grey / 85) * 85)


def main(packages: Path) -> None:
    plain = []
    for name, source in TEXT_FONTS.items():
        data, available = load(packages, source)
        extras = read_text_glyphs("plain-extras")
        if name == "ayafuda-sc":  # Chinese keeps its own wide quotation marks
            del extras["“"], extras["”"]
        glyphs = with_accents(rendered(data, wanted_characters() & available) | extras, bold=False)
        save(name, glyphs)
        plain.append(glyphs)
    space = Glyph(Image.new("1", CELL), 4)
    bold = with_accents(read_text_glyphs("fuda-bold") | {" ": space}, bold=True)
    save("fuda-bold", bold)
    rare = rare_glyphs(packages)
    needed = sorted(char for char in rare if not all(char in glyphs for glyphs in plain))
    for block, chars in groupby(needed, lambda char: ord(char) >> 8):
        save(f"blocks/{block:02x}", {char: rare[char] for char in chars})
    save_look_alikes([rare | glyphs for glyphs in plain], bold)
    for name, spec in tomllib.loads((RESOURCES / "art" / "brush.toml").read_text("utf-8")).items():
        data, _ = load(packages, spec["font"])
        strip(data, spec["size"], spec["glyphs"]).save(
            RESOURCES / "art" / f"{name}.png", optimize=True
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
