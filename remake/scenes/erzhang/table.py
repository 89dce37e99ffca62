"""Live play in the Erzhang room: the person's clicks and keys, turned into commands."""

import math
from functools import partial

from remake.erzhang import Area, Ask, Buy, Phase, RefusedError, Stake, TakeBack, chip_buttons
from remake.erzhang.commands import BankLost, BetPlaced, BetTakenBack, Command
from remake.erzhang.room import News
from remake.scenes.erzhang import layout
from remake.scenes.erzhang.how_to_play import TABLE_OF_HANDS, help_items, how_to_play
from remake.scenes.erzhang.layout import AREA_KEYS, AREAS, PERSON, chip_button
from remake.scenes.erzhang.painting import BRIGHT, PALE_GREEN, draw_room, draw_timer
from remake.scenes.erzhang.picture import BET_FLIES, CUES, PAID, VERDICT, Picture
from remake.scenes.erzhang.pieces import draw_chip
from remake.scenes.erzhang.shop import Shelf
from remake.scenes.erzhang.visit import Visit
from remake.scenes.services import Scene, Services
from remake.toolbox.buttons import Button, Buttons
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.input import TICKS, Input
from remake.toolbox.menus import Item, Menu
from remake.toolbox.palette import BLACK, CREAM, RED

MESSAGE_TICKS = 4 * TICKS
HURRIED = {Phase.BETTING: 20, Phase.THROWING: 2, Phase.SHOWING: 4, Phase.YIELDING: 2}


