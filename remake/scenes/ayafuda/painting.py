"""Draws the Ayafuda table from a `Picture`, as in the 1994 game. `aids.py` adds optional help."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise

from remake.ayafuda import CARDS, DECK
from remake.ayafuda.cards import CHANGE
from remake.ayafuda.events import SEATS
from remake.scenes.ayafuda.art import MINT, art, draw_shadow, draw_shadowed_label
from remake.scenes.ayafuda.effects import (
    draw_arrows,
    draw_callout,
    draw_own_win_rays,
    draw_scroll,
    draw_winning_ring,
)
from remake.scenes.ayafuda.faces import Faces
from remake.scenes.ayafuda.layout import FIELD, PILE, ROUND_NAME, TRAYS
from remake.scenes.ayafuda.picture import Flight, Picture
from remake.scenes.ayafuda.pieces import LARGE, SMALL, Face, back, face, face_with_worth
from remake.scenes.ayafuda.plates import draw_plate, draw_speech
from remake.scenes.ayafuda.wording import round_name
from remake.scenes.behaviour import Behaviour
from remake.scenes.card_flip import draw_turning
from remake.toolbox.art import ART
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect, ease
from remake.toolbox.palette import BLACK, CREAM, rgb
from remake.toolbox.words import words_in

# Cards that lie closer than this, across or down, would hide each other's worth.
_ROOM_FOR_WORTH = 25, 50

# This draws one of the player's cards, given its index in the hand, its sprite and its place.
CardPainter = Callable[[Canvas, int, Canvas, Rect], None]


def draw_table(
    canvas: Canvas,
    table: Picture,
    behaviour: Behaviour,
    faces: Faces,
    draw_own_card: CardPainter | None = None,
) -> None:
    marked = behaviour.corner_marks
    lit = table.turn if table.winner is None else table.winner
    canvas.pixels[:] = _background(None if lit is None else table.side(lit)).pixels
    if table.winner is None:
        draw_arrows(canvas, table)
    else:
        draw_own_win_rays(canvas, table)
    for seat in range(SEATS):
        if table.names[seat].text or table.dealer is not None:  # a seat may be empty before a match
            draw_plate(canvas, table, seat, faces, behaviour.figures)
        _draw_hand(canvas, table, seat, marked, draw_own_card if seat == table.you else None)
    if table.dealer is not None and table.winner is None:
        name = round_name(canvas.words, table.deals_passed, table.laps)
        draw_shadowed_label(canvas, ROUND_NAME, name, MINT, align="left")
    _draw_middle(canvas, table, marked)
    if table.winner is not None:
        draw_scroll(canvas, table)


def draw_overlays(canvas: Canvas, table: Picture, marked: bool, faces: Faces) -> None:
    """Draw what lies over everything else: speech balloons, moving cards and effects."""
    draw_speech(canvas, table, faces)
    for flight in table.flights:
        _draw_flight(canvas, flight, marked)
    if table.callout:
        draw_callout(canvas, table, table.callout)


@cache
def preload_steps() -> Iterator[object]:
    """Load or draw one cached picture or font at each step, so that no later frame is late."""
    yield None  # the very first frame does no extra work
    yield words_in("ja").font
    yield from (face(card, size) for card in (CARDS[0], CHANGE) for size in (LARGE, SMALL))
    yield from map(_background, range(SEATS))
    yield from (art(path.stem) for path in (ART / "ayafuda").glob("*"))


@cache
def _background(lit: int | None) -> Canvas:
    """Return the table's background, with the rim of the card tray on side `lit` highlighted."""
    table = art("table")
    if lit is None:
        return table
    sprite = Canvas(table.rect.w, table.rect.h)
    sprite.pixels[:] = table.pixels
    with sprite.clipped(TRAYS[lit]):
        sprite.stamp(art("table-lit"), 0, 0)
    return sprite


def _draw_hand(
    canvas: Canvas, table: Picture, seat: int, marked: bool, painter: CardPainter | None
) -> None:
    hand, side = table.hands[seat], table.side(seat)
    slots = table.slots(seat, len(hand))
    shown = [place for place in range(len(hand)) if table.gap != (seat, place)]
    card_sprite = (
        face_with_worth if table.winner is not None and _has_room_for_worths(slots) else face
    )
    with canvas.clipped(TRAYS[side].inset(6)):
        for place in shown:
            card, rect = hand[place], slots[place]
            size = rect.w, rect.h
            sprite = card_sprite(card, size, marked) if card else back(size)
            canvas.stamp(_shadow(*size), rect.x, rect.y)
            if painter:
                painter(canvas, place, sprite, rect)
            else:
                canvas.stamp(sprite, rect.x, rect.y)


def _has_room_for_worths(slots: Sequence[Rect]) -> bool:
    across, down = _ROOM_FOR_WORTH
    return all(b.y - a.y >= down if b.y > a.y else b.x - a.x >= across for a, b in pairwise(slots))


@cache
def _shadow(w: int, h: int) -> Canvas:
    sprite = Canvas(w + 2, h + 2)
    draw_shadow(sprite, Rect(0, 0, w, h), 4)
    return sprite


def _draw_middle(canvas: Canvas, table: Picture, marked: bool) -> None:
    if table.discards:
        canvas.stamp_around(art("discards"), (FIELD.center[0] + 1, FIELD.center[1] + 1))
    if table.top is not None:
        if table.winner is not None:
            draw_winning_ring(canvas)
        else:
            canvas.stamp(_shadow(*LARGE), FIELD.x + 1, FIELD.y + 1)
        canvas.stamp(face(table.top, LARGE, marked), FIELD.x, FIELD.y)
    if table.pile:
        canvas.stamp(_pile(math.ceil(6 * table.pile / len(DECK))), PILE.x, PILE.y)
    if table.turned:
        canvas.stamp(face(table.turned, LARGE, marked), PILE.x, PILE.y)


@cache
def _pile(depth: int) -> Canvas:
    sprite, card = Canvas(PILE.w + depth + 3, PILE.h + depth + 3), Rect(0, 0, *LARGE)
    draw_shadow(sprite, card.moved(depth + 1, depth + 1), 4)
    for layer in range(depth, 0, -1):
        edge = BLACK if layer == depth else rgb(0x996633) if layer % 2 else CREAM
        sprite.fill(card.moved(layer, layer), edge, 4)
    sprite.stamp(back(), 0, 0)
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
