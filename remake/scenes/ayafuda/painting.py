"""Draw a picture: the table as the 1994 ReadMe describes it. The aids are in `aids`."""

import math
from collections.abc import Callable
from functools import cache

from remake.ayafuda.events import SEATS
from remake.ayafuda.round import CLOCKWISE
from remake.scenes.ayafuda.layout import BOTTOM, FIELD, PILE, PLATES, TOTALS, TRAYS
from remake.scenes.ayafuda.picture import Callout, Flight, Picture
from remake.scenes.ayafuda.pieces import LARGE, SMALL, Face, back, face
from remake.scenes.behaviour import Behaviour
from remake.scenes.card_backs import draw_turning
from remake.scenes.trays import draw_plate, draw_tray
from remake.toolbox.brush import brush
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import DESK, Rect, ease
from remake.toolbox.palette import BLACK, CREAM, GOLD, RED, WHITE, rgb

FELT, FELT_LINE, FELT_TEXT = rgb(0x006633), rgb(0x339966), rgb(0x99CC99)
SHADOW = rgb(0x002200)

# Draws one's own card at a place in the hand.
CardPainter = Callable[[Canvas, int, Canvas, Rect], None]


def draw_table(
    canvas: Canvas, table: Picture, behaviour: Behaviour, own_card: CardPainter | None = None
) -> None:
    marked = behaviour.corner_marks
    canvas.fill(DESK, FELT)
    for seat, name in enumerate(table.names):
        side = table.side(seat)
        draw_tray(canvas, TRAYS[side], lit=seat in (table.turn, table.winner))
        _draw_hand(canvas, table, seat, marked, own_card if seat == table.you else None)
        _draw_name(canvas, PLATES[side], canvas.words.name(name), len(table.hands[seat]))
    if table.dealer is not None:
        beside = TOTALS if behaviour.figures and table.dealer == table.bottom else PLATES
        _draw_dealer_mark(canvas, beside[table.side(table.dealer)])
        canvas.text(150, 320, round_name(canvas, table), FELT_TEXT)
    turning = table.callout is not None and table.callout.seat is None
    canvas.stamp(_arrows(table.direction, GOLD if turning else FELT_LINE), 240, 130)
    _draw_middle(canvas, table, marked)


def draw_action(canvas: Canvas, table: Picture, marked: bool) -> None:
    """What lies over everything else: cards in the air, and callouts."""
    for flight in table.flights:
        _draw_flight(canvas, flight, marked)
    if table.callout:
        _draw_callout(canvas, table, table.callout)


def round_name(canvas: Canvas, table: Picture) -> str:
    lap, deal = divmod(table.deals_passed, SEATS)
    numerals = canvas.words("table.numerals")
    return canvas.words("table.round", lap=numerals[lap], deal=numerals[deal])


def _draw_hand(
    canvas: Canvas, table: Picture, seat: int, marked: bool, painter: CardPainter | None
) -> None:
    hand = table.hands[seat]
    with canvas.clipped(TRAYS[table.side(seat)].inset(6)):
        for place, (card, rect) in enumerate(zip(hand, table.slots(seat, len(hand)), strict=True)):
            if table.gap == (seat, place):
                continue
            size = rect.w, rect.h
            sprite = face(card, size, marked) if card else back(size)
            if painter:
                painter(canvas, place, sprite, rect)
            else:
                canvas.stamp(sprite, rect.x, rect.y)


def _draw_name(canvas: Canvas, plate: Rect, name: str, cards: int) -> None:
    count = canvas.words("table.cards", n=cards)
    fits = canvas.words.width(name + count) < plate.w - 10
    draw_plate(canvas, plate, name, count if fits else str(cards))


def _draw_dealer_mark(canvas: Canvas, plate: Rect) -> None:
    x, y = plate.right + 13, plate.center[1]
    canvas.disc((x, y), 10, GOLD)
    canvas.disc((x, y), 9, RED)
    canvas.text(x - 5, y - 7, "親", WHITE)


def _draw_middle(canvas: Canvas, table: Picture, marked: bool) -> None:
    for place in FIELD, PILE:
        canvas.box(place, FELT, FELT_LINE, 4)
    if table.top is not None:
        canvas.fill(FIELD.moved(2, 2), SHADOW, 4)
        canvas.stamp(face(table.top, LARGE, marked), FIELD.x, FIELD.y)
    if table.pile:
        depth = math.ceil(table.pile / 22)
        canvas.fill(PILE.moved(depth + 2, depth + 2), SHADOW, 4)
        for layer in range(depth, 0, -1):
            canvas.box(PILE.moved(layer, layer), BLACK, rgb(0x996633) if layer % 2 else BLACK, 4)
        canvas.stamp(back(), PILE.x, PILE.y)
    if table.turned:
        canvas.stamp(face(table.turned, LARGE, marked), PILE.x, PILE.y)


@cache
def _arrows(direction: int, color: int) -> Canvas:
    sprite = Canvas(161, 97)
    for side in -1, 1:

        def at(degrees: float, radius: float = 67, side: int = side) -> tuple[int, int]:
            angle = math.radians(degrees) * (1 if direction == CLOCKWISE else -1)
            x, y = radius * math.cos(angle), radius * math.sin(angle)
            return round(80 + side * x), round(48 + side * y)

        for degrees in range(-34, 26):
            sprite.disc(at(degrees), 1, color)
        sprite.triangle(at(23, 59), at(23, 75), at(37), color)
    return sprite


def _draw_flight(canvas: Canvas, flight: Flight, marked: bool) -> None:
    rect = flight.start.toward(flight.goal, ease(flight.part))

    def sprite(side: Face | None) -> Canvas:
        size = LARGE if rect.h > 64 else SMALL
        return back(size) if side is None else face(side, size, marked)

    if flight.before == flight.after:
        canvas.stretch(sprite(flight.after), rect)
    else:
        draw_turning(canvas, rect, sprite(flight.before), sprite(flight.after), flight.part)


def _draw_callout(canvas: Canvas, table: Picture, callout: Callout) -> None:
    text = canvas.words(callout.key, n=callout.n)
    indent = 32 if callout.glyph else 0
    side = None if callout.seat is None else table.side(callout.seat)
    center = {None: (320, 238), BOTTOM: (320, 356)}.get(side) or TRAYS[side or 0].center
    plaque = Rect.around(center, canvas.words.width(text, bold=True) + indent + 20, 38)
    canvas.fill(plaque.moved(2, 2), BLACK, 6)
    canvas.box(plaque, RED, BLACK, 6)
    canvas.fill(plaque.inset(3), CREAM, 4)
    if callout.glyph:
        brush(canvas, (plaque.x + 22, plaque.center[1]), "small", callout.glyph, RED)
    canvas.text(plaque.x + 10 + indent, plaque.center[1] - 7, text, bold=True)
