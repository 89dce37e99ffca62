"""These functions build the record from which each kind of single-player match starts."""

from contextlib import suppress
from datetime import date
from pathlib import Path

import msgspec
from msgspec.structs import replace

from remake.ai import LEVELS
from remake.ayafuda import Deal, Match, Round, Shuffler, Start
from remake.ayafuda.events import SEATS
from remake.nicknames import YOU
from remake.scenes.services import Services
from remake.storage.files import printable
from remake.storage.formats import card_code, event_from
from remake.storage.recorder import heading
from remake.storage.records import Record

MOST_LISTED = 200  # deals, so that the record's first line stays within the limit on its length
OPPONENTS = "Matsu", "Ume", "Take"


def new_match(services: Services, seed: int) -> Record:
    return _empty(replace(_start(services, 0, seed), laps=services.settings.laps))


def daily_deal(services: Services, day: date, first_try: str | None = None) -> Record:
    """Make the record for a day's deal. On a later try, `first_try` names the first try's file."""
    levels = ["person", *["expert"] * len(OPPONENTS)]
    origin = {"from": first_try, "events": 0} if first_try else None
    start = _start(services, 0, daily_seed(day))
    return _empty(replace(start, laps=1, levels=levels, daily=str(day), branched=origin))


def daily_seed(day: date) -> str:
    """Return the seed of a day's deal. It is text, so that `--seed` cannot show the cards early."""
    return f"daily-{day}"


def same_deals(services: Services, source: Record, spare_seed: int) -> Record:
    """Make a record that repeats a match's deals, with the same seat and opponents' levels."""
    old, seed = source.start, seed_of(source, spare_seed)
    assert isinstance(old, Start)
    levels = levels_of(services, old)
    levels[source.you] = "person"
    origin = _origin(source, 0) | _deals_to_list(source, seed)
    start = _start(services, source.you, seed)
    return _empty(replace(start, laps=old.laps, levels=levels, daily=old.daily, branched=origin))


def played_from(
    services: Services, source: Record, seat: int, position: int, spare_seed: int
) -> Record:
    """Copy a record up to `position`, and swap the person with the player who was in `seat`."""
    names = list(source.start.players)
    names[seat], names[source.you] = names[source.you], names[seat]
    assert isinstance(source.start, Start)
    levels = levels_of(services, source.start)
    levels[source.you], levels[seat] = levels[seat], "person"
    start = _start(services, seat, seed_of(source, spare_seed))
    start = replace(start, players=tuple(names), levels=levels, branched=_origin(source, position))
    return source.branch(start, position)


def taken_back(source: Record, position: int, seed: object) -> Record:
    """Copy a record up to `position` to undo a move, and mark the copy as played with help."""
    assert isinstance(source.start, Start)
    origin = _origin(source, position) | {"take_back": True} | _listed_deals(source.start)
    if source.day:  # the day's earliest try is the scored one, so the copy keeps its time
        origin["began"] = source.origin.get("began", source.start.date)
    if source.taken_over_at:
        origin["taken_over_at"] = source.taken_over_at
    record = source.branch(replace(source.start, branched=origin, **heading(seed)), position)
    record.helped.add("take_back")
    return record


def levels_of(services: Services, start: Start) -> list[str]:
    """Return a computer player's level for each seat: the record's, or else the chosen level."""
    given = start.levels if isinstance(start.levels, list) else []
    levels = [*map(str, given), *[""] * SEATS][:SEATS]
    return [level if level in LEVELS else services.level for level in levels]


def seed_of(record: Record, spare: int) -> int | str:
    return record.start.seed if isinstance(record.start.seed, int | str) else spare


class ListedDeals(Shuffler):
    """A shuffler that gives the deals listed in a record's first line, and then uses the seed."""

    def __init__(self, seed: object, start: Start) -> None:
        super().__init__(seed)
        self._deals: list[Deal] = []
        with suppress(TypeError, ValueError, msgspec.ValidationError):
            for fields in _listed_deals(start).get("deals", ()):
                deal = event_from(fields, start)
                if not isinstance(deal, Deal):
                    break
                Round(deal)  # raises if the deal is not valid
                self._deals.append(deal)

    def deal(self, number: int, dealer: int | None = None) -> Deal:
        if number > len(self._deals):
            return super().deal(number, dealer)
        deal = self._deals[number - 1]
        return deal if dealer is None else replace(deal, dealer=dealer)


def _start(services: Services, you: int, seed: object) -> Start:
    in_playing_order = services.settings.name or YOU, *OPPONENTS
    names = tuple(in_playing_order[(seat - you) % SEATS] for seat in range(SEATS))
    levels = ["person" if seat == you else services.level for seat in range(SEATS)]
    return Start(game="ayafuda", players=names, levels=levels, you=you or None, **heading(seed))


def _empty(start: Start) -> Record:
    return Record(Path(), start, Match(start.laps))


def _origin(source: Record, events: int) -> dict[str, object]:
    return {"from": printable(source.path.name), "events": events}


def _listed_deals(start: Start) -> dict[str, list[dict[str, object]]]:
    """Return `{"deals": ...}` if a record's first line lists deals to repeat, or else `{}`."""
    origin = start.branched if isinstance(start.branched, dict) else {}
    return {"deals": origin["deals"]} if "deals" in origin else {}


def _deals_to_list(record: Record, seed: object) -> dict[str, list[dict[str, object]]]:
    """Return `{"deals": ...}` with a record's deals, or `{}` if `seed` gives the same deals."""
    deals, shuffler = [event for event in record.events if isinstance(event, Deal)], Shuffler(seed)
    dealers = [None, *(deal.dealer for deal in deals[1:])]
    if all(shuffler.deal(n + 1, dealers[n]) == deal for n, deal in enumerate(deals)):
        return {}
    text = msgspec.json.encode(deals[:MOST_LISTED], enc_hook=card_code)
    return {"deals": msgspec.json.decode(text)}
