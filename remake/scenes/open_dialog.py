"""File ▸ Open: past games, read only as they scroll into view."""

from collections.abc import Callable, Iterator
from pathlib import Path

from remake.scenes.amounts import ink_for, signed
from remake.scenes.services import Services
from remake.storage import RecordError
from remake.storage.library import DEMO, Summary, summarize
from remake.toolbox.canvas import Align, Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.input import Input
from remake.toolbox.lists import ListBox
from remake.toolbox.palette import BLACK, GREY, RED, SLATE
from remake.toolbox.windows import Dialog

_COLUMNS: dict[str, tuple[int, int, Align]] = {
    "date": (6, 130, "left"),
    "game": (138, 76, "left"),
    "rounds": (214, 48, "right"),
    "place": (266, 76, "right"),
    "score": (344, 68, "right"),
}


class OpenDialog(Dialog):
    def __init__(
        self, services: Services, replay: Callable[[Path], None], go_on: Callable[[Path], None]
    ) -> None:
        super().__init__(Rect(90, 70, 460, 330))
        self.paths = [*services.library.records(), DEMO]
        self.summaries: dict[Path, Summary | RecordError] = {}
        self._fresh = False
        rect = Rect(10, 46, 440, 240)
        self.list = ListBox(rect, 17, self._draw_row, lambda row: replay(self.paths[row]))
        self.list.count = len(self.paths)
        labels = "button.cancel", "button.go_on", "button.open"
        self.add_buttons(services.words, *((label, None) for label in labels))
        # These do not close it: if the file is bad, the list is still there under the alert.
        _, self._go_on, self._replay = self.buttons
        self._go_on.action = lambda: go_on(self._selected)
        self._replay.action = lambda: replay(self._selected)
        self._go_on.keys, self._replay.keys = (), ("return",)
        self._go_on.enabled = False

    @property
    def _selected(self) -> Path:
        return self.paths[self.list.selected]

    def _unread(self) -> Iterator[Path]:
        paths = (self.paths[row] for row in self.list.in_view)
        return (path for path in paths if path not in self.summaries)

    def _read(self) -> Iterator[None]:
        while path := next(self._unread(), None):
            for summary in summarize(path):
                if summary is not None:
                    self.summaries[path], self._fresh = summary, True
                yield

    def handle_content(self, input: Input) -> None:
        self.list.handle(input)

    def tick(self) -> bool:
        if self.work is None and any(self._unread()):
            self.work = self._read()
        summary = self.summaries.get(self._selected)
        self._go_on.enabled = isinstance(summary, Summary) and summary.can_go_on
        fresh, self._fresh = self._fresh, False
        return super().tick() or fresh

    def draw_content(self, canvas: Canvas) -> None:
        words = canvas.words
        canvas.text(10, 6, words("open.title"), bold=True)
        for key, (x, width, align) in _COLUMNS.items():
            canvas.label(Rect(11 + x, 28, width, 16), words(f"open.{key}"), SLATE, align)
        self.list.draw(canvas)
        canvas.label(Rect(10, 301, 190, 20), words("open.drop"), SLATE, "left")

    def _draw_row(self, canvas: Canvas, row: int, rect: Rect) -> None:
        words, path = canvas.words, self.paths[row]
        summary = self.summaries.get(path)
        cells = {"date": (words.legible(path.stem), GREY)}
        if isinstance(summary, RecordError):
            cells["place"] = words("open.damaged"), RED
        elif summary:
            place = f"place.{summary.place}" if summary.place else f"open.unfinished_{summary.game}"
            cells = {
                "date": (
                    words("open.demo") if path == DEMO else words.legible(summary.date),
                    BLACK,
                ),
                "game": (words(f"games.{summary.game}"), BLACK),
                "rounds": (str(summary.rounds), BLACK),
                "place": (words(place), BLACK),
                "score": (signed(summary.score), ink_for(summary.score)),
            }
        for key, (text, ink) in cells.items():
            x, width, align = _COLUMNS[key]
            canvas.label(Rect(rect.x + x, rect.y, width, rect.h), text, ink, align)
