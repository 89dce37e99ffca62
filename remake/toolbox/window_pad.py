"""Turns a window's controls and drawn text into HTML controls for phones and screen readers."""

from collections.abc import Callable, Sequence
from functools import partial

from remake.toolbox.buttons import Buttons
from remake.toolbox.canvas import Canvas
from remake.toolbox.fields import TextField
from remake.toolbox.lists import ListBox
from remake.toolbox.pad import IN_BAR, Cell, Control, Pad, Row, Table
from remake.toolbox.reading_order import Block, in_reading_order
from remake.toolbox.transcript import Written, transcribe, written_by
from remake.toolbox.words import Words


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
    return Pad(in_reading_order(blocks), [button.control(words) for button in in_bar])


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
