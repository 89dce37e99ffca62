"""Loads a computer player from a Python file, which only the command line can name."""

import random
import runpy
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from reprlib import repr as short_repr
from traceback import extract_tb
from types import ModuleType

from remake.ayafuda import Move, View
from remake.storage.files import printable

LEVEL = "own"  # in a record's list of levels
_LONGEST_NAME = 38  # a record allows 40 characters, and the seat's number follows the name


class OwnPlayerError(Exception):
    """A player's file failed in the match with this seed."""

    def __init__(self, message: str, seed: int) -> None:
        super().__init__(message)
        self.seed = seed


def is_file(player: str) -> bool:
    return player.endswith(".py")


def name_of(player: str) -> str:
    """Return a level as it is, or a file's name without its folder and ending."""
    return printable(Path(player).stem)[:_LONGEST_NAME]


class OwnPlayer:
    """Runs the file afresh for one seat of one match, so that no other match can affect it."""

    def __init__(self, path: str, seed: int, seat: int) -> None:
        self._path, self._seed = path, seed
        self._chance = random.Random(f"{seed}/seat/{seat}")
        self._folder = Path(path).absolute().parent
        self._helpers: dict[str, ModuleType] = {}  # what it has imported from its folder
        with self._running():
            think = runpy.run_path(path).get("think")
        if not callable(think):
            raise self._error("defines no function think(view)")
        self._think = think

    def think(self, view: View) -> Iterator[Move]:
        with self._running():
            thoughts = self._think(view)
            last = deque(thoughts if isinstance(thoughts, Iterator) else (), maxlen=1)
        if not last:
            raise self._error("think yielded no move")
        if not isinstance(last[0], Move):
            raise self._error(f"think yielded {short_repr(last[0])}, which is not a Move")
        if last[0] not in view.moves:
            raise self._error(f"{last[0]} is illegal here: it is not in view.moves")
        yield view.moves[view.moves.index(last[0])]

    @contextmanager
    def _running(self) -> Iterator[None]:
        """Run the file's code with `random` seeded and its output on stderr, and report errors."""
        random.seed(self._chance.getrandbits(64))
        try:
            with redirect_stdout(sys.stderr), self._own_imports():
                yield
        except (Exception, SystemExit) as error:
            frames = extract_tb(error.__traceback__)
            lines = [f":{frame.lineno}" for frame in frames if frame.filename == self._path]
            raise self._error(f"{type(error).__name__}: {error}", *lines[-1:]) from None

    @contextmanager
    def _own_imports(self) -> Iterator[None]:
        """Let the file import those beside it, and hide them from every other player afterwards."""
        shared = len(sys.modules)
        sys.modules.update(self._helpers)
        sys.path.insert(0, str(self._folder))
        try:
            yield
        finally:
            added = list(sys.modules)[shared:]
            beside = set(filter(self._is_in_folder, added))
            own = [name for name in added if name.partition(".")[0] in beside]
            self._helpers = {name: sys.modules.pop(name) for name in own}
            sys.path.remove(str(self._folder))

    def _is_in_folder(self, name: str) -> bool:
        found = getattr(sys.modules[name], "__dict__", {})
        places = found.get("__path__") or [found.get("__file__") or ""]
        return any(Path(place).parent == self._folder for place in places)

    def _error(self, cause: str, line: str = "") -> OwnPlayerError:
        return OwnPlayerError(f"{self._path}{line}: {cause}", self._seed)
