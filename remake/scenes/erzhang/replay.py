"""Shows a recorded Erzhang session in the replay viewer."""

from collections.abc import Sequence

from msgspec.structs import replace

from remake.erzhang import Coins, Round, Session, Shuffle
from remake.erzhang.events import Join, Leave
from remake.nicknames import PlayerName
from remake.referee.erzhang.view import recorded_names, recorded_view
from remake.scenes.amounts import signed
from remake.scenes.erzhang.balloon_help import explain_room
from remake.scenes.erzhang.chips import draw_chips
from remake.scenes.erzhang.how_to_play import help_items
from remake.scenes.erzhang.layout import CHIP_TRAY, CONTROLLER
from remake.scenes.erzhang.pad import room_facts, round_table
from remake.scenes.erzhang.painting import draw_room
from remake.scenes.erzhang.panels import NAME_WIDTH
from remake.scenes.erzhang.picture import DICE_BEFORE_FIRST_THROW, Picture
from remake.scenes.erzhang.pieces import PALE_GOLD, art
from remake.scenes.erzhang.settlement import UNROLL_TAKES, draw_settlement
from remake.scenes.erzhang.showing import draw_hands
from remake.scenes.erzhang.timing import PAID, PAY_AT, SHUFFLE_TAKES, VERDICT
from remake.scenes.services import Services
from remake.scenes.viewer import ReplaySource
from remake.storage.records import Record
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Point
from remake.toolbox.input import TICKS, Input
from remake.toolbox.menus import Item
from remake.toolbox.pad import Pad, Row, Table
from remake.toolbox.words import LINE, Words

BEFORE_THE_THROW = -1.0  # a round's replay starts a second early, to show the bets


class SessionReplay(ReplaySource):
    controller_rect = CONTROLLER

    def __init__(self, services: Services, record: Record, seat: int) -> None:
        super().__init__(record, seat)
        self._services = services
        assert isinstance(record.game, Session)
        self._names = recorded_names(record.game, record.start)
        self.picture = Picture(recorded_view(self._session_at(0), None, seat, self._names))
        self._seconds = 0.0
        self.seek(0)

    def _session_at(self, position: int) -> Session:
        session = self.timeline.game_at(position)
        assert isinstance(session, Session)
        return session

    @property
    def names(self) -> Sequence[PlayerName]:
        return self._names

    @property
    def at_rest(self) -> bool:
        return self._seconds >= self._length

    @property
    def _length(self) -> float:
        """Return how many seconds the current event's animation lasts."""
        if isinstance(self._event, Round):
            return PAY_AT
        return SHUFFLE_TAKES if isinstance(self._event, Shuffle) else 0

    @property
    def linger(self) -> int:
        return 2 * TICKS if isinstance(self._event, Round) else TICKS // 2

    def seek(self, position: int) -> None:
        self.position, self._session = position, self._session_at(position)
        self._event = self.timeline.record.events[position - 1] if position else None
        picture = self.picture
        view = recorded_view(self._session, self._event, self.seat, self._names)
        own = view.bettor(self.seat)
        picture.follow(view)
        picture.dice = self._session.last.dice if self._session.last else DICE_BEFORE_FIRST_THROW
        picture.is_own_seat = bool(
            own and not own.computer and self.seat == self.timeline.record.you
        )
        if own and picture.is_own_seat:  # a record has no portraits
            picture.players[own.player] = replace(own, portrait=self._services.settings.portrait)
        self._move_to(self._length)

    def step(self) -> None:
        self.seek(self.position + 1)
        self._move_to(BEFORE_THE_THROW if isinstance(self._event, Round) else 0)
        if isinstance(self._event, Shuffle):
            self._services.sound("shuffle")

    def tick(self, pace: float) -> bool:
        before, shown = self._seconds, self.picture.shown
        self._move_to(min(before + pace / TICKS, self._length))
        for moment, sound in shown.cues(self.seat) if shown else ():
            if before < moment <= self._seconds:
                self._services.sound(sound)
        return True

    def _move_to(self, seconds: float) -> None:
        """Set the animation's time. At its end the coins are paid, but the chips do not move."""
        self._seconds, picture = seconds, self.picture
        moment = PAID if self.at_rest else self._services.machine.coarse(max(seconds, 0))
        picture.seconds = picture.now = moment
        picture.shuffle_began = 0 if isinstance(self._event, Shuffle) else -SHUFFLE_TAKES

    def draw(self, canvas: Canvas) -> None:
        words, picture = canvas.words, self.picture
        draw_room(canvas, picture)
        if not picture.reached(VERDICT + UNROLL_TAKES):
            canvas.stamp(art("chip_tray"), CHIP_TRAY.x - 1, CHIP_TRAY.y - 1)
            text, width = self._caption(words), CHIP_TRAY.w - 16
            y = CHIP_TRAY.center[1] - LINE * len(words.wrap(text, width)) // 2
            canvas.paragraph(CHIP_TRAY.x + 8, y, width, text, PALE_GOLD, "center")
        draw_settlement(canvas, picture, words("settlement.title"), by_area=False)
        draw_chips(canvas, picture, paying=False)
        draw_hands(canvas, picture)

    def _caption(self, words: Words) -> str:
        def name(player: int) -> str:
            return words.shorten(words.name(self._names[player]), NAME_WIDTH)

        match self._event:
            case Round():
                return words("recorded.round", n=self._session.rounds)
            case Shuffle():
                return words("recorded.shuffle")
            case Join(player):
                return words("recorded.join", name=name(player))
            case Leave(player):
                return words("recorded.leave", name=name(player))
            case Coins(player, delta, reason, item):
                bought = words.strings.get(f"item.{item}", words("recorded.an_item"))
                reasons = {
                    "shop": words("recorded.shop", item=bought),
                    "start again": words("recorded.start_again"),
                    "known again": words("recorded.known_again"),
                }
                why = reasons.get(reason) or words.legible(reason[:40])
                return f"{name(player)}  {signed(delta)}\n{why}"
        return words("recorded.start")

    def handle(self, input: Input) -> bool:
        return self.picture.player_rows.handle(input, by_keys=True)

    def explain(self, words: Words, point: Point) -> str:
        return explain_room(words, self.picture, point)

    def pad(self, words: Words) -> Pad:
        picture, rows = self.picture, list[Row | Table]([Row([self._caption(words)])])
        if picture.verdict:
            rows.append(round_table(words, picture, picture.verdict))
        return Pad(rows)

    def facts(self, words: Words) -> list[str]:
        return room_facts(words, self.picture)

    def game_items(self) -> list[Item | None]:
        return help_items(self._services)
