"""Runs the person's chips and buttons in the Erzhang room, and the dialog for going all in."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from remake.erzhang import Area, chip_buttons
from remake.erzhang.bets import CHIPS
from remake.erzhang.commands import PlaceBet
from remake.events import Message
from remake.scenes.erzhang.layout import AREA_KEYS, BUTTON_ROW, CHIP_TRAY, SIDE_BUTTONS, chip_button
from remake.scenes.erzhang.lettering import draw_embossed
from remake.scenes.erzhang.picture import Picture
from remake.scenes.erzhang.pieces import DEEP, TAN, art, chip, lying_chip, piece
from remake.scenes.erzhang.piles import THICKNESS, chips_for
from remake.toolbox.buttons import Button, Buttons
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import BLACK, CLEAR, CREAM, rgb
from remake.toolbox.windows import Dialog
from remake.toolbox.words import Words

IVORY, GILT, RED_LACQUER = range(3)  # the buttons' styles, as rows of their sprite sheet

_BUTTONS = {  # each button's style and keyboard keys
    "take_back": (IVORY, "backspace z"),
    "repeat": (IVORY, "r"),
    "double": (IVORY, "x"),
    "clear": (IVORY, "c"),
    "all_in": (IVORY, "v"),
    "ready": (GILT, "space"),
    "apply": (GILT, "b"),
    "withdraw": (IVORY, "b"),
    "shop": (RED_LACQUER, ""),
    "items": (RED_LACQUER, ""),
    "throw": (GILT, "return"),
    "start_again": (GILT, "return"),
    "stay": (IVORY, "n"),
    "yield": (GILT, "y"),
}
BETTING = ("take_back", "repeat", "double", "clear", "all_in", "ready")
_FADED = rgb(0xCC6666)


@dataclass(eq=False)
class _RoomButton(Button):
    style: int = IVORY

    def draw(self, canvas: Canvas, lit: bool, focused: bool = False) -> None:
        column = int(lit) if self.enabled else 2  # the sheet has normal, pressed and disabled
        sprite = piece("buttons", (122, 24), column, self.style)
        x, y, width, _ = self.rect
        end = 10  # the sprite is wider than the button, so its right end is drawn separately
        canvas.image.blt(x, y, sprite.image, 0, 0, width + 2 - end, 24, CLEAR)
        canvas.image.blt(x + width + 2 - end, y, sprite.image, 122 - end, 0, end, 24, CLEAR)
        face, text = self.rect.inset(2, 0).moved(1, 0), canvas.words(self.label)
        if lit:
            face = face.moved(1, 1)
        if self.style == RED_LACQUER:
            draw_embossed(canvas, face, text, CREAM)
        else:
            canvas.label(face, text, DEEP if self.enabled else _FADED)


class Controls:
    """Holds the room's buttons, looked up by name, and the chips that the person can pick from."""

    def __init__(self, actions: Mapping[str, Callable[[], object]]) -> None:
        nowhere = Rect(0, 0, 0, 0)
        self.named = {
            name: _RoomButton(
                nowhere, f"room.{name}", actions[name], tuple(keys.split()), style=style
            )
            for name, (style, keys) in _BUTTONS.items()
        }
        self.buttons = Buttons(*self.named.values())
        self.chips: tuple[int, ...] = ()
        self.tray_text = ""  # the string key of a text that is shown in place of the chips
        self._picked = 0

    def __getitem__(self, name: str) -> Button:
        return self.named[name]

    @property
    def chip(self) -> int:
        """Return the value of the picked chip, or the nearest value that is on offer."""
        return min(max(self._picked, self.chips[0]), self.chips[-1])

    def pick(self, place: int) -> None:
        self._picked = self.chips[place]

    def offer(self, picture: Picture, words: Words) -> None:
        """Show and enable the buttons and chips that the person can use now."""
        view = picture.view
        you = view.bettor(view.you)
        coins = picture.coins(you.player) if you else 0
        banking = you is not None and view.banker == view.you
        seated = you is not None and not view.waiting and view.phase == "betting"
        betting, staked = seated and not banking, picture.own_stakes.total()
        shown = dict.fromkeys(BETTING, you is not None and not picture.shown) | {
            "apply": view.you not in view.queue,
            "withdraw": view.you in view.queue,
            "throw": banking and view.phase == "throwing",
            "start_again": seated and not coins,
            **dict.fromkeys(("stay", "yield"), banking and view.phase == "yielding"),
        }
        enabled = {
            **dict.fromkeys(("take_back", "double", "clear"), betting and staked > 0),
            "repeat": betting and view.can_repeat,
            "all_in": betting and _most_to_stake(picture) > 0,
            "ready": seated and not (you and you.ready),
            "apply": you is not None and not banking,
            **dict.fromkeys(("shop", "items"), you is not None),
        }
        for name, button in self.named.items():
            button.shown, button.enabled = shown.get(name, True), enabled.get(name, True)

        question = next((name for name in ("throw", "yield", "start_again") if shown[name]), "")
        if question:
            self.tray_text = f"tray.{question}"
        else:
            self.tray_text = "tray.banking" if banking else ""
        self.chips = () if self.tray_text or not you else chip_buttons(coins)
        if self.chips and not self._picked:
            self.pick(min(2, len(self.chips) - 1))
        self._lay_out(words)

    def _lay_out(self, words: Words) -> None:
        self._spread(words, BUTTON_ROW, [[name] for name in BETTING])
        self._spread(words, SIDE_BUTTONS, [["apply", "withdraw"], ["shop"], ["items"]])
        answer = Rect.around((CHIP_TRAY.center[0], CHIP_TRAY.bottom - 16), 100, 22)
        self["throw"].rect = self["start_again"].rect = answer
        self["stay"].rect, self["yield"].rect = answer.moved(-56, 0), answer.moved(56, 0)

    def _spread(self, words: Words, row: Rect, places: Sequence[Sequence[str]]) -> None:
        """Spread buttons evenly along a row. Buttons that are listed together share one place."""
        widths = [max(words.width(words(f"room.{name}")) for name in names) for names in places]
        gap, x = 3, row.x
        margin = (row.w + gap - sum(widths)) // len(places) - gap
        for names, width in zip(places, widths, strict=True):
            right = row.right if names is places[-1] else x + width + margin
            for name in names:
                self[name].rect = Rect(x, row.y, right - x, row.h)
            x = right + gap

    def draw_tray(self, canvas: Canvas) -> None:
        words = canvas.words
        canvas.stamp(art("chip_tray"), CHIP_TRAY.x - 1, CHIP_TRAY.y - 1)
        if self.tray_text:
            text = CHIP_TRAY.inset(6, 7)
            canvas.paragraph(text.x, text.y, text.w, words(self.tray_text), TAN, "center")
        labels = words("figures.chips").split()
        for place, value in enumerate(self.chips):
            (x, y), picked = chip_button(place, len(self.chips)).center, value == self.chip
            canvas.stamp_around(chip(value, picked), (x, y + 1))
            face = Rect.around((x, y - 1 if picked else y), 28, 14)
            canvas.label(face, labels[CHIPS.index(value)], BLACK, bold=True)


