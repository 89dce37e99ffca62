"""The autopilot plays the person's seat with mouse input, for benchmarks and tests."""

from collections.abc import Iterator

from remake.ai.yardsticks import greed
from remake.app.app import App
from remake.ayafuda import DRAW, Move
from remake.ayafuda.cards import COLORS
from remake.referee.ayafuda.view import MatchView
from remake.scenes.ayafuda.color_dialog import ColorDialog
from remake.scenes.ayafuda.layout import BOTTOM, FIELD, PILE, slots
from remake.scenes.ayafuda.scene import MatchScene
from remake.scenes.erzhang.layout import AREAS
from remake.scenes.erzhang.scene import RoomScene
from remake.toolbox.geometry import Point
from remake.toolbox.input import Input
from remake.toolbox.windows import Dialog


def click(point: Point) -> Iterator[Input]:
    yield Input(point, pressed=True, down=True)
    yield Input(point, released=True)


def press(dialog: Dialog, button: int) -> Iterator[Input]:
    return click(dialog.buttons[button].rect.moved(dialog.rect.x, dialog.rect.y).center)


def greedy_move(view: MatchView) -> Move:
    """Choose the playable card that is worth most, and name the colour that is held most."""
    plays = [move for move in view.offers if move.card]
    held = [card.color for card in view.hand]

    def appeal(move: Move) -> tuple[object, ...]:
        assert move.card
        return greed(move.card), held.count(move.color)

    return max(plays, key=appeal, default=DRAW)


def at_the_table(app: App, scene: MatchScene) -> Iterator[Input]:
    """Yield one input a tick that plays greedily, until the match is over."""
    color = COLORS[0]
    while scene.view.phase != "ended":
        view, dialog = scene.controls.to_move, app.desktop.dialog
        if dialog:
            yield from press(dialog, COLORS.index(color) if isinstance(dialog, ColorDialog) else -1)
        elif view:
            move = greedy_move(view)
            color, hand = move.color or color, scene.controls.hand
            if move.card is None:
                yield from click(PILE.center)
            elif view.drawn:
                yield from click(FIELD.center)
            else:
                slot = slots(BOTTOM, len(hand), True)[hand.index(move.card)]
                yield from click((slot.x + 8, slot.y + 10))
        else:
            yield Input()


def in_the_room(scene: RoomScene) -> Iterator[Input]:
    """Yield one input a tick for ever, putting a chip on every area and pressing Ready."""
    ready = scene.controls["ready"]
    while True:
        if ready.enabled:
            for rect in AREAS.values():
                yield from [Input()] * 20
                yield from click(rect.center)
            yield from click(ready.rect.center)
        yield Input()
