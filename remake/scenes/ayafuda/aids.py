"""Draws the Ayafuda table's optional help: prompts, figures, last moves and card balloons."""

from functools import lru_cache

from remake.ayafuda import Card, Color, Refusal, worth
from remake.ayafuda.view import Sighting
from remake.nicknames import PlayerName
from remake.scenes.ayafuda.art import (
    BROWN,
    LEMON,
    TAN,
    art,
    draw_dotted_line,
    draw_paper,
)
from remake.scenes.ayafuda.layout import AT_A_TABLE, HAND_WORTH, NOTE, OVERFLOWING, STRIP, AidPlaces
from remake.scenes.ayafuda.picture import Picture
from remake.scenes.ayafuda.pieces import CARD_PALETTES, draw_mark, draw_shape
from remake.scenes.ayafuda.wording import card_effect, face_name, why_not
from remake.scenes.behaviour import Behaviour
from remake.toolbox.balloons import draw_balloon
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import BLACK, GOLD, RED, WHITE, rgb
from remake.toolbox.words import LINE, Words

_WIDTHS = range(240, 601, 60)  # tried in turn, until a balloon's text fits in two lines


def draw_aids(
    canvas: Canvas, table: Picture, behaviour: Behaviour, places: AidPlaces = AT_A_TABLE
) -> None:
    """Draw the hand's points, the penalty cards due and the last moves, if `behaviour` allows."""
    if table.winner is not None:
        return
    if behaviour.figures:
        _draw_figures(canvas, table, places.owed)
    if behaviour.last_moves and table.last_moves:
        panel, step = last_moves_panel(table, places), places.row_height
        canvas.shadow(panel)
        draw_paper(canvas, panel)
        canvas.label(panel._replace(h=20), canvas.words("table.last_moves"), BROWN, bold=True)
        draw_dotted_line(canvas, Rect(panel.x + 4, panel.y + 17, panel.w - 8, 1))
        canvas.fill(Rect(panel.x + 2, panel.y + 19, panel.w - 4, step), LEMON)
        for row, move in enumerate(reversed(table.last_moves)):
            line = _move_line(canvas.words, table.names[move.seat], table.side(move.seat), move)
            canvas.stamp(line, panel.x + 4, panel.y + 20 + row * step)


def last_moves_panel(table: Picture, places: AidPlaces) -> Rect:
    moves, empty = len(table.last_moves), places.last_moves
    return empty._replace(h=empty.h + moves * places.row_height if moves else 0)


def _draw_figures(canvas: Canvas, table: Picture, owed: Rect) -> None:
    words = canvas.words
    if 0 < len(hand := table.own_hand) <= OVERFLOWING:
        canvas.shadow(HAND_WORTH)
        draw_paper(canvas, HAND_WORTH)
        line = Rect(HAND_WORTH.x + 2, HAND_WORTH.y + 3, HAND_WORTH.w - 4, 16)
        canvas.label(line, words("table.worth"), BROWN, bold=True)
        canvas.label(line.moved(0, 16), str(worth(hand)), bold=True)
    if table.owed:
        canvas.shadow(owed, 8)
        canvas.box(owed, RED, BLACK, 8)
        canvas.label(owed.inset(4, 0), words("table.owed", n=table.owed), WHITE, bold=True)
        canvas.stamp(art("parcel"), owed.right - 6, owed.y - 6)


@lru_cache(64)
def _move_line(words: Words, name: PlayerName, side: int, move: Sighting) -> Canvas:
    """Return one row of the list of last moves. A name too long for it becomes the seat's side."""
    line = Canvas(AT_A_TABLE.last_moves.w - 8, 16, words)
    who = words.name(name) if words.width(words.name(name)) <= 42 else words(f"table.side_{side}")
    line.label(line.rect._replace(w=42), who, BLACK, "left", bold=True)
    rect = line.rect._replace(x=line.rect.w - 45, w=45)
    palette, card = CARD_PALETTES[move.color], move.card
    if move.owed:
        line.label(rect, words("table.drew", n=move.taken), BROWN, "right")
        return line
    if card is None:
        chip = Rect(rect.right - 13, 1, 13, 14)
        line.text(chip.x - 1, 1, words("table.drew_on"), BROWN, "right")
        line.box(chip, palette.body, palette.shade, 3)
        draw_shape(line, chip.center, move.color, 3, palette.ink)
        return line
    line.box(rect, palette.body, palette.shade, 3)
    draw_shape(line, (rect.x + 7, rect.center[1]), move.color, 3, palette.ink)
    line.text(rect.x + 14, rect.y + 1, card.glyph.kanji, palette.ink)
    draw_mark(line, rect.x + 29, rect.y + 1, card, palette.ink)
    return line


def draw_prompt(canvas: Canvas, text: str, ink: int) -> None:
    """Draw the line that says what to do next, on a dark strip above the player's hand."""
    canvas.box(STRIP._replace(h=19), rgb(0x220000))
    canvas.bevel(STRIP._replace(h=19), BLACK, TAN)
    canvas.label(STRIP.inset(5, 0).moved(0, 1), text, ink, bold=True)


def draw_ring(canvas: Canvas, rect: Rect, color: int = GOLD) -> None:
    """Draw a highlight around a card's place. Call this before drawing the card itself."""
    canvas.fill(rect.inset(-3), color, 6)


def draw_card_balloon(
    canvas: Canvas, rect: Rect, shown: Card | Color, refusal: Refusal | None, under_note: bool
) -> None:
    """Draw a balloon that says what a card does and, given a refusal, why it cannot be played.

    If `under_note` is set, the balloon of a card in the hand is wide and low, so that it does not
    hide the note on the table.
    """
    words = canvas.words
    if isinstance(shown, Color):
        lines = [words("effect.blank")]
    else:
        lines = [card_effect(words, shown), words("card.worth", n=shown.worth)]
    if refusal:
        lines.append(why_not(words, refusal))
    title, x = face_name(words, shown), rect.x + 12
    if under_note and rect.y > NOTE.y:
        text = " ".join(lines)
        width = next((w for w in _WIDTHS if len(words.wrap(text, w)) <= 2), _WIDTHS[-1])
        rows = 1 + len(words.wrap(text, width))
        tip = x, NOTE.y + rows * LINE + 26  # the margins and the tail take 26 pixels
        draw_balloon(canvas, tip, title, text, widest=width)
    else:
        draw_balloon(canvas, (x, max(rect.y - 2, 0)), title, "\n".join(lines))
