"""Measures, shortens and wraps translated strings in their language's font."""

import re
from functools import cache, cached_property, lru_cache
from itertools import groupby

from remake import RESOURCES
from remake.nicknames import as_drawn
from remake.toolbox.raster import Font
from remake.toolbox.strings import Strings

LINE = 15  # pixels from one line of text to the next

# Lines break after a space or a wide character, but not before closing punctuation.
_NARROW = r"!-\u2e7f\ufff0-\U0010ffff"  # a pattern of the wide characters would compile slowly
_PIECE = re.compile(rf"[「（“]*(?:[{_NARROW}]+|.)[、。，：；！？）」”ー…々っゃゅょ,.;:!?)]* *")
_SHORT_END = re.compile(rf"(?:[^ {_NARROW}]|[“”]){{1,6}}")  # kept together to end a paragraph


class Words(Strings):
    """Gives one language's strings by key, and fits text to a width in that language's font."""

    @cached_property
    def font(self) -> Font:
        return _font(self.strings["language.font"])

    def balloon(self, key: str, enabled: bool = True) -> str:
        """Return the Balloon Help text for the control with this label key, or "" if none."""
        return self.dimmed(self.strings.get(f"balloon.{key}", ""), enabled)

    def dimmed(self, help: str, enabled: bool) -> str:
        """Return the help text, adding that the control is unavailable if it is disabled."""
        return help if enabled else f"{help}\n{self('balloon.dimmed')}".strip()

    @cached_property
    def menu_balloons(self) -> dict[str, str]:
        """Map each translated label to its Balloon Help text, since a menu item has no string key.

        If several keys have the same label, a menu's key is preferred, and a button's is used last.
        """
        rank = {"button": -1, "menu": 1}
        keys = sorted(self.strings, key=lambda key: rank.get(key.partition(".")[0], 0))
        return {self.strings[key]: help for key in keys if (help := self.balloon(key))}

    def name(self, name: tuple[str, bool]) -> str:
        """Return a player's name for the screen, translated if it is one of the built-in names."""
        text, built_in = name
        return (self.strings.get(f"names.{text}") if built_in else None) or self.legible(text)

    def legible(self, text: str) -> str:
        """Replace each character that no font has with a box, since pyxel would omit it."""
        return "".join(char if self.width(char) else "□" for char in as_drawn(text))

    def runs(self, line: str) -> tuple[tuple[Font, str], ...]:
        """Split a line into parts that are each drawn in one font. Most lines are a single part."""
        return _runs(self, line)

    def width(self, text: str, bold: bool = False) -> int:
        return _bold_width(self, text) if bold else _plain_width(self, text)

    def shorten(self, text: str, width: int) -> str:
        if self.width(text) <= width:
            return text
        while text and self.width(text + "…") > width:
            text = text[:-1]
        return text + "…"

    def wrap(self, text: str, width: int, bold: bool = False) -> list[str]:
        lines = []
        for paragraph in text.split("\n"):
            line = ""
            for piece in self._pieces(paragraph, width, bold):
                too_long = self.width(piece.rstrip(), bold) > width
                for part in piece if too_long else [piece]:
                    if line and self.width((line + part).rstrip(), bold) > width:
                        lines.append(line.rstrip())
                        line = ""
                    line += part
            lines.append(line.rstrip())
        return lines

    def _pieces(self, paragraph: str, width: int, bold: bool) -> list[str]:
        """Split a paragraph where lines may break. A short ending such as す。 is not split off."""
        pieces = _PIECE.findall(paragraph)
        while len(pieces) > 1 and _SHORT_END.fullmatch(end := "".join(pieces[-2:])):
            if self.width(end, bold) > width / 2:
                break
            pieces[-2:] = [end]
        return pieces


@cache
def words_in(language: str) -> Words:
    return Words(language)


@cache
def _font(name: str) -> Font:
    return Font(str(RESOURCES / "fonts" / f"{name}.bdf"))


def bold_latin_font() -> Font:
    """Return the bold font, which has only Latin. Other bold characters are drawn thickened."""
    return _font("fuda-bold")


@cache
def _block(number: int) -> Font | None:
    """Return the fallback font for the 256 code points from `number * 256`, if there is one."""
    path = RESOURCES / "fonts" / "blocks" / f"{number:02x}.bdf"
    try:
        return Font(str(path)) if path.exists() else None
    except OSError:  # a browser downloads the file only now, and that can fail
        return None


@lru_cache(2048)
def _runs(words: Words, line: str) -> tuple[tuple[Font, str], ...]:
    def font_for(char: str) -> Font:
        usual = char.isascii() or words.font.text_width(char)
        return words.font if usual else _block(ord(char) >> 8) or words.font

    return tuple((font, "".join(chars)) for font, chars in groupby(line, font_for))


@lru_cache(4096)
def _plain_width(words: Words, text: str) -> int:
    return sum(font.text_width(run) for font, run in words.runs(text))


@lru_cache(2048)
def _bold_width(words: Words, text: str) -> int:
    return sum(bold_latin_font().text_width(char) or words.width(char) + 1 for char in text)
