"""A puzzle sets up a past position again. The person makes one move, and the coach rates it."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from remake.ai.budget import Task
from remake.ai.coach.reasons import reason
from remake.ai.coach.review import Rating, try_again
from remake.ayafuda import Move
from remake.events import Message
from remake.referee.ayafuda.commands import Offer
from remake.referee.ayafuda.view import MatchView
from remake.referee.messages import Refused, Update
from remake.scenes.ayafuda.aids import draw_aids
from remake.scenes.ayafuda.art import art
from remake.scenes.ayafuda.scene import MatchScene
from remake.scenes.coach.move_comparison import PANEL, MoveComparison, comparison_panel
from remake.scenes.services import Services
from remake.toolbox.buttons import Button, Buttons
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.palette import BLACK
from remake.toolbox.windows import Choice, Dialog
from remake.toolbox.words import Words

LEAVE = Rect(444, 318, 50, 20)


class Puzzle(NamedTuple):
    mistake: Rating  # the original move, with its rating
    view: MatchView


class Verdict(Dialog):
    """This dialog compares the person's answer with the best move, and leaves the hand in sight."""

    def __init__(self, puzzle: Puzzle, answer: Rating, numerals: bool) -> None:
        super().__init__(Rect(24, 124, PANEL.w, PANEL.h + 36))
        self.answer, self.remark, self._numerals = answer, "", numerals
        then = puzzle.mistake.played
        worse, better = (answer.played, answer.best) if answer.is_mistake else (then, answer.played)
        view, mended = answer.view, not answer.is_mistake
        why = reason(view, better, worse)
        self.comparison = MoveComparison(view, puzzle.view.players, worse, better, why, mended)

    def offer(self, words: Words, *choices: Choice) -> None:
        """Add the buttons. The first one leaves the puzzle, so Esc presses it too."""
        self.add_buttons(words, *choices)
        self.buttons[0].keys += ("escape",)

    def explain_content(self, words: Words, point: Point) -> str:
        return words("explain.lesson") if PANEL.holds(point) else ""

    def draw_content(self, canvas: Canvas) -> None:
        words, answer = canvas.words, self.answer
        kind = "wrong" if answer.is_mistake else "best" if answer.played == answer.best else "close"
        cost = words("review.cost", n=round(answer.loss), margin=round(answer.margin))
        title = words(f"puzzle.{kind}")
        cost = cost if answer.is_mistake else ""
        canvas.stamp(comparison_panel(words, title, cost, self.comparison, self._numerals), 0, 0)
        canvas.frame(PANEL.inset(-1), BLACK)
        line = Rect(36, self.rect.h - 29, self.buttons[0].rect.x - 44, 20)
        canvas.stamp_around(art("no" if answer.is_mistake else "yes"), (19, line.center[1]))
        remark = self.remark or words("puzzle.not_yet" if answer.is_mistake else "puzzle.right")
        canvas.label(line, remark, BLACK, "left", bold=True)


class _PuzzleSeat:
    """This fake seat passes the person's move to the coach to be rated, and does not play it."""

    can_wait, now = True, 0.0

    def __init__(self, view: MatchView, answer: Callable[[Move], None]) -> None:
        self.first_view, self._answer = view, answer

    def send(self, command: Message) -> None:
        if isinstance(command, Offer):
            self._answer(command.move)

    def news(self) -> list[Update[MatchView] | Refused]:
        return []

    def pass_time(self, seconds: float) -> None:
        pass

    def tasks(self) -> list[Task[Any]]:
        return []


class PuzzleScene(MatchScene):
    gives_hints = False

    def __init__(
        self,
        services: Services,
        puzzle: Puzzle,
        task: str,
        add_buttons: Callable[[Verdict], None],
        leave: Callable[[], None],
    ) -> None:
        """Set up the puzzle.

        `task` is the string key of the coach's instruction. `add_buttons` adds the buttons to the
        dialog that judges the answer.
        """
        super().__init__(services, _PuzzleSeat(puzzle.view, self._answer))
        self.puzzle = puzzle
        self.buttons = Buttons(Button(LEAVE, "puzzle.leave", leave, ("escape",)))
        self._task, self._add_buttons = task, add_buttons
        self._rating: Task[Rating | None] | None = None
        self.controls.sort(quietly=True)

    def _answer(self, move: Move) -> None:
        self._rating = Task(self._rate(move))
        if move.card and move.card.color:  # a four-colour card is on the field already
            self.animation.lay_down(move.card, lambda: None)

    def _rate(self, move: Move) -> Iterator[Rating | None]:
        mistake = self.puzzle.mistake
        return iter([mistake]) if move == mistake.played else try_again(mistake, move)

    def tasks(self) -> list[Task[Any]]:
        return [self._rating] if self._rating else []

    def tick(self) -> bool:
        if self._rating and self._rating.done and self.animation.at_rest:
            answer, self._rating = self._rating.latest, None
            assert answer
            verdict = Verdict(self.puzzle, answer, self._services.behaviour.corner_marks)
            self._add_buttons(verdict)
            self._services.sound("lose" if answer.is_mistake else "win")
            self._services.open(verdict)
        return super().tick()

    @property
    def coach_speaks(self) -> bool:
        return not self._services.desktop.dialog

    def _note(self, words: Words | None = None) -> str:
        key = "prompt.thinking" if self.controls.awaiting_answer else self._task
        return (words or self._services.words)(key)

    def draw_on_cloth(self, canvas: Canvas) -> None:
        """Always draw the last moves, since the person did not watch them being made."""
        super().draw_on_cloth(canvas)
        behaviour = self._services.behaviour
        if not behaviour.last_moves:
            draw_aids(
                canvas, self.animation.picture, behaviour._replace(last_moves=True, figures=True)
            )
        self.buttons.draw(canvas)
