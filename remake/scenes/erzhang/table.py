"""Live play in the Erzhang room: a seat's updates in, the person's commands out."""

import math
from collections.abc import Callable
from functools import partial

from remake.erzhang import Area, Coins, Phase, Shuffle
from remake.referee.erzhang import commands
from remake.referee.erzhang.events import BankLost, BetPlaced, BetTakenBack
from remake.referee.erzhang.view import RoomView
from remake.referee.messages import Back, Message, NewPhase, Ready, Refused, Said, Update
from remake.referee.seat import Seat
from remake.scenes.erzhang import layout
from remake.scenes.erzhang.all_in import AllIn
from remake.scenes.erzhang.balloon_help import explain_room, explain_seat
from remake.scenes.erzhang.chips import draw_chips
from remake.scenes.erzhang.controls import BETTING, Controls
from remake.scenes.erzhang.how_to_play import TABLE_OF_HANDS, help_items, how_to_play
from remake.scenes.erzhang.hurry import PACES, Hurry
from remake.scenes.erzhang.layout import AREA_KEYS, AREAS, chip_button
from remake.scenes.erzhang.notices import URGENT, draw_board, draw_hint, draw_slip, prompt
from remake.scenes.erzhang.painting import draw_room, draw_speeches
from remake.scenes.erzhang.picture import PAID, VERDICT, Picture
from remake.scenes.erzhang.settlement import UNROLLS, draw_settlement
from remake.scenes.erzhang.shop import Shelf
from remake.scenes.erzhang.showing import draw_hands
from remake.scenes.erzhang.tally import Tally
from remake.scenes.services import Scene, Services
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import NOWHERE, Point
from remake.toolbox.input import TICKS, Input
from remake.toolbox.menus import Item, Menu
from remake.toolbox.words import Words

MESSAGE_TICKS = 4 * TICKS

_COMMANDS: dict[str, Callable[..., Message]] = {
    "take_back": commands.TakeBack,
    "repeat": commands.Repeat,
    "double": commands.Double,
    "clear": commands.Clear,
    "ready": Ready,
    "apply": commands.Apply,
    "withdraw": commands.Withdraw,
    "throw": commands.Throw,
    "stay": commands.Stay,
    "yield": commands.Yield,
    "start_again": commands.StartAgain,
}


