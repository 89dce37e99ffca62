"""Tells the person about a shared table: why joining failed, what to wait for, and its news."""

import random
from collections.abc import Callable

from remake import __version__
from remake.net.protocol import RefusedAnswer
from remake.nicknames import fits
from remake.scenes.dialogs.nickname import NicknameDialog
from remake.scenes.services import Services
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.input import TICKS, Input
from remake.toolbox.palette import BLACK, LAVENDER, rgb
from remake.toolbox.windows import Choice, Dialog, Window
from remake.toolbox.words import LINE, Words

_BAR = Rect(14, 45, 226, 12)
_STRIPE, _TICKS_PER_STEP = 8, 4
_WIDTH, _MARGIN = 380, 12


def failure_message(words: Words, why: str, version: str | None = None, cause: str = "") -> str:
    """Return the sentence that explains an error code, even one from a newer server."""
    if f"failure.{why}" in words.strings:
        theirs = words.legible(str(version or "?")[:20])
        return words(f"failure.{why}", theirs=theirs, ours=__version__, cause=words.legible(cause))
    known = words.strings.get(f"refused.{why}")
    return known or words("failure.unknown", why=words.legible(why[:40]))


def ask_first_name(services: Services, then: Callable[[], object]) -> None:
    suggestion = services.settings.name or _guest_name(services)
    services.open(NicknameDialog(services, then, services.words("nickname.at_table"), suggestion))


def ask_other_name(
    services: Services, why: str, refusal: RefusedAnswer | None, then: Callable[[], object]
) -> NicknameDialog:
    """Ask for another nickname after the server refused one, saying who has it if we know."""
    words, prompt = services.words, services.words(f"nickname.{why}_again")
    holder, free = (refusal.holder, refusal.free) if refusal else (None, None)
    if holder and fits(holder.name):
        who = "computer" if holder.computer else "absent" if holder.away else "person"
        key = "host_is_asked" if refusal and refusal.asked else f"taken_by_{who}"
        prompt = words(f"nickname.{key}", name=words.legible(holder.name))
    suggestion = free if free and fits(free) else _guest_name(services)
    dialog = NicknameDialog(services, then, prompt, suggestion)
    services.open(dialog)
    return dialog


def _guest_name(services: Services) -> str:
    """Return a random name, so that the person can join without typing one."""
    return services.words("nickname.suggested", n=random.randrange(10, 100))


class WaitingDialog(Dialog):
    def __init__(self, words: Words, key: str) -> None:
        super().__init__(Rect(150, 160, 340, 70))
        self._text_key, self._ticks = key, 0
        self.add_buttons(words, ("button.cancel", None))
        self.buttons[0].keys = ("escape",)

    def tick(self) -> bool:
        self._ticks += 1
        return super().tick() or self._ticks % _TICKS_PER_STEP == 0

    def draw_content(self, canvas: Canvas) -> None:
        canvas.label(Rect(14, 10, 312, 20), canvas.words(self._text_key), BLACK, "left", bold=True)
        canvas.box(_BAR, LAVENDER)
        shift = 2 * (self._ticks // _TICKS_PER_STEP) % (2 * _STRIPE)
        with canvas.clipped(_BAR.inset(1)):
            for x in range(_BAR.x - 4 * _STRIPE + shift, _BAR.right, 2 * _STRIPE):
                for row in range(_BAR.h):
                    canvas.fill(Rect(x + row, _BAR.y + row, _STRIPE, 1), rgb(0x444444))


class _Notice(Window):
    """A notice is a small window that lets the game go on while it is open."""

    def __init__(self, words: Words, title: str, text: str, *choices: Choice) -> None:
        lines = words.wrap(text, _WIDTH - 2 * _MARGIN)
        super().__init__(title, _WIDTH, LINE * len(lines) + 54, at=(130, 64))
        self.text = text
        self.add_buttons(words, *choices)

    def draw_content(self, canvas: Canvas) -> None:
        canvas.paragraph(_MARGIN, 10, _WIDTH - 2 * _MARGIN, self.text)


class MatchBegan(_Notice):
    """Tells a person who is watching a replay that the match at their table has begun."""

    def __init__(self, words: Words, go_to_table: Callable[[], object]) -> None:
        choices = ("button.later", None), ("button.to_table", go_to_table)
        super().__init__(words, "began.title", words("began.text"), *choices)


class HostQuit(_Notice):
    def __init__(self, words: Words, leave: Callable[[], object]) -> None:
        choices = ("menu.leave_table", leave), ("button.wait", None)
        super().__init__(words, "host_quit.title", words("host_quit.text"), *choices)


class SameFriend(_Notice):
    """Asks the person at the hosting computer whether a newcomer is an earlier guest."""

    def __init__(self, words: Words, name: str, coins: int, answer: Callable[[bool], None]) -> None:
        text = words("same_friend.text", name=words.legible(name), coins=f"{coins:,}")
        no, yes = lambda: answer(False), lambda: answer(True)
        choices = ("button.somebody_else", no), ("button.same_friend", yes)
        super().__init__(words, "same_friend.title", text, *choices)
        # It opens during play, so a key or a click that was meant for the table must not answer it.
        self.closable = False
        self._ticks_to_wait = TICKS  # until the buttons work; each click begins the wait again
        for button in self.buttons:
            button.keys, button.enabled = (), False

    def handle(self, input: Input) -> None:
        if self._ticks_to_wait and input.pressed:
            self._ticks_to_wait = TICKS
        super().handle(input)

    def tick(self) -> bool:
        self._ticks_to_wait = max(self._ticks_to_wait - 1, 0)
        for button in self.buttons:
            button.enabled = not self._ticks_to_wait
        return super().tick()
