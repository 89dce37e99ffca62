"""Makes Erzhang's How to Play pages, which include the illustrated ranking of hands."""

from remake.erzhang import Card, rank
from remake.erzhang.cards import ORDER
from remake.erzhang.hands import Hand
from remake.scenes.erzhang.pad import hand_text
from remake.scenes.erzhang.panels import NAMED_KINDS, example_hands
from remake.scenes.erzhang.pieces import SMALL, card_face
from remake.scenes.gamepad_help import GAMEPAD_PAGES
from remake.scenes.services import Services
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.menus import Item
from remake.toolbox.pad import Table
from remake.toolbox.pages import MARGIN, TEXT_WIDTH, Page, Pages
from remake.toolbox.palette import BLACK, GREY, SLATE
from remake.toolbox.transcript import speak, speak_table, unspoken

TABLE_OF_HANDS = 2  # the index of its page


def _parse_hand(codes: str) -> Hand:
    first, second = map(Card.parse, codes.split())
    return first, second


def _draw_examples(canvas: Canvas, y: int, *examples: str) -> int:
    """Draw a row of hands with their names, and return the y below it."""
    rows = []
    for place, hand in enumerate(map(_parse_hand, examples)):
        name = canvas.words(f"hand.{rank(hand).kind}")
        rows.append((hand_text(canvas.words, hand), name))
        x = MARGIN + 20 + place * TEXT_WIDTH // len(examples)
        for number, card in enumerate(hand):
            canvas.stamp(card_face(card), x + 42 * number, y)
        canvas.text(x + 42, y + 59, name, SLATE, "center")
    speak_table(canvas, Rect(MARGIN, y, TEXT_WIDTH, 76), Table((), rows))
    return y + 76


def _draw_named_hands(canvas: Canvas, y: int) -> int:
    words, rows = canvas.words, []
    for place, kind in enumerate((*NAMED_KINDS, "points")):
        hand = example_hands()[kind] if kind in NAMED_KINDS else _parse_hand("H4 H5")
        rows.append((str(place + 1), hand_text(words, hand), words(f"hand.{kind}")))
        column, row = divmod(place, 7)
        rect = Rect(MARGIN + 172 * column, y + 31 * row, 164, SMALL[1])
        canvas.label(rect._replace(w=14), str(place + 1), GREY, "right")
        for number, card in enumerate(hand):
            canvas.stamp(card_face(card, SMALL), rect.x + 20 + 20 * number, rect.y)
        canvas.label(rect.moved(66, 0), words(f"hand.{kind}"), BLACK, "left")
    speak_table(canvas, Rect(MARGIN, y, TEXT_WIDTH, 31 * 7), Table((), rows, kind="prose"))
    return y + 31 * 7


def _draw_single_cards(canvas: Canvas, y: int) -> int:
    cards = [Card.parse(suits[0] + number) for number, suits, _ in ORDER]
    for place, card in enumerate(cards):
        canvas.stamp(card_face(card, SMALL), MARGIN + 30 * place, y)
        if place:
            with unspoken(canvas):
                canvas.text(MARGIN + 30 * place - 8, y + 6, ">", GREY)
    order = " > ".join(hand_text(canvas.words, [card]) for card in cards)
    speak(canvas, Rect(MARGIN, y, TEXT_WIDTH, SMALL[1]), order)
    return _draw_examples(canvas, y + 40, "HQ S7", "H2 H7", "JK H4", "HJ D10")


def how_to_play(page: int = 0) -> Pages:
    pages = [
        Page(
            "guide.aim",
            lambda canvas, y: _draw_examples(canvas, y, "H5 S8", "S4 D5", "HQ H8", "H6 D6"),
        ),
        Page("guide.betting"),
        Page("guide.hands", _draw_named_hands),
        Page("guide.ties", _draw_single_cards),
        Page("guide.banking"),
    ]
    return Pages("menu.how_to_play", [*pages, *GAMEPAD_PAGES], page)


def help_items(services: Services) -> list[Item | None]:
    return [
        Item(
            services.words("room.ranking"), lambda: services.open(how_to_play(TABLE_OF_HANDS)), "t"
        ),
        Item(services.words("menu.how_to_play"), lambda: services.open(how_to_play()), "/"),
    ]
