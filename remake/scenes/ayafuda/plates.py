"""Draws each seat's name plate and speech balloon, and times its portrait's blinks and speech."""

from functools import lru_cache
from typing import NamedTuple

from remake.ayafuda import worth
from remake.ayafuda.events import SEATS
from remake.nicknames import PlayerName
from remake.scenes.amounts import ink_for, signed
from remake.scenes.ayafuda.art import (
    BROWN,
    TAN,
    art,
    draw_dotted_line,
    draw_paper,
)
from remake.scenes.ayafuda.layout import BOTTOM, CLOTH, LEFT, PLATES, RIGHT, TOP, Plate
from remake.scenes.ayafuda.picture import Effect, Picture
from remake.scenes.ayafuda.pieces import shaded
from remake.scenes.ayafuda.talk import Remark
from remake.scenes.behaviour import Behaviour
from remake.scenes.portraits import Frame, Mood, frame_at, framed
from remake.toolbox.balloons import Side, draw_balloon
from remake.toolbox.canvas import Align, Canvas
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.palette import BLACK, GREEN, RED, WHITE
from remake.toolbox.words import Words

MOST_STARS = 4

# A spot is the tip of a balloon's tail, the side that its body is on, and the width of its text.
_Spot = tuple[Point, Side, int]
_SPEECH: dict[int, _Spot] = {
    BOTTOM: ((60, 352), "above", 200),
    LEFT: ((44, 115), "below", 108),
    TOP: ((176, 115), "below", 108),
    RIGHT: ((534, 115), "below", 108),
}
_CLEAR_OF_THE_CARDS: dict[int, _Spot] = _SPEECH | {
    LEFT: ((131, 115), "below", 108),
    RIGHT: ((504, 114), "below", 108),
}
SPEAKING, SHOWN = 56, 220  # how many ticks a mouth moves, and how many its balloon stays


class Faces(NamedTuple):
    """Says which speech balloons to draw, and whether each portrait is blinking or talking."""

    speech: tuple[Remark, ...] = ()
    frames: tuple[Frame, ...] = (Frame.STILL,) * SEATS


class FaceClock:
    """Times the portraits' blinking and talking, and keeps the current state in `faces`."""

    def __init__(self) -> None:
        self.faces = Faces()
        self._ticks = 0
        self._began: dict[Remark, int] = {}
        self._phrases: dict[int, Remark] = {}  # each person's latest phrase, by seat

    def say(self, seat: int, key: str) -> None:
        """Show a person's chat phrase in a balloon, even if computer players' remarks are off."""
        self._phrases.pop(seat, None)
        self._phrases[seat] = Remark(seat, key, made=(0, self._ticks))

    def tick(self, table: Picture, talk: bool, ticks: int) -> bool:
        """Advance the clock by `ticks`, and return True if any face or balloon changed."""
        now = self._ticks = self._ticks + ticks
        remarks = *(table.remarks if talk else ()), *self._phrases.values()
        self._began = {remark: self._began.get(remark, now) for remark in remarks}
        ages = {remark: now - began for remark, began in self._began.items()}
        speaking = [remark.seat for remark, age in ages.items() if age < SPEAKING]
        speech = tuple(remark for remark, age in ages.items() if age < SHOWN)
        frames = (frame_at(now, who, seat in speaking) for seat, who in enumerate(table.portraits))
        before, self.faces = self.faces, Faces(speech, tuple(frames))
        return self.faces != before


def draw_plate(
    canvas: Canvas, table: Picture, seat: int, faces: Faces, behaviour: Behaviour
) -> None:
    side, hand, mood = table.side(seat), table.hands[seat], table.moods[seat]
    plate, total = PLATES[side], table.totals[seat] if behaviour.figures else None
    hand_worth = None if table.winner is None else worth(card for card in hand if card)
    name, crest = table.names[seat], seat in table.characters
    paper = _paper(canvas.words, side, name, crest, len(hand), hand_worth, total, table.dealt)
    canvas.stamp(paper, *plate.sheets[0][:2])
    face, portrait = plate.face, framed(table.portraits[seat], mood, faces.frames[seat])
    if not behaviour.festive and _is_flashing(table, seat):  # like a selected icon in the Finder
        portrait = shaded(portrait)
        canvas.fill(plate.name.inset(-2, 0), BLACK)
        canvas.label(plate.name, canvas.words.name(name), WHITE, _align(side), bold=True)
    canvas.stamp(portrait, face.x, face.y)
    if mood is Mood.TENSE:
        canvas.stamp(art("last-card"), face.right - 15, face.bottom - 19)
    if seat == table.dealer:
        canvas.stamp(art("dealer"), plate.dealer.x, plate.dealer.y)
        for star in range(min(table.streak, MOST_STARS)):
            canvas.stamp(art("star"), plate.dealer.x + 1, plate.dealer.bottom + 9 * star)


