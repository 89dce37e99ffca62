"""This dialog asks on which betting area the person wants to stake all their coins."""

from collections.abc import Callable
from functools import partial

from remake.erzhang import Area
from remake.erzhang.commands import PlaceBet
from remake.events import Message
from remake.scenes.erzhang.controls import most_to_stake
from remake.scenes.erzhang.layout import AREA_KEYS
from remake.scenes.erzhang.picture import Picture
from remake.scenes.erzhang.pieces import lying_chip
from remake.scenes.erzhang.piles import THICKNESS, chips_for
from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import BLACK
from remake.toolbox.windows import Dialog
from remake.toolbox.words import Words


class AllInDialog(Dialog):
    """This dialog has a button for each betting area, as on the table. Return and Esc cancel."""

    def __init__(self, words: Words, picture: Picture, send: Callable[[Message], None]) -> None:
        super().__init__(Rect(60, 130, 360, 156))
        self._picture, self._send = picture, send
        self._round, self._amount = picture.view.round, most_to_stake(picture)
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
        self._amount = min(before, most_to_stake(self._picture))
        if (view.round, view.phase) != (self._round, "betting") or not self._amount:
            self.close()
        return super().tick() or self.closed or self._amount != before

    def draw_content(self, canvas: Canvas) -> None:
        for level, value in zip(range(10), chips_for(self._amount), strict=False):
            canvas.stamp(lying_chip(value, level % 2), 16, 36 - THICKNESS * level)
        question = canvas.words("room.ask_all_in", amount=f"{self._amount:,}")
        canvas.paragraph(56, 12, self.rect.w - 66, question, BLACK, "left", True)
