"""The review: a report card, the match as a chart, and one mistake at a time."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from remake.ai.coach.review import Rating, Review
from remake.referee.messages import Participant
from remake.scenes.amounts import ink_for, signed
from remake.scenes.ayafuda.art import BROWN, draw_rule
from remake.scenes.coach.move_comparison import PANEL, MoveComparison, laid_out, owl_says
from remake.scenes.coach.panels import draw_board, draw_card, draw_grade
from remake.scenes.coach.totals_chart import CHART, draw_chart, mark_of
from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Canvas
from remake.toolbox.controls import draw_progress
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.input import Input
from remake.toolbox.windows import Window
from remake.toolbox.words import Words

WIDTH, HEIGHT = 568, 424
CARD = Rect(12, 11, 176, 172)
LESSON = PANEL.moved(12, 195)
_FOOT = Rect(CARD.x + 8, CARD.bottom - 22, CARD.w - 16, 16)


class MistakeActions(NamedTuple):
    """From a mistake."""

    show: Callable[[Rating], object]
    play_from: Callable[[Rating], object]
    try_again: Callable[[Rating], object]


class ReviewWindow(Window):
    def __init__(
        self,
        review: Review,
        work: Iterator[None],
        players_at: Callable[[int | None], tuple[Participant, ...]],
        ways: MistakeActions,
    ) -> None:
        """`work` fills in the review."""
        super().__init__("menu.review", WIDTH, HEIGHT)
        self.review = review
        self.work = self._paused_work = work
        self._players_at = players_at
        self._place = 0
        self._drawn_at: object = None

        def button(x: int, w: int, label: str, action: Callable[[], object], *keys: str) -> Button:
            self.buttons.append(Button(Rect(x, HEIGHT - 30, w, 20), label, action, keys))
            return self.buttons[-1]

        def at_mistake(action: Callable[[Rating], object]) -> None:
            assert self.mistake
            action(self.mistake)

        button(12, 54, "review.done", self.close)
        self._about_one = (
            button(74, 54, "review.show", partial(at_mistake, ways.show), "s"),
            button(136, 112, "button.play_from_here", partial(at_mistake, ways.play_from), "p"),
            button(256, 98, "review.try_again", partial(at_mistake, ways.try_again), "t"),
        )
        self._turning = (
            button(372, 68, "review.earlier", partial(self.turn, -1), "left", "up"),
            button(452, 102, "review.later", partial(self.turn, 1), "return", "right", "down"),
        )
        self._stop = Button(
            Rect(_FOOT.right - 52, _FOOT.y - 2, 52, 18), "button.stop", self._stop_or_go_on
        )
        self.buttons.append(self._stop)
        self.tick()

    @property
    def mistakes(self) -> list[Rating]:
        """As they were made, so that those still to be found take no other's place."""
        return [rating for rating in self.review.ratings if rating.is_mistake]

    @property
    def mistake(self) -> Rating | None:
        """The one on show."""
        return next(iter(self.mistakes[self._place :]), None)

    def turn(self, steps: int) -> None:
        self._place = (self._place + steps) % len(self.mistakes)

    def _stop_or_go_on(self) -> None:
        self.work = None if self.work else self._paused_work
        self._stop.label = "button.stop" if self.work else "button.go_on"

    def handle_content(self, input: Input) -> None:
        """A click on a round's mark goes through the mistakes of that round."""
        if input.pressed:
            marks = (mark_of(self.review, mistake) for mistake in self.mistakes)
            marked = [place for place, mark in enumerate(marks) if mark.holds(input.pointer)]
            if marked:
                after = marked.index(self._place) + 1 if self._place in marked else 0
                self._place = marked[after % len(marked)]

    def tick(self) -> bool:
        now = self.review.progress, len(self.review.totals)
        changed, self._drawn_at = self._drawn_at != now, now
        if changed:
            count, self._stop.shown = len(self.mistakes), self.review.progress < 1
            for button in *self._about_one, *self._turning:
                button.enabled = count > (button in self._turning)
        return super().tick() or changed

    def explain_content(self, words: Words, point: Point) -> str:
        parts = {"play_and_luck": _FOOT, "report_card": CARD, "chart": CHART, "lesson": LESSON}
        return next((words(f"explain.{k}") for k, rect in parts.items() if rect.holds(point)), "")

    def draw_content(self, canvas: Canvas) -> None:
        draw_board(canvas, self.rect, CARD, CHART, LESSON)
        self._draw_card(canvas)
        names = [player.name for player in self._players_at(None)]
        draw_chart(canvas, self.review, names, self.mistake)
        canvas.stamp(self._lesson(canvas.words), LESSON.x, LESSON.y)

    def _lesson(self, words: Words) -> Canvas:
        shown, review = self.mistake, self.review
        if shown is None:
            key = "looking" if review.progress < 1 else "none" if review.ratings else "nothing"
            return owl_says(words, words(f"review.{key}"), words("review.caution"))
        reason, players = shown.reason, self._players_at(shown.position)
        assert reason
        turn = sum(seen.seat == review.seat for seen in shown.view.history) + (not shown.view.drawn)
        title = words(
            "review.title", place=self._place + 1, of=len(self.mistakes), n=shown.round, turn=turn
        )
        cost = words("review.cost", n=round(shown.loss), margin=round(shown.margin))
        lesson = MoveComparison(shown.view, players, shown.played, shown.best, reason)
        return laid_out(words, title, cost, lesson)

    def _draw_card(self, canvas: Canvas) -> None:
        words, review = canvas.words, self.review
        done = review.progress == 1
        draw_card(canvas, CARD)
        canvas.text(CARD.x + 8, CARD.y + 5, words("review.grade"), BROWN, bold=True)
        draw_grade(canvas, (CARD.center[0] + 2, CARD.y + 61), review.grade if done else None)
        if done and review.loss_per_round is not None:
            text = words("review.given_away", points=review.loss_per_round)
        else:
            text = words("review.rated", n=len(review.ratings))
        canvas.paragraph(_FOOT.x, CARD.y + 115, _FOOT.w, text, align="center", bold=True)
        draw_rule(canvas, Rect(_FOOT.x, _FOOT.y - 4, _FOOT.w, 1), BROWN)
        if not done:
            draw_progress(canvas, _FOOT.inset(0, 2)._replace(w=102, y=_FOOT.y + 1), review.progress)
            return
        parts = (words("review.play"), review.play), (words("review.luck"), review.luck)
        widths = [words.width(f"{label} {signed(points)}", True) for label, points in parts]
        gap = max(_FOOT.w - sum(widths), 0) // 4
        starts = _FOOT.x + gap, _FOOT.right - gap - widths[1]
        for x, width, (label, points) in zip(starts, widths, parts, strict=True):
            canvas.text(x, _FOOT.y + 1, label, bold=True)
            canvas.text(x + width, _FOOT.y + 1, signed(points), ink_for(points), "right", True)
