"""These dialogs show a round's result, and the final standings at the end of a match."""

from collections.abc import Callable
from typing import NamedTuple

from remake.ayafuda import places, worth
from remake.ayafuda.events import SEATS
from remake.referee.ayafuda.view import MatchView
from remake.scenes.amounts import ink_for, signed
from remake.scenes.ayafuda.art import (
    BROWN,
    LEMON,
    art,
    draw_dotted_line,
    draw_shadowed_label,
    headline,
)
from remake.scenes.ayafuda.effects import draw_confetti
from remake.scenes.ayafuda.picture import portraits
from remake.scenes.ayafuda.talk import remark
from remake.scenes.portraits import Frame, Mood, frame_at, portrait
from remake.scenes.services import Services
from remake.toolbox.balloons import draw_balloon
from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Point, Rect, ease
from remake.toolbox.input import Input
from remake.toolbox.pad import Table
from remake.toolbox.palette import BLACK, GREY, RED, SLATE, WHITE
from remake.toolbox.transcript import speak_table, unspoken
from remake.toolbox.windows import Choice, Dialog
from remake.toolbox.words import Words

# A result goes under the winning card, or where the player's hand was if they won.
ON_THE_CLOTH = Rect(142, 235, 356, 110)
IN_THE_TRAY = Rect(208, 356, 412, 110)
PODIUM = Rect(80, 64, 480, 276)  # above a replay's playback controls
STAGE = Rect(4, 4, 472, 232)
_OFFER = Rect(STAGE.x, STAGE.bottom + 5, STAGE.w, 30)
_ROW = 16


class NextLevel(NamedTuple):
    """Holds the next level of opponents, and a function that begins a match against it."""

    level: str
    play: Callable[[], object]


class _AnimatedDialog(Dialog):
    """This dialog's content animates for `ticks` ticks after it opens, or until a click.

    Without buttons, as in a replay, it starts with the animation already finished.
    """

    ticks: int

    def __init__(self, rect: Rect, services: Services, view: MatchView, *choices: Choice) -> None:
        super().__init__(rect)
        self.part = 0.0 if choices else 1.0
        self._services, self._view, self._age = services, view, 0
        self.add_buttons(services.words, *choices)

    def handle_content(self, input: Input) -> None:
        if input.pressed or input.plain_key == "space":
            self.part = 1.0

    def tick(self) -> bool:
        self._age += 1
        step = self._services.machine.ticks_a_step
        playing = self.part < 1 and self._age % step == 0
        if playing:
            self.part = min(self._age / self.ticks, 1)
        return super().tick() or playing


class RoundResult(_AnimatedDialog):
    """This dialog shows each player's gain or loss in a round, counting up from zero."""

    ticks = 50

    def __init__(self, services: Services, view: MatchView, *choices: Choice) -> None:
        assert view.score
        self._score, self._player_won = view.score, view.score.winner == view.you
        # A replay, which passes no choices, needs the tray for its playback controls.
        rect = IN_THE_TRAY if self._player_won and choices else ON_THE_CLOTH
        super().__init__(rect, services, view, *choices)
        for button in self.buttons:
            button.rect = button.rect.moved(4, 4)

    def tick(self) -> bool:
        if self.part < 1 and self._age % 4 == 0:
            self._services.sound("count")
        return super().tick()

    def explain_content(self, words: Words, point: Point) -> str:
        return words("explain.result")

    def draw_content(self, canvas: Canvas) -> None:
        words, view, score, width = canvas.words, self._view, self._score, self.rect.w
        column_width = 58 if self.rect is IN_THE_TRAY else 52
        total = Rect(width - 8 - column_width, 0, column_width, _ROW)
        change = total.moved(-column_width - 2, 0)
        stake = Rect(change.x - 26, 1, 24, _ROW - 2)
        worth_cell = Rect(stake.x - 66, 0, 58, _ROW)
        title = words("score.own_win") if self._player_won else words("score.title", n=view.round)
        canvas.label(
            Rect(8, -1, 150, _ROW), title, RED if self._player_won else BLACK, "left", bold=True
        )
        for rect, key in (worth_cell, "worth"), (change, "round"), (total, "total"):
            canvas.label(rect.moved(0, -1), words(f"score.{key}"), SLATE, "right", bold=True)
        canvas.fill(Rect(4, 14, width - 8, 1), BLACK)
        rows = []
        for seat, name in enumerate(map(words.name, view.names)):
            y, won, delta = 15 + _ROW * seat, seat == score.winner, score.deltas[seat]
            if won:
                canvas.fill(Rect(4, y, width - 8, _ROW), LEMON)
            draw_dotted_line(canvas, Rect(4, y + _ROW - 1, width - 8, 1), GREY)
            canvas.label(Rect(8, y, 106, _ROW), name, BLACK, "left", bold=True)
            if seat == view.dealer:
                mark = Rect(min(words.width(name, bold=True), 106) + 12, y, 17, _ROW - 1)
                _draw_tag(canvas, mark, "親", bold=False)
            cards = words("plate.out") if won else str(worth(score.hands[seat]))
            canvas.label(worth_cell.moved(0, y), cards, SLATE if won else BLACK, "right", bold=True)
            if not won and score.stakes[seat] > 1:
                _draw_tag(canvas, stake.moved(0, y), f"×{score.stakes[seat]}")
            counted = round(delta * ease(self.part))
            so_far = sum(each.deltas[seat] for each in view.scores[: view.round - 1]) + counted
            canvas.label(change.moved(0, y), signed(counted), ink_for(delta), "right", bold=True)
            canvas.label(total.moved(0, y), signed(so_far), BLACK, "right", bold=True)
            name += " 親" if seat == view.dealer else ""
            cards += f" ×{score.stakes[seat]}" if not won and score.stakes[seat] > 1 else ""
            rows.append([name, cards, signed(counted), signed(so_far)])
        headings = ["", *(words(f"score.{key}") for key in ("worth", "round", "total"))]
        speak_table(canvas, Rect(0, 0, width, 80), Table(headings, rows, title, "people"))
        note = "score.dealer_won" if score.winner == view.dealer else "score.dealer_lost"
        canvas.paragraph(8, 80, 236, words(note), BROWN, "left", True)


