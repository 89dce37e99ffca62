"""A recorded Erzhang session in the viewer."""

from collections.abc import Sequence

from remake.erzhang import Coins, Round, Session, Shuffle
from remake.referee.erzhang.view import recorded_view
from remake.scenes.amounts import signed
from remake.scenes.erzhang.how_to_play import help_items
from remake.scenes.erzhang.layout import CONTROLLER, STATUS
from remake.scenes.erzhang.painting import PALE_GREEN, draw_room
from remake.scenes.erzhang.picture import CUES, PAID, Picture
from remake.scenes.services import Services
from remake.scenes.viewer import ReplaySource
from remake.storage.records import Record
from remake.toolbox.canvas import Canvas
from remake.toolbox.input import TICKS
from remake.toolbox.menus import Item

BEFORE_THE_THROW = -1.0


class SessionReplay(ReplaySource):
    controller_rect = CONTROLLER

    def __init__(self, services: Services, record: Record, seat: int) -> None:
        super().__init__(record, seat)
        assert isinstance(record.game, Session)
        self._names = record.game.names
        self._services = services
        self.seek(0)

    @property
    def names(self) -> Sequence[str]:
        return self._names

    @property
    def at_rest(self) -> bool:
        return self._seconds >= PAID

    @property
    def linger(self) -> int:
        return 2 * TICKS if isinstance(self._event, Round) else TICKS // 2

    def seek(self, position: int) -> None:
        session = self.timeline.game_at(position)
        assert isinstance(session, Session)
        self.position, self._seconds = position, PAID
        self._event = self.timeline.record.events[position - 1] if position else None
        self.view = recorded_view(session, self._event, self.seat)

    def step(self) -> None:
        self.seek(self.position + 1)
        if isinstance(self._event, Round):
            self._seconds = BEFORE_THE_THROW

    def tick(self, pace: float) -> bool:
        before, self._seconds = self._seconds, min(self._seconds + pace / TICKS, PAID)
        for moment, sound in CUES.items():
            if before < moment <= self._seconds:
                self._services.sound(sound)
        return True

    def draw(self, canvas: Canvas) -> None:
        words, event, names = canvas.words, self._event, self._names
        seconds = PAID if self.at_rest else self._services.machine.coarse(max(self._seconds, 0))
        draw_room(canvas, Picture(self.view, seconds, chips_stay=True))
        if isinstance(event, Coins):
            text = f"{words.name(names[event.player])}  {signed(event.delta)}"
            canvas.label(STATUS, f"{text}  {words.legible(event.reason[:40])}", PALE_GREEN, "left")
        elif isinstance(event, Shuffle):
            canvas.label(STATUS, words("room.shuffled"), PALE_GREEN, "left")

    def game_items(self) -> list[Item | None]:
        return help_items(self._services)
