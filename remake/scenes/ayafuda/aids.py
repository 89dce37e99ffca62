"""What the table adds when original behaviour is off."""

from remake.ayafuda import Card, Color, Refusal, worth
from remake.ayafuda.view import Sighting
from remake.scenes.amounts import ink_for, signed
from remake.scenes.ayafuda.layout import LEFT_FELT, PILE, RIGHT_FELT, TOTALS
from remake.scenes.ayafuda.painting import FELT_TEXT
from remake.scenes.ayafuda.picture import Picture
from remake.scenes.ayafuda.pieces import DYES, draw_mark, draw_shape
from remake.scenes.ayafuda.wording import card_effect, card_name, color_name, why_not
from remake.scenes.behaviour import Behaviour
from remake.scenes.trays import BAIZE
from remake.toolbox.balloons import draw_balloon
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import BLACK, CREAM, GOLD, RED, WHITE


def draw_aids(canvas: Canvas, table: Picture, behaviour: Behaviour) -> None:
    if behaviour.figures:
        _draw_figures(canvas, table)
    if behaviour.last_moves and table.last_moves:
        panel = RIGHT_FELT._replace(y=RIGHT_FELT.y + 6, h=len(table.last_moves) * 18 + 24)
        canvas.fill(panel, BAIZE, 5)
        canvas.label(panel._replace(h=20), canvas.words("table.last_moves"), FELT_TEXT)
        for row, move in enumerate(reversed(table.last_moves)):
            rect = Rect(panel.x + 5, panel.y + 20 + row * 18, panel.w - 10, 16)
            name = canvas.words.name(table.names[move.seat])
            canvas.label(rect._replace(w=40), name, FELT_TEXT if row else WHITE, "left")
            _draw_move(canvas, Rect(rect.right - 50, rect.y, 50, rect.h), move)


def _draw_figures(canvas: Canvas, table: Picture) -> None:
    words = canvas.words
    for seat, total in enumerate(table.totals):
        rect = TOTALS[table.side(seat)]
        canvas.box(rect, WHITE)
        canvas.label(rect.inset(4, 0), signed(total), ink_for(total), "right")
    if hand := table.own_hand:
        canvas.text(LEFT_FELT.x + 4, 303, words("table.worth", n=worth(hand)), CREAM)
    if table.owed:
        badge = Rect(PILE.right + 10, PILE.bottom - 24, 76, 20)
        canvas.box(badge, RED, BLACK, 8)
        canvas.label(badge, words("table.owed", n=table.owed), WHITE, bold=True)


def _draw_move(canvas: Canvas, rect: Rect, move: Sighting) -> None:
    if move.card is None:
        canvas.label(rect, canvas.words("table.drew", n=move.taken), FELT_TEXT, "right")
        return
    dye, card = DYES[move.color], move.card
    canvas.fill(rect, dye.body, 3)
    draw_shape(canvas, (rect.x + 7, rect.center[1]), move.color, 3, dye.ink)
    canvas.text(rect.x + 16, rect.y + 1, card.glyph.kanji, dye.ink)
    draw_mark(canvas, rect.x + 33, rect.y + 1, card, dye.ink)


def draw_ring(canvas: Canvas, rect: Rect, color: int = GOLD) -> None:
    """Round a card that is pointed out. Drawn before the card."""
    canvas.fill(rect.inset(-3), color, 6)


def explain(
    canvas: Canvas, rect: Rect, shown: Card | Color, refusal: Refusal | None = None
) -> None:
    """A balloon for a card."""
    words = canvas.words
    tip = rect.x + 12, max(rect.y - 2, 0)
    if isinstance(shown, Color):
        title = words("card.blank", color=color_name(words, shown))
        draw_balloon(canvas, tip, title, words("effect.blank"))
        return
    lines = [card_effect(words, shown), words("card.worth", n=shown.worth)]
    if refusal:
        lines.append(why_not(words, refusal))
    draw_balloon(canvas, tip, card_name(words, shown), "\n".join(lines))
