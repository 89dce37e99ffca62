"""The view of an Erzhang room, which is everything that one player knows about it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from msgspec import UNSET

from remake.ai.regulars import HABITS
from remake.erzhang import Area, Bet, Round, Session
from remake.erzhang.events import SessionEvent
from remake.events import Opening
from remake.nicknames import YOU, PlayerName
from remake.referee.messages import Participant, TableView

Phase = Literal["betting", "throwing", "showing", "yielding"]
_REGULARS = {habit.name for habit in HABITS}


class Looks(NamedTuple):
    """The card back and the cloth that a player is using."""

    back: str = "back_waves"
    cloth: str = "cloth_blue"


class Bettor(Participant, frozen=True, kw_only=True):
    coins: int  # includes open stakes and the result of the round being shown
    waiting: bool = False  # True until their first round begins


class RoomView(TableView, frozen=True, kw_only=True, tag="erzhang"):
    phase: Phase
    players: tuple[Bettor, ...]
    stacks_left: int
    results: tuple[dict[Area, bool], ...]  # oldest first, including the round being shown
    rounds_played: int  # by this player (总局数), including the round being shown
    seconds: float | None = None  # the full length of the current countdown
    banker: int | None = None
    rounds_banked: int = 0
    queue: tuple[int, ...] = ()
    bets: tuple[Bet, ...] = ()  # the open bets, summed for each player and area
    headroom: int | None = None  # how much more this player may stake
    showing: Round | None = None
    waiting: bool = False  # True until this player's first round begins
    can_repeat: bool = False
    items: tuple[str, ...] = ()
    back: str = Looks().back
    cloth: str = Looks().cloth
    regulars: int | None = None  # how many computer players a shared room's host asked for

    @property
    def computers(self) -> int:
        return sum(each.computer for each in self.players)

    def bettor(self, player: int | None) -> Bettor | None:
        return next((each for each in self.players if each.player == player), None)


def room_view(
    session: Session,
    you: int | None,
    computers: Collection[int],
    ready: Collection[int] = (),
    portraits: Mapping[int, str | None] = {},
    away: Collection[int] = (),
    waiting: Collection[int] = (),
    unnamed: int | None = None,
    **fields: Any,
) -> RoomView:
    """Build a view from a session's players and results, with `fields` for everything else."""
    players = tuple(
        Bettor(
            player=player,
            name=session.names[player],
            unnamed=player == unnamed or UNSET,
            computer=player in computers,
            away=player in away,
            ready=player in ready,
            portrait=portraits.get(player),
            coins=session.totals[player],
            waiting=player in waiting,
        )
        for player in session.players
    )
    return RoomView(
        you=you,
        players=players,
        stacks_left=session.stacks_left,
        results=session.results,
        rounds_played=0 if you is None else session.played[you],
        **fields,
    )


def recorded_names(session: Session, start: Opening) -> list[PlayerName]:
    """Return every player's name in a record. A computer player is recognised only by its name."""
    built_in = {*_REGULARS} if start.shared else {*_REGULARS, YOU}
    return [PlayerName(name, name in built_in) for name in session.names]


def recorded_view(
    session: Session, last: SessionEvent | None, you: int, names: Sequence[PlayerName]
) -> RoomView:
    """Return player `you`'s view of a recorded room, just after the event `last`.

    It is a watcher's view while that player is not in the room.
    """
    unnamed = next((n for n, name in enumerate(names) if name == PlayerName(YOU, True)), None)
    computers = {player for player in session.players if session.names[player] in _REGULARS}
    seat = you if you in session.players else None
    shown = last if isinstance(last, Round) else None
    return room_view(
        session,
        seat,
        computers,
        unnamed=unnamed,
        round=session.rounds if shown else session.rounds + 1,
        phase="showing" if shown else "betting",
        showing=shown,
        banker=shown.banker if shown else None,
    )
