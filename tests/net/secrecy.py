"""Checks that a client was sent no hidden card, using the record and none of the referee's code."""

import re

from remake.ayafuda import Deal, Draw, Keep, Play

CARD = re.compile(r"[RGBY][0-9RSD]|W[CD]")


def cards_in(value):
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return {card for part in parts for card in cards_in(part)}
    return {value} if isinstance(value, str) and CARD.fullmatch(value) else set()


def cards_by_move(record):
    """Map each (round, moves made) of a record to the public cards and the four hands then."""
    known, match, public, moves = {}, record.begin(), set(), 0
    for event in record.events:
        match.push(event)
        if isinstance(event, Deal):
            public, moves = {event.field.code}, 0
        elif isinstance(event, Play):
            public = public | {event.card.code}
        if isinstance(event, Play | Draw):
            moves += 1
        hands = [[card.code for card in hand] for hand in match.round.hands]
        if not isinstance(event, Deal | Play | Draw | Keep):
            public = public.union(*hands)  # the score shows every hand
        known[match.rounds, moves] = public, hands
    return known


def check_secrecy(updates, record):
    """Assert that a client's updates in a match leak no card, and return the number checked."""
    known, checked, last_round = cards_by_move(record), 0, 0
    for update in updates:
        view, events = update["view"], update["events"]
        if view["round"]:
            public, hands = known[view["round"], view["moves_made"]]
            own = [] if view["you"] is None else hands[view["you"]]
            assert sorted(view["hand"]) == sorted(own), update
            assert view["hand_sizes"] == list(map(len, hands)), update
            if view["round"] != last_round:  # earlier events belong to the previous round
                kinds = [event["type"] for event in events]
                events = events[kinds.index("deal") :] if "deal" in kinds else events
            assert cards_in([view, events]) <= public | set(own), update
            checked, last_round = checked + 1, view["round"]
        for event in update["events"]:
            assert "hands" not in event or event["type"] == "score", event
            if event["type"] == "keep" or "cards" in event:
                assert event["seat"] == view["you"] or "seat" in [
                    e["type"] for e in update["events"]
                ]
    return checked
