"""This module draws the panel in which the coach, an owl, compares a worse and a better move."""

from functools import cache, lru_cache
from typing import NamedTuple

from remake.ai.coach.reasons import Reason
from remake.ayafuda import KEEP, Move, View
from remake.ayafuda.events import SEATS
from remake.referee.messages import Participant
from remake.scenes.ayafuda.art import (
    BROWN,
    LEMON,
    MINT,
    TAN,
    art,
    draw_dotted_line,
    draw_paper,
    draw_shadowed_label,
)
from remake.scenes.ayafuda.pieces import LARGE, SMALL, Face, back, face
from remake.scenes.ayafuda.wording import face_name, move_name, reason_sentence
from remake.scenes.portraits import Mood, framed, portraits_for
from remake.toolbox.balloons import draw_balloon
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import BLACK, CREAM, GOLD, WHITE
from remake.toolbox.sheets import tile
from remake.toolbox.transcript import Transcript, speak
from remake.toolbox.words import Words

PANEL = Rect(0, 0, 592, 188)
HAND = Rect(0, 0, PANEL.w, 60)
BALLOON_WIDTH, BALLOON_LINES = 236, 4
_TITLE = Rect(9, 3, PANEL.w - 18, 16)
_HAND_CARDS = Rect(84, 3, HAND.w - 92, SMALL[1])
_BALLOON_TIP = 52, PANEL.h - 79
_COLUMNS = tuple(Rect(x, 52, *LARGE) for x in (292, 400, 510))


class MoveComparison(NamedTuple):
    """Holds two moves from one position, and the reason why one of them is better."""

    view: View
    players: tuple[Participant, ...]
    worse: Move
    better: Move
    reason: Reason
    corrected: bool = False  # True if the player found the better move on a second try


@lru_cache(2)
def message_panel(words: Words, title: str, text: str, width: int = PANEL.w) -> Canvas:
    """Return a panel in which the coach, an owl, says a text, with no moves to compare."""
    sprite = _panel(words, title, "", width)
    draw_balloon(sprite, _BALLOON_TIP, "", text, "above", min(width - 50, 420), True, sprite.rect)
    return sprite


@lru_cache(2)
def comparison_panel(
    words: Words, title: str, right_title: str, comparison: MoveComparison, numerals: bool
) -> Canvas:
    """Return a panel with the top card, two moves, and the coach's reason why one is better."""
    sprite, view = _panel(words, title, right_title, PANEL.w), comparison.view
    text = reason_sentence(words, comparison.reason, comparison.players)
    bold = len(words.wrap(text, BALLOON_WIDTH, True)) <= BALLOON_LINES
    draw_balloon(
        sprite, _BALLOON_TIP, "", text, "above", BALLOON_WIDTH, bold, PANEL._replace(w=268)
    )
    _draw_opponent(sprite, comparison)
    field: Face = view.color if view.blank else view.field
    top = face(field, marked=numerals)
    _draw_column(sprite, _COLUMNS[0], "review.field", MINT, top, face_name(words, field))
    draw_dotted_line(sprite, Rect(_COLUMNS[1].x - 25, 32, 1, PANEL.h - 40), MINT)
    sprite.stipple(_COLUMNS[2].inset(-6), GOLD, 10)
    sprite.fill(_COLUMNS[2].inset(-4), GOLD, 8)
    sprite.fill(_COLUMNS[2].inset(-1), LEMON, 5)
    keys = (
        ("review.then", "review.now") if comparison.corrected else ("review.played", "review.best")
    )
    said = [title, right_title, text, words("told.field", card=face_name(words, field))]
    for rect, move, key, ink, mark in (
        (_COLUMNS[1], comparison.worse, keys[0], WHITE, "no"),
        (_COLUMNS[2], comparison.better, keys[1], LEMON, "yes"),
    ):
        card = view.drawn if move == KEEP else move.card
        shown = face(card, marked=numerals) if card else back()
        _draw_column(sprite, rect, key, ink, shown, move_name(words, move))
        said.append(words("spoken.pair", label=words(key), value=move_name(words, move)))
        if move.color:
            sprite.stamp(face(move.color, (20, 28)), rect.x - 8, rect.bottom - 24)
        sprite.stamp_around(art(mark), (rect.right - 1, rect.bottom - 8))
    sprite.stamp_around(art("instead"), (_COLUMNS[2].x - 29, _COLUMNS[2].center[1]))
    sprite.stamp_around(art("star"), (_COLUMNS[2].right + 3, _COLUMNS[2].y - 3))
    sprite.written.clear()  # a screen reader would mix up the columns, so use `said` instead
    speak(sprite, PANEL, *said)
    return sprite


