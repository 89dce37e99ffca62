"""The review window shows a report card, a chart of the match, and one mistake at a time."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from remake.ai.coach.review import Rating, Review
from remake.nicknames import PlayerName
from remake.referee.messages import Participant
from remake.scenes.amounts import ink_for, signed
from remake.scenes.ayafuda.art import BROWN, draw_dotted_line
from remake.scenes.coach.move_comparison import (
    PANEL,
    MoveComparison,
    comparison_panel,
    message_panel,
)
from remake.scenes.coach.panels import draw_board, draw_grade, draw_report_card
from remake.scenes.coach.totals_chart import CHART, draw_chart, mark_of
from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Canvas
from remake.toolbox.controls import draw_progress
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.input import Input
from remake.toolbox.windows import Window
from remake.toolbox.words import Words

WIDTH, HEIGHT = 568, 424
REPORT_CARD = Rect(12, 11, 176, 172)
COMPARISON = PANEL.moved(12, 195)
_FOOT = Rect(REPORT_CARD.x + 8, REPORT_CARD.bottom - 22, REPORT_CARD.w - 16, 16)


class MistakeActions(NamedTuple):
    """The callbacks of the buttons that act on the mistake that is shown."""

    show: Callable[[Rating], object]
    play_from: Callable[[Rating], object]
    try_again: Callable[[Rating], object]


class ReviewWindow(Window):
    def __init__(
        self,
        review: Review,
        work: Iterator[None],
        names: Sequence[PlayerName],
        players_at: Callable[[int], tuple[Participant, ...]],
        actions: MistakeActions,
    ) -> None:
        """Set up the review window. Each step of the iterator `work` adds to `review`."""
        super().__init__("menu.review", WIDTH, HEIGHT)
        self.review = review
        self.work = self._paused_work = work
        self._names, self._players_at = names, players_at
        self._mistake_index = 0
        self._drawn_state: object = None

        def button(x: int, w: int, label: str, action: Callable[[], object], *keys: str) -> Button:
            self.buttons.append(Button(Rect(x, HEIGHT - 30, w, 20), label, action, keys))
            return self.buttons[-1]

        def at_mistake(action: Callable[[Rating], object]) -> None:
            assert self.mistake
            action(self.mistake)

        button(12, 54, "review.done", self.close)
        self._mistake_buttons = (
            button(74, 54, "review.show", partial(at_mistake, actions.show), "s"),
            button(136, 112, "button.play_from_here", partial(at_mistake, actions.play_from), "p"),
            button(256, 98, "review.try_again", partial(at_mistake, actions.try_again), "t"),
        )
        self._paging_buttons = (
            button(372, 68, "review.earlier", partial(self.turn, -1), "left", "up"),
            button(452, 102, "review.later", partial(self.turn, 1), "return", "right", "down"),
        )
        self._stop_button = Button(
            Rect(_FOOT.right - 52, _FOOT.y - 2, 52, 18), "button.stop", self._toggle_pause
        )
        self.buttons.append(self._stop_button)
        self.tick()

    @property
    def mistakes(self) -> list[Rating]:
        """The mistakes found so far, in the order of play, so new ones are added at the end."""
        return [rating for rating in self.review.ratings if rating.is_mistake]

    @property
    def mistake(self) -> Rating | None:
        """The mistake that the window shows, or None if none has been found."""
        return next(iter(self.mistakes[self._mistake_index :]), None)

    def turn(self, steps: int) -> None:
        """Show the mistake that is `steps` later, wrapping around at either end."""
        self._mistake_index = (self._mistake_index + steps) % len(self.mistakes)

    def _toggle_pause(self) -> None:
        self.work = None if self.work else self._paused_work
        self._stop_button.label = "button.stop" if self.work else "button.go_on"

    def handle_content(self, input: Input) -> None:
        """Step through a round's mistakes when its mark on the chart is clicked."""
        if input.pressed:
            marks = (mark_of(self.review, mistake) for mistake in self.mistakes)
            marked = [place for place, mark in enumerate(marks) if mark.holds(input.pointer)]
            if marked:
                after = (
                    marked.index(self._mistake_index) + 1 if self._mistake_index in marked else 0
                )
                self._mistake_index = marked[after % len(marked)]

    def tick(self) -> bool:
        state = self.review.progress, len(self.review.totals)
        changed, self._drawn_state = self._drawn_state != state, state
        if changed:
            count, self._stop_button.shown = len(self.mistakes), self.review.progress < 1
            for button in self._mistake_buttons:
                button.enabled = count > 0
            for button in self._paging_buttons:
                button.enabled = count > 1
        return super().tick() or changed

    def explain_content(self, words: Words, point: Point) -> str:
        parts = {
            "play_and_luck": _FOOT,
            "report_card": REPORT_CARD,
            "chart": CHART,
            "lesson": COMPARISON,
        }
        return next((words(f"explain.{k}") for k, rect in parts.items() if rect.holds(point)), "")

    def draw_content(self, canvas: Canvas) -> None:
        draw_board(canvas, self.rect, REPORT_CARD, CHART, COMPARISON)
        self._draw_report_card(canvas)
        draw_chart(canvas, self.review, self._names, self.mistake)
        canvas.stamp(self._comparison_panel(canvas.words), COMPARISON.x, COMPARISON.y)

    def _comparison_panel(self, words: Words) -> Canvas:
        shown, review = self.mistake, self.review
        if shown is None:
            key = "looking" if review.progress < 1 else "none" if review.ratings else "nothing"
            return message_panel(words, words(f"review.{key}"), words("review.caution"))
        reason, players = shown.reason, self._players_at(shown.position)
        assert reason
        turn = sum(seen.seat == review.seat for seen in shown.view.history)
        if not shown.view.drawn:  # after a draw, the history already includes this turn
            turn += 1
        title = words(
            "review.title",
            place=self._mistake_index + 1,
            of=len(self.mistakes),
            n=shown.round,
            turn=turn,
        )
        cost = words("review.cost", n=round(shown.loss), margin=round(shown.margin))
        comparison = MoveComparison(shown.view, players, shown.played, shown.best, reason)
        return comparison_panel(words, title, cost, comparison)

    def _draw_report_card(self, canvas: Canvas) -> None:
        words, review = canvas.words, self.review
        done = review.progress == 1
        draw_report_card(canvas, REPORT_CARD)
        canvas.text(REPORT_CARD.x + 8, REPORT_CARD.y + 5, words("review.grade"), BROWN, bold=True)
        draw_grade(
            canvas, (REPORT_CARD.center[0] + 2, REPORT_CARD.y + 61), review.grade if done else None
        )
        if done and review.loss_per_round is not None:
            text = words("review.given_away", points=review.loss_per_round)
        else:
            text = words("review.rated", n=len(review.ratings))
        canvas.paragraph(_FOOT.x, REPORT_CARD.y + 115, _FOOT.w, text, align="center", bold=True)
        draw_dotted_line(canvas, Rect(_FOOT.x, _FOOT.y - 4, _FOOT.w, 1), BROWN)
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
