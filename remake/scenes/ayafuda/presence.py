"""What a shared table adds: whose time is running, who is away or ready, and who is host.

It follows the latest news, even while the cards are still catching up.
"""

import math

from remake.referee.ayafuda.view import MatchView
from remake.referee.messages import Participant
from remake.scenes.ayafuda.art import LEMON, draw_figure, draw_paper, film
from remake.scenes.ayafuda.layout import BOTTOM, COUNTDOWN, PLATES
from remake.scenes.ayafuda.picture import Picture
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.palette import BLACK, GREY, RED
from remake.toolbox.words import Words

URGENT = 10  # seconds
_MARKS = ("host", "ready", "away")  # in the order of their pictures
_MARK, _CLOCK_FACES = 14, 8


class Presence:
    def __init__(self, view: MatchView, now: float) -> None:
        self.seconds: int | None = None  # that are left of the wait now running
        self.hear(view, now)
        self.tick(now)

    def hear(self, view: MatchView, now: float) -> None:
        self.view = view
        self._ends = None if view.seconds_left is None else now + view.seconds_left

    def tick(self, now: float) -> bool:
        """Whether the clock has moved on."""
        before = self.seconds
        self.seconds = None if self._ends is None else max(math.ceil(self._ends - now), 0)
        return self.seconds != before

    @property
    def own_away(self) -> bool:
        return any(each.away and each.player == self.view.you for each in self.view.players)

    @property
    def urgent(self) -> bool:
        """Whether one's own turn is about to be made by a computer player."""
        own_turn = self.view.you is not None and self.view.turn == self.view.you
        return own_turn and self.seconds is not None and self.seconds <= URGENT

    def name_of(self, player: int) -> str:
        everyone = *self.view.players, *self.view.watchers
        return next((each.name for each in everyone if each.player == player), "")

    def marks(self, player: Participant) -> list[str]:
        view = self.view
        if view.host is None:  # a table of one's own
            return []
        awaited = not (player.computer or player.away or player.ready) and view.score is not None
        timed = self.seconds is not None and (awaited or player.player == view.turn)
        held = player.player == view.host, player.ready, player.away and not timed, timed
        return [mark for mark, holds in zip((*_MARKS, "clock"), held, strict=True) if holds]

    def explain(self, words: Words, table: Picture, point: Point) -> str:
        for player in self.view.players:
            if PLATES[table.side(player.player)].marks.holds(point):
                return "\n".join(words(f"explain.{mark}") for mark in self.marks(player))
        return ""

    def draw(self, canvas: Canvas, table: Picture) -> None:
        for player in self.view.players:
            side = table.side(player.player)
            if player.away:
                with canvas.dithered(0.5):
                    canvas.fill(PLATES[side].face.inset(1), GREY)
            if marks := self.marks(player):
                if side == BOTTOM:
                    draw_paper(canvas, PLATES[side].marks.inset(-2, -1))
                self._draw_marks(canvas, PLATES[side].marks, marks)
        if self.urgent:  # one's own plate may be under the colour dialog
            canvas.box(COUNTDOWN, LEMON, BLACK, COUNTDOWN.h // 2)
            draw_figure(canvas, COUNTDOWN.center, str(self.seconds))

    def _draw_marks(self, canvas: Canvas, rect: Rect, marks: list[str]) -> None:
        left = self.seconds or 0
        figure = str(min(left, 99)) * ("clock" in marks)
        x = rect.center[0] - (_MARK * len(marks) + canvas.words.width(figure, bold=True)) // 2
        for mark in marks:
            if mark == "clock":
                part = min(left / (self.view.seconds or 1), 1)
                sprite = film("clock", _CLOCK_FACES, max(math.ceil(part * _CLOCK_FACES) - 1, 0))
            else:
                sprite = film("marks", len(_MARKS), _MARKS.index(mark))
            canvas.stamp(sprite, x, rect.y + 1)
            x += _MARK
        canvas.text(x + 1, rect.y + 1, figure, RED if left <= URGENT else BLACK, bold=True)
