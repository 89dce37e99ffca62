"""Creates shared tables of either game, so that the server need not tell the games apart."""

from collections.abc import Callable
from typing import Any

import msgspec

from remake import ai
from remake.ayafuda import Round, Shuffler
from remake.erzhang import commands as erzhang
from remake.nicknames import look_alike, nickname
from remake.referee.ayafuda import commands as ayafuda
from remake.referee.ayafuda.seating import MatchState
from remake.referee.ayafuda.shared import SharedMatch
from remake.referee.erzhang.shared import RoomState, SharedRoom
from remake.referee.messages import SetRegulars, SharedCommand
from remake.referee.shared_table import SharedTable, TableSettings

_MatchCommand = ayafuda.Offer | ayafuda.Begin | ayafuda.SetOptions  # shared tables give no hints
TableCommand = _MatchCommand | erzhang.Command | SetRegulars | SharedCommand
State = MatchState | RoomState
AnyTable = SharedTable[Any, Any]
_OPTIONS = {"ayafuda": ("level", "laps", "turn_seconds"), "erzhang": ("computers",)}


def new_state(options: dict[str, object]) -> State:
    """Return a new table's state for `options["game"]`, ignoring the other game's options."""
    names = "game", *_OPTIONS[str(options["game"])]
    given = {name: options[name] for name in names if options.get(name) is not None}
    state: State = msgspec.convert(given, State)
    return state


def open_table(
    state: State,
    lines: list[bytes],
    load_belongings: Callable[[int], bytes | None],
    clock: Callable[[], float],
    settings: TableSettings,
) -> AnyTable:
    """Create a shared table, which resumes from the `lines` of its latest record if it has any."""
    if isinstance(state, MatchState):
        return SharedMatch(state, lines, clock, settings)
    return SharedRoom(state, lines, load_belongings, clock, settings)


def warm_up() -> None:
    """Load the computer players and the nickname check now, so that no table waits for them."""
    round = Round(Shuffler(0).deal(1))
    for level in ai.LEVELS:
        ai.decide(ai.player(level, playouts=0), round.view(round.turn))
    look_alike(nickname("彩"), "札")
