"""File ▸ Open lists past games. A record that is not yet indexed is read when it scrolls in."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from remake.scenes.amounts import ink_for, signed
from remake.scenes.services import Services
from remake.storage.files import InUseError, cause
from remake.storage.index import Entry
from remake.storage.library import DEMO
from remake.storage.records import reading
from remake.storage.summaries import Summary
from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Align, Canvas
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.input import Input
from remake.toolbox.lists import BAR, ListBox
from remake.toolbox.pad import Table
from remake.toolbox.palette import BLACK, GREY, RED, SLATE
from remake.toolbox.transcript import speak_table, unspoken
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
        self._library = services.library
        self._library.scan()
        self.entries = list(self._library.index.entries)  # the demo follows them, in the last row
        self._demo: Summary | None = None
        self._services, self._newly_read = services, False
        rect = Rect(10, 46, 480, 240)
        headings = [f"open.{key}" for key in _COLUMNS]
        self.list = ListBox(
            rect, 17, self._draw_row, lambda row: replay(self._path(row)), headings=headings
        )
        self.list.count = len(self.entries) + 1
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
        words, entry = self._services.words, self.entries[self.list.selected]
        date = words.legible(entry.summary.date if entry.summary else self._selected.stem)
        choices = ("button.delete", partial(self._delete_now, entry)), ("button.cancel", None)
        self._services.alert(words("open.delete", date=date), *choices)

    def _delete_now(self, entry: Entry) -> None:
        try:
            self._library.delete(self._library.index.path(entry))
        except InUseError:
            self._services.notify("open.in_use")
        except OSError as error:
            self._services.notify("open.not_deleted", cause=cause(error))
        else:
            self.entries.remove(entry)
            self.list.count = len(self.entries) + 1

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
        return self._path(self.list.selected)

    def _entry(self, row: int) -> Entry | None:
        return self.entries[row] if row < len(self.entries) else None

    def _path(self, row: int) -> Path:
        return self._library.index.path(entry) if (entry := self._entry(row)) else DEMO

    def summary(self, row: int) -> Summary | None:
        return entry.summary if (entry := self._entry(row)) else self._demo

    def _unread(self) -> list[int]:
        return [row for row in self.list.in_view if not self.summary(row)]

    def _read(self) -> Iterator[None]:
        while rows := self._unread():
            if entry := self._entry(rows[0]):
                yield from self._library.index.read(entry)
            else:
                self._demo = Summary.of((yield from reading(DEMO)))
            self._newly_read = True
            yield

    def handle_content(self, input: Input) -> None:
        self.list.handle(input)

    def tick(self) -> bool:
        if self.work is None and self._unread():
            self.work = self._read()
        entry = self._entry(self.list.selected)
        self._go_on.enabled = bool(entry and entry.summary and self._library.can_go_on(entry))
        self._delete.enabled = entry is not None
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
        if summary := self.summary(self.list.selected):
            _draw_result(canvas, summary)

    def _draw_row(self, canvas: Canvas, row: int, rect: Rect) -> None:
        words, entry, summary = canvas.words, self._entry(row), self.summary(row)
        cells = {"date": (words.legible(self._path(row).stem), GREY)}
        if summary and summary.damaged:
            cells["place"] = words("open.damaged"), RED
        elif summary:
            game = "title.daily" if entry and entry.heading.day else f"games.{summary.game}"
            cells = {
                "date": (words.legible(summary.date) if entry else words("open.demo"), BLACK),
                "game": (words(game), BLACK),
                "rounds": (str(summary.rounds), BLACK),
                "place": (self._place(words, entry, summary), BLACK),
                "score": (signed(summary.score), ink_for(summary.score)),
            }
        for key, (text, ink) in cells.items():
            x, width, align = _COLUMNS[key]
            canvas.label(Rect(rect.x + x, rect.y, width, rect.h), text, ink, align)

    def _place(self, words: Words, entry: Entry | None, summary: Summary) -> str:
        if entry and self._library.was_taken_back(entry):
            return words("open.taken_back")
        place = f"place.{summary.place}" if summary.place else f"open.unfinished_{summary.game}"
        helped = entry and self._library.is_helped(entry)
        return f"{words(place)} ({words('open.helped')})" if helped else words(place)


def _draw_result(canvas: Canvas, summary: Summary) -> None:
    """Draw each player's name and total under the list, the highest first."""
    ranked = sorted(zip(summary.totals, summary.names, strict=True), key=lambda each: -each[0])
    for column, (total, name) in enumerate(ranked):
        cell = Rect(10 + 120 * column, 292, 120, 17)
        canvas.label(cell, canvas.words.name(name), BLACK, bold=True)
        canvas.label(cell.moved(0, 16), signed(total), ink_for(total))
    rows = [(canvas.words.name(name), signed(total)) for total, name in ranked]
    speak_table(canvas, Rect(10, 292, 120 * len(rows), 34), Table((), rows))
