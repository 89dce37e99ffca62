"""This module draws parts that the coach's windows share: panels, a report card and a grade."""

from remake.ai.coach.review import GRADES
from remake.scenes.ayafuda.art import art, art_frame
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.palette import BLACK, CREAM, GREY, PALE, WHITE, rgb
from remake.toolbox.transcript import speak
from remake.toolbox.words import LINE

OCHRE, PEACH = rgb(0xCC9933), rgb(0xFFCC99)


def draw_board(canvas: Canvas, window: Rect, *panels: Rect) -> None:
    """Fill a window with grey, and draw a sunken white box for each panel."""
    whole = window._replace(x=0, y=0)
    canvas.fill(whole, PALE)
    canvas.bevel(whole, WHITE, rgb(0xAAAAAA))
    for panel in panels:
        canvas.bevel(panel.inset(-2), GREY, WHITE)
        canvas.box(panel.inset(-1), WHITE, BLACK)


def draw_report_card(canvas: Canvas, rect: Rect) -> None:
    canvas.fill(rect, CREAM)
    for step in range(1, 5):
        canvas.stipple(
            Rect(rect.x, rect.bottom - 40 + 8 * step, rect.w, 8), PEACH, density=step / 16
        )
    canvas.frame(rect.inset(2), OCHRE)


def draw_grade(canvas: Canvas, center: Point, grade: str | None) -> None:
    """Draw a grade inside a teacher's red flower ring. With no grade, the ring is empty."""
    canvas.stamp_around(art("flower-ring"), center)
    if grade:
        canvas.stamp_around(art_frame("grades", len(GRADES), GRADES.index(grade)), center)
        speak(canvas, Rect.around(center, 40, LINE), canvas.words("spoken.grade", grade=grade))