@lru_cache(2)
def hand_tray(words: Words, comparison: MoveComparison | None, numerals: bool) -> Canvas:
    """Return a picture of the sorted hand, with the cards of the two compared moves marked."""
    sprite = Transcript(HAND.w, HAND.h, words)
    tile(sprite, "ayafuda/wood", HAND)
    sprite.bevel(HAND.inset(-1, 0), TAN, BLACK)
    if comparison is None:
        return sprite
    hand = sorted(comparison.view.hand)
    title, count = words("review.hand"), words("table.cards", n=len(hand))
    draw_shadowed_label(sprite, Rect(9, 14, 70, 16), title, CREAM, "left")
    draw_shadowed_label(sprite, Rect(9, 30, 70, 16), count, GOLD, "left")
    sprite.written.clear()
    names = words("told.comma").join(face_name(words, card) for card in hand)
    speak(sprite, HAND, words("spoken.pair", label=title, value=names))
    room = _HAND_CARDS.w - SMALL[0]
    step = min(SMALL[0] + 12, room / max(len(hand) - 1, 1))
    rects = [Rect(_HAND_CARDS.x + int(step * n), _HAND_CARDS.y, *SMALL) for n in range(len(hand))]
    for card, rect in zip(hand, rects, strict=True):
        sprite.stamp(face(card, SMALL, numerals), rect.x, rect.y)
    marks = {comparison.worse.card: "no", comparison.better.card: "yes"}
    # One card played with two different colours gets no mark.
    if comparison.worse.card is not comparison.better.card:
        for place, card in enumerate(hand):
            if mark := marks.pop(card, None):
                x = rects[place].x + int(step * 0.75)  # clear of the next card
                sprite.stamp_around(art(mark), (x, rects[place].bottom - 9))
    return sprite


def _panel(words: Words, title: str, right_title: str, width: int) -> Transcript:
    sprite = Transcript(width, PANEL.h, words)
    sprite.stamp(_cloth(), 0, 0)
    draw_shadowed_label(sprite, _TITLE, title, CREAM, align="left")
    draw_shadowed_label(sprite, _TITLE, right_title, GOLD, align="right")
    return sprite


def _draw_column(canvas: Canvas, rect: Rect, key: str, ink: int, card: Canvas, name: str) -> None:
    line = Rect.around((rect.center[0], rect.y - 15), 100, 16)
    draw_shadowed_label(canvas, line, canvas.words(key), ink)
    if ink != LEMON:
        canvas.shadow(rect, 4)
    canvas.stamp(card, rect.x, rect.y)
    for row, text in enumerate(canvas.words.wrap(name, line.w - 4, bold=True)[:2]):
        draw_shadowed_label(canvas, line._replace(y=rect.bottom + 9 + 15 * row), text, MINT)


def _draw_opponent(canvas: Canvas, comparison: MoveComparison) -> None:
    """Draw the name plate of the opponent that the coach mentions, or else of the next player."""
    words, view, plate = canvas.words, comparison.view, Rect(128, PANEL.h - 83, 114, 79)
    next_seat = (view.seat + view.direction) % SEATS
    seat = next_seat if comparison.reason.seat is None else comparison.reason.seat
    cards, side = view.hand_sizes[seat], (seat - view.seat) % SEATS
    who = portraits_for([(each.name, each.portrait) for each in comparison.players])[seat]
    canvas.shadow(plate)
    draw_paper(canvas, plate)
    canvas.stamp(framed(who, Mood.TENSE if cards == 1 else Mood.CALM), plate.x + 2, plate.y + 2)
    name = words.name(comparison.players[seat].label)
    canvas.label(Rect(plate.x + 3, plate.y + 62, 108, 16), name, bold=True)
    x, where = plate.x + 63, words("review.next" if seat == next_seat else f"table.side_{side}")
    canvas.paragraph(x, plate.y + 6, 49, where, BROWN, "center", True)
    canvas.label(Rect(x, plate.y + 42, 49, 16), words("table.cards", n=cards), bold=True)


@cache
def _cloth() -> Canvas:
    sprite = Canvas(PANEL.w, PANEL.h)
    tile(sprite, "cloth", sprite.rect)
    rail = PANEL._replace(h=22)
    sprite.shadow(rail.moved(-2, 2))
    tile(sprite, "ayafuda/wood", rail)
    sprite.frame(rail.inset(-1, 0), TAN)
    sprite.fill(Rect(0, rail.bottom, PANEL.w, 1), BLACK)
    sprite.stamp(art("coach"), 4, PANEL.h - 80)
    return sprite