class RoomTable(Scene):
    def __init__(self, services: Services, visit: Visit) -> None:
        self.visit, self.room = visit, visit.room
        self.message = ""  # a key in the strings
        self._services = services
        self._chip = 2  # which of the buttons
        self._ticks = self._message_ends = 0
        self._bet_ticks: list[int] = []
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
                (Ask.REPEAT, next(column), "repeat", ["r"]),
                (Ask.READY, next(column), "ready", ["space"]),
                (Ask.APPLY, bank, "apply", ["b"]),
                (Ask.WITHDRAW, bank, "withdraw", ["b"]),
                (Ask.THROW, second, "throw", ["return"]),
                (Ask.STAY, first, "stay", ["n"]),
                (Ask.YIELD, second, "yield", ["y"]),
                (Ask.START_AGAIN, second, "start_again", ["return"]),
            )
        }
        self.buttons = Buttons(*self.controls.values())
        self._offer_buttons()

    @property
    def seated(self) -> bool:
        return PERSON in self.room.present

    @property
    def chips(self) -> tuple[int, ...]:
        return chip_buttons(self.picture().coins[PERSON])

    @property
    def chip(self) -> int:
        return self.chips[min(self._chip, len(self.chips) - 1)]

    def send(self, command: Command) -> None:
        try:
            self._hear(self.visit.send(command))
        except RefusedError as refusal:
            self._services.sound("beep")
            self._say(f"refused.{refusal.why}")
            if self._services.desktop.dialog:
                self._services.alert(self._services.words(self.message))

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
        elif self.room.phase is Phase.SHOWING or (not self.seated and not area):
            self._hurried |= input.pressed or key == "right"
        elif area:
            self.send(TakeBack(area) if input.shift else Stake(area, self.chip))

    def tick(self) -> bool:
        room = self.room
        self._ticks += 1
        flashed = self.buttons.tick()
        seconds_before = math.ceil(room.seconds_left)
        hurried = self._hurried or (room.phase is Phase.BETTING and PERSON in room.ready)
        self._hear(self.visit.pass_time((HURRIED[room.phase] if hurried else 1) / TICKS))
        self._make_sounds()
        seconds = math.ceil(room.seconds_left)
        if self.controls[Ask.READY].enabled and seconds_before > seconds and seconds <= 5:
            self._services.sound("tick")
        if self._ticks >= self._message_ends:
            self.message = ""

        picture = self.picture()
        moment = min(picture.seconds, PAID) if picture.round else seconds
        look: list[object] = [room.phase, moment, picture.bet_ages, room.stakes.total, self.message]
        look += [room.queue[:], room.coins[:], room.banker]
        changed, self._look = look != self._look, look
        return changed or flashed

    def _shown_seconds(self) -> float:
        showing = self.room.phase is Phase.SHOWING
        return Phase.SHOWING.seconds - self.room.seconds_left if showing else -1

    def _make_sounds(self) -> None:
        before, self._heard = self._heard, self._shown_seconds()
        cues, round = dict(CUES), self.room.session.last
        if round and round.deltas[PERSON]:
            cues[VERDICT] = "win" if round.deltas[PERSON] > 0 else "lose"
        for moment, sound in cues.items():
            if before < moment <= self._heard:
                self._services.sound(sound)

    def _hear(self, news: list[News]) -> None:
        for each in news:
            match each:
                case BetPlaced():
                    self._bet_ticks.append(self._ticks)
                    self._services.sound("chip")
                case BetTakenBack():
                    self._bet_ticks.clear()
                    self._services.sound("draw")
                case BankLost(player, why) if player == PERSON:
                    self._say(f"bank_lost.{why}")
                case Phase():
                    self._hurried = False
                    if each is Phase.BETTING:
                        self._bet_ticks.clear()
                        self._services.sound("turn")
        self._offer_buttons()

    def _offer_buttons(self) -> None:
        room, controls = self.room, self.controls
        banking, betting = room.banker == PERSON, room.phase is Phase.BETTING and self.seated
        controls[TakeBack()].enabled = betting and room.stakes.of(PERSON) > 0
        controls[Ask.REPEAT].enabled = betting and not banking
        controls[Ask.READY].enabled = betting and PERSON not in room.ready
        controls[Ask.APPLY].enabled = not banking
        controls[Ask.APPLY].shown = PERSON not in room.queue
        controls[Ask.WITHDRAW].shown = PERSON in room.queue
        controls[Ask.THROW].shown = banking and room.phase is Phase.THROWING
        controls[Ask.STAY].shown = controls[Ask.YIELD].shown = (
            banking and room.phase is Phase.YIELDING
        )
        controls[Ask.START_AGAIN].shown = betting and not room.coins[PERSON]

    def picture(self) -> Picture:
        room, looks, coarse = self.room, self.visit.wallet.now, self._services.machine.coarse
        shown = room.showing
        bets = shown.bets if shown else room.stakes.bets
        ages = (coarse((self._ticks - tick) / TICKS) for tick in self._bet_ticks)
        return Picture(
            self.visit.names,
            room.session,
            room.banker,
            bets,
            shown,
            coarse(self._shown_seconds()),
            room.queue,
            [age for age in ages if age < BET_FLIES],
            looks.back,
            looks.cloth,
        )

    def _notice(self) -> str:
        """What the room is waiting for, as a key in the strings."""
        room, banking = self.room, self.room.banker == PERSON
        if not self.seated:
            return "waiting"
        if room.phase is Phase.BETTING:
            if PERSON in room.ready:
                return "others"
            return "banking" if banking else "place_bets" if room.coins[PERSON] else "broke"
        return f"{room.phase.name.lower()}{'_own' * banking}"

    def draw(self, canvas: Canvas) -> None:
        words, room, picture = canvas.words, self.room, self.picture()
        unseen = picture.round and PERSON in picture.round.players and not picture.reached(VERDICT)
        draw_room(canvas, picture, self.visit.wallet.now.rounds - bool(unseen), keys=True)
        for place, chip in enumerate(self.chips):
            center = chip_button(place).center
            if chip == self.chip:
                canvas.disc(center, 20, BRIGHT)
            draw_chip(canvas, center, chip, 17)
        if room.phase is Phase.SHOWING:
            text = words(self.message or ("notice.hurry" if self.seated else "notice.waiting"))
            canvas.label(layout.STATUS, text, BRIGHT if self.message else PALE_GREEN)
        else:
            self._draw_notice(canvas)
        if room.phase is Phase.BETTING or (room.banker == PERSON and not picture.round):
            seconds = math.ceil(room.seconds_left)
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
        asks = (Ask.REPEAT, TakeBack(), Ask.READY, Ask.APPLY, Ask.WITHDRAW)
        buttons = (self.controls[command] for command in asks)
        return [
            *(Item(words(b.label), b.action, enabled=b.enabled, shown=b.shown) for b in buttons),
            None,
            *help_items(self._services),
        ]

    def own_menus(self) -> list[Menu]:
        services, words = self._services, self._services.words
        shelf = partial(Shelf, words, self.visit.wallet, lambda: self.picture().coins[PERSON])
        shop = Item(f"{words('shop.title')}…", lambda: services.open(shelf(self._buy)), "s")
        mine = Item(f"{words('shop.mine')}…", lambda: services.open(shelf(None)), "i")
        return [Menu(words("shop.menu"), [shop, mine])]

    def _buy(self, item: str) -> None:
        self.send(Buy(item))

    def close(self) -> None:
        self.visit.close()
