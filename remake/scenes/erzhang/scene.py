"""`RoomScene` is the scene in which a person plays Erzhang. It shows updates and sends commands."""

import math
from collections.abc import Callable
from functools import partial

from remake.erzhang import Area, commands
from remake.events import Message, Ready
from remake.referee.erzhang.view import RoomView
from remake.referee.messages import FreshView, Refused, Update
from remake.referee.seat import Seat
from remake.scenes.erzhang import layout
from remake.scenes.erzhang.announcer import Announcer, Standing
from remake.scenes.erzhang.balloon_help import explain_controls, explain_room
from remake.scenes.erzhang.chips import draw_chips
from remake.scenes.erzhang.controls import BETTING, AllInDialog, Controls
from remake.scenes.erzhang.how_to_play import TABLE_OF_HANDS, help_items, how_to_play
from remake.scenes.erzhang.layout import AREA_KEYS, AREAS, chip_button
from remake.scenes.erzhang.lettering import in_one_line
from remake.scenes.erzhang.notices import URGENT, draw_banner, draw_board, draw_hint, prompt
from remake.scenes.erzhang.pad import room_facts, room_pad, round_told
from remake.scenes.erzhang.painting import draw_room, draw_speeches
from remake.scenes.erzhang.picture import Picture, ShownRound
from remake.scenes.erzhang.settlement import UNROLL_TAKES, draw_settlement
from remake.scenes.erzhang.shop import ShopDialog
from remake.scenes.erzhang.showing import draw_hands
from remake.scenes.erzhang.timing import PACES, PAID, VERDICT, Countdown, Hurry
from remake.scenes.erzhang.visit_summary import VisitSummary
from remake.scenes.services import Scene, Services
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import NOWHERE, Point
from remake.toolbox.input import TICKS, Input
from remake.toolbox.menus import Item, Menu
from remake.toolbox.pad import Pad
from remake.toolbox.words import Words

TOO_OLD_TO_ANIMATE = 3  # after this many seconds without a tick, updates are not animated

