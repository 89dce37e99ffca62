"""Sum up a record in the few facts that the index keeps of it."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec.structs import replace

from remake.ayafuda import Match, Start, places
from remake.ayafuda.events import SEATS
from remake.ayafuda.rulings import LAPS
from remake.erzhang import Coins, Round, Session
from remake.erzhang.events import Join, Leave
from remake.nicknames import YOU, PlayerName
from remake.storage.files import printable
from remake.storage.records import Record, RecordError, seat_names


class Visit(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """What a visit to the Erzhang room, played alone, did to the person's wallet."""

    coins: int  # on leaving
    rounds: int  # only those in which the person bet or was the banker
    items: tuple[str, ...]  # those that were bought
    regulars: dict[str, int]  # each computer player's coins on leaving


class Summary(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """The main facts of a record, as seen by the player whose copy it is."""

    game: str
    date: str
    damaged: bool = False
    events: int = 0
    rounds: int = 0
    score: int = 0
    helped: bool = False  # a line of the record says so
    visit: Visit | None = None
    # The rest are for Ayafuda only.
    names: tuple[PlayerName, ...] = ()
    totals: tuple[int, ...] = ()
    name: PlayerName = PlayerName("")  # of the player whose copy it is
    laps: int = LAPS
    place: Annotated[int, msgspec.Meta(ge=1, le=SEATS)] | None = None  # None until it is finished
    best_round: int = 0
    level: str | None = None  # the opponents', if the person played it from first deal to last

    @staticmethod
    def of(record: Record) -> "Summary":
        start, game, you = record.start, record.game, record.you
        summary = Summary(
            start.game,
            _date(record),
            events=len(record.events),
            rounds=_rounds(record),
            score=_winnings(record),
            helped=bool(record.helped),
            visit=_visit(record),
        )
        if not isinstance(game, Match):
            return summary
        names, totals = tuple(seat_names(record)), tuple(game.totals)
        summary = replace(summary, names=names, totals=totals, name=names[you], laps=game.laps)
        if not game.finished:
            return summary
        best = max(score.deltas[you] for score in game.scores)
        return replace(summary, place=places(totals)[you], best_round=best, level=_level(record))

    @staticmethod
    def of_damaged(error: RecordError) -> "Summary":
        """Sum up a record that cannot be read. Coins won before the damaged line still count."""
        visit = _visit(error.record) if error.record else None
        events = len(error.record.events) if error.record else 0
        return Summary("", _name(error.path), damaged=True, events=events, visit=visit)


def is_own_visit(record: Record) -> bool:
    """Return True if the record is of the person playing Erzhang alone, with their own wallet.

    A simulation's record has no date, and a shared room's has no seed.
    """
    start = record.start
    if not (isinstance(record.game, Session) and start.players):
        return False
    unshared = start.players[0] == YOU and start.you is None and not start.shared
    return unshared or (start.date is not None and start.seed is not None)


def _visit(record: Record) -> Visit | None:
    if not is_own_visit(record):
        return None
    coins, *others = record.game.totals
    rounds = sum(isinstance(event, Round) and 0 in event.players for event in record.events)
    own = (event for event in record.events if isinstance(event, Coins) and event.player == 0)
    items = tuple(str(event.item) for event in own if event.item)
    return Visit(coins, rounds, items, dict(zip(record.start.players[1:], others, strict=False)))


def _rounds(record: Record) -> int:
    """Count the rounds, but of a shared room's only those while the record's owner was in it."""
    came, left = 0, len(record.events)
    for position, event in enumerate(record.events if isinstance(record.game, Session) else ()):
        if isinstance(event, Join | Leave) and event.player == record.you:
            came, left = (position, left) if isinstance(event, Join) else (came, position)
    return sum(came < start <= left for start in record.round_starts)


def _level(record: Record) -> str | None:
    start, you = record.start, record.you
    assert isinstance(start, Start)
    levels = start.levels if isinstance(start.levels, list) else []
    opponents = levels[:you] + levels[you + 1 :]
    left_seat = any(line.seat == you for lines in record.seatings.values() for line in lines)
    if levels[you : you + 1] != ["person"] or not opponents or start.branched or left_seat:
        return None
    return "person" if "person" in opponents else str(opponents[0])


def _winnings(record: Record) -> int:
    """Return what the record's owner won in play, not counting purchases or free coins."""
    if not record.game.totals:
        return 0
    you, events = record.you, record.events
    brought = record.begin().totals + [event.coins for event in events if isinstance(event, Join)]
    outside_play = sum(e.delta for e in events if isinstance(e, Coins) and e.player == you)
    return record.game.totals[you] - brought[you] - outside_play


def _date(record: Record) -> str:
    with suppress(TypeError, ValueError):
        return f"{datetime.fromisoformat(record.start.date):%Y-%m-%d %H:%M}"
    return _name(record.path)


def _name(path: Path) -> str:
    return printable(path.stem)
