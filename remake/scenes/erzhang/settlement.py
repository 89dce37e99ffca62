"""Draws the settlement (本局结算), a paper scroll that lists a round's wins and losses."""

from remake.scenes.erzhang.layout import AREAS, SETTLEMENT
from remake.scenes.erzhang.lettering import (
    draw_amount,
    draw_heading,
    draw_labelled_amount,
    gain_ink,
    in_one_line,
)
from remake.scenes.erzhang.panels import NAME_WIDTH
from remake.scenes.erzhang.picture import Picture, ShownRound
from remake.scenes.erzhang.pieces import BRASS, BROWN, LACQUER, PALE_GOLD, art
from remake.scenes.erzhang.timing import VERDICT
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect, ease
from remake.toolbox.palette import BLACK, CLEAR, GREY

UNROLL_TAKES = 0.3
_LINE, _AREA_LINE = 14, 13
_ROLLER_WIDTH = 10
_ROLLER_OVERHANG = 7  # how far a roller sticks out beside the paper
_BOTTOM_EDGE = 10  # the height of the picture's lower end, which is never cut off


def draw_settlement(canvas: Canvas, picture: Picture, title: str, by_area: bool = True) -> None:
    """Draw the paper scroll that lists a round's wins and losses, once the round is decided.

    Without `by_area` it omits the result of each area, leaving room for a replay's controls.
    """
    if not (shown := picture.verdict):
        return
    paper = SETTLEMENT._replace(h=SETTLEMENT.h - (0 if by_area else 2 * _AREA_LINE))
    width = round(paper.w * ease((picture.seconds - VERDICT) / UNROLL_TAKES))
    unrolled, scroll = Rect.around(paper.center, width, paper.h + 10), art("scroll").rect
    with canvas.clipped(unrolled):
        _draw_strip(canvas, paper.x - _ROLLER_OVERHANG, paper, scroll)
        draw_heading(canvas, Rect(paper.x + 6, paper.y + 2, paper.w - 12, 14), title)
        _draw_lines(canvas, picture, shown, by_area)
    left = scroll._replace(w=_ROLLER_WIDTH)
    right = left.moved(_ROLLER_OVERHANG + SETTLEMENT.w - 3, 0)
    _draw_strip(canvas, unrolled.x - _ROLLER_OVERHANG, paper, left)
    _draw_strip(canvas, unrolled.right - 3, paper, right)


def _draw_strip(canvas: Canvas, x: int, paper: Rect, strip: Rect) -> None:
    """Draw a vertical strip of the scroll's picture, shortened to the paper's height."""
    image, y, top = art("scroll").image, paper.y - 3, paper.h - 4
    canvas.image.blt(x, y, image, strip.x, 0, strip.w, top, CLEAR)
    canvas.image.blt(
        x, y + top, image, strip.x, strip.h - _BOTTOM_EDGE, strip.w, _BOTTOM_EDGE, CLEAR
    )


def _draw_lines(canvas: Canvas, picture: Picture, shown: ShownRound, by_area: bool) -> None:
    words, you, banker = canvas.words, picture.view.you, shown.round.banker
    line = Rect(SETTLEMENT.x + 7, SETTLEMENT.y + 18, SETTLEMENT.w - 14, _LINE)
    bank_gains = {area: -stake * shown.outcomes[area] for area, stake in picture.stakes.items()}
    _draw_line(
        canvas, line, words("door.banker"), picture.name(words, banker), sum(bank_gains.values())
    )

    line = line.moved(0, _LINE)
    own = line._replace(h=_LINE + (2 * _AREA_LINE if by_area else 0))
    canvas.fill(own.inset(-4, 0), PALE_GOLD)
    if you is None or picture.view.waiting:
        text = words("room.watching" if you is None else "notice.waiting")
        canvas.label(own, in_one_line(text), LACQUER)
    else:
        label = words("settlement.you" if picture.is_own_seat else "settlement.player")
        name = "" if picture.players[you].unnamed is True else picture.name(words, you)
        _draw_line(canvas, line, label, name, shown.payouts[you])
        stakes, sign = (picture.stakes, -1) if you == banker else (picture.own_stakes, 1)
        for place, area in enumerate(AREAS if by_area else ()):
            row, column = divmod(place, 3)
            cell = Rect(line.x + 86 * column, line.bottom + _AREA_LINE * row, 78, _LINE)
            result = sign * stakes[area] * shown.outcomes[area] if stakes[area] else None
            _draw_area(canvas, cell, words(f"short.{area.name.lower()}"), result)

    line = line._replace(y=own.bottom)
    winner, most = max(shown.payouts.items(), key=lambda each: each[1], default=(None, 0))
    name = picture.name(words, winner) if most > 0 else words("settlement.nobody")
    _draw_line(canvas, line, words("settlement.winner"), name, most if most > 0 else None)


def _draw_line(canvas: Canvas, line: Rect, label: str, name: str, amount: int | None) -> None:
    canvas.label(line, label, LACQUER, "left")
    place = Rect(line.x + 64, line.y, NAME_WIDTH, line.h)
    canvas.label(place, name, BLACK, "left")
    if amount is not None:
        figure = Rect(place.right + 2, line.y, line.right - place.right - 2, line.h)
        draw_amount(canvas, figure, amount, gain_ink(canvas.words, amount), sign=True)


def _draw_area(canvas: Canvas, cell: Rect, label: str, result: int | None) -> None:
    if cell.x > SETTLEMENT.x + cell.w:
        canvas.fill(Rect(cell.x - 4, cell.y, 1, _AREA_LINE), BRASS)
    if result is None:
        canvas.label(cell, label, GREY, "left")
    else:
        ink = gain_ink(canvas.words, result)
        draw_labelled_amount(canvas, cell, label, BROWN, result, ink, bold=False, sign=True)
