"""Shared tables of either game, for a server that knows neither."""

from collections.abc import Callable
from typing import Any

import msgspec

from remake import ai
from remake.ayafuda import Round, Shuffler
from remake.nicknames import nickname
from remake.referee.ayafuda import commands as ayafuda
from remake.referee.ayafuda.seating import MatchState
from remake.referee.ayafuda.shared import SharedMatch
from remake.referee.erzhang import commands as erzhang
from remake.referee.erzhang.shared import RoomState, SharedSession
from remake.referee.messages import SharedCommand, from_json
from remake.referee.pending_writes import Terms
from remake.referee.shared_table import SharedTable

_MatchCommand = ayafuda.Offer | ayafuda.Begin | ayafuda.SetOptions  # no hint, and no taking back
TableCommand = _MatchCommand | erzhang.Command | erzhang.SetRegulars | SharedCommand
State = MatchState | RoomState


def new_state(options: dict[str, Any]) -> State:
    """Of the `game` among the options. Those of the other game are ignored."""
    given = {name: value for name, value in options.items() if value is not None}
    state: State = msgspec.convert(given, State)
    return state


def stored_state(text: bytes) -> State:
    state: State = from_json(text, State)
    return state


def open_table(
    state: State,
    lines: list[bytes],
    purses: Callable[[int], bytes | None],
    clock: Callable[[], float],
    terms: Terms,
) -> SharedTable[Any]:
    """A new table, or one that goes on after the `lines` of its latest record."""
    if isinstance(state, MatchState):
        return SharedMatch(state, lines, clock, terms)
    return SharedSession(state, lines, purses, clock, terms)


def warm_up() -> None:
    """Load now what would otherwise hold up every table, at the first name or computer's move."""
    round = Round(Shuffler(0).deal(1))
    for level in ai.LEVELS:
        ai.decide(ai.player(level, playouts=0), round.view(round.turn))
    nickname("彩")
