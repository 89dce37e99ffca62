"""Puts the text and the controls of a window in the order in which a person would read them."""

from collections.abc import Sequence
from typing import NamedTuple

from remake.toolbox.geometry import Rect
from remake.toolbox.pad import Control, Row, Table

_OVERLAP = 3  # how many pixels of its height a line may share with the next


class Block(NamedTuple):
    """A block holds the HTML rows for one part of a window, and that part's rectangle."""

    rect: Rect
    rows: Sequence[Row | Table]


def in_reading_order(blocks: Sequence[Block]) -> list[Row | Table]:
    """Return the blocks' rows in reading order, by splitting recursively at the widest gap."""
    if len(blocks) < 2:
        return [row for block in blocks for row in block.rows]
    height, above, below = _widest_gap(blocks, across=False)
    width, left, right = _widest_gap(blocks, across=True)
    if above and (not left or height >= width):
        return in_reading_order(above) + in_reading_order(below)
    if left:
        return _side_by_side(in_reading_order(left), in_reading_order(right))
    return [row for block in sorted(blocks, key=lambda b: b.rect.y) for row in block.rows]


def _widest_gap(blocks: Sequence[Block], across: bool) -> tuple[int, list[Block], list[Block]]:
    """Return the size of the widest gap between blocks, and the blocks before and after it.

    If there is no gap, the size is -1 and the first list is empty.
    """

    def span(block: Block) -> tuple[int, int]:
        rect = block.rect
        return (rect.x, rect.right) if across else (rect.y + _OVERLAP, rect.bottom)

    ordered = sorted(blocks, key=span)
    widest, cut, end = -1, 0, span(ordered[0])[1]
    for place, (start, stop) in enumerate(map(span, ordered[1:]), 1):
        if start - end > widest:
            widest, cut = start - end, place
        end = max(end, stop)
    return widest, ordered[:cut], ordered[cut:]


def _side_by_side(left: list[Row | Table], right: list[Row | Table]) -> list[Row | Table]:
    """Put controls in one row with what is at their right. Two texts would read as one."""
    match left, right:
        case [Row([*_, Control()] as first, "")], [Row(second, "")]:
            return [Row([*first, *second])]
    return left + right
