"""One mistake, laid out on the cloth by the owl who coaches."""

from collections.abc import Sequence
from functools import cache

from remake.ai.coach.review import Rating, Review
from remake.ayafuda import KEEP, Move
from remake.ayafuda.events import SEATS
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
from remake.scenes.ayafuda.wording import face_name, loss_text, move_name
from remake.scenes.portraits import Mood, framed, portrait_for
from remake.toolbox.balloons import draw_balloon
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import BLACK, CREAM, GOLD, WHITE
from remake.toolbox.sheets import tile

LESSON = Rect(12, 195, 544, 182)
_TITLE = Rect(LESSON.x + 9, LESSON.y + 3, LESSON.w - 18, 16)
_COLUMNS = tuple(Rect(LESSON.x + x, LESSON.y + 50, *LARGE) for x in (250, 356, 466))


def draw_lesson(canvas: Canvas, review: Review, names: Sequence[str], shown: Rating | None) -> None:
    words = canvas.words
    canvas.stamp(_cloth(), LESSON.x, LESSON.y)
    tip = LESSON.x + 52, LESSON.y + 104
    if shown is None:
        text = words("review.none" if review.progress == 1 else "review.looking")
        draw_raised(canvas, _TITLE, text, CREAM, align="left")
        draw_balloon(canvas, tip, "", words("review.caution"), "above", 400, True, LESSON)
        return
    mistakes, view = review.mistakes, shown.view
    title = words("review.title", place=mistakes.index(shown) + 1, of=len(mistakes), n=shown.round)
    draw_raised(canvas, _TITLE, title, CREAM, align="left")
    draw_raised(canvas, _TITLE, words("review.cost", loss=loss_text(shown)), GOLD, align="right")
    advice = words("review.advice", best=move_name(words, shown.best), n=round(shown.loss))
    draw_balloon(canvas, tip, "", advice, "above", 190, True, LESSON)
    following = (view.seat + view.direction) % SEATS
    _draw_next_player(canvas, names[following], view.hand_sizes[following])

    field: Face = view.color if view.blank else view.field
    _draw_column(canvas, _COLUMNS[0], "review.field", MINT, face(field), face_name(words, field))
    draw_rule(canvas, Rect(_COLUMNS[1].x - 25, LESSON.y + 32, 1, LESSON.h - 40), MINT)
    canvas.fill(_COLUMNS[2].inset(-4), GOLD, 8)
    canvas.fill(_COLUMNS[2].inset(-1), LEMON, 5)
    for rect, move, key, ink, mark in (
        (_COLUMNS[1], shown.played, "review.played", WHITE, "no"),
        (_COLUMNS[2], shown.best, "review.best", LEMON, "yes"),
    ):
        _draw_column(canvas, rect, key, ink, _picture(shown, move), move_name(words, move))
        if move.color:
            canvas.stamp(face(move.color, (20, 28)), rect.x - 8, rect.bottom - 24)
        stamp_around(canvas, art(mark), (rect.right - 1, rect.bottom - 8))
    stamp_around(canvas, art("instead"), (_COLUMNS[2].x - 29, _COLUMNS[2].center[1]))


def _picture(rating: Rating, move: Move) -> Canvas:
    card = rating.view.drawn if move == KEEP else move.card
    return face(card) if card else back()


def _draw_column(canvas: Canvas, rect: Rect, key: str, ink: int, card: Canvas, name: str) -> None:
    line = Rect.around((rect.center[0], rect.y - 14), 104, 16)
    draw_raised(canvas, line, canvas.words(key), ink)
    if ink != LEMON:
        draw_shadow(canvas, rect, 4)
    canvas.stamp(card, rect.x, rect.y)
    for row, text in enumerate(canvas.words.wrap(name, line.w - 4, bold=True)[:2]):
        draw_raised(canvas, line._replace(y=rect.bottom + 7 + 15 * row), text, MINT)


def _draw_next_player(canvas: Canvas, name: str, cards: int) -> None:
    words, plate = canvas.words, Rect(LESSON.x + 110, LESSON.y + 97, 114, 79)
    draw_shadow(canvas, plate)
    draw_paper(canvas, plate)
    mood = Mood.TENSE if cards == 1 else Mood.CALM
    canvas.stamp(framed(portrait_for(name), mood), plate.x + 2, plate.y + 2)
    canvas.label(Rect(plate.x + 3, plate.y + 62, 108, 16), words.name(name), bold=True)
    x = plate.x + 63
    canvas.paragraph(x, plate.y + 6, 49, words("review.next"), BROWN, "center", True)
    canvas.label(Rect(x, plate.y + 42, 49, 16), words("table.cards", n=cards), bold=True)


@cache
def _cloth() -> Canvas:
    sprite = Canvas(LESSON.w, LESSON.h)
    tile(sprite, "cloth", sprite.rect)
    rail = Rect(0, 0, LESSON.w, 22)
    draw_shadow(sprite, rail.moved(-2, 2))
    tile(sprite, "ayafuda/wood", rail)
    sprite.frame(rail.inset(-1, 0), TAN)
    sprite.fill(Rect(0, rail.bottom, LESSON.w, 1), BLACK)
    sprite.stamp(art("coach"), 4, LESSON.h - 80)
    return sprite
