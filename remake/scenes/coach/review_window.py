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
    HAND,
    PANEL,
    MoveComparison,
    comparison_panel,
    hand_tray,
    message_panel,
)
from remake.scenes.coach.panels import draw_board, draw_grade, draw_report_card
from remake.scenes.coach.totals_chart import CHART, LEGEND, draw_chart, marked_at
from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Canvas
from remake.toolbox.controls import RadioButton, draw_progress
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.input import Input
from remake.toolbox.pad import Pad, Table
from remake.toolbox.palette import SILVER, SLATE
from remake.toolbox.transcript import speak, speak_table, unspoken
from remake.toolbox.windows import Window
from remake.toolbox.words import LINE, Words

WIDTH, HEIGHT = 616, 438
REPORT_CARD = Rect(12, 9, 214, 132)
COMPARISON = PANEL.moved(12, 151)
TRAY = HAND.moved(12, COMPARISON.bottom)
_FOOT = Rect(REPORT_CARD.x + 8, REPORT_CARD.bottom - 20, REPORT_CARD.w - 16, 16)
_BESIDE_GRADE = Rect(REPORT_CARD.x + 118, REPORT_CARD.y + 22, 90, 16)
_ORDER = LEGEND._replace(y=CHART.bottom - 53)  # its heading, above the two choices


