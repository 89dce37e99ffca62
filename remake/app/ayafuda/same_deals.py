"""A match's deals once more. Its seed gives them, unless it had none, as at a shared table."""

from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from remake.ayafuda import Deal, Round, Shuffler, Start
from remake.storage.formats import card_code, event_from
from remake.storage.records import Record

MOST_LISTED = 200  # so that `start` stays within a line's limit


class ListedDeals(Shuffler):
    """Deals what `start` lists, and after that by the seed."""

    def __init__(self, seed: object, start: Start) -> None:
        super().__init__(seed)
        self._deals: list[Deal] = []
        with suppress(TypeError, ValueError, msgspec.ValidationError):
            for fields in listed(start).get("deals", ()):
                deal = event_from(fields, start)
                Round(deal)  # which checks it
                self._deals.append(deal)

    def deal(self, number: int, dealer: int | None = None) -> Deal:
        if number > len(self._deals):
            return super().deal(number, dealer)
        deal = self._deals[number - 1]
        return deal if dealer is None else replace(deal, dealer=dealer)


def listed(start: Start) -> dict[str, Any]:
    """The part of its `branched` that lists deals."""
    origin = start.branched if isinstance(start.branched, dict) else {}
    return {"deals": origin["deals"]} if "deals" in origin else {}


def to_list(record: Record, seed: object) -> dict[str, Any]:
    """What a new `branched` needs beside this seed, to deal as the record did."""
    deals, luck = [event for event in record.events if isinstance(event, Deal)], Shuffler(seed)
    dealers = [None, *(deal.dealer for deal in deals[1:])]
    if all(luck.deal(n + 1, dealers[n]) == deal for n, deal in enumerate(deals)):
        return {}
    text = msgspec.json.encode(deals[:MOST_LISTED], enc_hook=card_code)
    return {"deals": msgspec.json.decode(text)}
