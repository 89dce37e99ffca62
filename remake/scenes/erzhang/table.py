"""Live play in the Erzhang room: the person's clicks and keys, turned into commands."""

import math
from functools import partial

from msgspec.structs import replace

from remake.erzhang import Area, Bet, chip_buttons
from remake.referee.erzhang.commands import (
    Apply,
    Command,
    Repeat,
    Stake,
    StartAgain,
    Stay,
    TakeBack,
    Throw,
    Withdraw,
    Yield,
)
from remake.referee.erzhang.events import BankLost, BetPlaced, BetTakenBack, SeenEvent
from remake.referee.erzhang.view import RoomView
from remake.referee.messages import NewPhase, Ready, Refused
from remake.referee.seat import Seat
from remake.scenes.erzhang import layout
from remake.scenes.erzhang.how_to_play import TABLE_OF_HANDS, help_items, how_to_play
from remake.scenes.erzhang.layout import AREA_KEYS, AREAS, chip_button
from remake.scenes.erzhang.painting import BRIGHT, PALE_GREEN, draw_room, draw_timer
from remake.scenes.erzhang.picture import BET_FLIES, CUES, PAID, VERDICT, Picture
from remake.scenes.erzhang.pieces import draw_chip
from remake.scenes.erzhang.shop import Shelf
from remake.scenes.services import Scene, Services
from remake.toolbox.buttons import Button, Buttons
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.input import TICKS, Input
from remake.toolbox.menus import Item, Menu
from remake.toolbox.palette import BLACK, CREAM, RED

MESSAGE_TICKS = 4 * TICKS
HURRIED = {"betting": 20, "throwing": 2, "showing": 4, "yielding": 2}


