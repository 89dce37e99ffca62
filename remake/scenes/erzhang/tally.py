"""What a visit came to, and the dialog that says so on leaving."""

from collections.abc import Callable, Iterable

from remake.erzhang import Coins, Round
from remake.referee.erzhang.view import RoomView
from remake.scenes.amounts import signed
from remake.scenes.erzhang.lettering import gain_ink
from remake.scenes.portraits import Mood, framed, portrait_for
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import BLACK, SILVER
from remake.toolbox.windows import Dialog
from remake.toolbox.words import Words

_LINE = 17


class Tally:
    def __init__(self, view: RoomView) -> None:
        self.you = view.bettor(view.you)
        self.payouts: list[int] = []  # of each round with something at stake
        self.banked = self.spent = self.given = 0

    def count(self, events: Iterable[object]) -> None:
        if not self.you:
            return
        you = self.you.player
        for event in events:
            if isinstance(event, Round) and you in event.players:
                self.payouts.append(event.payouts[you])
                self.banked += event.banker == you
            elif isinstance(event, Coins) and event.player == you:
                self.spent += max(-event.delta, 0)
                self.given += max(event.delta, 0)

    def dialog(self, words: Words, then: Callable[[], object] | None = None) -> Dialog | None:
        """None if nothing was played."""
        return TallyDialog(words, self, then) if self.payouts else None


class TallyDialog(Dialog):
    def __init__(self, words: Words, tally: Tally, then: Callable[[], object] | None) -> None:
        assert tally.you
        won, best = sum(tally.payouts), max(tally.payouts)
        self._face = framed(
            portrait_for(tally.you.name, tally.you.portrait),
            Mood.PLEASED if won > 0 else Mood.HURT if won < 0 else Mood.CALM,
        )
        lines = (
            ("rounds", f"{len(tally.payouts):,}", 0, True),
            ("banked", f"{tally.banked:,}", 0, tally.banked),
            ("best", signed(best), best, best > 0),
            ("won", signed(won), won, True),
            ("spent", signed(-tally.spent), 0, tally.spent),
            ("given", signed(tally.given), 0, tally.given),
            ("coins", f"{tally.you.coins + won + tally.given - tally.spent:,}", 0, True),
        )
        self.lines = {key: (figure, gain) for key, figure, gain, wanted in lines if wanted}
        height = 76 + _LINE * len(self.lines)
        super().__init__(Rect(160, 210 - height // 2, 320, height))
        self.add_buttons(words, ("button.ok", then))

    def draw_content(self, canvas: Canvas) -> None:
        words = canvas.words
        canvas.stamp(self._face, 10, 10)
        canvas.text(84, 9, words("tally.title"), bold=True)
        for row, (key, (figure, gain)) in enumerate(self.lines.items()):
            line = Rect(84, 32 + _LINE * row, self.rect.w - 96, _LINE)
            canvas.fill(line._replace(h=1).moved(0, -1), BLACK if key == "coins" else SILVER)
            canvas.label(line, words(f"tally.{key}"), BLACK, "left")
            canvas.label(line, figure, gain_ink(words, gain), "right", bold=True)
