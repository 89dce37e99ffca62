"""Each seat's plate: a face, a name, a count of cards, and a balloon when its player speaks."""

from functools import lru_cache

from remake.ayafuda import worth
from remake.scenes.amounts import ink_for, signed
from remake.scenes.ayafuda.art import (
    BROWN,
    TAN,
    art,
    draw_paper,
    draw_rule,
    draw_shadow,
    stamp_around,
)
from remake.scenes.ayafuda.faces import Faces
from remake.scenes.ayafuda.layout import BOTTOM, CLOTH, LEFT, PLATES, RIGHT, TOP, Plate
from remake.scenes.ayafuda.picture import Picture
from remake.scenes.portraits import Mood, framed
from remake.toolbox.balloons import Side, draw_balloon
from remake.toolbox.canvas import Align, Canvas
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.palette import BLACK, GREEN, RED, WHITE
from remake.toolbox.words import Words

MOST_STARS = 4

# Where a balloon's tail ends, which way its body lies, and how wide its text may be.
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


def draw_plate(canvas: Canvas, table: Picture, seat: int, faces: Faces, totals: bool) -> None:
    side, hand, mood = table.side(seat), table.hands[seat], table.moods[seat]
    plate, total = PLATES[side], table.totals[seat] if totals else None
    held = None if table.winner is None else worth(card for card in hand if card)
    name, crest = table.names[seat], seat in table.characters
    paper = _paper(canvas.words, side, name, crest, len(hand), held, total, table.dealt)
    canvas.stamp(paper, *plate.sheets[0][:2])
    face = plate.face
    canvas.stamp(framed(table.portraits[seat], mood, faces.frames[seat]), face.x, face.y)
    if mood is Mood.TENSE:
        canvas.stamp(art("last-card"), face.right - 15, face.bottom - 19)
    if seat == table.dealer:
        canvas.stamp(art("dealer"), plate.dealer.x, plate.dealer.y)
        for star in range(min(table.streak, MOST_STARS)):
            canvas.stamp(art("star"), plate.dealer.x + 1, plate.dealer.bottom + 9 * star)


@lru_cache(64)
def _paper(
    words: Words,
    side: int,
    name: str,
    crest: bool,
    cards: int,
    held: int | None,
    total: int | None,
    dealt: bool,
) -> Canvas:
    """All of a plate but the face. `held` is what the hand is worth, once it is turned up."""
    plate = PLATES[side]
    x, y = plate.sheets[0][:2]
    sprite = Canvas(
        plate.sheets[0].w + 2, max(plate.marks.bottom, plate.name.bottom + 3) - y, words
    )
    with sprite.moved_to((-x, -y)):
        for sheet in plate.sheets:
            draw_shadow(sprite, sheet)
        for sheet in plate.sheets:
            draw_paper(sprite, sheet)
        align: Align = "left" if side == BOTTOM else "center"
        sprite.label(plate.name, words.name(name), BLACK, align, bold=True)
        if crest and side != BOTTOM:
            stamp_around(sprite, art(f"crest-{name.lower()}"), plate.marks.center)
        _draw_count(sprite, plate, cards, held, dealt, roomy=total is None)
        if total is not None:
            sprite.box(plate.total, WHITE, BLACK if side == BOTTOM else TAN)
            sprite.label(plate.total.moved(0, 1), signed(total), ink_for(total), bold=True)
    return sprite


def _draw_count(
    canvas: Canvas, plate: Plate, cards: int, held: int | None, dealt: bool, roomy: bool
) -> None:
    words, rect = canvas.words, plate.cards
    upright = rect.h > 20
    if upright and roomy:
        draw_rule(canvas, Rect(rect.x + 1, rect.y + 2, rect.w - 2, 1))
        rect = rect.moved(0, 9)
    if held is None:
        figure, unit = str(cards), words("plate.cards", n=cards)
    else:
        figure, unit = (str(held), words("plate.points")) if cards else (words("plate.out"), "")
    alarming = dealt and (cards == 1 or held is not None)
    if alarming:
        canvas.fill(rect, RED if cards else GREEN, 3)
    ink, faint = (WHITE, WHITE) if alarming else (BLACK, BROWN)
    text = words("plate.count", figure=figure, unit=unit).strip()
    icon = 12 * (upright and held is None)
    if upright and words.width(text, bold=True) + icon > rect.w:
        canvas.label(rect._replace(y=rect.y + 13, h=15), unit, faint, bold=True)
        rect, text = rect._replace(h=16), figure
    if icon:
        x = rect.center[0] - (words.width(text, bold=True) + icon) // 2
        canvas.stamp(art("card"), x, rect.center[1] - 6)
    canvas.label(rect._replace(x=rect.x + icon, w=rect.w - icon), text, ink, bold=True)


def draw_speech(canvas: Canvas, table: Picture, faces: Faces) -> None:
    """Over the backs of the speaker's cards. Faces of cards are left in view."""
    cards_show = table.all_hands or table.winner is not None
    for remark in faces.speech[-1:] if cards_show else faces.speech:
        side = table.side(remark.seat)
        tip, way, widest = (_CLEAR_OF_THE_CARDS if cards_show else _SPEECH)[side]
        bounds = CLOTH.inset(-6, -20) if cards_show and side != BOTTOM else canvas.rect
        text = remark.text(canvas.words, widest)
        draw_balloon(canvas, tip, "", text, way, widest, bold=True, bounds=bounds)