class RoomTable(Scene):
    def __init__(self, services: Services, seat: Seat[RoomView]) -> None:
        self.view, self._view_came, self._seat = seat.first_view, seat.now, seat
        self.message = ""  # a key in the strings
        self._services = services
        self._chip = 2  # which of the buttons
        self._ticks = self._message_ends = 0
        self._placed: list[tuple[Bet, int]] = []  # this round's bets, each with its tick
        self._hurried = False
        self._heard = -1.0  # how far the showing's sounds have been played
        self._look: object = None

        def button(rect: Rect, label: str, command: Command, *keys: str) -> Button:
            return Button(rect, f"room.{label}", partial(self.send, command), keys)

        column = (Rect(372, 409 + 20 * row, 66, 18) for row in range(3))
        bank, first, second = (
            Rect(506, 165, 114, 20),
            Rect(296, 355, 82, 20),
            Rect(392, 355, 82, 20),
        )
        self.controls: dict[Command, Button] = {
            command: button(rect, label, command, *keys)
            for command, rect, label, keys in (
                (TakeBack(), next(column), "take_back", ["backspace", "z"]),
                (Repeat(), next(column), "repeat", ["r"]),
                (Ready(), next(column), "ready", ["space"]),
                (Apply(), bank, "apply", ["b"]),
                (Withdraw(), bank, "withdraw", ["b"]),
                (Throw(), second, "throw", ["return"]),
                (Stay(), first, "stay", ["n"]),
                (Yield(), second, "yield", ["y"]),
                (StartAgain(), second, "start_again", ["return"]),
            )
        }
        self.buttons = Buttons(*self.controls.values())
        self._offer_buttons()

    @property
    def ready(self) -> bool:
        own = self.view.bettor(self.view.you)
        return bool(own and own.ready)

    @property
    def banking(self) -> bool:
        return self.view.banker == self.view.you

    @property
    def seconds_left(self) -> float:
        return max((self.view.seconds_left or 0) - (self._seat.now - self._view_came), 0)

    @property
    def chips(self) -> tuple[int, ...]:
        return chip_buttons(self.picture().own_coins)

    @property
    def chip(self) -> int:
        return self.chips[min(self._chip, len(self.chips) - 1)]

    def send(self, command: Command) -> None:
        self._seat.send(replace(command, at=self.view.round))
        self._listen()

    def _say(self, message: str) -> None:
        self.message, self._message_ends = message, self._ticks + MESSAGE_TICKS

    def handle(self, input: Input) -> None:
        if self.buttons.handle(input):
            return
        key, point = input.plain_key, input.pointer if input.pressed else (-1, -1)
        area = AREA_KEYS.get(key) or next((a for a in Area if AREAS[a].holds(point)), None)
        for place in range(len(self.chips)):
            if key == str(place + 1) or chip_button(place).holds(point):
                self._chip = place
                self._services.sound("chip")
                return
        if layout.RANKING.holds(point):
            self._services.open(how_to_play(TABLE_OF_HANDS))
        elif self.view.showing or (self.view.waiting and not area):
            self._hurried |= input.pressed or key == "right"
        elif area:
            self.send(TakeBack(area) if input.shift else Stake(area, self.chip))

    def tick(self) -> bool:
        self._ticks += 1
        flashed = self.buttons.tick()
        seconds_before = math.ceil(self.seconds_left)
        hurried = self._hurried or self.ready
        self._seat.pass_time((HURRIED[self.view.phase] if hurried else 1) / TICKS)
        heard = self._listen()
        self._make_sounds()
        seconds = math.ceil(self.seconds_left)
        if self.controls[Ready()].enabled and seconds_before > seconds and seconds <= 5:
            self._services.sound("tick")
        if self._ticks >= self._message_ends:
            self.message = ""

        picture = self.picture()
        moment = min(picture.seconds, PAID) if picture.round else seconds
        look = [moment, picture.flying, self.message]
        changed, self._look = look != self._look, look
        return changed or flashed or heard

    def _shown_seconds(self) -> float:
        return (self.view.seconds or 0) - self.seconds_left if self.view.showing else -1

    def _make_sounds(self) -> None:
        before, self._heard = self._heard, self._shown_seconds()
        cues, round = dict(CUES), self.view.showing
        if round and self.view.you is not None and (won := round.payouts[self.view.you]):
            cues[VERDICT] = "win" if won > 0 else "lose"
        for moment, sound in cues.items():
            if before < moment <= self._heard:
                self._services.sound(sound)

    def _listen(self) -> bool:
        """Take in the news. Whether there was any."""
        heard = self._seat.news()
        for news in heard:
            if isinstance(news, Refused):
                self._services.sound("beep")
                self._say(f"refused.{news.why}")
                if self._services.desktop.dialog:
                    self._services.alert(self._services.words(self.message))
                continue
            self.view, self._view_came = news.view, self._seat.now
            for event in news.events:
                self._hear(event)
            self._offer_buttons()
        return bool(heard)

    def _hear(self, event: SeenEvent) -> None:
        match event:
            case BetPlaced(player, area, amount):
                self._placed.append((Bet(player, area, amount), self._ticks))
                self._services.sound("chip")
            case BetTakenBack():
                self._placed.clear()
                self._services.sound("draw")
            case BankLost(player, why) if player == self.view.you:
                self._say(f"bank_lost.{why}")
            case NewPhase(phase):
                self._hurried = False
                if phase == "betting":
                    self._placed.clear()
                    self._services.sound("turn")

    def _offer_buttons(self) -> None:
        view, controls, banking = self.view, self.controls, self.banking
        betting = view.phase == "betting" and not view.waiting
        controls[TakeBack()].enabled = betting and any(bet.player == view.you for bet in view.bets)
        controls[Repeat()].enabled = betting and not banking
        controls[Ready()].enabled = betting and not self.ready
        controls[Apply()].enabled = not banking
        controls[Apply()].shown = view.you not in view.queue
        controls[Withdraw()].shown = view.you in view.queue
        controls[Throw()].shown = banking and view.phase == "throwing"
        controls[Stay()].shown = controls[Yield()].shown = banking and view.phase == "yielding"
        controls[StartAgain()].shown = betting and not self.picture().own_coins

    def picture(self) -> Picture:
        coarse = self._services.machine.coarse
        ages = ((bet, coarse((self._ticks - tick) / TICKS)) for bet, tick in self._placed)
        flying = [(bet, age) for bet, age in ages if age < BET_FLIES]
        return Picture(self.view, coarse(self._shown_seconds()), flying)

    def _notice(self) -> str:
        """What the room is waiting for, as a key in the strings."""
        if self.view.waiting:
            return "waiting"
        if self.view.phase == "betting":
            if self.ready:
                return "others"
            return (
                "banking" if self.banking else "place_bets" if self.picture().own_coins else "broke"
            )
        return f"{self.view.phase}{'_own' * self.banking}"

    def draw(self, canvas: Canvas) -> None:
        words, view, picture = canvas.words, self.view, self.picture()
        draw_room(canvas, picture, keys=True)
        for place, chip in enumerate(self.chips):
            center = chip_button(place).center
            if chip == self.chip:
                canvas.disc(center, 20, BRIGHT)
            draw_chip(canvas, center, chip, 17)
        if view.showing:
            text = words(self.message or ("notice.waiting" if view.waiting else "notice.hurry"))
            canvas.label(layout.STATUS, text, BRIGHT if self.message else PALE_GREEN)
        else:
            self._draw_notice(canvas)
        if view.phase == "betting" or (self.banking and not view.showing):
            seconds = math.ceil(self.seconds_left)
            draw_timer(canvas, layout.TIMER, seconds, urgent=seconds <= 5)
        self.buttons.draw(canvas)

    def _draw_notice(self, canvas: Canvas) -> None:
        rect = layout.NOTICE.inset(0, 6)
        canvas.box(rect, CREAM, BLACK, 6)
        lefts = [b.rect.x for b in self.buttons if b.shown and rect.holds(b.rect.center)]
        width = min(lefts, default=rect.right) - rect.x - 24
        text = canvas.words(self.message or f"notice.{self._notice()}")
        y = rect.center[1] - 15 * len(canvas.words.wrap(text, width)) // 2
        canvas.paragraph(rect.x + 12, y, width, text, RED if self.message else BLACK, "center")

    def game_items(self) -> list[Item | None]:
        words = self._services.words
        asks = (Repeat(), TakeBack(), Ready(), Apply(), Withdraw())
        buttons = (self.controls[command] for command in asks)
        return [
            *(Item(words(b.label), b.action, enabled=b.enabled, shown=b.shown) for b in buttons),
            None,
            *help_items(self._services),
        ]

    def own_menus(self) -> list[Menu]:
        services, words = self._services, self._services.words
        shelf = partial(Shelf, words, self.picture, self.send)
        shop = Item(f"{words('shop.title')}…", lambda: services.open(shelf(True)), "s")
        mine = Item(f"{words('shop.mine')}…", lambda: services.open(shelf(False)), "i")
        return [Menu(words("shop.menu"), [shop, mine])]
