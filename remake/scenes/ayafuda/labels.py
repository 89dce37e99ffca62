"""Draws the plain labels that announce a skip, a gift or a colour with original behaviour."""

from functools import lru_cache

from remake.ayafuda import Color
from remake.scenes.ayafuda.layout import CLOTH, PILE
from remake.scenes.ayafuda.picture import Callout, Effect, Picture
from remake.scenes.ayafuda.pieces import CARD_PALETTES, draw_shape
from remake.scenes.ayafuda.wording import color_name
from remake.toolbox.brush import brush
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import BLACK, WHITE
from remake.toolbox.words import Words

_HEIGHT = 36
# A label about a player lies beside that player's tray. These are the centres, by side.
_CENTERS = (320, 356), (CLOTH.x, 250), (CLOTH.x, 146), (CLOTH.right, 250)
_GLYPHS = {
    Effect.SKIP: "跳",
    Effect.REVERSE: "逆",
    Effect.GIFT: "贈",
    Effect.GIFT_OF_FOUR: "贈",
    Effect.TAKE: "贈",
    Effect.LAST_CARD: "壱",
}


def draw_label(canvas: Canvas, table: Picture, callout: Callout) -> None:
    effect, seat, n, _ = callout
    if effect is Effect.PAYING:  # the winner's plate flashes, and the result follows
        return
    color = table.color if effect is Effect.NAMED else None
    label = _label(canvas.words, effect, canvas.words.name(table.names[seat]), n, color)
    about_the_table = effect in (Effect.REVERSE, Effect.NAMED)
    center = PILE.center if about_the_table else _CENTERS[table.side(seat)]
    place = Rect.around(center, *label.rect[2:]).kept_in(CLOTH.inset(4, -100))
    canvas.stamp(label, place.x, place.y)


@lru_cache(32)
def _label(words: Words, effect: Effect, name: str, n: int, color: Color | None) -> Canvas:
    """Return a white label with a glyph or a colour, a player's name, and what happened."""
    kind = Effect.GIFT if effect is Effect.GIFT_OF_FOUR else effect
    text = words(f"label.{kind}", n=n, color=color and color_name(words, color))
    icon = Rect(2, 2, _HEIGHT - 4 if color or effect in _GLYPHS else 0, _HEIGHT - 4)
    width = max(words.width(name), words.width(text, bold=True)) + 16
    box = Rect(0, 0, icon.right + width, _HEIGHT)
    sprite = Canvas(box.w + 2, box.h + 2, words)
    sprite.fill(box.moved(2, 2), BLACK)
    sprite.box(box, WHITE)
    if color:
        sprite.box(icon, CARD_PALETTES[color].body)
        draw_shape(sprite, icon.center, color, 8, CARD_PALETTES[color].ink)
    elif effect in _GLYPHS:
        sprite.fill(icon, BLACK)
        brush(sprite, icon.center, "small", _GLYPHS[effect], WHITE)
    sprite.text(icon.right + 7, 3, name)
    sprite.text(icon.right + 7, 18, text, bold=True)
    return sprite