class RoomTable(Scene):
    def __init__(self, services: Services, seat: Seat[RoomView]) -> None:
        self.seat = seat
        self.picture, self.tally = Picture(seat.first_view), Tally(seat.first_view)
        self.message = ""  # a key in the strings
        self.notice = ""  # a banner, for whoever seats us to write on
        self._services = services
        self._hurry = Hurry()
        self._ticks = self._message_ends = 0
        self._told_at = seat.now
        self._heard = self._shown_seconds()  # how far the showing's sounds have been played
        self._look: object = None
        self.controls = Controls(
            {name: partial(self._ask, command) for name, command in _COMMANDS.items()}
            | {
                "all_in": lambda: services.open(AllIn(services.words, self.picture, self.send)),
                "shop": lambda: services.open(Shelf(services, self.picture, self.send, True)),
                "items": lambda: services.open(Shelf(services, self.picture, self.send, False)),
            }
        )
        self._keep_up()

    @property
    def view(self) -> RoomView:
        return self.picture.view

    @property
    def can_wait(self) -> bool:
        return self.seat.can_wait

    @property
    def seconds_left(self) -> float:
        return max((self.view.seconds_left or 0) - (self.seat.now - self._told_at), 0)

    def send(self, command: Message) -> None:
        self.message = ""
        self.seat.send(command)
        self._listen()

    def _ask(self, command: Callable[..., Message], *details: object) -> None:
        self.send(command(*details, at=self.view.round))

    # The person.

    def handle(self, input: Input) -> None:
        picture, controls, you = self.picture, self.controls, self.view.bettor(self.view.you)
        if input.pressed and you and you.away:
            self.send(Back())
        if (
            picture.player_rows.handle(input, by_keys=True)
            or picture.queue_rows.handle(input)
            or (input.pointer[0] < layout.TABLE.right and self._hurry.left_over(input, self._ticks))
            or controls.buttons.handle(input)
        ):
            return
        key, point = input.plain_key, input.pointer if input.pressed else NOWHERE
        for place in range(0 if picture.verdict else len(controls.chips)):
            if key == str(place + 1) or chip_button(place, len(controls.chips)).holds(point):
                controls.pick(place)
                self._services.sound("chip")
                return
        area = AREA_KEYS.get(key) or next((a for a in Area if AREAS[a].holds(point)), None)
        if layout.RANKING.holds(point):
            self._services.open(how_to_play(TABLE_OF_HANDS))
        elif picture.shown or (self.view.waiting and not area):
            self._hurry.ask(input)
        elif area and input.shift:
            self._ask(commands.TakeBack, area)
        elif area and self.view.you is not None:  # with no chips, the refusal says why
            self._ask(commands.Stake, area, controls.chip if controls.chips else 1)

    # The seat.

    def tick(self) -> bool:
        picture, you = self.picture, self.view.bettor(self.view.you)
        self._ticks += 1
        flashed, before = self.controls.buttons.tick(), math.ceil(self.seconds_left)
        hurried = self.seat.can_wait and (self._hurry.wanted or (you is not None and you.ready))
        self.seat.pass_time((PACES[self.view.phase] if hurried else 1) / TICKS)
        self._listen()
        seconds = math.ceil(self.seconds_left)
        awaited = self.controls["ready"].enabled or self.controls["yield"].shown
        if awaited and seconds < before <= URGENT + 1:
            self._services.sound("tick")
        if self._ticks >= self._message_ends:
            self.message = ""
        self._play_cues()

        moving = picture.now <= picture.piles.settles or picture.shuffling is not None
        moment = min(picture.seconds, PAID), moving and picture.now
        look = self.view, seconds, moment, self.message, self.notice, picture.speaking
        changed, self._look = look != self._look, look
        return changed or flashed

    def _listen(self) -> None:
        for news in self.seat.news():
            if isinstance(news, Refused):
                self._refused(f"refused.{news.why}")
            else:
                self._hear(news)
        self._keep_up()

    def _refused(self, message: str) -> None:
        self._services.sound("beep")
        if message not in self._services.words.strings:  # a newer server may have other reasons
            message = "refused.not_now"
        if self._services.desktop.dialog:
            self._services.alert(self._services.words(message))
        else:
            self._announce(message)

    def _announce(self, message: str) -> None:
        self.message, self._message_ends = message, self._ticks + MESSAGE_TICKS

    def _hear(self, update: Update[RoomView]) -> None:
        before, view, events = self.view, update.view, update.events
        self.picture.follow(view, events)
        self.tally.follow(view, events)
        self._told_at = self.seat.now
        if any(isinstance(event, NewPhase) for event in events):
            self._begin_phase(before)
        elif (view.round, view.phase) != (before.round, before.phase):  # after a lost connection
            self.message, self._heard = "", self._shown_seconds()
        sounds = {BetPlaced: "chip", BetTakenBack: "draw", Shuffle: "shuffle"}
        for kind, sound in sounds.items():
            if any(isinstance(event, kind) for event in events):
                self._services.sound(sound)
        for player in self.picture.queue_rows.players:
            if player not in before.queue and self.picture.players[player].computer:
                self.picture.say(player, self._services.words("room.wants_bank"))
        for event in events:
            self._react(event)

    def _react(self, event: object) -> None:
        strings = self._services.words.strings
        match event:
            case BankLost(self.view.you, why) if f"bank_lost.{why}" in strings:
                self._announce(f"bank_lost.{why}")
            case Coins(self.view.you):
                self._services.sound("coins")
            case Said(player, phrase) if f"phrase.{phrase}" in strings:
                self.picture.say(player, strings[f"phrase.{phrase}"])

    def _begin_phase(self, before: RoomView) -> None:
        view = self.view
        self.message, self._heard = "", -1
        if not view.waiting:
            self._hurry.wanted = False
        if before.showing or (before.phase == "yielding" and before.banker != view.you):
            self._hurry.end(self._ticks)
        if view.phase == "betting" or (view.banker == view.you and not view.showing):
            self._services.sound("turn")

    def _shown_seconds(self) -> float:
        """A server may give a showing less time: it is then played faster."""
        if not self.view.showing:
            return -1
        return Phase.SHOWING.seconds * (1 - self.seconds_left / (self.view.seconds or 1))

    def _keep_up(self) -> None:
        picture, coarse = self.picture, self._services.machine.coarse
        picture.now, picture.seconds = coarse(self._ticks / TICKS), coarse(self._shown_seconds())
        self.controls.offer(picture, self._services.words)

    def _play_cues(self) -> None:
        before, self._heard = self._heard, self._shown_seconds()
        for moment, sound in self.picture.shown.cues(self.view.you) if self.picture.shown else ():
            if before < moment <= self._heard:
                self._services.sound(sound)

    # The screen.

    def draw(self, canvas: Canvas) -> None:
        words, picture, view = canvas.words, self.picture, self.view
        self.controls.offer(picture, words)  # the language may have changed under a menu
        draw_room(canvas, picture)
        if not picture.reached(VERDICT + UNROLLS):
            self.controls.draw_tray(canvas)
        if not picture.shown:
            text = words(self.message or prompt(view))
            draw_board(canvas, view, self.seconds_left, text, bool(self.message))
        elif not picture.reached(VERDICT + UNROLLS):
            hint = "notice.hurry" if self.can_wait and not view.waiting else prompt(view)
            draw_hint(canvas, self.seconds_left, words(hint))
        self.controls.buttons.draw(canvas)
        title = words("settlement.counting", n=math.ceil(self.seconds_left))
        draw_settlement(canvas, picture, title)
        draw_chips(canvas, picture)
        draw_hands(canvas, picture)
        draw_speeches(canvas, picture)
        if picture.shown and self.message:
            draw_slip(canvas, words(self.message), layout.REFUSAL)
        if self.notice:
            draw_slip(canvas, self.notice, layout.BANNER)

    def explain(self, words: Words, point: Point) -> str:
        return explain_seat(words, self.picture, self.controls, point) or explain_room(
            words, self.picture, point
        )

    def _item(self, name: str, key: str = "") -> Item:
        button, asks_more = self.controls[name], name in ("all_in", "shop", "items")
        label = self._services.words(button.label) + "…" * asks_more
        offered = button.enabled and button.shown
        shown = button.shown or name in BETTING
        return Item(label, button.action, key, enabled=offered, shown=shown)

    def game_items(self) -> list[Item | None]:
        items = map(self._item, (*BETTING, "apply", "withdraw"))
        return [*items, None, *help_items(self._services)]

    def own_menus(self) -> list[Menu]:
        items: list[Item | None] = [self._item("shop", "s"), self._item("items", "i")]
        return [Menu(self._services.words("shop.menu"), items)]