class MistakeActions(NamedTuple):
    """Holds the callbacks of the buttons that act on the mistake that is shown."""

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
        numerals: Callable[[], bool],
        actions: MistakeActions,
    ) -> None:
        """Make the window. Each step of `work` adds to `review`."""
        super().__init__("menu.review", WIDTH, HEIGHT)
        self.review, self.by_cost = review, True
        self.work = self._paused_work = work
        self._names, self._players_at, self._numerals = names, players_at, numerals
        self._chosen: Rating | None = None
        self._drawn_state: object = None

        def button(x: int, w: int, label: str, action: Callable[[], object], *keys: str) -> Button:
            self.buttons.append(Button(Rect(x, HEIGHT - 29, w, 20), label, action, keys))
            return self.buttons[-1]

        def order(row: int, label: str, by_cost: bool) -> Button:
            rect, choose = _ORDER.moved(0, 16 * row + 1), partial(self._order, by_cost)
            self.buttons.append(
                RadioButton(
                    rect, label, choose, (str(row),), checked=lambda: self.by_cost == by_cost
                )
            )
            return self.buttons[-1]

        def at_mistake(action: Callable[[Rating], object]) -> None:
            self._chosen = self.mistake
            assert self._chosen
            action(self._chosen)

        button(12, 60, "review.done", self.close)
        self._mistake_buttons = (
            button(92, 60, "review.show", partial(at_mistake, actions.show), "s"),
            button(160, 116, "button.play_from_here", partial(at_mistake, actions.play_from), "p"),
            button(284, 104, "review.try_again", partial(at_mistake, actions.try_again), "t"),
        )
        self._paging_buttons = (
            button(410, 74, "review.earlier", partial(self.turn, -1), "left", "up"),
            button(496, 106, "review.later", partial(self.turn, 1), "return", "right", "down"),
            order(1, "review.by_cost", True),
            order(2, "review.by_time", False),
        )
        self._stop_button = Button(
            Rect(_FOOT.right - 52, _FOOT.y - 1, 52, 17), "button.stop", self._toggle_pause
        )
        self.buttons.append(self._stop_button)
        self.tick()

    @property
    def mistakes(self) -> list[Rating]:
        """The mistakes found so far, in the chosen order."""
        mistakes = self.review.mistakes
        return mistakes if self.by_cost else sorted(mistakes, key=lambda each: each.position)

    @property
    def mistake(self) -> Rating | None:
        """The mistake that is shown. Until the person picks one, it is the first in order."""
        return self._chosen or next(iter(self.mistakes), None)

    def turn(self, steps: int) -> None:
        self._turn_among(self.mistakes, steps)

    def _turn_among(self, mistakes: list[Rating], steps: int) -> None:
        """Move `steps` along these mistakes from the one shown, or else to the first of them."""
        shown = self.mistake
        place = mistakes.index(shown) + steps if shown and shown in mistakes else 0
        self._chosen = mistakes[place % len(mistakes)]

    def _order(self, by_cost: bool) -> None:
        self.by_cost, self._chosen = by_cost, None

    def _toggle_pause(self) -> None:
        self.work = None if self.work else self._paused_work
        self._stop_button.label = "button.stop" if self.work else "button.go_on"

    def handle_content(self, input: Input) -> None:
        """Step through a round's mistakes when its mark on the chart is clicked."""
        if input.pressed and (marked := marked_at(self.review, self.mistakes, input.pointer)):
            self._turn_among(marked, 1)

    def tick(self) -> bool:
        state = self.review.progress, len(self.review.totals), len(self.review.ratings)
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
            "hand_then": TRAY,
        }
        return next((words(f"explain.{k}") for k, rect in parts.items() if rect.holds(point)), "")

    def draw_content(self, canvas: Canvas) -> None:
        words, comparison = canvas.words, self._comparison()
        draw_board(canvas, self.rect, REPORT_CARD, CHART, COMPARISON._replace(h=PANEL.h + HAND.h))
        with unspoken(canvas):
            self._draw_report_card(canvas)
            draw_chart(canvas, self.review, self._names, self.mistake)
        draw_dotted_line(canvas, _ORDER.moved(0, -5)._replace(h=1), SILVER)
        canvas.label(_ORDER.moved(2, 0), words("review.marks"), SLATE, "left")
        with unspoken(canvas) as mistake:
            canvas.stamp(self._panel(words, comparison), COMPARISON.x, COMPARISON.y)
        lines = self._summary(words), *mistake  # a phone has room for little, so these come first
        speak(canvas, Rect(0, -LINE * len(lines), WIDTH, 0), *lines)
        totals = zip(map(words.name, self._names), map(signed, self.review.totals[-1]), strict=True)
        speak_table(canvas, REPORT_CARD, Table((), [*totals], words("score.total"), "people"))
        canvas.stamp(hand_tray(words, comparison, self._numerals()), TRAY.x, TRAY.y)

    def pad(self, words: Words) -> Pad:
        return super().pad(words)._replace(page=str(self._chosen and self._chosen.position))

    def _summary(self, words: Words) -> str:
        """Return the report card as one line, for screen readers and phones."""
        review = self.review
        if review.progress < 1 or not review.grade:
            return words("review.rated", n=len(review.ratings)).replace("\n", " ")
        parts = [f"{label} {signed(points)}" for label, points in self._play_and_luck(words)]
        lost = words("daily.given_away", points=review.loss_per_round)
        return words("told.comma").join([words("spoken.grade", grade=review.grade), lost, *parts])

    def _play_and_luck(self, words: Words) -> list[tuple[str, int]]:
        return [(words("review.play"), self.review.play), (words("review.luck"), self.review.luck)]

    def _comparison(self) -> MoveComparison | None:
        if (shown := self.mistake) and (reason := shown.reason):
            players = self._players_at(shown.position)
            return MoveComparison(shown.view, players, shown.played, shown.best, reason)
        return None

    def _panel(self, words: Words, comparison: MoveComparison | None) -> Canvas:
        shown, review = self.mistake, self.review
        if not (shown and comparison):
            key = "looking" if review.progress < 1 else "none" if review.ratings else "nothing"
            return message_panel(words, words(f"review.{key}"), words("review.caution"))
        turn = sum(seen.seat == review.seat for seen in shown.view.history)
        if not shown.view.drawn:  # after a draw, the history already includes this turn
            turn += 1
        mistakes = self.mistakes
        place = mistakes.index(shown) + 1
        key = "costliest" if self.by_cost and place == 1 and len(mistakes) > 1 else "title"
        title = words(f"review.{key}", place=place, of=len(mistakes), n=shown.round, turn=turn)
        cost = words("review.cost", n=round(shown.loss), margin=round(shown.margin))
        return comparison_panel(words, title, cost, comparison, self._numerals())

    def _draw_report_card(self, canvas: Canvas) -> None:
        words, review, line = canvas.words, self.review, _BESIDE_GRADE
        done = review.progress == 1
        draw_report_card(canvas, REPORT_CARD)
        draw_grade(canvas, (REPORT_CARD.x + 62, REPORT_CARD.y + 57), review.grade if done else None)
        canvas.label(line, words("review.grade" if done else "review.grading"), BROWN, bold=True)
        if done and review.loss_per_round is not None:
            text = words("review.given_away", points=review.loss_per_round)
        else:
            text = words("review.rated", n=len(review.ratings))
        canvas.paragraph(line.x, line.y + 22, line.w, text, align="center", bold=True)
        draw_dotted_line(canvas, Rect(_FOOT.x, _FOOT.y - 3, _FOOT.w, 1), BROWN)
        if not done:
            draw_progress(canvas, _FOOT.inset(0, 2)._replace(w=_FOOT.w - 58), review.progress)
            return
        parts = self._play_and_luck(words)
        widths = [words.width(f"{label} {signed(points)}", True) for label, points in parts]
        gap = max(_FOOT.w - sum(widths), 0) // 4
        starts = _FOOT.x + gap, _FOOT.right - gap - widths[1]
        for x, width, (label, points) in zip(starts, widths, parts, strict=True):
            canvas.text(x, _FOOT.y + 1, label, bold=True)
            canvas.text(x + width, _FOOT.y + 1, signed(points), ink_for(points), "right", True)
