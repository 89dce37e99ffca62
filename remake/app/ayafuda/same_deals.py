"""Lets a match's deals be played again, by listing them in the record if no seed gives them."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

from remake.ayafuda import Deal, Round, Shuffler, Start
from remake.storage.formats import card_code, event_from
from remake.storage.records import Record

MOST_LISTED = 200  # deals, so that the record's first line stays within the limit on its length


class ListedDeals(Shuffler):
    """This shuffler gives the deals that a record's first line lists, and then uses the seed."""

    def __init__(self, seed: object, start: Start) -> None:
        super().__init__(seed)
        self._deals: list[Deal] = []
        with suppress(TypeError, ValueError, msgspec.ValidationError):
            for fields in listed_deals(start).get("deals", ()):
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


def listed_deals(start: Start) -> dict[str, list[dict[str, object]]]:
    """Return `{"deals": ...}` if a record's first line lists deals to repeat, or else `{}`."""
    origin = start.branched if isinstance(start.branched, dict) else {}
    return {"deals": origin["deals"]} if "deals" in origin else {}


def deals_to_list(record: Record, seed: object) -> dict[str, list[dict[str, object]]]:
    """Return `{"deals": ...}` with a record's deals, or `{}` if `seed` gives the same deals."""
    deals, shuffler = [event for event in record.events if isinstance(event, Deal)], Shuffler(seed)
    dealers = [None, *(deal.dealer for deal in deals[1:])]
    if all(shuffler.deal(n + 1, dealers[n]) == deal for n, deal in enumerate(deals)):
        return {}
    text = msgspec.json.encode(deals[:MOST_LISTED], enc_hook=card_code)
    return {"deals": msgspec.json.decode(text)}