def _is_flashing(table: Picture, seat: int) -> bool:
    callout = table.callout
    if callout is None or callout.effect in (Effect.REVERSE, Effect.NAMED):
        return False
    return callout.seat == seat and callout.blink


def _align(side: int) -> Align:
    return "left" if side == BOTTOM else "center"


@lru_cache(64)
def _paper(
    words: Words,
    side: int,
    name: PlayerName,
    crest: bool,
    cards: int,
    hand_worth: int | None,
    total: int | None,
    dealt: bool,
) -> Canvas:
    """Return a name plate without its portrait. `hand_worth` is None until the round has ended."""
    plate = PLATES[side]
    x, y = plate.sheets[0][:2]
    sprite = Canvas(
        plate.sheets[0].w + 2, max(plate.marks.bottom, plate.name.bottom + 3) - y, words
    )
    with sprite.moved_to((-x, -y)):
        for sheet in plate.sheets:
            sprite.shadow(sheet)
        for sheet in plate.sheets:
            draw_paper(sprite, sheet)
        sprite.label(plate.name, words.name(name), BLACK, _align(side), bold=True)
        if crest and side != BOTTOM:
            sprite.stamp_around(art(f"crest-{name.text.lower()}"), plate.marks.center)
        _draw_count(sprite, plate, cards, hand_worth, dealt, has_spare_room=total is None)
        if total is not None:
            sprite.box(plate.total, WHITE, BLACK if side == BOTTOM else TAN)
            sprite.label(plate.total.moved(0, 1), signed(total), ink_for(total), bold=True)
    return sprite


def _draw_count(
    canvas: Canvas,
    plate: Plate,
    cards: int,
    hand_worth: int | None,
    dealt: bool,
    has_spare_room: bool,
) -> None:
    """Draw the number of cards on a name plate, or the hand's points once the round has ended."""
    words, rect = canvas.words, plate.cards
    tall = rect.h > 20
    if tall and has_spare_room:
        draw_dotted_line(canvas, Rect(rect.x + 1, rect.y + 2, rect.w - 2, 1))
        rect = rect.moved(0, 9)
    if hand_worth is None:
        figure, unit = str(cards), words("plate.cards", n=cards)
    else:
        points = str(hand_worth), words("plate.points", n=hand_worth)
        figure, unit = points if cards else (words("plate.out"), "")
    highlighted = dealt and (cards == 1 or hand_worth is not None)
    if highlighted:
        canvas.fill(rect, RED if cards else GREEN, 3)
    ink, faint = (WHITE, WHITE) if highlighted else (BLACK, BROWN)
    text = words("plate.count", figure=figure, unit=unit).strip()
    icon_width = 12 if tall and hand_worth is None else 0
    if tall and words.width(text, bold=True) + icon_width > rect.w:
        canvas.label(rect._replace(y=rect.y + 13, h=15), unit, faint, bold=True)
        rect, text = rect._replace(h=16), figure
    if icon_width:
        x = rect.center[0] - (words.width(text, bold=True) + icon_width) // 2
        canvas.stamp(art("card"), x, rect.center[1] - 6)
    canvas.label(rect._replace(x=rect.x + icon_width, w=rect.w - icon_width), text, ink, bold=True)


def draw_speech(canvas: Canvas, table: Picture, faces: Faces) -> None:
    """Draw the speech balloons, which may cover the backs of cards but not their faces."""
    cards_show = table.all_hands or table.winner is not None
    for remark in faces.speech[-1:] if cards_show else faces.speech:
        side = table.side(remark.seat)
        tip, balloon_side, widest = (_CLEAR_OF_THE_CARDS if cards_show else _SPEECH)[side]
        bounds = CLOTH.inset(-6, -20) if cards_show and side != BOTTOM else canvas.rect
        text = remark.text(canvas.words, widest)
        draw_balloon(canvas, tip, "", text, balloon_side, widest, bold=True, bounds=bounds)
