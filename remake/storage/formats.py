"""Which lines each format of a record may hold, and the events that they spell."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, get_args

import msgspec

from remake import ayafuda, erzhang
from remake.ayafuda.events import MatchEvent, Seat
from remake.ayafuda.rulings import LAPS
from remake.erzhang.events import Join, Leave, SessionEvent
from remake.events import FORMAT, Event, Game, Name, Opening
from remake.storage.lines import JOINED

NEWEST_FORMAT = 2


class Seated(Event, frozen=True, tag="seat"):
    """In format 2: a seat changes hands between rounds. The rules take no notice."""

    seat: Seat
    name: Name
    level: str  # "person", or a computer player's


class Rules(NamedTuple):
    start: type[Opening]
    events: Any
    begin: Callable[[Any], Game]


GAMES = {
    "ayafuda": Rules(ayafuda.Start, MatchEvent | Seated, lambda start: ayafuda.Match(start.laps)),
    "erzhang": Rules(erzhang.Start, SessionEvent, erzhang.Session),
}
_EVENT_TYPES = {
    game: {kind.__struct_config__.tag: kind for kind in get_args(rules.events)}
    for game, rules in GAMES.items()
}
_OF_FORMAT_2 = (Join, Leave, Seated)


def least_format(events: Iterable[Event]) -> int:
    """A record is of format 1 whenever that can hold it, so that the first release reads it."""
    for event in events:
        if isinstance(event, _OF_FORMAT_2) or getattr(event, "laps", LAPS) != LAPS:
            return 2
    return FORMAT


def encode(event: Event) -> bytes:
    return msgspec.json.encode(event, enc_hook=card_code) + b"\n"


def encode_noted(event: Event, auto: bool = False, helped: str | None = None) -> bytes:
    """With the keys that tell of the line, and are no part of the event."""
    notes = {key: note for key, note in (("auto", auto), ("helped", helped)) if note}
    return msgspec.json.encode(msgspec.to_builtins(event, enc_hook=card_code) | notes) + b"\n"


def start_from(fields: object) -> Opening:
    """Raises `ValueError` or `ValidationError`, as does `event_from`."""
    if isinstance(fields, list):
        raise ValueError("this is a JSON array, but a record has one object on each line")
    if not isinstance(fields, dict) or fields.get("type") != "start":
        raise ValueError('a record must begin with a line of type "start"')
    version, game = fields.get("format"), fields.get("game")
    if type(version) is not int or version < FORMAT:
        raise ValueError(f'"format" must be the whole number {FORMAT} or {NEWEST_FORMAT}')
    if version > NEWEST_FORMAT:
        raise ValueError(f"format {version} is newer than this program, which reads 1 and 2")
    if not isinstance(game, str) or game not in GAMES:
        raise ValueError(f'"game" must be {" or ".join(GAMES)}')
    if version == FORMAT:  # where it is an unknown key, like any other
        fields = {key: value for key, value in fields.items() if key != "laps"}
    return msgspec.convert(fields, GAMES[game].start)


def event_from(fields: object, start: Opening) -> Any:
    types = _EVENT_TYPES[start.game]
    tag = fields.get("type") if isinstance(fields, dict) else None
    if tag == "start":
        raise ValueError(JOINED)
    if not isinstance(tag, str) or tag not in types:
        found = f", not {tag[:20]!r}" if isinstance(tag, str) else ""
        raise ValueError(f'expected an object whose "type" is one of {", ".join(types)}{found}')
    if start.format == FORMAT and types[tag] in _OF_FORMAT_2:
        raise ValueError(f'a "{tag}" line needs "format":2, but this record is of format 1')
    return msgspec.convert(fields, types[tag], dec_hook=_card)


def card_code(card: Any) -> object:
    return card.code


def _card(kind: Any, code: object) -> object:
    if not isinstance(code, str):
        raise TypeError("Expected a card's code as a string")
    return kind.parse(code)
