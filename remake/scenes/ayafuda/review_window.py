"""The review: a report card, the match as a chart, and one mistake at a time, worst first."""

from collections.abc import Callable, Sequence
from functools import partial

from remake.ai.coach.review import Rating, Review
from remake.scenes.ayafuda.art import (
    BROWN,
    art,
    draw_figure,
    draw_rule,
    stamp_around,
)
from remake.scenes.ayafuda.lesson import LESSON, draw_lesson
from remake.scenes.ayafuda.totals_chart import CHART, draw_chart, mark_of
from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Canvas
from remake.toolbox.controls import draw_progress
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.input import Input
from remake.toolbox.palette import BLACK, CREAM, GREY, PALE, WHITE, rgb
from remake.toolbox.windows import Window
from remake.toolbox.words import Words

WIDTH, HEIGHT = 568, 418
CARD = Rect(12, 11, 176, 172)
_BUTTONS_Y = HEIGHT - 31


class ReviewWindow(Window):
    def __init__(
        self,
        review: Review,
        names: Sequence[str],
        show: Callable[[int], object],
        play_from: Callable[[int], None],
    ) -> None:
        super().__init__("menu.review", WIDTH, HEIGHT)
        self.review = review
        self.work = self._paused_work = review.run()
        self._names = names
        self._picked: Rating | None = None  # until one is, the worst so far is on show
        self._drawn_at: object = None

        def button(x: int, w: int, label: str, action: Callable[[], object], *keys: str) -> Button:
            self.buttons.append(Button(Rect(x, _BUTTONS_Y, w, 20), label, action, keys))
            return self.buttons[-1]

        def at_mistake(action: Callable[[int], object]) -> None:
            assert self.mistake
            action(self.mistake.position)

        self._worse = button(12, 76, "review.worse", partial(self._turn, -1), "left", "up")
        self._milder = button(96, 76, "review.milder", partial(self._turn, 1), "right", "down")
        self._stop = button(230, 76, "button.stop", self._stop_or_go_on)
        self._about_one = (
            button(314, 124, "button.play_from_here", partial(at_mistake, play_from)),
            button(450, 102, "button.show", partial(at_mistake, show), "return"),
        )
        self.tick()

    @property
    def mistake(self) -> Rating | None:
        """The one on show."""
        return self._picked or next(iter(self.review.mistakes), None)

    @property
    def _place(self) -> int:
        return self.review.mistakes.index(self.mistake) if self.mistake else 0

    def _turn(self, steps: int) -> None:
        self._picked = self.review.mistakes[self._place + steps]
        self._enable()

    def _stop_or_go_on(self) -> None:
        self.work = None if self.work else self._paused_work
        self._stop.label = "button.stop" if self.work else "button.go_on"

    def _enable(self) -> None:
        count = len(self.review.mistakes)
        self._worse.enabled, self._milder.enabled = self._place > 0, self._place < count - 1
        self._stop.shown = self.review.progress < 1
        for button in self._about_one:
            button.enabled = count > 0

    def handle_content(self, input: Input) -> None:
        """A click on a round's mark goes through the mistakes of that round."""
        if input.pressed:
            review = self.review
            marked = [m for m in review.mistakes if mark_of(review, m).holds(input.pointer)]
            if marked:
                after = marked.index(self.mistake) + 1 if self.mistake in marked else 0
                self._picked = marked[after % len(marked)]
                self._enable()

    def tick(self) -> bool:
        now = self.review.progress, len(self.review.totals)
        changed, self._drawn_at = self._drawn_at != now, now
        if changed:
            self._enable()
        return super().tick() or changed

    def explain_content(self, words: Words, point: Point) -> str:
        parts = {"report_card": CARD, "chart": CHART, "lesson": LESSON}
        return "".join(words(f"explain.{key}") for key, rect in parts.items() if rect.holds(point))

    def draw_content(self, canvas: Canvas) -> None:
        whole = Rect(0, 0, WIDTH, HEIGHT)
        canvas.fill(whole, PALE)
        canvas.bevel(whole, WHITE, rgb(0xAAAAAA))
        for panel in CARD, CHART, LESSON:
            canvas.bevel(panel.inset(-2), GREY, WHITE)
            canvas.frame(panel.inset(-1), BLACK)
        self._draw_card(canvas)
        draw_chart(canvas, self.review, self._names, self.mistake)
        draw_lesson(canvas, self.review, self._names, self.mistake)

    def _draw_card(self, canvas: Canvas) -> None:
        words, review = canvas.words, self.review
        canvas.fill(CARD, CREAM)
        for step in range(1, 5):
            with canvas.dithered(step / 16):
                canvas.fill(Rect(CARD.x, CARD.y + 132 + 8 * step, CARD.w, 8), rgb(0xFFCC99))
        canvas.frame(CARD.inset(2), rgb(0xCC9933))
        center = CARD.center[0], CARD.y + 60
        stamp_around(canvas, art("flower-ring"), center)
        mistakes = len(review.mistakes)
        draw_figure(canvas, center, str(mistakes))
        line = Rect(CARD.x + 6, CARD.y + 115, CARD.w - 12, 16)
        canvas.label(line, words("review.mistakes", n=mistakes), bold=True)
        canvas.label(line.moved(0, 15), words("review.rated", n=len(review.ratings)), bold=True)
        draw_rule(canvas, Rect(line.x + 6, line.y + 33, line.w - 12, 1), BROWN)
        if review.progress < 1:
            draw_progress(canvas, line.moved(0, 36).inset(8, 2), review.progress)
        else:
            lost = words("review.given_away", n=round(review.given_away))
            canvas.label(line.moved(0, 36), lost, BROWN, bold=True)
