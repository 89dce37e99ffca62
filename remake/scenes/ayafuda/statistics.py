"""The person's results so far, by the level of the opponents."""

from remake.ai import LEVELS
from remake.scenes.ayafuda.scores import Cell, draw_row
from remake.scenes.ayafuda.wording import level_name
from remake.storage.library import Library, Tally
from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import BLACK, SLATE
from remake.toolbox.windows import Window

_WIDTHS = (110, 56, 38, 38, 38, 38, 80, 76)


class StatisticsWindow(Window):
    def __init__(self, library: Library) -> None:
        super().__init__("statistics.title", 502, 106 + 20 * len(LEVELS))
        self.statistics = library.statistics()
        self.work = self.statistics.run()
        self._unread = self.statistics.unread
        rect = Rect(412, self.rect.h - 31, 76, 20)
        self.buttons.append(Button(rect, "button.close", self.close, ("return",)))

    def tick(self) -> bool:
        changed, self._unread = self._unread != self.statistics.unread, self.statistics.unread
        return super().tick() or changed

    def draw_content(self, canvas: Canvas) -> None:
        words, figures = canvas.words, self.statistics
        places = [words(f"place.{place}") for place in range(1, 5)]
        first, matches, *rest = (
            words(f"statistics.{key}") for key in ("opponents", "matches", "per_round", "best")
        )
        draw_row(canvas, Rect(14, 8, 0, 20), _WIDTHS, [first, matches, *places, *rest], SLATE)
        rows = [
            (level_name(words, "opponents", level), figures.by_level.get(level, Tally()))
            for level in LEVELS
        ]
        for row, (name, tally) in enumerate([*rows, (words("statistics.all"), figures.overall)]):
            y = 31 + 20 * row
            if row in (0, len(rows)):
                canvas.fill(Rect(12, y - 1, 478, 1), BLACK)
            cells: list[Cell] = [name, *map(str, (tally.matches, *tally.places))]
            cells.append(f"{tally.points / tally.rounds:+.1f}" if tally.rounds else "–")
            cells.append("–" if tally.best_round is None else tally.best_round)
            draw_row(canvas, Rect(14, y, 0, 20), _WIDTHS, cells)
        note = (
            words("statistics.reading", n=self._unread)
            if self._unread
            else words("statistics.note")
        )
        canvas.paragraph(14, self.rect.h - 42, 384, note, SLATE)
