"""These dialogs are the shop (道具商城) and My Items (我的道具), for card backs and cloths."""

from collections.abc import Callable
from functools import partial

from remake.erzhang import Area
from remake.erzhang.commands import PRICES, BuyItem, Use
from remake.events import Message
from remake.scenes.erzhang.areas import area_sprite
from remake.scenes.erzhang.layout import CARD
from remake.scenes.erzhang.lettering import draw_heading
from remake.scenes.erzhang.picture import Picture
from remake.scenes.erzhang.pieces import BRASS, LACQUER, Icon, card_back, icon, stack
from remake.scenes.services import Services
from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.pad import Pad, Row
from remake.toolbox.palette import BLACK, CREAM, GOLD, SLATE
from remake.toolbox.sheets import tile
from remake.toolbox.windows import Dialog
from remake.toolbox.words import Words

_SAMPLE = 96, 66


def _draw_item(canvas: Canvas, rect: Rect, item: str) -> None:
    """Draw a sample of a cloth or a card back."""
    if item.startswith("cloth"):
        tile(canvas, f"erzhang/{item}", rect)
        with canvas.clipped(rect):
            canvas.stamp(area_sprite(canvas.words, Area.SHUN_DI, item), rect.x + 42, rect.y + 10)
    else:
        canvas.fill(rect, CREAM)
        canvas.stamp_around(card_back(item), (rect.x + 10 + CARD[0] // 2, rect.center[1]))
        for place in range(3):
            canvas.stamp(stack(item), rect.x + 56 + 11 * place, rect.y + 33)
    canvas.frame(rect, BLACK)


class _PurchaseDialog(Dialog):
    """This dialog asks the person to confirm buying an item."""

    def __init__(self, words: Words, item: str, coins: int, buy: Callable[[], None]) -> None:
        super().__init__(Rect(140, 160, 360, 116))
        self._item, self._coins = item, coins
        self.add_buttons(words, ("button.cancel", None), ("shop.buy", buy))

    def draw_content(self, canvas: Canvas) -> None:
        words, price = canvas.words, PRICES[self._item]
        _draw_item(canvas, Rect(10, 10, *_SAMPLE), self._item)
        question = words("shop.ask", item=words(f"item.{self._item}"), price=f"{price:,}")
        y = canvas.paragraph(118, 12, 232, question, BLACK, "left", True)
        canvas.paragraph(
            118, y + 6, 232, words("shop.left", amount=f"{self._coins - price:,}"), SLATE
        )


class ShopDialog(Dialog):
    """This dialog is the shop or, if `sells` is False, the list of items that the person owns."""

    def __init__(
        self, services: Services, picture: Picture, send: Callable[[Message], None], sells: bool
    ) -> None:
        super().__init__(Rect(100, 62, 440, 350))
        self._services, self._picture, self._send, self._sells = services, picture, send, sells
        self._ordered = ""  # an item being bought, to be used once the purchase is confirmed
        self.add_buttons(services.words, ("button.close", None))
        self.items: dict[str, Button] = {}
        for row, kind in enumerate(("back", "cloth")):
            items = [
                item for item in PRICES if item.startswith(kind) and (sells or self._owns(item))
            ]
            for column, item in enumerate(items):
                rect = Rect(18 + 106 * column, 146 + 136 * row, 86, 20)
                self.items[item] = Button(rect, "", partial(self._use_or_buy, item))
        self.buttons[:0] = self.items.values()
        self._update_buttons()

    @property
    def _coins(self) -> int:
        you = self._picture.view.you
        return 0 if you is None else self._picture.coins(you)

    def _owns(self, item: str) -> bool:
        return not PRICES[item] or item in self._picture.view.items

    def _use_or_buy(self, item: str) -> None:
        if self._owns(item):
            self._send(Use(item))
        else:
            buy = partial(self._buy, item)
            self._services.open(_PurchaseDialog(self._services.words, item, self._coins, buy))

    def _buy(self, item: str) -> None:
        self._ordered = item
        self._send(BuyItem(item))

    def tick(self) -> bool:
        if self._ordered and self._owns(self._ordered):
            item, self._ordered = self._ordered, ""
            self._send(Use(item))
        self._update_buttons()
        return super().tick()

    def _update_buttons(self) -> None:
        view = self._picture.view
        for item, button in self.items.items():
            in_use, owned = item in (view.back, view.cloth), self._owns(item)
            button.label = "shop.in_use" if in_use else "shop.use" if owned else "shop.buy"
            button.enabled = not in_use and (owned or PRICES[item] <= self._coins)

    def pad(self, words: Words) -> Pad:
        """Return an HTML button named after each item, since Buy buttons all sound alike."""
        rows = [Row([words("shop.coins", amount=f"{self._coins:,}")])]
        for item, button in self.items.items():
            control, price = button.control(words), "" if self._owns(item) else f"{PRICES[item]:,}"
            note = f"{control.name} {price}".strip()
            rows.append(Row([control._replace(name=words(f"item.{item}"), note=note)], "list"))
        rows.append(Row([words("shop.note")]))
        title = words("room.shop" if self._sells else "room.items")
        return Pad(rows, [self.buttons[-1].control(words)], title)

    def _sample_rect(self, item: str) -> Rect:
        button = self.items[item].rect
        return Rect.around((button.center[0], button.y - 69), *_SAMPLE)

    def draw_content(self, canvas: Canvas) -> None:
        words, band = canvas.words, Rect(8, 8, self.rect.w - 16, 24)
        canvas.box(band, BRASS)
        canvas.fill(band.inset(2), LACQUER)
        draw_heading(canvas, band.inset(8, 0), words("room.shop" if self._sells else "room.items"))
        coins = words("shop.coins", amount=f"{self._coins:,}")
        canvas.label(Rect(13, 313, 340, 15), coins, BLACK, "left", bold=True)
        canvas.label(Rect(13, 329, 340, 15), words("shop.note"), SLATE, "left")
        for item, button in self.items.items():
            sample = self._sample_rect(item)
            if button.label == "shop.in_use":
                canvas.box(sample.inset(-3), GOLD, BLACK, 3)
            _draw_item(canvas, sample, item)
            line = Rect(sample.x - 4, sample.bottom + 5, sample.w + 8, 15)
            canvas.label(line, words(f"item.{item}"))
            if self._owns(item):
                canvas.label(line.moved(0, 14), words("shop.owned"), SLATE)
            else:
                price, (x, y) = f"{PRICES[item]:,}", line.moved(6, 14).center
                canvas.label(line.moved(6, 14), price, LACQUER, bold=True)
                canvas.stamp_around(
                    icon(Icon.COIN), (x - words.width(price, bold=True) // 2 - 8, y - 1)
                )

    def explain_content(self, words: Words, point: Point) -> str:
        item = next((item for item in self.items if self._sample_rect(item).holds(point)), None)
        return words(f"balloon.{item.partition('_')[0]}_item") if item else ""
