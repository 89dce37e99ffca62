"""Puts a hand back in the order that its player gave it."""

from collections.abc import Sequence


def in_order(hand: Sequence[str], order: Sequence[str]) -> list[str]:
    """Return the codes of a hand's cards in an earlier `order`, with any newer cards last."""
    known, newer = [], list(hand)
    for code in order:
        if code in newer:
            newer.remove(code)
            known.append(code)
    return known + newer
