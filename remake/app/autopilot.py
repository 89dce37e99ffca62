"""A stand-in for the person, who plays through the mouse like anybody else."""

from collections.abc import Iterator

from remake.ai import decide, player
from remake.app.app import App
from remake.ayafuda import DRAW, KEEP
from remake.ayafuda.cards import COLORS
from remake.erzhang import Area, Ask, Phase
from remake.scenes.ayafuda.color_dialog import ColorDialog
from remake.scenes.ayafuda.layout import FIELD, PERSON, PILE, TRAYS, slots
from remake.scenes.ayafuda.table import MatchTable
from remake.scenes.erzhang.layout import AREAS
from remake.scenes.erzhang.table import RoomTable
from remake.toolbox.geometry import Point
from remake.toolbox.input import Input
from remake.toolbox.windows import Dialog


def click(point: Point) -> Iterator[Input]:
    yield Input(point, pressed=True, down=True)
    yield Input(point, released=True)


def press(dialog: Dialog, button: int) -> Iterator[Input]:
    return click(dialog.buttons[button].rect.moved(dialog.rect.x, dialog.rect.y).center)


def at_the_table(app: App, table: MatchTable) -> Iterator[Input]:
    """One input a tick, until the match is over. It plays as `greedy` does."""
    color = COLORS[0]
    while not table.match.finished:
        round, dialog = table.seat.round, app.desktop.dialog
        if dialog:
            yield from press(dialog, COLORS.index(color) if isinstance(dialog, ColorDialog) else -1)
        elif round:
            move = decide(player("greedy"), round.view(PERSON))
            color, hand = move.color or color, table.seat.hand
            if move.card is None:
                yield from click({DRAW: PILE, KEEP: TRAYS[PERSON]}[move].center)
            elif round.drawn:
                yield from click(FIELD.center)
            else:
                slot = slots(PERSON, len(hand), True)[hand.index(move.card)]
                yield from click((slot.x + 8, slot.y + 10))
        else:
            yield Input()


def in_the_room(table: RoomTable) -> Iterator[Input]:
    """One input a tick, for ever: a chip on every area, and Ready."""
    while True:
        if table.room.phase is Phase.BETTING and table.controls[Ask.READY].enabled:
            for area in Area:
                yield from click(AREAS[area].center)
                yield from [Input()] * 20
            yield from click(table.controls[Ask.READY].rect.center)
        yield Input()
