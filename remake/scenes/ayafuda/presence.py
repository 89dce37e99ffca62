"""This module shows who is host, ready or away at a shared table, and whose time is running."""

import math

from remake.nicknames import PlayerName
from remake.referee.ayafuda.view import MatchView
from remake.referee.messages import Participant
from remake.scenes.ayafuda.art import LEMON, art_frame, draw_figure, draw_paper
from remake.scenes.ayafuda.layout import BOTTOM, COUNTDOWN, PLATES
from remake.scenes.ayafuda.picture import Picture
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.palette import BLACK, GREY, RED
from remake.toolbox.words import Words

URGENT_SECONDS = 10
_MARKS = ("host", "ready", "away")  # in the order of the frames of `marks.png`
_MARK_WIDTH, _CLOCK_FRAMES = 14, 8
_LONGEST_FIGURE = 9999  # with more seconds left, a plate has room only for the dial


class Presence:
    """Draws the players' status icons and the turn clock at a shared table.

    They follow the newest view from the server, even while the cards are still animating older
    ones.
    """

    def __init__(self, view: MatchView, now: float) -> None:
        self.seconds: int | None = None  # the seconds left on the clock, if it is running
        self.set_view(view, now)
        self.tick(now)

    def set_view(self, view: MatchView, now: float) -> None:
        """Take the newest view, and set the clock's deadline from it."""
        self.view = view
        self._deadline = None if view.seconds_left is None else now + view.seconds_left

    def tick(self, now: float) -> bool:
        """Update the seconds left, and return True if their number changed."""
        before = self.seconds
        self.seconds = None if self._deadline is None else max(math.ceil(self._deadline - now), 0)
        return self.seconds != before

    @property
    def own_away(self) -> bool:
        return any(each.away and each.player == self.view.you for each in self.view.players)

    def note(self, words: Words) -> str:
        """Return a note if the person is away, is watching, or had moves made for them."""
        if self.own_away:
            return words("table.away")
        if self.view.stood_in:
            return words("together.stood_in", n=self.view.stood_in)
        return words("table.watching") if self.view.you is None else ""

    @property
    def urgent(self) -> bool:
        """True if the player's time is nearly up, after which a computer player moves for them."""
        own_turn = self.view.you is not None and self.view.turn == self.view.you
        return own_turn and self.seconds is not None and self.seconds <= URGENT_SECONDS

    def name_of(self, player: int) -> PlayerName:
        everyone = *self.view.players, *self.view.watchers
        return next((each.label for each in everyone if each.player == player), PlayerName(""))

    def marks(self, player: Participant) -> list[str]:
        """Return the names of the status icons that a player's name plate shows."""
        view = self.view
        if view.host is None:  # the table is not shared
            return []
        awaited = not (player.computer or player.away or player.ready) and view.score is not None
        timed = self.seconds is not None and (awaited or player.player == view.turn)
        applies = {
            "host": player.player == view.host,
            "ready": player.ready,
            "away": player.away and not timed,
            "clock": timed,
        }
        return [mark for mark in applies if applies[mark]]

    def explain(self, words: Words, table: Picture, point: Point) -> str:
        for player in self.view.players:
            if PLATES[table.side(player.player)].marks.holds(point):
                return "\n".join(words(f"explain.{mark}") for mark in self.marks(player))
        return ""

    def draw(self, canvas: Canvas, table: Picture) -> None:
        for player in self.view.players:
            side = table.side(player.player)
            if player.away:
                canvas.stipple(PLATES[side].face.inset(1), GREY)
            if marks := self.marks(player):
                if side == BOTTOM:
                    draw_paper(canvas, PLATES[side].marks.inset(-2, -1))
                self._draw_marks(canvas, PLATES[side].marks, marks)
        if self.urgent:  # the colour dialog may be covering the clock on the player's plate
            canvas.box(COUNTDOWN, LEMON, BLACK, COUNTDOWN.h // 2)
            draw_figure(canvas, COUNTDOWN.center, str(self.seconds))

    def _draw_marks(self, canvas: Canvas, rect: Rect, marks: list[str]) -> None:
        left = self.seconds or 0
        figure = str(left) if "clock" in marks and left <= _LONGEST_FIGURE else ""
        figure_width = canvas.words.width(figure, bold=True)
        # Icons that do not fit are dropped from the front, so that the clock stays.
        marks = marks[-((rect.w - figure_width) // _MARK_WIDTH) :]
        x = rect.center[0] - (_MARK_WIDTH * len(marks) + figure_width) // 2
        for mark in marks:
            if mark == "clock":
                part = min(left / (self.view.seconds or 1), 1)
                sprite = art_frame(
                    "clock", _CLOCK_FRAMES, max(math.ceil(part * _CLOCK_FRAMES) - 1, 0)
                )
            else:
                sprite = art_frame("marks", len(_MARKS), _MARKS.index(mark))
            canvas.stamp(sprite, x, rect.y + 1)
            x += _MARK_WIDTH
        canvas.text(x + 1, rect.y + 1, figure, RED if left <= URGENT_SECONDS else BLACK, bold=True)
