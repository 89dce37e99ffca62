"""The shop (道具商城) and my items (我的道具)."""

from collections.abc import Callable
from functools import partial

from remake.erzhang.shop import PRICES
from remake.referee.erzhang.commands import Buy, Command, Use
from remake.scenes.card_backs import card_back
from remake.scenes.erzhang.layout import CARD
from remake.scenes.erzhang.picture import Picture
from remake.scenes.erzhang.pieces import CLOTHS
from remake.toolbox.brush import brush
from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import BLACK, SLATE
from remake.toolbox.windows import Dialog
from remake.toolbox.words import Words


class Shelf(Dialog):
    """The shop shows everything. My Items shows what is owned."""

    def __init__(
        self,
        words: Words,
        picture: Callable[[], Picture],
        send: Callable[[Command], None],
        selling: bool,
    ) -> None:
        super().__init__(Rect(100, 70, 440, 330))
        self._picture, self._send, self._selling = picture, send, selling
        self.add_buttons(words, ("button.close", None))
        self.items: dict[str, Button] = {}
        for row, kind in enumerate(("back", "cloth")):
            items = [
                item for item in PRICES if item.startswith(kind) and (selling or self._owns(item))
            ]
            for column, item in enumerate(items):
                rect = Rect(18 + 106 * column, 126 + 130 * row, 86, 20)
                self.items[item] = Button(rect, "", partial(self._take, item))
        self.buttons[:0] = self.items.values()
        self._label_buttons()

    def _owns(self, item: str) -> bool:
        return not PRICES[item] or item in self._picture().view.items

    def _take(self, item: str) -> None:
        if self._selling and not self._owns(item):
            self._send(Buy(item))
        if self._owns(item):
            self._send(Use(item))
        self._label_buttons()

    def _label_buttons(self) -> None:
        for item, button in self.items.items():
            button.enabled = item not in (self._picture().view.back, self._picture().view.cloth)
            unused = "shop.use" if self._owns(item) else "shop.buy"
            button.label = unused if button.enabled else "shop.in_use"

    def draw_content(self, canvas: Canvas) -> None:
        words = canvas.words
        canvas.text(14, 8, words("shop.title" if self._selling else "shop.mine"), bold=True)
        canvas.text(
            426, 8, words("shop.coins", amount=f"{self._picture().own_coins:,}"), BLACK, "right"
        )
        canvas.label(Rect(14, 301, 330, 20), words("shop.note"), SLATE, "left")
        for item, button in self.items.items():
            x, y = button.rect.center[0], button.rect.y - 94
            if cloth := CLOTHS.get(item):
                swatch = Rect(x - 40, y, 80, CARD[1])
                canvas.box(swatch, cloth.ground, BLACK, 6)
                brush(canvas, swatch.center, "doors", "天门", cloth.print)
            else:
                canvas.stamp(card_back(*CARD, item), x - CARD[0] // 2, y)
            canvas.label(Rect(x - 52, y + 59, 104, 15), words(f"item.{item}"))
            price = words("shop.owned") if self._owns(item) else f"{PRICES[item]:,}"
            canvas.text(x, y + 74, price, SLATE, "center")
