"""About This Computer shows where the time of each frame goes, while the game goes on."""

from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean

from remake.ai.budget import FRAMES_KEPT, Effort, FrameBudget, FrameTime
from remake.nicknames import PlayerName
from remake.scenes.machines import MACHINES
from remake.scenes.services import Services
from remake.toolbox.canvas import Canvas
from remake.toolbox.controls import RadioButton
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.input import TICKS
from remake.toolbox.pad import Table
from remake.toolbox.palette import BLACK, LAVENDER, NAVY, RED, SILVER, SLATE, rgb
from remake.toolbox.sheets import cell
from remake.toolbox.transcript import speak_table, unspoken
from remake.toolbox.windows import Window
from remake.toolbox.words import LINE, Words

Opponents = Sequence[tuple[PlayerName, Effort | None]]  # None for one who has not moved yet

FRAME = 1 / TICKS
REFRESH_TICKS = 6  # more frequent drawing would distort the times that it measures
PICTURE = Rect(6, 3, 60, 48)
# Each frame has one column, whose full height stands for a sixtieth of a second.
CHART = Rect(7, 57, FRAMES_KEPT, 50)
LEGEND = Rect(6, 111, 266, 28)
OPPONENTS = Rect(6, 142, 266, 4 * LINE)
_PARTS = {"drawing": NAVY, "thinking": rgb(0xFF9900), "idle": LAVENDER}
_COLUMN_ENDS = 150, 204, 266


class AboutComputer(Window):
    def __init__(
        self, services: Services, budget: FrameBudget, opponents: Callable[[], Opponents]
    ) -> None:
        # This place is clear of the field card, the pile and the hand.
        super().__init__("computer.title", 278, 205, at=(5, 136))
        self._services, self._budget, self._opponents = services, budget, opponents
        self._frames, self._age = list(budget.frames), 0
        for row, name in enumerate(MACHINES):
            self.buttons.append(
                RadioButton(
                    Rect(72, 19 + 16 * row, 130, 16),
                    f"machine.{name}",
                    partial(services.choose, machine=name),
                    help="balloon.menu.machine",
                    checked=partial(self._is_machine, name),
                )
            )

    def _is_machine(self, name: str) -> bool:
        return self._services.settings.machine == name

    def tick(self) -> bool:
        self._age += 1
        if due := self._age % REFRESH_TICKS == 0:
            self._frames = list(self._budget.frames)
        return super().tick() or due

    def draw_content(self, canvas: Canvas) -> None:
        words, name = canvas.words, self._services.settings.machine
        picture = cell("computers", PICTURE[2:], list(MACHINES).index(name))
        canvas.stamp(picture, PICTURE.x, PICTURE.y)
        canvas.text(74, 3, words(f"computer.{name}"), bold=True)
        late = sum(sum(frame) > FRAME for frame in self._frames)
        deadline = self._services.machine.frame_seconds
        with unspoken(canvas):
            _draw_chart(canvas, self._frames, deadline)
        with unspoken(canvas) as lines:  # these are names and figures in turn
            canvas.label(Rect(200, 19, 72, 16), words("computer.late"), SLATE, "right")
            count = f"{late} / {len(self._frames)}"
            canvas.label(Rect(200, 35, 72, 16), count, RED if late else BLACK, "right", bold=True)
            _draw_legend(canvas, self._frames)
        lines += words("computer.budget"), _milliseconds(words, deadline, 0)
        figures = [*zip(lines[::2], lines[1::2], strict=True)]
        speak_table(canvas, LEGEND, Table((), figures, kind="live"))
        _draw_opponents(canvas, self._opponents())

    def explain_content(self, words: Words, point: Point) -> str:
        parts = {"chart": CHART, "legend": LEGEND, "opponents": OPPONENTS}
        return "".join(words(f"explain.computer_{k}") for k in parts if parts[k].holds(point))


def _milliseconds(words: Words, seconds: float, digits: int = 1) -> str:
    return words("computer.ms", n=f"{1000 * seconds:.{digits}f}")


def _height(seconds: float) -> int:
    return min(round(seconds / FRAME * CHART.h), CHART.h)


def _draw_chart(canvas: Canvas, frames: Sequence[FrameTime], deadline: float) -> None:
    words = canvas.words
    canvas.box(CHART.inset(-1), _PARTS["idle"])
    for x, (drawing, thinking) in enumerate(frames, CHART.right - len(frames)):
        busy, drawn = _height(drawing + thinking), _height(drawing)
        if busy > drawn:
            canvas.image.rect(x, CHART.bottom - busy, 1, busy, _PARTS["thinking"])
        canvas.image.rect(x, CHART.bottom - drawn, 1, drawn, _PARTS["drawing"])
    y = CHART.bottom - _height(deadline) - 1
    for x in range(CHART.x, CHART.right + 3, 5):
        canvas.fill(Rect(x, y, 3, 1), RED)
    canvas.fill(Rect(CHART.right, CHART.y - 1, 3, 1), BLACK)
    left, top = CHART.right + 6, min(y - 12, CHART.bottom - 24)
    canvas.text(left, CHART.y - 5, _milliseconds(words, FRAME))
    canvas.text(left, top, words("computer.budget"), RED)
    canvas.text(left, top + 12, _milliseconds(words, deadline, 0), RED)


def _draw_legend(canvas: Canvas, frames: Sequence[FrameTime]) -> None:
    """Name the chart's colours, each with its average time in these frames."""
    drawing, thinking = map(fmean, zip(*frames, strict=True))
    idle = fmean(max(FRAME - sum(frame), 0) for frame in frames)
    for column, (part, seconds) in enumerate(zip(_PARTS, (drawing, thinking, idle), strict=True)):
        x = LEGEND.x + 90 * column
        canvas.box(Rect(x, LEGEND.y + 2, 10, 10), _PARTS[part])
        canvas.text(x + 14, LEGEND.y, canvas.words(f"computer.{part}"))
        canvas.text(x + 14, LEGEND.y + 13, _milliseconds(canvas.words, seconds), bold=True)


def _draw_opponents(canvas: Canvas, opponents: Opponents) -> None:
    words = canvas.words
    canvas.fill(Rect(0, OPPONENTS.y - 2, OPPONENTS.right + 6, 1), BLACK)
    if not opponents:
        text = words("computer.no_match")
        canvas.paragraph(
            OPPONENTS.x + 20, OPPONENTS.y + LINE, OPPONENTS.w - 40, text, SLATE, "center"
        )
        return
    rows = [[words(f"computer.{key}") for key in ("last_move", "time", "slices", "playouts")]]
    for name, effort in opponents:
        figures = ["–"] * 3
        if effort:
            time = _milliseconds(words, effort.seconds)
            figures = [time, f"{effort.slices:,}", f"{effort.playouts:,}"]
        rows.append([words.name(name), *figures])
    speak_table(canvas, OPPONENTS, Table(rows[0], rows[1:]))
    for row, (first, *others) in enumerate(rows):
        y, ink = OPPONENTS.y + LINE * row + bool(row), BLACK if row else SLATE
        canvas.label(Rect(OPPONENTS.x, y, 86, LINE), first, ink, "left", bold=row > 0)
        for end, text in zip(_COLUMN_ENDS, others, strict=True):
            canvas.text(OPPONENTS.x + end, y, text, ink, "right")
    canvas.fill(Rect(OPPONENTS.x, OPPONENTS.y + LINE - 1, OPPONENTS.w, 1), SILVER)
