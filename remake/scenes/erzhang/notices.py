"""Draws the notice board, with the timer, the prompt and the bank's limit, and the banners."""

import math

from remake.referee.erzhang.view import RoomView
from remake.scenes.erzhang.layout import BUTTON_ROW, HEADROOM, NOTICE, NOTICE_BOARD, TABLE
from remake.scenes.erzhang.lettering import (
    draw_amount,
    draw_embossed,
    draw_heading,
    gilt_figures,
    in_one_line,
)
from remake.scenes.erzhang.picture import Picture
from remake.scenes.erzhang.pieces import BRASS, PALE_GOLD, TAN, Icon, art, icon, piece
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.palette import BLACK, CREAM, GOLD, GREY, RED, WHITE, rgb
from remake.toolbox.words import Words

URGENT = 5  # the timer changes colour and ticks for this many last seconds

NOTICE_TEXT = Rect(NOTICE.x + 48, NOTICE.y + 2, NOTICE.w - 52, NOTICE.h - 4)
_LINE = 14
_INCENSE = rgb(0xCC6633)


def prompt(words: Words, picture: Picture, can_hurry: bool = False, by_touch: bool = False) -> str:
    """Return the sentence that says what the room is waiting for."""
    view, touch = picture.view, "_by_touch" if by_touch or picture.uses_touch else ""
    you = view.bettor(view.you)
    if you and view.waiting:
        return words("notice.waiting")
    if view.showing:
        return words(f"notice.hurry{touch}" if can_hurry else "notice.showing")
    banking = you and view.banker == view.you
    if view.phase != "betting":
        return words(f"notice.{view.phase}{'_own' if banking else ''}")
    if you and not (you.ready or banking):
        return words(f"notice.place_bets{touch}" if you.coins else "notice.broke")
    people = [each for each in view.players if not (each.computer or each is you)]
    awaited = [each.player for each in people if not (each.ready or each.away or each.waiting)]
    if not awaited:
        return words("notice.others")
    return words("notice.awaited", n=len(awaited), name=picture.name(words, awaited[0]))


def draw_board(
    canvas: Canvas, view: RoomView, seconds: float, text: str, highlighted: bool
) -> None:
    canvas.stamp(art("notice"), NOTICE_BOARD.x, NOTICE_BOARD.y)
    whole, x = math.ceil(seconds), NOTICE.x + 24
    canvas.text(x, NOTICE.y + 2, canvas.words("room.time"), PALE_GOLD, "center", bold=True)
    running_out = view.phase != "throwing" and whole <= URGENT
    for place, figure in enumerate(figures := str(whole)):
        center = x + 1 + 18 * place - 9 * (len(figures) - 1), NOTICE.y + 30
        canvas.stamp_around(piece("timer", (20, 30), int(figure), running_out), center)

    lines = canvas.words.wrap(text, NOTICE_TEXT.w)
    top = NOTICE_TEXT.y + (8 if len(lines) == 1 else 1)
    for row, line in enumerate(lines):
        rect = Rect(NOTICE_TEXT.x, top + _LINE * row, NOTICE_TEXT.w, _LINE)
        canvas.label(rect, line, GOLD if highlighted else WHITE)
    if len(lines) < 3:
        _draw_incense(canvas, whole / math.ceil(view.seconds or 1))
    _draw_headroom(canvas, view.headroom or 0)


def _draw_incense(canvas: Canvas, fraction_left: float) -> None:
    """Draw an incense stick whose length shows how much of the time is left."""
    x, y, length = NOTICE_TEXT.x + 10, NOTICE_TEXT.bottom - 7, 135
    canvas.fill(Rect(x - 8, y + 1, 8, 1), RED)
    canvas.fill(stick := Rect(x, y, round(length * fraction_left), 3), _INCENSE)
    canvas.fill(stick._replace(h=1), TAN)
    for notch in range(31):
        canvas.fill(Rect(x + length * notch // 30, y + 5, 1, 1 if notch % 5 else 3), BRASS)
    canvas.stamp_around(icon(Icon.EMBER), (stick.right, y - 2))
    canvas.pattern((stick.right + 2, y - 6), "..## .#.. ..#. ..#. .#..", GREY)


def _draw_headroom(canvas: Canvas, amount: int) -> None:
    """Draw how much can still be staked in this round."""
    title = Rect(HEADROOM.x + 2, HEADROOM.y + 4, HEADROOM.w - 4, 14)
    draw_heading(canvas, title, canvas.words("room.headroom"))
    figures, center = gilt_figures(amount), (HEADROOM.center[0], HEADROOM.y + 33)
    if figures.rect.w <= HEADROOM.w:
        canvas.stamp_around(figures, center)
    else:
        draw_amount(canvas, Rect.around(center, HEADROOM.w - 8, 16), amount, GOLD)


def draw_hint(canvas: Canvas, seconds: float, text: str) -> None:
    """Draw the prompt and the timer in the row of buttons, while cards cover the notice board."""
    time = f"{canvas.words('room.time')} {math.ceil(seconds)}"
    draw_embossed(canvas, BUTTON_ROW.inset(2, 0), in_one_line(text), align="left")
    draw_embossed(canvas, BUTTON_ROW.inset(2, 0), time, TAN, "right")


def draw_banner(canvas: Canvas, text: str, center: Point) -> None:
    text = in_one_line(text)
    banner = Rect.around(center, min(canvas.words.width(text) + 20, TABLE.w), 24)
    canvas.stipple(banner.moved(3, 3), BLACK, 4)
    canvas.box(banner, CREAM, BLACK, 4)
    canvas.label(banner.inset(4, 0).moved(0, 1), text, RED)
