"""Provides a desktop with sample menus and a sample scene, for the toolbox's tests."""

from remake.app.autopilot import click
from remake.toolbox.backdrop import Backdrop
from remake.toolbox.desktop import Desktop
from remake.toolbox.input import Input
from remake.toolbox.menus import Item, Menu, submenu
from remake.toolbox.standard_menus import edit_menu, help_menu
from remake.toolbox.windows import Alert
from remake.toolbox.words import words_in


class Table(Backdrop):
    can_wait = True

    def __init__(self):
        self.ticks, self.presses, self.keys = 0, 0, []

    def handle(self, input):
        self.presses += input.pressed
        if input.key:
            self.keys.append(input.key)

    def tick(self):
        self.ticks += 1
        return False

    def explain(self, words, point):
        return "The table."


class Mac(Desktop):
    def __init__(self, language="en", **options):
        self.chosen, self.words = [], words_in(language)
        super().__init__(self.words, self._all_menus, **options)
        self.show(Table())
        self.draw()
        self.title = self.menu_bar.title_rect(1).center
        self.items = [rect.center for rect in self.menu_bar.item_rects(1)]

    def _all_menus(self):
        file = [self.item("one", "a"), None, self.item("off", "b", enabled=False), self.item("two")]
        more = [submenu("more", [self.item("three"), self.item("four", "4")]), self.item("five")]
        return [
            Menu("", [self.item("quit", "q", anytime=True), self.item("about")]),
            Menu("File", file),
            edit_menu(self),
            help_menu(self, *more),
        ]

    def item(self, name, key="", **more):
        return Item(name, lambda: self.chosen.append(name), key, **more)

    def do(self, *inputs, then=30):
        """Send the inputs, and then wait for `then` ticks with the pointer at rest."""
        for input in (*inputs, *[Input(inputs[-1].pointer)] * then):
            self.update(input)

    def watch(self, *inputs):
        """Return the frame drawn after each input, checking that it equals a full redraw."""
        frames = []
        for input in inputs:
            self.update(input)
            self.draw()
            frames.append(self.screen.pixels.copy())
            self.stale = True
            self.draw()
            assert (frames[-1] == self.screen.pixels).all()
        return frames

    def choose(self, label):
        self.draw()
        self.do(*(input for point in self.menu_bar.route_to(label) for input in click(point)))

    def alert(self):
        choices = ("button.cancel", None), ("button.ok", lambda: self.chosen.append("ok"))
        self.open(alert := Alert(self.words, "Well?", *choices))
        return alert
