"""Windows that bring news of a shared table, and let the game go on while they are open."""

from collections.abc import Callable

from remake.toolbox.canvas import Canvas
from remake.toolbox.windows import Choice, Window
from remake.toolbox.words import LINE, Words

_WIDTH, _MARGIN = 380, 12


class Notice(Window):
    def __init__(self, words: Words, title: str, text: str, *choices: Choice) -> None:
        lines = words.wrap(text, _WIDTH - 2 * _MARGIN)
        super().__init__(title, _WIDTH, LINE * len(lines) + 54, at=(130, 64))
        self.text = text
        self.add_buttons(words, *choices)

    def draw_content(self, canvas: Canvas) -> None:
        canvas.paragraph(_MARGIN, 10, _WIDTH - 2 * _MARGIN, self.text)


class MatchBegan(Notice):
    """Calls back a person who is watching a replay."""

    def __init__(self, words: Words, go_to_table: Callable[[], object]) -> None:
        choices = ("button.later", None), ("button.to_table", go_to_table)
        super().__init__(words, "began.title", words("began.text"), *choices)


class HostQuit(Notice):
    def __init__(self, words: Words, leave: Callable[[], object]) -> None:
        choices = ("menu.leave_table", leave), ("button.wait", None)
        super().__init__(words, "host_quit.title", words("host_quit.text"), *choices)


class SameFriend(Notice):
    """Asks the person at the hosting computer whether a newcomer is an earlier guest."""

    def __init__(self, words: Words, name: str, coins: int, answer: Callable[[bool], None]) -> None:
        text = words("same_friend.text", name=words.legible(name), coins=f"{coins:,}")
        no, yes = lambda: answer(False), lambda: answer(True)
        choices = ("button.somebody_else", no), ("button.same_friend", yes)
        super().__init__(words, "same_friend.title", text, *choices)
        # It opens during play, so a key or a click that was meant for the table must not answer it.
        self.closable = False
        for button in self.buttons:
            button.keys = ()