def _draw_tag(canvas: Canvas, rect: Rect, text: str, bold: bool = True) -> None:
    canvas.fill(rect, RED, 3)
    canvas.label(rect if bold else rect.moved(1, 0), text, WHITE, bold=bold)


class FinalStandings(_AnimatedDialog):
    """This dialog shows the players on a podium. Equal totals stand equally high."""

    ticks = 90

    def __init__(
        self, services: Services, view: MatchView, *choices: Choice, harder: NextLevel | None = None
    ) -> None:
        """Make the dialog. It offers `harder` only if the person has come first."""
        self._places = places(view.totals)
        self._player_won = view.you is not None and self._places[view.you] == 1
        self._harder = harder if self._player_won else None
        rect = PODIUM._replace(h=PODIUM.h + _OFFER.h + 8) if self._harder else PODIUM
        super().__init__(rect, services, view, *choices)
        if self._harder:
            button = Rect(_OFFER.right - 134, _OFFER.y + 5, 128, 20)
            self.buttons.insert(
                0, Button(button, "score.next_level", self.closing(self._harder.play))
            )
        first, second, third, fourth = sorted(range(SEATS), key=self._places.__getitem__)
        self._order, self._first = (second, first, third, fourth), first

    def shown_state(self) -> list[Frame]:
        return [frame_at(self._age, who) for who in portraits(self._view)]

    def tick(self) -> bool:
        if not self._age:
            self._services.sound("fanfare" if self._player_won else "drum")
        return super().tick()

    def explain_content(self, words: Words, point: Point) -> str:
        return words("explain.podium") if STAGE.holds(point) else ""

    def draw_content(self, canvas: Canvas) -> None:
        words, festive = canvas.words, self._services.behaviour.festive
        canvas.stamp(art("stage" if festive else "stage-quiet"), STAGE.x, STAGE.y)
        with canvas.clipped(STAGE), unspoken(canvas):
            if self._player_won and festive:
                draw_confetti(canvas, STAGE, self.part)
            faces = {seat: self._draw_step(canvas, seat) for seat in self._order}
        canvas.frame(STAGE, BLACK)
        speak_table(canvas, STAGE, self._standings(words))
        title = words("score.final", n=self._view.round)
        room = self.buttons[bool(self._harder)].rect.x - 14 if self.buttons else STAGE.w
        canvas.label(Rect(8, self.rect.h - 29, room, 20), title, BLACK, "left", bold=True)
        if self._harder:
            canvas.box(_OFFER, LEMON)
            offer = words("score.harder", level=words(f"opponents.{self._harder.level}"))
            canvas.label(Rect(12, _OFFER.y, 320, _OFFER.h), offer, BLACK, "left", bold=True)
        if self.part == 1 and self._services.behaviour.talk:
            with unspoken(canvas):
                self._draw_final_remark(canvas, faces)

    def _standings(self, words: Words) -> Table:
        view = self._view
        rows = [
            [words.name(view.names[seat]), words(f"place.{place}"), signed(view.totals[seat])]
            for place, seat in sorted(zip(self._places, range(SEATS), strict=True))
        ]
        return Table(["", words("score.place"), words("score.total")], rows, kind="people")

    def _draw_step(self, canvas: Canvas, seat: int) -> Rect:
        """Draw a seat's podium step and portrait, and return the portrait's rectangle.

        The steps rise one after another, from the last place to the first.
        """
        words, view, place = canvas.words, self._view, self._places[seat]
        step = art(f"step-{place}")
        risen = ease((self.part - 0.17 * (SEATS - place)) / 0.3)
        rect = step.rect.moved(STAGE.x + 10 + 113 * self._order.index(seat), 0)
        rect = rect._replace(y=STAGE.bottom - 6 - rect.h + round((1 - risen) * (rect.h + 64)))
        canvas.stamp(step, rect.x, rect.y)
        mood = Mood.PLEASED if place == 1 else Mood.HURT if place == SEATS else Mood.CALM
        face = Rect(rect.center[0] - 28, rect.y - 52, 56, 56)
        who = portraits(view)[seat]
        canvas.stamp(portrait(who, mood, frame_at(self._age, who)), face.x, face.y)
        front = Rect(rect.x, rect.y + 8, rect.w, rect.h - 45)
        ordinal = words(f"place.{place}")
        if place == SEATS:
            draw_shadowed_label(canvas, front, ordinal, WHITE)
        else:
            center = front.center[0] + (21 if place == 1 else 0), front.center[1] + 1
            canvas.stamp_around(headline(words, ordinal, WHITE, BROWN), center)
        if place == 1 and self.part > 0.9:
            canvas.stamp_around(art("victory-seal"), (front.x + 24, front.center[1]))
        line = Rect(rect.x + 4, rect.bottom - 35, rect.w - 8, 16)
        canvas.label(line, words.name(view.names[seat]), bold=True)
        wins = words("score.wins", n=sum(score.winner == seat for score in view.scores))
        line, total = line.moved(0, 15).inset(3, 0), view.totals[seat]
        canvas.label(line, signed(total), ink_for(total), "left", bold=True)
        canvas.label(line, wins, BROWN, "right")
        return face

    def _draw_final_remark(self, canvas: Canvas, faces: dict[int, Rect]) -> None:
        beaten = (seat for seat in reversed(self._order) if self._places[seat] > 1)
        lines = [remark(self._view, self._first, "champion")]
        lines += [remark(self._view, seat, "beaten") for seat in beaten]
        if said := next(filter(None, lines), None):
            face = faces[said.seat]
            tip, text = (face.center[0], face.y + 2), said.text(canvas.words, 170)
            draw_balloon(canvas, tip, "", text, "above", 170, bold=True, bounds=STAGE)


