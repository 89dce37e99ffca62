"""The person's chips and buttons: which are offered, where they lie, and how they look."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from remake.erzhang import chip_buttons
from remake.erzhang.bets import CHIPS
from remake.scenes.erzhang.layout import BUTTON_ROW, CHIP_TRAY, SIDE_BUTTONS, chip_button
from remake.scenes.erzhang.lettering import draw_embossed
from remake.scenes.erzhang.picture import Picture
from remake.scenes.erzhang.pieces import DEEP, TAN, art, chip, piece, stamp_at
from remake.toolbox.buttons import Button, Buttons
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import BLACK, CLEAR, CREAM, rgb
from remake.toolbox.words import Words

IVORY, GILT, RED_LACQUER = range(3)  # the rows of the sheet of buttons

_BUTTONS = {  # each with its finish and its keys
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
class RoomButton(Button):
    finish: int = IVORY

    def draw(self, canvas: Canvas, lit: bool, focused: bool = False) -> None:
        sprite = piece("buttons", (122, 24), lit if self.enabled else 2, self.finish)
        x, y, width, _ = self.rect
        end = 10  # the sprite is as wide as any button: its right end is moved in
        canvas.image.blt(x, y, sprite.image, 0, 0, width + 2 - end, 24, CLEAR)
        canvas.image.blt(x + width + 2 - end, y, sprite.image, 122 - end, 0, end, 24, CLEAR)
        face, text = self.rect.inset(2, 0).moved(1 + lit, lit), canvas.words(self.label)
        if self.finish == RED_LACQUER:
            draw_embossed(canvas, face, text, CREAM)
        else:
            canvas.label(face, text, DEEP if self.enabled else _FADED)


class Controls:
    def __init__(self, actions: Mapping[str, Callable[[], object]]) -> None:
        nowhere = Rect(0, 0, 0, 0)
        self.named = {
            name: RoomButton(
                nowhere, f"room.{name}", actions[name], tuple(keys.split()), finish=finish
            )
            for name, (finish, keys) in _BUTTONS.items()
        }
        self.buttons = Buttons(*self.named.values())
        self.chips: tuple[int, ...] = ()
        self.note = ""  # a key in the strings, for the tray when it has no chips
        self._wanted = 0

    def __getitem__(self, name: str) -> Button:
        return self.named[name]

    @property
    def chip(self) -> int:
        """The one that was picked, or while that is not on offer, the nearest."""
        return min(max(self._wanted, self.chips[0]), self.chips[-1])

    def pick(self, place: int) -> None:
        self._wanted = self.chips[place]

    def offer(self, picture: Picture, words: Words) -> None:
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
            "all_in": betting and most_to_stake(picture) > 0,
            "ready": seated and not (you and you.ready),
            "apply": you is not None and not banking,
            **dict.fromkeys(("shop", "items"), you is not None),
        }
        for name, button in self.named.items():
            button.shown, button.enabled = shown.get(name, True), enabled.get(name, True)

        asked = next((name for name in ("throw", "yield", "start_again") if shown[name]), "")
        self.note = f"tray.{asked}" if asked else "tray.banking" if banking else ""
        self.chips = () if self.note or not you else chip_buttons(coins)
        if self.chips and not self._wanted:
            self.pick(min(2, len(self.chips) - 1))
        self._lay_out(words)

    def _lay_out(self, words: Words) -> None:
        self._share(words, BUTTON_ROW, [[name] for name in BETTING])
        self._share(words, SIDE_BUTTONS, [["apply", "withdraw"], ["shop"], ["items"]])
        answer = Rect.around((CHIP_TRAY.center[0], CHIP_TRAY.bottom - 16), 100, 22)
        self["throw"].rect = self["start_again"].rect = answer
        self["stay"].rect, self["yield"].rect = answer.moved(-56, 0), answer.moved(56, 0)

    def _share(self, words: Words, row: Rect, places: Sequence[Sequence[str]]) -> None:
        """Each place is as wide as its longest label, and all get the same margin."""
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
        if self.note:
            canvas.paragraph(
                CHIP_TRAY.x + 6, CHIP_TRAY.y + 7, CHIP_TRAY.w - 12, words(self.note), TAN, "center"
            )
        labels = words("figures.chips").split()
        for place, value in enumerate(self.chips):
            (x, y), picked = chip_button(place, len(self.chips)).center, value == self.chip
            stamp_at(canvas, chip(value, picked), (x, y + 1))
            face = Rect.around((x, y - picked), 28, 14)
            canvas.label(face, labels[CHIPS.index(value)], BLACK, bold=True)


def most_to_stake(picture: Picture) -> int:
    """All of one's coins that are not staked yet, if the bank can cover them."""
    view = picture.view
    you = view.bettor(view.you)
    return min(you.coins - picture.own_stakes.total(), view.headroom or 0) if you else 0
