"""Sums up the person's visit to the Erzhang room, and shows that in a dialog on leaving."""

from collections.abc import Callable, Iterable

from remake.erzhang import Round
from remake.erzhang.bets import NEWCOMER_COINS
from remake.erzhang.commands import PRICES
from remake.referee.erzhang.view import Bettor, RoomView
from remake.scenes.amounts import signed
from remake.scenes.erzhang.lettering import gain_ink
from remake.scenes.portraits import Mood, framed, portrait_for
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.pad import Table
from remake.toolbox.palette import BLACK, SILVER, SLATE
from remake.toolbox.transcript import speak_table
from remake.toolbox.windows import Dialog
from remake.toolbox.words import Words

_LINE = 17


class VisitSummary:
    """Counts the person's rounds, winnings and purchases since they entered the room.

    The totals come from views and not from events, so they stay right after a lost connection.
    """

    def __init__(self, view: RoomView) -> None:
        self.you = self._you_on_entry = view.bettor(view.you)
        self.banked = self.best = self.given = 0
        self._first = self._latest = view
        self._counted = view.showing

    @property
    def rounds(self) -> int:
        return self._latest.rounds_played - self._first.rounds_played

    @property
    def spent(self) -> int:
        bought = set(self._latest.items) - set(self._first.items)
        return sum(PRICES.get(item, 0) for item in bought)

    @property
    def won(self) -> int:
        change = self.you.coins - self._you_on_entry.coins if self.you and self._you_on_entry else 0
        return change + self.spent - self.given

    @property
    def at_stake(self) -> int:
        """The person's own open bets in a shared room, or everybody's if they are the banker."""
        view = self._latest
        open_bets = view.bets if view.host is not None else ()
        return sum(bet.amount for bet in open_bets if view.you in (bet.player, view.banker))

    def follow(self, view: RoomView, events: Iterable[object]) -> None:
        if not (you := view.bettor(view.you)):
            return
        if not self._you_on_entry:
            self._you_on_entry, self._first = you, view
        elif self.you and not self.you.coins and you.coins:
            self.given += NEWCOMER_COINS  # nothing else gives coins to someone with none
        self.you, self._latest = you, view
        for round in (*events, view.showing):
            if isinstance(round, Round) and round != self._counted:
                self._counted = round
                self.best = max(self.best, round.payouts[you.player])
                if round.banker == you.player:
                    self.banked += 1

    def dialog(self, words: Words, then: Callable[[], object] | None = None) -> Dialog | None:
        """Return the dialog that shows this summary, or None if there is nothing to sum up."""
        if self.you and (self.rounds or self.at_stake):
            return VisitSummaryDialog(words, self, self.you, then)
        return None


class VisitSummaryDialog(Dialog):
    def __init__(
        self, words: Words, summary: VisitSummary, you: Bettor, then: Callable[[], object] | None
    ) -> None:
        won = summary.won
        mood = Mood.PLEASED if won > 0 else Mood.HURT if won < 0 else Mood.CALM
        self._face = framed(portrait_for(you.name, you.portrait), mood)
        # Each line is a key, a text, the gain that colours it, and whether it is shown.
        lines = (
            ("rounds", f"{summary.rounds:,}", 0, True),
            ("banked", f"{summary.banked:,}", 0, summary.banked),
            ("best", signed(summary.best), summary.best, summary.best),
            ("won", signed(won), won, True),
            ("spent", signed(-summary.spent), 0, summary.spent),
            ("given", signed(summary.given), 0, summary.given),
            ("coins", f"{you.coins:,}", 0, True),
            ("at_stake", f"{summary.at_stake:,}", 0, summary.at_stake),
        )
        self.lines = {key: (figure, gain) for key, figure, gain, wanted in lines if wanted}
        height = 76 + _LINE * (len(self.lines) + bool(summary.at_stake))
        super().__init__(Rect(160, 210 - height // 2, 320, height))
        self.add_buttons(words, ("button.ok", then))

    def draw_content(self, canvas: Canvas) -> None:
        words = canvas.words
        canvas.stamp(self._face, 10, 10)
        canvas.text(84, 9, words("tally.title"), bold=True)
        cells = [(words(f"tally.{key}"), figure) for key, (figure, _) in self.lines.items()]
        speak_table(canvas, Rect(84, 32, self.rect.w, _LINE * len(cells)), Table((), cells))
        for row, (key, (figure, gain)) in enumerate(self.lines.items()):
            line = Rect(84, 32 + _LINE * row, self.rect.w - 96, _LINE)
            canvas.fill(line._replace(h=1).moved(0, -1), BLACK if key == "coins" else SILVER)
            canvas.label(line, words(f"tally.{key}"), BLACK, "left")
            canvas.label(line, figure, gain_ink(words, gain), "right", bold=True)
        if "at_stake" in self.lines:
            canvas.text(84, 36 + _LINE * len(self.lines), words("tally.result_follows"), SLATE)