_COMMANDS: dict[str, Callable[..., Message]] = {
    "take_back": commands.TakeBackBet,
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
# The second click of a double click on these buttons is ignored.
_SINGLE_CLICK = _COMMANDS.keys() - {"take_back", "double"}


class RoomScene(Scene):
    def __init__(self, services: Services, seat: Seat[RoomView]) -> None:
        self.seat = seat
        self.picture, self.summary = Picture(seat.first_view), VisitSummary(seat.first_view)
        self.countdown = Countdown(seat)
        self.notice = ""  # the text of a banner, which the app sets while the connection is lost
        self._services = services
        self._announcer, self._hurry = Announcer(services, self.picture), Hurry()
        self._ticks, self._last_received = 0, seat.now
        self._chimed_for: tuple[int, str] | None = None  # the round and phase of the last chime
        # The pad shows the last round until the person stakes again.
        self._last_round: ShownRound | None = None
        self._last_state: object = None  # the screen is redrawn when this changes
        self.controls = Controls(
            {name: partial(self._press, name) for name in _COMMANDS}
            | {"all_in": self._ask_all_in, "shop": self._open_shop, "items": self._open_items}
        )
        self._refresh()

    @property
    def view(self) -> RoomView:
        return self.picture.view

    @property
    def can_wait(self) -> bool:
        return self.seat.can_wait

    @property
    def message(self) -> str:
        """Return the string key of the message that replaces the prompt, or "" if none does."""
        return self._announcer.message

    def send(self, command: Message) -> None:
        self._announcer.clear()
        if self.notice:  # while offline, commands would pile up and all act on reconnecting
            self._announcer.refuse("offline")
        else:
            self.seat.send(command)
            self._receive_updates()

    # The person's input.

    def _press(self, name: str) -> None:
        if name in _SINGLE_CLICK:
            self._services.desktop.ignore_second_click()
        any_round = name in ("apply", "withdraw")
        self.send(_COMMANDS[name](at=None if any_round else self.view.round))

    def _ask_all_in(self) -> None:
        self._services.open(AllInDialog(self._services.words, self.picture, self.send))

    def _open_shop(self) -> None:
        self._services.open(ShopDialog(self._services, self.picture, self.send, sells=True))

    def _open_items(self) -> None:
        self._services.open(ShopDialog(self._services, self.picture, self.send, sells=False))

    def handle(self, input: Input) -> None:
        picture, controls, view = self.picture, self.controls, self.view
        if input.pressed or input.touch:
            picture.uses_touch = input.touch
        on_table = input.pointer[0] < layout.TABLE.right
        if (
            picture.player_rows.handle(input, by_keys=True)
            or picture.queue_rows.handle(input)
            or (on_table and self._hurry.is_late_click(input, self._ticks))
            or controls.buttons.handle(input)
        ):
            return
        key, point = input.plain_key, input.pointer if input.pressed else NOWHERE
        chips = 0 if picture.verdict else len(controls.chips)  # the result covers them
        for place in range(chips):
            if key == str(place + 1) or chip_button(place, chips).holds(point):
                controls.pick(place)
                self._services.sound("chip")
                return
        area = AREA_KEYS.get(key) or next((a for a in Area if AREAS[a].holds(point)), None)
        if layout.RANKING.holds(point):
            self._services.open(how_to_play(TABLE_OF_HANDS))
        elif picture.shown or (view.waiting and not area):
            self._hurry.request(input)
        elif area and (input.shift or (input.touch and layout.minus(area).holds(point))):
            self.send(commands.TakeBackBet(area, at=view.round))
        elif area and view.you is not None:
            self._stake(area)

    def _stake(self, area: Area) -> None:
        """Bet the picked chip. If none is on offer, bet 1, so that the referee says why not."""
        amount = self.controls.chip if self.controls.chips else 1
        self.send(commands.PlaceBet(area, amount, at=self.view.round))

    # Time, and the seat's updates.

    def tick(self) -> bool:
        picture, countdown, you = self.picture, self.countdown, self.view.bettor(self.view.you)
        self._ticks += 1
        flashed, before = self.controls.buttons.tick(), math.ceil(countdown.seconds_left)
        hurried = self.can_wait and (self._hurry.wanted or (you is not None and you.ready))
        self.seat.pass_time((PACES[self.view.phase] if hurried else 1) / TICKS)
        self._announcer.tick()
        self._receive_updates()
        self._advance_animation()
        seconds = math.ceil(countdown.seconds_left)
        self._play_reminders(running_out=seconds < before <= URGENT + 1)

        moving = picture.now <= picture.piles.last_landing or picture.shuffling is not None
        moment = min(picture.seconds, PAID), moving and picture.now
        texts = self.message, self.notice, picture.speaking, picture.news
        state = self.view, seconds, moment, texts
        changed, self._last_state = state != self._last_state, state
        return changed or flashed

    def _receive_updates(self) -> None:
        """Apply all waiting updates from the seat as one, and report any refusals."""
        news = self.seat.news()
        updates = [each for each in news if isinstance(each, Update)]
        late = self.seat.now - self._last_received > TOO_OLD_TO_ANIMATE and not self.can_wait
        self._last_received = self.seat.now
        for update in updates:
            self.summary.follow(update.view, update.events)
        if updates:
            events = [event for update in updates for event in update.events]
            self._apply_update(updates[-1].view, events, late)
        elif late:
            self.countdown.skip()
        for refusal in news:
            if isinstance(refusal, Refused):
                self._announcer.refuse(refusal.why)
        self._refresh()

    def _apply_update(self, view: RoomView, events: list[object], late: bool) -> None:
        """Show a new view. If it comes `late`, skip its sounds and jump to the present."""
        before, standing = self.view, Standing.of(self.picture)
        if afresh := FreshView() in events:
            events, self._last_round = [], None  # rounds may have been missed
        self.picture.follow(view, events)
        self.countdown.follow(view, afresh or late)
        if afresh or (view.round, view.phase) != (before.round, before.phase):
            self._announcer.clear()
            self._hurry.wanted &= view.waiting
            round_ended = before.showing or (
                before.phase == "yielding" and before.banker != view.you
            )
            if round_ended and self.can_wait:
                self._hurry.round_ended(self._ticks)
        self._announcer.report_missed(standing, events)
        if not (afresh or late):
            self._announcer.announce(before, events)

    def _advance_animation(self) -> None:
        shown, before = self.picture.shown, self.countdown.seconds_shown
        self.countdown.tick()
        for moment, sound in shown.cues(self.view.you) if shown else ():
            if before < moment <= self.countdown.seconds_shown:
                self._services.sound(sound)
        if shown and before < VERDICT <= self.countdown.seconds_shown:
            self._services.desktop.news += round_told(self._services.words, shown, self.view.you)
        self._set_picture_time()

    @property
    def _deciding(self) -> bool:
        return self.controls["ready"].enabled or self.controls["yield"].shown

    def _play_reminders(self, running_out: bool) -> None:
        """Chime once when the person has to act, and tick as their time runs out."""
        deciding, phase = self._deciding, (self.view.round, self.view.phase)
        if (deciding or self.controls["throw"].shown) and phase != self._chimed_for:
            self._chimed_for = phase
            self._services.sound("turn")
        elif deciding and running_out and not self.notice:
            self._services.sound("tick")

    def _set_picture_time(self) -> None:
        coarse = self._services.machine.coarse
        self.picture.now = coarse(self._ticks / TICKS)
        self.picture.seconds = coarse(self.countdown.seconds_shown)

    def _refresh(self) -> None:
        self._set_picture_time()
        picture = self.picture
        if picture.shown or picture.own_stakes:
            self._last_round = picture.shown
        self.controls.offer(picture, self._services.words)

    # Drawing, help and menus.

    def draw(self, canvas: Canvas) -> None:
        words, picture, view = canvas.words, self.picture, self.view
        seconds = self.countdown.seconds_left
        message = self._announcer.text(words)
        self.controls.offer(picture, words)  # the language may have changed under a menu
        draw_room(canvas, picture)
        if not picture.reached(VERDICT + UNROLL_TAKES):
            self.controls.draw_tray(canvas)
        if not picture.shown:
            draw_board(canvas, view, seconds, message or prompt(words, picture), bool(message))
        elif not picture.reached(VERDICT + UNROLL_TAKES):
            draw_hint(canvas, seconds, prompt(words, picture, self.can_wait))
        self.controls.buttons.draw(canvas)
        draw_settlement(canvas, picture, words("settlement.counting", n=math.ceil(seconds)))
        draw_chips(canvas, picture)
        draw_hands(canvas, picture)
        draw_speeches(canvas, picture)
        if picture.shown and message:
            draw_banner(canvas, message, layout.REFUSAL)
        if self.notice:
            draw_banner(canvas, self.notice, layout.BANNER)

    def explain(self, words: Words, point: Point) -> str:
        return explain_controls(words, self.picture, self.controls, point) or explain_room(
            words, self.picture, point
        )

    def pad(self, words: Words) -> Pad:
        picture = self.picture
        waits = self.can_wait and (picture.shown or self.view.waiting)
        hurry = partial(self._hurry.request, Input(key="right")) if waits else None
        pad = room_pad(words, picture, self.controls, self._stake, hurry, self._last_round)
        text = self.notice or self._announcer.text(words) or prompt(words, picture, by_touch=True)
        return pad._replace(
            prompt="" if picture.verdict and not self.message else in_one_line(text),
            seconds=math.ceil(self.countdown.seconds_left),
            must_act=self._deciding,
        )

    def facts(self, words: Words) -> list[str]:
        return room_facts(words, self.picture)

    def _menu_item(self, name: str, key: str = "") -> Item:
        button, opens_dialog = self.controls[name], name in ("all_in", "shop", "items")
        words = self._services.words
        label, help = words(button.label), words.balloon(button.label)
        if opens_dialog:
            label += "…"
        offered = button.enabled and button.shown
        shown = button.shown or name in BETTING
        return Item(label, button.action, key, enabled=offered, shown=shown, help=help)

    def game_items(self) -> list[Item | None]:
        items = map(self._menu_item, (*BETTING, "apply", "withdraw"))
        return [*items, None, *help_items(self._services)]

    def own_menus(self) -> list[Menu]:
        items: list[Item | None] = [self._menu_item("shop", "s"), self._menu_item("items", "i")]
        return [Menu(self._services.words("shop.menu"), items)]
