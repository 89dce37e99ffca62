"""This module picks and draws the players' portraits, from `resources/art/portraits.png`."""

import zlib
from collections.abc import Sequence
from enum import IntEnum
from functools import cache

from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import rgb
from remake.toolbox.sheets import cell

SIZE, FRAMED = (56, 56), (60, 60)

# These are the top and bottom background colours of each portrait, in the order of the rows.
_BACKGROUNDS = {
    "cat": (0xFFFFCC, 0xFFCC66),
    "frog": (0xCCFFFF, 0x99CCCC),
    "owl": (0xFFCCFF, 0xCC99CC),
    "fox": (0xCCFFCC, 0x99CC66),
    "rabbit": (0xCCCCFF, 0x9999FF),
    "panda": (0xFFFF99, 0x99CC66),
    "daruma": (0xCCFFCC, 0x66CC99),
    "kokeshi": (0xFFCCCC, 0xFF9999),
    "tanuki": (0xCCFFFF, 0x66CCFF),
}
PORTRAITS = tuple(_BACKGROUNDS)

_PORTRAIT_BY_NAME = {
    "You": "cat",
    "Matsu": "daruma",
    "Ume": "kokeshi",
    "Take": "tanuki",
    "Kiku": "rabbit",
    "阿松": "daruma",
    "阿梅": "kokeshi",
    "阿竹": "tanuki",
    "阿兰": "fox",
    "阿菊": "rabbit",
    "老陈": "panda",
}
_DEFAULTS_FOR_PEOPLE = ("cat", "frog", "owl")  # no computer player has these

_BLINK_TICKS, _SYLLABLE_TICKS = 8, 7


class Mood(IntEnum):
    CALM, THINKING, PLEASED, HURT, TENSE = range(5)


class Frame(IntEnum):
    STILL, BLINKING, TALKING = range(3)


def portrait_for(name: str, chosen: str | None = None) -> str:
    """Return the chosen portrait if it exists, and otherwise one that depends only on the name."""
    if chosen in PORTRAITS:
        return chosen
    return (
        _PORTRAIT_BY_NAME.get(name)
        or _DEFAULTS_FOR_PEOPLE[zlib.crc32(ascii(name).encode()) % len(_DEFAULTS_FOR_PEOPLE)]
    )


def portraits_for(players: Sequence[tuple[str, str | None]]) -> list[str]:
    """Return a portrait for each name and choice. A person who chose none gets an unused one."""
    faces = [portrait_for(*player) for player in players]
    undecided = [
        n
        for n, (name, chosen) in enumerate(players)
        if chosen not in PORTRAITS and name not in _PORTRAIT_BY_NAME
    ]
    taken = {face for n, face in enumerate(faces) if n not in undecided}
    for n in sorted(undecided, key=lambda n: (not players[n][0], players[n][0])):
        faces[n] = next(face for face in (faces[n], *PORTRAITS) if face not in taken)
        taken.add(faces[n])
    return faces


def frame_at(ticks: int, who: str, talking: bool = False) -> Frame:
    """Return whether a portrait is still, blinking or talking. Each blinks at its own rate."""
    if talking:
        return Frame.STILL if ticks // _SYLLABLE_TICKS % 2 else Frame.TALKING
    period = 211 + 17 * PORTRAITS.index(who)
    return Frame.BLINKING if ticks % period >= period - _BLINK_TICKS else Frame.STILL


def portrait(who: str, mood: Mood = Mood.CALM, frame: Frame = Frame.STILL) -> Canvas:
    return cell("portraits", SIZE, mood * len(Frame) + frame, PORTRAITS.index(who))


@cache
def framed(who: str, mood: Mood = Mood.CALM, frame: Frame = Frame.STILL) -> Canvas:
    """Return a portrait in a frame. Its background has rays if it is tense, or rain if hurt."""
    sprite = Canvas(*FRAMED)
    above, below = map(rgb, _BACKGROUNDS[who])
    sprite.fill(sprite.rect, above)
    for step in range(1, 12):
        sprite.stipple(Rect(0, 12 + 4 * step, FRAMED[0], 4), below, density=step / 11)
    if mood is Mood.TENSE:
        sprite.stamp(cell("skies", FRAMED, 0), 0, 0)
    elif mood is Mood.HURT:
        sprite.stamp(cell("skies", FRAMED, 1), 0, 0)
    sprite.stamp(portrait(who, mood, frame), 2, 3)
    sprite.frame(sprite.rect, rgb(0x663300))
    return sprite
