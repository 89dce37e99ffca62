"""Picks the Balloon Help text for a point on the Ayafuda table. Cards' texts are in `aids.py`."""

from remake.ayafuda.events import SEATS
from remake.scenes.ayafuda.aids import last_moves_panel
from remake.scenes.ayafuda.layout import (
    AT_A_TABLE,
    BOTTOM,
    FIELD,
    HAND_WORTH,
    PILE,
    PLATES,
    ROUND_NAME,
    STRIP,
    TRAYS,
    AidPlaces,
)
from remake.scenes.ayafuda.picture import Picture
from remake.scenes.behaviour import Behaviour
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.words import Words

ARROWS = FIELD.inset(-46, 0)


def explain_table(
    words: Words, table: Picture, behaviour: Behaviour, point: Point, places: AidPlaces = AT_A_TABLE
) -> str:
    """Return the help text for the part of the table at a point, or "" if there is none."""
    playing = table.dealer is not None and table.winner is None
    parts: list[tuple[object, Rect, str]] = [
        (table.turned, PILE, "turned"),
        (table.turned, FIELD, "field_takes_turned"),
        (table.winner is not None, FIELD, "winning_card"),
        (playing, FIELD, "field"),
        (playing, PILE, "pile"),
        (playing, ARROWS, "arrows"),
        (playing, ROUND_NAME, "round"),
        (playing and behaviour.last_moves, last_moves_panel(table, places), "last_moves"),
        (playing and behaviour.figures and table.owed, places.owed, "owed"),
        (playing and behaviour.figures and table.own_hand, HAND_WORTH, "hand_worth"),
        (behaviour.prompts, STRIP, "prompt"),
    ]
    for shown, rect, key in parts:
        if shown and rect.holds(point):
            return words(f"explain.{key}")
    for seat in range(SEATS):
        if TRAYS[table.side(seat)].holds(point):
            key = _part_of_tray(table, seat, behaviour, point)
            return words(f"explain.{key}", name=words.name(table.names[seat]))
    return ""


def _part_of_tray(table: Picture, seat: int, behaviour: Behaviour, point: Point) -> str:
    """Return the key of the help text for a point on one seat's name plate or hand."""
    plate, own = PLATES[table.side(seat)], seat == table.you
    if seat == table.dealer and plate.dealer.holds(point):
        return "dealer"
    if behaviour.figures and plate.total.holds(point):
        return "total"
    if any(sheet.holds(point) for sheet in plate.sheets):
        return "own_plate" if own else "plate"
    if table.winner is not None:
        return "went_out" if seat == table.winner else "turned_up"
    if own and table.side(seat) == BOTTOM:
        return "tray_keeps_turned" if table.turned else "own_hand"
    return "hand"
