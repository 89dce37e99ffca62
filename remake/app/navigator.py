"""The navigator holds the game that is on the screen, and those that stay open behind it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from remake.app.live_game import Layer, LeavingCost, LiveGame
from remake.scenes.services import Services
from remake.scenes.title import TitleScene
from remake.storage import RecordError
from remake.storage.files import cause

Kind = TypeVar("Kind", bound=LiveGame)


class Navigator:
    def __init__(self, services: Services, make_title: Callable[[], LiveGame]) -> None:
        self.services = services
        self.games: list[LiveGame] = []  # at most one for each layer, with the current one first
        self._make_title = make_title

    @property
    def current(self) -> LiveGame:
        return self.games[0]

    @property
    def at_title(self) -> bool:
        return isinstance(self.current.scene, TitleScene)

    @property
    def others_are_playing(self) -> bool:
        """True while the person has a seat at a shared table, even behind a replay."""
        return not all(game.scene.can_wait for game in self.games)

    def find(self, kind: type[Kind]) -> Kind | None:
        """Return the open game of this class, even if it is not on the screen, or else None."""
        return next((game for game in self.games if isinstance(game, kind)), None)

    def play(self, game: LiveGame) -> None:
        """Put a game on the screen, and close any others in its layer or a higher one."""
        displaced = [each for each in self.games if each.layer >= game.layer and each is not game]
        self.games = [game, *(each for each in self.games if each.layer < game.layer)]
        self.services.desktop.show(game.scene)
        for each in displaced:
            each.close()
            if summary := each.summary():
                self.services.open(summary)
        game.show()

    def show_title(self) -> None:
        """Show the title. An unfinished match stays open behind it, and any other game closes."""
        if self.games and self.games[-1].layer is Layer.MATCH and not self.games[-1].leaving_cost():
            self.games.pop().close()
        self.play(self._make_title())

    def close_all(self) -> None:
        """Show the title, with no match waiting behind it."""
        self.show_title()
        while len(self.games) > 1:
            self.games.pop().close()

    def go_back(self) -> None:
        """Close the current game and return to the one behind it, or else to the title."""
        if len(self.games) > 1:
            self.play(self.games[1])
        else:
            self.show_title()

    def leaving_cost(self, layer: Layer) -> LeavingCost | None:
        """Return the question to ask before opening a game in `layer` closes others, if any."""
        costs = (game.leaving_cost() for game in self.games if game.layer >= layer)
        return next(filter(None, costs), None)

    def ask_then(self, go: Callable[[], object], layer: Layer, button: str) -> None:
        """Call `go`, which opens a game in `layer`. If that ends a game in play, ask first.

        `button` is the key of the label on the button that agrees.
        """

        def go_now() -> None:
            with self.reporting_errors():
                go()

        if cost := self.leaving_cost(layer):
            text = "\n\n".join(map(self.services.words, (cost.question, *cost.consequences)))
            self.services.alert(text, ("button.cancel", None), (button, go_now))
        else:
            go_now()

    def ask_to_leave(self) -> None:
        """Leave the room or the shared table for the title, once the person has agreed."""
        self.ask_then(self.show_title, Layer.PLACE, "button.leave")

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        """Turn a bad record or a failure of the disk into an alert that names the cause."""
        services = self.services
        legible = services.words.legible
        try:
            yield
        except RecordError as error:
            where = error.path.name + (f":{error.line}" if error.line else "")
            services.notify("notice.bad_record", where=legible(where), cause=legible(error.cause))
        except OSError as error:
            services.notify("notice.file_failed", cause=legible(cause(error)))

    def tick(self) -> None:
        for game in self.games:
            game.tick()

    def close(self) -> None:
        for game in self.games:
            game.close()
