"""A better move and a worse one, laid out on the cloth by the owl who coaches."""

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
    draw_paper,
    draw_raised,
    draw_rule,
    draw_shadow,
    stamp_around,
)
from remake.scenes.ayafuda.pieces import LARGE, Face, back, face
from remake.scenes.ayafuda.wording import face_name, move_name, reason_sentence
from remake.scenes.portraits import Mood, framed, portraits_for
from remake.toolbox.balloons import draw_balloon
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import BLACK, CREAM, GOLD, WHITE
from remake.toolbox.sheets import tile
from remake.toolbox.words import Words

PANEL = Rect(0, 0, 544, 188)
SAYING_WIDTH, SAYING_LINES = 208, 4
_TITLE = Rect(9, 3, PANEL.w - 18, 16)
_BEAK = 52, PANEL.h - 79
_COLUMNS = tuple(Rect(x, 52, *LARGE) for x in (256, 360, 466))


class MoveComparison(NamedTuple):
    view: View
    players: tuple[Participant, ...]
    worse: Move
    better: Move
    reason: Reason
    mended: bool = False  # the better move is the person's own, at another try


@lru_cache(2)
def owl_says(words: Words, title: str, text: str, width: int = PANEL.w) -> Canvas:
    sprite = _panel(words, title, "", width)
    draw_balloon(sprite, _BEAK, "", text, "above", min(width - 50, 420), True, sprite.rect)
    return sprite


@lru_cache(2)
def laid_out(words: Words, title: str, aside: str, lesson: MoveComparison) -> Canvas:
    sprite, view = _panel(words, title, aside, PANEL.w), lesson.view
    text = reason_sentence(words, lesson.reason, lesson.players)
    bold = len(words.wrap(text, SAYING_WIDTH, True)) <= SAYING_LINES
    draw_balloon(sprite, _BEAK, "", text, "above", SAYING_WIDTH, bold, PANEL._replace(w=238))
    _draw_opponent(sprite, lesson)
    field: Face = view.color if view.blank else view.field
    _draw_column(sprite, _COLUMNS[0], "review.field", MINT, face(field), face_name(words, field))
    draw_rule(sprite, Rect(_COLUMNS[1].x - 23, 32, 1, PANEL.h - 40), MINT)
    with sprite.dithered(0.5):
        sprite.fill(_COLUMNS[2].inset(-6), GOLD, 10)
    sprite.fill(_COLUMNS[2].inset(-4), GOLD, 8)
    sprite.fill(_COLUMNS[2].inset(-1), LEMON, 5)
    keys = ("review.then", "review.now") if lesson.mended else ("review.played", "review.best")
    for rect, move, key, ink, mark in (
        (_COLUMNS[1], lesson.worse, keys[0], WHITE, "no"),
        (_COLUMNS[2], lesson.better, keys[1], LEMON, "yes"),
    ):
        card = view.drawn if move == KEEP else move.card
        _draw_column(sprite, rect, key, ink, face(card) if card else back(), move_name(words, move))
        if move.color:
            sprite.stamp(face(move.color, (20, 28)), rect.x - 8, rect.bottom - 24)
        stamp_around(sprite, art(mark), (rect.right - 1, rect.bottom - 8))
    stamp_around(sprite, art("instead"), (_COLUMNS[2].x - 28, _COLUMNS[2].center[1]))
    stamp_around(sprite, art("star"), (_COLUMNS[2].right + 3, _COLUMNS[2].y - 3))
    return sprite


def _panel(words: Words, title: str, aside: str, width: int) -> Canvas:
    sprite = Canvas(width, PANEL.h, words)
    sprite.stamp(_cloth(), 0, 0)
    draw_raised(sprite, _TITLE, title, CREAM, align="left")
    draw_raised(sprite, _TITLE, aside, GOLD, align="right")
    return sprite


def _draw_column(canvas: Canvas, rect: Rect, key: str, ink: int, card: Canvas, name: str) -> None:
    line = Rect.around((rect.center[0], rect.y - 15), 100, 16)
    draw_raised(canvas, line, canvas.words(key), ink)
    if ink != LEMON:
        draw_shadow(canvas, rect, 4)
    canvas.stamp(card, rect.x, rect.y)
    for row, text in enumerate(canvas.words.wrap(name, line.w - 4, bold=True)[:2]):
        draw_raised(canvas, line._replace(y=rect.bottom + 9 + 15 * row), text, MINT)


def _draw_opponent(canvas: Canvas, lesson: MoveComparison) -> None:
    """The one that the reason is about, or else the next to play."""
    words, view, plate = canvas.words, lesson.view, Rect(114, PANEL.h - 83, 114, 79)
    following = (view.seat + view.direction) % SEATS
    seat = following if lesson.reason.seat is None else lesson.reason.seat
    cards, side = view.hand_sizes[seat], (seat - view.seat) % SEATS
    who = portraits_for([(each.name, each.portrait) for each in lesson.players])[seat]
    draw_shadow(canvas, plate)
    draw_paper(canvas, plate)
    canvas.stamp(framed(who, Mood.TENSE if cards == 1 else Mood.CALM), plate.x + 2, plate.y + 2)
    name = words.name(lesson.players[seat].name)
    canvas.label(Rect(plate.x + 3, plate.y + 62, 108, 16), name, bold=True)
    x, where = plate.x + 63, words("review.next" if seat == following else f"table.side_{side}")
    canvas.paragraph(x, plate.y + 6, 49, where, BROWN, "center", True)
    canvas.label(Rect(x, plate.y + 42, 49, 16), words("table.cards", n=cards), bold=True)


@cache
def _cloth() -> Canvas:
    sprite = Canvas(PANEL.w, PANEL.h)
    tile(sprite, "cloth", sprite.rect)
    rail = PANEL._replace(h=22)
    draw_shadow(sprite, rail.moved(-2, 2))
    tile(sprite, "ayafuda/wood", rail)
    sprite.frame(rail.inset(-1, 0), TAN)
    sprite.fill(Rect(0, rail.bottom, PANEL.w, 1), BLACK)
    sprite.stamp(art("coach"), 4, PANEL.h - 80)
    return sprite