class ResultDialogs:
    """Shows a round's result, and then asks for the next deal or shows the final standings."""

    def __init__(
        self,
        services: Services,
        be_ready: Callable[[], None],
        *podium_buttons: Choice,
        harder: NextLevel | None,
    ) -> None:
        self._harder = harder
        self._services, self._be_ready, self._podium_buttons = services, be_ready, podium_buttons
        self._dialog: Dialog | None = None
        self._round: int | None = None  # the round whose result has been opened
        self._past_result = False

    def follow(self, view: MatchView) -> None:
        """Open the dialog that is due, or report the player ready. Call this between animations."""
        services = self._services
        if self._round != view.round:
            self.clear()
        if view.score is None or services.desktop.dialog:
            return
        if self._round is None:
            self._round = view.round
            label = "button.ok" if view.phase == "ended" else "score.next_deal"
            self._open(RoundResult(services, view, (label, None)))
        elif not self._past_result and view.moves:
            self._past_result = True
            self._be_ready()
        elif not self._past_result and view.phase == "ended":
            self._past_result = True
            self._open(FinalStandings(services, view, *self._podium_buttons, harder=self._harder))

    def show_podium_again(self) -> None:
        self._past_result = False

    def clear(self) -> None:
        """Close any result dialog. A shared table may deal again while the player is reading."""
        if self._dialog:
            self._dialog.close()
        self._dialog, self._round, self._past_result = None, None, False

    def _open(self, dialog: Dialog) -> None:
        self._dialog = dialog
        self._services.open(dialog)
