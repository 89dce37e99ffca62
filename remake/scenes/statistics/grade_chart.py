"""This module draws the Statistics window's chart of the grades of the latest matches."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from remake.ai.coach.review import GRADES, grade
from remake.scenes.ayafuda.art import BROWN, draw_dotted_line
from remake.scenes.coach.panels import draw_grade, draw_report_card
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import BLACK, RED, SILVER, SLATE, WHITE
from remake.toolbox.transcript import speak, unspoken

CHARTED_MATCHES, AVERAGED_MATCHES = 24, 5
_STEP = 13  # pixels from one grade to the next


class MatchGrade(NamedTuple):
    """Holds one match of the grade chart: its date, and the points that its mistakes cost."""

    date: str
    loss: float | None  # the points given away per round, or None until the match is graded


def draw_grades(canvas: Canvas, rect: Rect, matches: Sequence[MatchGrade]) -> None:
    words, card = canvas.words, Rect(rect.right - 156, rect.y, 156, rect.h)
    chart = rect._replace(w=rect.w - card.w)
    losses = [match.loss for match in matches if match.loss is not None]
    with unspoken(canvas):
        _draw_chart(canvas, chart, matches)
    if losses:
        grades = words("told.comma").join(map(grade, losses))
        speak(canvas, chart, words("spoken.pair", label=words("statistics.chart"), value=grades))
    with unspoken(canvas) as lines:
        _draw_recent_grade(canvas, card, losses[-AVERAGED_MATCHES:], bool(matches))
    speak(canvas, card, *lines)


def _draw_chart(canvas: Canvas, rect: Rect, matches: Sequence[MatchGrade]) -> None:
    words = canvas.words
    plot = Rect(rect.x + 32, rect.y + 30, rect.w - 44, _STEP * (len(GRADES) - 1) + 8)
    canvas.text(rect.x + 8, rect.y + 4, words("statistics.chart"), bold=True)
    for row, name in enumerate(GRADES):
        y = plot.y + _STEP * row
        draw_dotted_line(canvas, Rect(plot.x, y, plot.w, 1), SILVER)
        canvas.text(plot.x - 20, y - 7, name, SLATE, bold=len(name) == 1)
    canvas.fill(Rect(plot.x, plot.y - 5, 1, plot.h + 5), BLACK)
    canvas.fill(Rect(plot.x, plot.bottom, plot.w, 1), BLACK)

    step = (plot.w - 24) / max(len(matches) - 1, 1)
    places = [plot.x + 12 + round(step * place) for place in range(len(matches))]
    points = [
        (x, plot.y + _STEP * GRADES.index(grade(match.loss)))
        for x, match in zip(places, matches, strict=True)
        if match.loss is not None
    ]
    for x in places:
        canvas.fill(Rect(x, plot.bottom, 1, 3), BLACK)
    for (x, y), (to_x, to_y) in pairwise(points):
        for dx, dy in (0, 0), (0, 1), (1, 0):
            canvas.line((x + dx, y + dy), (to_x + dx, to_y + dy), RED)
    for point in points:
        canvas.disc(point, 3, RED)
        canvas.disc(point, 1, WHITE)
    dates = Rect(plot.x, plot.bottom + 4, plot.w, 16)
    if matches:
        canvas.label(dates._replace(w=100), words.legible(matches[0].date), SLATE, "left")
    if len(matches) > 1:
        last = dates._replace(x=dates.right - 100, w=100)
        canvas.label(last, words.legible(matches[-1].date), SLATE, "right")


def _draw_recent_grade(
    canvas: Canvas, card: Rect, losses: Sequence[float], has_played: bool
) -> None:
    """Draw a report card that grades the average points lost in the latest matches."""
    words, mean = canvas.words, round(sum(losses) / max(len(losses), 1), 1)
    draw_report_card(canvas, card)
    canvas.fill(card._replace(x=card.x - 1, w=1), BLACK)
    line = Rect(card.x + 5, card.y + 8, card.w - 10, 16)
    title = words("statistics.lately", n=len(losses)) if losses else words("review.grade")
    canvas.label(line, title, BROWN, bold=True)
    draw_grade(canvas, (card.center[0], card.y + 84), grade(mean) if losses else None)
    text = words("statistics.given_away", points=mean) if losses else words("statistics.no_grade")
    if losses or not has_played:
        canvas.paragraph(line.x, card.y + 146, line.w, text, align="center", bold=True)
