"""Rebuild `fonts/` and `art/` from the upstream fonts. docs/architecture.md has the command."""

import sys
import tomllib
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

HERE = Path(__file__).resolve().parent
TEXT_FONTS = {
    "ayafuda-jp": "fusion-pixel-12px-proportional-jp-latin",
    "ayafuda-sc": "fusion-pixel-12px-proportional-sc-latin",
}
ASCENT, DESCENT = 11, 3


def load(packages: Path, name: str) -> tuple[bytes, set[str]]:
    """A font as TrueType, and the characters that it has."""
    font = TTFont(next(packages.rglob(f"{name}-400-normal.woff")))
    font.flavor, data = None, BytesIO()
    font.save(data)
    return data.getvalue(), set(map(chr, font.getBestCmap()))


def repertoire() -> set[str]:
    """Our own strings, and for players' names: Latin, JIS X 0208 and the common half of GB 2312."""
    chars = set(map(chr, [*range(0x20, 0x7F), *range(0xA0, 0x180)]))
    for path in (HERE / "strings").glob("*/*.toml"):
        chars |= set(path.read_text("utf-8"))
    for encoding, last_row in ("euc_jp", 0xF4), ("gb2312", 0xD7):
        for row in range(0xA1, last_row + 1):
            for cell in range(0xA1, 0xFF):
                with suppress(UnicodeDecodeError):
                    chars.add(bytes([row, cell]).decode(encoding))
    return chars | set("⌘▶◀–")


def bdf(name: str, data: bytes, chars: set[str]) -> str:
    font = ImageFont.truetype(BytesIO(data), 12)
    lines = [
        "STARTFONT 2.1",
        f"FONT {name}",
        "SIZE 12 75 75",
        f"FONTBOUNDINGBOX 12 {ASCENT + DESCENT} 0 {-DESCENT}",
        f"CHARS {len(chars)}",
    ]
    for char in sorted(chars):
        cell = Image.new("1", (32, 32))
        ImageDraw.Draw(cell).text((8, 20), char, 1, font, anchor="ls")
        left, top, right, bottom = box = cell.getbbox() or (8, 19, 9, 20)
        lines += [
            f"STARTCHAR {ord(char):X}",
            f"ENCODING {ord(char)}",
            f"DWIDTH {round(font.getlength(char))} 0",
            f"BBX {right - left} {bottom - top} {left - 8} {20 - bottom}",
            "BITMAP",
            cell.crop(box).tobytes().hex("\n", (right - left + 7) // 8).upper(),
            "ENDCHAR",
        ]
    return "\n".join([*lines, "ENDFONT", ""])


def strip(data: bytes, size: int, glyphs: str) -> Image.Image:
    """Each glyph centred on its ink, in four levels of grey."""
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
    for name, source in TEXT_FONTS.items():
        data, has = load(packages, source)
        text = bdf(name, data, repertoire() & has)
        (HERE / "fonts" / f"{name}.bdf").write_text(text, "ascii", newline="\n")
    for name, spec in tomllib.loads((HERE / "art" / "brush.toml").read_text("utf-8")).items():
        data, _ = load(packages, spec["font"])
        strip(data, spec["size"], spec["glyphs"]).save(HERE / "art" / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
