"""Draws the result of Today's Deal: the grade, and the person's score against a computer's."""

from datetime import date

from remake.ai.coach.review import grade
from remake.scenes.amounts import ink_for, signed
from remake.scenes.ayafuda.art import BROWN, draw_dotted_line, headline
from remake.scenes.coach.panels import draw_grade
from remake.scenes.daily.calendar import date_name
from remake.storage.daily_results import FirstTry
from remake.toolbox.canvas import Canvas
from remake.toolbox.controls import draw_progress
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import SLATE, WHITE
from remake.toolbox.transcript import speak, unspoken
from remake.toolbox.words import Words

REPORT_CARD = Rect(12, 11, 246, 322)


def _luck_and_play(words: Words, total: int, play: int) -> str:
    """Return a sentence that says how much of a total was due to mistakes, and how much to luck.

    `play` is what the person's mistakes cost, as zero or a negative number.
    """
    return words("daily.luck" if play else "daily.only_luck", cost=-play, luck=signed(total - play))


def result_text(words: Words, day: date, first_try: FirstTry, streak: int) -> str:
    """Return a finished day's result as a few lines to send to a friend. They name no card."""
    assert first_try.total is not None
    place, loss = words.strings.get(f"place.{first_try.place}", ""), first_try.loss_per_round
    key = "shared_day.helped" if first_try.helped else "shared_day.total"
    lines = [
        words("shared_day.title", date=date_name(words, day)),
        words(key, place=place, total=signed(first_try.total)),
    ]
    if first_try.expert is not None:
        lines.append(words("shared_day.master", total=signed(first_try.expert)))
    if loss is not None:
        lines.append(words("spoken.grade", grade=grade(loss)))
    if streak > 1:
        lines.append(words("title.streak", n=streak))
    return "\n".join(lines)


def draw_result(canvas: Canvas, first_try: FirstTry, total: int, progress: float) -> None:
    """Draw the grade and scores of a day's match. `progress` is below 1 until it is graded."""
    words, loss = canvas.words, first_try.loss_per_round
    line = Rect(REPORT_CARD.x + 6, REPORT_CARD.y + 144, REPORT_CARD.w - 12, 16)
    draw_grade(canvas, (line.center[0], line.y - 55), None if loss is None else grade(loss))
    if loss is not None:
        canvas.label(line, words("daily.given_away", points=loss), bold=True)
    draw_dotted_line(canvas, Rect(line.x + 4, line.y + 21, line.w - 8, 1), BROWN)
    you = words("daily.you", place=words.strings.get(f"place.{first_try.place}", ""))
    columns = (you, total), (words("daily.master"), first_try.expert)
    for column, (label, points) in enumerate(columns):
        half = Rect(line.x + column * line.w // 2, line.y + 26, line.w // 2, 16)
        with unspoken(canvas):
            canvas.label(half, label, BROWN, bold=True)
            _draw_total(canvas, half.moved(0, 24), points)
        speak(canvas, half, f"{label} {'…' if points is None else signed(points)}")
    why = line.inset(6, 0).moved(0, 99)
    if first_try.expert is not None:
        lead = total - first_try.expert
        key = "ahead" if lead > 0 else "behind" if lead else "level"
        canvas.label(line.moved(0, 79), words(f"daily.{key}", n=abs(lead)), bold=True)
        if first_try.play is not None:
            text = _luck_and_play(words, total, first_try.play)
            canvas.paragraph(why.x, why.y, why.w, text, align="center")
    if first_try.expert is None:
        canvas.paragraph(why.x, why.y, why.w, words("daily.master_plays"), align="center")
    elif first_try.play is None and progress < 1:
        canvas.label(why, words("daily.grading", percent=int(100 * progress)))
        draw_progress(canvas, why.moved(0, 19).inset(30, 2), progress)
    note = words("daily.helped" if first_try.helped else "daily.first")
    canvas.label(line._replace(y=REPORT_CARD.bottom - 24), note, BROWN)


def _draw_total(canvas: Canvas, rect: Rect, points: int | None) -> None:
    """Draw a total in large digits, or an ellipsis if it is not known yet."""
    if points is None:
        canvas.label(rect, "…", SLATE, bold=True)
        return
    ink, (x, y) = ink_for(points), rect.center
    digits = headline(canvas.words, f"{abs(points):,}", ink, WHITE)
    canvas.stamp_around(digits, (x + 7 if points else x, y))
    # The sign is drawn as bars, because `headline` would smooth a plus into a diamond.
    sign = x - digits.rect.w // 2, y - 1
    if points != 0:
        canvas.fill(Rect.around(sign, 11, 3), ink)
    if points > 0:
        canvas.fill(Rect.around(sign, 3, 11), ink)
