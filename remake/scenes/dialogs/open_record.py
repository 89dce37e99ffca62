"""File ▸ Open lists past games. A record is read only when its row scrolls into view."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from remake.scenes.amounts import ink_for, signed
from remake.scenes.services import Services
from remake.storage import RecordError
from remake.storage.files import InUseError, cause
from remake.storage.library import DEMO
from remake.storage.summaries import Summary
from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Align, Canvas
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.input import Input
from remake.toolbox.lists import BAR, ListBox
from remake.toolbox.palette import BLACK, GREY, RED, SLATE
from remake.toolbox.transcript import unspoken
from remake.toolbox.windows import Dialog
from remake.toolbox.words import Words

_COLUMNS: dict[str, tuple[int, int, Align]] = {
    "date": (6, 116, "left"),
    "game": (124, 80, "left"),
    "rounds": (204, 48, "right"),
    "place": (256, 124, "right"),
    "score": (382, 72, "right"),
}


class OpenDialog(Dialog):
    def __init__(
        self,
        services: Services,
        replay: Callable[[Path], None],
        go_on: Callable[[Path], None],
        download: Callable[[Path], None] | None = None,
        pick_file: Callable[[], None] | None = None,
    ) -> None:
        """Make the dialog. `download` and `pick_file` replace the folder button in a browser."""
        super().__init__(Rect(70, 62, 500, 366))
        self.paths = [*services.library.records(), DEMO]
        self.summaries: dict[Path, Summary | RecordError] = {}
        self._services, self._newly_read = services, False
        rect = Rect(10, 46, 480, 240)
        self.list = ListBox(rect, 17, self._draw_row, lambda row: replay(self.paths[row]))
        self.list.count = len(self.paths)
        labels = "button.cancel", "button.go_on", "button.open"
        self.add_buttons(services.words, *((label, None) for label in labels))
        # These do not close the dialog: if the file is bad, the list stays under the alert.
        _, self._go_on, self._replay = self.buttons
        self._go_on.action = lambda: go_on(self._selected)
        self._replay.action = lambda: replay(self._selected)
        self._go_on.keys, self._replay.keys = (), ("return",)
        first = Rect(10, self._replay.rect.y, 76, 20)
        self._delete = Button(
            first, "button.delete_asking", self._ask_delete, ("delete", "backspace")
        )
        second = first.moved(84, 0)
        if download and pick_file:
            more = [
                Button(second._replace(w=76), "button.download", lambda: download(self._selected)),
                Button(second.moved(84, 0)._replace(w=68), "button.pick_file", pick_file),
            ]
        else:
            more = [Button(second, "button.folder", self._say_where)]
        self.buttons[:0] = self._delete, *more
        self._go_on.enabled = self._delete.enabled = False

    def _ask_delete(self) -> None:
        words, path = self._services.words, self._selected
        summary = self.summaries.get(path)
        date = words.legible(summary.date if isinstance(summary, Summary) else path.stem)
        choices = ("button.delete", partial(self._delete_now, path)), ("button.cancel", None)
        self._services.alert(words("open.delete", date=date), *choices)

    def _delete_now(self, path: Path) -> None:
        try:
            self._services.library.delete(path)
        except InUseError:
            self._services.notify("open.in_use")
        except OSError as error:
            self._services.notify("open.not_deleted", cause=cause(error))
        else:
            self.paths.remove(path)
            self.list.count = len(self.paths)

    def _say_where(self) -> None:
        services, folder = self._services, str(self._services.library.root)
        text = services.words("open.folder", folder=services.words.legible(folder))
        copy = partial(services.desktop.clipboard.copy, folder)
        services.alert(text, ("button.copy", copy), ("button.ok", None))

    def explain_content(self, words: Words, point: Point) -> str:
        rows = self.list.rect._replace(w=self.list.rect.w - BAR)
        return words.balloon("open_list") if rows.holds(point) else ""

    @property
    def _selected(self) -> Path:
        return self.paths[self.list.selected]

    def _unread(self) -> Iterator[Path]:
        paths = (self.paths[row] for row in self.list.in_view)
        return (path for path in paths if path not in self.summaries)

    def _read(self) -> Iterator[None]:
        while path := next(self._unread(), None):
            for summary in self._services.library.summarize(path):
                if summary is not None:
                    self.summaries[path], self._newly_read = summary, True
                yield

    def handle_content(self, input: Input) -> None:
        self.list.handle(input)

    def tick(self) -> bool:
        if self.work is None and any(self._unread()):
            self.work = self._read()
        summary = self.summaries.get(self._selected)
        self._go_on.enabled = isinstance(summary, Summary) and summary.can_go_on
        self._delete.enabled = self._selected != DEMO
        changed, self._newly_read = self._newly_read, False
        return super().tick() or changed

    def draw_content(self, canvas: Canvas) -> None:
        words = canvas.words
        canvas.text(10, 6, words("open.title"), bold=True)
        with unspoken(canvas):
            canvas.label(Rect(200, 5, 290, 17), words("open.drop"), SLATE, "right")
            for key, (x, width, align) in _COLUMNS.items():
                canvas.label(Rect(11 + x, 28, width, 16), words(f"open.{key}"), SLATE, align)
        self.list.draw(canvas)
        if isinstance(summary := self.summaries.get(self._selected), Summary):
            _draw_result(canvas, summary)

    def _draw_row(self, canvas: Canvas, row: int, rect: Rect) -> None:
        words, path = canvas.words, self.paths[row]
        summary = self.summaries.get(path)
        cells = {"date": (words.legible(path.stem), GREY)}
        if isinstance(summary, RecordError):
            cells["place"] = words("open.damaged"), RED
        elif summary:
            cells = {
                "date": (
                    words("open.demo") if path == DEMO else words.legible(summary.date),
                    BLACK,
                ),
                "game": (words("title.daily" if summary.daily else f"games.{summary.game}"), BLACK),
                "rounds": (str(summary.rounds), BLACK),
                "place": (_place(words, summary), BLACK),
                "score": (signed(summary.score), ink_for(summary.score)),
            }
        for key, (text, ink) in cells.items():
            x, width, align = _COLUMNS[key]
            canvas.label(Rect(rect.x + x, rect.y, width, rect.h), text, ink, align)


def _place(words: Words, summary: Summary) -> str:
    if summary.taken_back:
        return words("open.taken_back")
    place = f"place.{summary.place}" if summary.place else f"open.unfinished_{summary.game}"
    return f"{words(place)} ({words('open.helped')})" if summary.helped else words(place)


def _draw_result(canvas: Canvas, summary: Summary) -> None:
    """Draw each player's name and total under the list, the highest first."""
    ranked = sorted(zip(summary.totals, summary.names, strict=True), key=lambda each: -each[0])
    for column, (total, name) in enumerate(ranked):
        cell = Rect(10 + 120 * column, 292, 120, 17)
        canvas.label(cell, canvas.words.name(name), BLACK, bold=True)
        canvas.label(cell.moved(0, 16), signed(total), ink_for(total))
