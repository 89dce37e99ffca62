"""Convert between events and the JSON lines of a record, for each version of the format."""

from collections.abc import Callable
from types import UnionType
from typing import Any, NamedTuple, get_args

import msgspec

from remake import ayafuda, erzhang
from remake.ayafuda.events import MatchEvent, Seat
from remake.erzhang.events import Join, Leave, SessionEvent
from remake.events import Event, Game, Name, Opening
from remake.storage.lines import TWO_RECORDS

FIRST_FORMAT, NEWEST_FORMAT = 1, 2


class Seated(Event, frozen=True, tag="seat"):
    """A different player takes a seat between rounds. It needs format 2; the rules ignore it."""

    seat: Seat
    name: Name
    level: str  # "person", or a computer player's level


class GameFormat(NamedTuple):
    """What is needed to read one game's records: its event types, and how to start the game."""

    start: type[Opening]
    events: UnionType
    begin: Callable[[Any], Game]


GAMES = {
    "ayafuda": GameFormat(
        ayafuda.Start, MatchEvent | Seated, lambda start: ayafuda.Match(start.laps)
    ),
    "erzhang": GameFormat(erzhang.Start, SessionEvent, erzhang.Session),
}
_EVENT_TYPES = {
    game: {kind.__struct_config__.tag: kind for kind in get_args(rules.events)}
    for game, rules in GAMES.items()
}
_NEED_FORMAT_2 = (Join, Leave, Seated)


def encode(event: Event) -> bytes:
    """Return an event as one line of a record, with its newline."""
    return msgspec.json.encode(event, enc_hook=card_code) + b"\n"


def encode_noted(event: Event, auto: bool = False, helped: str | None = None) -> bytes:
    """Return an event as a line of a record, with optional marks.

    `auto` marks a computer's move for a person, and `helped` names a help that the person had.
    """
    notes = {key: note for key, note in (("auto", auto), ("helped", helped)) if note}
    return msgspec.json.encode(msgspec.to_builtins(event, enc_hook=card_code) | notes) + b"\n"


def start_from(fields: object) -> Opening:
    """Convert a record's parsed first line to an event, or raise `ValueError`/`ValidationError`."""
    if isinstance(fields, list):
        raise ValueError("this is a JSON array, but a record has one object on each line")
    if not isinstance(fields, dict) or fields.get("type") != "start":
        raise ValueError('a record must begin with a line of type "start"')
    version, game = fields.get("format"), fields.get("game")
    if type(version) is not int or version < FIRST_FORMAT:
        raise ValueError(f'"format" must be the whole number {FIRST_FORMAT} or {NEWEST_FORMAT}')
    if version > NEWEST_FORMAT:
        raise ValueError(f"format {version} is newer than this program, which reads 1 and 2")
    if not isinstance(game, str) or game not in GAMES:
        raise ValueError(f'"game" must be {" or ".join(GAMES)}')
    if version == FIRST_FORMAT:  # format 1 has no "laps", and unknown keys are ignored
        fields = {key: value for key, value in fields.items() if key != "laps"}
    return msgspec.convert(fields, GAMES[game].start)


def event_from(fields: object, start: Opening) -> Any:
    """Convert a record's later line to an event, or raise `ValueError` or `ValidationError`."""
    types = _EVENT_TYPES[start.game]
    tag = fields.get("type") if isinstance(fields, dict) else None
    if tag == "start":
        raise ValueError(TWO_RECORDS)
    if not isinstance(tag, str) or tag not in types:
        found = f", not {tag[:20]!r}" if isinstance(tag, str) else ""
        raise ValueError(f'expected an object whose "type" is one of {", ".join(types)}{found}')
    if start.format == FIRST_FORMAT and types[tag] in _NEED_FORMAT_2:
        raise ValueError(f'a "{tag}" line needs "format":2, but this record is of format 1')
    return msgspec.convert(fields, types[tag], dec_hook=parse_card)


def card_code(card: ayafuda.Card | erzhang.Card) -> str:
    return card.code


def parse_card(kind: type[ayafuda.Card | erzhang.Card], code: object) -> object:
    if not isinstance(code, str):
        raise TypeError("Expected a card's code as a string")
    return kind.parse(code)
