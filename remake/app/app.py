"""The whole program but its window: input in, a screen out, one tick at a time."""

from __future__ import annotations

import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from remake.ai.budget import FrameBudget, Task
from remake.app.abilities import Abilities
from remake.app.menus import menus
from remake.app.navigator import Navigator
from remake.scenes.dialogs.open_record import OpenDialog
from remake.scenes.services import Services
from remake.storage.server_tokens import ServerTokens
from remake.toolbox.input import Input

if TYPE_CHECKING:
    from remake.app.together.connecting import Together
    from remake.net.links import Link


class App(Navigator):
    def __init__(
        self,
        data_folder: Path,
        flags: dict[str, Any],
        seed: int | None = None,
        clock: Callable[[], float] = time.perf_counter,
        abilities: Abilities | None = None,
    ) -> None:
        services = Services(data_folder, flags, lambda: menus(self, lambda: self.together))
        super().__init__(services, seed, abilities or Abilities())
        self.budget = FrameBudget(clock)
        self.passes = ServerTokens(data_folder, services.complain)
        self._together: Together | None = None

    @property
    def together(self) -> Together:
        from remake.app.together.connecting import (
            Together,  # only now, so that the start stays quick
        )

        self._together = self._together or Together(self, self.passes)
        return self._together

    def open(self) -> None:
        """The title, unless the program was stopped at a shared table that is still there."""
        self.show_title()
        if any(held.table for held in self.passes.now.passes):
            self.together.come_back()

    def join(self, link: Link, ask_name: bool = False) -> None:
        """Over the title, which is what remains if it fails."""
        self.show_title()
        self.together.join(link, ask_name)

    def close(self) -> None:
        if self._together:
            self._together.close()
        super().close()

    def update(self, input: Input) -> None:
        self.budget.begin()
        if input.dropped and isinstance(self.desktop.dialog, OpenDialog | None):
            self.open_record(Path(input.dropped))
        if self._together:
            self._together.tick()
        self.desktop.update(input)
        self.services.post_notices()
        if self.own_match and self.table and self.table.controls.sorted_by_hand:
            self.own_match.note_sorted(self.table.view.round)
        if self.ticks_to_live is not None:
            self.ticks_to_live -= 1
            self.quitting |= self.ticks_to_live <= 0

    def draw(self) -> bool:
        """Whether the screen changed."""
        return self.desktop.draw()

    def think(self) -> None:
        """Once a drawn frame: what is left of it goes to the scene, or else to a window."""
        desktop = self.desktop
        tasks = [] if desktop.waiting else self.scene.tasks()
        windows = [desktop.dialog] if desktop.dialog else desktop.windows  # the rest stand still
        chores = {window: Task(window.work) for window in windows if window.work}
        self.budget.spend([*tasks, *reversed(chores.values())], self.services.machine.frame_seconds)
        for window, chore in chores.items():
            if chore.done:
                window.work = None
