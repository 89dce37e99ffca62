"""Everything that the navigator can put on the screen has the one interface defined here."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import ClassVar, NamedTuple

from remake.scenes.services import Scene
from remake.storage import Record
from remake.toolbox.menus import Item, Menu
from remake.toolbox.windows import Dialog


class Layer(IntEnum):
    """A new game parks the games in lower layers, and closes those in its own layer and above."""

    MATCH = 0  # a match played alone, which waits behind everything else
    PLACE = 1  # the title, the Erzhang room or a shared table
    REPLAY = 2
    PRACTICE = 3  # the guided round or a drill


class MenuItems(NamedTuple):
    """These are the parts of the menu bar that depend on the game on the screen."""

    game: Sequence[Item | None]  # the Game menu
    menus: Sequence[Menu]  # whole menus, which follow Settings
    close: Item | None = None  # takes the place of the File menu's Close


class LeavingCost(NamedTuple):
    """The person is asked this before a game is closed. Both fields hold keys of strings."""

    question: str
    consequences: Sequence[str] = ()


class RecordedMoment(NamedTuple):
    """This locates what is on the screen in a record, so that it can be played again."""

    record: Record
    position: int  # the number of events that have been shown
    seat: int
    all_hands: bool = False

    @staticmethod
    def at_end_of(record: Record) -> "RecordedMoment":
        return RecordedMoment(record, len(record.events), record.you)


class LiveGame:
    """A match, a room, a shared table, a drill or the guided round, while it is open.

    The title and a replay are live games too, so that the navigator has no special cases.
    """

    layer: ClassVar[Layer]
    name: ClassVar[str | None] = None  # in `Games`; None if it only covers another game for a while

    def __init__(self, scene: Scene) -> None:
        self.scene = scene

    def menu_items(self) -> MenuItems:
        return MenuItems(self.scene.game_items(), self.scene.own_menus())

    @property
    def has_record(self) -> bool:
        """True if at least one round of this game is in a record on this machine."""
        return False

    def recorded_moment(self) -> RecordedMoment:
        """Return the record and the place in it that is on the screen. It needs `has_record`."""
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
        """Do the work that is due on every tick, whether the game is on the screen or parked."""

    def close(self) -> None:
        """Release the game's files or its seat. The game is never used again."""


class Practice(LiveGame):
    """The guided round and the coach's puzzles need only a scene, since nothing is recorded."""

    layer = Layer.PRACTICE
