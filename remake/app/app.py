"""The whole program but its window: input in, a screen out, one tick at a time."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from remake.ai.budget import FrameBudget, Task
from remake.app.menus import menus
from remake.app.navigator import Navigator
from remake.scenes.open_dialog import OpenDialog
from remake.scenes.services import Services
from remake.toolbox.input import Input


class App(Navigator):
    def __init__(
        self,
        data_folder: Path,
        flags: dict[str, Any],
        seed: int | None = None,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        super().__init__(Services(data_folder, flags, lambda: menus(self)), seed)
        self.budget = FrameBudget(clock)

    def update(self, input: Input) -> None:
        self.budget.begin()
        if input.dropped and isinstance(self.desktop.dialog, OpenDialog | None):
            self.open_record(Path(input.dropped))
        self.desktop.update(input)
        self.services.post_notices()

    def draw(self) -> bool:
        """Whether the screen changed."""
        return self.desktop.draw()

    def think(self) -> None:
        """Once a drawn frame: what is left of it goes to the scene, or else to a window."""
        dialog = self.desktop.dialog  # whatever is under one stands still
        tasks, windows = ([], [dialog]) if dialog else (self.scene.tasks(), self.desktop.windows)
        chores = {window: Task(window.work) for window in windows if window.work}
        self.budget.spend([*tasks, *reversed(chores.values())], self.services.machine.frame_seconds)
        for window, chore in chores.items():
            if chore.done:
                window.work = None
