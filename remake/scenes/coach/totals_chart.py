"""This module draws the review's chart of each player's total, and marks rounds with mistakes."""

from collections.abc import Sequence
from itertools import pairwise

from remake.ai.coach.review import Rating, Review
from remake.ayafuda.cards import COLORS
from remake.ayafuda.events import SEATS
from remake.nicknames import PlayerName
from remake.scenes.amounts import signed
from remake.scenes.ayafuda.art import LEMON, draw_dotted_line
from remake.scenes.ayafuda.pieces import draw_shape
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import BLACK, GOLD, GREY, RED, SILVER, SLATE, WHITE, rgb

CHART = Rect(200, 11, 356, 172)
_PLOT = Rect(CHART.x + 42, CHART.y + 28, 180, 112)
_INKS = tuple(map(rgb, (0xDD0000, 0x009933, 0x3366CC, 0xCC6600)))  # by side; the player's is red


def mark_of(review: Review, mistake: Rating) -> Rect:
    """Return the rectangle of a mistake's mark, which lies under its round on the chart."""
    return Rect.around((_x_of_round(review, mistake.round), _PLOT.bottom + 23), 13, 14)


def _x_of_round(review: Review, round: int) -> int:
    rounds = max(len(review.totals) - 1, review.ratings[-1].round if review.ratings else 1)
    return _PLOT.x + _PLOT.w * round // rounds


def draw_chart(
    canvas: Canvas, review: Review, names: Sequence[PlayerName], shown: Rating | None
) -> None:
    words, totals = canvas.words, review.totals
    limit = (max(abs(total) for row in totals for total in row) // 200 + 1) * 200

    def y_of(total: int) -> int:
        return _PLOT.center[1] - total * _PLOT.h // (2 * limit)

    canvas.fill(CHART, WHITE)
    canvas.text(CHART.x + 8, CHART.y + 4, words("review.chart"), bold=True)
    if shown:
        canvas.fill(
            Rect(_x_of_round(review, shown.round) - 7, _PLOT.y - 4, 15, _PLOT.h + 34), LEMON
        )
    for level in range(-limit, limit + 1, limit // 2):
        draw_dotted_line(canvas, Rect(_PLOT.x, y_of(level), _PLOT.w, 1), SILVER)
        canvas.text(_PLOT.x - 3, y_of(level) - 7, signed(level), SLATE, "right")
    canvas.fill(Rect(_PLOT.x, y_of(0), _PLOT.w, 1), GREY)
    canvas.fill(Rect(_PLOT.x, _PLOT.y - 4, 1, _PLOT.h + 5), BLACK)
    canvas.fill(Rect(_PLOT.x, _PLOT.bottom, _PLOT.w + 1, 1), BLACK)
    for round in range(1, len(totals), len(totals) // 14 + 1):
        canvas.fill(Rect(_x_of_round(review, round), _PLOT.bottom, 1, 3), BLACK)
        canvas.text(_x_of_round(review, round) + 1, _PLOT.bottom + 2, str(round), SLATE, "center")
    # The shown mistake is drawn last, so that its red mark lies on top.
    for mistake in [*review.mistakes, shown] if shown else review.mistakes:
        x, y = mark_of(review, mistake).center
        canvas.triangle((x, y - 5), (x - 5, y + 4), (x + 5, y + 4), BLACK)
        canvas.triangle(
            (x, y - 3), (x - 3, y + 3), (x + 3, y + 3), RED if mistake is shown else GOLD
        )

    if review.mistakes:
        canvas.text(_PLOT.right + 12, _PLOT.bottom + 16, words("review.marks"), SLATE)
    ranked = sorted(range(SEATS), key=lambda seat: -totals[-1][seat])
    for side in reversed(range(SEATS)):
        seat, ink = (review.seat + side) % SEATS, _INKS[side]
        points = [(_x_of_round(review, round), y_of(row[seat])) for round, row in enumerate(totals)]
        offsets = [(0, 0), (0, 1)]
        if seat == review.seat:  # the player's own line is thicker
            offsets += [(1, 0), (0, -1)]
        for (x, y), (to_x, to_y) in pairwise(points):
            for dx, dy in offsets:
                canvas.line((x + dx, y + dy), (to_x + dx, to_y + dy), ink)
        draw_shape(canvas, points[-1], COLORS[side], 3, ink)
        entry = Rect(_PLOT.right + 24, _PLOT.y - 4 + 33 * ranked.index(seat), 106, 16)
        draw_shape(canvas, (entry.x - 7, entry.center[1]), COLORS[side], 3, ink)
        canvas.label(entry, words.name(names[seat]), ink, "left", bold=True)
        canvas.label(entry.moved(0, 14), signed(totals[-1][seat]), BLACK, "left", bold=True)
    if shown and shown.round < len(totals):
        spot = _x_of_round(review, shown.round), y_of(totals[shown.round][review.seat])
        for radius, ink in (4, BLACK), (3, WHITE), (1, RED):
            canvas.disc(spot, radius, ink)
