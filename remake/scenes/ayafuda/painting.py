"""Draws the Ayafuda table from a `Picture`, as in the 1994 game. `aids.py` adds optional help."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np

from remake.ayafuda import CARDS, DECK, Card
from remake.ayafuda.cards import CHANGE
from remake.ayafuda.events import SEATS
from remake.referee.ayafuda.watched_match import LAST_DISCARDS
from remake.scenes.ayafuda.art import MINT, art, draw_shadowed_label
from remake.scenes.ayafuda.effects import (
    draw_arrows,
    draw_callout,
    draw_own_win_rays,
    draw_scroll,
    draw_winning_ring,
)
from remake.scenes.ayafuda.labels import draw_label
from remake.scenes.ayafuda.layout import FIELD, PILE, ROUND_NAME, TRAYS
from remake.scenes.ayafuda.picture import Flight, Picture
from remake.scenes.ayafuda.pieces import LARGE, SMALL, Face, back, face, face_with_worth
from remake.scenes.ayafuda.plates import Faces, draw_plate, draw_speech
from remake.scenes.behaviour import Behaviour
from remake.toolbox.art import ART
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect, ease
from remake.toolbox.palette import BLACK, CLEAR, CREAM, GOLD, rgb
from remake.toolbox.words import words_in

# Cards show their worth only if they lie at least this far apart, across or down.
_ROOM_FOR_WORTH = 25, 50
# Discards take these poses in turn. Each is an angle in degrees, and an x and a y offset.
_ASKEW = (-17, -7, 1), (13, 8, 0), (-6, -9, 3), (21, 5, 2), (-24, -4, -1), (7, 10, 3)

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
        draw_arrows(canvas, table, behaviour.festive)
    elif behaviour.festive:
        draw_own_win_rays(canvas, table)
    for seat in range(SEATS):
        if table.names[seat].text or table.dealer is not None:  # a seat may be empty before a match
            draw_plate(canvas, table, seat, faces, behaviour)
        _draw_hand(canvas, table, seat, marked, draw_own_card if seat == table.you else None)
    if table.dealer is not None and table.winner is None:
        _draw_round(canvas, table)
    _draw_middle(canvas, table, marked)
    if table.winner is not None:
        draw_scroll(canvas, table, behaviour.festive)


def draw_overlays(canvas: Canvas, table: Picture, behaviour: Behaviour, faces: Faces) -> None:
    """Draw what lies over everything else: speech balloons, moving cards and effects."""
    draw_speech(canvas, table, faces)
    for flight in table.flights:
        _draw_flight(canvas, flight, behaviour.corner_marks)
    if table.callout:
        (draw_callout if behaviour.festive else draw_label)(canvas, table, table.callout)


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
    sprite = Canvas.of(table.pixels)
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
    sprite.shadow(Rect(0, 0, w, h), 4)
    return sprite


def _draw_round(canvas: Canvas, table: Picture) -> None:
    """Draw the round's number, and a dot for each turn as dealer, which is lit once it begins."""
    name = canvas.words("table.round", n=table.round)
    draw_shadowed_label(canvas, ROUND_NAME, name, MINT, align="left")
    left = ROUND_NAME.x + canvas.words.width(name, bold=True) + 6
    for turn in range(SEATS * table.laps):
        dot = Rect(left + 8 * turn + 3 * (turn // SEATS), ROUND_NAME.y + 5, 7, 7)
        canvas.box(dot, GOLD if turn <= table.deals_passed else rgb(0x009933), rgb(0x003300), 3)


@lru_cache(32)
def _discard(card: Card, degrees: int, marked: bool) -> Canvas:
    """Return a card's face turned by an angle, with a new outline in place of the ragged one."""
    upright = np.pad(face(card, LARGE, marked).pixels, 50, constant_values=CLEAR)
    y, x = np.mgrid[-57.5:58, -49.5:50]
    sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    rows, columns = y * cos - x * sin + len(upright) / 2, x * cos + y * sin + upright.shape[1] / 2
    sprite = Canvas.of(upright[rows.astype(int), columns.astype(int)])
    outside = sprite.pixels == CLEAR
    beside = np.any([np.roll(outside, step, axis) for step in (1, -1) for axis in (0, 1)], 0)
    sprite.pixels[beside & ~outside] = BLACK
    return sprite


def _draw_middle(canvas: Canvas, table: Picture, marked: bool) -> None:
    for place, card in [*table.discards.items()][-LAST_DISCARDS:]:
        degrees, dx, dy = _ASKEW[place % len(_ASKEW)]
        canvas.stamp_around(_discard(card, degrees, marked), FIELD.moved(dx, dy).center)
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
    sprite.shadow(card.moved(depth + 1, depth + 1), 4)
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
        canvas.turn_over(rect, sprite(flight.before), sprite(flight.after), flight.part)
