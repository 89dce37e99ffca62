"""Defines `LiveGame`, the interface shared by open games, replays and the title screen."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import ClassVar, NamedTuple

from remake.scenes.services import Scene
from remake.storage import Record
from remake.toolbox.menus import Item, Menu
from remake.toolbox.windows import Dialog


class Layer(IntEnum):
    """Layers order the open games. A new game covers those in lower layers, and closes the rest."""

    MATCH = 0  # a single-player match, which stays open behind anything else
    PLACE = 1  # the title, the Erzhang room or a shared table
    REPLAY = 2
    PRACTICE = 3  # the guided round or a drill


class MenuItems(NamedTuple):
    """The parts of the menu bar that depend on the game on the screen."""

    game: Sequence[Item | None]  # the Game menu
    menus: Sequence[Menu]  # whole menus, which follow Settings
    close: Item | None = None  # takes the place of the File menu's Close


class LeavingCost(NamedTuple):
    """Holds the string keys of the question and warnings that are shown before a game is closed."""

    question: str
    consequences: Sequence[str] = ()


class RecordedMoment(NamedTuple):
    """Names the record, the position in it and the seat that reproduce what is on the screen."""

    record: Record
    position: int  # the number of events that have been shown
    seat: int
    all_hands: bool = False

    @staticmethod
    def at_end_of(record: Record) -> "RecordedMoment":
        return RecordedMoment(record, len(record.events), record.you)


class LiveGame:
    """A live game is an open match, room, shared table, drill or tutorial, with its scene.

    The title and a replay are live games too, so that the navigator has no special cases.
    """

    layer: ClassVar[Layer]
    name: ClassVar[str | None] = None  # its key in `Games.launchers`, for a match or a room

    def __init__(self, scene: Scene, way_back: Callable[[], None] | None = None) -> None:
        """Hold a scene. File ▸ Close calls `way_back`, or else returns to the game behind it."""
        self.scene, self.way_back = scene, way_back

    def menu_items(self) -> MenuItems:
        return MenuItems(self.scene.game_items(), self.scene.own_menus())

    @property
    def has_record(self) -> bool:
        """True if at least one round of this game is in a record on this machine."""
        return False

    def recorded_moment(self) -> RecordedMoment:
        """Return the record and the position that is on the screen. `has_record` must be True."""
        raise NotImplementedError

    def leaving_cost(self) -> LeavingCost | None:
        """Return what to ask before this game is closed, or None if nothing would be lost."""
        return None

    def summary(self, then: Callable[[], object] | None = None) -> Dialog | None:
        """Return a dialog that sums up the game when the person leaves it, if it has one."""
        return None

    def show(self) -> None:
        """Open the game's windows. This is called each time that its scene comes on the screen."""

    def tick(self) -> None:
        """Do the work that is due on every tick, even while another game covers this one."""

    def close(self) -> None:
        """Release the game's files or its seat. The game is never used again."""


class Practice(LiveGame):
    """Runs the tutorial or one of the coach's puzzles. It has only a scene, and records nothing."""

    layer = Layer.PRACTICE
