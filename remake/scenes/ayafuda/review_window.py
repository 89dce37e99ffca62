"""The review: the match as a chart, and the mistakes, worst first."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from remake.ai.coach.review import Review
from remake.ayafuda.cards import COLORS
from remake.scenes.amounts import signed
from remake.scenes.ayafuda.pieces import DYES, draw_shape
from remake.scenes.ayafuda.wording import loss_text, move_name
from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.input import Input
from remake.toolbox.lists import ListBox
from remake.toolbox.palette import BLACK, GREY, LAVENDER, RED, SILVER, SLATE, WHITE, rgb
from remake.toolbox.windows import Window

CHART = Rect(56, 12, 330, 120)
_COLUMNS = {"round": (6, 44), "played": (52, 164), "best": (220, 164), "loss": (388, 84)}


class ReviewWindow(Window):
    def __init__(
        self,
        review: Review,
        names: Sequence[str],
        show: Callable[[int], object],
        play_from: Callable[[int], None],
    ) -> None:
        super().__init__("menu.review", 520, 384)
        self.review = review
        self.work = self._paused_work = review.run()
        self._names, self._show = names, show
        self._drawn_at: object = None
        self.list = ListBox(Rect(12, 214, 496, 128), 18, self._draw_mistake, self._go, clicks=1)

        def chosen() -> int:
            return review.mistakes[self.list.selected].position

        self.buttons += [
            Button(Rect(176, 354, 76, 20), "button.stop", self._stop_or_go_on),
            Button(Rect(266, 354, 120, 20), "button.play_from_here", lambda: play_from(chosen())),
            Button(Rect(402, 354, 102, 20), "button.show", lambda: show(chosen()), ("return",)),
        ]
        self.tick()

    def _go(self, row: int) -> None:
        self._show(self.review.mistakes[row].position)

    def _stop_or_go_on(self) -> None:
        self.work = None if self.work else self._paused_work
        self.buttons[0].label = "button.stop" if self.work else "button.go_on"

    def handle_content(self, input: Input) -> None:
        self.list.handle(input)

    def tick(self) -> bool:
        now = self.review.progress, len(self.review.totals)
        changed, self._drawn_at = self._drawn_at != now, now
        if changed:
            self.list.count = len(self.review.mistakes)
            self.buttons[0].shown = self.review.progress < 1
            self.buttons[1].enabled = self.buttons[2].enabled = self.list.count > 0
        return super().tick() or changed

    def draw_content(self, canvas: Canvas) -> None:
        words, review = canvas.words, self.review
        self._draw_chart(canvas)
        summary = words(
            "review.summary",
            rated=len(review.ratings),
            n=len(review.mistakes),
            lost=round(review.given_away),
            total=signed(review.totals[-1][review.seat]),
        )
        canvas.text(12, 154, summary)
        canvas.label(Rect(12, 170, 496, 16), words("review.caution"), SLATE, "left")
        for key, (x, _) in _COLUMNS.items():
            canvas.text(13 + x, 197, words(f"review.{key}"), SLATE)
        self.list.draw(canvas)
        if review.progress < 1:
            bar = Rect(12, 358, 150, 12)
            canvas.box(bar, LAVENDER)
            canvas.fill(bar.inset(1)._replace(w=round(148 * review.progress)), rgb(0x444444))
        elif not self.list.count:
            canvas.label(self.list.rect, words("review.none"), SLATE)

    def _draw_chart(self, canvas: Canvas) -> None:
        totals = self.review.totals
        reach = (max(abs(total) for row in totals for total in row) // 100 + 1) * 100
        canvas.box(CHART.inset(-5), WHITE, GREY)
        for level in reach, 0, -reach:
            y = CHART.center[1] - level * CHART.h // (2 * reach)
            canvas.line((CHART.x, y), (CHART.right, y), SILVER)
            canvas.text(CHART.x - 8, y - 7, signed(level), SLATE, "right")
        xs = [CHART.x + CHART.w * n // max(len(totals) - 1, 1) for n in range(len(totals))]
        for number in range(1, len(xs), len(xs) // 14 + 1):
            canvas.text(xs[number], CHART.bottom + 5, str(number), GREY, "center")
        for seat, color in reversed(list(enumerate(COLORS))):
            ink = DYES[color].body if DYES[color].ink == WHITE else DYES[color].shade
            ys = (CHART.center[1] - row[seat] * CHART.h // (2 * reach) for row in totals)
            points = list(zip(xs, ys, strict=True))
            for start, end in pairwise(points):
                canvas.line(start, end, ink)
                draw_shape(canvas, end, color, 3, ink)
            row = Rect(CHART.right + 28, CHART.y + 12 + seat * 24, 94, 16)
            draw_shape(canvas, (row.x - 10, row.center[1]), color, 4, ink)
            canvas.label(row._replace(w=48), canvas.words.name(self._names[seat]), BLACK, "left")
            canvas.label(row, signed(totals[-1][seat]), BLACK, "right")

    def _draw_mistake(self, canvas: Canvas, row: int, rect: Rect) -> None:
        words, rating = canvas.words, self.review.mistakes[row]
        cells = (
            (str(rating.round), BLACK),
            (move_name(words, rating.played), BLACK),
            (move_name(words, rating.best), BLACK),
            (loss_text(rating), RED),
        )
        for (x, width), (text, ink) in zip(_COLUMNS.values(), cells, strict=True):
            canvas.label(Rect(rect.x + x, rect.y, width, rect.h), text, ink, "left")
