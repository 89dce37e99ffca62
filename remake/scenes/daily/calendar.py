"""This module draws a month's calendar, with a stamp on each day whose deal was played."""

from calendar import monthrange
from collections.abc import Mapping
from datetime import date

from remake.scenes.ayafuda.art import LEMON, draw_dotted_line
from remake.storage.daily_results import FirstTry
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import BLACK, GOLD, GREY, RED, SILVER, SLATE, WHITE
from remake.toolbox.words import Words

MONTH = Rect(270, 11, 238, 212)
HEADING = MONTH._replace(h=26)
_CELL = Rect(MONTH.x, MONTH.y + 44, 34, 28)
_STAR = """
    .....#..... ....#o#.... ....#o#.... ####ooo#### #ooooooooo# .#ooooooo#. ..#ooooo#..
    ..#ooooo#.. .#ooo#ooo#. .#o##.##o#. .##.....##.
"""


def cells(words: Words, month: date) -> dict[date, Rect]:
    """Return the rectangle of each day of a month on the calendar."""
    first_weekday, count = monthrange(month.year, month.month)
    blanks = (first_weekday - int(words("calendar.first_weekday"))) % 7
    places = (divmod(blanks + day, 7) for day in range(count))
    return {
        month.replace(day=day): _CELL.moved(_CELL.w * column, _CELL.h * row)
        for day, (row, column) in enumerate(places, 1)
    }


def date_name(words: Words, day: date) -> str:
    return words("calendar.date", year=day.year, month=_month_name(words, day), day=day.day)


def deal_name(words: Words, day: date) -> str:
    return words("daily.deal_of", date=date_name(words, day))


def month_title(words: Words, day: date) -> str:
    return words("calendar.month", year=day.year, month=_month_name(words, day))


def _month_name(words: Words, day: date) -> str:
    return words("calendar.months").split()[day.month - 1]


def draw_month(canvas: Canvas, chosen: date, today: date, tries: Mapping[date, FirstTry]) -> None:
    words = canvas.words
    canvas.fill(HEADING, RED)
    canvas.label(HEADING.moved(0, 1), month_title(words, chosen), WHITE, bold=True)
    for column, name in enumerate(words("calendar.weekdays").split()):
        canvas.label(Rect(_CELL.x + _CELL.w * column, HEADING.bottom + 1, _CELL.w, 16), name, SLATE)
    for row in range(6):
        draw_dotted_line(canvas, Rect(MONTH.x, _CELL.y + _CELL.h * row, MONTH.w, 1), SILVER)
    for day, cell in cells(words, chosen).items():
        first_try, ink = tries.get(day), BLACK if day <= today else GREY
        if day == today:
            canvas.fill(cell, LEMON)
        if first_try and first_try.total is not None:
            canvas.disc(cell.center, 11, RED)
            ink = WHITE
            expert = first_try.expert
            if expert is not None and first_try.total > expert and not first_try.helped:
                canvas.pattern((cell.right - 13, cell.y + 1), _STAR, {"#": BLACK, "o": GOLD})
        elif first_try:  # the match was begun but not finished
            canvas.disc(cell.center, 11, RED)
            canvas.disc(cell.center, 10, LEMON if day == today else WHITE)
        canvas.label(cell.moved(1, 1), str(day.day), ink, bold=True)
        if day == chosen:
            canvas.frame(cell, BLACK)
            canvas.frame(cell.inset(1), BLACK)