def _most_to_stake(picture: Picture) -> int:
    """Return the person's unstaked coins, limited to what the bank can still cover."""
    view = picture.view
    you = view.bettor(view.you)
    return min(you.coins - picture.own_stakes.total(), view.headroom or 0) if you else 0


class AllInDialog(Dialog):
    """This dialog has a button for each betting area, as on the table. Return and Esc cancel."""

    def __init__(self, words: Words, picture: Picture, send: Callable[[Message], None]) -> None:
        super().__init__(Rect(60, 130, 360, 156))
        self._picture, self._send = picture, send
        self._round, self._amount = picture.view.round, _most_to_stake(picture)
        self.add_buttons(words, ("button.cancel", None))
        for place, (key, area) in enumerate(AREA_KEYS.items()):
            row, column = divmod(place, 3)
            rect = Rect(12 + 114 * column, 60 + 28 * row, 108, 20)
            stake = self.closing(partial(self._stake, area))
            button = Button(
                rect, f"area.{area.name.lower()}", stake, (key,), help="balloon.all_in_here"
            )
            self.buttons.insert(place, button)

    def _stake(self, area: Area) -> None:
        self._send(PlaceBet(area, self._amount, at=self._round))

    def tick(self) -> bool:
        """Keep the stake within what the banker can still pay, and close when betting ends."""
        view, before = self._picture.view, self._amount
        self._amount = min(before, _most_to_stake(self._picture))
        if (view.round, view.phase) != (self._round, "betting") or not self._amount:
            self.close()
        return super().tick() or self.closed or self._amount != before

    def draw_content(self, canvas: Canvas) -> None:
        for level, value in zip(range(10), chips_for(self._amount), strict=False):
            canvas.stamp(lying_chip(value, level % 2), 16, 36 - THICKNESS * level)
        question = canvas.words("room.ask_all_in", amount=f"{self._amount:,}")
        canvas.paragraph(56, 12, self.rect.w - 66, question, BLACK, "left", True)
