"""This module makes the How to Play pages, which are illustrated with cards."""

from remake.ayafuda import CARDS, Card, Glyph
from remake.ayafuda.cards import CHANGE, COLORS, GIFT_OF_FOUR
from remake.scenes.ayafuda.pieces import LARGE, SMALL, back, face
from remake.scenes.ayafuda.wording import card_effect, card_name, glyph_name
from remake.scenes.gamepad_help import GAMEPAD_PAGES
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.pad import Cell, Table
from remake.toolbox.pages import MARGIN, TEXT_WIDTH, Page, Pages
from remake.toolbox.palette import PALE, SLATE
from remake.toolbox.transcript import speak_table, unspoken

_KEYS = {"pick": "← →", "play": "Return", "draw": "D", "keep": "K", "hint": "H", "color": "1 2 3 4"}


def _draw_captioned_row(canvas: Canvas, y: int, pictures: list[tuple[Canvas, str]]) -> int:
    """Draw sprites in a row with a caption under each, and return the y below the row."""
    width = TEXT_WIDTH // len(pictures)
    for place, (sprite, caption) in enumerate(pictures):
        x = MARGIN + place * width
        canvas.stamp(sprite, x + (width - sprite.rect.w) // 2, y)
        canvas.label(Rect(x, y + sprite.rect.h + 2, width, 16), caption, SLATE)
    rect = Rect(MARGIN, y, TEXT_WIDTH, pictures[0][0].rect.h + 20)
    speak_table(canvas, rect, Table((), pictures, kind="chart"))
    return rect.bottom


def _draw_matching_cards(canvas: Canvas, y: int) -> int:
    cards = {"B7": "field", "B2": "same_color", "R7": "same_glyph", "WC": "any", "G3": "no_fit"}
    pictures = [
        (face(Card.parse(code)), canvas.words(f"help.{key}")) for code, key in cards.items()
    ]
    return _draw_captioned_row(canvas, y, pictures)


def _draw_card_worths(canvas: Canvas, y: int) -> int:
    cards = [Card.parse(f"{COLORS[number % 4]}{number}") for number in range(10)]
    y = _draw_captioned_row(
        canvas, y, [(face(card, SMALL), str(card.glyph.value)) for card in cards]
    )
    sums = {
        "B2": "2 × 3 = 6",
        "GR": "10 × 2 = 20",
        "R9": "9 × 1 = 9",
        "Y8": "8 × 4 = 32",
        "WD": "50",
    }
    return _draw_captioned_row(
        canvas, y + 4, [(face(Card.parse(code)), text) for code, text in sums.items()]
    )


def _draw_action_cards(canvas: Canvas, y: int) -> int:
    """Draw and describe each action card. A card that comes in all colours is drawn four times."""
    words, x, top, rows = canvas.words, MARGIN + 78, y, list[list[Cell]]()
    for glyph in Glyph.REVERSE, Glyph.SKIP, Glyph.GIFT, CHANGE, GIFT_OF_FOUR:
        kinds = [card for card in CARDS if card is glyph or (card.color and card.glyph is glyph)]
        for place, card in enumerate(reversed(kinds), 4 - len(kinds)):
            canvas.stamp(face(card, SMALL), MARGIN + 10 * place, y)
        card = kinds[0]
        name = card_name(words, card) if card is GIFT_OF_FOUR else glyph_name(words, card)
        canvas.text(x, y + 3, name, bold=True)
        canvas.paragraph(x, y + 19, MARGIN + TEXT_WIDTH - x, card_effect(words, card))
        rows.append([face(card, SMALL), name, card_effect(words, card)])
        y += SMALL[1] + 2
    speak_table(canvas, Rect(MARGIN, top, TEXT_WIDTH, y - top), Table((), rows, kind="prose"))
    return y - 4


def _draw_controls(canvas: Canvas, y: int) -> int:
    pictures = {
        "your_card": face(Card.parse("G5")),
        "pile": back(),
        "blank": face(COLORS[2], LARGE),
    }
    return _draw_captioned_row(
        canvas, y, [(s, canvas.words(f"help.{key}")) for key, s in pictures.items()]
    )


def _draw_keys(canvas: Canvas, y: int) -> int:
    with unspoken(canvas):  # the pad has buttons for these
        for use, keys in _KEYS.items():
            x = MARGIN
            for key in keys.split():
                cap = Rect(x, y, max(canvas.words.width(key) + 10, 18), 18)
                canvas.box(cap, PALE, SLATE, 3)
                canvas.label(cap, key)
                x = cap.right + 3
            canvas.text(MARGIN + 96, y + 2, canvas.words(f"help.key_{use}"))
            y += 22
    return y


def how_to_play() -> Pages:
    pages = [
        Page("help.aim", _draw_matching_cards),
        Page("help.actions", _draw_action_cards),
        Page("help.points", _draw_card_worths),
        Page("help.controls", _draw_controls),
        Page("help.keys", _draw_keys),
    ]
    return Pages("menu.how_to_play", [*pages, *GAMEPAD_PAGES])
