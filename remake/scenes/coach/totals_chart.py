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
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.palette import BLACK, GOLD, GREY, RED, SILVER, SLATE, WHITE, rgb

CHART = Rect(236, 9, 368, 132)
LEGEND = Rect(CHART.right - 152, CHART.y + 3, 147, 16)  # its first row
_PLOT = Rect(CHART.x + 42, CHART.y + 26, 160, 68)
_MARKS = Rect(CHART.x, _PLOT.bottom + 16, CHART.w, 20)
_SMALLEST_MARK, _LARGEST_MARK = 3, 9  # half of a triangle's width
_INKS = tuple(map(rgb, (0xDD0000, 0x009933, 0x3366CC, 0xCC6600)))  # by side; the player's is red


def marked_at(review: Review, mistakes: list[Rating], point: Point) -> list[Rating]:
    """Return the mistakes of the round whose marks are nearest to a point, if any are near."""
    distances = {each.round: abs(_x_of_round(review, each.round) - point[0]) for each in mistakes}
    if not _MARKS.holds(point) or min(distances.values(), default=CHART.w) > _LARGEST_MARK:
        return []
    nearest = min(distances, key=lambda round: distances[round])
    return [each for each in mistakes if each.round == nearest]


def _draw_marks(canvas: Canvas, review: Review, shown: Rating | None) -> None:
    """Mark each round's costliest mistake, and the one shown, with a triangle sized by cost."""
    mistakes = review.mistakes
    costliest = {mistake.round: mistake for mistake in reversed(mistakes)}.values()
    for mistake in [*costliest, shown] if shown else costliest:
        share = mistake.loss / mistakes[0].loss
        half = _SMALLEST_MARK + round((_LARGEST_MARK - _SMALLEST_MARK) * share)
        x, y = _x_of_round(review, mistake.round), _MARKS.bottom - 1
        top = y - 2 * half
        canvas.triangle((x, top), (x - half, y), (x + half, y), BLACK)
        ink = RED if mistake is shown else GOLD
        canvas.triangle((x, top + 2), (x - half + 2, y - 1), (x + half - 2, y - 1), ink)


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
            Rect(_x_of_round(review, shown.round) - 7, _PLOT.y - 4, 15, _PLOT.h + 42), LEMON
        )
    for level in range(-limit, limit + 1, limit // 2):
        draw_dotted_line(canvas, Rect(_PLOT.x, y_of(level), _PLOT.w, 1), SILVER)
        canvas.text(_PLOT.x - 3, y_of(level) - 7, signed(level), SLATE, "right")
    canvas.fill(Rect(_PLOT.x, y_of(0), _PLOT.w, 1), GREY)
    canvas.fill(Rect(_PLOT.x, _PLOT.y - 4, 1, _PLOT.h + 5), BLACK)
    canvas.fill(Rect(_PLOT.x, _PLOT.bottom, _PLOT.w + 1, 1), BLACK)
    for round in range(1, len(totals), len(totals) // 13 + 1):
        canvas.fill(Rect(_x_of_round(review, round), _PLOT.bottom, 1, 3), BLACK)
        canvas.text(_x_of_round(review, round) + 1, _PLOT.bottom + 2, str(round), SLATE, "center")
    _draw_marks(canvas, review, shown)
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
        entry = LEGEND.moved(0, LEGEND.h * ranked.index(seat))
        draw_shape(canvas, (entry.x + 4, entry.center[1]), COLORS[side], 3, ink)
        total = signed(totals[-1][seat])
        name = entry._replace(x=entry.x + 11, w=entry.w - 13 - words.width(total, bold=True))
        canvas.label(name, words.name(names[seat]), ink, "left", bold=True)
        canvas.label(entry, total, BLACK, "right", bold=True)
    if shown and shown.round < len(totals):
        spot = _x_of_round(review, shown.round), y_of(totals[shown.round][review.seat])
        for radius, ink in (4, BLACK), (3, WHITE), (1, RED):
            canvas.disc(spot, radius, ink)
