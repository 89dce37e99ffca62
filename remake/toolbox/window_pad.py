"""Turns a window's controls and drawn text into HTML controls for phones and screen readers."""

from collections.abc import Callable, Sequence
from functools import partial

from remake.toolbox.buttons import Buttons
from remake.toolbox.canvas import Canvas
from remake.toolbox.fields import TextField
from remake.toolbox.lists import ListBox
from remake.toolbox.pad import IN_BAR, Block, Cell, Control, Pad, Row, Table
from remake.toolbox.transcript import Written, transcribe, written_by
from remake.toolbox.words import Words

_OVERLAP = 3  # how many pixels of its height a line may share with the next


def window_pad(
    words: Words, draw: Callable[[Canvas], None], buttons: Buttons, lists: Sequence[ListBox]
) -> Pad:
    """Return a window's text, buttons, fields and lists as HTML controls, in reading order.

    If the last row of buttons answers Return or Esc, its rightmost ones go in the fixed bottom bar.
    """
    transcript = transcribe(draw, words)
    shown = [button for button in buttons if button.shown]
    last_row = max((button.rect.y for button in shown if button.keys), default=None)
    in_last_row = [button for button in shown if button.rect.y == last_row and button.fits_in_bar]
    ends_dialog = any({"return", "escape"} & {*button.keys} for button in in_last_row)
    in_bar = sorted(in_last_row, key=lambda button: button.rect.x)[-IN_BAR:] if ends_dialog else []

    blocks = [block for each in shown if each not in in_bar and (block := each.block(words))]
    blocks += [Block(rect, [table]) for rect, table in transcript.tables]
    for box in lists:
        if not any(rect.holds(box.rect.center) for rect, _ in transcript.tables):
            blocks.append(Block(box.rect, _list_rows(words, box)))
    covered = [*(block.rect for block in blocks), *(field.rect for field in buttons.fields)]
    written = [
        each for each in transcript.written if not any(r.holds(each.rect.center) for r in covered)
    ]
    for field in buttons.fields:
        label = _label_of(field, written) or Written(field.rect, words(field.help))
        written = [each for each in written if each is not label]
        control = Control(field, label.text, field.select_all, field=field, rect=field.rect)
        blocks.append(Block(field.rect, [Row([label.text]), Row([control])]))
    blocks += [Block(rect, [Row([text])]) for rect, text in written]
    return Pad(_in_reading_order(blocks), [button.control(words) for button in in_bar])


def _label_of(field: TextField, written: list[Written]) -> Written | None:
    """Return the nearest text above a field or at its left."""
    x, y = field.rect.x, field.rect.center[1]
    before = [each for each in written if each.rect.y < y and each.rect.x < x + 8]
    return max(before, key=lambda each: each.rect.bottom, default=None)


def _list_rows(words: Words, box: ListBox) -> list[Row | Table]:
    """Return an HTML button for each visible row of a list, and paging buttons if it scrolls.

    A list with headings becomes a table, whose cells are the pieces of text that each row draws.
    """
    lines = []
    for row in box.in_view:
        drawn = written_by(partial(box.draw_row, row=row), words)
        name, *details = [each.text for each in drawn] or [str(row + 1)]
        press, selected = partial(box.click, row), row == box.selected
        button = Control((box, row), name, press, checked=selected, rect=box.row_rect(row))
        lines.append((button, details))
    rows: list[Row | Table]
    if box.headings:
        cells: list[list[Cell]] = [[button, *details] for button, details in lines]
        rows = [Table([*map(words, box.headings)], cells, kind="list")]
    else:
        rows = [Row([each._replace(note="　".join(details))], "list") for each, details in lines]
    if box.count > len(box.in_view):
        more = {"pad.earlier": (-1, box.top > 0), "pad.later": (1, box.in_view.stop < box.count)}
        turns = [
            Control((box, key), words(key), partial(box.turn_page, step), enabled)
            for key, (step, enabled) in more.items()
        ]
        rows.append(Row(turns))
    return rows


def _in_reading_order(blocks: Sequence[Block]) -> list[Row | Table]:
    """Return the blocks' rows in reading order, by splitting recursively at the widest gap."""
    if len(blocks) < 2:
        return [row for block in blocks for row in block.rows]
    height, above, below = _widest_gap(blocks, across=False)
    width, left, right = _widest_gap(blocks, across=True)
    if above and (not left or height >= width):
        return _in_reading_order(above) + _in_reading_order(below)
    if left:
        return _side_by_side(_in_reading_order(left), _in_reading_order(right))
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
    """Join controls to the row at their right. Texts stay apart, or they would read as one."""
    match left, right:
        case [Row([*_, Control()] as first, "")], [Row(second, "")]:
            return [Row([*first, *second])]
    return left + right
